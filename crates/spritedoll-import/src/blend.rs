//! Blend modes. Those that Aseprite has are rounded as it rounds them, so that a picture equals its
//! own export.

use std::cmp::{Ordering, max_by, min_by};

use crate::Bitmap;

type Rgb = [i32; 3];

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Normal,
    /// From the back's and the front's value of each of red, green and blue apart.
    Each(fn(i32, i32) -> i32),
    /// From their whole colours, as fractions.
    Whole(fn([f64; 3], [f64; 3]) -> [f64; 3]),
}

pub(crate) fn mode(name: &str) -> Option<Mode> {
    use Mode::{Each, Normal, Whole};
    Some(match name {
        "normal" => Normal,
        "multiply" => Each(scale),
        "screen" => Each(screen),
        "overlay" => Each(|back, front| hard_light(front, back)),
        "darken" => Each(i32::min),
        "lighten" => Each(i32::max),
        "colordodge" => Each(dodge),
        "colorburn" => Each(burn),
        "hardlight" => Each(hard_light),
        "softlight" => Each(soft_light),
        "difference" => Each(|back, front| (back - front).abs()),
        "exclusion" => Each(|back, front| back + front - 2 * scale(back, front)),
        "hue" => Whole(|back, front| lit_as(saturated_as(front, back), back)),
        "saturation" => Whole(|back, front| lit_as(saturated_as(back, front), back)),
        "color" => Whole(|back, front| lit_as(front, back)),
        "luminosity" => Whole(lit_as),
        "addition" => Each(|back, front| (back + front).min(255)),
        "subtract" => Each(|back, front| (back - front).max(0)),
        "divide" => Each(divide),
        "linearburn" => Each(|back, front| (back + front - 255).max(0)),
        "vividlight" => Each(vivid_light),
        "linearlight" => Each(|back, front| (back + 2 * front - 256).clamp(0, 255)),
        "pinlight" => Each(|back, front| back.clamp(2 * front - 256, 2 * front)),
        "hardmix" => Each(|back, front| 255 * i32::from(back + front + back / 128 > 255)),
        "darkercolor" => Whole(|back, front| min_by(back, front, by_luminosity)),
        "lightercolor" => Whole(|back, front| max_by(back, front, by_luminosity)),
        _ => return None,
    })
}

impl Mode {
    /// The colour that shows where both are opaque.
    pub(crate) fn mix(self, below: Rgb, above: Rgb) -> Rgb {
        match self {
            Self::Normal => above,
            Self::Each(blend) => each(below, above, blend),
            Self::Whole(blend) => {
                let [below, above] = [below, above].map(|rgb| rgb.map(|it| f64::from(it) / 255.0));
                blend(below, above).map(|it| (it * 255.0) as i32)
            }
        }
    }
}

pub(crate) fn is_known(name: &str) -> bool {
    mode(name).is_some()
}

impl Bitmap {
    /// Lays a picture of the same size over this one. `blend_mode` is as in
    /// [`AsepriteLayer`](crate::AsepriteLayer); an unknown one is taken as normal.
    pub fn blend(&mut self, front: &Self, blend_mode: &str, opacity: u8) {
        let mode = mode(blend_mode).unwrap_or(Mode::Normal);
        for (back, front) in self.rgba.as_chunks_mut().0.iter_mut().zip(front.rgba.as_chunks().0) {
            *back = pixel(*back, *front, mode, opacity);
        }
    }
}

pub(crate) fn pixel(back: [u8; 4], front: [u8; 4], mode: Mode, opacity: u8) -> [u8; 4] {
    let split = |[r, g, b, a]: [u8; 4]| ([r, g, b].map(i32::from), i32::from(a));
    let ((below, back_alpha), (above, alpha)) = (split(back), split(front));
    let alpha = scale(alpha, opacity.into());
    if alpha == 0 {
        return back;
    }
    let total = alpha + back_alpha - scale(back_alpha, alpha);
    let over = |color: Rgb| each(below, color, |back, front| back + (front - back) * alpha / total);
    let blended = mode.mix(below, above);
    // The mode counts for less where there is less to blend with.
    let toward = |from: Rgb, share| each(from, over(blended), |a, b| a + scale(b - a, share));
    let [r, g, b] = toward(toward(over(above), back_alpha), scale(back_alpha, alpha));
    [r, g, b, total].map(|it| it.clamp(0, 255) as u8)
}

fn each(a: Rgb, b: Rgb, combine: impl Fn(i32, i32) -> i32) -> Rgb {
    [0, 1, 2].map(|at| combine(a[at], b[at]))
}

/// `value * share / 255`. A negative value rounds differently from its opposite.
fn scale(value: i32, share: i32) -> i32 {
    let product = value * share + 128;
    (product + (product >> 8)) >> 8
}

fn divide(back: i32, front: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= front => 255,
        _ => (back * 255 + front / 2) / front,
    }
}

fn dodge(back: i32, front: i32) -> i32 {
    divide(back, 255 - front)
}

fn burn(back: i32, front: i32) -> i32 {
    255 - divide(255 - back, front)
}

fn vivid_light(back: i32, front: i32) -> i32 {
    match front {
        0 | 255 => front,
        ..128 => burn(back, 2 * front),
        _ => dodge(back, 2 * front - 255),
    }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - scale(back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { scale(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let [back, front] = [back, front].map(|it| f64::from(it) / 255.0);
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let reach = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    ((back + (2.0 * front - 1.0) * reach) * 255.0).round() as i32
}

fn range([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturated_as(color: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let ((least, most), (low, high)) = (range(color), range(other));
    color.map(|it| if most > least { (it - least) * (high - low) / (most - least) } else { 0.0 })
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn by_luminosity(a: &[f64; 3], b: &[f64; 3]) -> Ordering {
    luminosity(*a).total_cmp(&luminosity(*b))
}

fn lit_as(color: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let color = color.map(|it| it + (luminosity(other) - luminosity(color)));
    let (grey, (least, most)) = (luminosity(color), range(color));
    // What falls out of range is drawn toward the grey of the same luminosity.
    color.map(|it| match () {
        () if least < 0.0 => grey + (it - grey) * grey / (grey - least),
        () if most > 1.0 => grey + (it - grey) * (1.0 - grey) / (most - grey),
        () => it,
    })
}
