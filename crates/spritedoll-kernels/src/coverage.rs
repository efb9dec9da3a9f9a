//! Which pixels of an area are already behind something opaque, for a pass from front to back.

use crate::cell::{Cell, TALLEST_MASKED};
use crate::planes::LANES;
use crate::{Kernels, prefetch};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};

/// Pixels round the area that count as covered, so that cells near its edge need no clipping.
const MARGIN: usize = TALLEST_MASKED;

/// A cell in its place.
#[derive(Clone, Copy, Debug)]
pub struct Cover<'a> {
    cell: &'a Cell,
    /// The top left of its drawn pixels, counting the margin.
    position: [u32; 2],
    mirrored: bool,
    hides: bool,
    /// Which rows to narrow.
    layer: u32,
}

impl<'a> Cover<'a> {
    /// A cell with the top left of its drawn pixels at `position`. It may be mirrored left to right,
    /// and may hide what is behind it. This starts bringing its masks into the cache.
    #[inline]
    pub fn new(
        layer: usize,
        cell: &'a Cell,
        position: [i32; 2],
        mirrored: bool,
        hides: bool,
    ) -> Self {
        let masks = cell.masks_start();
        (0..2).for_each(|line| prefetch::line(masks.wrapping_add(64 * line)));
        let position = position.map(|at| at.wrapping_add(MARGIN as i32) as u32);
        Self { cell, position, mirrored, hides, layer: layer as u32 }
    }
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

    /// Takes cells from front to back, and narrows the rows of each one's layer to those outside which
    /// none of it shows. It leaves them alone where it cannot tell.
    pub fn reveal(&mut self, covers: &[Cover<'_>], rows: &mut [[u16; 2]]) {
        let (words, stride, strips) = (&mut self.words[..], self.rows, self.strips);
        dispatch!(self.level, simd => {
            let mut area = Area { simd, words, stride, strips };
            for cover in covers {
                if let Some(shown) = area.rows_shown(cover) {
                    let [first, end] = [shown.trailing_zeros(), u128::BITS - shown.leading_zeros()];
                    rows[cover.layer as usize] = [first.min(end), end].map(|row| row as u16);
                }
            }
        });
    }
}

struct Area<'a, S> {
    simd: S,
    words: &'a mut [u32],
    stride: usize,
    strips: usize,
}

impl<S: Simd> Area<'_, S> {
    /// A bit for each row that shows.
    #[inline(always)]
    fn rows_shown(&mut self, cover: &Cover<'_>) -> Option<u128> {
        let &Cover { cell, position, mirrored, hides, .. } = cover;
        let [width, height] = cell.size().map(usize::from);
        let [left, top] = position.map(|at| at as usize);
        let (masks, strips) = (cell.masks().as_chunks().0, width.div_ceil(LANES));
        let is_outside = top > self.stride - TALLEST_MASKED || left / LANES + strips >= self.strips;
        if masks.is_empty() || is_outside {
            return None;
        }
        if top + height <= MARGIN || top + MARGIN >= self.stride {
            return Some(0);
        }
        if strips == 1 && !mirrored {
            return Some(self.strip::<false>(masks, left, top, hides));
        }
        // A mirrored strip ends where its cell does, so the last starts early.
        let first = if mirrored { left.checked_sub(strips * LANES - width)? } else { left };
        let mut shown = 0;
        for (at, masks) in masks.chunks_exact(height.div_ceil(8)).enumerate() {
            shown |= match mirrored {
                true => self.strip::<true>(masks, first + (strips - 1 - at) * LANES, top, hides),
                false => self.strip::<false>(masks, first + at * LANES, top, hides),
            };
        }
        Some(shown)
    }

    #[inline(always)]
    fn strip<const MIRRORED: bool>(
        &mut self,
        masks: &[[u8; 32]],
        left: usize,
        top: usize,
        hides: bool,
    ) -> u128 {
        let (simd, shift, mut shown) = (self.simd, (left % LANES) as u32, 0);
        let hiding = u32x8::splat(simd, if hides { u32::MAX } else { 0 });
        let (near, far) = self.words[left / LANES * self.stride + top..].split_at_mut(self.stride);
        let near = near[..8 * masks.len()].as_chunks_mut().0;
        let far = far[..8 * masks.len()].as_chunks_mut().0;
        for ((mask, near), far) in masks.iter().zip(near).zip(far).rev() {
            let mask: u32x8<S> = u8x32::load_array_ref(simd, mask).bitcast();
            let mask = if MIRRORED { mask.reverse_bits() } else { mask };
            let (low, high) = (mask << shift, mask >> 1 >> (31 - shift));
            let (near_covered, far_covered) =
                (u32x8::load_array_ref(simd, near), u32x8::load_array_ref(simd, far));
            let hidden = (low & !near_covered | high & !far_covered).simd_eq(0);
            shown = shown << 8 | u128::from(!(hidden.to_bitmask() as u8));
            (near_covered | low & hiding).store_array(near);
            (far_covered | high & hiding).store_array(far);
        }
        shown
    }
}
