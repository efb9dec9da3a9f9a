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
