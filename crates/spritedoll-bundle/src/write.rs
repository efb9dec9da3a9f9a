use std::collections::{HashMap, HashSet};

use miniz_oxide::deflate::compress_to_vec_zlib as deflate;
use spritedoll_model::def::Image;
use spritedoll_model::internal::{PackExt, inherited_key, load_now};
use spritedoll_model::{Kind, Limits, Pack};

use crate::BundleError;
use crate::format::{Index, MAGIC, Piece, VERSION, hash};
use crate::piece;

const LEVEL: u8 = 6;

/// A bundle in several files, all to be served from one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// What [`Bundle::read`](crate::Bundle::read) takes. Name it as you like.
    pub index: Vec<u8>,
    /// The name and bytes of each image's file.
    pub files: Vec<(String, Vec<u8>)>,
}

/// A pack and all its pixels as one file. The same pack always gives the same bytes.
pub fn write(pack: &Pack) -> Result<Vec<u8>, BundleError> {
    let Split { mut index, files } = encode(pack, false)?;
    index.extend(files.into_iter().flat_map(|(_, bytes)| bytes));
    Ok(index)
}

/// A pack as an index and a file for each distinct image.
pub fn write_split(pack: &Pack) -> Result<Split, BundleError> {
    encode(pack, true)
}

fn length(bytes: &[u8]) -> Result<u32, BundleError> {
    Limits::check("bytes in one piece", bytes.len() as u64, "decoded_bytes", u32::MAX.into())?;
    Ok(bytes.len() as u32)
}

/// An image as it is written.
pub(crate) fn pixels(pack: &Pack, image: &Image) -> Result<Vec<u8>, BundleError> {
    Ok(load_now(&**pack.source(), image)?)
}

fn encode(pack: &Pack, split: bool) -> Result<Split, BundleError> {
    let mut index = Index { pack: pack.def(), images: Vec::new(), pieces: Vec::new(), split };
    let mut files = Vec::new();
    let mut known = HashMap::new();
    let inherited: HashSet<_> = pack.def().inherited.iter().collect();
    let mut cells = vec![None; pack.def().images.len()];
    for sheet in &pack.compiled().sheets {
        let cell = &mut cells[sheet.sheet.image as usize];
        *cell = cell.or(sheet.plain_grid());
    }
    for (image, cell) in pack.def().images.iter().zip(cells) {
        let (mut bytes, mut grid) = (Vec::new(), false);
        if !inherited.contains(&inherited_key(Kind::Image, "", &image.path.to_string())) {
            let encoded = piece::encode(&pixels(pack, image)?, image.size, cell);
            (bytes, grid) = (deflate(&encoded, LEVEL), piece::is_grid(&encoded));
        }
        let piece = Piece { length: length(&bytes)?, hash: hash(&bytes), grid };
        index.images.push(*known.entry(piece.hash.clone()).or_insert_with(|| {
            files.push((piece.file(), bytes));
            index.pieces.push(piece);
            files.len() as u32 - 1
        }));
    }
    let json =
        serde_json::to_vec(&index).map_err(|error| BundleError::Damaged(error.to_string()))?;
    let stored = deflate(&json, 9);
    let head = [VERSION, length(&stored)?, length(&json)?].map(u32::to_le_bytes);
    Ok(Split { index: [MAGIC, head.as_flattened(), &stored].concat(), files })
}
