//! Dyes for painted art: gradients and masks that are learned from copies, and the artist's own masks.

mod channels;
mod copies;
mod fit;
mod likeness;
mod regions;
mod solve;

pub(crate) use channels::{Gradients, add_channels, write_masks};
pub(crate) use copies::gather;
pub(crate) use regions::dye_through_masks;

use spritedoll_import::decode_image;
use spritedoll_kernels::Image;

use crate::folder::Folder;

/// Where learned masks are kept, within the folder of what is learned.
pub(crate) const MASKS: &str = "masks";

/// The value of `dye_mask` that finds them.
pub(crate) fn learned_masks(folder: &str) -> String {
    format!("{folder}/{MASKS}/{{path}}.png")
}

/// A picture numbers too few colours for this work, so the file is read again.
fn image(folder: &Folder<'_>, file: &str) -> Option<Image> {
    let bitmap = folder.parse(file, decode_image).ok()?;
    Image::from_rgba(bitmap.width, bitmap.height, &bitmap.rgba).ok()
}
