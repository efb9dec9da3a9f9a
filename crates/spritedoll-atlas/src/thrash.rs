/// Notices when evicted keys keep coming back. That is a cycle of use a little larger than the
/// atlas, such as a crowd's walk, in which the oldest entry is always the one needed next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThrashDetector {
    /// Part of the hash of some keys lately evicted.
    evicted: Vec<u32>,
    /// The share of recent insertions that were of those keys, out of `ALL`.
    share: u32,
}

const ALL: u32 = 1 << 16;
/// About how many insertions count as recent.
const MEMORY: u32 = 64;

impl ThrashDetector {
    pub(crate) fn is_thrashing(&self) -> bool {
        self.share > ALL / 2
    }

    pub(crate) fn note_eviction(&mut self, hash: u64, entries: usize) {
        if self.evicted.len() < 4 * entries {
            self.evicted = vec![0; (4 * entries).next_power_of_two()];
        }
        if let Some(mark) = self.mark(hash) {
            *mark = (hash >> 32) as u32 | 1;
        }
    }

    pub(crate) fn note_insertion(&mut self, hash: u64) {
        let is_back = self.mark(hash).is_some_and(|mark| *mark == (hash >> 32) as u32 | 1);
        self.share = self.share - self.share / MEMORY + u32::from(is_back) * (ALL / MEMORY);
    }

    fn mark(&mut self, hash: u64) -> Option<&mut u32> {
        let at = hash as usize & self.evicted.len().wrapping_sub(1);
        self.evicted.get_mut(at)
    }
}
