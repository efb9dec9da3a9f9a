//! Enters the layers of a document as a pack's cells.

use std::collections::BTreeSet;

use spritedoll_import::{Portion, Slice};
use spritedoll_manifest::{Node, Pattern};
use spritedoll_model::def::{Blend, CellRef, Cut, ImagePath, Mark, Region};
use spritedoll_model::internal::mix_all;

use super::companion_layers::CompanionLayers;
use super::document::{Content, Document};
use super::meeting::Meeting;
use super::packed_cells::packed_cells;
use super::pivots::Pivots;
use super::slices::slice_marks;
use crate::build::sheets::{Marking, Sheets};
use crate::log::Log;
use crate::source::{Picture, Within};

/// A document, and how one rule, import or animation cuts it.
pub(crate) struct Cels<'a> {
    pub document: &'a Document,
    pub pivots: Pivots<'a>,
    /// The cell of each of an atlas's frames.
    pub packed: Vec<Option<CellRef>>,
    node: &'a Node,
    marking: Marking<'a>,
    excluded: Vec<Pattern>,
    companions: CompanionLayers<'a>,
    layers: Vec<usize>,
}

/// Some of an item's layers, which are flattened into one picture.
pub(crate) struct Part {
    pub layers: Vec<usize>,
    pub blend: Blend,
    pub portion: Portion,
}

impl Part {
    pub(crate) fn new(layers: &[usize], blend: Blend) -> Self {
        Self { layers: layers.to_vec(), blend, portion: Portion::Alone }
    }

    /// Tells its picture from the document's others.
    fn label(&self, document: &Document) -> String {
        let mixed = |seed, layers: &[usize]| mix_all(seed, layers.iter().map(|&at| at as u64));
        let own = mixed(0, &self.layers);
        match (&self.portion, &self.layers[..]) {
            (Portion::Alone, &[only]) => {
                format!("{} {}", only + 1, document.stack.layers[only].name)
            }
            (Portion::Alone, _) => format!("layers {own:x}"),
            (Portion::Blended(behind), _) => format!("blended {:x}", mixed(own, behind)),
            (Portion::Multiplied(behind), _) => format!("multiplied {:x}", mixed(own, behind)),
            (Portion::Remainder(behind), _) => format!("remainder {:x}", mixed(own, behind)),
        }
    }
}

impl<'a> Cels<'a> {
    /// `levels` are where to look for a pivot. The first is the rule, import or animation.
    pub(crate) fn new(
        document: &'a Document,
        marking: Marking<'a>,
        levels: &'a [&'a Node],
        sheets: &mut Sheets<'_>,
    ) -> Self {
        let (node, files) = (levels[0], sheets.files);
        let excluded =
            files.globs(&[node.list("exclude"), files.manifest.list("exclude")].concat());
        let pivots = Pivots::new(document, levels, files.log);
        let cut = |atlas| packed_cells(atlas, &document.file, &pivots, (node, marking), sheets);
        let packed = document.atlas().map_or(Vec::new(), cut);
        // An atlas's companions are those of its pages.
        let of_layers = if document.atlas().is_some() { Marking::default() } else { marking };
        let (companions, layers) = (CompanionLayers::new(&document.stack, of_layers), Vec::new());
        let cels = Self { document, pivots, packed, node, marking, excluded, companions, layers };
        let is_kept = |&at: &usize| {
            !cels.companions.has(at) && !cels.excludes(&document.stack.path(at).join("/"))
        };
        Self { layers: document.stack.drawn().filter(is_kept).collect(), ..cels }
    }

    pub(crate) fn excludes(&self, path: &str) -> bool {
        !path.is_empty() && self.excluded.iter().any(|pattern| pattern.covers(path))
    }

    /// The layers that hold pixels and are not excluded, back to front.
    pub(crate) fn layers(&self) -> impl Iterator<Item = usize> {
        self.layers.iter().copied()
    }

    /// The layers that come with any of these, since they are clipped to them.
    pub(crate) fn carried_by(&self, layers: &[usize]) -> BTreeSet<usize> {
        let all = self.document.painted().into_iter().flat_map(|it| it.carried_by(layers));
        all.filter(|at| self.layers.binary_search(at).is_ok()).collect()
    }

    /// The pictures that draw an item of these layers, back to front. Those of a sprite or an atlas
    /// stay apart unless it `is_flattened`.
    pub(crate) fn parts(&self, layers: &[usize], is_flattened: bool, log: &Log) -> Vec<Part> {
        let document = self.document;
        let Some(painted) = document.painted() else {
            let part = |it: &[usize]| Part::new(it, document.blend(it, log));
            return layers.chunks(if is_flattened { layers.len() } else { 1 }).map(part).collect();
        };
        let mut own = self.carried_by(layers);
        own.extend(layers);
        let in_use = self.layers().map(|at| (at, document.stack.is_visible(at)));
        Meeting::new(painted, &Vec::from_iter(own), in_use).parts(&document.file.path, log)
    }

    /// The tracks that a slice gives, each with its mark on each step.
    pub(crate) fn slice_marks(&self, slice: &Slice, log: &Log) -> Vec<(String, Vec<Option<Mark>>)> {
        let steps = self.document.durations.len();
        let origins = || Vec::from_iter((0..steps).map(|step| self.pivots.origin(step)));
        if log.has_room(2 * steps, self.node) { slice_marks(slice, &origins()) } else { Vec::new() }
    }

    /// The first step on which these layers look as they do on this one, if they show anything.
    fn source_step(&self, layers: &[usize], step: usize) -> Option<usize> {
        let file = match &self.document.content {
            Content::Layers(file) => file,
            Content::Painted(_) => return Some(step),
            Content::Packed(atlas) => {
                let has_step = |&at: &usize| atlas.layers[at].frames.contains_key(&step);
                return layers.iter().any(has_step).then_some(step);
            }
        };
        match Vec::from_iter(layers.iter().filter_map(|&at| file.layers[at].cels.get(&step)))[..] {
            [] => None,
            [only] if layers.len() == 1 => Some(only.source_frame),
            _ => Some(step),
        }
    }

    /// For a step of an atlas that has no frame.
    pub(crate) fn blank_cell(&self, sheets: &mut Sheets<'_>) -> Option<CellRef> {
        let image = sheets.sheets[self.packed.iter().flatten().next()?.sheet as usize].image;
        let mut region = Region::default();
        region.untrimmed = Some(self.document.size);
        Some(CellRef {
            sheet: sheets.sheet(image, Cut::Regions(vec![region]), Default::default()),
            cell: 0,
        })
    }

    /// The cell of some layers, flattened, on every step. Linked cels share one.
    pub(crate) fn layer_cells(&self, part: &Part, sheets: &mut Sheets<'_>) -> Vec<Option<CellRef>> {
        let (layers, steps) = (&part.layers, 0..self.document.durations.len());
        if !sheets.files.log.has_room(steps.len() * layers.len(), self.node) {
            return vec![None; steps.len()];
        }
        let is_empty = steps.clone().all(|step| self.source_step(layers, step).is_none());
        // An empty layer keeps one blank cell, so that it still has the canvas's size.
        let is_drawn = |&step: &usize| is_empty || self.source_step(layers, step).is_some();
        steps.map(|step| self.layer_cell(part, Some(step).filter(is_drawn)?, sheets)).collect()
    }

    /// The cell of some layers, flattened, on one step, even if it is blank.
    pub(crate) fn layer_cell(
        &self,
        part: &Part,
        step: usize,
        sheets: &mut Sheets<'_>,
    ) -> Option<CellRef> {
        let layers = &part.layers;
        if let Some(atlas) = self.document.atlas() {
            let shown = layers.iter().filter_map(|&at| atlas.layers[at].frames.get(&step));
            if let [only] = Vec::from_iter(shown)[..] {
                return self.packed[*only];
            }
        }
        let image = self.layer_image(part, step, sheets)?;
        let outline = sheets.outline(self.marking.without_sidecar(), &self.document.file);
        let companions = sheets.find_companions(self.marking, |sheets, pattern| {
            let own = Some(self.companions.of(layers, pattern)).filter(|it| !it.is_empty())?;
            self.layer_image(&Part::new(&own, Blend::Normal), step, sheets)
        });
        let pivot = Some(self.pivots.origin(step)).filter(|&own| own != self.pivots.origin(0));
        Some(sheets.whole_cell(image, pivot, (outline, companions)))
    }

    /// Enters some layers, flattened, as an image.
    fn layer_image(&self, part: &Part, step: usize, sheets: &mut Sheets<'_>) -> Option<u32> {
        let (document, layers) = (self.document, &part.layers);
        let frame = self.source_step(layers, step);
        let mut is_premultiplied = false;
        let (file, size, within) = match &document.content {
            Content::Layers(file) => {
                let (layers, frame) = (layers.to_vec(), frame.unwrap_or(step));
                let within = Within::Layers { document: file.clone(), layers, frame };
                (&*document.file, file.size, within)
            }
            Content::Painted(painted) => {
                let within =
                    Within::Painted(painted.file.clone(), layers.clone(), part.portion.clone());
                (&*document.file, document.size, within)
            }
            Content::Packed(atlas) => {
                let order =
                    document.draw_order(layers, step).into_iter().map(|at| &atlas.layers[at]);
                let shown = order.filter_map(|it| Some((*it.frames.get(&step)?, &it.blend_mode)));
                let shown: Vec<(usize, &String)> = shown.collect();
                let first = shown.first()?.0;
                let page = atlas.pages.iter().find(|page| page.frames.contains(&first))?;
                is_premultiplied = page.is_premultiplied;
                let frames =
                    shown.iter().map(|&(at, mode)| (atlas.frames[at].0.clone(), mode.clone()));
                (&page.image, atlas.frames[first].0.source_size, Within::Packed(frames.collect()))
            }
        };
        let label = format!("{}/{}", part.label(document), frame.map_or(0, |it| it + 1));
        let path = ImagePath::from(&document.file.relative).with_picture(label);
        let whole = self.marking.picture(file, size);
        let picture = Picture { within: Some(within), is_premultiplied, ..whole };
        Some(sheets.enter(path, size, picture))
    }
}
