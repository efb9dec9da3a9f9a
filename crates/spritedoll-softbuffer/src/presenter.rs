use std::fmt;
use std::num::NonZeroU32;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::{Surface, WindowError};

/// Puts frames in a window that the game owns. `W` is a shared window, such as winit's
/// `Arc<Window>`. The `own_window` example shows a whole program.
pub struct Presenter<W> {
    surface: softbuffer::Surface<W, W>,
    size: [u32; 2],
    /// What is drawn on when the frame is enlarged afterwards.
    small: Vec<u32>,
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Presenter<W> {
    /// Attaches to a window. With winit, do so in `resumed`.
    pub fn new(window: W) -> Result<Self, WindowError> {
        let context = softbuffer::Context::new(window.clone()).map_err(WindowError::system)?;
        let surface = softbuffer::Surface::new(&context, window).map_err(WindowError::system)?;
        Ok(Self { surface, size: [0, 0], small: Vec::new() })
    }

    /// Has `draw` paint a whole frame, shows it, and returns what `draw` did.
    ///
    /// `size` is the window's inner size in physical pixels. Each pixel drawn becomes `zoom`
    /// by `zoom` of those, so the surface is `size / zoom`, rounded up. Its earlier contents
    /// are unspecified. If a side is zero, as when minimised, nothing is drawn and the result
    /// is `None`.
    pub fn present<R>(
        &mut self,
        size: impl Into<[u32; 2]>,
        zoom: u32,
        draw: impl FnOnce(&mut Surface<'_>) -> R,
    ) -> Result<Option<R>, WindowError> {
        let (size, zoom) = (size.into(), zoom.max(1));
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(None) };
        if self.size != size {
            self.surface.resize(width, height).map_err(WindowError::system)?;
            self.size = size;
        }
        let mut buffer = self.surface.buffer_mut().map_err(WindowError::system)?;
        let [columns, rows] = size.map(|side| side.div_ceil(zoom));
        let pixels = if zoom == 1 {
            &mut buffer[..]
        } else {
            self.small.resize(columns as usize * rows as usize, 0);
            &mut self.small[..]
        };
        let result = draw(&mut Surface::new(pixels, columns, rows).map_err(WindowError::system)?);
        if zoom > 1 {
            enlarge(&self.small, &mut buffer, size[0] as usize, zoom as usize);
        }
        buffer.present().map_err(WindowError::system)?;
        Ok(Some(result))
    }

    /// The window.
    pub fn window(&self) -> &W {
        self.surface.window()
    }
}

impl<W> fmt::Debug for Presenter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presenter").field("size", &self.size).finish_non_exhaustive()
    }
}

/// Repeats each pixel `zoom` times both ways, cutting the last column and row short.
fn enlarge(small: &[u32], large: &mut [u32], width: usize, zoom: usize) {
    let bands = large.chunks_mut(width.saturating_mul(zoom));
    for (source, band) in small.chunks_exact(width.div_ceil(zoom)).zip(bands) {
        let (first, rest) = band.split_at_mut(width);
        for (run, &pixel) in first.chunks_mut(zoom).zip(source) {
            run.fill(pixel);
        }
        for row in rest.chunks_exact_mut(width) {
            row.copy_from_slice(first);
        }
    }
}

#[test]
fn enlarging_covers_windows_that_the_zoom_does_not_divide() {
    for (width, height, zoom) in [(6, 4, 2), (7, 5, 3), (2, 1, 5)] {
        let columns = usize::div_ceil(width, zoom);
        let small = Vec::from_iter(1..=(columns * usize::div_ceil(height, zoom)) as u32);
        let mut large = vec![0; width * height];
        enlarge(&small, &mut large, width, zoom);
        for (at, pixel) in large.into_iter().enumerate() {
            assert_eq!(pixel, small[at / width / zoom * columns + at % width / zoom]);
        }
    }
}
