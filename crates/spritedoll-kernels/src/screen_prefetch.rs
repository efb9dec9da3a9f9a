use crate::{Surface, prefetch};
use std::ops::Range;

/// How many rows past those filled are asked for, and how many bytes of them at each step.
const FILL_ROWS: usize = 6;
const FILL_STEP: usize = 22 * 64;

/// The screen memory that a figure is about to touch. It is asked for a step at a time while the
/// figure is flattened, since asking all at once waits as long as not asking.
#[derive(Clone, Debug, Default)]
pub struct ScreenPrefetcher {
    /// The address of the next row under the figure, and the bytes from row to row.
    row: usize,
    stride: usize,
    rows_left: u32,
    rows_a_step: u32,
    /// Addresses that the background will fill next.
    fill: Range<usize>,
}

impl ScreenPrefetcher {
    /// Prepares to ask, in this many steps, for rows of a surface from `[x, y]` down.
    #[inline]
    pub fn expect_figure(
        &mut self,
        surface: &mut Surface<'_>,
        [x, y]: [i32; 2],
        rows: u32,
        steps: u32,
    ) {
        let (pixels, stride) = surface.raw();
        let start = (y as isize).wrapping_mul(stride as isize).wrapping_add(x as isize);
        (self.row, self.stride) =
            (pixels.as_ptr().wrapping_offset(start).addr(), stride.wrapping_mul(4));
        (self.rows_left, self.rows_a_step) = (rows, rows.div_ceil(steps.max(1)));
    }

    /// Has later steps also ask for the rows from `y` on, which have yet to be filled.
    #[inline]
    pub fn expect_fill(&mut self, surface: &mut Surface<'_>, y: u32) {
        let (pixels, stride) = surface.raw();
        let rest = pixels.get((y as usize).saturating_mul(stride)..).unwrap_or_default();
        let next = rest[..rest.len().min(stride.saturating_mul(FILL_ROWS))].as_ptr_range();
        let next = next.start.addr()..next.end.addr();
        let is_under_way = next.contains(&self.fill.start);
        self.fill = if is_under_way { self.fill.start..next.end } else { next };
    }

    /// Asks for the next part.
    #[inline]
    pub fn step(&mut self) {
        let ask = |address: usize| prefetch::line(std::ptr::without_provenance(address));
        let rows = self.rows_left.min(self.rows_a_step);
        self.rows_left -= rows;
        for _ in 0..rows {
            // A figure of the usual width lies on two or three cache lines.
            [0, 64, 108].into_iter().for_each(|offset| ask(self.row.wrapping_add(offset)));
            self.row = self.row.wrapping_add(self.stride);
        }
        if self.fill.len() >= FILL_STEP {
            (0..FILL_STEP / 64).for_each(|line| ask(self.fill.start + 64 * line));
            self.fill.start += FILL_STEP;
        }
    }
}
