//! Takes a whole Aseprite or atlas file as it is: groups become slots, layers items, tags actions
//! and slices tracks.

use std::collections::{BTreeMap, HashMap};

use spritedoll_import::Aseprite;
use spritedoll_model::def::{
    Action, Art, CellRef, Channel, Depth, DepthRule, Frames, Item, ItemLayer, LayerChannel, Mark,
    Palette, PaletteEntry, Track,
};
use spritedoll_model::{Color, Kind, Name};

use super::actions::Layout;
use super::document::{Content, Document, drawn_layers, is_visible};
use super::marking::Marking;
use super::slots::STEP;
use super::{Builder, composed};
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
    pivot: [i32; 2],
    marking: Marking<'a>,
}

impl Builder<'_> {
    pub(super) fn add_imports(&mut self) {
        let mut taken = Taken::default();
        for node in self.root.list("import") {
            let file = self.file(node, node.as_text().unwrap_or_default());
            let Some(document) = file.and_then(|file| self.document(&file, node)) else { continue };
            self.add_tint();
            let pivot = document
                .pivot()
                .unwrap_or_else(|| super::sheets::pivot(&[self.root], document.size));
            let import = Import {
                node,
                document: &document,
                timeline: unique(TIMELINE, &mut taken.actions),
                pivot,
                marking: self.marking(&[self.root]),
            };
            self.import_actions(&import, &mut taken);
            self.import_slices(&import, &mut taken);
            match &document.content {
                Content::Layers(file) => self.import_layers(&import, file, &mut taken),
                Content::Pages(_) => self.import_pages(&import, &mut taken),
            }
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
        for (at, tag) in [&document.whole()].into_iter().chain(&document.tags).enumerate() {
            let name = if at == 0 {
                import.timeline.clone()
            } else {
                unique(&tag.name, &mut taken.actions)
            };
            let mut action = Action::new(self.declare(Kind::Action, &name, import.node), 0);
            action.frames = tag.frames.iter().map(|&frame| frame as u16).collect();
            action.from = (at > 0).then(|| import.timeline.clone());
            let tagged = Some(document.playback(tag, self.default_playback()));
            self.push_action(action, Layout { has_frames: true, tagged, ..Layout::default() });
        }
    }

    /// A slice is a box. With a pivot it is a socket there, and its box is `NAME bounds`.
    fn import_slices(&mut self, import: &Import<'_>, taken: &mut Taken) {
        let frames = import.document.durations.len();
        for slice in &import.document.slices {
            if !self.count_cells((frames * slice.keys.len().max(2)) as u64, import.node) {
                return;
            }
            let name = composed(&slice.name);
            let is_socket = slice.keys.iter().any(|key| key.pivot.is_some());
            let bounds = if is_socket { format!("{name} bounds") } else { name.clone() };
            for (name, is_box) in
                is_socket.then_some((name, false)).into_iter().chain([(bounds, true)])
            {
                let marks = (0..frames).map(|frame| {
                    let key = slice.at(frame)?;
                    let within = key.pivot.filter(|_| !is_box).unwrap_or_default();
                    let at = |axis: usize| {
                        key.position[axis]
                            .saturating_add(within[axis])
                            .saturating_sub(import.pivot[axis])
                    };
                    let mut mark = Mark::new([at(0), at(1)]);
                    mark.size = if is_box { key.size } else { [0, 0] };
                    Some(mark)
                });
                let mut track = Track::new(unique(&name, &mut taken.tracks), []);
                (track.action, track.marks) = (Some(import.timeline.clone()), marks.collect());
                self.out.def.tracks.push(track);
            }
        }
    }

    fn import_pages(&mut self, import: &Import<'_>, taken: &mut Taken) {
        let root = self.root;
        let usual = |size| super::sheets::pivot(&[root], size);
        let cells = self.packed_cells(import.document, import.marking, None, &usual);
        let name = stem(&import.document.file.relative);
        let slot = self.push_slot(&unique(name, &mut taken.slots), self.next_depth);
        self.next_depth += STEP;
        self.import_item(import, unique(name, &mut taken.items), slot, cells, true);
    }

    fn import_layers(&mut self, import: &Import<'_>, file: &Aseprite, taken: &mut Taken) {
        // A group is a choice of one unless the artist shows several of its layers together.
        let mut shown: HashMap<usize, usize> = HashMap::new();
        for layer in drawn_layers(file).map(|at| &file.layers[at]).filter(|layer| layer.visible) {
            shown.extend(layer.parent.map(|group| (group, shown.get(&group).map_or(1, |n| n + 1))));
        }
        let mut slots: HashMap<usize, usize> = HashMap::new();
        let base = self.next_depth;
        for at in drawn_layers(file) {
            if !self.count_cells(import.document.durations.len() as u64, import.node) {
                break;
            }
            let layer = &file.layers[at];
            let owner =
                layer.parent.filter(|group| shown.get(group).is_none_or(|&n| n < 2)).unwrap_or(at);
            let depth = base.saturating_add(at as i32 * STEP);
            let slot = *slots.entry(owner).or_insert_with(|| {
                self.push_slot(
                    &unique(&composed(&file.layers[owner].name), &mut taken.slots),
                    depth,
                )
            });
            let cells = self.layer_cells(import.document, at, import.marking);
            let blend = self.blend(import.document, file, at);
            let name = unique(&composed(&layer.name), &mut taken.items);
            let drawn = self.import_item(import, name, slot, cells, is_visible(file, at));
            drawn.blend = blend;
            drawn.depth = Some(z_order(file, at, depth, &import.timeline));
        }
        self.next_depth = base.saturating_add(file.layers.len() as i32 * STEP);
    }

    fn import_item(
        &mut self,
        import: &Import<'_>,
        name: Name,
        slot: usize,
        cells: Vec<Option<CellRef>>,
        is_worn: bool,
    ) -> &mut ItemLayer {
        self.declare(Kind::Item, &name, import.node);
        let slot = &mut self.out.def.slots[slot];
        slot.defaults.extend(is_worn.then(|| name.clone()));
        let sheet = cells.iter().flatten().next().map_or(0, |cell| cell.sheet);
        let mut art = Art::new(sheet, Frames::List(cells), import.pivot);
        art.action = Some(import.timeline.clone());
        let mut item = Item::new(name, &slot.name);
        item.layers.push(ItemLayer::new([art]));
        item.layers[0].channels.push(LayerChannel::new(TINT));
        let at = self.push_item(item);
        &mut self.out.def.items[at].layers[0]
    }
}

/// A cel's z-index moves it that many layers on, and past the layer that it lands on.
fn z_order(file: &Aseprite, layer: usize, base: i32, timeline: &Name) -> Depth {
    let mut moved: BTreeMap<i32, Vec<u16>> = BTreeMap::new();
    for (&frame, cel) in file.layers[layer].cels.iter().filter(|(_, cel)| cel.z_index != 0) {
        moved.entry(cel.z_index.into()).or_default().push(frame as u16);
    }
    let mut depth = Depth::from(base);
    for (z, frames) in moved {
        let mut rule = DepthRule::default();
        (rule.actions, rule.frames) = (vec![timeline.clone()], frames);
        rule.depth = base.saturating_add(z * STEP + z.clamp(-4, 4));
        depth.rules.push(rule);
    }
    depth
}
