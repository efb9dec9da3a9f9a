use crate::Pass;
use crate::reference::blend;
use spritedoll_kernels::{Image, Kernels, Surface, plain};
use spritedoll_model::Rect;

/// Atlas pages in CPU memory: the smallest back end for a draw list.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    images: Vec<Image>,
    kernels: Kernels,
}

impl Pages {
    /// No pages.
    pub fn new() -> Self {
        Self::default()
    }

    /// The pages.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// Uploads a pass's patches, then blends its draws onto a surface.
    pub fn draw(&mut self, pass: &Pass, surface: &mut Surface<'_>) {
        let side = pass.page_size();
        self.images.retain(|page| page.width() == side);
        self.images.resize_with(pass.page_count(), || Image::new(side, side));
        for patch in pass.patches() {
            let Rect { x, y, width, .. } = patch.rect;
            for (row, rgba) in (y as u32..).zip(patch.rgba.as_chunks().0.chunks(width as usize)) {
                for (pixel, &[r, g, b, a]) in
                    self.images[patch.page].row_mut(row)[x as usize..].iter_mut().zip(rgba)
                {
                    *pixel = u32::from_be_bytes([a, r, g, b]);
                }
            }
        }
        let whole = Rect::new(0, 0, surface.width(), surface.height());
        for draw in pass.draws() {
            let (page, source) = (&self.images[draw.page()], draw.source());
            if pass.view.zoom() != 1.0 || draw.opacity() < 255 {
                let pixel =
                    |x, y| plain::fade(page.get(source.x + x, source.y + y), draw.opacity());
                blend(surface, pass.view, draw.world(), pixel);
                continue;
            }
            let screen = pass.on_screen(draw);
            let shown = screen.intersection(whole);
            let over = if surface.has_alpha() { Kernels::over } else { Kernels::over_opaque };
            for y in (shown.y..shown.bottom()).filter(|_| shown.width > 0) {
                let front = &page.row((source.y + y - screen.y) as u32)
                    [(source.x + shown.x - screen.x) as usize..];
                over(
                    self.kernels,
                    &mut surface.row_mut(y as u32)[shown.x as usize..],
                    &front[..shown.width as usize],
                );
            }
        }
    }
}
