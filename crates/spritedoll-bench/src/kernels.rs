//! Each kernel beside its plain twin and a copy of the same bytes.

use crate::Output;
use crate::timing::{interleaved, time};
use serde_json::json;
use spritedoll::Image;
use spritedoll::kernels::{Kernels, plain};
use std::hint::black_box;

const SIDE: u32 = 128;
const ROUNDS: usize = 400;

pub(crate) fn run(fast: Kernels) -> Output {
    let ramp: Vec<(u32, u32)> = (1..=6).map(|step| (step * 0x20_2020, step * 0x10_2008)).collect();
    // Discs of ramp colours with soft rims, about half covered, as sprites are.
    let art = Image::from_fn(SIDE, SIDE, |x, y| {
        let alpha = match (x % 32).abs_diff(16).pow(2) + (y % 32).abs_diff(16).pow(2) {
            0..150 => 255,
            150..180 => 128,
            _ => return 0,
        };
        (alpha << 24) | ((x * 7 + y * 13) / 5 % 8 * 0x20_2020)
    });
    let (art, ramp, color) = (black_box(&art), black_box(&ramp), black_box(0xC0_8040));
    type Kernel<'a> = &'a dyn Fn(&mut Image);
    let blend = |image: &mut Image| {
        let pairs = image.pixels_mut().iter_mut().zip(art.pixels());
        pairs.for_each(|(back, &front)| *back = plain::over_opaque(*back, front));
    };
    let kernels: [(&str, Kernel<'_>, Kernel<'_>); 4] = [
        ("tint", &|image| fast.tint(image.pixels_mut(), color), &|image| {
            image.pixels_mut().iter_mut().for_each(|p| *p = plain::tint(*p, color))
        }),
        ("ramp", &|image| fast.swap(image.pixels_mut(), ramp), &|image| {
            image.pixels_mut().iter_mut().for_each(|p| *p = plain::swap(*p, ramp))
        }),
        ("blend", &|image| fast.over_opaque(image.pixels_mut(), art.pixels()), &blend),
        ("outline", &|image| *image = fast.outline(image, 0, false), &|image| {
            *image = plain::outline(image, 0, false)
        }),
    ];

    let headings = format!("{} µs | plain µs | memcpy µs | times plain", fast.name());
    let mut output = Output::new(&format!("kernel, {SIDE}x{SIDE} | {headings}"));
    let timed = |kernel: Kernel<'_>| {
        let mut image = art.clone();
        time(|| kernel(black_box(&mut image))) * 1e3
    };
    for (name, vector, twin) in kernels {
        let copy = |image: &mut Image| image.pixels_mut().copy_from_slice(art.pixels());
        let [ours, slow, memcpy] =
            interleaved(ROUNDS, [&mut || timed(vector), &mut || timed(twin), &mut || timed(&copy)]);
        let row = json!({ "workload": "kernels", "kernel": name, "instructions": fast.name(),
            "median_us": ours, "plain_us": slow, "memcpy_us": memcpy });
        output
            .add(format!("{name} | {ours:.1} | {slow:.1} | {memcpy:.1} | {:.1}", slow / ours), row);
    }
    output
}
