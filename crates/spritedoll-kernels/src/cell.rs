use crate::packing::{Packed, add_masks, indexed};
use crate::planes::LANES;
use crate::{Image, plain, prefetch};
use std::sync::Arc;

/// One byte shuffle looks up sixteen entries, and entry 0 is transparent.
pub(crate) const COLORS_PER_BANK: usize = 15;
/// Each bank costs four more shuffles a row, so past this many, four planes are quicker.
pub(crate) const MOST_BANKS: usize = 4;
pub(crate) const BANK_BYTES: usize = 64;
/// Which rows of a cell show is kept in one integer.
pub(crate) const TALLEST_MASKED: usize = u128::BITS as usize;

/// A picture trimmed to its drawn pixels and packed for [`Composite`](crate::internal::Composite):
/// a byte a pixel if it has few colours, else four planes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Banks of palette, then the pixels. A vector may be loaded across either end of a row,
    /// so there is a vector's worth of bytes on each side.
    pub(crate) data: Arc<[u8]>,
    /// Where its masks start in `data`.
    masks: u32,
    offset: [u16; 2],
    size: [u16; 2],
    /// 0 for four planes.
    pub(crate) banks: u8,
    /// Indexes up to this are of the first bank, and opaque.
    pub(crate) last_simple: u8,
    soft: bool,
}

impl Cell {
    /// Packs a picture that lies at `offset` in its untrimmed cell. No side may pass 65,535.
    pub fn new(image: &Image, offset: [u32; 2]) -> Self {
        let is_drawn = |pixel: &u32| plain::alpha(*pixel) != 0;
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, u32::MAX, 0);
        for y in 0..image.height() {
            let row = image.row(y);
            if row.iter().fold(0, |any, pixel| any | pixel) >> 24 != 0 {
                left = left.min(row.iter().position(is_drawn).unwrap_or(0));
                right = right.max(row.iter().rposition(is_drawn).unwrap_or(0) + 1);
                (top, bottom) = (top.min(y), y + 1);
            }
        }
        if right == 0 {
            return Self::default();
        }
        let pixels: Vec<u32> =
            (top..bottom).flat_map(|y| &image.row(y)[left..right]).copied().collect();
        let offset = [(offset[0] + left as u32) as u16, (offset[1] + top) as u16];
        let size = [(right - left) as u16, (bottom - top) as u16];
        match indexed(&pixels) {
            Some((colors, indexes)) => Self::of(Packed::ranked(&colors, &indexes), offset, size),
            None => Self::of(Packed::planar(&pixels), offset, size),
        }
    }

    /// Packs pixels that are trimmed already. Each is a position among the colours, of which the
    /// first, and no other, is transparent.
    pub fn from_indexes(colors: &[u32], indexes: &[u8], offset: [u16; 2], size: [u16; 2]) -> Self {
        if indexes.is_empty() {
            return Self::default();
        }
        Self::of(
            Packed::simple(colors, indexes).unwrap_or_else(|| Packed::ranked(colors, indexes)),
            offset,
            size,
        )
    }

    fn of(packed: Packed, offset: [u16; 2], size: [u16; 2]) -> Self {
        let Packed { mut data, banks, last_simple, soft } = packed;
        data.extend([0; LANES]);
        let masks = data.len() as u32;
        add_masks(&mut data, size.map(usize::from));
        Self { data: data.into(), masks, offset, size, banks, last_simple, soft }
    }

    /// Where the drawn pixels start in the untrimmed cell.
    #[inline]
    pub fn offset(&self) -> [u16; 2] {
        self.offset
    }

    /// The width and height of the drawn pixels.
    #[inline]
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Whether any alpha is neither 0 nor 255.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.soft
    }

    /// Its packed pixels. Cells of one size draw alike if these are equal.
    pub fn bytes(&self) -> &[u8] {
        &self.data
    }

    /// Its palette, as `0xAARRGGBB` with entry 0 transparent, and an index for each drawn pixel, row
    /// by row; `None` if it has too many colours.
    pub fn indexed(&self) -> Option<(impl ExactSizeIterator<Item = u32>, &[u8])> {
        let (palette, pixels) =
            self.data.split_at_checked(self.start()).filter(|_| self.banks > 0)?;
        let [width, height] = self.size.map(usize::from);
        let colors = palette.as_chunks().0.iter().map(|&color| u32::from_le_bytes(color));
        Some((colors, &pixels[..width * height]))
    }

    /// Whether it has few enough colours to be [`indexed`](Self::indexed).
    #[inline]
    pub fn is_indexed(&self) -> bool {
        self.banks > 0
    }

    /// Gives up its pixels for another cell's, if they are the same, and says whether they were.
    pub fn share(&mut self, other: &Self) -> bool {
        let is_twin = (self.size, &self.data) == (other.size, &other.data);
        if is_twin {
            self.data = other.data.clone();
        }
        is_twin
    }

    /// The pixel at a point of the untrimmed cell.
    pub fn get(&self, x: i32, y: i32) -> u32 {
        let ([left, top], [width, height]) = (self.offset.map(i32::from), self.size.map(i32::from));
        if !(left..left + width).contains(&x) || !(top..top + height).contains(&y) {
            return 0;
        }
        let at = self.start() + (y - top) as usize * width as usize + (x - left) as usize;
        let (first, step) = match self.banks {
            0 => (at, width as usize * height as usize),
            _ => (usize::from(self.data[at]) * 4, 1),
        };
        u32::from_le_bytes([0, 1, 2, 3].map(|plane| self.data[first + plane * step]))
    }

    /// Starts bringing its palette and the start of these rows into the cache.
    #[inline]
    pub fn prefetch(&self, [first, _]: [u16; 2]) {
        let start = self.data.as_ptr();
        let pixels =
            start.wrapping_add(self.start() + usize::from(first) * usize::from(self.size[0]));
        prefetch::line(start);
        (0..6).for_each(|line| prefetch::line(pixels.wrapping_add(64 * line)));
    }

    #[inline]
    pub(crate) fn masks_start(&self) -> *const u8 {
        self.data.as_ptr().wrapping_add(self.masks as usize)
    }

    /// A bit for each drawn pixel: strips of 32 columns, each padded to a multiple of eight rows.
    /// Empty for a very tall cell.
    #[inline]
    pub(crate) fn masks(&self) -> &[u8] {
        &self.data[self.masks as usize..]
    }

    #[inline]
    pub(crate) fn start(&self) -> usize {
        usize::from(self.banks.max(1)) * BANK_BYTES
    }
}
