//! Encodes frames as a small GIF: one palette, and only the pixels that change.

use std::collections::{BTreeMap, HashMap};

use spritedoll_kernels::Image;

const ZOOM: u32 = 2;
/// In hundredths of a second, as GIF counts.
pub(crate) const DELAY: u16 = 9;
/// The palette index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

pub(crate) fn encode(frames: &[Image]) -> crate::Result<Vec<u8>> {
    let (palette, index_of) = palette(frames);
    let size = [frames[0].width(), frames[0].height()];
    let [width, height] = size.map(|side| (side * ZOOM) as u16);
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
        let rows = changes.chunks(size[0] as usize).flat_map(|row| [row; ZOOM as usize]);
        let pixels = Vec::from_iter(rows.flatten().flat_map(|&index| [index; ZOOM as usize]));
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        let dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&gif::Frame { delay: DELAY, dispose, ..frame })?;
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
            let channels = rgb(*color).into_iter().zip(rgb(chosen));
            let new = channels.map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
            if new < *distance {
                (*distance, *nearest) = (new, index);
            }
        }
    }
    (palette, colors.into_iter().map(|(color, _, _, nearest)| (color, nearest)).collect())
}
