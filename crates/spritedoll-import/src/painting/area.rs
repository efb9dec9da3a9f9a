//! Rectangles on and off a painting's canvas.

use std::ops::Range;

use crate::{Limits, Result};

/// A rectangle of pixels, from the canvas's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    start: [i64; 2],
    end: [i64; 2],
}

impl Area {
    /// Empty if it would end before it starts.
    pub(super) fn new(start: [i64; 2], end: [i64; 2]) -> Self {
        if start[0] < end[0] && start[1] < end[1] { Self { start, end } } else { Self::default() }
    }

    pub(super) fn of_size(size: [u32; 2]) -> Self {
        Self::new([0, 0], size.map(i64::from))
    }

    /// Whether it has no pixels.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// What both cover.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        let start = [0, 1].map(|axis| self.start[axis].max(other.start[axis]));
        Self::new(start, [0, 1].map(|axis| self.end[axis].min(other.end[axis])))
    }

    /// The least that holds both.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let start = [0, 1].map(|axis| self.start[axis].min(other.start[axis]));
        Self::new(start, [0, 1].map(|axis| self.end[axis].max(other.end[axis])))
    }

    /// Refuses one that is too large to decode.
    pub(super) fn check(self, limits: &Limits) -> Result<()> {
        let [width, height] = [0, 1].map(|axis| self.end[axis].abs_diff(self.start[axis]));
        if self.is_empty() { Ok(()) } else { limits.check_image(width, height) }
    }

    pub(super) fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.start[axis]) as usize)
    }

    /// Where each row of a part of this area lies among its pixels.
    pub(super) fn rows_of(self, part: Self) -> impl Iterator<Item = Range<usize>> {
        (part.start[1]..part.end[1]).map(move |y| {
            let [x, y] = [part.start[0] - self.start[0], y - self.start[1]].map(|it| it as usize);
            let first = y * self.size()[0] + x;
            first..first + part.size()[0]
        })
    }
}
