//! One cell's pixels, and measurements of them.

use std::ops::Range;

use crate::tally::percent;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub size: [u32; 2],
    pixels: Vec<Option<u32>>,
}

impl Figure {
    pub(crate) fn empty(size: [u32; 2]) -> Self {
        Self { size, pixels: vec![None; size[0] as usize * size[1] as usize] }
    }

    fn place(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let [width, height] = self.size.map(i64::from);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    pub(super) fn set(&mut self, point: [i64; 2], color: u32) {
        if let Some(at) = self.place(point) {
            self.pixels[at] = Some(color);
        }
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
    pub(crate) fn common_to(figures: &[&Self], size: [u32; 2]) -> Self {
        let is_common = |at: usize| {
            figures.iter().filter(|it| it.pixels[at].is_some()).count() * 3 > figures.len() * 2
        };
        let pixels = (0..size[0] as usize * size[1] as usize).map(|at| is_common(at).then_some(0));
        Self { size, pixels: pixels.collect() }
    }

    pub(crate) fn is_inside(&self, [x, y]: [i64; 2]) -> bool {
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().all(|&it| self.at(it).is_some())
    }
}
