//! The drawn pixels of cells, each distinct picture kept once.

use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_model::def::{CellRef, Image, Region};
use spritedoll_model::internal::{PackExt, load_now};
use spritedoll_model::{Pack, PixelSource, Problem, Rect};

use crate::place::Place;

/// An image's pixels as straight RGBA, with nothing left under the transparent ones.
#[derive(Debug)]
pub struct Bitmap {
    pub width: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub fn load(source: &dyn PixelSource, image: &Image) -> Result<Self, Problem> {
        Ok(Self { width: image.size[0], pixels: load_now(source, image)?.as_chunks().0.to_vec() })
    }

    /// A pixel of a region's untrimmed cell; transparent outside it.
    pub fn pixel(&self, region: &Region, [x, y]: [i32; 2]) -> [u8; 4] {
        let within = |at: i32, axis: usize| {
            let at = u32::try_from(at).ok()?.checked_sub(region.offset[axis]);
            at.filter(|&it| it < region.size[axis])
        };
        let (Some(x), Some(y)) = (within(x, 0), within(y, 1)) else { return [0; 4] };
        let [x, y] = if region.rotated { [region.size[1] - 1 - y, x] } else { [x, y] };
        let [left, top] = region.position;
        self.pixels[(top + y) as usize * self.width as usize + (left + x) as usize]
    }
}

/// Some drawn pixels, trimmed.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    pub size: [i32; 2],
    pub drawn: u32,
    pub pixels: Vec<u32>,
}

/// A picture, and where its corner lies. The default is nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub picture: u32,
    pub corner: [i32; 2],
}

impl Stamp {
    pub fn is_blank(self) -> bool {
        self.picture == 0
    }

    pub fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self { corner: [self.corner[0] + x, self.corner[1] + y], ..self }
    }
}

#[derive(Debug)]
pub struct Pictures<'a> {
    pack: &'a Pack,
    /// The first is blank.
    all: Vec<Rc<Picture>>,
    numbers: HashMap<Rc<Picture>, u32>,
    /// Each with its corner measured from its cell's.
    cells: HashMap<CellRef, Stamp>,
    /// Cells are asked for sheet by sheet, so one decoded image is enough to keep.
    last: Option<(u32, Bitmap)>,
}

impl<'a> Pictures<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let blank = Rc::new(Picture::default());
        let (all, numbers) = (vec![blank.clone()], HashMap::from([(blank, 0)]));
        Self { pack, all, numbers, cells: HashMap::new(), last: None }
    }

    pub fn get(&self, stamp: Stamp) -> &Picture {
        &self.all[stamp.picture as usize]
    }

    /// What an unflipped cell draws, from the character's origin.
    pub fn stamp(&mut self, place: &Place) -> Result<Stamp, Problem> {
        let stamp = match self.cells.get(&place.cell) {
            Some(&stamp) => stamp,
            None => self.cut(place.cell)?,
        };
        Ok(match stamp.is_blank() {
            true => stamp,
            false => stamp.moved(place.on_character([place.rect.x, place.rect.y])),
        })
    }

    fn cut(&mut self, cell: CellRef) -> Result<Stamp, Problem> {
        let sheet = &self.pack.compiled().sheets[cell.sheet as usize];
        let (image, region) = (sheet.sheet.image, sheet.region(cell.cell));
        let bitmap = match self.last.take().filter(|(last, _)| *last == image) {
            Some((_, bitmap)) => bitmap,
            None => Bitmap::load(&**self.pack.source(), &self.pack.def().images[image as usize])?,
        };
        let [x, y] = region.offset.map(|it| it as i32);
        let stored = points(Rect::new(x, y, region.size[0], region.size[1]));
        let drawn = stored.filter(|&point| bitmap.pixel(&region, point)[3] != 0);
        let (rect, drawn) = drawn.fold((Rect::default(), 0), |(rect, count), [x, y]| {
            (rect.union(Rect::new(x, y, 1, 1)), count + 1)
        });
        let pixels = points(rect).map(|point| u32::from_le_bytes(bitmap.pixel(&region, point)));
        let size = [rect.width as i32, rect.height as i32];
        let picture = Rc::new(Picture { size, drawn, pixels: pixels.collect() });
        let picture = *self.numbers.entry(picture.clone()).or_insert_with(|| {
            self.all.push(picture);
            self.all.len() as u32 - 1
        });
        self.last = Some((image, bitmap));
        Ok(*self.cells.entry(cell).or_insert(Stamp { picture, corner: [rect.x, rect.y] }))
    }
}

/// A rectangle's pixels, row by row.
pub fn points(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| [x, y]))
}
