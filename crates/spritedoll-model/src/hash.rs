//! Content keys, the same on every platform.

/// Folds `value` into `key`. Seeds and the wire form depend on it, so it can never change.
#[inline]
pub fn mix(key: u64, value: u64) -> u64 {
    let mut x = (key ^ value.rotate_left(23)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x = (x ^ (x >> 32) ^ key.rotate_left(41)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (x ^ (x >> 29)).wrapping_add(0x2545_F491_4F6C_DD1D)
}

/// Folds each of `values` into `key`, in order.
#[inline]
pub fn mix_all(key: u64, values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(key, mix)
}

/// A map whose keys came from [`mix`], and so need little more hashing.
pub type KeyMap<V> = rustc_hash::FxHashMap<u64, V>;
