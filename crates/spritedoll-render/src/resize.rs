//! Smooth scaling, for portraits.

use spritedoll_kernels::Image;

/// The weights of all the pixels that one pixel is made from add up to this.
const WHOLE: u64 = 1 << 16;

/// An image at the largest size that fits within `room` and keeps its shape.
///
/// Each colour counts by its alpha, so clear pixels lend none and edges get no dark or light fringe.
pub(crate) fn fitted(image: &Image, room: [u32; 2]) -> Image {
    let [width, height] = fitted_size([image.width(), image.height()], room);
    let mut scaled = Image::new(width, height);
    if scaled.pixels().is_empty() {
        return scaled;
    }
    let (columns, rows) = (taps(image.width(), width), taps(image.height(), height));
    let mut line = vec![[0; 4]; image.width() as usize];
    for (pixels, (top, weights)) in scaled.pixels_mut().chunks_mut(width as usize).zip(&rows) {
        line.fill([0; 4]);
        for (y, &weight) in (*top as u32..).zip(weights) {
            for (sum, &pixel) in line.iter_mut().zip(image.row(y)) {
                add(sum, premultiplied(pixel), weight);
            }
        }
        for (pixel, (left, weights)) in pixels.iter_mut().zip(&columns) {
            let mut sum = [0; 4];
            line[*left..].iter().zip(weights).for_each(|(&it, &weight)| add(&mut sum, it, weight));
            *pixel = straight(sum);
        }
    }
    scaled
}

pub(crate) fn fitted_size(size: [u32; 2], room: [u32; 2]) -> [u32; 2] {
    let ([width, height], [across, down]) = (size.map(u64::from), room.map(u64::from));
    let in_proportion =
        |side: u64, to: u64, from: u64| ((side * to + from / 2) / from).max(1) as u32;
    match width.min(height).min(across).min(down) {
        0 => [0, 0],
        _ if across * height <= down * width => [room[0], in_proportion(height, across, width)],
        _ => [in_proportion(width, down, height), room[1]],
    }
}

/// For each of `to` pixels, the first of the `from` that it is made from, and their weights.
///
/// They follow a tent as wide as two of the larger pixels. It has no negative lobes, which would
/// ring. It is cut off at the image's border, so that a cropped shoulder stays opaque.
fn taps(from: u32, to: u32) -> Vec<(usize, Vec<u64>)> {
    // In units of which an old pixel has `2 * to`, and a new one `2 * from`.
    let (from, to) = (u64::from(from), u64::from(to));
    let reach = 2 * from.max(to);
    let taps_of = |at: u64| {
        let centre = (2 * at + 1) * from;
        let near =
            centre.saturating_sub(reach) / (2 * to)..((centre + reach) / (2 * to) + 1).min(from);
        let tent =
            near.clone().map(|old| reach.saturating_sub(centre.abs_diff((2 * old + 1) * to)));
        let (total, mut so_far, mut given) = (u128::from(tent.clone().sum::<u64>()), 0, 0);
        // Rounding the running sum keeps the whole exact.
        let weights = tent.map(|height| {
            so_far += u128::from(height);
            let due = ((so_far * u128::from(WHOLE) + total / 2) / total) as u64;
            due - std::mem::replace(&mut given, due)
        });
        (near.start as usize, weights.collect())
    };
    (0..to).map(taps_of).collect()
}

fn premultiplied(pixel: u32) -> [u64; 4] {
    let [alpha, red, green, blue] = pixel.to_be_bytes().map(u64::from);
    [alpha, red * alpha, green * alpha, blue * alpha]
}

fn add(sum: &mut [u64; 4], part: [u64; 4], weight: u64) {
    sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += part * weight);
}

fn straight([cover, red, green, blue]: [u64; 4]) -> u32 {
    let alpha = (cover + WHOLE * WHOLE / 2) / (WHOLE * WHOLE);
    if alpha == 0 {
        return 0;
    }
    let [red, green, blue] = [red, green, blue].map(|sum| (sum + cover / 2) / cover);
    u32::from_be_bytes([alpha, red, green, blue].map(|it| it as u8))
}

#[cfg(test)]
mod tests {
    use super::{Image, fitted};
    use spritedoll_model::internal::mix;

    fn noise(seed: u64, pixel: impl Fn(u32) -> u32) -> (Image, [u32; 2]) {
        let side = |key, most| (mix(seed, key) % most) as u32 + 1;
        let mut image = Image::new(side(1, 40), side(2, 40));
        (9..).zip(image.pixels_mut()).for_each(|(at, it)| *it = pixel(mix(seed, at) as u32));
        (image, [side(3, 120), side(4, 120)])
    }

    #[test]
    fn one_colour_stays_that_colour_whatever_its_alpha_and_whatever_clear_pixels_hold() {
        for seed in 0..200 {
            let (image, room) = noise(seed, |luck| match luck % 3 {
                0 => luck >> 8,
                _ => luck & 0xFF00_0000 | 0xC8_6432,
            });
            let scaled = fitted(&image, room);
            assert!(scaled.width() <= room[0] && scaled.height() <= room[1]);
            assert!(scaled.width() == room[0] || scaled.height() == room[1]);
            assert!(scaled.pixels().iter().all(|&it| it == 0 || it & 0xFF_FFFF == 0xC8_6432));
        }
    }

    #[test]
    fn an_opaque_image_stays_opaque_to_its_border_and_its_own_size_changes_nothing() {
        for seed in 0..200 {
            let (image, room) = noise(seed, |luck| luck | 0xFF00_0000);
            assert!(fitted(&image, room).pixels().iter().all(|it| it >> 24 == 255));
            let (image, _) = noise(seed, |luck| luck | 0x0100_0000);
            assert_eq!(fitted(&image, [image.width(), image.height()]).pixels(), image.pixels());
        }
    }

    #[test]
    fn shrinking_averages_and_enlarging_blends() {
        let mut stripes = Image::new(64, 4);
        (0..).zip(stripes.pixels_mut()).for_each(|(at, it)| *it = 0xFF00_0000 | (at % 2 * 0xFE));
        assert_eq!(fitted(&stripes, [16, 16]).get(8, 0), 0xFF00_007F);

        let mut step = Image::new(2, 1);
        step.pixels_mut().copy_from_slice(&[0xFF00_0000, 0xFF00_00C8]);
        let blues = Vec::from_iter(fitted(&step, [4, 9]).row(0).iter().map(|it| it & 0xFF));
        assert_eq!(blues, [0, 50, 150, 200]);
    }
}
