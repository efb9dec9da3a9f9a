//! Taking a finished composite to a surface or to bytes.

use crate::composite::Composite;
use crate::planes::{self, ALPHA, LANES, Row};
use crate::{Surface, rows};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8, u32x8};

impl Composite {
    /// Blends it onto a surface with its top left at `[x, y]`.
    pub fn blit(&mut self, surface: &mut Surface<'_>, position: [i32; 2]) {
        dispatch!(self.level, simd => match self.soft {
            true => blit::<_, true>(simd, self, surface, position),
            false => blit::<_, false>(simd, self, surface, position),
        });
    }

    /// Blends it onto a surface, with column `i` spread from `xs[i]` up to `xs[i + 1]`, and rows
    /// likewise. The edges ascend, and `xs` lies within the surface.
    pub fn blit_scaled(&mut self, surface: &mut Surface<'_>, xs: &[i32], ys: &[i32]) {
        dispatch!(self.level, simd => blit_scaled(simd, self, surface, xs, ys));
    }

    /// Writes all but its outermost pixels in rows `stride` apart: as `0xAARRGGBB`, or with `rgba`,
    /// so that their bytes are red, green, blue and alpha.
    pub fn read_inner(&self, pixels: &mut [u32], stride: usize, rgba: bool) {
        dispatch!(self.level, simd => read_inner(simd, self, pixels, stride, rgba));
    }
}

#[inline(always)]
fn read_inner<S: Simd>(simd: S, source: &Composite, pixels: &mut [u32], stride: usize, rgba: bool) {
    for strip in 0..source.strips() {
        let start = strip * LANES;
        let (left, right) = (start.max(1), (start + LANES).min(source.width - 1));
        let rows = &source.rows[strip * source.height..][1..source.height - 1];
        for (y, row) in rows.iter().enumerate().filter(|_| left < right) {
            let ([b, g, r, a], mut line) = (row.load(simd), [0; LANES]);
            planes::join_into(if rgba { [r, g, b, a] } else { [b, g, r, a] }, &mut line);
            let inner = &line[left - start..right - start];
            pixels[y * stride + left - 1..][..inner.len()].copy_from_slice(inner);
        }
    }
}

#[inline(always)]
pub(crate) fn blend_line<S: Simd, const SOFT: bool>(
    simd: S,
    has_alpha: bool,
    back: &mut [u32],
    front: &[u32],
) {
    if has_alpha {
        rows::over(simd, back, front)
    } else {
        rows::over_opaque::<S, SOFT>(simd, back, front)
    }
}

#[inline(always)]
fn blit<S: Simd, const SOFT: bool>(
    simd: S,
    source: &Composite,
    surface: &mut Surface<'_>,
    [x, y]: [i32; 2],
) {
    let (x, y, width, has_alpha) =
        (x as isize, y as isize, surface.width() as isize, surface.has_alpha());
    let (top, bottom) = (y.max(0), (y + source.height as isize).min(surface.height() as isize));
    if top >= bottom {
        return;
    }
    let (pixels, stride) = surface.raw();
    for strip in 0..source.strips() {
        let rows = &source.rows[strip * source.height..][(top - y) as usize..(bottom - y) as usize];
        let start = x + (strip * LANES) as isize;
        let used = LANES.min(source.width - strip * LANES);
        let (left, right) = (start.max(0), (start + used as isize).min(width));
        if left >= right {
            continue;
        }
        let target = &mut pixels[top as usize * stride + left as usize..];
        if start < 0 || start + LANES as isize > width {
            for (at, row) in rows.iter().enumerate() {
                let mut line = [0; LANES];
                planes::join_into(row.load(simd), &mut line);
                let back = &mut target[at * stride..][..(right - left) as usize];
                blend_line::<S, SOFT>(simd, has_alpha, back, &line[(left - start) as usize..]);
            }
        } else if has_alpha {
            blit_strip_with_alpha(simd, rows, target, stride);
        } else if used <= 8 {
            blit_strip::<S, SOFT, 1>(simd, rows, target, stride);
        } else if used <= 16 {
            blit_strip::<S, SOFT, 2>(simd, rows, target, stride);
        } else if used <= 24 {
            blit_strip::<S, SOFT, 3>(simd, rows, target, stride);
        } else {
            blit_strip::<S, SOFT, 4>(simd, rows, target, stride);
        }
    }
}

#[inline(always)]
fn blit_strip<S: Simd, const SOFT: bool, const EIGHTS: usize>(
    simd: S,
    rows: &[Row],
    target: &mut [u32],
    stride: usize,
) {
    for (at, row) in rows.iter().enumerate() {
        let planes = row.load(simd);
        // A narrow strip is mostly what sticks out of a figure, on a few of its rows.
        if EIGHTS == 1 && planes[ALPHA].simd_eq(0).all_true() {
            continue;
        }
        let backs = target[at * stride..][..8 * EIGHTS].as_chunks_mut().0;
        if SOFT && (planes[ALPHA] + 1).simd_gt(1).any_true() {
            for (back, front) in backs.iter_mut().zip(planes::join(planes)) {
                rows::over_opaque_8::<S, true>(back, front);
            }
        } else {
            // With alpha inverted, a drawn pixel is ready to store and a clear one is negative.
            let [b, g, r, a] = planes;
            for (back, front) in backs.iter_mut().zip(planes::join([b, g, r, !a])) {
                rows::store_unless_negative(back, front);
            }
        }
    }
}

#[inline(always)]
fn blit_strip_with_alpha<S: Simd>(simd: S, rows: &[Row], target: &mut [u32], stride: usize) {
    for (at, row) in rows.iter().enumerate() {
        let (planes, back) = (row.load(simd), &mut target[at * stride..].as_chunks_mut().0[0]);
        if (planes[ALPHA] + 1).simd_gt(1).any_true() {
            planes::join_into(planes::over(planes::split(simd, back), planes), back);
            continue;
        }
        for (back, front) in back.as_chunks_mut().0.iter_mut().zip(planes::join(planes)) {
            let is_drawn = front.bitcast::<i32x8<S>>().simd_lt(0);
            is_drawn.select(front, u32x8::load_array_ref(simd, back)).store_array(back);
        }
    }
}

#[inline(always)]
fn blit_scaled<S: Simd>(
    simd: S,
    source: &mut Composite,
    surface: &mut Surface<'_>,
    xs: &[i32],
    ys: &[i32],
) {
    let (strips, has_alpha) = (source.strips(), surface.has_alpha());
    let Composite { rows: all, lines: [line, zoomed], width, height, soft, .. } = source;
    line.resize(line.len().max(strips * LANES), 0);
    zoomed.resize(zoomed.len().max((xs[*width] - xs[0]) as usize + 2 * rows::SLACK), 0);
    for (y, edges) in ys.windows(2).enumerate() {
        let targets = edges[0].max(0)..edges[1].min(surface.height() as i32);
        if targets.is_empty() {
            continue;
        }
        let (mut first, mut end) = (usize::MAX, 0);
        for (strip, pixels) in line.as_chunks_mut().0[..strips].iter_mut().enumerate() {
            let planes = all[strip * *height + y].load(simd);
            let drawn = !(planes[ALPHA].simd_eq(0).to_bitmask() as u32);
            planes::join_into(planes, pixels);
            if drawn != 0 {
                first = first.min(strip * LANES + drawn.trailing_zeros() as usize);
                end = (strip + 1) * LANES - drawn.leading_zeros() as usize;
            }
        }
        if first >= end {
            continue;
        }
        rows::stretch(simd, &line[first..end], &xs[first..=end], zoomed);
        // The slack is transparent, so whole vectors can be blended past the last pixel.
        let front = &zoomed[..((xs[end] - xs[first]) as usize).next_multiple_of(8)];
        for target in targets {
            let back = &mut surface.row_mut(target as u32)[xs[first] as usize..];
            if *soft {
                blend_line::<S, true>(simd, has_alpha, back, front);
            } else {
                blend_line::<S, false>(simd, has_alpha, back, front);
            }
        }
    }
}
