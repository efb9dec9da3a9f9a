//! Enters images in a pack, and the ways that they are cut into cells.

mod companions;
mod levels;
mod marking;
mod wrong_cell;

use std::collections::{HashMap, HashSet};

pub(super) use levels::{grid, is_loose, pivot, saying};
pub(super) use marking::Marking;
use spritedoll_import::{decode_image, parse_color};
use spritedoll_manifest::Node;
use spritedoll_model::def::{
    CellRef, Companions, Cut, Grid, Image, ImagePath, OutlineMask, PackDef, Region, Sheet,
};
use spritedoll_model::internal::mix_all;
use spritedoll_model::{Color, Problem, unique_version};
use wrong_cell::CellUses;

use super::art_files::ArtFiles;
use crate::files::Found;
use crate::source::{Picture, Within, clear_color};

/// A picture's path, how much of it is kept, its transparent colour and what is turned.
type Key = (ImagePath, [u32; 2], Option<[u8; 3]>, Vec<[u32; 4]>);

/// What a sheet has besides its own image.
pub(super) type Extras = (Option<OutlineMask>, Companions);

/// A pack's images and sheets so far. Each is entered once, however many rules use it.
pub(super) struct Sheets<'a> {
    pub files: &'a ArtFiles<'a>,
    pub images: Vec<Image>,
    pub sheets: Vec<Sheet>,
    /// How to read each image, but for those of a bundle.
    pub pictures: HashMap<ImagePath, Picture>,
    /// Sheets with more rows than their action uses, and how many it does use.
    pub rows_used: HashMap<u32, u32>,
    loader: u64,
    paths: HashSet<ImagePath>,
    known: HashMap<Key, u32>,
    sheets_of: HashMap<u32, Vec<u32>>,
    cell_uses: CellUses,
    searches: [companions::Search; 3],
}

impl<'a> Sheets<'a> {
    /// Takes over the images and sheets that a definition has from a `base` bundle.
    pub(super) fn new(
        files: &'a ArtFiles<'a>,
        def: &mut PackDef,
        base: Option<&PackDef>,
        loader: u64,
    ) -> Self {
        let (images, sheets) = (std::mem::take(&mut def.images), std::mem::take(&mut def.sheets));
        let paths = base.iter().flat_map(|it| &it.images).map(|it| it.path.clone()).collect();
        let (pictures, rows_used, known, sheets_of, cell_uses) = Default::default();
        let mut all = Self {
            files,
            images,
            sheets,
            pictures,
            rows_used,
            loader,
            paths,
            known,
            sheets_of,
            cell_uses,
            searches: Default::default(),
        };
        (0..all.images.len()).for_each(|at| _ = all.replace_image(at));
        all
    }

    /// Has a file of a mod stand in for the bundle's image of the same path.
    fn replace_image(&mut self, at: usize) -> Option<()> {
        let (image, files) = (&mut self.images[at], self.files);
        let file = files.try_file(image.file()).filter(|_| image.path.picture().is_none())?;
        let size = files.image_size(&file, files.manifest)?;
        if size != image.size {
            let [own, theirs] =
                [size, image.size].map(|[width, height]| format!("{width}x{height}"));
            let message = format!("it is {own}, and cannot replace the bundle's image of {theirs}");
            let remedy = "resize it, or give it another name and a rule of its own";
            files.log.error(&file.path, "bad-grid", message, remedy);
            return None;
        }
        let marking = Marking::new(&[files.manifest], files.log);
        self.known.insert((image.path.clone(), size, marking.transparent, Vec::new()), at as u32);
        let picture = Picture { version: unique_version(), ..marking.picture(&file, size) };
        self.pictures.insert(image.path.clone(), picture);
        image.credits.clear();
        Some(())
    }

    /// Enters an image file.
    pub(super) fn image(&mut self, file: &Found, node: &Node, marking: Marking<'_>) -> Option<u32> {
        let size = self.files.image_size(file, node)?;
        Some(self.enter((&file.relative).into(), marking.kept(size), marking.picture(file, size)))
    }

    /// Enters so much of a picture.
    pub(super) fn enter(&mut self, path: ImagePath, size: [u32; 2], mut picture: Picture) -> u32 {
        let key = (path.clone(), size, picture.transparent, picture.half_turned.clone());
        let (at, next) =
            (*self.known.entry(key).or_insert(self.images.len() as u32), self.images.len());
        if (at as usize) < next {
            return at;
        }
        // Two rules may read one file in different ways.
        let path = if self.paths.insert(path.clone()) { path } else { path.with_picture(at) };
        picture.version = self.version(&path, size, &picture).unwrap_or_else(unique_version);
        self.images.push(Image::new(path.clone(), size));
        self.pictures.insert(path, picture);
        at
    }

    /// A number that stays the same from load to load while the pixels do, if that can be known.
    fn version(&self, path: &ImagePath, size: [u32; 2], picture: &Picture) -> Option<u64> {
        // Packed layers depend on an atlas as well as on the image that is their file.
        let is_packed = matches!(picture.within, Some(Within::Packed(_)));
        let revision =
            self.files.tree.reader.files.revision(&picture.file).filter(|_| !is_packed)?;
        let bytes = picture.file.bytes().chain(path.to_string().into_bytes());
        let bytes = bytes.chain(picture.transparent.into_iter().flatten()).map(u64::from);
        let numbers = size.iter().chain(picture.half_turned.as_flattened()).map(|&it| it.into());
        let numbers = numbers.into_iter().chain([revision, picture.is_premultiplied.into()]);
        Some(mix_all(self.loader, bytes.chain(numbers)))
    }

    /// Enters a way to cut an image.
    pub(super) fn sheet(&mut self, image: u32, cut: Cut, extras: Extras) -> u32 {
        let mut sheet = Sheet::new(image, cut);
        (sheet.outline, sheet.companions) = extras;
        let (sheets, known) = (&mut self.sheets, self.sheets_of.entry(image).or_default());
        known.iter().copied().find(|&at| sheets[at as usize] == sheet).unwrap_or_else(|| {
            known.push(sheets.len() as u32);
            sheets.push(sheet);
            sheets.len() as u32 - 1
        })
    }

    /// Enters an image file, its extras and a way to cut it.
    pub(super) fn file_sheet(
        &mut self,
        file: &Found,
        node: &Node,
        marking: Marking<'_>,
        cut: Cut,
    ) -> Option<u32> {
        let image = self.image(file, node, marking)?;
        let extras = self.extras(marking, file);
        Some(self.sheet(image, cut, extras))
    }

    /// Enters the whole of an image as one cell, perhaps with a pivot of its own.
    pub(super) fn whole_cell(
        &mut self,
        image: u32,
        pivot: Option<[i32; 2]>,
        extras: Extras,
    ) -> CellRef {
        let mut region = Region::new([0, 0], self.images[image as usize].size);
        region.pivot = pivot;
        let cut = if pivot.is_some() { Cut::Regions(vec![region]) } else { Cut::grid(region.size) };
        CellRef { sheet: self.sheet(image, cut, extras), cell: 0 }
    }

    /// A file's outline and companions.
    pub(super) fn extras(&mut self, marking: Marking<'_>, file: &Found) -> Extras {
        (self.outline(marking, file), self.companions(marking, file))
    }

    /// The mask that `outline` gives a file. A file without its sidecar has none.
    pub(crate) fn outline(&mut self, marking: Marking<'_>, file: &Found) -> Option<OutlineMask> {
        let node = marking.outline?;
        if let Some([r, g, b, _]) = parse_color(node.as_text()?) {
            return Some(OutlineMask::Key(Color::rgb(r, g, b)));
        }
        let Some(sidecar) = marking.sidecar(&file.relative) else {
            let message = format!("`outline` cannot be {}", node.shown());
            let remedy =
                "write a key colour such as \"#FF00FF\", or a name such as \"{file}-mask.png\"";
            self.files.log.error(node, "bad-value", message, remedy);
            return None;
        };
        let mask = self.files.try_file(&sidecar)?;
        self.image(&mask, node, marking).map(OutlineMask::Sidecar)
    }

    /// The sheet that these levels cut from an image, and its columns and rows.
    pub(crate) fn grid_sheet(
        &mut self,
        levels: &[&Node],
        cell: [u32; 2],
        mut marking: Marking<'_>,
        file: &Found,
    ) -> Option<(u32, [u32; 2])> {
        let (node, grid) = (levels[0], grid(levels, cell));
        let size @ [width, height] = self.files.image_size(file, node)?;
        marking.slack = slack(&grid, size);
        let shape = grid.shape(marking.kept(size));
        let stray = match shape.is_some() && marking.slack != [0, 0] {
            true => self.pixel_in_slack(file, marking)?,
            false => None,
        };
        let shape = shape.filter(|_| stray.is_none()).ok_or_else(|| {
            let cells = format!("{}x{} cells", cell[0], cell[1]);
            let mut message = format!("it is {width}x{height}, which does not divide into {cells}");
            message.extend(stray.map(|[x, y]| format!(", and its pixel at {x}, {y} is in none")));
            let (manifest, line) = (&node.file, node.line);
            let remedy = format!(
                "resize it, or correct `cell`, `margin` or `spacing` for {manifest}:{line}"
            );
            Problem::new("bad-grid", message, remedy).in_file(&file.path)
        });
        self.cell_uses.add(levels, shape.clone().err());
        let shape = shape.ok()?;
        let count = (shape[0] as usize).saturating_mul(shape[1] as usize);
        self.files.log.has_room(count, node).then_some(())?;
        Some((self.file_sheet(file, node, marking, Cut::Grid(grid))?, shape))
    }

    /// The first drawn pixel that no cell covers. Only the pixels tell padding from a wrong `cell`.
    fn pixel_in_slack(&self, file: &Found, marking: Marking<'_>) -> Option<Option<[u32; 2]>> {
        let mut image = self.files.parse(file, decode_image)?;
        clear_color(&mut image.rgba, marking.transparent);
        let [right, bottom] = marking.kept([image.width, image.height]);
        let mut slack = (0..image.height)
            .flat_map(|y| (if y < bottom { right } else { 0 }..image.width).map(move |x| [x, y]));
        Some(slack.find(|&[x, y]| image.pixel(x, y)[3] != 0))
    }

    /// Reports the sheets so far that no grid fits, and says whether a `cell` was to blame for any.
    pub(super) fn report_misfits(&mut self) -> bool {
        self.cell_uses.report(self.files.log)
    }
}

/// What is left past the last whole cell, along each side that the grid does not divide.
fn slack(grid: &Grid, size: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| {
        let mut one_line = [0, 1].map(|axis| grid.margin[axis] + grid.cell[axis]);
        let past_first = size[axis].saturating_sub(one_line[axis]);
        one_line[axis] = size[axis];
        match grid.shape(one_line) {
            Some(_) => 0,
            None => past_first % (grid.cell[axis] + grid.spacing[axis]),
        }
    })
}
