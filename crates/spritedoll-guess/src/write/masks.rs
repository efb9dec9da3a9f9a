//! The dye masks that were learned, as files.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use spritedoll_manifest::companions::companion_of;

use crate::wardrobe::Wardrobe;

/// Each mask that was learned, as a PNG file where a pattern finds it.
pub(super) fn files(wardrobe: &Wardrobe, pattern: &str) -> Vec<(String, Vec<u8>)> {
    let masks = wardrobe.items.iter().flat_map(|it| &it.gradients).flat_map(|it| &it.masks);
    let files = masks.filter_map(|(sheet, mask)| {
        let (mut bytes, rgba) = (Vec::new(), ExtendedColorType::Rgba8);
        let png = PngEncoder::new(&mut bytes);
        png.write_image(&mask.to_rgba(), mask.width(), mask.height(), rgba)
            .expect("an image that was decoded can be written to memory");
        Some((companion_of(wardrobe.sheets[*sheet].file(), pattern)?, bytes))
    });
    files.collect()
}
