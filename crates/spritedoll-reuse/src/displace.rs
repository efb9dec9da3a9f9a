//! Adds art for the bodies that wear another's through displacement maps.

use std::collections::{HashMap, HashSet};

use spritedoll_model::def::{
    Art, CellRef, Cut, Frames, Image, ImagePath, Item, ItemLayer, MapFile, OutlineMask, PackDef,
    Region,
};
use spritedoll_model::internal::{Body, PackExt};
use spritedoll_model::{Name, NameMap, Pack, PackError, Rect, limits};

use crate::bodies::{bodies, conditions, may_wear, numbered};
use crate::combinations::{combinations, displacing, maps_at_once};
use crate::displaced::{DisplacedCell, DisplacedImage, DisplacedSource};
use crate::place::{Place, Shown, layers_of, shown};
use crate::timeline::{Row, Timeline};

/// What [`displace`] made.
#[derive(Debug)]
pub struct Displaced {
    /// The pack, with art for each value that has a map.
    pub pack: Pack,
    /// For each of its maps, the positions of the images that were made through it.
    pub images: Vec<Vec<usize>>,
    /// The items that were left as they are, since their art tells too many bodies apart.
    pub too_varied: Vec<Name>,
}

/// Makes the art that a pack's maps stand for. Art that is drawn for a value is left as it is.
pub fn displace(pack: &Pack) -> Result<Displaced, PackError> {
    // As the layer of an item, each map is found for a body and a pose by the usual rules.
    let with_maps = &pack.edit(|def| {
        for (at, map) in pack.def().maps.iter().enumerate() {
            let slot = map.slots.first().or(def.slots.first().map(|it| &it.name));
            let mut item =
                Item::new(format!("\0displacement map {at}"), slot.cloned().unwrap_or_default());
            item.layers.push(ItemLayer::new(map.art.clone()));
            def.items.push(item);
        }
    })?;
    let timeline = Timeline::of_directions(pack, |_| true);
    let (sheets, sheet_of, runs, used) = Default::default();
    let def = pack.def().clone();
    let mut fitter = Fitter { pack: with_maps, def, sheets, sheet_of, runs, used };
    fitter.def.maps_at_once = maps_at_once(pack, timeline.frame_count());
    let mut too_varied = Vec::new();
    for (at, item) in pack.def().items.iter().enumerate().filter(|(_, it)| it.from.is_none()) {
        let (mut made, wearers) = (Vec::new(), wearers(pack, item, fitter.def.maps_at_once));
        too_varied.extend(wearers.is_none().then(|| item.name.clone()));
        for when in wearers.unwrap_or_default() {
            for layer in layers_of(item) {
                let rows = timeline.rows.iter();
                made.extend(rows.filter_map(|row| fitter.fit([at, layer], &when, row)));
            }
        }
        for (form, layer) in fitter.def.items[at].layers.iter_mut().enumerate() {
            layer.art.splice(..0, made.extract_if(.., |it| it.0 == form).map(|it| it.1));
        }
    }
    let (pack, images) = fitter.finish(pack)?;
    Ok(Displaced { pack, images, too_varied })
}

/// The bodies that an item needs art of its own for, if any map is to bend it; `None` if too many.
fn wearers(pack: &Pack, item: &Item, at_once: Option<u8>) -> Option<Vec<When>> {
    let (def, traits) = (pack.def(), displacing(pack, &item.slot));
    if traits.is_empty() {
        return Some(Vec::new());
    }
    let maps = def.maps.iter().filter(|map| map.slots.contains(&item.slot));
    let mut named = conditions(pack, &item.layers);
    named.extend(maps.flat_map(|map| &map.art).map(|art| &art.when));
    // A trait that no art names matters only where it has a map, so it is left open elsewhere.
    let is_named = |name: &Name| named.iter().any(|when| when.get(name).is_some());
    let (drawn, open): (Vec<_>, Vec<_>) = traits.into_iter().partition(|it| is_named(it.0));
    let own = drawn.iter().flat_map(|(name, values)| {
        values.iter().map(|value| NameMap::from_iter([(*name, (*value).clone())]))
    });
    let own = Vec::from_iter(own);
    let all = Some(bodies(pack, named.into_iter().chain(&own)))
        .filter(|it| it.len() <= limits::BODIES)?;
    let all = all.into_iter().flat_map(|body| combinations(body, &open, at_once));
    // A preset may fit a body that the item whose art it shows does not.
    let has_presets = def.items.iter().any(|it| it.from.as_ref() == Some(&item.name));
    Some(all.filter(|when| has_presets || may_wear(&item.only, when)).collect())
}

/// A value for each of some traits.
type When = NameMap<Name>;

/// One frame to make.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Job {
    art: Place,
    /// The sheet of each map in turn, and its cell if it has one for this frame.
    maps: Vec<(u32, Option<Place>)>,
    /// From the art's pivot.
    rect: Rect,
}

/// The sheet of the art, those of the maps, and the size of a cell.
type SheetKey = (u32, Vec<u32>, [u32; 2]);

struct Fitter<'a> {
    /// With an item for each map, after its own.
    pack: &'a Pack,
    def: PackDef,
    /// The frames on each new sheet, and the value that it is named for.
    sheets: Vec<(Vec<Job>, Name)>,
    sheet_of: HashMap<SheetKey, usize>,
    /// Bodies that share art share its displaced frames too.
    runs: HashMap<Vec<Option<Job>>, Vec<Option<CellRef>>>,
    /// Each map, with each new sheet that was made through it.
    used: HashSet<(usize, u32)>,
}

impl<'a> Fitter<'a> {
    /// The art of one row for a body, and the form of the layer that it belongs to.
    fn fit(&mut self, [item, layer]: [usize; 2], when: &When, row: &Row) -> Option<(usize, Art)> {
        let body = numbered(self.pack, when);
        // Art from another direction is displaced there.
        let art = shown(self.pack, [item, layer], &body, row).filter(|it| !it.is_borrowed)?;
        let maps = self.maps_over(item, &art, (when, &body), row);
        let value = self.def.maps[maps.last()?.0].value.clone();
        let mut jobs = Vec::from_iter(art.frames.iter().enumerate().map(|(at, art)| {
            let places = maps.iter().map(|(_, map)| {
                let place = map.frames.get(at).copied().flatten();
                (place.map_or(map.art.sheet, |it| it.cell.sheet), place)
            });
            Some(Job { art: (*art)?, maps: places.collect(), rect: Rect::default() })
        }));
        let rect = jobs.iter().flatten().fold(Rect::default(), |all, job| all.union(reach(job)));
        jobs.iter_mut().flatten().for_each(|job| job.rect = rect);
        let cells = match self.runs.get(&jobs) {
            Some(cells) => cells.clone(),
            None => Vec::from_iter(jobs.iter().map(|job| Some(self.add(job.clone()?, &value)))),
        };
        self.runs.insert(jobs, cells.clone());
        for cell in cells.iter().flatten() {
            self.used.extend(maps.iter().map(|(map, _)| (*map, cell.sheet)));
        }
        let first = cells.iter().flatten().next().copied()?;
        let in_run =
            |(cell, at): (&Option<CellRef>, u32)| *cell == Some(CellRef { cell: at, ..first });
        // A run is quicker to step through, but only a list tells which frames are filled in.
        let is_filled =
            art.frames.iter().flatten().any(|it| self.def.filled_from(it.cell).is_some());
        let frames = match cells.iter().zip(first.cell..).all(in_run) && !is_filled {
            true => Frames::Run { first: first.cell, count: cells.len() as u32 },
            false => Frames::List(cells),
        };
        let mut new = Art::new(first.sheet, frames, [-rect.x, -rect.y]);
        new.when = when.clone();
        [new.action, new.direction] = row.names(&self.def).map(|name| Some(name.clone()));
        new.at = art.art.at.map(|at| self.pack.compiled().tracks.tables[at as usize].0.clone());
        Some((art.art.layer.into(), new))
    }

    /// The maps that bend some art on a body, in order. Each is for a value that the body has or
    /// falls back to, and that is nearer than any which the art was drawn or already bent for.
    fn maps_over(
        &self,
        item: usize,
        art: &Shown<'_>,
        (when, body): (&When, &Body),
        row: &Row,
    ) -> Vec<(usize, Shown<'a>)> {
        let (item, art) = (&self.pack.def().items[item], art.art);
        let all = item.layers[usize::from(art.layer)].art.iter();
        let same = all.filter(|it| (it.sheet, &it.frames) == (art.sheet, &art.frames));
        let mut fitted = Vec::from_iter(same.flat_map(|it| it.when.iter()));
        let compiled = self.pack.compiled();
        let distance = |name: &Name, value: &Name| {
            let of = compiled.trait_names.get(name).filter(|_| when.get(name).is_some())?;
            compiled.distance(&[(of as u16, compiled.traits[of].names.get(value)? as u16)], body)
        };
        let maps = self.pack.def().maps.iter().enumerate().filter_map(|(at, map)| {
            let own = distance(&map.name, &map.value).filter(|_| map.slots.contains(&item.slot))?;
            let others = fitted.iter().filter(|(name, _)| **name == map.name);
            let mut others = others.filter_map(|(name, value)| distance(name, value));
            others.all(|other| own < other).then_some(())?;
            let cells = shown(self.pack, [self.def.items.len() + at, 0], body, row)?;
            fitted.push((&map.name, &map.value));
            Some((at, cells))
        });
        maps.collect()
    }

    fn add(&mut self, job: Job, value: &Name) -> CellRef {
        let maps = job.maps.iter().map(|it| it.0).collect();
        let key = (job.art.cell.sheet, maps, [job.rect.width, job.rect.height]);
        let at = *self.sheet_of.entry(key).or_insert_with(|| {
            self.sheets.push((Vec::new(), value.clone()));
            self.sheets.len() - 1
        });
        let (jobs, _) = &mut self.sheets[at];
        jobs.push(job);
        CellRef { sheet: (self.def.sheets.len() + at) as u32, cell: jobs.len() as u32 - 1 }
    }

    /// Enters each new sheet, and says how to make its images.
    fn finish(mut self, drawn: &Pack) -> Result<(Pack, Vec<Vec<usize>>), PackError> {
        let (sheets, known) = (&self.pack.compiled().sheets, &self.pack.def().images);
        let region =
            |place: Place| (place, sheets[place.cell.sheet as usize].region(place.cell.cell));
        let (mut images, mut counts) = (HashMap::new(), HashMap::new());
        let taken: HashSet<&ImagePath> = known.iter().map(|it| &it.path).collect();
        for (jobs, value) in &self.sheets {
            let Job { art, maps, rect: Rect { width, height, .. } } = &jobs[0];
            let source = &sheets[art.cell.sheet as usize].sheet;
            let maps =
                maps.iter().map(|it| known[sheets[it.0 as usize].sheet.image as usize].clone());
            let maps = Vec::from_iter(maps);
            let columns = (jobs.len() as u32).isqrt();
            let size = [columns * width, (jobs.len() as u32).div_ceil(columns) * height];
            let cells = Vec::from_iter((0..).zip(jobs).map(|(at, job)| DisplacedCell {
                corner: [at % columns * width, at / columns * height],
                rect: job.rect,
                art: region(job.art),
                maps: job.maps.iter().map(|it| it.1.map(region)).collect(),
            }));
            let mut enter = |def: &mut PackDef, of: u32, is_outline: bool| {
                let art = &known[of as usize];
                // Numbered within its file, so that a name outlasts additions to the pack.
                let numbers = counts.entry((art.file(), value)).or_insert(1u32..);
                let file = ImagePath::from(art.file());
                let mut numbered = numbers.map(|at| file.with_picture(format!("{value} {at}")));
                let mut image = art.clone();
                image.path = numbered.find(|path| !taken.contains(path)).unwrap_or_default();
                image.size = size;
                image.maps.extend(maps.iter().map(map_file));
                let (art, maps, cells) = (art.clone(), maps.clone(), cells.clone());
                images.insert(image.path.clone(), DisplacedImage { art, maps, cells, is_outline });
                def.images.push(image);
                def.images.len() as u32 - 1
            };
            let mut sheet = source.clone();
            sheet.image = enter(&mut self.def, source.image, false);
            if let Some(OutlineMask::Sidecar(mask)) = &mut sheet.outline {
                *mask = enter(&mut self.def, *mask, true);
            }
            sheet.companions = sheet.companions.renumbered(|it| enter(&mut self.def, it, false));
            sheet.cut = cut(&cells, [*width, *height]);
            self.def.sheets.push(sheet);
        }
        let mut made = vec![Vec::new(); self.def.maps.len()];
        for &(map, sheet) in &self.used {
            made[map].push(self.def.sheets[sheet as usize].image as usize);
        }
        made.iter_mut().for_each(|images| images.sort_unstable());
        let pack = Pack::new(self.def, DisplacedSource { under: drawn.source().clone(), images })?;
        Ok((pack, made))
    }
}

fn map_file(map: &Image) -> MapFile {
    let mut file = MapFile::default();
    (file.path, file.credits) = (map.file().to_owned(), map.credits.clone());
    file
}

/// A grid, unless some cell has to say that it is filled in.
fn cut(cells: &[DisplacedCell], size: [u32; 2]) -> Cut {
    let regions = Vec::from_iter(cells.iter().map(|cell| {
        let mut region = Region::new(cell.corner, size);
        region.filled_from.clone_from(&cell.art.1.filled_from);
        region
    }));
    let is_filled = regions.iter().any(|it| it.filled_from.is_some());
    if is_filled { Cut::Regions(regions) } else { Cut::grid(size) }
}

/// Where displaced pixels can be, from the art's pivot. A part may be bent out of its own rectangle.
fn reach(Job { art, maps, .. }: &Job) -> Rect {
    let corners = maps.iter().filter_map(|it| it.1).flat_map(|map| {
        let Rect { x, y, .. } = map.rect;
        [[x, y], [map.rect.right() - 1, map.rect.bottom() - 1]]
            .map(|it| art.in_cell(map.on_character(it)))
    });
    corners.fold(art.rect, |all, [x, y]| all.union(Rect::new(x, y, 1, 1)))
}
