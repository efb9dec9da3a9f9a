//! Which pixels of an area are already behind something opaque, for a pass from front to back.

use crate::Kernels;
use crate::cell::Cell;
use crate::planes::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};

/// Pixels round the area that count as covered, so that cells near its edge need no clipping.
const MARGIN: usize = 128;

/// A cell in its place.
#[derive(Clone, Copy, Debug)]
pub struct Cover<'a> {
    /// The cell.
    pub cell: &'a Cell,
    /// The top left of its drawn pixels.
    pub position: [i32; 2],
    /// Whether it is mirrored left to right.
    pub mirrored: bool,
    /// Whether it hides what is behind it.
    pub hides: bool,
}

/// One bit for each pixel of an area.
#[derive(Clone, Debug)]
pub struct Coverage {
    level: Level,
    rows: usize,
    strips: usize,
    /// In strips of 32 columns, so that one vector is eight rows.
    words: Vec<u32>,
}

impl Coverage {
    /// Of no area.
    pub fn new(kernels: Kernels) -> Self {
        Self { level: kernels.level, rows: 0, strips: 0, words: Vec::new() }
    }

    /// Uncovers an area of this size.
    pub fn reset(&mut self, width: u32, height: u32) {
        let (strips, height) = ((width as usize).div_ceil(LANES), height as usize);
        (self.rows, self.strips) = (height + 2 * MARGIN, strips + 2 * MARGIN / LANES);
        self.words.clear();
        self.words.resize(self.strips * self.rows, u32::MAX);
        for strip in self.words.chunks_exact_mut(self.rows).skip(MARGIN / LANES).take(strips) {
            strip[MARGIN..][..height].fill(0);
        }
    }

    /// Takes cells from front to back, and narrows the rows beside each to those outside which none
    /// of it shows. It leaves them alone where it cannot tell.
    #[inline]
    pub fn reveal<'a>(&mut self, covers: impl Iterator<Item = (Cover<'a>, &'a mut [u16; 2])>) {
        dispatch!(self.level, simd => for (cover, rows) in covers {
            if let Some(shown) = self.rows_shown(simd, cover) {
                *rows = match shown {
                    0 => [0, 0],
                    _ => [shown.trailing_zeros(), u128::BITS - shown.leading_zeros()].map(|row| row as u16),
                };
            }
        });
    }

    #[inline(always)]
    fn rows_shown<S: Simd>(&mut self, simd: S, cover: Cover<'_>) -> Option<u128> {
        let Cover { cell, position: [x, y], mirrored, hides } = cover;
        let ([width, height], masks) = (cell.size().map(usize::from), cell.masks());
        let (strips, rows) = (width.div_ceil(LANES), height.next_multiple_of(8));
        let slack = if mirrored { strips * LANES - width } else { 0 };
        let left = (MARGIN - slack).checked_add_signed(x as isize)?;
        let top = MARGIN.checked_add_signed(y as isize)?;
        if masks.is_empty() || top + rows > self.rows || left / LANES + strips >= self.strips {
            return None;
        }
        let words = &mut self.words[left / LANES * self.rows + top..];
        Some(reveal(simd, words, self.rows, masks, rows, left as u32 % 32, [mirrored, hides]))
    }
}

/// A bit for each row that shows.
#[inline(always)]
fn reveal<S: Simd>(
    simd: S,
    words: &mut [u32],
    stride: usize,
    masks: &[u8],
    rows: usize,
    shift: u32,
    [mirrored, hides]: [bool; 2],
) -> u128 {
    let (mut shown, hiding) = (0, u32x8::splat(simd, if hides { u32::MAX } else { 0 }));
    let (mut masks, mut start) = (masks.as_chunks::<32>().0, 0);
    while !masks.is_empty() {
        let strip;
        (strip, masks) = if mirrored {
            let (rest, last) = masks.split_at(masks.len() - rows / 8);
            (last, rest)
        } else {
            masks.split_at(rows / 8)
        };
        let (near, far) = words[start..].split_at_mut(stride);
        let mut bits = 0;
        for ((mask, near), far) in
            strip.iter().zip(near.as_chunks_mut().0).zip(far.as_chunks_mut().0).rev()
        {
            let mask: u32x8<S> = u8x32::load_array_ref(simd, mask).bitcast();
            let mask = if mirrored { mask.reverse_bits() } else { mask };
            let (low, high) = (mask << shift, mask >> 1 >> (31 - shift));
            let (near_covered, far_covered) =
                (u32x8::load_array_ref(simd, near), u32x8::load_array_ref(simd, far));
            let hidden = (low & !near_covered | high & !far_covered).simd_eq(0);
            bits = bits << 8 | u128::from(!(hidden.to_bitmask() as u8));
            (near_covered | low & hiding).store_array(near);
            (far_covered | high & hiding).store_array(far);
        }
        shown |= bits;
        start += stride;
    }
    shown
}
