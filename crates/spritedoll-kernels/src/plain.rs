//! The definition of every kernel, one pixel at a time.

use crate::Image;

/// `a * b / 255`, rounded to nearest.
#[inline]
pub const fn mul(a: u8, b: u8) -> u8 {
    ((a as u32 * b as u32 + 127) / 255) as u8
}

/// A pixel's alpha.
#[inline]
pub const fn alpha(pixel: u32) -> u8 {
    (pixel >> 24) as u8
}

/// A pixel from its bytes of red, green, blue and alpha.
#[inline]
pub const fn from_rgba(bytes: [u8; 4]) -> u32 {
    u32::from_be_bytes(bytes).rotate_right(8)
}

/// A pixel as bytes of red, green, blue and alpha.
#[inline]
pub const fn to_rgba(pixel: u32) -> [u8; 4] {
    pixel.rotate_left(8).to_be_bytes()
}

#[inline]
fn each_color(a: u32, b: u32, combine: impl Fn(u32, u32) -> u32) -> u32 {
    let at = |shift: u32| combine(a >> shift & 255, b >> shift & 255) << shift;
    at(16) | at(8) | at(0)
}

/// Multiplies a pixel by a colour. Alpha is never tinted.
#[inline]
pub fn tint(pixel: u32, color: u32) -> u32 {
    pixel & 0xFF00_0000 | each_color(pixel, color, |a, b| mul(a as u8, b as u8).into())
}

/// Replaces a pixel's colour by the one that it is first paired with, if any. Swaps never chain.
#[inline]
pub fn swap(pixel: u32, pairs: &[(u32, u32)]) -> u32 {
    let pair = pairs.iter().find(|(from, _)| (from ^ pixel) << 8 == 0);
    pair.map_or(pixel, |(_, to)| pixel & 0xFF00_0000 | to & 0xFF_FFFF)
}

/// Moves a pixel's colour `amount`/255 of the way to `color`, keeping its alpha.
#[inline]
pub fn mix(pixel: u32, color: u32, amount: u8) -> u32 {
    let amount = u32::from(amount);
    pixel & 0xFF00_0000
        | each_color(pixel, color, |a, b| (a * (255 - amount) + b * amount + 127) / 255)
}

/// The shares of red, green and blue in [`brightness`], of 256.
pub(crate) const BRIGHTNESS: [u16; 3] = [77, 150, 29];

/// How bright a pixel's colour is. That of a grey is its value.
#[inline]
pub fn brightness(pixel: u32) -> u8 {
    let shares = to_rgba(pixel).into_iter().zip(BRIGHTNESS);
    ((shares.map(|(value, share)| u16::from(value) * share).sum::<u16>() + 128) >> 8) as u8
}

/// The colour for a brightness, where that of each colour of `source` gives the colour of `ramp` at
/// the same position.
///
/// Colours blend between those stops. Below the darkest they fade to black, and above the brightest
/// they gain as much as the brightness does. With no source the stops are evenly spaced, and a
/// single one is at 128.
pub fn gradient(source: &[u32], ramp: &[u32], level: u8) -> u32 {
    let count = if source.is_empty() { ramp.len() } else { source.len() };
    let stops = (0..count).map(|at| match source.get(at) {
        Some(&color) => (u32::from(brightness(color)), ramp.get(at).copied().unwrap_or(color)),
        None => ((255 * at).checked_div(count - 1).unwrap_or(128) as u32, ramp[at]),
    });
    let level = u32::from(level);
    let below = stops.clone().filter(|stop| stop.0 <= level).min_by_key(|stop| level - stop.0);
    let (low, dark) = below.unwrap_or((0, 0));
    let Some((high, light)) = stops.filter(|stop| stop.0 > level).min_by_key(|stop| stop.0) else {
        return each_color(dark, 0, |dark, _| (dark + level - low).min(255));
    };
    let span = high - low;
    each_color(dark, light, |a, b| (a * (high - level) + b * (level - low) + span / 2) / span)
}

/// A pixel of a mask or a map, with its alpha as a share of the art's under it. So one that is as
/// soft at the edges as its art still covers them wholly.
#[inline]
pub fn over_art(pixel: u32, art: u32) -> u32 {
    match (255 * u32::from(alpha(pixel))).checked_div(alpha(art).into()) {
        None | Some(0) => 0,
        Some(share) => share.min(255) << 24 | pixel & 0xFF_FFFF,
    }
}

/// The part of a dye mask that belongs to one channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskRegion {
    /// As much of each pixel as the mask has red.
    Red,
    /// As much as it has green.
    Green,
    /// As much as it has blue.
    Blue,
    /// The pixels of just this colour.
    Color(u32),
    /// None of it.
    Nowhere,
}

/// How much of a pixel belongs to a region, out of 255.
pub fn masked(mask: u32, region: MaskRegion) -> u8 {
    let [red, green, blue, alpha] = to_rgba(mask);
    match region {
        MaskRegion::Red => mul(red, alpha),
        MaskRegion::Green => mul(green, alpha),
        MaskRegion::Blue => mul(blue, alpha),
        MaskRegion::Color(color) if color == mask & 0xFF_FFFF => alpha,
        MaskRegion::Color(_) | MaskRegion::Nowhere => 0,
    }
}

/// Gives each colour its amount of a pixel, for as long as any of 255 is left. It rounds once.
pub fn shared(pixel: u32, colors: impl IntoIterator<Item = (u32, u8)>) -> u32 {
    let (mut left, mut sums) = (255, [127; 3]);
    for (color, amount) in colors.into_iter().chain([(pixel, 255)]) {
        let amount = u32::from(amount).min(left);
        sums.iter_mut().zip(to_rgba(color)).for_each(|(sum, it)| *sum += u32::from(it) * amount);
        left -= amount;
    }
    let [red, green, blue] = sums.map(|sum| (sum / 255) as u8);
    from_rgba([red, green, blue, alpha(pixel)])
}

/// Multiplies a pixel's alpha by `opacity`.
#[inline]
pub fn fade(pixel: u32, opacity: u8) -> u32 {
    pixel & 0xFF_FFFF | u32::from(mul(alpha(pixel), opacity)) << 24
}

/// `front` over `back`, both with straight alpha, rounding once.
#[inline]
pub fn over(back: u32, front: u32) -> u32 {
    let front_weight = 255 * u32::from(alpha(front));
    let back_weight = u32::from(alpha(back)) * u32::from(255 - alpha(front));
    let total = front_weight + back_weight;
    if total == 0 {
        return 0;
    }
    let color =
        each_color(back, front, |b, f| (front_weight * f + back_weight * b + total / 2) / total);
    ((total + 127) / 255) << 24 | color
}

/// `front` over a `0x00RRGGBB` background.
#[inline]
pub fn over_opaque(back: u32, front: u32) -> u32 {
    if alpha(front) == 0 { back } else { mix(back & 0xFF_FFFF, front, alpha(front)) }
}

/// `front` over `back` in multiply mode. Where `back` is translucent, the result lies between the
/// normal and the multiplied one, with the two weightings that Aseprite gives them.
#[inline]
pub fn multiply_over(back: u32, front: u32) -> u32 {
    let (back_alpha, front_alpha) = (i32::from(alpha(back)), i32::from(alpha(front)));
    if back_alpha == 0 {
        return over(back, front);
    }
    // Aseprite truncates toward `back` here; rounding instead leaves pixels 2 away from its own.
    let total = back_alpha + front_alpha - i32::from(mul(alpha(back), alpha(front)));
    let toward = |color: u32| {
        [16, 8, 0].into_iter().fold((total as u32) << 24, |pixel, shift| {
            let [from, to] = [back, color].map(|pixel| (pixel >> shift & 0xFF) as i32);
            pixel | ((from + (to - from) * front_alpha / total) as u32) << shift
        })
    };
    let product = toward(tint(front, back));
    let first = mix(toward(front), product, alpha(back));
    mix(first, product, mul(alpha(back), alpha(front)))
}

/// An image one pixel larger on every side, with `color` on each empty pixel beside a drawn one.
pub fn outline(image: &Image, color: u32, diagonals: bool) -> Image {
    let drawn = |x: i32, y: i32| alpha(image.get(x - 1, y - 1)) != 0;
    Image::from_fn(image.width() + 2, image.height() + 2, |x, y| {
        let (x, y) = (x as i32, y as i32);
        let touches = neighbours(diagonals).iter().any(|[dx, dy]| drawn(x + dx, y + dy));
        if touches && !drawn(x, y) { 0xFF00_0000 | color } else { image.get(x - 1, y - 1) }
    })
}

/// The steps from a pixel to those beside it.
pub fn neighbours(diagonals: bool) -> &'static [[i32; 2]] {
    const ALL: [[i32; 2]; 8] =
        [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    &ALL[..if diagonals { 8 } else { 4 }]
}
