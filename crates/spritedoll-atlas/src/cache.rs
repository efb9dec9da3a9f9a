use std::hash::Hash;

use crate::entry::Entry;
use crate::options::BYTES_PER_PIXEL;
use crate::table::{Table, hash};
use crate::thrash::ThrashDetector;
use crate::victims::{Epochs, Victims, any_stale};
use crate::{Allocation, AtlasOptions, InsertError, Packer, Policy, Slot};

type Result<T, E = InsertError> = std::result::Result<T, E>;

/// A pass that has pinned less than this fraction of the atlas is not worth ending early.
/// Without the floor, a change of scene would cost a flush for every image.
const WORTH_A_FLUSH: u64 = 16;

/// Remembers where in some atlas pages each keyed image lies, within a byte budget.
///
/// The caller owns the pages' pixels, and uploads an image whenever it inserts one. The
/// [crate documentation](crate) shows a whole frame.
#[derive(Clone, Debug)]
pub struct AtlasCache<K> {
    options: AtlasOptions,
    page_size: u32,
    budget_pages: usize,
    pages: Vec<Packer>,
    entries: Table<K>,
    thrash: ThrashDetector,
    victims: Victims<K>,
    /// The stamp of the next use.
    tick: u64,
    epochs: Epochs,
    /// Without gutters, which would slow every look-up.
    pinned_area: u64,
    counts: AtlasStats,
}

/// What an [`AtlasCache`] holds, and counts since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasStats {
    /// Look-ups that found their key.
    pub hits: u64,
    /// Look-ups that did not.
    pub misses: u64,
    /// Entries forgotten one by one to make room.
    pub evictions: u64,
    /// Times that everything was forgotten at once.
    pub clears: u64,
    /// Entries held now.
    pub entries: usize,
    /// The size of all pages now, at four bytes a pixel.
    pub bytes: u64,
    /// How much of `bytes` is in pages past the budget.
    pub bytes_over_budget: u64,
}

impl<K: Copy + Eq + Hash> AtlasCache<K> {
    /// An empty cache, with no pages yet.
    pub fn new(options: AtlasOptions) -> Self {
        let (page_size, budget_pages) = options.layout();
        Self {
            options,
            page_size,
            budget_pages,
            pages: Vec::new(),
            entries: Table::new(),
            thrash: ThrashDetector::default(),
            victims: Victims::new(),
            tick: 0,
            epochs: Epochs::default(),
            pinned_area: 0,
            counts: AtlasStats::default(),
        }
    }

    /// Starts a frame and its first pass. Pages past the budget that the last frame did not
    /// need are given back, so [`page_count`](Self::page_count) may fall.
    pub fn begin_frame(&mut self) {
        if self.pages.len() > self.budget_pages {
            self.give_back_pages();
        }
        self.epochs.previous_frame = self.epochs.frame;
        self.epochs.frame = self.tick;
        self.next_pass();
    }

    /// Unpins everything. Call it once the draws queued so far have been submitted.
    pub fn next_pass(&mut self) {
        self.epochs.pass = self.tick;
        self.pinned_area = 0;
    }

    /// Finds a key's slot and pins it for this pass. Never allocates.
    #[inline(always)]
    pub fn get(&mut self, key: &K) -> Option<Slot> {
        let Some(entry) = self.entries.get_mut(key) else {
            self.counts.misses += 1;
            return None;
        };
        // Without a branch, since whether this pass has used it already cannot be predicted.
        let (slot, is_new) = (entry.slot(), entry.used < self.epochs.pass);
        entry.used = std::hint::select_unpredictable(is_new, self.tick, entry.used);
        self.tick += u64::from(is_new);
        self.pinned_area += std::hint::select_unpredictable(is_new, entry.area(), 0);
        self.counts.hits += 1;
        Some(slot)
    }

    /// Finds room for an image and pins it for this pass. A key that is already present gets
    /// a new slot, and its old one is freed even if pinned.
    ///
    /// # Errors
    /// [`InsertError::TooLarge`] if the image and its gutter exceed a page.
    /// [`InsertError::Full`] if this pass should end first, because the room worth taking is
    /// pinned; it never happens in a pass that has pinned nothing.
    pub fn insert(&mut self, key: K, width: u32, height: u32) -> Result<Slot> {
        self.insert_entry(key, width, height, true)
    }

    /// Like [`insert`](Self::insert), for callers that cannot end a pass early: when pinned
    /// entries leave no room, it adds a page past the budget, which
    /// [`AtlasStats::bytes_over_budget`] reports.
    ///
    /// # Errors
    /// [`InsertError::TooLarge`] if the image and its gutter exceed a page.
    pub fn insert_over_budget(&mut self, key: K, width: u32, height: u32) -> Result<Slot> {
        self.insert_entry(key, width, height, false)
    }

    /// Forgets every entry, pinned or not, and gives back pages past the budget.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.pages.truncate(self.budget_pages);
        self.pages.iter_mut().for_each(Packer::clear);
        self.next_pass();
        self.counts.clears += 1;
    }

    /// How many pages are in use.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The side of a page, after any shrinking to fit the budget.
    pub fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The margin that each slot owns on every side.
    pub fn gutter(&self) -> u32 {
        self.options.gutter
    }

    /// Counts and sizes.
    pub fn stats(&self) -> AtlasStats {
        let bytes = |pages: usize| pages as u64 * self.page_area() * BYTES_PER_PIXEL;
        let over = self.pages.len().saturating_sub(self.budget_pages);
        let (bytes, bytes_over_budget) = (bytes(self.pages.len()), bytes(over));
        AtlasStats { entries: self.entries.len(), bytes, bytes_over_budget, ..self.counts }
    }

    /// Each page's packer, which shows its shelves and how full it is.
    pub fn pages(&self) -> &[Packer] {
        &self.pages
    }

    /// Every key and its slot, in no particular order. Pins nothing.
    pub fn entries(&self) -> impl Iterator<Item = (&K, Slot)> {
        self.entries.iter().map(|(key, entry)| (key, entry.slot()))
    }

    fn insert_entry(&mut self, key: K, width: u32, height: u32, can_flush: bool) -> Result<Slot> {
        let gutter = self.options.gutter;
        let limit = self.page_size.saturating_sub(gutter.saturating_mul(2));
        if width.max(height).max(1) > limit {
            return Err(InsertError::TooLarge { size: [width, height], limit: [limit; 2] });
        }
        self.remove(&key);
        self.thrash.note_insertion(hash(&key));
        let (page, Allocation { id, rect }) = self.make_room([width, height], can_flush)?;
        let slot =
            Slot { page: page as u32, x: rect.x + gutter, y: rect.y + gutter, width, height };
        let entry = Entry::new(self.tick, slot, id.record());
        self.entries.insert(key, entry);
        self.tick += 1;
        self.pinned_area += entry.area();
        Ok(slot)
    }

    fn make_room(&mut self, size: [u32; 2], can_flush: bool) -> Result<(usize, Allocation)> {
        let [width, height] = size.map(|side| side + 2 * self.options.gutter);
        let mut pages = self.pages.iter_mut().enumerate();
        let found = pages.find_map(|(n, page)| Some((n, page.allocate(width, height).ok()?)));
        if let Some(found) = found {
            return Ok(found);
        }
        if self.pages.len() >= self.budget_pages {
            let mut ignores_age = self.thrash.is_thrashing();
            while let Some(page) = self.free_something(size, can_flush, &mut ignores_age) {
                if let Ok(allocation) = self.pages[page].allocate(width, height) {
                    return Ok((page, allocation));
                }
            }
            if can_flush {
                return Err(InsertError::Full);
            }
        }
        let mut page = Packer::new(self.page_size, self.page_size);
        let allocation = page.allocate(width, height)?;
        self.pages.push(page);
        Ok((self.pages.len() - 1, allocation))
    }

    /// Applies the policy once, and returns a page that gained room.
    fn free_something(
        &mut self,
        size: [u32; 2],
        can_flush: bool,
        ignores_age: &mut bool,
    ) -> Option<usize> {
        if self.options.policy == Policy::ClearAndRefill {
            return (self.tick == self.epochs.pass).then(|| {
                self.clear();
                0
            });
        }
        let stale = self.victims.oldest_stale(&self.entries, self.epochs).map(|oldest| {
            let size = size.map(|side| (side + 2 * self.options.gutter).max(1));
            let seed = hash(&self.counts.evictions);
            let search = || any_stale(&self.entries, &self.pages, self.epochs, size, seed);
            let suited = ignores_age.then(search).flatten();
            // A search that failed would fail again, and is slow.
            *ignores_age = suited.is_some();
            suited.unwrap_or(oldest)
        });
        let key = stale.or_else(|| {
            let (used, key) = self.victims.newest_unpinned(&self.entries, self.epochs, size)?;
            let still_to_be_drawn = used < self.epochs.frame;
            let area = self.pages.len() as u64 * self.page_area();
            let flush_first = can_flush && self.pinned_area * WORTH_A_FLUSH >= area;
            (!(still_to_be_drawn && flush_first)).then_some(key)
        })?;
        self.counts.evictions += 1;
        self.thrash.note_eviction(hash(&key), self.entries.len());
        self.remove(&key)
    }

    fn remove(&mut self, key: &K) -> Option<usize> {
        let entry = self.entries.remove(key)?;
        let page = entry.slot().page as usize;
        self.pages[page].free_record(entry.record);
        Some(page)
    }

    fn give_back_pages(&mut self) {
        let (mut area, mut pages_touched) = (0, 0);
        for (_, entry) in self.entries.iter().filter(|(_, entry)| entry.used >= self.epochs.frame) {
            area += footprint(entry.slot(), self.options.gutter);
            pages_touched = pages_touched.max(entry.slot().page as usize + 1);
        }
        // Packing is imperfect, so ask for half as much again; a tighter guess would drop a
        // page only to add it back in the same frame.
        let pages_needed = (area + area / 2).div_ceil(self.page_area()) as usize;
        let keep = pages_needed.min(pages_touched).max(self.budget_pages);
        if keep >= self.pages.len() {
            return;
        }
        if self.options.policy == Policy::ClearAndRefill {
            return self.clear();
        }
        let before = self.entries.len();
        self.entries.retain(|entry| (entry.slot().page as usize) < keep);
        self.counts.evictions += (before - self.entries.len()) as u64;
        self.pages.truncate(keep);
    }

    fn page_area(&self) -> u64 {
        u64::from(self.page_size).pow(2)
    }
}

/// The memory that [`AtlasCache::get`] will read first for a key, to prefetch.
#[inline]
pub fn bucket_of<'a, K: Copy + Eq + Hash>(
    cache: &'a AtlasCache<K>,
    key: &K,
) -> &'a (impl Sized + use<K>) {
    cache.entries.first_bucket(key)
}

/// Whether most of what was lately inserted had lately been evicted.
pub fn is_thrashing<K>(cache: &AtlasCache<K>) -> bool {
    cache.thrash.is_thrashing()
}

/// The pixels that a slot takes from its page; never zero.
fn footprint(slot: Slot, gutter: u32) -> u64 {
    (u64::from(slot.width + 2 * gutter) * u64::from(slot.height + 2 * gutter)).max(1)
}
