use crate::{Draw, Pass};
use spritedoll_kernels::{Image, Kernels, Surface, plain};
use spritedoll_model::Rect;

/// Atlas pages in CPU memory: the smallest back end for a draw list.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    images: Vec<Image>,
    kernels: Kernels,
    /// One row of a draw, zoomed and faded.
    line: Vec<u32>,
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
                let pixels = &mut self.images[patch.page].row_mut(row)[x as usize..];
                pixels.iter_mut().zip(rgba).for_each(|(to, &from)| *to = plain::from_rgba(from));
            }
        }
        pass.draws().iter().for_each(|draw| self.blend(pass, draw, surface));
    }

    fn blend(&mut self, pass: &Pass, draw: &Draw, surface: &mut Surface<'_>) {
        let (page, source, world) = (&self.images[draw.page()], draw.source(), draw.world());
        let shown =
            pass.on_screen(draw).intersection(Rect::new(0, 0, surface.width(), surface.height()));
        let over = if surface.has_alpha() { Kernels::over } else { Kernels::over_opaque };
        let is_as_stored = pass.view.zoom() == 1.0 && draw.opacity() == 255;
        // The pixel of the page that a pixel of the screen shows.
        let sampled = |screen: [i32; 2]| {
            let [x, y] = pass.view.to_world(screen);
            [x - world.x + source.x, y - world.y + source.y].map(|at| at as usize)
        };
        let mut row_in_line = None;
        for y in (shown.y..shown.bottom()).filter(|_| shown.width > 0) {
            let [left, row] = sampled([shown.x, y]);
            let stored = page.row(row as u32);
            if !is_as_stored && row_in_line.replace(row) != Some(row) {
                let pixel = |x| plain::fade(stored[sampled([x, y])[0]], draw.opacity());
                self.line.clear();
                self.line.extend((shown.x..shown.right()).map(pixel));
            }
            let front =
                if is_as_stored { &stored[left..][..shown.width as usize] } else { &self.line };
            over(self.kernels, &mut surface.row_mut(y as u32)[shown.x as usize..], front);
        }
    }
}
