//! Images of any format that is read, told apart by their contents rather than their names.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::{Bitmap, Limits, Problem};

/// The extensions of the images that [`decode_image`] reads, in lower case.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "gif", "bmp", "webp"];

/// What can be told of an image without keeping its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageHeader {
    /// Width and height.
    pub size: [u32; 2],
    /// Whether it has further frames, which [`decode_image`] does not give.
    pub is_animated: bool,
}

impl ImageHeader {
    /// How much of a file to give [`Self::read`], unless it [needs all](Self::needs_whole_file).
    pub const BYTES: usize = 512;

    /// Whether a file that starts like this has to be read to its end.
    pub fn needs_whole_file(start: &[u8]) -> bool {
        other_format(start).is_some()
    }

    /// Reads the header of a PNG, GIF, BMP or WebP image.
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Self, Problem> {
        let (format, size) = checked_format(bytes, limits)?;
        let is_animated = match format {
            ImageFormat::Gif => GifDecoder::new(Cursor::new(bytes)).and_then(|mut decoder| {
                decoder.set_limits(decoder_limits(limits))?;
                Ok(matches!(decoder.into_frames().nth(1), Some(Ok(_))))
            }),
            ImageFormat::WebP => WebPDecoder::new(Cursor::new(bytes)).map(|it| it.has_animation()),
            _ => Ok(format == ImageFormat::Png && is_animated_png(bytes)),
        };
        Ok(Self { size, is_animated: is_animated.map_err(damaged)? })
    }
}

/// Decodes a PNG, GIF, BMP or WebP image; of an animation, the first frame. Gamma and colour
/// profiles are not applied.
pub fn decode_image(bytes: &[u8], limits: &Limits) -> Result<Bitmap, Problem> {
    let (format, _) = checked_format(bytes, limits)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(decoder_limits(limits));
    let image = reader.decode().map_err(damaged)?.into_rgba8();
    Ok(Bitmap { width: image.width(), height: image.height(), rgba: image.into_raw() })
}

fn other_format(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok()?;
    matches!(format, ImageFormat::Gif | ImageFormat::Bmp | ImageFormat::WebP).then_some(format)
}

/// An image's format and size, if it is within the limits. A PNG needs only its first bytes.
fn checked_format(bytes: &[u8], limits: &Limits) -> Result<(ImageFormat, [u32; 2]), Problem> {
    const PNG: &[u8; 16] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    Limits::check("bytes", bytes.len() as u64, "file_bytes", limits.file_bytes)?;
    let (format, size) = match bytes.strip_prefix(PNG).map(|rest| rest.as_chunks().0) {
        Some(&[width, height, ..]) => (ImageFormat::Png, [width, height].map(u32::from_be_bytes)),
        _ if let Some(format) = other_format(bytes) => {
            let reader = ImageReader::with_format(Cursor::new(bytes), format);
            (format, reader.into_dimensions().map_err(damaged)?.into())
        }
        _ if bytes.is_empty() => {
            return Err(Problem::bad_file("the file is empty", "export the image again"));
        }
        _ => return Err(other_than("a PNG image", bytes, "export it as PNG")),
    };
    limits.check_image(size[0].into(), size[1].into())?;
    Ok((format, size))
}

/// Refuses a file that is not what its name says.
pub(crate) fn other_than(wanted: &str, bytes: &[u8], remedy: &str) -> Problem {
    match bytes.starts_with(b"version https://git-lfs") {
        true => Problem::bad_file("the file is a Git LFS pointer", "run `git lfs pull`"),
        false => Problem::bad_file(format!("the file is not {wanted}"), remedy),
    }
}

/// An animated PNG has the chunk `acTL` before its pixels.
fn is_animated_png(bytes: &[u8]) -> bool {
    let length = |chunk: &[u8]| Some(u32::from_be_bytes(*chunk.first_chunk()?) as usize);
    let chunks = std::iter::successors(bytes.get(8..), |it| it.get(12..)?.get(length(it)?..));
    chunks.filter_map(|chunk| chunk.get(4..8)).any(|kind| kind == b"acTL")
}

fn decoder_limits(limits: &Limits) -> image::Limits {
    let mut decoder_limits = image::Limits::default();
    // A 16-bit image, or a GIF's frame with its canvas, takes more than its final size.
    decoder_limits.max_alloc = Some(limits.decoded_bytes.saturating_mul(3).max(1 << 24));
    decoder_limits
}

fn damaged(error: ImageError) -> Problem {
    Problem::bad_file(format!("the image is damaged ({error})"), "export it again")
}
