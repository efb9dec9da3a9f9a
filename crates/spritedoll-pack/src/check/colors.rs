//! Which colours an image has.

use std::collections::HashSet;

/// The colours of the pixels that are drawn, sorted.
pub(crate) fn colors_in(rgba: &[u8]) -> Vec<u32> {
    let mut colors = HashSet::new();
    // Sprites have few colours and much empty space, so most pixels stop at one of two cheap tests.
    let mut recent = [0; 1024];
    let mut note = |pixels: &[[u8; 4]]| {
        for pixel in pixels {
            let value = u32::from_le_bytes(*pixel);
            let known = &mut recent[(value.wrapping_mul(0x9E37_79B1) >> 22) as usize];
            if *known != value {
                *known = value;
                colors.extend((pixel[3] != 0).then_some(value.swap_bytes() >> 8));
            }
        }
    };
    let is_drawn = |pixels: &[[u8; 4]]| {
        pixels.iter().fold(0, |any, &pixel| any | u32::from_ne_bytes(pixel)) != 0
    };
    let (blocks, rest) = rgba.as_chunks::<4>().0.as_chunks::<16>();
    blocks.iter().filter(|block| is_drawn(*block)).for_each(|block| note(block));
    note(rest);
    let mut colors: Vec<u32> = colors.into_iter().collect();
    colors.sort_unstable();
    colors
}
