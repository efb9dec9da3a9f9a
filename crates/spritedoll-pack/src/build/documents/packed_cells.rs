//! Enters the frames of an atlas as a pack's cells.

use spritedoll_import::AtlasFrame;
use spritedoll_manifest::Node;
use spritedoll_model::def::{CellRef, Cut, ImagePath, Region};

use super::atlas::{Atlas, frame_name};
use super::pivots::Pivots;
use crate::build::sheets::{Marking, Sheets};
use crate::files::Found;
use crate::source::{Picture, Within};

/// The cell of each frame of the atlas in `file`, as the rule or animation `node` reads it.
pub(super) fn packed_cells(
    atlas: &Atlas,
    file: &Found,
    pivots: &Pivots<'_>,
    (node, marking): (&Node, Marking<'_>),
    sheets: &mut Sheets<'_>,
) -> Vec<Option<CellRef>> {
    let mut cells = Vec::new();
    for page in &atlas.pages {
        let frames = atlas.frames[page.frames.clone()].iter();
        let regions = frames.map(|(frame, step)| region(frame, pivots.pivot(*step, Some(frame))));
        let (half_turned, is_premultiplied) = (&page.half_turned, page.is_premultiplied);
        let of_page = Marking { half_turned, is_premultiplied, ..marking };
        let sheet = sheets.file_sheet(&page.image, node, of_page, Cut::Regions(regions.collect()));
        let cell = |cell| Some(CellRef { sheet: sheet?, cell });
        cells.extend((0..page.frames.len() as u32).map(cell));
        // A frame that no rectangle of its page gives is a picture of its own.
        for at in page.frames.clone().filter(|&at| !atlas.frames[at].0.is_plain()) {
            if node.has("parts") {
                let message = "parts are rectangles of the page, so frames' polygons and flips are not applied";
                let remedy = "pack it again as plain rectangles";
                sheets.files.log.warn(&file.path, "not-honoured", message, remedy);
                break;
            }
            if marking.companions.iter().any(|it| !it.is_empty()) {
                let message =
                    "a frame that is a polygon or is flipped takes no dye mask and no maps";
                let remedy = "pack it again as plain rectangles";
                sheets.files.log.warn(&file.path, "not-honoured", message, remedy);
            }
            let (frame, step) = &atlas.frames[at];
            let within = Some(Within::Packed(vec![(frame.clone(), "normal".into())]));
            let whole = marking.picture(&page.image, frame.source_size);
            // Named for the page, whose credits are its own.
            let path = ImagePath::from(&page.image.relative)
                .with_picture(format!("{}/{at}", file.relative));
            let image =
                sheets.enter(path, whole.size, Picture { within, is_premultiplied, ..whole });
            let outline = sheets.outline(marking.without_sidecar(), file);
            cells[at] = Some(sheets.whole_cell(
                image,
                Some(pivots.pivot(*step, Some(frame))),
                (outline, Default::default()),
            ));
        }
    }
    cells
}

fn region(frame: &AtlasFrame, pivot: [i32; 2]) -> Region {
    let mut region = Region::new(frame.position, frame.size);
    (region.name, region.rotated) = (Some(frame_name(frame).into()), frame.rotated);
    region.offset = frame.offset.map(|at| at.max(0).unsigned_abs());
    // A packer's own margin can make the picture overhang the original.
    let end = |axis: usize| region.offset[axis].saturating_add(frame.size[axis]);
    region.untrimmed = Some([0, 1].map(|axis| frame.source_size[axis].max(end(axis))));
    region.pivot = Some([0, 1].map(|axis| pivot[axis].saturating_sub(frame.offset[axis].min(0))));
    region
}
