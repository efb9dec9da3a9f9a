//! Putting a packed picture on a surface.

use crate::picture::{Alphas, Eight, Picture, Tile};
use crate::planes::LANES;
use crate::{Kernels, Surface, rows};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

const ALPHA_BITS: u32 = 0xFF00_0000;

impl Picture {
    /// Blends it onto a surface with its top left at `position`. `next` is the one to follow it.
    #[inline]
    pub fn blit(
        &self,
        kernels: Kernels,
        surface: &mut Surface<'_>,
        position: [i32; 2],
        next: &Self,
    ) {
        let ([x, y], [width, height]) = (position.map(i64::from), self.size().map(i64::from));
        let is_within = x.min(y) >= 0
            && x + width <= surface.width().into()
            && y + height <= surface.height().into();
        if is_within && !surface.has_alpha() {
            let (target, stride) = surface.raw();
            let target = &mut target[y as usize * stride + x as usize..];
            dispatch!(kernels.level, simd => for (tile, pixels) in self.tiles(next) {
                let [x, y] = tile.position.map(usize::from);
                blit_within(simd, tile, pixels, &mut target[y * stride + x..], stride);
            });
        } else {
            dispatch!(kernels.level, simd => for (tile, pixels) in self.tiles(next) {
                blit_clipped(simd, tile, pixels, surface, [x, y]);
            });
        }
    }
}

#[inline(always)]
fn blit_clipped<S: Simd>(
    simd: S,
    tile: Tile,
    pixels: &[Eight],
    surface: &mut Surface<'_>,
    corner: [i64; 2],
) {
    let [x, y] = [0, 1].map(|axis| corner[axis] + i64::from(tile.position[axis]));
    let (top, bottom) = (y.max(0), (y + i64::from(tile.rows)).min(surface.height().into()));
    if top >= bottom {
        return;
    }
    let eights = usize::from(tile.eights);
    let pixels = &pixels[(top - y) as usize * eights..(bottom - y) as usize * eights];
    if x < 0 || x + 8 * eights as i64 > surface.width().into() || surface.has_alpha() {
        return blit_anywhere(simd, pixels.chunks(eights), surface, [x, top]);
    }
    let (target, stride) = surface.raw();
    blit_within(simd, tile, pixels, &mut target[top as usize * stride + x as usize..], stride);
}

/// For rows of a tile that lie wholly within an opaque surface.
// A browser downloads every copy.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn blit_within<S: Simd>(simd: S, tile: Tile, pixels: &[Eight], target: &mut [u32], stride: usize) {
    match (tile.alphas, tile.eights) {
        (Alphas::Opaque, _) => blit_rows::<S, 4>(simd, Alphas::Opaque, pixels, target, stride),
        (Alphas::Hard, 1) => blit_rows::<S, 1>(simd, Alphas::Hard, pixels, target, stride),
        (Alphas::Hard, 2) => blit_rows::<S, 2>(simd, Alphas::Hard, pixels, target, stride),
        (Alphas::Hard, 3) => blit_rows::<S, 3>(simd, Alphas::Hard, pixels, target, stride),
        (Alphas::Hard, _) => blit_rows::<S, 4>(simd, Alphas::Hard, pixels, target, stride),
        (Alphas::Soft, 1) => blit_rows::<S, 1>(simd, Alphas::Soft, pixels, target, stride),
        (Alphas::Soft, 2) => blit_rows::<S, 2>(simd, Alphas::Soft, pixels, target, stride),
        (Alphas::Soft, 3) => blit_rows::<S, 3>(simd, Alphas::Soft, pixels, target, stride),
        (Alphas::Soft, _) => blit_rows::<S, 4>(simd, Alphas::Soft, pixels, target, stride),
    }
}

#[inline(always)]
fn blit_rows<S: Simd, const EIGHTS: usize>(
    simd: S,
    alphas: Alphas,
    pixels: &[Eight],
    target: &mut [u32],
    stride: usize,
) {
    for (at, row) in pixels.as_chunks::<EIGHTS>().0.iter().enumerate() {
        let backs = target[at * stride..][..8 * EIGHTS].as_chunks_mut().0;
        for (back, front) in backs.iter_mut().zip(row) {
            let front = u32x8::load_array_ref(simd, &front.0);
            match alphas {
                Alphas::Opaque => front.store_array(back),
                Alphas::Hard => rows::store_unless_negative(back, front),
                Alphas::Soft => rows::over_opaque_8::<S, true>(back, front ^ ALPHA_BITS),
            }
        }
    }
}

/// For a tile across the side of a surface, or on one with alpha.
#[inline(always)]
fn blit_anywhere<'a, S: Simd>(
    simd: S,
    lines: impl Iterator<Item = &'a [Eight]>,
    surface: &mut Surface<'_>,
    [x, top]: [i64; 2],
) {
    let (left, right) = (x.max(0), (x + LANES as i64).min(surface.width().into()));
    for (y, eights) in (top as u32..).zip(lines).filter(|_| left < right) {
        let (mut line, has_alpha) = ([0; LANES], surface.has_alpha());
        for (pixels, eight) in line.as_chunks_mut().0.iter_mut().zip(eights) {
            (u32x8::load_array_ref(simd, &eight.0) ^ ALPHA_BITS).store_array(pixels);
        }
        let back = &mut surface.row_mut(y)[left as usize..right as usize];
        crate::blit::blend_line::<S, true>(simd, has_alpha, back, &line[(left - x) as usize..]);
    }
}
