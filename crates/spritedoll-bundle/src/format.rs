//! The layout of a bundle. Numbers are little-endian.
//!
//! ```text
//! "SPRDOLL\x1a", version: u32, stored index length: u32, inflated index length: u32
//! the index: JSON, in a zlib stream
//! pieces, unless it is split: each one image, in a zlib stream
//! ```
//!
//! [`piece`](crate::piece) has the layout of those. In a mod, that of an image of the game is empty.
//! Readers skip keys of the index that they do not know, so the version changes only when an old
//! reader would draw or credit the wrong thing.

use serde::{Deserialize, Serialize};

pub(crate) const MAGIC: &[u8; 8] = b"SPRDOLL\x1a";
/// The version that is written. Every earlier one is read too.
pub(crate) const VERSION: u32 = 4;

/// The usual extension of a bundle's file.
pub const EXTENSION: &str = "sdoll";

/// Whether these bytes start like a bundle.
pub fn is_bundle(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Index<Def> {
    pub pack: Def,
    /// For each of the pack's images, its position among the pieces.
    pub images: Vec<u32>,
    pub pieces: Vec<Piece>,
    /// Whether the pieces are files beside this one.
    pub split: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub length: u32,
    /// XXH64 of its bytes, in hexadecimal.
    pub hash: String,
    /// Whether it is a grid of trimmed cells, which spares inflating it to find out.
    #[serde(default)]
    pub grid: bool,
}

impl Piece {
    pub(crate) fn file(&self) -> String {
        format!("{}.sdpx", self.hash)
    }
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(bytes, 0))
}
