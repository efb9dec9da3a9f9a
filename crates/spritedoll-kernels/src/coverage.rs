//! Which pixels of an area are already behind something opaque, for a pass from front to back.

use crate::Kernels;
use crate::cell::Cell;
use crate::planes::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};
use std::ops::Range;

/// Pixels round the area that count as covered, so that cells near its edge need no clipping.
const MARGIN: usize = 128;

/// One bit for each pixel of an area.
#[derive(Clone, Debug)]
pub struct Coverage {
    level: Level,
    rows: usize,
    /// In strips of 32 columns, so that one vector is eight rows.
    words: Vec<u32>,
}

impl Coverage {
    /// Of no area.
    pub fn new(kernels: Kernels) -> Self {
        Self { level: kernels.level, rows: 0, words: Vec::new() }
    }

    /// Uncovers an area of this size.
    pub fn reset(&mut self, width: u32, height: u32) {
        let (strips, height) = ((width as usize).div_ceil(LANES), height as usize);
        self.rows = height + 2 * MARGIN;
        self.words.clear();
        self.words.resize((strips + 2 * MARGIN / LANES) * self.rows, u32::MAX);
        for strip in self.words.chunks_exact_mut(self.rows).skip(MARGIN / LANES).take(strips) {
            strip[MARGIN..][..height].fill(0);
        }
    }

    /// The rows of a cell, with its drawn pixels' top left at `[x, y]`, outside which none of it
    /// shows. If it `hides` what is behind it, its pixels are then covered.
    #[inline]
    pub fn reveal(
        &mut self,
        cell: &Cell,
        [x, y]: [i32; 2],
        mirrored: bool,
        hides: bool,
    ) -> Range<u16> {
        let ([width, height], masks) = (cell.size(), cell.masks());
        let (strips, rows) =
            (usize::from(width).div_ceil(LANES), usize::from(height).next_multiple_of(8));
        let slack = if mirrored { strips * LANES - usize::from(width) } else { 0 };
        let (Some(left), Some(top)) = (
            (MARGIN - slack).checked_add_signed(x as isize),
            MARGIN.checked_add_signed(y as isize),
        ) else {
            return 0..height;
        };
        let end = (left / LANES + strips + 1).saturating_mul(self.rows);
        if masks.is_empty() || top + rows > self.rows || end > self.words.len() {
            return 0..height;
        }
        let (words, stride) = (&mut self.words[left / LANES * self.rows + top..], self.rows);
        let shown = dispatch!(self.level, simd => reveal(simd, words, stride, masks, rows, left as u32 % 32, [mirrored, hides]));
        if shown == 0 {
            0..0
        } else {
            shown.trailing_zeros() as u16..128 - shown.leading_zeros() as u16
        }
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
