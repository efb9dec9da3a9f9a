//! One cell's pixels, and measurements of them.

use std::ops::Range;

use crate::tally::percent;

/// A larger cell is measured in squares of several pixels, since each figure is gone over many times.
const LONGEST_SIDE: u32 = 384;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// In squares, as all its measurements are.
    size: [u32; 2],
    /// The side of a square.
    square: u32,
    pixels: Vec<Option<u32>>,
    /// The row of the cell, in pixels, that is below its last drawn one.
    pub bottom: u32,
}

impl Figure {
    pub(crate) fn empty(cell: [u32; 2]) -> Self {
        let square = cell[0].max(cell[1]).div_ceil(LONGEST_SIDE).max(1);
        let size = cell.map(|side| side.div_ceil(square));
        Self { size, square, pixels: vec![None; size[0] as usize * size[1] as usize], bottom: 0 }
    }

    fn place(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let (width, height) = (i64::from(self.size[0]), i64::from(self.size[1]));
        (x >= 0 && x < width && y >= 0 && y < height).then(|| (y * width + x) as usize)
    }

    /// Draws some pixels of a row of the cell.
    pub(super) fn draw(&mut self, columns: Range<u32>, y: u32, color_at: impl Fn(u32) -> u32) {
        let row = &mut self.pixels[(y / self.square * self.size[0]) as usize..];
        for column in columns.start / self.square..columns.end.div_ceil(self.square) {
            row[column as usize]
                .get_or_insert_with(|| color_at(columns.start.max(column * self.square)));
        }
        self.bottom = self.bottom.max(y + 1);
    }

    pub(crate) fn at(&self, point: [i64; 2]) -> Option<u32> {
        self.pixels[self.place(point)?]
    }

    /// Each drawn pixel's place and colour.
    pub(crate) fn drawn(&self) -> impl Iterator<Item = ([i64; 2], u32)> + Clone {
        let width = i64::from(self.size[0]);
        let all = (0..).zip(&self.pixels);
        all.filter_map(move |(at, pixel)| Some(([at % width, at / width], (*pixel)?)))
    }

    pub(crate) fn area(&self) -> usize {
        self.pixels.iter().flatten().count()
    }

    /// The columns (axis 0) or rows (axis 1) from its first pixel to its last.
    pub(crate) fn span(&self, axis: usize) -> Range<i64> {
        let all = || self.drawn().map(|(point, _)| point[axis]);
        all().min().unwrap_or(0)..all().max().map_or(0, |last| last + 1)
    }

    pub(crate) fn height(&self) -> usize {
        self.span(1).count()
    }

    /// The top of it, down to a percentage of its height.
    pub(crate) fn top(&self, share: i64) -> Self {
        let rows = self.span(1);
        let end = rows.start + ((rows.end - rows.start) * share + 99) / 100;
        let mut top = self.clone();
        top.pixels[(end * i64::from(self.size[0])) as usize..].fill(None);
        top
    }

    /// The percentage of `other`'s pixels that it covers.
    pub(crate) fn covers(&self, other: &Self) -> usize {
        percent(self.overlap(other), other.area())
    }

    /// The percentage of the pixels drawn in either that are drawn in both.
    pub(crate) fn likeness(&self, other: &Self) -> usize {
        let both = self.overlap(other);
        percent(both, self.area() + other.area() - both)
    }

    fn overlap(&self, other: &Self) -> usize {
        let pairs = self.pixels.iter().zip(&other.pixels);
        pairs.filter(|(own, other)| own.is_some() && other.is_some()).count()
    }

    /// The pixels that most of some figures have.
    pub(crate) fn common_to(figures: &[&Self], cell: [u32; 2]) -> Self {
        let is_common = |at: usize| {
            figures.iter().filter(|it| it.pixels[at].is_some()).count() * 3 > figures.len() * 2
        };
        let mut common = Self::empty(cell);
        common.pixels.iter_mut().enumerate().for_each(|(at, it)| *it = is_common(at).then_some(0));
        common
    }

    pub(crate) fn is_inside(&self, [x, y]: [i64; 2]) -> bool {
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().all(|&it| self.at(it).is_some())
    }
}
