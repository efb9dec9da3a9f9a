//! A finished composite, packed to be put on a screen many times.

use crate::composite::Composite;
use crate::planes::{self, ALPHA, LANES, Row};
use crate::prefetch;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use std::ops::Range;

const TILE_ROWS: usize = 8;
/// How many eights ahead packing asks for memory.
const AHEAD: usize = 32;
/// About as many as a tile has.
const EIGHTS_A_STEP: usize = 28;

/// Whole pixels in tiles of up to 32 by 8. Each tile is trimmed, and knows how little blending it needs.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// From the top down.
    tiles: Vec<Tile>,
    /// Tile after tile, and row after row. Past `used`, it is spare room.
    pixels: Box<[Eight]>,
    used: u32,
    size: [u16; 2],
}

/// Pixels with their alpha inverted, so that an opaque one is ready to store and a clear one is negative.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Eight(pub(crate) [u32; 8]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) position: [u16; 2],
    pub(crate) rows: u8,
    /// Its width, in eights.
    pub(crate) eights: u8,
    pub(crate) alphas: Alphas,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Alphas {
    Opaque,
    /// Each is 0 or 255.
    Hard,
    Soft,
}

impl Picture {
    /// The room that any picture of this size fits in. Pictures of like sizes have the same.
    pub fn room_for([width, height]: [u32; 2]) -> usize {
        (width.div_ceil(8) as usize * (height as usize).next_multiple_of(TILE_ROWS))
            .next_power_of_two()
    }

    /// The memory that so much room takes.
    pub fn bytes_of(room: usize) -> usize {
        room * size_of::<Eight>() + room / TILE_ROWS * size_of::<Tile>()
    }

    /// An empty picture.
    pub fn with_room(room: usize) -> Self {
        let pixels = vec![Eight::default(); room].into();
        Self { tiles: Vec::with_capacity(room / TILE_ROWS), pixels, used: 0, size: [0, 0] }
    }

    /// The room that it has.
    pub fn room(&self) -> usize {
        self.pixels.len()
    }

    /// A width and height that hold its tiles.
    #[inline]
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Each tile, with its pixels. Meanwhile the `next` picture is brought into the cache, a part
    /// at a time, since asking for it all at once waits as long as not asking.
    #[inline(always)]
    pub(crate) fn tiles(&self, next: &Self) -> impl Iterator<Item = (Tile, &[Eight])> {
        prefetch::prefetch_lines::<2, _>(&next.tiles);
        let (mut rest, mut ahead) = (&self.pixels[..], &next.pixels[..next.used as usize]);
        self.tiles.iter().map(
            #[inline(always)]
            move |&tile| {
                if !ahead.is_empty() {
                    prefetch::prefetch_lines::<{ EIGHTS_A_STEP / 2 }, _>(ahead);
                    ahead = &ahead[ahead.len().min(EIGHTS_A_STEP)..];
                }
                let pixels;
                (pixels, rest) = rest.split_at(usize::from(tile.rows * tile.eights));
                (tile, pixels)
            },
        )
    }

    /// Becomes what a composite shows. Panics unless it has [room](Self::room_for) for that.
    pub fn pack(&mut self, source: &Composite) {
        self.tiles.clear();
        (self.used, self.size) =
            (0, [source.strips() * LANES, source.height].map(|side| side as u16));
        let lines = &mut [[0; LANES]; TILE_ROWS];
        dispatch!(source.level, simd => for top in (0..source.height).step_by(TILE_ROWS) {
            for strip in 0..source.strips() {
                let rows = &source.rows[strip * source.height..][top..source.height.min(top + TILE_ROWS)];
                self.add_tiles(simd, rows, [strip * LANES, top], lines);
            }
        });
    }

    #[inline(always)]
    fn add_tiles<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Row],
        [x, y]: [usize; 2],
        lines: &mut [[u32; LANES]; TILE_ROWS],
    ) {
        let Survey { drawn_rows, drawn, opaque, soft } = Survey::of(simd, rows);
        if drawn == 0 {
            return;
        }
        // All are joined first, since a load across two fresh stores would wait for both.
        let used = span(drawn_rows);
        for (line, row) in lines.iter_mut().zip(&rows[used.clone()]) {
            let [b, g, r, a] = row.load(simd);
            for (eight, pixels) in
                line.as_chunks_mut().0.iter_mut().zip(planes::join([b, g, r, !a]))
            {
                pixels.store_array(eight);
            }
        }
        let eights = span(drawn).len().div_ceil(8);
        let mut left = span(drawn).start.min(LANES - 8 * eights);
        let (lines, right) = (&lines[..used.len()], left + 8 * eights);
        while left < right {
            // Blending is slow, so what needs it is parted from what does not.
            let is_soft = |at: &usize| (soft >> at) as u8 != 0;
            let alike = (left..right).step_by(8).take_while(|at| is_soft(at) == is_soft(&left));
            let eights = if soft == 0 { eights } else { alike.count() };
            let alphas = match (is_soft(&left), !opaque >> left << (LANES - 8 * eights)) {
                (true, _) => Alphas::Soft,
                (false, 0) if eights == 4 => Alphas::Opaque,
                (false, _) => Alphas::Hard,
            };
            let position = [x + left, y + used.start].map(|at| at as u16);
            self.tiles.push(Tile {
                position,
                rows: lines.len() as u8,
                eights: eights as u8,
                alphas,
            });
            match eights {
                1 => self.add_pixels::<1>(lines, left),
                2 => self.add_pixels::<2>(lines, left),
                3 => self.add_pixels::<3>(lines, left),
                _ => self.add_pixels::<4>(lines, left),
            }
            left += 8 * eights;
        }
    }

    #[inline(always)]
    fn add_pixels<const EIGHTS: usize>(&mut self, lines: &[[u32; LANES]], left: usize) {
        let pixels = &mut self.pixels[self.used as usize..][..EIGHTS * lines.len()];
        self.used += pixels.len() as u32;
        let left = left.min(LANES - 8 * EIGHTS);
        for (row, line) in pixels.as_chunks_mut::<EIGHTS>().0.iter_mut().zip(lines) {
            (0..EIGHTS)
                .step_by(2)
                .for_each(|at| prefetch::line(row.as_ptr().wrapping_add(AHEAD + at).cast()));
            for (eight, &pixels) in row.iter_mut().zip(line[left..][..8 * EIGHTS].as_chunks().0) {
                eight.0 = pixels;
            }
        }
    }
}

/// What the alphas of up to eight rows are like, with a bit for each row or column.
struct Survey {
    drawn_rows: u32,
    /// The columns where any pixel is drawn, where all are opaque, and where any is translucent.
    drawn: u32,
    opaque: u32,
    soft: u32,
}

impl Survey {
    #[inline(always)]
    fn of<S: Simd>(simd: S, rows: &[Row]) -> Self {
        let not_zero = |bytes: u8x32<S>| !(bytes.simd_eq(0).to_bitmask() as u32);
        let (mut drawn_rows, mut drawn) = (0, 0);
        let (mut all, mut partial) = (u8x32::splat(simd, 255), u8x32::splat(simd, 0));
        for (at, row) in rows.iter().enumerate() {
            let alpha = row.plane(simd, ALPHA);
            drawn |= not_zero(alpha);
            drawn_rows |= u32::from(not_zero(alpha) != 0) << at;
            (all, partial) = (all & alpha, partial | (alpha + 1));
        }
        Self { drawn_rows, drawn, opaque: !not_zero(!all), soft: not_zero(partial & 0xFE) }
    }
}

/// From the first bit that is set to the last. One must be.
#[inline(always)]
fn span(bits: u32) -> Range<usize> {
    bits.trailing_zeros() as usize..bits.ilog2() as usize + 1
}
