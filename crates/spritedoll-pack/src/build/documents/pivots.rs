//! Which point of each of a document's pictures stands on the origin.

use std::collections::HashMap;

use spritedoll_import::{AtlasFrame, Corner};
use spritedoll_manifest::Node;

use super::atlas::Atlas;
use super::document::Document;
use crate::build::sheets::{is_loose, pivot, saying};
use crate::log::Log;

pub(crate) struct Pivots<'a> {
    document: &'a Document,
    /// Those that may say where the pivot is.
    levels: &'a [&'a Node],
    /// A pivot that overrules all that the file says.
    given: Option<[i32; 2]>,
    /// Whether it hangs by its top left corner, failing any pivot.
    is_placed: bool,
    takes_frame_pivots: bool,
    /// For each step, the size of the frames that it shares a corner with; empty if none do.
    usual_sizes: Vec<[u32; 2]>,
}

impl<'a> Pivots<'a> {
    pub(super) fn new(document: &'a Document, levels: &'a [&'a Node], log: &Log) -> Self {
        let (own, given) = (levels[0], levels[0].pair("pivot"));
        let is_grid = document.atlas().is_some() && !is_loose(own);
        let is_placed = own.has("at") && !is_grid;
        let (takes_frame_pivots, usual_sizes) = Default::default();
        let mut pivots =
            Self { document, levels, given, is_placed, takes_frame_pivots, usual_sizes };
        let Some(atlas) = document.atlas() else { return pivots };
        let says = |key| !is_placed && saying(levels, key).is_some();
        if atlas.shared_corner.is_some() && is_grid {
            // An atlas of one figure keeps it still from one animation to the next as well.
            let is_one_figure = !own.has("inside") && !own.has("tag") && !says("cell");
            pivots.usual_sizes = commonest_sizes(document, atlas, is_one_figure);
        }
        // A packer gives every frame a pivot, in the middle unless the artist has moved it.
        let is_moved = |(frame, _): &&(AtlasFrame, usize)| {
            let middle = frame.source_size.map(|side| side.div_ceil(2) as i32);
            frame.pivot.is_some_and(|pivot| pivot != middle)
        };
        let moved = atlas.frames.iter().find(is_moved);
        pivots.takes_frame_pivots = !says("pivot") && (moved.is_some() || !says("cell"));
        let differs = |(frame, step): &&(AtlasFrame, usize)| {
            frame.pivot != Some(pivots.pivot(*step, Some(frame)))
        };
        if let Some((frame, _)) = moved.filter(|it| given.is_none() && differs(it)) {
            let message =
                format!("the manifest's `pivot` overrules that of frame \"{}\"", frame.name);
            let remedy = "state `pivot` only in the rules that need it";
            log.warn(&document.file.path, "not-honoured", message, remedy);
        }
        pivots
    }

    /// The point of a step's picture that stands on the origin.
    pub(crate) fn origin(&self, step: usize) -> [i32; 2] {
        let Some(atlas) = self.document.atlas() else { return self.pivot(step, None) };
        let frame = atlas.layers.iter().find_map(|layer| layer.frames.get(&step));
        self.pivot(step, frame.map(|&at| &atlas.frames[at].0))
    }

    pub(crate) fn pivot(&self, step: usize, frame: Option<&AtlasFrame>) -> [i32; 2] {
        let size = frame.map_or(self.document.size, |frame| frame.source_size);
        let own = frame.and_then(|frame| frame.pivot).filter(|_| self.takes_frame_pivots);
        let usual_size = self.usual_sizes.get(step).copied().unwrap_or(size);
        let stands =
            self.document.atlas().and_then(|it| it.shared_corner) == Some(Corner::BottomLeft);
        let taller = if stands { size[1] as i32 - usual_size[1] as i32 } else { 0 };
        let lined_up = |[x, y]: [i32; 2]| [x, y + taller];
        let usual =
            || if self.is_placed { [0, 0] } else { lined_up(pivot(self.levels, usual_size)) };
        let of_slice = self.document.origins.get(step).copied();
        self.given.map(lined_up).or(own).or(of_slice).unwrap_or_else(usual)
    }
}

/// For each step, the commonest size among the frames of the whole atlas, or of its animation.
fn commonest_sizes(document: &Document, atlas: &Atlas, is_one_figure: bool) -> Vec<[u32; 2]> {
    let mut sizes = vec![document.size; document.durations.len()];
    atlas.frames.iter().for_each(|(frame, step)| sizes[*step] = frame.source_size);
    let whole = [document.whole()];
    for run in if is_one_figure { &whole[..] } else { &document.tags } {
        let mut counts: HashMap<[u32; 2], usize> = HashMap::new();
        run.frames.iter().for_each(|&step| *counts.entry(sizes[step]).or_default() += 1);
        let own = run.frames.iter().rev().map(|&step| sizes[step]);
        let usual = own.max_by_key(|size| counts[size]).unwrap_or(document.size);
        run.frames.iter().for_each(|&step| sizes[step] = usual);
    }
    sizes
}
