//! The layout of a bundle. Numbers are little-endian.
//!
//! ```text
//! "SPRDOLL\x1a", version: u32, stored index length: u32, inflated index length: u32
//! the index: JSON, in a zlib stream
//! pieces, unless it is split: each one image, in a zlib stream
//! ```
//!
//! A piece is a count of colours as a `u16`, that many RGBA colours and a byte for each pixel; or a
//! count of 0 and RGBA pixels. In a mod, that of an image of the game is empty. Readers skip keys of
//! the index that they do not know, so the version changes only when an old reader would draw or
//! credit the wrong thing.

use serde::{Deserialize, Serialize};
use spritedoll_model::def::{Choices, Companions, MissingFrames, PackDef};

pub(crate) const MAGIC: &[u8; 8] = b"SPRDOLL\x1a";
/// The latest version. Every earlier one is read too.
pub(crate) const VERSION: u32 = 4;

/// The earliest version whose readers draw this pack rightly.
pub(crate) fn version_for(pack: &PackDef) -> u32 {
    let mut layers = pack.items.iter().flat_map(|item| &item.layers);
    let of_actions = pack.actions.iter().map(|action| &action.playback);
    let mut playbacks = of_actions.chain(pack.animations.iter().map(|it| &it.playback));
    let mut companions = (pack.sheets.iter().map(|it| it.companions))
        .chain(pack.animations.iter().map(|it| it.companions));
    if !pack.clocks.is_empty()
        || !pack.expressions.is_empty()
        || !pack.maps.is_empty()
        || pack.images.iter().any(|image| !image.maps.is_empty())
        || pack.channels.iter().any(|it| it.painted || it.follows.is_some())
        || companions.any(|it| it != Companions::default())
    {
        4
    } else if !pack.inherited.is_empty()
        || pack.directions.iter().any(|direction| direction.fallback.is_some())
        || pack.channels.iter().any(|channel| channel.any_color)
        || pack.items.iter().any(|item| item.lift != 0 || !item.seats.is_empty())
        || layers.clone().any(|layer| layer.missing_frames != MissingFrames::Blank)
        || pack.templates.iter().any(|template| template.choices != Choices::default())
    {
        3
    } else if pack.actions.iter().any(|action| !action.by_direction.is_empty())
        || playbacks.any(|playback| playback.ends_halfway)
        || layers.any(|layer| layer.alternative)
        || pack.images.iter().any(|image| !image.recolorings.is_empty())
    {
        2
    } else {
        1
    }
}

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
}

impl Piece {
    pub(crate) fn file(&self) -> String {
        format!("{}.sdpx", self.hash)
    }
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(bytes, 0))
}
