//! Adds art for a body that wears another's through a displacement map.

use std::collections::{HashMap, HashSet};

use spritedoll_model::def::{
    Art, CellRef, Cut, Frames, Image, Item, ItemLayer, OutlineMask, PackDef, Region,
};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, NameMap, Pack, PackError, Rect};

use crate::bodies::{bodies, conditions, may_wear, numbered};
use crate::displaced::{DisplacedCell, DisplacedImage, DisplacedSource};
use crate::place::{Place, Shown, layers_of, shown};
use crate::timeline::{Row, Timeline};

/// A map that one value of a trait wears some slots through.
#[derive(Clone, Debug)]
pub struct Displacement {
    /// The trait.
    pub name: Name,
    /// Its value.
    pub value: Name,
    /// The slots.
    pub slots: Vec<Name>,
    /// The map's cells, which are chosen among as any layer's are.
    pub map: Vec<Art>,
}

/// A pack in which the value has art for those slots. Art that is drawn for it is left as it is.
pub fn displace(pack: &Pack, displacement: &Displacement) -> Result<Pack, PackError> {
    let Some(slot) = displacement.slots.first() else { return Ok(pack.clone()) };
    // As a layer of an item, the map is found for each body and pose by the usual rules.
    let with_map = &pack.edit(|def| {
        let mut item = Item::new("//displacement map", slot);
        item.layers.push(ItemLayer::new(displacement.map.clone()));
        def.items.push(item);
    })?;
    let mut fitter = Fitter {
        pack: with_map,
        displacement,
        def: pack.def().clone(),
        sheets: Vec::new(),
        sheet_of: HashMap::new(),
        runs: HashMap::new(),
    };
    let timeline = Timeline::of_directions(pack, |_| true);
    let own = NameMap::from_iter([(&displacement.name, displacement.value.clone())]);
    let items = pack.def().items.iter().enumerate();
    for (at, item) in
        items.filter(|(_, it)| it.from.is_none() && displacement.slots.contains(&it.slot))
    {
        let mut named = conditions(pack, &item.layers);
        named.extend(displacement.map.iter().map(|art| &art.when).chain([&own]));
        let mut all = bodies(pack, named);
        all.retain(|when| when.get(&displacement.name) == Some(&displacement.value));
        // A preset may fit a body that the item whose art it shows does not.
        let has_presets = pack.def().items.iter().any(|it| it.from.as_ref() == Some(&item.name));
        all.retain(|when| has_presets || may_wear(&item.only, when));
        for (when, layer) in all.iter().flat_map(|when| layers_of(item).map(move |it| (when, it))) {
            timeline.rows.iter().for_each(|row| _ = fitter.fit([at, layer], when, row));
        }
    }
    let (def, images) = fitter.finish();
    Pack::new(def, DisplacedSource::new(pack.source().clone(), images))
}

/// One frame: the art's cell, the map's, and the rectangle to make, from the art's pivot.
type Job = (Place, Option<Place>, Rect);

struct Fitter<'a> {
    pack: &'a Pack,
    displacement: &'a Displacement,
    def: PackDef,
    /// The frames on each new sheet.
    sheets: Vec<Vec<Job>>,
    /// By the sheets of the art and the map, and the size of a cell.
    sheet_of: HashMap<(u32, Option<u32>, [u32; 2]), usize>,
    /// Bodies that share art share its displaced frames too.
    runs: HashMap<Vec<Option<Job>>, Vec<Option<CellRef>>>,
}

impl Fitter<'_> {
    fn fit(&mut self, [item, layer]: [usize; 2], when: &NameMap<Name>, row: &Row) -> Option<()> {
        let body = numbered(self.pack, when);
        let shown_by = |layer| shown(self.pack, layer, &body, row);
        // Art from another direction is displaced there.
        let art = shown_by([item, layer]).filter(|it| !it.is_borrowed && !self.is_own(item, it))?;
        let map = shown_by([self.def.items.len(), 0])?.frames;
        let pairs = art
            .frames
            .iter()
            .zip(0..)
            .map(|(art, at)| Some(((*art)?, map.get(at).copied().flatten())));
        let pairs = Vec::from_iter(pairs);
        let rect = pairs
            .iter()
            .flatten()
            .fold(Rect::default(), |all, (art, map)| all.union(reach(art, map)));
        let jobs =
            Vec::from_iter(pairs.into_iter().map(|it| it.map(|(art, map)| (art, map, rect))));
        let cells = match self.runs.get(&jobs) {
            Some(cells) => cells.clone(),
            None => Vec::from_iter(jobs.iter().map(|job| Some(self.add((*job)?)))),
        };
        self.runs.insert(jobs, cells.clone());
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
        new.action = Some(self.def.actions[usize::from(row.action)].name.clone());
        new.direction = Some(self.def.directions[usize::from(row.direction)].name.clone());
        new.at = art.art.at.map(|at| self.pack.compiled().tracks.tables[at as usize].0.clone());
        self.def.items[item].layers[usize::from(art.art.layer)].art.insert(0, new);
        Some(())
    }

    /// Whether this art was drawn, or has been displaced already, for the value itself.
    fn is_own(&self, item: usize, shown: &Shown<'_>) -> bool {
        let (Displacement { name, value, .. }, art) = (self.displacement, shown.art);
        let mut all = self.pack.def().items[item].layers[usize::from(art.layer)].art.iter();
        all.any(|it| {
            it.when.get(name) == Some(value) && (it.sheet, &it.frames) == (art.sheet, &art.frames)
        })
    }

    fn add(&mut self, job @ (art, map, rect): Job) -> CellRef {
        let key = (art.cell.sheet, map.map(|it| it.cell.sheet), [rect.width, rect.height]);
        let at = *self.sheet_of.entry(key).or_insert_with(|| {
            self.sheets.push(Vec::new());
            self.sheets.len() - 1
        });
        self.sheets[at].push(job);
        CellRef {
            sheet: (self.def.sheets.len() + at) as u32,
            cell: self.sheets[at].len() as u32 - 1,
        }
    }

    /// Enters each new sheet, and says how to make its images.
    fn finish(mut self) -> (PackDef, HashMap<String, DisplacedImage>) {
        let (sheets, known) = (&self.pack.compiled().sheets, &self.pack.def().images);
        let region =
            |place: Place| (place, sheets[place.cell.sheet as usize].region(place.cell.cell));
        let mut images = HashMap::new();
        let mut taken: HashSet<String> = known.iter().map(|it| it.path.clone()).collect();
        for jobs in &self.sheets {
            let (art, map, Rect { width, height, .. }) = jobs[0];
            let source = &sheets[art.cell.sheet as usize].sheet;
            let map =
                map.map(|it| known[sheets[it.cell.sheet as usize].sheet.image as usize].clone());
            let columns = (jobs.len() as u32).isqrt();
            let size = [columns * width, (jobs.len() as u32).div_ceil(columns) * height];
            let cells =
                Vec::from_iter((0..).zip(jobs).map(|(at, &(art, map, rect))| DisplacedCell {
                    corner: [at % columns * width, at / columns * height],
                    rect,
                    art: region(art),
                    map: map.map(region),
                }));
            let mut enter = |def: &mut PackDef, of: u32, is_outline: bool| {
                let art = known[of as usize].clone();
                // Numbered within its file, so that a name outlasts additions to the pack.
                let mut numbered =
                    (1..).map(|at| format!("{}//{} {at}", art.file(), self.displacement.value));
                let path = numbered.find(|path| taken.insert(path.clone()));
                let mut image = Image::new(path.unwrap_or_default(), size);
                (image.credits, image.recolorings) = (art.credits.clone(), art.recolorings.clone());
                image.credits.extend(
                    map.iter().flat_map(|it| &it.credits).filter(|it| !art.credits.contains(it)),
                );
                let made =
                    DisplacedImage { art, map: map.clone(), cells: cells.clone(), is_outline };
                images.insert(image.path.clone(), made);
                def.images.push(image);
                def.images.len() as u32 - 1
            };
            let mut sheet = source.clone();
            sheet.image = enter(&mut self.def, source.image, false);
            if let Some(OutlineMask::Sidecar(mask)) = &mut sheet.outline {
                *mask = enter(&mut self.def, *mask, true);
            }
            sheet.cut = cut(&cells, [width, height]);
            self.def.sheets.push(sheet);
        }
        (self.def, images)
    }
}

/// A grid, unless some cell has to say that it is filled in.
fn cut(cells: &[DisplacedCell], size: [u32; 2]) -> Cut {
    let regions = Vec::from_iter(cells.iter().map(|cell| {
        let mut region = Region::new(cell.corner, size);
        region.filled_from.clone_from(&cell.art.1.filled_from);
        region
    }));
    if regions.iter().any(|it| it.filled_from.is_some()) {
        Cut::Regions(regions)
    } else {
        Cut::grid(size)
    }
}

/// Where displaced pixels can be, from the art's pivot. A part may be bent out of its own rectangle.
fn reach(art: &Place, map: &Option<Place>) -> Rect {
    let corners = map.iter().flat_map(|map| {
        let Rect { x, y, .. } = map.rect;
        [[x, y], [map.rect.right() - 1, map.rect.bottom() - 1]]
            .map(|it| art.in_cell(map.on_character(it)))
    });
    corners.fold(art.rect, |all, [x, y]| all.union(Rect::new(x, y, 1, 1)))
}
