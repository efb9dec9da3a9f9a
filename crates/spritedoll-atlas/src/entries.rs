use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::AllocationId;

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The tick of the last use. No two entries share one, so ordering by it has no ties.
    pub(crate) used: u64,
    pub(crate) slot: Slot,
    pub(crate) id: AllocationId,
}

pub(crate) type Entries<K> = HashMap<K, Entry, BuildHasherDefault<KeyHasher>>;

/// One multiply per word: keys come from the program, and SipHash would cost more than the
/// rest of a look-up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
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
        self.0 ^ (self.0 >> 32)
    }
}
