//! A hash table with linear probing. Unlike the standard one, it can say where a key will be
//! before reading it, and a look-up touches one cache line. A crowd's draw list takes about half as
//! long again with the standard one.

use std::hash::{Hash, Hasher};

use crate::entry::Entry;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Bucket<K>(Option<(K, Entry)>);

/// At most half full, so a search always ends.
#[derive(Clone, Debug)]
pub(crate) struct Table<K> {
    /// A power of two of them.
    buckets: Vec<Bucket<K>>,
    len: usize,
}

impl<K: Copy + Eq + Hash> Table<K> {
    pub(crate) fn new() -> Self {
        Self { buckets: vec![Bucket(None); 16], len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Where the search for a key starts.
    #[inline]
    pub(crate) fn first_bucket(&self, key: &K) -> &Bucket<K> {
        &self.buckets[self.start(key)]
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<&Entry> {
        self.buckets[self.position(key)].0.as_ref().map(|(_, entry)| entry)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut Entry> {
        let at = self.position(key);
        self.buckets[at].0.as_mut().map(|(_, entry)| entry)
    }

    /// Adds a key that it does not have.
    pub(crate) fn insert(&mut self, key: K, entry: Entry) {
        if 2 * (self.len + 1) > self.buckets.len() {
            self.rebuild(2 * self.buckets.len(), |_| true);
        }
        self.put(key, entry);
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<Entry> {
        let mut at = self.position(key);
        let (_, removed) = self.buckets[at].0.take()?;
        self.len -= 1;
        // Those after it may have been pushed past its place.
        loop {
            at = self.wrapped(at + 1);
            let Some((key, entry)) = self.buckets[at].0.take() else { return Some(removed) };
            self.len -= 1;
            self.put(key, entry);
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&Entry) -> bool) {
        self.rebuild(self.buckets.len(), keep);
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.fill(Bucket(None));
        self.len = 0;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, &Entry)> {
        self.iter_from(0)
    }

    /// Every entry, in an order unrelated to their use, from a place that `seed` picks.
    pub(crate) fn iter_from(&self, seed: u64) -> impl Iterator<Item = (&K, &Entry)> {
        let (before, after) = self.buckets.split_at(self.wrapped(seed as usize));
        after.iter().chain(before).filter_map(|bucket| bucket.0.as_ref()).map(|(k, e)| (k, e))
    }

    fn put(&mut self, key: K, entry: Entry) {
        let at = self.position(&key);
        self.buckets[at].0 = Some((key, entry));
        self.len += 1;
    }

    fn rebuild(&mut self, size: usize, keep: impl Fn(&Entry) -> bool) {
        let old = std::mem::replace(self, Self { buckets: vec![Bucket(None); size], len: 0 });
        old.iter().filter(|(_, entry)| keep(entry)).for_each(|(&key, &entry)| self.put(key, entry));
    }

    /// Where a key is, or would go.
    #[inline]
    fn position(&self, key: &K) -> usize {
        let mut at = self.start(key);
        while self.buckets[at].0.as_ref().is_some_and(|(own, _)| own != key) {
            at = self.wrapped(at + 1);
        }
        at
    }

    #[inline]
    fn start(&self, key: &K) -> usize {
        self.wrapped(hash(key) as usize)
    }

    #[inline]
    fn wrapped(&self, at: usize) -> usize {
        at & (self.buckets.len() - 1)
    }
}

/// The same on every run, so that the same calls always give the same places.
#[inline]
pub(crate) fn hash(key: &impl Hash) -> u64 {
    let mut hasher = KeyHasher(0);
    key.hash(&mut hasher);
    hasher.finish()
}

/// Keys come from the program, and SipHash would cost more than the rest of a look-up.
struct KeyHasher(u64);

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(MULTIPLIER);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        // A product is best mixed at the top, and the table indexes by the bottom.
        (self.0 ^ self.0 >> 32).wrapping_mul(MULTIPLIER).rotate_left(32)
    }
}
