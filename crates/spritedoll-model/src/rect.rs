use serde::{Deserialize, Serialize};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top-left corner and size.
    #[inline]
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle from its edges; empty if they cross.
    #[inline]
    pub fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right.max(left).abs_diff(left), bottom.max(top).abs_diff(top))
    }

    /// One past the last column.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// One past the last row.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether it holds the pixel at `[x, y]`.
    #[inline]
    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The smallest rectangle that holds both. An empty one adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// The pixels in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::from_edges(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    /// Moved by `[x, y]`.
    #[inline]
    pub const fn moved(self, [x, y]: [i32; 2]) -> Self {
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y), self.width, self.height)
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub const fn grown(self, margin: u32) -> Self {
        let both = margin.saturating_mul(2);
        let x = self.x.saturating_sub_unsigned(margin);
        let y = self.y.saturating_sub_unsigned(margin);
        Self::new(x, y, self.width.saturating_add(both), self.height.saturating_add(both))
    }

    /// Mirrored about the origin: left to right if `x`, top to bottom if `y`.
    #[inline]
    pub const fn flipped(self, [x, y]: [bool; 2]) -> Self {
        let left = if x { self.right().saturating_neg() } else { self.x };
        let top = if y { self.bottom().saturating_neg() } else { self.y };
        Self::new(left, top, self.width, self.height)
    }
}
