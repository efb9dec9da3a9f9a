use spritedoll_model::Kind;

use super::declared::{Declared, STEP};

pub(super) fn add_slots(declared: &mut Declared<'_>) {
    let imported = declared.def.slots.len();
    let mut places = Vec::new();
    for (name, node) in declared.manifest.table("slots") {
        let name = declared.log.declare(Kind::Slot, name, node);
        let known = declared.words.slots.position(&name).filter(|&at| at < imported);
        let at = known.unwrap_or_else(|| {
            declared.next_depth = declared.next_depth.saturating_add(STEP);
            declared.push_slot(&name, node.whole("depth").unwrap_or(declared.next_depth - STEP))
        });
        let slot = &mut declared.def.slots[at];
        slot.label = node.name("label").or(slot.label.take());
        slot.required = node.flag("required").unwrap_or(slot.required);
        slot.ground = node.flag("ground").unwrap_or(slot.ground);
        slot.chance = node.whole("chance").or(slot.chance);
        if node.has("default") {
            slot.defaults = node.names("default");
        }
        places.push((at, node));
    }
    // A depth may refer to a slot further down.
    for (at, node) in places {
        let own = declared.def.slots[at].depth.clone();
        if let Some(depth) = declared.depth(node, &own) {
            declared.def.slots[at].depth = depth;
        }
    }
}
