//! Takes a whole Aseprite or atlas file as it is: groups become slots, layers items, tags actions
//! and slices tracks.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use spritedoll_model::def::{
    Action, Art, Channel, Depth, DepthRule, Frames, Item, ItemLayer, LayerChannel, Palette,
    PaletteEntry, Track,
};
use spritedoll_model::{Color, Kind, Name};

use super::Builder;
use super::actions::Layout;
use super::cels::Cels;
use super::document::{Content, Document};
use super::slots::STEP;
use super::words::Scope;
use crate::manifest::Node;
use crate::names::unique;
use crate::path::stem;

/// The action that plays every frame of an imported Aseprite or atlas file.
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

struct Import<'a> {
    node: &'a Node,
    document: &'a Document,
    timeline: Name,
    cels: Cels<'a>,
}

/// For each layer, or group that cannot be drawn apart, the layers that it draws.
type Units = BTreeMap<usize, Vec<usize>>;

impl Builder<'_> {
    pub(super) fn add_imports(&mut self) {
        let mut taken = Taken::default();
        for node in self.root.list("import") {
            let file = self.file(node, node.as_text().unwrap_or_default());
            let Some(document) = file.and_then(|file| self.document(&file, node)) else { continue };
            self.add_tint();
            let levels = [node, self.root];
            let marking = self.marking(&levels);
            let import = Import {
                node,
                document: &document,
                timeline: unique(TIMELINE, &mut taken.actions),
                cels: self.cels(&document, marking, &levels, None),
            };
            self.import_actions(&import, &mut taken);
            self.import_slices(&import, &mut taken);
            self.import_layers(&import, &mut taken);
        }
    }

    fn add_tint(&mut self) {
        let def = &mut self.out.def;
        if def.channels.iter().any(|channel| channel.name == TINT) {
            return;
        }
        def.channels.push(Channel::new(TINT, TINT));
        if !def.palettes.iter().any(|palette| palette.name == TINT) {
            let entries = TINTS.map(|(name, color)| PaletteEntry::new(name, Color::hex(color)));
            def.palettes.push(Palette::new(TINT, entries));
        }
    }

    fn import_actions(&mut self, import: &Import<'_>, taken: &mut Taken) {
        let document = import.document;
        let mut firsts = HashMap::new();
        for (at, tag) in [&document.whole()].into_iter().chain(&document.tags).enumerate() {
            let name = if at == 0 {
                import.timeline.clone()
            } else {
                unique(&tag.name, &mut taken.actions)
            };
            if let Some(first) =
                firsts.insert(Name::new(&tag.name), tag).filter(|_| !tag.name.is_empty())
            {
                self.report(document.repeated_tag(
                    first,
                    tag,
                    &format!("the second is \"{name}\""),
                ));
            }
            let mut action = Action::new(self.declare(Kind::Action, &name, import.node), 0);
            action.frames = tag.frames.iter().map(|&frame| frame as u16).collect();
            action.from = (at > 0).then(|| import.timeline.clone());
            let scope = Scope { action: Some(name), ..Scope::default() };
            self.push_action(action, Layout { has_frames: true, ..Layout::default() });
            self.add_timing(document, tag, &scope);
        }
    }

    fn import_slices(&mut self, import: &Import<'_>, taken: &mut Taken) {
        for slice in &import.document.slices {
            for (name, marks) in self.slice_marks(&import.cels, slice, import.node) {
                let mut track = Track::new(unique(&name, &mut taken.tracks), []);
                (track.action, track.marks) = (Some(import.timeline.clone()), marks);
                self.out.def.tracks.push(track);
            }
        }
    }

    fn import_layers(&mut self, import: &Import<'_>, taken: &mut Taken) {
        let (document, stack) = (import.document, &import.document.stack);
        let file_name = stem(&document.file.relative);
        let is_packed = matches!(document.content, Content::Packed(_));
        let name_of = |at: usize| match is_packed && stack.layers.len() == 1 {
            true => file_name,
            false => &stack.layers[at].name,
        };
        let mut units = Units::new();
        import.cels.layers().for_each(|at| units.entry(stack.unit(at)).or_default().push(at));
        // Groups are named last, so that they change no layer's name.
        let groups = units.keys().copied().filter(|&at| !stack.layers[at].is_drawn);
        let names: HashMap<usize, Name> = stack
            .drawn()
            .chain(groups)
            .map(|at| (at, unique(name_of(at), &mut taken.items)))
            .collect();
        // A group is a choice of one unless the artist shows several of its layers together.
        let mut shown: HashMap<usize, usize> = HashMap::new();
        for layer in units.keys().map(|&at| &stack.layers[at]).filter(|layer| layer.visible) {
            layer.parent.into_iter().for_each(|group| *shown.entry(group).or_default() += 1);
        }
        let mut depths = self.unit_depths(import, &units);
        let mut slots: HashMap<usize, usize> = HashMap::new();
        for (&unit, layers) in &units {
            let is_choice = |group: &usize| shown.get(group).is_none_or(|&count| count < 2);
            let owner = stack.layers[unit].parent.filter(is_choice).unwrap_or(unit);
            let depth = depths.remove(&unit).unwrap_or_default();
            let slot = *slots.entry(owner).or_insert_with(|| {
                self.push_slot(&unique(name_of(owner), &mut taken.slots), depth.base)
            });
            let name = self.declare(Kind::Item, &names[&unit], import.node);
            let slot = &mut self.out.def.slots[slot];
            slot.defaults.extend(stack.is_visible(unit).then(|| name.clone()));
            let mut item = Item::new(name, &slot.name);
            // Saves may name a flattened group's layers, or an atlas of layers as one item.
            item.aliases
                .extend(layers.iter().filter(|&&at| at != unit).map(|at| names[at].clone()));
            if is_packed && taken.items.insert(file_name.into(), 1).is_none() {
                item.aliases.push(file_name.into());
            }
            item.layers.push(self.import_layer(import, layers));
            item.layers[0].depth = (!is_packed || stack.layers.len() > 1).then_some(depth);
            self.push_item(item);
        }
        self.next_depth = self.next_depth.saturating_add(stack.layers.len() as i32 * STEP);
    }

    fn import_layer(&mut self, import: &Import<'_>, layers: &[usize]) -> ItemLayer {
        let cells = self.layer_cells(&import.cels, layers);
        let sheet = cells.iter().flatten().next().map_or(0, |cell| cell.sheet);
        let mut art = Art::new(sheet, Frames::List(cells), import.cels.origin(0));
        art.action = Some(import.timeline.clone());
        let mut layer = ItemLayer::new([art]);
        layer.channels.push(LayerChannel::new(TINT));
        layer.blend = self.blend(import.document, layers);
        layer
    }

    /// Each unit's own depth, and on frames with z-indexes whatever keeps Aseprite's order.
    fn unit_depths(&mut self, import: &Import<'_>, units: &Units) -> HashMap<usize, Depth> {
        let (stack, base) = (&import.document.stack, self.next_depth);
        let usual = |unit: usize| base.saturating_add(unit as i32 * STEP);
        let mut moved: BTreeMap<(usize, i32), Vec<u16>> = BTreeMap::new();
        let all = Vec::from_iter(units.keys().copied());
        for &step in BTreeSet::from_iter(all.iter().flat_map(|&at| &stack.layers[at].moved)) {
            if !self.count_cells(stack.layers.len() as u64, import.node) {
                break;
            }
            let mut last = base.saturating_sub(2 * all.len() as i32 + STEP);
            for unit in import.document.draw_order(&all, step) {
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
            (rule.actions, rule.frames, rule.depth) =
                (vec![import.timeline.clone()], frames, depth);
            depths.entry(unit).or_default().rules.push(rule);
        }
        depths
    }
}
