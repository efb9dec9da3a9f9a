use std::collections::HashSet;
use std::rc::Rc;

use spritedoll_manifest::Node;
use spritedoll_model::def::{Action, Depth, DepthRule, Direction, PackDef, Slot, Trait};
use spritedoll_model::{Kind, Name};

use crate::build::art_files::ArtFiles;
use crate::build::documents::{Document, Documents};
use crate::build::playback::Clue;
use crate::build::words::{Vocabulary, Words};
use crate::files::Found;
use crate::log::Log;

/// The distance between slots, which leaves room to put layers between them.
pub(super) const STEP: i32 = 10;

/// What a manifest declares. Later passes look names up in it.
pub(crate) struct Declared<'a> {
    pub manifest: &'a Node,
    pub log: &'a Log,
    pub files: &'a ArtFiles<'a>,
    pub documents: Documents<'a>,
    /// All but the images, and the items that patterns find.
    pub def: PackDef,
    pub words: Words,
    /// For each action.
    pub layouts: Vec<Layout>,
    /// From imported files and from poses.
    pub clues: Vec<Clue>,
    /// How many of the first items come from a bundle.
    pub inherited: usize,
    pub(super) next_depth: i32,
}

/// What the manifest says of an action, beyond its definition.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// Whether its frames are known yet; if not, the art decides.
    pub has_frames: bool,
    /// Whether it comes from a bundle, whose timing stands unless the manifest changes it.
    pub is_settled: bool,
    pub rows: Option<Vec<Name>>,
    pub row: Option<u32>,
    pub column: u32,
}

impl<'a> Declared<'a> {
    pub(super) fn new(mut def: PackDef, files: &'a ArtFiles<'a>) -> Self {
        let ArtFiles { manifest, log, .. } = *files;
        def.name = manifest.name("name").filter(|it: &String| !it.is_empty()).unwrap_or(def.name);
        let values = |of: &Trait| of.values.iter().map(|value| &value.name).collect();
        let traits = def.traits.iter().map(|known| (known.name.clone(), values(known)));
        let words = Words {
            traits: traits.collect(),
            directions: def.directions.iter().map(|it| &it.name).collect(),
            actions: def.actions.iter().map(|it| &it.name).collect(),
            slots: def.slots.iter().map(|it| &it.name).collect(),
        };
        let settled = Layout { has_frames: true, is_settled: true, ..Layout::default() };
        let layouts = vec![settled; def.actions.len()];
        let next_depth =
            def.slots.iter().map(|it| it.depth.base.saturating_add(STEP)).fold(0, i32::max);
        let (clues, inherited, documents) = (Vec::new(), def.items.len(), Documents::new(files));
        Self { manifest, log, files, documents, def, words, layouts, clues, inherited, next_depth }
    }

    pub(super) fn push_action(&mut self, action: Action, layout: Layout) -> usize {
        self.words.actions.add(self.layouts.len(), &action.name, Vec::new());
        self.def.actions.push(action);
        self.layouts.push(layout);
        self.layouts.len() - 1
    }

    pub(super) fn push_slot(&mut self, name: &Name, depth: i32) -> usize {
        let mut slot = Slot::new(name);
        slot.depth = depth.into();
        self.words.slots.add(self.def.slots.len(), name, Vec::new());
        self.def.slots.push(slot);
        self.def.slots.len() - 1
    }

    /// The actions whose number of frames is stated.
    pub(crate) fn counted_actions(&self) -> HashSet<Name> {
        let counted = self.def.actions.iter().zip(&self.layouts).filter(|it| it.1.has_frames);
        counted.map(|(action, _)| action.name.clone()).collect()
    }

    pub(crate) fn document(&self, file: &Found, node: &Node) -> Option<Rc<Document>> {
        self.documents.get(file, node, &self.words)
    }

    pub(crate) fn slot(&self, name: &Name) -> Option<&Slot> {
        self.def.slots.get(self.words.slots.position(name)?)
    }

    /// The directions that have art of their own.
    pub(crate) fn drawn_directions(&self) -> impl Iterator<Item = &Direction> + Clone {
        self.def.directions.iter().filter(|direction| direction.mirror.is_none())
    }

    /// The slot that a value of the manifest names, which has to exist.
    pub(crate) fn known_slot(&self, name: &str, node: &Node) -> Option<&Slot> {
        let slot = self.slot(&name.into());
        if slot.is_none() {
            let slots = self.words.slots.names.iter().map(Name::as_str);
            self.log.unknown(node, Kind::Slot, name, slots);
        }
        slot
    }

    /// The actions, directions or slots under a key, with patterns expanded.
    pub(crate) fn select(&self, kind: Kind, node: &Node, key: &str) -> Vec<Name> {
        let words: &Vocabulary = match kind {
            Kind::Action => &self.words.actions,
            Kind::Direction => &self.words.directions,
            _ => &self.words.slots,
        };
        node.list(key).iter().flat_map(|item| words.select(kind, item, self.log)).collect()
    }

    /// What `depth` and `depth_when` say, if either is there. Rules alone add to `otherwise`.
    pub(crate) fn depth(&self, node: &Node, otherwise: &Depth) -> Option<Depth> {
        node.get("depth").or(node.get("depth_when"))?;
        let mut depth = self.depth_value(node).map_or_else(|| otherwise.clone(), Depth::from);
        let mut rules = Vec::new();
        for written in node.list("depth_when") {
            let mut rule = DepthRule::default();
            rule.actions = self.select(Kind::Action, written, "actions");
            rule.directions = self.select(Kind::Direction, written, "directions");
            rule.frames = written.get("frames").map_or(Vec::new(), Node::wholes);
            self.log.needed(written, "depth", "this rule gives no depth");
            rule.depth = self.depth_value(written).unwrap_or(depth.base);
            rules.push(rule);
        }
        depth.rules.splice(..0, rules);
        Some(depth)
    }

    pub(crate) fn depth_value(&self, table: &Node) -> Option<i32> {
        let node = table.get("depth")?;
        let Some(text) = node.as_text() else { return table.whole("depth") };
        let (step, name) = match text.split_once(' ') {
            Some(("behind", name)) => (-1, name),
            Some(("above", name)) => (1, name),
            _ => {
                let message = format!("`depth` cannot be {}", node.shown());
                let remedy = "write a number, \"behind SLOT\" or \"above SLOT\"";
                return self.log.ok(Err(node.error("bad-value", message, remedy)));
            }
        };
        Some(self.known_slot(name.trim(), node)?.depth.base.saturating_add(step))
    }
}
