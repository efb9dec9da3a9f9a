//! Enters the frames of an atlas as a pack's cells.

use std::collections::HashMap;

use spritedoll_import::AtlasFrame;
use spritedoll_model::def::{CellRef, Cut, Region};

use super::Builder;
use super::atlases::{Atlas, Page, frame_name};
use super::cels::Cels;
use super::document::Document;
use super::marking::Marking;
use crate::source::{Picture, Within};

/// For each step, the commonest size among the frames of the whole atlas, or of its animation.
pub(super) fn usual_sizes(
    document: &Document,
    atlas: &Atlas,
    is_one_figure: bool,
) -> Vec<[u32; 2]> {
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

impl Builder<'_> {
    pub(super) fn packed_cells(&mut self, cels: &Cels<'_>, atlas: &Atlas) -> Vec<Option<CellRef>> {
        let mut cells = Vec::new();
        for page in &atlas.pages {
            let regions = atlas.frames[page.frames.clone()].iter().map(|(frame, step)| {
                let mut region = Region::new(frame.position, frame.size);
                region.name = Some(frame_name(frame).into());
                region.rotated = frame.rotated;
                region.offset = frame.offset.map(|at| at.max(0).unsigned_abs());
                // A packer's own margin can make the picture overhang the original.
                let side = |axis: usize| {
                    frame.source_size[axis]
                        .max(region.offset[axis].saturating_add(frame.size[axis]))
                };
                region.untrimmed = Some([side(0), side(1)]);
                let wanted = cels.pivot(*step, Some(frame));
                region.pivot =
                    Some([0, 1].map(|axis| wanted[axis].saturating_sub(frame.offset[axis].min(0))));
                region
            });
            let (half_turned, is_premultiplied) = (&page.half_turned, page.is_premultiplied);
            let marking = Marking { half_turned, is_premultiplied, ..cels.marking };
            let sheet = self.image(&page.image, cels.levels[0], marking).map(|image| {
                let outline = self.outline(marking, &page.image);
                self.sheet(image, Cut::Regions(regions.collect()), outline)
            });
            cells.extend(
                (0..page.frames.len() as u32).map(|cell| Some(CellRef { sheet: sheet?, cell })),
            );
            for at in page.frames.clone().filter(|&at| !atlas.frames[at].0.is_plain()) {
                cells[at] = self.restored_cell(cels, page, &atlas.frames[at], at).or(cells[at]);
            }
        }
        cells
    }

    /// A picture of its own, for a frame that no rectangle of its page gives.
    fn restored_cell(
        &mut self,
        cels: &Cels<'_>,
        page: &Page,
        (frame, step): &(AtlasFrame, usize),
        at: usize,
    ) -> Option<CellRef> {
        if cels.levels[0].get("parts").is_some() {
            let message =
                "parts are rectangles of the page, so frames' polygons and flips are not applied"
                    .into();
            let remedy = "pack it again as plain rectangles";
            self.report(cels.document.warning("not-honoured", message, remedy));
            return None;
        }
        let picture = Picture {
            within: Some(Within::Packed(vec![(frame.clone(), "normal".into())])),
            is_premultiplied: page.is_premultiplied,
            ..cels.marking.picture(&page.image, frame.source_size)
        };
        // Named for the page, whose credits are its own.
        let path = format!("{}//{}/{at}", page.image.relative, cels.document.file.relative);
        let image = self.enter(&path, frame.source_size, picture);
        let mut region = Region::new([0, 0], frame.source_size);
        region.pivot = Some(cels.pivot(*step, Some(frame)));
        let outline = self.key_outline(cels);
        Some(CellRef { sheet: self.sheet(image, Cut::Regions(vec![region]), outline), cell: 0 })
    }
}
