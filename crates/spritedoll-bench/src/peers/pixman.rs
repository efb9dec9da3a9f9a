#![allow(unsafe_code, reason = "pixman is a C library")]

use super::{Library, premultiplied};
use crate::world::{BACKGROUND, HEIGHT, WIDTH};
use spritedoll::Image;
use std::ffi::{c_int, c_void};
use std::ptr::{NonNull, null_mut};

const A8R8G8B8: u32 = 0x2002_8888;
const X8R8G8B8: u32 = 0x2002_0888;
const OVER: c_int = 3;

#[link(name = "pixman-1")]
unsafe extern "C" {
    fn pixman_image_create_bits(
        format: u32,
        width: c_int,
        height: c_int,
        bits: *mut u32,
        stride: c_int,
    ) -> *mut c_void;
    fn pixman_image_unref(image: *mut c_void) -> c_int;
    fn pixman_image_composite32(
        operator: c_int,
        source: *mut c_void,
        mask: *mut c_void,
        target: *mut c_void,
        source_x: i32,
        source_y: i32,
        mask_x: i32,
        mask_y: i32,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    );
}

pub(super) struct Picture {
    raw: NonNull<c_void>,
    size: [i32; 2],
    pixels: Vec<u32>,
}

impl Picture {
    fn new(format: u32, width: u32, mut pixels: Vec<u32>) -> Self {
        let size = [width as i32, pixels.len() as i32 / width as i32];
        // SAFETY: the pixels are this size, and are kept, unmoved, for as long as the image.
        let raw = unsafe {
            pixman_image_create_bits(format, size[0], size[1], pixels.as_mut_ptr(), 4 * size[0])
        };
        Self { raw: NonNull::new(raw).expect("pixman makes an image"), size, pixels }
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        // SAFETY: this holds the only reference.
        unsafe { pixman_image_unref(self.raw.as_ptr()) };
    }
}

pub(super) struct Pixman(Picture);

impl Pixman {
    pub(super) fn new() -> Self {
        Self(Picture::new(X8R8G8B8, WIDTH, vec![0; (WIDTH * HEIGHT) as usize]))
    }
}

impl Library for Pixman {
    type Picture = Picture;

    fn load(&mut self, image: &Image) -> Picture {
        Picture::new(A8R8G8B8, image.width(), premultiplied(image))
    }

    fn fill(&mut self) {
        self.0.pixels.fill(BACKGROUND.to_hex());
    }

    fn draw(&mut self, picture: &Picture, [x, y]: [i32; 2]) {
        let ([w, h], from, to) = (picture.size, picture.raw.as_ptr(), self.0.raw.as_ptr());
        // SAFETY: both images are live, and pixman clips.
        unsafe { pixman_image_composite32(OVER, from, null_mut(), to, 0, 0, 0, 0, x, y, w, h) }
    }

    fn pixels(&self) -> Vec<u32> {
        self.0.pixels.clone()
    }
}
