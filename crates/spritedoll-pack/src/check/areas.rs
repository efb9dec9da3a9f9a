//! The pixels that a layer can show, which in a shared sheet are not the whole image.

use std::collections::{BTreeSet, HashSet};

use spritedoll_model::Name;
use spritedoll_model::def::{Art, Cut, Frames, Item, ItemLayer, OutlineMask, PackDef, Region};

use super::colors::colors_in;

/// One region of a sheet, or all of a grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Area {
    pub image: usize,
    sheet: usize,
    region: Option<usize>,
}

impl Area {
    pub(super) fn of_layer(def: &PackDef, item: &Item, layer: &ItemLayer) -> BTreeSet<Self> {
        let mut areas = BTreeSet::new();
        let mut add = |sheet: u32, cell: u32| {
            let Some(found) = def.sheets.get(sheet as usize) else { return };
            let region = matches!(found.cut, Cut::Regions(_)).then_some(cell as usize);
            areas.insert(Self { image: found.image as usize, sheet: sheet as usize, region });
        };
        for art in &layer.art {
            match &art.frames {
                Frames::List(cells) => cells.iter().flatten().for_each(|at| add(at.sheet, at.cell)),
                &Frames::Run { first, count } => {
                    (first..).take(count as usize).for_each(|cell| add(art.sheet, cell))
                }
                &Frames::Still(cell) => add(art.sheet, cell),
                _ => parts(def, item, art).into_iter().for_each(|cell| add(art.sheet, cell)),
            }
        }
        areas
    }

    /// The colours that it draws, given its image's pixels.
    pub(super) fn colors(self, def: &PackDef, rgba: &[u8]) -> Vec<u32> {
        let mut colors = match self.region.and_then(|at| regions(def, self.sheet).get(at)) {
            Some(region) => colors_in(&crop(rgba, def.images[self.image].size[0], region)),
            None => colors_in(rgba),
        };
        if let Some(OutlineMask::Key(key)) = def.sheets[self.sheet].outline {
            colors.retain(|&color| color != key.to_hex());
        }
        colors
    }
}

fn regions(def: &PackDef, sheet: usize) -> &[Region] {
    match def.sheets.get(sheet).map(|sheet| &sheet.cut) {
        Some(Cut::Regions(regions)) => regions,
        _ => &[],
    }
}

/// The regions that some pose puts on this art's track.
fn parts(def: &PackDef, item: &Item, art: &Art) -> Vec<u32> {
    let tracks = def.tracks.iter().chain(&item.tracks);
    let marks =
        tracks.filter(|track| Some(&track.name) == art.at.as_ref()).flat_map(|track| &track.marks);
    let named: HashSet<&Name> = marks.flatten().filter_map(|mark| mark.part.as_ref()).collect();
    let is_named = |region: &Region| region.name.as_ref().is_some_and(|name| named.contains(name));
    let all = (0..).zip(regions(def, art.sheet as usize));
    all.filter(|(_, region)| is_named(region)).map(|(cell, _)| cell).collect()
}

/// The definition is not validated yet, so what lies outside the image is left out.
fn crop(rgba: &[u8], image_width: u32, region: &Region) -> Vec<u8> {
    let [width, height] = region.stored_size();
    let [left, right] = [region.position[0], region.position[0].saturating_add(width)]
        .map(|x| 4 * x.min(image_width) as usize);
    let rows = rgba.chunks_exact(4 * image_width.max(1) as usize).skip(region.position[1] as usize);
    rows.take(height as usize).flat_map(|row| &row[left..right]).copied().collect()
}
