use super::{Compiled, Report};
use crate::def::{CellRef, Cut, OutlineMask, PackDef, Region, Sheet};
use crate::hash::{KeyMap, mix, mix_all};
use crate::{Kind, Name, Rect, limits};

#[derive(Debug, Default)]
pub struct CompiledSheet {
    /// Names the sheet's pixels and the way they are cut.
    pub key: u64,
    pub cell_count: u32,
    columns: u32,
    pub sheet: Sheet,
    parts: KeyMap<u32>,
}

impl CompiledSheet {
    pub(super) fn new(sheet: Sheet, def: &PackDef, versions: &[u64], report: &mut Report) -> Self {
        let mut compiled = Self { sheet, ..Self::default() };
        let images = compiled.images().map(|at| def.images.get(at as usize));
        let Some(images) = images.collect::<Option<Vec<_>>>() else {
            report.invalid("a sheet refers to an image that the pack does not have", "add it");
            return Self::default();
        };
        let [width, height] = images[0].size;
        for image in &images {
            report.about(Kind::Image, &image.path.to_string().into());
            if image.size != [width, height] {
                let ([mask_width, mask_height], art) = (image.size, &images[0].path);
                let remedy = format!("make it {width}x{height}, as \"{art}\" is");
                report.invalid(format!("it is {mask_width}x{mask_height}"), &remedy);
            }
        }
        report.about(Kind::Image, &images[0].path.to_string().into());
        let mut key = mix_all(0, compiled.images().map(|at| versions[at as usize]));
        if let Some(OutlineMask::Key(color)) = compiled.sheet.outline {
            key = mix(key, color.to_hex().into());
        }
        let companions = compiled.sheet.companions.to_array();
        key = mix_all(key, (1..).zip(companions).filter_map(|(kind, it)| it.map(|_| kind)));
        let mut fold = |pairs: &[[u32; 2]]| {
            key = mix_all(key, pairs.iter().map(|&[x, y]| u64::from(x) << 32 | u64::from(y)));
        };
        fold(&[[width, height]]);
        let cells = match &compiled.sheet.cut {
            Cut::Grid(grid) => {
                fold(&[grid.cell, grid.margin, grid.spacing]);
                report.within_extent("the cell size", grid.cell.map(i64::from));
                let [columns, rows] = grid.shape([width, height]).unwrap_or_else(|| {
                    let [cell_width, cell_height] = grid.cell;
                    report.fail("bad-grid", format!("it is {width}x{height}, which does not divide into {cell_width}x{cell_height} cells"), "resize it, or correct the cell size, margin or spacing");
                    [0, 0]
                });
                compiled.columns = columns;
                u64::from(columns) * u64::from(rows)
            }
            Cut::Regions(regions) => {
                for (at, region) in regions.iter().enumerate() {
                    let turn = [region.rotated.into(), 0];
                    fold(&[region.position, region.size, region.offset, region.cell_size(), turn]);
                    check_region(at, region, [width, height], report);
                    if let Some(name) = &region.name {
                        compiled.parts.entry(name.key).or_insert(at as u32);
                    }
                }
                regions.len() as u64
            }
        };
        if report.at_most("cells", cells.try_into().unwrap_or(usize::MAX), limits::CELLS as usize) {
            compiled.cell_count = cells as u32;
        }
        Self { key, ..compiled }
    }

    /// Its own image, any that marks its outline, then its companions.
    pub fn images(&self) -> impl Iterator<Item = u32> + use<> {
        let mask = match self.sheet.outline {
            Some(OutlineMask::Sidecar(mask)) => Some(mask),
            _ => None,
        };
        let companions = self.sheet.companions.to_array().into_iter().flatten();
        [self.sheet.image].into_iter().chain(mask).chain(companions)
    }

    /// Of something for each of its [`images`](Self::images): the outline's, and each companion's.
    pub fn sort_images<'a, T>(&self, all: &'a [T]) -> (Option<&'a T>, [Option<&'a T>; 3]) {
        let mut rest = all.iter().skip(1);
        let has_sidecar = matches!(self.sheet.outline, Some(OutlineMask::Sidecar(_)));
        let sidecar = if has_sidecar { rest.next() } else { None };
        (sidecar, self.sheet.companions.to_array().map(|it| it.and_then(|_| rest.next())))
    }

    /// Its cells' size, if they fill its one image and nothing marks their outlines.
    pub fn plain_grid(&self) -> Option<[u32; 2]> {
        let Cut::Grid(grid) = &self.sheet.cut else { return None };
        let is_plain = self.sheet.outline.is_none() && self.images().count() == 1;
        (is_plain && self.sheet.cut == Cut::grid(grid.cell)).then_some(grid.cell)
    }

    /// Where a cell lies in the image.
    pub fn region(&self, cell: u32) -> Region {
        match &self.sheet.cut {
            Cut::Grid(grid) => {
                let place = [cell % self.columns, cell / self.columns];
                let corner = |axis: usize| {
                    let pitch = grid.cell[axis].saturating_add(grid.spacing[axis]);
                    grid.margin[axis] + place[axis] * pitch
                };
                Region::new([corner(0), corner(1)], grid.cell)
            }
            Cut::Regions(regions) => regions[cell as usize].clone(),
        }
    }

    /// Where an untrimmed cell lies when its pivot is on the origin.
    #[inline]
    pub fn cell_rect(&self, cell: u32, pivot: [i32; 2]) -> Option<Rect> {
        if cell >= self.cell_count {
            return None;
        }
        let ([x, y], [width, height]) = match &self.sheet.cut {
            Cut::Grid(grid) => (pivot, grid.cell),
            Cut::Regions(regions) => {
                let region = &regions[cell as usize];
                (region.pivot.unwrap_or(pivot), region.cell_size())
            }
        };
        Some(Rect::new(x.saturating_neg(), y.saturating_neg(), width, height))
    }

    pub fn part(&self, name: &Name) -> Option<u32> {
        self.parts.get(&name.key).copied()
    }
}

fn check_region(at: usize, region: &Region, image: [u32; 2], report: &mut Report) {
    let name = || region.name.as_ref().map_or(at.to_string(), |name| format!("\"{name}\""));
    let fits = |corner: [u32; 2], size: [u32; 2], within: [u32; 2]| {
        (0..2).all(|axis| u64::from(corner[axis]) + u64::from(size[axis]) <= within[axis].into())
    };
    let ([x, y], [width, height]) = (region.position, region.size);
    if !fits(region.position, region.stored_size(), image) {
        let message = format!("cell {} ({width}x{height} at {x}, {y}) is out of bounds", name());
        let remedy = format!("keep it within the image's {}x{}", image[0], image[1]);
        report.fail("out-of-bounds", message, &remedy);
    }
    if !fits(region.offset, region.size, region.cell_size()) {
        report
            .invalid(format!("cell {} overhangs its untrimmed size", name()), "correct its offset");
    }
    report.within_extent("a cell's size", region.cell_size().map(i64::from));
    report.within_extent("a cell's pivot", region.pivot.unwrap_or_default().map(i64::from));
}

impl Compiled {
    pub(super) fn add_sheets(&mut self, def: &PackDef, report: &mut Report) {
        for image in &def.images {
            let of_copies = image.recolorings.iter().flat_map(|copy| &copy.credits);
            let of_maps = image.maps.iter().flat_map(|map| &map.credits);
            let mut credits = image.credits.iter().chain(of_copies).chain(of_maps);
            if credits.any(|&credit| credit as usize >= def.credits.len()) {
                report.about(Kind::Image, &image.path.to_string().into());
                report.invalid("it refers to a credit that the pack does not have", "add it");
            }
        }
        for sheet in &def.sheets {
            report.about(Kind::Pack, &def.name.as_str().into());
            self.sheets.push(CompiledSheet::new(sheet.clone(), def, &self.versions, report));
        }
    }

    /// Checks that a cell exists, and gives where it lies when its pivot is on the origin.
    pub(super) fn checked_cell(
        &self,
        def: &PackDef,
        at: CellRef,
        pivot: [i32; 2],
        report: &mut Report,
    ) -> Rect {
        let Some(sheet) = self.sheets.get(at.sheet as usize) else {
            let message = format!("it refers to sheet {}, which the pack does not have", at.sheet);
            report.invalid(message, "add it");
            return Rect::default();
        };
        sheet.cell_rect(at.cell, pivot).unwrap_or_else(|| {
            // A sheet that could not be cut has been reported already.
            let uncut = sheet.cell_count == 0 && matches!(sheet.sheet.cut, Cut::Grid(_));
            if let Some(image) = def.images.get(sheet.sheet.image as usize).filter(|_| !uncut) {
                let (cell, path, count) = (at.cell, &image.path, sheet.cell_count);
                let message = format!("cell {cell} is out of bounds: \"{path}\" has {count} cells");
                report.fail("out-of-bounds", message, "enlarge the image or use fewer");
            }
            Rect::default()
        })
    }
}
