//! Drawing a cell into a composite: the inner loop of the direct path.
//!
//! One load takes a row of up to 32 palette indexes, and one byte shuffle for each of blue, green
//! and red turns them into colours. So dyeing a cell costs only the dyeing of its palette.

use crate::cell::{Cell, MOST_BANKS};
use crate::composite::Composite;
use crate::planes::{self, ALPHA, LANES, Planes, Row};
use crate::recipe::Recipe;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, u8x32};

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
    pub fn stamp(&mut self, cell: &Cell, position: [i32; 2], flip: [bool; 2], recipe: &Recipe<'_>) {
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
    recipe: &Recipe<'_>,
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
    let (banks, mut tables) =
        (&cell.data.as_chunks().0[..cell.banks.into()], [planes::splat(simd, 0); MOST_BANKS]);
    for (table, bank) in tables.iter_mut().zip(banks) {
        *table = recipe.tables(simd, bank);
    }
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
            (1, false) if !flip[0] => {
                simple_rows(rows, Window { reversed: false, ..window }, tables[0])
            }
            (1, false) => simple_rows(rows, window, tables[0]),
            (_, false) => banked_rows::<S, false>(rows, window, &tables[..banks.len()]),
            (_, true) => banked_rows::<S, true>(rows, window, &tables[..banks.len()]),
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>([b, g, r, a]: Planes<S>, indexes: u8x32<S>) -> Planes<S> {
    [
        b.swizzle_dyn_within_blocks(indexes),
        g.swizzle_dyn_within_blocks(indexes),
        r.swizzle_dyn_within_blocks(indexes),
        a.swizzle_dyn_within_blocks(indexes),
    ]
}

/// Nearly all pixel art: up to fifteen colours, each opaque.
#[inline(always)]
fn simple_rows<S: Simd>(rows: &mut [Row], window: Window<'_, S>, table: Planes<S>) {
    for (at, row) in rows.iter_mut().enumerate() {
        let indexes = window.load(at, 0);
        let (back, front) = (row.load(indexes.simd), look_up(table, indexes));
        let [b, g, r, _] = planes::select(indexes.simd_eq(0), back, front);
        row.store([b, g, r, back[ALPHA] | front[ALPHA]]);
    }
}

#[inline(always)]
fn banked_rows<S: Simd, const SOFT: bool>(
    rows: &mut [Row],
    window: Window<'_, S>,
    tables: &[Planes<S>],
) {
    for (at, row) in rows.iter_mut().enumerate() {
        let indexes = window.load(at, 0);
        let (mut front, mut last_index) =
            (look_up(tables[0], indexes & 15), u8x32::splat(indexes.simd, 15));
        for &table in &tables[1..] {
            let is_later = indexes.bitcast::<i8x32<S>>().simd_gt(last_index.bitcast::<i8x32<S>>());
            front = planes::select(is_later, look_up(table, indexes & 15), front);
            last_index += 16;
        }
        let back = row.load(indexes.simd);
        row.store(if SOFT {
            planes::over(back, front)
        } else {
            planes::select(indexes.simd_eq(0), back, front)
        });
    }
}

#[inline(always)]
fn planar_rows<S: Simd>(rows: &mut [Row], window: Window<'_, S>, area: usize, recipe: &Recipe<'_>) {
    for (at, row) in rows.iter_mut().enumerate() {
        let source = [
            window.load(at, 0),
            window.load(at, area),
            window.load(at, 2 * area),
            window.load(at, 3 * area),
        ];
        let is_undyed = recipe.from.is_empty() && recipe.rest & recipe.tint == 0xFF_FFFF;
        let front =
            if is_undyed { source } else { planes::unjoin(recipe.apply(planes::join(source))) };
        row.store(planes::over(row.load(window.columns.simd), front));
    }
}
