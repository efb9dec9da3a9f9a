use std::ops::RangeInclusive;

use crate::InsertError;
use crate::gaps::{Gap, Gaps};

/// Packs rectangles into a page, in rows ("shelves") of similar height.
///
/// Allocating and freeing take logarithmic time. Freed neighbours merge, and a shelf that
/// empties can be cut again at any height.
///
/// ```
/// use spritedoll_atlas::Packer;
///
/// let mut packer = Packer::new(256, 256);
/// let hat = packer.allocate(20, 12)?;
/// assert_eq!((hat.rect.width, hat.rect.height), (20, 12));
/// assert_eq!(packer.free(hat.id), Some(hat.rect));
/// assert_eq!(packer.free(hat.id), None);
/// # Ok::<(), spritedoll_atlas::InsertError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Packer {
    size: [u32; 2],
    /// The rows that belong to no shelf.
    unshelved: Gaps,
    /// Each shelf's top and its height, from the top.
    shelves: Vec<(u32, u32)>,
    /// The room left in shelves, by rising shelf height. A gap's line is its shelf's top.
    room: Vec<(u32, Gaps)>,
    records: Vec<Record>,
    vacant: Vec<u32>,
    used_area: u64,
}

/// A rectangle of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

/// A rectangle that a [`Packer`] has set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allocation {
    /// What to pass to [`Packer::free`].
    pub id: AllocationId,
    /// Where it is.
    pub rect: Rect,
}

/// Names an allocation of one [`Packer`]. Once freed it names nothing, even if its place is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocationId {
    index: u32,
    generation: u32,
}

impl AllocationId {
    pub(crate) fn record(self) -> u32 {
        self.index
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    rect: Option<Rect>,
    generation: u32,
}

impl Packer {
    /// An empty page.
    pub fn new(width: u32, height: u32) -> Self {
        let mut unshelved = Gaps::default();
        unshelved.release(Gap { line: 0, start: 0, length: height });
        let (shelves, room, records, vacant) = Default::default();
        Self { size: [width, height], unshelved, shelves, room, records, vacant, used_area: 0 }
    }

    /// Sets a rectangle aside. A side of zero counts as one.
    ///
    /// # Errors
    /// [`InsertError::TooLarge`] if it exceeds the page, [`InsertError::Full`] if there is no room.
    pub fn allocate(&mut self, width: u32, height: u32) -> Result<Allocation, InsertError> {
        let (width, height) = (width.max(1), height.max(1));
        if width > self.size[0] || height > self.size[1] {
            return Err(InsertError::TooLarge { size: [width, height], limit: self.size });
        }
        let snug = self.snug_shelves(height);
        let (x, y) = self
            .take_from_shelf(width, snug.clone())
            .or_else(|| self.open_shelf(width, height))
            .or_else(|| self.take_from_shelf(width, *snug.end()..=u32::MAX))
            .ok_or(InsertError::Full)?;

        let rect = Rect { x, y, width, height };
        self.used_area += u64::from(width) * u64::from(height);
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.records.push(Record::default());
            self.records.len() as u32 - 1
        });
        let record = &mut self.records[index as usize];
        record.rect = Some(rect);
        Ok(Allocation { id: AllocationId { index, generation: record.generation }, rect })
    }

    /// Frees an allocation and returns where it was, or `None` if it was freed before.
    pub fn free(&mut self, id: AllocationId) -> Option<Rect> {
        self.get(id).and_then(|_| self.free_record(id.index))
    }

    /// The heights of shelf that waste little on a rectangle this high.
    pub(crate) fn snug_shelves(&self, height: u32) -> RangeInclusive<u32> {
        // Where few shelves fit on a page, a loose fit costs less than a half-empty shelf.
        let slack = (u128::from(height).pow(3) * 2 / u128::from(self.size[1])).isqrt() as u32;
        height..=shelf_height(height).max(height.saturating_add(slack))
    }

    /// The height of the shelf that holds row `y`.
    pub(crate) fn shelf_height_at(&self, y: u32) -> u32 {
        self.shelves[position(&self.shelves, y + 1) - 1].1
    }

    /// How wide a gap freeing a record would leave on its shelf.
    pub(crate) fn width_if_freed(&self, record: u32) -> u32 {
        let Some(rect) = self.records[record as usize].rect else { return 0 };
        let (own, height) =
            (Gap { line: rect.y, start: rect.x, length: rect.width }, self.shelf_height_at(rect.y));
        let room = self.room.get(position(&self.room, height)).filter(|room| room.0 == height);
        room.iter().flat_map(|room| room.1.beside(own)).flatten().fold(own, Gap::joined).length
    }

    /// Frees what a record holds now, whichever allocation that is.
    pub(crate) fn free_record(&mut self, record: u32) -> Option<Rect> {
        let rect = self.records[record as usize].rect?;
        self.retire(record);
        self.used_area -= u64::from(rect.width) * u64::from(rect.height);

        let shelf = position(&self.shelves, rect.y);
        let height = self.shelves[shelf].1;
        let gap =
            self.room_in(height).release(Gap { line: rect.y, start: rect.x, length: rect.width });
        if gap.length == self.size[0] {
            self.take(height, gap, gap.length);
            self.shelves.remove(shelf);
            self.unshelved.release(Gap { line: 0, start: rect.y, length: height });
        }
        Some(rect)
    }

    /// Frees everything.
    pub fn clear(&mut self) {
        // The records stay, so that their generations keep old ids dead.
        for index in 0..self.records.len() {
            if self.records[index].rect.is_some() {
                self.retire(index as u32);
            }
        }
        let (records, vacant) =
            (std::mem::take(&mut self.records), std::mem::take(&mut self.vacant));
        *self = Self { records, vacant, ..Self::new(self.size[0], self.size[1]) };
    }

    /// Where an allocation is, or `None` if it was freed.
    pub fn get(&self, id: AllocationId) -> Option<Rect> {
        self.records.get(id.index as usize).filter(|r| r.generation == id.generation)?.rect
    }

    /// The page's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether nothing is allocated.
    pub fn is_empty(&self) -> bool {
        self.shelves.is_empty()
    }

    /// How many pixels are allocated.
    pub fn used_area(&self) -> u64 {
        self.used_area
    }

    /// The shelves, from the top.
    pub fn shelves(&self) -> impl Iterator<Item = Rect> + '_ {
        self.shelves.iter().map(|&(y, height)| Rect { x: 0, y, width: self.size[0], height })
    }

    fn take_from_shelf(&mut self, width: u32, heights: RangeInclusive<u32>) -> Option<(u32, u32)> {
        let taller = &self.room[position(&self.room, *heights.start())..];
        let mut candidates = taller.iter().take_while(|(height, _)| heights.contains(height));
        let (height, gap) =
            candidates.find_map(|(height, room)| Some((*height, room.best_fit(width)?)))?;
        self.take(height, gap, width);
        Some((gap.start, gap.line))
    }

    fn open_shelf(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let rows = self.unshelved.best_fit(height)?;
        let height = shelf_height(height).min(rows.length);
        self.unshelved.take(rows, height);
        self.shelves.insert(position(&self.shelves, rows.start), (rows.start, height));
        if width < self.size[0] {
            let rest = Gap { line: rows.start, start: width, length: self.size[0] - width };
            self.room_in(height).release(rest);
        }
        Some((0, rows.start))
    }

    fn take(&mut self, height: u32, gap: Gap, width: u32) {
        let room = self.room_in(height);
        room.take(gap, width);
        if room.is_empty() {
            self.room.remove(position(&self.room, height));
        }
    }

    fn room_in(&mut self, height: u32) -> &mut Gaps {
        let at = position(&self.room, height);
        if self.room.get(at).is_none_or(|&(found, _)| found != height) {
            self.room.insert(at, (height, Gaps::default()));
        }
        &mut self.room[at].1
    }

    fn retire(&mut self, index: u32) {
        let record = &mut self.records[index as usize];
        *record = Record { rect: None, generation: record.generation.wrapping_add(1) };
        self.vacant.push(index);
    }
}

/// Rounds a height up to one of eight steps per doubling. Fewer steps waste rows above short
/// rectangles; more leave many shelves half empty.
fn shelf_height(height: u32) -> u32 {
    let step = (1 << height.ilog2().saturating_sub(3)).max(2);
    height.checked_next_multiple_of(step).unwrap_or(height)
}

/// Where a key is in a sorted list, or where it would go.
fn position<V>(sorted: &[(u32, V)], key: u32) -> usize {
    sorted.partition_point(|&(found, _)| found < key)
}
