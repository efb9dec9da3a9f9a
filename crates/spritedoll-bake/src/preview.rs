use std::time::Duration;

use spritedoll_kernels::{Kernels, plain};
use spritedoll_model::Color;
use spritedoll_resolve::Character;

use crate::baker::Row;
use crate::error::encode;
use crate::pixels::{blank, paste};
use crate::{Baker, Result};

/// Browsers slow any shorter frame to a tenth of a second.
const SHORTEST_CENTISECONDS: u128 = 2;

impl Baker {
    /// A looping GIF that plays each action once, with its directions side by side.
    ///
    /// A GIF has no translucency: without a `background`, pixels less than half opaque are left out.
    pub fn gif(
        &mut self,
        character: &Character,
        zoom: u32,
        background: Option<Color>,
    ) -> Result<Vec<u8>> {
        let (plan, zoom) = (self.plan(character)?, zoom.max(1));
        let actions: Vec<_> = plan.rows.chunk_by(|a, b| a.action == b.action).collect();
        let columns = actions.iter().map(|rows| rows.len()).max().unwrap_or(1) as u64;
        let size = [columns * u64::from(plan.cell.width), plan.cell.height.into()];
        let [width, height] = size.map(|side| side.saturating_mul(zoom.into()));
        let (Ok(width), Ok(height), ..=0x1000_0000) =
            (u16::try_from(width), u16::try_from(height), width.saturating_mul(height))
        else {
            let size = format!("{width}x{height}");
            return Err(encode(format!("{size} is too large for a GIF; use a smaller zoom")));
        };
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(encode)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encode)?;
        // Rounding the running total, not each frame, keeps the speed right.
        let (mut elapsed, mut written) = (Duration::ZERO, 0);
        for rows in actions {
            for (frames, duration) in steps_together(rows) {
                elapsed += duration;
                let delay = ((elapsed.as_micros() + 5000) / 10_000).saturating_sub(written);
                if delay < SHORTEST_CENTISECONDS && written > 0 {
                    continue;
                }
                let delay = delay.max(SHORTEST_CENTISECONDS);
                written += delay;
                let mut image = blank(size[0], size[1])?;
                for ((column, row), frame) in (0..).zip(rows).zip(frames) {
                    let picture = self.picture(&row.frames[usize::from(frame)].layers, &plan)?;
                    paste(&mut image, &picture, [column * plan.cell.width, 0]);
                }
                for pixel in image.pixels_mut() {
                    *pixel = match background {
                        Some(color) => plain::over_opaque(color.to_hex(), *pixel) | 0xFF00_0000,
                        None if *pixel >> 24 < 128 => 0,
                        None => *pixel | 0xFF00_0000,
                    };
                }
                let mut rgba = Kernels::detect().zoom(&image, zoom).to_rgba();
                let mut frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, 10);
                frame.delay = delay.try_into().unwrap_or(u16::MAX);
                frame.dispose = gif::DisposalMethod::Background;
                encoder.write_frame(&frame).map_err(encode)?;
            }
        }
        encoder.into_inner().map_err(encode)
    }
}

/// Each direction's frame, and how long until any changes. Shorter ones loop until the longest ends.
fn steps_together(rows: &[Row]) -> impl Iterator<Item = (Vec<u16>, Duration)> {
    let all: Vec<Vec<_>> = rows.iter().map(|row| row.tag.clip.steps().collect()).collect();
    let round = |steps: &Vec<(u16, Duration)>| steps.iter().map(|step| step.1).sum();
    let mut left: Duration = all.iter().map(round).max().unwrap_or_default();
    // For each row, its step and how much of that has passed.
    let mut places = vec![(0, Duration::ZERO); all.len()];
    let most = all.iter().map(Vec::len).sum::<usize>() * 64;
    let next = move || {
        let now = || all.iter().zip(&places).map(|(steps, place)| (steps[place.0], place.1));
        let frames = now().map(|((frame, _), _)| frame).collect();
        let duration = now().map(|((_, lasts), passed)| lasts - passed).min()?.min(left);
        left -= duration;
        for (steps, (step, passed)) in all.iter().zip(&mut places) {
            *passed += duration;
            if *passed == steps[*step].1 {
                (*step, *passed) = ((*step + 1) % steps.len(), Duration::ZERO);
            }
        }
        (!duration.is_zero()).then_some((frames, duration))
    };
    // One direction could be a million times as fast as another.
    std::iter::from_fn(next).take(most)
}
