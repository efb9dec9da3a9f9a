//! SDL2's software blitter, with run-length encoding on.

use super::Library;
use crate::world::{BACKGROUND, HEIGHT, WIDTH};
use sdl2::pixels::PixelFormatEnum::{ARGB8888, RGB888};
use sdl2::rect::Rect;
use sdl2::render::BlendMode;
use sdl2::surface::{Surface, SurfaceRef};
use spritedoll::Image;

pub(super) struct Sdl(Surface<'static>);

impl Sdl {
    pub(super) fn new() -> Self {
        Self(Surface::new(WIDTH, HEIGHT, RGB888).expect("SDL makes a screen"))
    }
}

impl Library for Sdl {
    /// SDL's own pointer, so that it is not timed on a look through the wrapper too.
    type Picture = &'static SurfaceRef;

    fn load(&mut self, image: &Image) -> Self::Picture {
        let mut surface = Surface::new(image.width(), image.height(), ARGB8888).expect("it fits");
        let bytes = Vec::from_iter(image.pixels().iter().flat_map(|pixel| pixel.to_ne_bytes()));
        surface.with_lock_mut(|pixels| pixels.copy_from_slice(&bytes));
        surface.set_blend_mode(BlendMode::BLEND).expect("SDL blends");
        surface.enable_RLE();
        // SDL encodes a surface on its first blit, which must not be timed.
        let surface: Self::Picture = Box::leak(Box::new(surface));
        self.draw(&surface, [0, 0]);
        assert!(surface.must_lock(), "SDL did not encode it");
        surface
    }

    fn fill(&mut self) {
        let [red, green, blue] = BACKGROUND.to_array();
        self.0.fill_rect(None, (red, green, blue).into()).expect("SDL fills");
    }

    fn draw(&mut self, picture: &Self::Picture, [x, y]: [i32; 2]) {
        picture.blit(None, &mut self.0, Rect::new(x, y, 1, 1)).expect("SDL blits");
    }

    fn pixels(&self) -> Vec<u32> {
        let pixel = |bytes: &[u8; 4]| u32::from_ne_bytes(*bytes);
        self.0.with_lock(|bytes| bytes.as_chunks().0.iter().map(pixel).collect())
    }
}
