use spritedoll_kernels::internal::fill_rows;
use spritedoll_kernels::{Kernels, Surface};
use spritedoll_model::{Color, Frame, Rect, View};

/// Some rows of the screen that are being drawn.
pub(crate) struct Band<'a, 'b> {
    pub(crate) kernels: Kernels,
    pub(crate) surface: &'a mut Surface<'b>,
    /// The row of the screen that it starts at.
    pub(crate) top: i32,
    pub(crate) view: View,
    /// What it shows of the world.
    pub(crate) area: Rect,
    background: Option<u32>,
    filled: u32,
}

impl<'a, 'b> Band<'a, 'b> {
    pub(crate) fn new(
        kernels: Kernels,
        (frame, view): (&Frame, View),
        surface: &'a mut Surface<'b>,
        top: i32,
    ) -> Self {
        let area = view.rect_to_world(Rect::new(0, top, surface.width(), surface.height()));
        let background = frame.background().map(Color::to_hex);
        Self { kernels, surface, top, view, area, background, filled: 0 }
    }

    /// Fills the background down to a row. Filling just ahead of the figures leaves their rows in cache.
    #[inline]
    pub(crate) fn fill_to(&mut self, row: i32) {
        let row = row.max(0) as u32;
        if let Some(color) = self.background.filter(|_| row > self.filled) {
            fill_rows(self.kernels, self.surface, self.filled..row, color);
            self.filled = row;
        }
    }
}
