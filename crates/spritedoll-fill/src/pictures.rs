//! The drawn pixels of cells, each distinct picture kept once.

use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_model::def::{CellRef, Image, Region};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Pack, PixelSource, Rect};

use crate::place::Place;

/// An image that could not be decoded.
#[derive(Clone, Debug)]
pub struct Unreadable {
    /// The file that holds it.
    pub file: String,
    /// What is wrong, and how to mend it.
    pub reason: String,
}

/// An image's pixels as straight RGBA, with nothing left under the transparent ones.
pub(crate) struct Bitmap {
    pub width: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(crate) fn load(source: &dyn PixelSource, image: &Image) -> Result<Self, Unreadable> {
        let fail = |reason| Unreadable { file: image.file().to_owned(), reason };
        let bytes = source.load(image).map_err(fail)?;
        let wanted = 4 * u64::from(image.size[0]) * u64::from(image.size[1]);
        let bytes = bytes.filter(|bytes| bytes.len() as u64 == wanted);
        let bytes = bytes.ok_or_else(|| fail("its pixels are not there; load it again".into()))?;
        let pixels = bytes.as_chunks().0.iter();
        let pixels = pixels.map(|&pixel: &[u8; 4]| if pixel[3] == 0 { [0; 4] } else { pixel });
        Ok(Self { width: image.size[0], pixels: pixels.collect() })
    }

    /// A pixel of a region's untrimmed cell; transparent outside it.
    pub(crate) fn pixel(&self, region: &Region, [x, y]: [i32; 2]) -> [u8; 4] {
        let within = |at: i32, axis: usize| {
            u32::try_from(at)
                .ok()?
                .checked_sub(region.offset[axis])
                .filter(|&it| it < region.size[axis])
        };
        let (Some(x), Some(y)) = (within(x, 0), within(y, 1)) else { return [0; 4] };
        let [x, y] = if region.rotated { [region.size[1] - 1 - y, x] } else { [x, y] };
        let [left, top] = region.position;
        self.pixels[(top + y) as usize * self.width as usize + (left + x) as usize]
    }
}

/// Some drawn pixels, trimmed.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub size: [i32; 2],
    pub drawn: u32,
    pixels: Vec<u32>,
}

/// A picture, and where its corner lies. The default is nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub picture: u32,
    pub corner: [i32; 2],
}

impl Stamp {
    pub(crate) fn is_blank(self) -> bool {
        self.picture == 0
    }

    pub(crate) fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self { corner: [self.corner[0] + x, self.corner[1] + y], ..self }
    }
}

/// Counts of pixels in a comparison of two pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overlap {
    pub same: u64,
    pub in_both: u64,
    pub in_either: u64,
}

impl std::iter::Sum for Overlap {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            same: a.same + b.same,
            in_both: a.in_both + b.in_both,
            in_either: a.in_either + b.in_either,
        })
    }
}

pub(crate) struct Pictures<'a> {
    pack: &'a Pack,
    /// The first is blank.
    all: Vec<Rc<Picture>>,
    numbers: HashMap<Rc<Picture>, u32>,
    /// Each with its corner measured from its cell's.
    cells: HashMap<CellRef, Stamp>,
    /// Cells are asked for sheet by sheet, so one decoded image is enough to keep.
    last: Option<(u32, Bitmap)>,
    overlaps: HashMap<(u32, u32, [i32; 2]), Overlap>,
}

impl<'a> Pictures<'a> {
    pub(crate) fn new(pack: &'a Pack) -> Self {
        let blank = Rc::new(Picture::default());
        Self {
            pack,
            all: vec![blank.clone()],
            numbers: HashMap::from([(blank, 0)]),
            cells: HashMap::new(),
            last: None,
            overlaps: HashMap::new(),
        }
    }

    pub(crate) fn get(&self, stamp: Stamp) -> &Picture {
        &self.all[stamp.picture as usize]
    }

    /// What an unflipped cell draws, from the character's origin.
    pub(crate) fn stamp(&mut self, place: &Place) -> Result<Stamp, Unreadable> {
        let stamp = match self.cells.get(&place.cell) {
            Some(&stamp) => stamp,
            None => self.cut(place.cell)?,
        };
        Ok(match stamp.is_blank() {
            true => stamp,
            false => stamp.moved(place.on_character([place.rect.x, place.rect.y])),
        })
    }

    fn cut(&mut self, cell: CellRef) -> Result<Stamp, Unreadable> {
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

    pub(crate) fn overlap(&mut self, a: Stamp, b: Stamp) -> Overlap {
        let shift = [0, 1].map(|axis| a.corner[axis] - b.corner[axis]);
        let [first, second] = [a, b].map(|it| &self.all[it.picture as usize]);
        let known = self.overlaps.entry((a.picture, b.picture, shift));
        *known.or_insert_with(|| compare(first, second, shift))
    }
}

/// `a`'s corner is at `[x, y]` in `b`.
fn compare(a: &Picture, b: &Picture, [x, y]: [i32; 2]) -> Overlap {
    let rect = |it: &Picture| Rect::new(0, 0, it.size[0] as u32, it.size[1] as u32);
    let common = rect(a).moved([x, y]).intersection(rect(b));
    let (mut same, mut in_both) = (0, 0);
    for row in (common.y..common.bottom()).filter(|_| !common.is_empty()) {
        let of_a = &a.pixels[((row - y) * a.size[0] + common.x - x) as usize..];
        let of_b = &b.pixels[(row * b.size[0] + common.x) as usize..][..common.width as usize];
        for (&a, &b) in of_a.iter().zip(of_b) {
            same += u64::from(a != 0 && a == b);
            in_both += u64::from(a != 0 && b != 0);
        }
    }
    Overlap { same, in_both, in_either: u64::from(a.drawn + b.drawn) - in_both }
}

/// A rectangle's pixels, row by row.
pub(crate) fn points(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| [x, y]))
}
