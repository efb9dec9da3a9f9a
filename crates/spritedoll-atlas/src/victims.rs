use std::hash::Hash;

use crate::Packer;
use crate::table::Table;

/// How many recent entries are compared when choosing one by size.
const CANDIDATES: usize = 256;

/// The ticks at which the current pass, the current frame and the previous frame began.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Epochs {
    pub(crate) pass: u64,
    pub(crate) frame: u64,
    pub(crate) previous_frame: u64,
}

/// When a key was last used.
type Use<K> = (u64, K);

/// Orders entries for eviction.
///
/// A look-up only stamps its entry, so order is recovered here by sorting, and only when the
/// atlas is full. A listed entry whose stamp has changed since is passed over.
#[derive(Clone, Debug)]
pub(crate) struct Victims<K> {
    /// Every entry, oldest last. Valid across frames, as whatever it lacks is newer.
    by_age: Vec<Use<K>>,
    /// The entries that are neither stale nor pinned, newest last. Valid for one pass.
    recent: Vec<Use<K>>,
    recent_pass: Option<u64>,
}

impl<K: Copy + Eq + Hash> Victims<K> {
    pub(crate) fn new() -> Self {
        Self { by_age: Vec::new(), recent: Vec::new(), recent_pass: None }
    }

    /// The least recently used entry, if neither this frame nor the last has used it.
    pub(crate) fn oldest_stale(&mut self, entries: &Table<K>, epochs: Epochs) -> Option<K> {
        if last_unchanged(&mut self.by_age, entries).is_none() {
            self.by_age.extend(entries.iter().map(|(&key, entry)| (entry.used, key)));
            sort_by_use(&mut self.by_age);
            self.by_age.reverse();
        }
        let &(used, key) = self.by_age.last()?;
        (used < epochs.previous_frame).then_some(key)
    }

    /// One of the most recently used entries that this pass has not pinned, and its tick: when
    /// frames repeat, those are needed again last. Each will be missed, so one whose place
    /// alone holds `size` is preferred.
    pub(crate) fn newest_unpinned(
        &mut self,
        entries: &Table<K>,
        epochs: Epochs,
        size: [u32; 2],
    ) -> Option<Use<K>> {
        if self.recent_pass.replace(epochs.pass) != Some(epochs.pass) {
            let all = entries.iter().map(|(&key, entry)| (entry.used, key));
            self.recent.clear();
            self.recent.extend(all.filter(|&(used, _)| used < epochs.pass));
            sort_by_use(&mut self.recent);
        }
        let newest = last_unchanged(&mut self.recent, entries)?;
        let same_frame = |used: u64| (used >= epochs.frame) == (newest.0 >= epochs.frame);
        let candidates = self.recent.iter().rev().take(CANDIDATES);
        let roomy = candidates.filter_map(|&(used, key)| {
            let slot = entries.get(&key).filter(|e| e.used == used && same_frame(used))?.slot();
            (slot.width >= size[0] && slot.height >= size[1])
                .then_some(((slot.height, slot.width), (used, key)))
        });
        Some(roomy.min_by_key(|&(size, _)| size).map_or(newest, |(_, victim)| victim))
    }
}

/// Whatever its age, an entry that neither this frame nor the last has used, and whose place suits
/// an image of this size, gutter included. So one eviction mostly serves for one insertion.
pub(crate) fn any_stale<K: Copy + Eq + Hash>(
    entries: &Table<K>,
    pages: &[Packer],
    epochs: Epochs,
    [width, height]: [u32; 2],
    seed: u64,
) -> Option<K> {
    const MOST_SEARCHED: usize = 4096;
    const MOST_COMPARED: usize = 16;
    let snug = pages.first()?.snug_shelves(height);
    let sample = entries.iter_from(seed).take(MOST_SEARCHED);
    let stale = sample.filter(|(_, entry)| entry.used < epochs.previous_frame);
    let costs = stale.filter_map(|(&key, entry)| {
        let slot = entry.slot();
        let page = &pages[slot.page as usize];
        let shelf = (slot.height <= *snug.end()).then(|| page.shelf_height_at(slot.y));
        let shelf = shelf.filter(|shelf| snug.contains(shelf))?;
        let room = page.width_if_freed(entry.record);
        Some(((shelf, room < width, room.abs_diff(width)), key))
    });
    costs.take(MOST_COMPARED).min_by_key(|&(cost, _)| cost).map(|(_, key)| key)
}

fn sort_by_use<K>(entries: &mut [Use<K>]) {
    entries.sort_unstable_by_key(|&(used, _)| used);
}

fn last_unchanged<K: Copy + Eq + Hash>(list: &mut Vec<Use<K>>, all: &Table<K>) -> Option<Use<K>> {
    while let Some(&(used, key)) = list.last() {
        if all.get(&key).is_some_and(|entry| entry.used == used) {
            return Some((used, key));
        }
        list.pop();
    }
    None
}
