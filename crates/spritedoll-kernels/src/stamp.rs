//! Drawing a cell into a composite: the inner loop of the direct path.
//!
//! One load takes a row of up to 32 palette indexes, and one byte shuffle for each of blue, green
//! and red turns them into colours. So dyeing a cell costs only the dyeing of its palette.

use crate::cell::{BANK_BYTES, Cell};
use crate::composite::Composite;
use crate::planes::{self, ALPHA, LANES, Planes, Row};
use crate::recipe::Recipe;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32};

/// Loading from here gives a vector whose lanes are set from any lane on, or up to any.
static EDGES: [u8; 3 * LANES] = {
    let (mut edges, mut at) = ([0; 3 * LANES], LANES);
    while at < 2 * LANES {
        edges[at] = 255;
        at += 1;
    }
    edges
};

impl Composite {
    /// Draws a cell's drawn pixels, coloured by a recipe, with their top left at `[x, y]`.
    pub fn stamp(&mut self, cell: &Cell, position: [i32; 2], flip: [bool; 2], recipe: &Recipe) {
        self.soft |= cell.is_soft();
        dispatch!(self.level, simd => stamp(simd, self, cell, position, flip, recipe));
    }
}

/// The part of a cell that falls in one strip.
#[derive(Clone, Copy)]
struct Window<'a, S: Simd> {
    data: &'a [u8],
    /// Where the vector of the first row starts, and how far on the next does.
    first: usize,
    step: isize,
    columns: u8x32<S>,
    reversed: bool,
}

impl<S: Simd> Window<'_, S> {
    #[inline(always)]
    fn load(&self, row: usize, plane_offset: usize) -> u8x32<S> {
        let at = (self.first + plane_offset).wrapping_add_signed(row as isize * self.step);
        let bytes = u8x32::from_slice(self.columns.simd, &self.data[at..at + LANES]);
        self.columns & if self.reversed { bytes.reverse() } else { bytes }
    }
}

#[inline(always)]
fn stamp<S: Simd>(
    simd: S,
    target: &mut Composite,
    cell: &Cell,
    [x, y]: [i32; 2],
    flip: [bool; 2],
    recipe: &Recipe,
) {
    let (x, y, [width, height]) = (x as isize, y as isize, cell.size().map(|side| side as isize));
    let (top, bottom) = (y.max(0), (y + height).min(target.height as isize));
    let (left, right) = (x.max(0), (x + width).min(target.width as isize));
    if top >= bottom || left >= right {
        return;
    }
    let (first_row, step) =
        if flip[1] { (height - 1 - (top - y), -width) } else { (top - y, width) };
    let lanes = LANES as isize;
    for bank in 0..cell.banks.max(1) {
        let palette = if cell.banks == 0 {
            planes::splat(simd, 0)
        } else {
            recipe.apply(load_bank(simd, cell, bank))
        };
        for strip in left / lanes..=(right - 1) / lanes {
            let start = strip * lanes;
            let column = if flip[0] { x + width - start - lanes } else { start - x };
            let (from, to) = ((left - start).max(0) as usize, (right - start).min(lanes) as usize);
            let columns = u8x32::from_slice(simd, &EDGES[LANES - from..][..LANES])
                & u8x32::from_slice(simd, &EDGES[2 * LANES - to..][..LANES]);
            let first = cell.start().wrapping_add_signed(first_row * width + column);
            let window = Window { data: &cell.data, first, step, columns, reversed: flip[0] };
            let rows = &mut target.strip_mut(strip as usize)[top as usize..bottom as usize];
            match (cell.banks, cell.is_soft()) {
                (0, _) => planar_rows(rows, window, (width * height) as usize, recipe),
                (1, false) if !flip[0] => indexed_rows::<S, false>(
                    rows,
                    Window { reversed: false, ..window },
                    palette,
                    None,
                ),
                (_, false) => indexed_rows::<S, false>(rows, window, palette, Some(bank)),
                (_, true) => indexed_rows::<S, true>(rows, window, palette, Some(bank)),
            }
        }
    }
}

#[inline(always)]
fn load_bank<S: Simd>(simd: S, cell: &Cell, bank: u8) -> Planes<S> {
    let bytes = &cell.data[usize::from(bank) * BANK_BYTES..][..BANK_BYTES];
    [
        u8x32::block_splat(u8x16::from_slice(simd, &bytes[..16])),
        u8x32::block_splat(u8x16::from_slice(simd, &bytes[16..32])),
        u8x32::block_splat(u8x16::from_slice(simd, &bytes[32..48])),
        u8x32::block_splat(u8x16::from_slice(simd, &bytes[48..])),
    ]
}

#[inline(always)]
fn indexed_rows<S: Simd, const SOFT: bool>(
    rows: &mut [Row],
    window: Window<'_, S>,
    [b, g, r, a]: Planes<S>,
    bank: Option<u8>,
) {
    let simd = a.simd;
    for (at, row) in rows.iter_mut().enumerate() {
        let mut indexes = window.load(at, 0);
        if let Some(bank) = bank {
            indexes =
                (indexes & 0xF0).simd_eq(bank << 4).select(indexes & 0x0F, u8x32::splat(simd, 0));
        }
        let back = row.load(simd);
        let mut front = [
            b.swizzle_dyn_within_blocks(indexes),
            g.swizzle_dyn_within_blocks(indexes),
            r.swizzle_dyn_within_blocks(indexes),
            u8x32::splat(simd, 255),
        ];
        if SOFT {
            front[ALPHA] = a.swizzle_dyn_within_blocks(indexes);
            row.store(planes::over(back, front));
        } else {
            row.store(planes::select(indexes.simd_eq(0), back, front));
        }
    }
}

#[inline(always)]
fn planar_rows<S: Simd>(rows: &mut [Row], window: Window<'_, S>, area: usize, recipe: &Recipe) {
    for (at, row) in rows.iter_mut().enumerate() {
        let source = [
            window.load(at, 0),
            window.load(at, area),
            window.load(at, 2 * area),
            window.load(at, 3 * area),
        ];
        row.store(planes::over(row.load(window.columns.simd), recipe.apply(source)));
    }
}
