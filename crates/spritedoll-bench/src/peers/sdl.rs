//! SDL2's software blitter, with run-length encoding on.
#![allow(unsafe_code, reason = "SDL2 is a C library")]

use super::Library;
use crate::world::{BACKGROUND, HEIGHT, WIDTH};
use spritedoll::Image;
use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null};

/// The start of `SDL_Surface`.
#[repr(C)]
struct Raw {
    flags: u32,
    format: *mut c_void,
    size: [c_int; 2],
    pitch: c_int,
    pixels: *mut u32,
}

const ARGB8888: u32 = 0x1636_2004;
const XRGB8888: u32 = 0x1616_1804;
const BLEND: c_int = 1;
const RLE_ACCELERATED: u32 = 2;

#[link(name = "SDL2")]
unsafe extern "C" {
    fn SDL_CreateRGBSurfaceWithFormat(
        flags: u32,
        width: c_int,
        height: c_int,
        depth: c_int,
        format: u32,
    ) -> *mut Raw;
    fn SDL_FreeSurface(surface: *mut Raw);
    fn SDL_SetSurfaceBlendMode(surface: *mut Raw, mode: c_int) -> c_int;
    fn SDL_SetSurfaceRLE(surface: *mut Raw, flag: c_int) -> c_int;
    fn SDL_FillRect(surface: *mut Raw, rect: *const [c_int; 4], color: u32) -> c_int;
    fn SDL_UpperBlit(
        source: *mut Raw,
        from: *const [c_int; 4],
        target: *mut Raw,
        to: *mut [c_int; 4],
    ) -> c_int;
}

pub(super) struct Surface(NonNull<Raw>);

impl Surface {
    fn new(width: u32, height: u32, format: u32) -> Self {
        // SAFETY: plain values go in, and null is checked before the surface is read.
        unsafe {
            let raw = NonNull::new(SDL_CreateRGBSurfaceWithFormat(
                0,
                width as c_int,
                height as c_int,
                32,
                format,
            ));
            let raw = raw.expect("SDL makes a surface");
            assert_eq!(raw.as_ref().pitch as u32, 4 * width);
            Self(raw)
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: this owns the surface.
        unsafe { SDL_FreeSurface(self.0.as_ptr()) }
    }
}

pub(super) struct Sdl(Surface);

impl Sdl {
    pub(super) fn new() -> Self {
        Self(Surface::new(WIDTH, HEIGHT, XRGB8888))
    }
}

impl Library for Sdl {
    type Picture = Surface;

    fn load(&mut self, image: &Image) -> Surface {
        let surface = Surface::new(image.width(), image.height(), ARGB8888);
        // SAFETY: the surface is live, and has the image's size with no padding.
        unsafe {
            surface
                .0
                .as_ref()
                .pixels
                .copy_from_nonoverlapping(image.pixels().as_ptr(), image.pixels().len());
            SDL_SetSurfaceBlendMode(surface.0.as_ptr(), BLEND);
            SDL_SetSurfaceRLE(surface.0.as_ptr(), 1);
        }
        // SDL encodes a surface on its first blit, which must not be timed.
        self.draw(&surface, [0, 0]);
        // SAFETY: the surface is live.
        assert_ne!(
            unsafe { surface.0.as_ref().flags } & RLE_ACCELERATED,
            0,
            "SDL did not encode it"
        );
        surface
    }

    fn fill(&mut self) {
        // SAFETY: the screen is live, and null means all of it.
        unsafe { SDL_FillRect(self.0.0.as_ptr(), null(), BACKGROUND.to_hex()) };
    }

    fn draw(&mut self, picture: &Surface, [x, y]: [i32; 2]) {
        // SAFETY: both surfaces are live, and SDL clips.
        unsafe { SDL_UpperBlit(picture.0.as_ptr(), null(), self.0.0.as_ptr(), &mut [x, y, 0, 0]) };
    }

    fn pixels(&self) -> Vec<u32> {
        // SAFETY: the screen is this size, with no padding, and is never encoded.
        unsafe { std::slice::from_raw_parts(self.0.0.as_ref().pixels, (WIDTH * HEIGHT) as usize) }
            .to_vec()
    }
}
