use crate::{Surface, plain};
use std::fmt;

/// A buffer whose length does not suit its width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeError {
    pub(crate) size: [u32; 2],
    pub(crate) needed: u128,
    pub(crate) given: usize,
    pub(crate) unit: &'static str,
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: [width, height], needed, given, unit } = self;
        write!(f, "a {width}x{height} buffer needs {needed} {unit}, but has {given}")
    }
}

impl std::error::Error for SizeError {}

/// Owned `0xAARRGGBB` pixels with straight alpha, row by row.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

impl Image {
    /// A transparent image.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![0; width as usize * height as usize] }
    }

    /// An image whose pixel at x, y is `pixel(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// An image from straight RGBA bytes. Fully transparent pixels become all zero.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, SizeError> {
        let needed = u128::from(width) * u128::from(height) * 4;
        if needed != bytes.len() as u128 {
            let (size, given) = ([width, height], bytes.len());
            return Err(SizeError { size, needed, given, unit: "bytes" });
        }
        let pixel = |&bytes: &[u8; 4]| if bytes[3] == 0 { 0 } else { plain::from_rgba(bytes) };
        Ok(Self { width, height, pixels: bytes.as_chunks().0.iter().map(pixel).collect() })
    }

    /// The pixels as straight RGBA bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&pixel| plain::to_rgba(pixel)).collect()
    }

    /// The width.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All the pixels.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// All the pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// One row. Panics if there is no such row.
    #[inline]
    pub fn row(&self, y: u32) -> &[u32] {
        &self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// One row, to change. Panics if there is no such row.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [u32] {
        &mut self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// One pixel; transparent outside the image.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u32 {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        if inside { self.row(y as u32)[x as usize] } else { 0 }
    }

    /// The image as something to draw on, keeping its alpha.
    pub fn surface(&mut self) -> Surface<'_> {
        Surface::of_image(&mut self.pixels, self.width, self.height)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
