use std::num::NonZeroU32;

/// Where a cached image lies. The gutter surrounds this rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slot {
    /// The page, counting from 0.
    pub page: u32,
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

/// Small enough that, with a `u64` key, two share a cache line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The tick of the last use. No two entries share one, so ordering by it has no ties.
    pub(crate) used: u64,
    /// Its record in its page's packer.
    pub(crate) record: u32,
    page_from_one: NonZeroU32,
    rect: [u16; 4],
}

impl Entry {
    pub(crate) fn new(used: u64, slot: Slot, record: u32) -> Self {
        let rect = [slot.x, slot.y, slot.width, slot.height].map(|value| value as u16);
        Self { used, record, page_from_one: NonZeroU32::MIN.saturating_add(slot.page), rect }
    }

    #[inline]
    pub(crate) fn area(&self) -> u64 {
        u64::from(self.rect[2]) * u64::from(self.rect[3])
    }

    #[inline]
    pub(crate) fn slot(&self) -> Slot {
        let [x, y, width, height] = self.rect.map(u32::from);
        Slot { page: self.page_from_one.get() - 1, x, y, width, height }
    }
}
