//! Enters the layers of an Aseprite file or an atlas as a pack's cells.

use spritedoll_import::{AtlasFrame, Corner};
use spritedoll_model::def::{CellRef, Cut, OutlineMask, Region};
use spritedoll_model::internal::mix_all;

use super::Builder;
use super::document::{Content, Document};
use super::marking::Marking;
use super::packed_cells::usual_sizes;
use super::rules::is_loose;
use super::sheets::pivot;
use crate::manifest::Node;
use crate::pattern::Pattern;
use crate::source::{Picture, Within};

/// A document, and how one rule, import or animation cuts it.
pub(super) struct Cels<'a> {
    pub document: &'a Document,
    pub marking: Marking<'a>,
    /// Those that may say where the pivot is.
    pub levels: &'a [&'a Node],
    /// A pivot that overrules all that the file says.
    given: Option<[i32; 2]>,
    /// Whether it hangs by its top left corner, failing any pivot.
    is_placed: bool,
    takes_frame_pivots: bool,
    /// For each step, the size of the frames that it shares a corner with; empty if none do.
    usual_sizes: Vec<[u32; 2]>,
    excluded: Vec<Pattern>,
    /// The cell of each of an atlas's frames.
    pub packed: Vec<Option<CellRef>>,
}

impl Cels<'_> {
    pub(super) fn excludes(&self, path: &str) -> bool {
        !path.is_empty() && self.excluded.iter().any(|pattern| pattern.covers(path))
    }

    /// The layers that hold pixels and are not excluded, back to front.
    pub(super) fn layers(&self) -> impl Iterator<Item = usize> {
        let stack = &self.document.stack;
        stack.drawn().filter(|&at| !self.excludes(&stack.path(at).join("/")))
    }

    /// The point of a step's picture that stands on the origin.
    pub(super) fn origin(&self, step: usize) -> [i32; 2] {
        let Content::Packed(atlas) = &self.document.content else { return self.pivot(step, None) };
        let frame = atlas.layers.iter().find_map(|layer| layer.frames.get(&step));
        self.pivot(step, frame.map(|&at| &atlas.frames[at].0))
    }

    pub(super) fn pivot(&self, step: usize, frame: Option<&AtlasFrame>) -> [i32; 2] {
        let size = frame.map_or(self.document.size, |frame| frame.source_size);
        let own = frame.and_then(|frame| frame.pivot).filter(|_| self.takes_frame_pivots);
        let usual_size = self.usual_sizes.get(step).copied().unwrap_or(size);
        let stands = matches!(&self.document.content, Content::Packed(it) if it.shared_corner == Some(Corner::BottomLeft));
        let taller = if stands { size[1] as i32 - usual_size[1] as i32 } else { 0 };
        let lined_up = |[x, y]: [i32; 2]| [x, y + taller];
        let usual =
            || if self.is_placed { [0, 0] } else { lined_up(pivot(self.levels, usual_size)) };
        self.given
            .map(lined_up)
            .or(own)
            .or(self.document.origins.get(step).copied())
            .unwrap_or_else(usual)
    }

    /// The first step on which these layers look as they do on this one, if they show anything.
    fn source_step(&self, layers: &[usize], step: usize) -> Option<usize> {
        let file = match &self.document.content {
            Content::Layers(file) => file,
            Content::Packed(atlas) => {
                return layers
                    .iter()
                    .any(|&at| atlas.layers[at].frames.contains_key(&step))
                    .then_some(step);
            }
        };
        match Vec::from_iter(layers.iter().filter_map(|&at| file.layers[at].cels.get(&step)))[..] {
            [] => None,
            [only] if layers.len() == 1 => Some(only.source_frame),
            _ => Some(step),
        }
    }
}

impl Builder<'_> {
    /// `levels` are where to look for a pivot, of which a rule's or an animation's own is `given`.
    pub(super) fn cels<'c>(
        &mut self,
        document: &'c Document,
        marking: Marking<'c>,
        levels: &'c [&'c Node],
        given: Option<[i32; 2]>,
    ) -> Cels<'c> {
        let is_grid = matches!(document.content, Content::Packed(_)) && !is_loose(levels[0]);
        let is_placed = levels[0].get("at").is_some() && !is_grid;
        let says = |key| !is_placed && levels.iter().any(|level| level.get(key).is_some());
        let mut cels = Cels {
            document,
            marking,
            levels,
            given,
            is_placed,
            takes_frame_pivots: false,
            usual_sizes: Vec::new(),
            excluded: [levels[0], self.root]
                .iter()
                .flat_map(|it| self.globs(it.list("exclude")))
                .collect(),
            packed: Vec::new(),
        };
        let Content::Packed(atlas) = &document.content else { return cels };
        if atlas.shared_corner.is_some() && is_grid {
            // An atlas of one figure keeps it still from one animation to the next as well.
            let is_of_several = ["inside", "tag"].iter().any(|key| levels[0].get(key).is_some());
            cels.usual_sizes = usual_sizes(document, atlas, !is_of_several && !says("cell"));
        }
        // A packer gives every frame a pivot, in the middle unless the artist has moved it.
        let is_moved = |(frame, _): &&(AtlasFrame, usize)| {
            let middle = frame.source_size.map(|side| side.div_ceil(2) as i32);
            frame.pivot.is_some_and(|pivot| pivot != middle)
        };
        let moved = atlas.frames.iter().find(is_moved);
        cels.takes_frame_pivots = !says("pivot") && (moved.is_some() || !says("cell"));
        let differs = |(frame, step): &&(AtlasFrame, usize)| {
            frame.pivot != Some(cels.pivot(*step, Some(frame)))
        };
        if let Some((frame, _)) = moved.filter(|it| given.is_none() && differs(it)) {
            let message =
                format!("the manifest's `pivot` overrules that of frame \"{}\"", frame.name);
            let remedy = "state `pivot` only in the rules that need it";
            self.report(document.warning("not-honoured", message, remedy));
        }
        cels.packed = self.packed_cells(&cels, atlas);
        cels
    }

    /// A sidecar would be of the whole file, not of a picture from within it.
    pub(super) fn key_outline(&mut self, cels: &Cels<'_>) -> Option<OutlineMask> {
        let is_key = |node: &&Node| node.as_text().is_some_and(|text| !text.contains("{file}"));
        let marking = Marking { outline: cels.marking.outline.filter(is_key), ..cels.marking };
        self.outline(marking, &cels.document.file)
    }

    /// For a step of an atlas that has no frame.
    pub(super) fn blank_cell(&mut self, cels: &Cels<'_>) -> Option<CellRef> {
        let image = self.out.def.sheets[cels.packed.iter().flatten().next()?.sheet as usize].image;
        let mut region = Region::default();
        region.untrimmed = Some(cels.document.size);
        Some(CellRef { sheet: self.sheet(image, Cut::Regions(vec![region]), None), cell: 0 })
    }

    /// The cell of some layers, flattened, on every step. Linked cels share one.
    pub(super) fn layer_cells(
        &mut self,
        cels: &Cels<'_>,
        layers: &[usize],
    ) -> Vec<Option<CellRef>> {
        let steps = 0..cels.document.durations.len();
        if !self.count_cells((steps.len() * layers.len()) as u64, cels.levels[0]) {
            return vec![None; steps.len()];
        }
        let is_empty = steps.clone().all(|step| cels.source_step(layers, step).is_none());
        // An empty layer keeps one blank cell, so that it still has the canvas's size.
        let is_drawn = |&step: &usize| is_empty || cels.source_step(layers, step).is_some();
        steps.map(|step| self.layer_cell(cels, layers, Some(step).filter(is_drawn)?)).collect()
    }

    /// The cell of some layers, flattened, on one step, even if it is blank.
    pub(super) fn layer_cell(
        &mut self,
        cels: &Cels<'_>,
        layers: &[usize],
        step: usize,
    ) -> Option<CellRef> {
        let document = cels.document;
        let frame = cels.source_step(layers, step);
        let mut is_premultiplied = false;
        let (file, size, within) = match &document.content {
            Content::Layers(file) => {
                let (layers, frame) = (layers.to_vec(), frame.unwrap_or(step));
                (
                    &document.file,
                    file.size,
                    Within::Layers { document: file.clone(), layers, frame },
                )
            }
            Content::Packed(atlas) => {
                let order =
                    document.draw_order(layers, step).into_iter().map(|at| &atlas.layers[at]);
                let shown = order.filter_map(|it| Some((*it.frames.get(&step)?, &it.blend_mode)));
                let shown: Vec<(usize, &String)> = shown.collect();
                let first = match shown[..] {
                    [] => return None,
                    [(only, _)] => return cels.packed[only],
                    [(first, _), ..] => first,
                };
                let page = atlas.pages.iter().find(|page| page.frames.contains(&first))?;
                is_premultiplied = page.is_premultiplied;
                let frames =
                    shown.iter().map(|&(at, mode)| (atlas.frames[at].0.clone(), mode.clone()));
                (&page.image, atlas.frames[first].0.source_size, Within::Packed(frames.collect()))
            }
        };
        let label = match layers {
            &[only] => format!("{} {}", only + 1, document.stack.layers[only].name),
            _ => format!("layers {:x}", mix_all(0, layers.iter().map(|&at| at as u64))),
        };
        // No file's path holds two slashes together, so readers can find the file again.
        let path = format!("{}//{label}/{}", document.file.relative, frame.map_or(0, |it| it + 1));
        let whole = cels.marking.picture(file, size);
        let picture = Picture { within: Some(within), is_premultiplied, ..whole };
        let image = self.enter(&path, size, picture);
        let outline = self.key_outline(cels);
        let mut region = Region::new([0, 0], size);
        region.pivot = Some(cels.origin(step)).filter(|&own| own != cels.origin(0));
        let cut = if region.pivot.is_some() { Cut::Regions(vec![region]) } else { Cut::grid(size) };
        Some(CellRef { sheet: self.sheet(image, cut, outline), cell: 0 })
    }
}
