use std::io::Cursor;

use image::DynamicImage;
use image::codecs::png::PngDecoder;

use crate::images::decoder_limits;
use crate::{Limits, Problem};

/// How much of a file [`png_size`] needs.
pub const PNG_HEADER_BYTES: usize = 24;

/// Straight RGBA pixels, in rows from the top with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap {
    /// Width in pixels.
    pub width: u32,
    /// Height in pixels.
    pub height: u32,
    /// Four bytes a pixel. A fully transparent one may hold any colour.
    pub rgba: Vec<u8>,
}

impl Bitmap {
    pub(crate) fn from_fn(width: u32, height: u32, at: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            rgba.extend((0..width).flat_map(|x| at(x, y)));
        }
        Self { width, height, rgba }
    }

    /// The pixel at a place; all zero where it is fully transparent, and outside the bitmap.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let index = y as usize * self.width as usize + x as usize;
        let inside = x < self.width && y < self.height;
        let pixel = inside.then(|| self.rgba.as_chunks::<4>().0[index]);
        pixel.filter(|pixel| pixel[3] != 0).unwrap_or_default()
    }

    /// Makes straight pixels of ones whose colours were stored multiplied by their alpha.
    pub fn unpremultiply(&mut self) {
        for [color @ .., alpha] in self.rgba.as_chunks_mut::<4>().0 {
            let alpha = u32::from(*alpha).max(1);
            *color = color.map(|it| ((u32::from(it) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
}

/// Width and height from the first [`PNG_HEADER_BYTES`] of a PNG file.
pub fn png_size(bytes: &[u8], limits: &Limits) -> Result<[u32; 2], Problem> {
    const START: &[u8; 16] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    if bytes.is_empty() {
        return Err(Problem::bad_file("the file is empty", "export the image again"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Problem::bad_file("the file is a Git LFS pointer", "run `git lfs pull`"));
    }
    let Some([width, height, ..]) = bytes.strip_prefix(START).map(|rest| rest.as_chunks().0) else {
        return Err(Problem::bad_file("the file is not a PNG image", "export it as PNG"));
    };
    let size = [u32::from_be_bytes(*width), u32::from_be_bytes(*height)];
    limits.check_image(size[0].into(), size[1].into())?;
    Ok(size)
}

/// Decodes a PNG of any colour type and bit depth. Gamma and colour profiles are not applied.
pub fn decode_png(bytes: &[u8], limits: &Limits) -> Result<Bitmap, Problem> {
    Limits::check("bytes", bytes.len() as u64, "file_bytes", limits.file_bytes)?;
    let [width, height] = png_size(bytes, limits)?;
    let image = PngDecoder::with_limits(Cursor::new(bytes), decoder_limits(limits))
        .and_then(DynamicImage::from_decoder)
        .map_err(|error| {
            Problem::bad_file(format!("the PNG is damaged ({error})"), "export the image again")
        })?;
    Ok(Bitmap { width, height, rgba: image.into_rgba8().into_raw() })
}
