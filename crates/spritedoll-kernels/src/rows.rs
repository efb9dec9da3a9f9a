//! Vector kernels over rows of whole pixels.

use crate::planes::{self, LANES};
use crate::{BitRows, Image, plain, prefetch};
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u32x8};

/// Pixels that [`stretch`] may write past the end of its result.
pub(crate) const SLACK: usize = 8;

const COLOR: u32 = 0xFF_FFFF;

#[inline(always)]
pub(crate) fn fill<S: Simd>(simd: S, pixels: &mut [u32], pixel: u32) {
    /// How many bytes ahead to ask for memory.
    const AHEAD: usize = 2048;
    let (lines, rest) = pixels.as_chunks_mut::<16>();
    for line in lines {
        prefetch::line(line.as_ptr().cast::<u8>().wrapping_add(AHEAD));
        for eight in line.as_chunks_mut().0 {
            u32x8::splat(simd, pixel).store_array(eight);
        }
    }
    rest.fill(pixel);
}

#[inline(always)]
pub(crate) fn tint<S: Simd>(simd: S, pixels: &mut [u32], color: u32) {
    let factor = u32x8::splat(simd, color | !COLOR).to_bytes();
    let (chunks, rest) = pixels.as_chunks_mut::<8>();
    for chunk in chunks {
        let bytes = u32x8::load_array_ref(simd, chunk).to_bytes();
        u32x8::from_bytes(planes::mul(bytes, factor)).store_array(chunk);
    }
    rest.iter_mut().for_each(|pixel| *pixel = plain::tint(*pixel, color));
}

#[inline(always)]
pub(crate) fn swap<S: Simd>(simd: S, pixels: &mut [u32], pairs: &[(u32, u32)]) {
    let (chunks, rest) = pixels.as_chunks_mut::<32>();
    for chunk in chunks {
        let quarters = chunk.as_chunks_mut::<8>().0;
        let mut source = [u32x8::splat(simd, 0); 4];
        for (color, quarter) in source.iter_mut().zip(&*quarters) {
            *color = u32x8::load_array_ref(simd, quarter) & COLOR;
        }
        let mut swapped = source;
        for &(from, to) in pairs.iter().rev() {
            let (from, to) = (u32x8::splat(simd, from & COLOR), u32x8::splat(simd, to & COLOR));
            for (result, color) in swapped.iter_mut().zip(source) {
                *result = color.simd_eq(from).select(to, *result);
            }
        }
        for (quarter, color) in quarters.iter_mut().zip(swapped) {
            (u32x8::load_array_ref(simd, quarter) & !COLOR | color).store_array(quarter);
        }
    }
    rest.iter_mut().for_each(|pixel| *pixel = plain::swap(*pixel, pairs));
}

/// Stores those of eight pixels whose top bit is clear.
#[inline(always)]
pub(crate) fn store_unless_negative<S: Simd>(back: &mut [u32; 8], front: u32x8<S>) {
    // Selecting floats would save a step, but LLVM makes that a masked store, which is slow on many AMDs.
    let is_clear = front.bitcast::<i32x8<S>>().simd_lt(0);
    is_clear.select(u32x8::load_array_ref(front.simd, back), front).store_array(back);
}

/// Eight pixels over an opaque background. Unless `SOFT`, every alpha must be 0 or 255.
#[inline(always)]
pub(crate) fn over_opaque_8<S: Simd, const SOFT: bool>(back: &mut [u32; 8], front: u32x8<S>) {
    let simd = front.simd;
    let old = u32x8::load_array_ref(simd, back);
    if SOFT {
        let alpha = front >> 24;
        let mixed =
            planes::mix_in_pairs(old.to_bytes(), front.to_bytes(), (alpha | alpha << 16).bitcast());
        alpha.simd_eq(0).select(old, u32x8::from_bytes(mixed) & COLOR).store_array(back);
    } else {
        front.bitcast::<i32x8<S>>().simd_lt(0).select(front & COLOR, old).store_array(back);
    }
}

#[inline(always)]
pub(crate) fn over_opaque<S: Simd, const SOFT: bool>(simd: S, back: &mut [u32], front: &[u32]) {
    let length = back.len().min(front.len());
    let ((backs, back_rest), (fronts, front_rest)) =
        (back[..length].as_chunks_mut(), front[..length].as_chunks::<8>());
    for (back, front) in backs.iter_mut().zip(fronts) {
        over_opaque_8::<S, SOFT>(back, u32x8::load_array_ref(simd, front));
    }
    for (back, &front) in back_rest.iter_mut().zip(front_rest) {
        *back = plain::over_opaque(*back, front);
    }
}

#[inline(always)]
pub(crate) fn over<S: Simd>(simd: S, back: &mut [u32], front: &[u32]) {
    let length = back.len().min(front.len());
    let ((backs, back_rest), (fronts, front_rest)) =
        (back[..length].as_chunks_mut::<LANES>(), front[..length].as_chunks());
    for (back, front) in backs.iter_mut().zip(fronts) {
        let result = planes::over(planes::split(simd, back), planes::split(simd, front));
        planes::join_into(result, back);
    }
    for (back, &front) in back_rest.iter_mut().zip(front_rest) {
        *back = plain::over(*back, front);
    }
}

/// Reorders each pixel's bytes to red, green, blue and alpha, after setting these bits in it.
#[inline(always)]
pub(crate) fn to_rgba<S: Simd>(simd: S, pixels: &mut [u32], set: u32) {
    let order =
        u8x32::load_array(simd, std::array::from_fn(|at| (at & 12) as u8 + [2, 1, 0, 3][at % 4]));
    let (chunks, rest) = pixels.as_chunks_mut::<8>();
    for chunk in chunks {
        let bytes = (u32x8::load_array_ref(simd, chunk) | set).to_bytes();
        u32x8::from_bytes(bytes.swizzle_dyn_within_blocks(order)).store_array(chunk);
    }
    rest.iter_mut().for_each(|pixel| *pixel = u32::from_ne_bytes(plain::to_rgba(*pixel | set)));
}

#[inline(always)]
pub(crate) fn flip<S: Simd>(simd: S, mut row: &mut [u32]) {
    while row.len() >= 16 {
        let (left, rest) = row.split_at_mut(8);
        let (middle, right) = rest.split_at_mut(rest.len() - 8);
        let (first, last) = (u32x8::from_slice(simd, left), u32x8::from_slice(simd, right));
        last.reverse().store_slice(left);
        first.reverse().store_slice(right);
        row = middle;
    }
    row.reverse();
}

/// Spreads pixel `i` from `edges[i]` up to `edges[i + 1]`, counting from the first edge, and
/// clears the [`SLACK`] after the last.
#[inline(always)]
pub(crate) fn stretch<S: Simd>(simd: S, pixels: &[u32], edges: &[i32], line: &mut [u32]) {
    let mut start = 0;
    for (&pixel, edge) in pixels.iter().zip(&edges[1..]) {
        let (pixel, end) = (u32x8::splat(simd, pixel), edge.abs_diff(edges[0]) as usize);
        pixel.store_slice(&mut line[start..start + 8]);
        while start + 8 < end {
            start += 8;
            pixel.store_slice(&mut line[start..start + 8]);
        }
        start = end;
    }
    line[start..start + SLACK].fill(0);
}

#[inline(always)]
pub(crate) fn drawn<S: Simd>(simd: S, image: &Image, bits: &mut BitRows) {
    for y in 0..image.height() {
        for (strip, pixels) in image.row(y).chunks(LANES).enumerate() {
            let (eights, rest) = pixels.as_chunks::<8>();
            let mut word = 0;
            for (at, eight) in eights.iter().enumerate() {
                word |= (!(u32x8::load_array_ref(simd, eight) >> 24).simd_eq(0)).to_bitmask()
                    << (8 * at);
            }
            for (at, &pixel) in rest.iter().enumerate() {
                word |= u64::from(plain::alpha(pixel) != 0) << (8 * eights.len() + at);
            }
            bits.strip_mut(strip)[y as usize] = word as u32;
        }
    }
}
