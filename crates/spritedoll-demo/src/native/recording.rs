//! Plays a script through the demo's own controls, and encodes what it shows as a GIF.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use spritedoll_demo::Demo;
use spritedoll_input::Control::{self, *};
use spritedoll_input::Device;
use spritedoll_kernels::Image;

const SIZE: [u32; 2] = [416, 234];
const ZOOM: u32 = 2;
/// In hundredths of a second, as GIF counts.
const DELAY: u16 = 9;
/// The palette index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

/// Keys to hold, for how many frames, and how many frames to wait afterwards.
#[rustfmt::skip]
const SCRIPT: &[(&[Control], u32, u32)] = &[
    (&[KeyH], 1, 1),
    (&[KeyA, ArrowRight], 3, 0), (&[KeyD, ArrowLeft], 6, 1),
    (&[Space], 1, 5), (&[Enter], 1, 6),
    (&[KeyA, ArrowRight], 3, 0), (&[KeyS, ArrowDown], 1, 1),
    // The wardrobe: species, weapon, hat, hair style.
    (&[KeyQ], 1, 3), (&[KeyD], 1, 5), (&[KeyD], 1, 2),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyA], 1, 3),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyA], 1, 3), (&[KeyA], 1, 3), (&[KeyA], 1, 3),
    (&[KeyA], 1, 3), (&[KeyA], 1, 1), (&[KeyS], 1, 0), (&[KeyA], 1, 2), (&[KeyA], 1, 3),
    // Eight rows down, to the dyes of the hair and the tunic.
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0),
    (&[KeyA], 1, 2), (&[KeyA], 1, 2), (&[KeyS], 1, 0), (&[KeyD], 1, 2), (&[KeyD], 1, 3),
    (&[KeyQ, Digit3], 1, 4), (&[KeyA, ArrowRight], 3, 0), (&[KeyD, ArrowLeft], 3, 0),
    (&[KeyS, ArrowDown], 1, 1), (&[Space, Enter], 1, 6),
    (&[KeyE, KeyP], 1, 5), (&[KeyE, KeyP], 1, 5), (&[KeyE, KeyP], 1, 5), (&[Digit3], 1, 2),
];

pub(crate) fn record(demo: &mut Demo) -> crate::Result<Vec<u8>> {
    let (mut renderer, mut frames) = (spritedoll_demo::renderer(), Vec::new());
    for &(keys, held, wait) in SCRIPT {
        keys.iter().for_each(|&key| demo.input().press(Device::Keyboard, key));
        for frame in 1..=held + wait {
            demo.update(Duration::from_millis(10) * DELAY.into(), SIZE, &mut None);
            frames.push(crate::still(demo, &mut renderer, [1, 1])?);
            if frame == held {
                keys.iter().for_each(|&key| demo.input().release(Device::Keyboard, key));
            }
        }
    }
    encode(&frames)
}

fn encode(frames: &[Image]) -> crate::Result<Vec<u8>> {
    let (palette, index_of) = palette(frames);
    let [width, height] = SIZE.map(|side| (side * ZOOM) as u16);
    let colors = Vec::from_iter((0..256).flat_map(|n| rgb(palette.get(n).copied().unwrap_or(0))));
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colors)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; frames[0].pixels().len()];
    for frame in frames {
        let changes =
            Vec::from_iter(frame.pixels().iter().zip(&mut shown).map(|(pixel, shown)| {
                let index = index_of[pixel];
                if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
            }));
        let rows = changes.chunks(SIZE[0] as usize).flat_map(|row| [row; ZOOM as usize]);
        let pixels = Vec::from_iter(rows.flatten().flat_map(|&index| [index; ZOOM as usize]));
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        encoder.write_frame(&gif::Frame {
            delay: DELAY,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?)
}

fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// One palette for the whole animation, and each colour's nearest entry. Entries are actual
/// colours, each chosen to remove the most error, so flat areas stay exact.
fn palette(frames: &[Image]) -> (Vec<u32>, HashMap<u32, u8>) {
    let mut counts = BTreeMap::new();
    for run in frames.iter().flat_map(|frame| frame.pixels().chunk_by(|a, b| a == b)) {
        *counts.entry(run[0]).or_insert(0_u64) += run.len() as u64;
    }
    // For each colour: its weight, its distance from its nearest entry, and that entry.
    let mut colors =
        Vec::from_iter(counts.into_iter().map(|(color, count)| (color, count.isqrt(), 1 << 20, 0)));
    let mut palette = Vec::new();
    for index in 0..UNCHANGED {
        let worst = colors.iter().max_by_key(|&&(_, weight, distance, _)| weight * distance);
        let Some(&(chosen, ..)) = worst else { break };
        palette.push(chosen);
        for (color, _, distance, nearest) in &mut colors {
            let new = rgb(*color)
                .into_iter()
                .zip(rgb(chosen))
                .map(|(a, b)| u64::from(a.abs_diff(b)).pow(2))
                .sum();
            if new < *distance {
                (*distance, *nearest) = (new, index);
            }
        }
    }
    (palette, colors.into_iter().map(|(color, _, _, nearest)| (color, nearest)).collect())
}
