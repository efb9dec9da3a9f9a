//! Adds art for the frames that moves fill. A filled frame is a rectangle of an image that the pack
//! has already, so it costs no pixels and follows every edit.

use std::collections::{BTreeSet, HashMap};

use spritedoll_model::def::{Art, CellRef, Cut, Frames, PackDef, Region};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, NameMap, Pack, Rect};

use crate::bodies::{bodies, conditions};
use crate::chart::{Chart, Entry, charts, find_blanks, items_in};
use crate::moves::{Move, Moves, Recipe};
use crate::pictures::Pictures;
use crate::place::Place;
use crate::timeline::{Row, Timeline};

/// A pack's definition, with whatever the moves can fill.
pub fn apply(pack: &Pack, moves: &Moves) -> PackDef {
    let timeline = &Timeline::new(pack);
    let mut filler = Filler { pack, timeline, def: pack.def().clone(), sheets: HashMap::new() };
    for slot in BTreeSet::from_iter(moves.recipes.iter().map(|recipe| recipe.slot)) {
        let mut pictures = Pictures::new(pack);
        let of_art = conditions(pack, items_in(pack, slot).flat_map(|(_, item)| &item.layers));
        let of_moves = moves.recipes.iter().filter(|it| it.slot == slot).map(|it| &it.when);
        for when in bodies(pack, of_art.into_iter().chain(of_moves)) {
            for (at, item) in items_in(pack, slot) {
                let mut charts = charts(pack, timeline, at, &when);
                // A broken image is reported when it is checked or drawn.
                if !moves.no_blanks.contains(&item.name) {
                    _ = find_blanks(&mut charts, timeline, &mut pictures);
                }
                let all =
                    charts.iter().flat_map(|it| timeline.actions().map(move |rows| (it, rows)));
                for (chart, rows) in all {
                    let gaps = chart.gaps(pack, rows, &when);
                    let recipe =
                        moves.recipes.iter().find(|it| it.fills(slot, &when, chart, &gaps));
                    let Some(recipe) = recipe else { continue };
                    let has_gap = |row: &&Row| gaps.iter().any(|it| row.frames.contains(it));
                    rows.iter()
                        .filter(has_gap)
                        .for_each(|row| filler.fill(chart, &when, row, recipe));
                }
            }
        }
    }
    filler.def
}

struct Filler<'a> {
    pack: &'a Pack,
    timeline: &'a Timeline,
    def: PackDef,
    /// For each sheet that frames are taken from, the sheet of those frames.
    sheets: HashMap<u32, u32>,
}

impl Filler<'_> {
    fn fill(&mut self, chart: &Chart, when: &NameMap<Name>, row: &Row, recipe: &Recipe) {
        let mut cells = Vec::new();
        // A form of the layer has its own source ramp, so the art joins the one that it comes from.
        let mut first = None;
        for frame in row.frames.clone() {
            let step = recipe.moves.get(&frame).filter(|_| chart.entries[frame] == Entry::Lacking);
            let Entry::Art(place, form) = chart.entries[step.map_or(frame, |it| it.from)] else {
                cells.push(None);
                continue;
            };
            first.get_or_insert((place.cell.sheet, form));
            cells.push(self.cell(&place, step));
        }
        let any = chart.entries.iter().find_map(|entry| match entry {
            Entry::Art(place, form) => Some((place.cell.sheet, *form)),
            _ => None,
        });
        let Some((sheet, form)) = first.or(any) else { return };
        let mut art = Art::new(sheet, Frames::List(cells), [0, 0]);
        art.when = when.clone();
        [art.action, art.direction] = row.names(&self.def).map(|name| Some(name.clone()));
        // Of equals the first listed wins, and this holds all that the art behind it does.
        self.def.items[chart.item].layers[usize::from(form)].art.insert(0, art);
    }

    /// A cell that shows another, moved or where it is. `None` if it moves out of sight.
    fn cell(&mut self, place: &Place, step: Option<&Move>) -> Option<CellRef> {
        let source = &self.pack.compiled().sheets[place.cell.sheet as usize];
        let (region, by) = (source.region(place.cell.cell), step.map_or([0; 2], |it| it.by));
        let corner = place.on_character([place.rect.x, place.rect.y]);
        // A sheet's cell stays where it is, so baked cells keep their size. A part has no room to spare.
        let (mut region, corner) = match place.mark {
            None => (moved_within_cell(region, by)?, corner),
            Some(_) => (region, [corner[0] + by[0], corner[1] + by[1]]),
        };
        (region.name, region.pivot) = (None, Some(corner.map(|it| -it)));
        region.filled_from = step.map(|step| {
            let (row, frame) = self.timeline.locate(step.from);
            let [action, direction] = row.names(&self.def);
            format!("frame {frame} of \"{action}\" facing {direction}")
        });
        let sheet = *self.sheets.entry(place.cell.sheet).or_insert_with(|| {
            let mut sheet = source.sheet.clone();
            sheet.cut = Cut::Regions(Vec::new());
            self.def.sheets.push(sheet);
            self.def.sheets.len() as u32 - 1
        });
        let Cut::Regions(regions) = &mut self.def.sheets[sheet as usize].cut else { return None };
        let cell = regions.iter().position(|known| *known == region).unwrap_or_else(|| {
            regions.push(region);
            regions.len() - 1
        });
        Some(CellRef { sheet, cell: cell as u32 })
    }
}

/// A region whose pixels lie elsewhere in its untrimmed cell, less those that would leave it.
fn moved_within_cell(mut region: Region, by: [i32; 2]) -> Option<Region> {
    let ([x, y], cell) = (region.offset.map(|it| it as i32), region.cell_size());
    let moved = Rect::new(x, y, region.size[0], region.size[1]).moved(by);
    let kept =
        Some(moved.intersection(Rect::new(0, 0, cell[0], cell[1]))).filter(|it| !it.is_empty())?;
    let lost = match region.rotated {
        true => [moved.bottom().abs_diff(kept.bottom()), kept.x.abs_diff(moved.x)],
        false => [kept.x.abs_diff(moved.x), kept.y.abs_diff(moved.y)],
    };
    region.position = [0, 1].map(|axis| region.position[axis] + lost[axis]);
    (region.offset, region.size) = ([kept.x as u32, kept.y as u32], [kept.width, kept.height]);
    region.untrimmed = Some(cell);
    Some(region)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pictures::{Bitmap, points};

    #[test]
    fn a_moved_region_shows_the_same_pixels_further_on_and_none_outside_its_cell() {
        let bitmap = Bitmap { width: 8, pixels: (1..=64).map(|at| [at; 4]).collect() };
        let cell = Rect::new(0, 0, 5, 6);
        for (rotated, by) in
            points(Rect::new(-6, -6, 13, 13)).flat_map(|by| [(false, by), (true, by)])
        {
            let mut region = Region::new([2, 1], [3, 4]);
            (region.rotated, region.offset, region.untrimmed) = (rotated, [1, 1], Some([5, 6]));
            let moved = moved_within_cell(region.clone(), by);
            for [x, y] in points(cell.grown(2)) {
                let before = bitmap.pixel(&region, [x - by[0], y - by[1]]);
                let after = moved.as_ref().map_or([0; 4], |it| bitmap.pixel(it, [x, y]));
                assert_eq!(after, if cell.contains([x, y]) { before } else { [0; 4] }, "{by:?}");
            }
        }
    }
}
