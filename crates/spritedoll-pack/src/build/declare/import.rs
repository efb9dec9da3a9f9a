//! Takes a whole layered file or atlas as it is: groups become slots, layers items, tags actions
//! and slices tracks.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use spritedoll_manifest::Node;
use spritedoll_manifest::path::stem;
use spritedoll_model::def::{
    Action, Channel, Depth, DepthRule, Frames, Item, ItemLayer, LayerChannel, PackDef, Palette,
    PaletteEntry,
};
use spritedoll_model::{Color, Kind, Name};

use super::declared::{Declared, Layout, STEP};
use crate::build::documents::{Cels, Part};
use crate::build::names::unique;
use crate::build::playback::default_playback;
use crate::build::sheets::{Marking, Sheets};
use crate::build::words::Scope;

/// The action that plays every frame of an imported layered file or atlas.
pub const TIMELINE: &str = "timeline";

/// The channel, and its palette, that dyes imported layers.
const TINT: &str = "tint";
const TINTS: [(&str, u32); 12] = [
    ("white", 0xFFFFFF),
    ("gray", 0x808080),
    ("black", 0x000000),
    ("red", 0xFF0000),
    ("orange", 0xFF8000),
    ("yellow", 0xFFFF00),
    ("green", 0x00FF00),
    ("cyan", 0x00FFFF),
    ("blue", 0x0000FF),
    ("purple", 0x8000FF),
    ("pink", 0xFF80C0),
    ("brown", 0x804000),
];

/// The names given out so far, which files need not keep apart.
#[derive(Default)]
struct Taken {
    actions: HashMap<Name, u32>,
    slots: HashMap<Name, u32>,
    items: HashMap<Name, u32>,
    tracks: HashMap<Name, u32>,
}

struct Import<'a, 'd> {
    node: &'a Node,
    timeline: Name,
    cels: Cels<'a>,
    declared: &'a mut Declared<'d>,
    taken: &'a mut Taken,
}

/// For each layer, or group that cannot be drawn apart, the layers that it draws.
type Units = BTreeMap<usize, Vec<usize>>;

pub(super) fn add_imports(declared: &mut Declared<'_>, sheets: &mut Sheets<'_>) {
    let (taken, files) = (&mut Taken::default(), sheets.files);
    for node in files.manifest.list("import") {
        let file = files.file(node, node.as_str());
        let Some(document) = file.and_then(|it| declared.document(&it, node)) else {
            continue;
        };
        add_tint(&mut declared.def);
        let levels = [node, files.manifest];
        let cels = Cels::new(&document, Marking::new(&levels, files.log), &levels, sheets);
        let timeline = unique(TIMELINE, &mut taken.actions);
        let mut import = Import { node, timeline, cels, declared, taken };
        import.add_actions();
        import.add_tracks();
        import.add_items(sheets);
    }
}

fn add_tint(def: &mut PackDef) {
    if def.channels.iter().any(|channel| channel.name == TINT) {
        return;
    }
    def.channels.push(Channel::new(TINT, TINT));
    if !def.palettes.iter().any(|palette| palette.name == TINT) {
        let entries = TINTS.map(|(name, color)| PaletteEntry::new(name, Color::hex(color)));
        def.palettes.push(Palette::new(TINT, entries));
    }
}

impl Import<'_, '_> {
    fn add_actions(&mut self) {
        let (document, log, mut firsts) = (self.cels.document, self.declared.log, HashMap::new());
        for (at, tag) in [&document.whole()].into_iter().chain(&document.tags).enumerate() {
            let from = (at > 0).then(|| self.timeline.clone());
            let own = (at > 0).then(|| unique(&tag.name, &mut self.taken.actions));
            let name = own.unwrap_or_else(|| self.timeline.clone());
            let first = firsts.insert(Name::new(&tag.name), tag).filter(|_| !tag.name.is_empty());
            if let Some(first) = first {
                let outcome = format!("the second is \"{name}\"");
                document.report_repeated_tag([first, tag], &outcome, log);
            }
            let mut action = Action::new(log.declare(Kind::Action, &name, self.node), 0);
            (action.frames, action.from) = (tag.frames.iter().map(|&it| it as u16).collect(), from);
            self.declared.push_action(action, Layout { has_frames: true, ..Layout::default() });
            let usual = default_playback(self.declared.manifest);
            self.declared.clues.push(document.clue(tag, &Scope::of_action(&name), usual));
        }
    }

    fn add_tracks(&mut self) {
        for slice in &self.cels.document.slices {
            for (name, marks) in self.cels.slice_marks(slice, self.declared.log) {
                let name = unique(&name, &mut self.taken.tracks);
                self.declared.def.tracks.push(Scope::of_action(&self.timeline).track(&name, marks));
            }
        }
    }

    fn add_items(&mut self, sheets: &mut Sheets<'_>) {
        let (document, stack) = (self.cels.document, &self.cels.document.stack);
        let file_name = stem(&document.file.relative);
        let is_packed = document.atlas().is_some();
        let name_of = |at: usize| match is_packed && stack.layers.len() == 1 {
            true => file_name,
            false => &stack.layers[at].name,
        };
        let mut units = Units::new();
        let carried = self.cels.carried_by(&Vec::from_iter(self.cels.layers()));
        for layer in self.cels.layers().filter(|at| !carried.contains(at)) {
            units.entry(stack.unit(layer)).or_default().push(layer);
        }
        // Groups are named last, so that they change no layer's name. The layers within a
        // painting's items need no names, and artists repeat them.
        let is_named = |at: &usize| document.painted().is_none() || units.contains_key(at);
        let groups = units.keys().copied().filter(|&at| !stack.layers[at].is_drawn);
        let named = |at: usize| (at, unique(name_of(at), &mut self.taken.items));
        let names = stack.drawn().filter(is_named).chain(groups).map(named);
        let names: HashMap<usize, Name> = names.collect();
        // A group is a choice of one unless the artist shows several of its layers together.
        let mut shown: HashMap<usize, usize> = HashMap::new();
        for layer in units.keys().map(|&at| &stack.layers[at]).filter(|layer| layer.visible) {
            layer.parent.into_iter().for_each(|group| *shown.entry(group).or_default() += 1);
        }
        let mut depths = self.unit_depths(&units);
        let mut slots: HashMap<usize, usize> = HashMap::new();
        for (&unit, layers) in &units {
            let is_choice = |group: &usize| shown.get(group).is_none_or(|&count| count < 2);
            let group = stack.layers[unit].parent.filter(|_| !stack.layers[unit].has_own_slot);
            let owner = group.filter(is_choice).unwrap_or(unit);
            let depth = depths.remove(&unit).unwrap_or_default();
            let slot = *slots.entry(owner).or_insert_with(|| {
                self.declared.push_slot(&unique(name_of(owner), &mut self.taken.slots), depth.base)
            });
            let name = self.declared.log.declare(Kind::Item, &names[&unit], self.node);
            let slot = &mut self.declared.def.slots[slot];
            slot.defaults.extend(stack.is_visible(unit).then(|| name.clone()));
            let mut item = Item::new(name, &slot.name);
            // Saves may name a flattened group's layers, or an atlas of layers as one item.
            let within = layers.iter().filter(|&&at| at != unit);
            item.aliases.extend(within.filter_map(|at| names.get(at).cloned()));
            if is_packed && self.taken.items.insert(file_name.into(), 1).is_none() {
                item.aliases.push(file_name.into());
            }
            let depth = (!is_packed || stack.layers.len() > 1).then_some(depth);
            for part in self.cels.parts(layers, true, self.declared.log) {
                item.layers.push(self.layer(&part, depth.clone(), sheets));
            }
            self.declared.def.items.push(item);
        }
        self.declared.next_depth =
            self.declared.next_depth.saturating_add(stack.layers.len() as i32 * STEP);
    }

    fn layer(&self, part: &Part, depth: Option<Depth>, sheets: &mut Sheets<'_>) -> ItemLayer {
        let cells = self.cels.layer_cells(part, sheets);
        let sheet = cells.iter().flatten().next().map_or(0, |cell| cell.sheet);
        let pivot = self.cels.pivots.origin(0);
        let art = Scope::of_action(&self.timeline).art(sheet, Frames::List(cells), pivot);
        let mut layer = ItemLayer::new([art]);
        layer.channels.push(LayerChannel::new(TINT));
        (layer.blend, layer.depth) = (part.blend, depth);
        layer
    }

    /// Each unit's own depth, and on frames with z-indexes whatever keeps Aseprite's order.
    fn unit_depths(&self, units: &Units) -> HashMap<usize, Depth> {
        let (stack, base) = (&self.cels.document.stack, self.declared.next_depth);
        let usual = |unit: usize| base.saturating_add(unit as i32 * STEP);
        let mut moved: BTreeMap<(usize, i32), Vec<u16>> = BTreeMap::new();
        let all = Vec::from_iter(units.keys().copied());
        for &step in BTreeSet::from_iter(all.iter().flat_map(|&at| &stack.layers[at].moved)) {
            if !self.declared.log.has_room(stack.layers.len(), self.node) {
                break;
            }
            let mut last = base.saturating_sub(2 * all.len() as i32 + STEP);
            for unit in self.cels.document.draw_order(&all, step) {
                // Two on, to pass what a manifest puts just above the one before.
                last = match stack.layers[unit].moved.binary_search(&step) {
                    Ok(_) => last.saturating_add(2),
                    Err(_) => usual(unit).max(last.saturating_add(1)),
                };
                if last != usual(unit) {
                    moved.entry((unit, last)).or_default().push(step as u16);
                }
            }
        }
        let mut depths = HashMap::from_iter(all.iter().map(|&it| (it, Depth::from(usual(it)))));
        for ((unit, depth), frames) in moved {
            let mut rule = DepthRule::default();
            (rule.actions, rule.frames, rule.depth) = (vec![self.timeline.clone()], frames, depth);
            depths.entry(unit).or_default().rules.push(rule);
        }
        depths
    }
}
