use spritedoll_model::def::{Depth, DepthRule, Slot};
use spritedoll_model::{Kind, Name};

use super::{Builder, unknown};
use crate::manifest::Node;

/// The distance between slots, which leaves room to put layers between them.
pub(super) const STEP: i32 = 10;

impl Builder<'_> {
    pub(super) fn push_slot(&mut self, name: &Name, depth: i32) -> usize {
        let mut slot = Slot::new(name);
        slot.depth = depth.into();
        self.words.slots.add(name, Vec::new());
        self.slot_places.insert(name.clone(), self.out.def.slots.len());
        self.out.def.slots.push(slot);
        self.out.def.slots.len() - 1
    }

    pub(super) fn slot(&self, name: &Name) -> Option<&Slot> {
        self.out.def.slots.get(*self.slot_places.get(name)?)
    }

    pub(super) fn add_slots(&mut self) {
        let imported = self.out.def.slots.len();
        let mut places = Vec::new();
        for (name, node) in self.root.table("slots") {
            let name = self.declare(Kind::Slot, name, node);
            let known = self.slot_places.get(&name).copied().filter(|&at| at < imported);
            let at = known.unwrap_or_else(|| {
                self.next_depth = self.next_depth.saturating_add(STEP);
                self.push_slot(&name, node.whole("depth").unwrap_or(self.next_depth - STEP))
            });
            let slot = &mut self.out.def.slots[at];
            slot.label = node.string("label").or(slot.label.take());
            slot.required = node.flag("required").unwrap_or(slot.required);
            slot.ground = node.flag("ground").unwrap_or(slot.ground);
            slot.chance = node.whole("chance").or(slot.chance);
            if node.get("default").is_some() {
                slot.defaults = node.names("default");
            }
            places.push((at, node));
        }
        // A depth may refer to a slot further down.
        for (at, node) in places {
            let own = self.out.def.slots[at].depth.clone();
            if let Some(depth) = self.depth(node, &own) {
                self.out.def.slots[at].depth = depth;
            }
        }
    }

    /// What `depth` and `depth_when` say, if either is there. Rules alone add to `otherwise`.
    pub(super) fn depth(&mut self, node: &Node, otherwise: &Depth) -> Option<Depth> {
        node.get("depth").or(node.get("depth_when"))?;
        let mut depth = self.depth_value(node).map_or_else(|| otherwise.clone(), Depth::from);
        let mut rules = Vec::new();
        for written in node.list("depth_when") {
            let mut rule = DepthRule::default();
            rule.actions = self.select(Kind::Action, written, "actions");
            rule.directions = self.select(Kind::Direction, written, "directions");
            rule.frames = written.get("frames").map_or(Vec::new(), Node::wholes);
            if written.get("depth").is_none() {
                self.report(written.error(
                    "missing-key",
                    "this rule gives no depth",
                    "add `depth`",
                ));
            }
            rule.depth = self.depth_value(written).unwrap_or(depth.base);
            rules.push(rule);
        }
        depth.rules.splice(..0, rules);
        Some(depth)
    }

    pub(super) fn depth_value(&mut self, table: &Node) -> Option<i32> {
        let node = table.get("depth")?;
        let Some(text) = node.as_text() else { return table.whole("depth") };
        let (step, name) = match text.split_once(' ') {
            Some(("behind", name)) => (-1, name.trim()),
            Some(("above", name)) => (1, name.trim()),
            _ => {
                let remedy = "write a number, \"behind SLOT\" or \"above SLOT\"";
                self.report(node.error(
                    "bad-value",
                    format!("`depth` cannot be {}", node.shown()),
                    remedy,
                ));
                return None;
            }
        };
        let depth = self.slot(&name.into()).map(|slot| slot.depth.base.saturating_add(step));
        let names = self.words.slots.names.iter().map(Name::as_str);
        self.note(depth.ok_or_else(|| unknown(node, Kind::Slot, name, names)))
    }
}
