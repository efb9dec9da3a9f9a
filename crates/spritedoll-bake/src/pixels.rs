//! Making, cutting and joining images, within a limit.

use spritedoll_kernels::Image;
use spritedoll_model::Rect;

use crate::{BakeError, Result};

const MOST_PIXELS: u64 = 1 << 28;

/// Refuses pictures that between them have more pixels than one image may.
pub(crate) fn check_area(area: u64) -> Result<()> {
    match area <= MOST_PIXELS {
        true => Ok(()),
        false => Err(BakeError::TooLarge(area.isqrt(), area.isqrt())),
    }
}

/// A transparent image, unless it would be too large.
pub(crate) fn blank(width: u64, height: u64) -> Result<Image> {
    match width.saturating_mul(height) <= MOST_PIXELS {
        true => Ok(Image::new(width as u32, height as u32)),
        false => Err(BakeError::TooLarge(width, height)),
    }
}

pub(crate) fn paste(onto: &mut Image, picture: &Image, [x, y]: [u32; 2]) {
    for row in 0..picture.height() {
        onto.row_mut(y + row)[x as usize..][..picture.width() as usize]
            .copy_from_slice(picture.row(row));
    }
}

pub(crate) fn crop(image: &Image, part: Rect) -> Image {
    Image::from_fn(part.width, part.height, |x, y| image.get(part.x + x as i32, part.y + y as i32))
}
