//! Drawing a cell into a composite: the inner loop of the direct path.
//!
//! One load takes a row of up to 32 palette indexes, and one byte shuffle for each of blue, green
//! and red turns them into colours. So dyeing a cell costs only the dyeing of its palette.

use crate::cell::{BANK_BYTES, Cell, MOST_BANKS};
use crate::coloring::Coloring;
use crate::composite::Composite;
use crate::planes::{self, ALPHA, LANES, Planes, Row};
use crate::recipe::Recipe;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, u8x32};
use std::ops::Range;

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
    /// Draws these rows of a cell's drawn pixels, coloured by a recipe, with its top left at `position`.
    // A browser downloads every copy.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn stamp(
        &mut self,
        cell: &Cell,
        position: [i32; 2],
        rows: [u16; 2],
        flip: [bool; 2],
        recipe: &Recipe<'_>,
    ) {
        // Most cells are simple, unflipped and within the first strip, and need no clipping.
        let ([x, y], [width, height]) = (position, cell.size().map(i32::from));
        let (first, end) = (i32::from(rows[0]), height.min(rows[1].into()));
        let is_within = (x >= 0)
            & (x + width <= self.width.min(LANES) as i32)
            & (y + first >= 0)
            & (y + end <= self.height as i32);
        let is_simple = (cell.banks == 1) & !cell.is_soft() & (flip == [false; 2]);
        if !(is_within & is_simple & (first < end)) {
            return self.stamp_clipped(cell, position, rows, flip, recipe);
        }
        let (rows, data) =
            (&mut self.rows[(y + first) as usize..(y + end) as usize], &cell.data[..]);
        let (start, columns) =
            ((BANK_BYTES as i32 + first * width - x) as usize, x as usize..(x + width) as usize);
        dispatch!(self.level, simd => {
            let table = recipe.tables(simd, &data.as_chunks().0[0]);
            let window = Window { data, first: start, step: width as isize, columns: lanes(simd, columns), reversed: false };
            simple_rows(rows, window, table);
        });
    }

    #[inline(never)]
    fn stamp_clipped(
        &mut self,
        cell: &Cell,
        position: [i32; 2],
        rows: [u16; 2],
        flip: [bool; 2],
        recipe: &Recipe<'_>,
    ) {
        let Some(job) = self.clip(cell, position, rows, flip, recipe) else { return };
        self.soft |= cell.is_soft();
        match (cell.banks, cell.is_soft(), flip[0]) {
            (1, false, false) => {
                dispatch!(self.level, simd => stamp_simple::<_, false>(simd, self, &job))
            }
            (1, false, true) => {
                dispatch!(self.level, simd => stamp_simple::<_, true>(simd, self, &job))
            }
            (_, _, reversed) => {
                dispatch!(self.level, simd => stamp_any(simd, self, &job, reversed))
            }
        }
    }

    /// As [`stamp`](Self::stamp), but colouring each pixel by itself, and then tinting it.
    pub fn paint_cell(
        &mut self,
        cell: &Cell,
        position: [i32; 2],
        rows: [u16; 2],
        flip: [bool; 2],
        (coloring, tint): (Coloring<'_>, u32),
    ) {
        let undyed = Recipe::default();
        let Some(job) = self.clip(cell, position, rows, flip, &undyed) else { return };
        self.soft |= cell.is_soft();
        dispatch!(self.level, simd => stamp_painted(simd, self, &job, flip[0], coloring, tint))
    }

    #[inline(always)]
    fn clip<'a>(
        &self,
        cell: &'a Cell,
        [x, y]: [i32; 2],
        rows: [u16; 2],
        flip: [bool; 2],
        recipe: &'a Recipe<'a>,
    ) -> Option<Job<'a>> {
        let (x, y, [width, height]) =
            (x as isize, y as isize, cell.size().map(|side| side as isize));
        let rows = (y + rows[0] as isize).max(0)
            ..(y + height.min(rows[1] as isize)).min(self.height as isize);
        let columns = x.max(0)..(x + width).min(self.width as isize);
        if rows.is_empty() || columns.is_empty() {
            return None;
        }
        let (first_row, step) =
            if flip[1] { (height - 1 - (rows.start - y), -width) } else { (rows.start - y, width) };
        Some(Job {
            cell,
            recipe,
            rows: rows.start as usize..rows.end as usize,
            columns: columns.start as usize..columns.end as usize,
            first: cell.start() as isize
                + first_row * width
                + if flip[0] { x + width - LANES as isize } else { -x },
            step,
        })
    }
}

/// A cell, clipped to the composite.
struct Job<'a> {
    cell: &'a Cell,
    recipe: &'a Recipe<'a>,
    rows: Range<usize>,
    columns: Range<usize>,
    /// Where in the cell's data the vector for the first row of strip 0 would start.
    first: isize,
    /// How far on that of the next row does.
    step: isize,
}

impl Job<'_> {
    /// A table for each bank of the cell's palette, and blank ones after those.
    #[inline(always)]
    fn tables<S: Simd>(&self, simd: S) -> [Planes<S>; MOST_BANKS] {
        let banks = &self.cell.data.as_chunks().0[..self.cell.banks.into()];
        let mut tables = [planes::splat(simd, 0); MOST_BANKS];
        for (table, bank) in tables.iter_mut().zip(banks) {
            *table = self.recipe.tables(simd, bank);
        }
        tables
    }

    #[inline(always)]
    fn strips(&self) -> Range<usize> {
        self.columns.start / LANES..self.columns.end.div_ceil(LANES)
    }

    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, strip: usize, reversed: bool) -> Window<'_, S> {
        let start = strip * LANES;
        let columns =
            lanes(simd, self.columns.start.saturating_sub(start)..self.columns.end - start);
        assert!(self.cell.data.len() >= LANES);
        let first = self.first + if reversed { -(start as isize) } else { start as isize };
        Window { data: &self.cell.data, first: first as usize, step: self.step, columns, reversed }
    }
}

/// A vector in which these lanes are set.
#[inline(always)]
fn lanes<S: Simd>(simd: S, set: Range<usize>) -> u8x32<S> {
    u8x32::from_slice(simd, &EDGES[LANES - set.start.min(LANES)..][..LANES])
        & u8x32::from_slice(simd, &EDGES[2 * LANES - set.end.min(LANES)..][..LANES])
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
        // Clamping is cheaper than two bounds checks, and never changes a load that is in range.
        let bytes = &self.data[at.min(self.data.len() - LANES)..][..LANES];
        let bytes = u8x32::from_slice(self.columns.simd, bytes);
        self.columns & if self.reversed { bytes.reverse() } else { bytes }
    }

    #[inline(always)]
    fn load_planes(&self, row: usize, area: usize) -> Planes<S> {
        [
            self.load(row, 0),
            self.load(row, area),
            self.load(row, 2 * area),
            self.load(row, 3 * area),
        ]
    }
}

#[inline(always)]
fn stamp_simple<S: Simd, const REVERSED: bool>(simd: S, target: &mut Composite, job: &Job<'_>) {
    let table = job.recipe.tables(simd, &job.cell.data.as_chunks().0[0]);
    for strip in job.strips() {
        let rows = &mut target.strip_mut(strip)[job.rows.clone()];
        simple_rows(rows, job.window(simd, strip, REVERSED), table);
    }
}

#[inline(always)]
fn stamp_any<S: Simd>(simd: S, target: &mut Composite, job: &Job<'_>, reversed: bool) {
    let (banks, tables) = (usize::from(job.cell.banks), job.tables(simd));
    let ([width, height], last_simple) = (job.cell.size().map(usize::from), job.cell.last_simple);
    for strip in job.strips() {
        let (rows, window) =
            (&mut target.strip_mut(strip)[job.rows.clone()], job.window(simd, strip, reversed));
        match (banks, job.cell.is_soft()) {
            (0, _) => planar_rows(rows, window, width * height, job.recipe),
            (count, false) => banked_rows::<S, false>(rows, window, &tables[..count], last_simple),
            (count, true) => banked_rows::<S, true>(rows, window, &tables[..count], last_simple),
        }
    }
}

#[inline(always)]
fn stamp_painted<S: Simd>(
    simd: S,
    target: &mut Composite,
    job: &Job<'_>,
    reversed: bool,
    coloring: Coloring<'_>,
    tint: u32,
) {
    let (banks, tables) = (usize::from(job.cell.banks), job.tables(simd));
    let area = usize::from(job.cell.size()[0]) * usize::from(job.cell.size()[1]);
    for strip in job.strips() {
        let window = job.window(simd, strip, reversed);
        for (at, row) in target.strip_mut(strip)[job.rows.clone()].iter_mut().enumerate() {
            let art = match banks {
                0 => window.load_planes(at, area),
                _ => look_up_banks(tables[0], &tables[1..banks], window.load(at, 0)),
            };
            if planes::is_zero(art[ALPHA]) {
                continue;
            }
            let over = match coloring.companion() {
                Some(companion) => Window { data: &companion.data, ..window }.load_planes(at, area),
                None => planes::splat(simd, 0),
            };
            let front = coloring.apply(art, over);
            let front = if tint == 0xFF_FFFF { front } else { planes::tint(front, tint) };
            row.store(planes::over(row.load(simd), front));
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

#[inline(always)]
fn look_up_banks<S: Simd>(first: Planes<S>, later: &[Planes<S>], indexes: u8x32<S>) -> Planes<S> {
    let (mut colors, mut last_index) =
        (look_up(first, indexes & 15), u8x32::splat(indexes.simd, 15));
    for &table in later {
        let is_later = indexes.bitcast::<i8x32<S>>().simd_gt(last_index.bitcast::<i8x32<S>>());
        colors = planes::select(is_later, look_up(table, indexes & 15), colors);
        last_index += 16;
    }
    colors
}

/// Nearly all pixel art: up to fifteen colours, each opaque.
#[inline(always)]
fn simple_rows<S: Simd>(rows: &mut [Row], window: Window<'_, S>, table: Planes<S>) {
    for (at, row) in rows.iter_mut().enumerate() {
        simple_row(row, window.load(at, 0), table);
    }
}

#[inline(always)]
fn simple_row<S: Simd>(row: &mut Row, indexes: u8x32<S>, table: Planes<S>) {
    let (back, front) = (row.load(indexes.simd), look_up(table, indexes));
    let [b, g, r, _] = planes::select(indexes.simd_eq(0), back, front);
    row.store([b, g, r, back[ALPHA] | front[ALPHA]]);
}

#[inline(always)]
fn banked_rows<S: Simd, const SOFT: bool>(
    rows: &mut [Row],
    window: Window<'_, S>,
    tables: &[Planes<S>],
    last_simple: u8,
) {
    let first = tables[0];
    for (at, row) in rows.iter_mut().enumerate() {
        let indexes = window.load(at, 0);
        if indexes.bitcast::<i8x32<S>>().simd_gt(last_simple as i8).all_false() {
            simple_row(row, indexes, first);
            continue;
        }
        let (front, back) = (look_up_banks(first, &tables[1..], indexes), row.load(indexes.simd));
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
        let source = window.load_planes(at, area);
        let is_undyed = recipe.from.is_empty() && recipe.rest & recipe.tint == 0xFF_FFFF;
        let front =
            if is_undyed { source } else { planes::unjoin(recipe.apply(planes::join(source))) };
        row.store(planes::over(row.load(window.columns.simd), front));
    }
}
