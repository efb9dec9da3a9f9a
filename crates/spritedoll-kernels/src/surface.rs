use crate::{Kernels, SizeError, plain};
use fearless_simd::{Level, dispatch};
use std::fmt;
use std::ops::Range;

/// Borrowed pixels to draw on: a window's opaque `0x00RRGGBB`, or an [`Image`](crate::Image).
pub struct Surface<'a> {
    pixels: &'a mut [u32],
    width: u32,
    height: u32,
    stride: usize,
    has_alpha: bool,
}

impl<'a> Surface<'a> {
    /// An opaque surface of `0x00RRGGBB` pixels, as softbuffer and minifb provide.
    pub fn new(pixels: &'a mut [u32], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::with_stride(pixels, width, height, width as usize)
    }

    /// An opaque surface whose rows start `stride` pixels apart.
    pub fn with_stride(
        pixels: &'a mut [u32],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, SizeError> {
        let fail =
            |needed, given, unit| Err(SizeError { size: [width, height], needed, given, unit });
        let rows = height.checked_sub(1).map(u128::from);
        let needed = rows.map_or(0, |rows| rows * stride as u128 + u128::from(width));
        if stride < width as usize {
            return fail(width.into(), stride, "pixels of stride");
        }
        if needed > pixels.len() as u128 {
            return fail(needed, pixels.len(), "pixels");
        }
        Ok(Self { pixels, width, height, stride, has_alpha: false })
    }

    pub(crate) fn of_image(pixels: &'a mut [u32], width: u32, height: u32) -> Self {
        Self { pixels, width, height, stride: width as usize, has_alpha: true }
    }

    /// The width.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether the top byte is straight alpha, rather than zero.
    #[inline]
    pub fn has_alpha(&self) -> bool {
        self.has_alpha
    }

    /// One row. Panics if there is no such row.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [u32] {
        assert!(y < self.height, "row {y} is outside the surface");
        &mut self.pixels[y as usize * self.stride..][..self.width as usize]
    }

    /// Fills rows with an opaque colour.
    pub fn fill_rows(&mut self, rows: Range<u32>, color: u32) {
        fill_rows(Kernels::detect(), self, rows, color);
    }

    /// Blends one `0xAARRGGBB` pixel onto the surface, if it is inside.
    #[inline]
    pub fn blend_pixel(&mut self, x: i32, y: i32, pixel: u32) {
        if (x as u32) < self.width && (y as u32) < self.height && plain::alpha(pixel) != 0 {
            let over = if self.has_alpha { plain::over } else { plain::over_opaque };
            let back = &mut self.row_mut(y as u32)[x as usize];
            *back = over(*back, pixel);
        }
    }

    /// The top-left part, at most this large.
    pub fn cropped(&mut self, width: u32, height: u32) -> Surface<'_> {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Surface { pixels: self.pixels, width, height, ..*self }
    }

    /// The rows above `y`, and the rest.
    pub fn split_at_row(self, y: u32) -> (Self, Self) {
        let Self { pixels, width, height, stride, has_alpha } = self;
        let y = y.min(height);
        let (above, below) = pixels.split_at_mut((y as usize * stride).min(pixels.len()));
        let part = |pixels, height| Surface { pixels, width, height, stride, has_alpha };
        (part(above, y), part(below, height - y))
    }

    #[inline]
    pub(crate) fn raw(&mut self) -> (&mut [u32], usize) {
        (self.pixels, self.stride)
    }
}

impl fmt::Debug for Surface<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({}x{})", self.width, self.height)
    }
}

/// [`Surface::fill_rows`], with these kernels.
pub fn fill_rows(kernels: Kernels, surface: &mut Surface<'_>, rows: Range<u32>, color: u32) {
    let pixel = color & 0xFF_FFFF | if surface.has_alpha { 0xFF00_0000 } else { 0 };
    dispatch!(kernels.level, simd => for y in rows.start..rows.end.min(surface.height) {
        crate::rows::fill(simd, surface.row_mut(y), pixel);
    });
}

/// Turns a surface's pixels into straight RGBA bytes where they lie, as a canvas takes them.
pub fn convert_to_rgba(surface: &mut Surface<'_>) {
    let alpha = if surface.has_alpha { 0 } else { 0xFF00_0000 };
    dispatch!(Level::new(), simd => for y in 0..surface.height {
        crate::rows::to_rgba(simd, surface.row_mut(y), alpha);
    });
}
