//! Frames cut out for a texture: trimmed, with a margin that filtering and shaders can reach into.

use std::collections::{HashMap, VecDeque};

use spritedoll_kernels::{Image, plain};
use spritedoll_model::Rect;
use spritedoll_render::internal::drawn_part;

use crate::baker::Plan;
use crate::pixels::{check_area, crop};
use crate::sheet::BakedFrame;
use crate::{BakeError, Baker, Result};

/// The longest side of an image for an engine. Many GPUs, and canvases on iOS, take no more.
pub(crate) const LONGEST_SIDE: u32 = 4096;

pub(crate) struct Cutouts {
    /// Each distinct picture, margin included.
    pub pictures: Vec<Image>,
    /// Each frame, with its picture's position.
    pub frames: Vec<(usize, BakedFrame)>,
    /// The plan's cell, grown to hold every margin.
    pub cell: Rect,
}

impl Baker {
    pub(crate) fn cutouts(&mut self, plan: &Plan) -> Result<Cutouts> {
        let (mut pictures, mut frames, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        let (mut cell, mut area) = (plan.cell, 0);
        for shot in plan.rows.iter().flat_map(|row| &row.frames) {
            let whole = self.picture(&shot.layers, plan)?;
            // Engines refuse an empty frame.
            let trim =
                drawn_part(&whole).map_or(Rect::new(0, 0, 1, 1), |it| it.grown(self.padding));
            check_side(trim)?;
            let picture = crop(&whole, trim);
            let (mut pixels, trim) =
                (picture.pixels().to_vec(), trim.moved([plan.cell.x, plan.cell.y]));
            // Frames of the same colours may face different ways.
            for map in self.pack.clone().light_maps() {
                pixels.extend(self.map_picture((&shot.layers, plan), map, trim)?.pixels());
            }
            let at = *known.entry((trim.width, pixels)).or_insert_with(|| {
                area += picture.pixels().len() as u64;
                pictures.push(picture);
                pictures.len() - 1
            });
            check_area(area)?;
            cell = cell.union(trim);
            frames.push((at, BakedFrame { trim, ..shot.frame.clone() }));
        }
        frames.iter_mut().for_each(|(_, it)| it.trim = it.trim.moved([-cell.x, -cell.y]));
        Ok(Cutouts { pictures, frames, cell })
    }
}

/// A frame cannot be split between pages.
pub(crate) fn check_side(Rect { width, height, .. }: Rect) -> Result<()> {
    match width.max(height) <= LONGEST_SIDE {
        true => Ok(()),
        false => Err(BakeError::FrameTooLarge(width, height)),
    }
}

/// Gives each transparent pixel the colour of the nearest drawn one. A filter that mixes them then
/// fades the figure's own colour, where black would leave a dark fringe.
pub(crate) fn bleed(image: &mut Image) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels = image.pixels_mut();
    let mut has_color = Vec::from_iter(pixels.iter().map(|&pixel| plain::alpha(pixel) != 0));
    let round = |at: usize| {
        let (x, y) = (at % width, at / width);
        let columns = x.saturating_sub(1)..width.min(x + 2);
        (y.saturating_sub(1)..height.min(y + 2))
            .flat_map(move |y| columns.clone().map(move |x| y * width + x))
    };
    let clear = (0..pixels.len()).filter(|&at| !has_color[at]);
    let mut edge = Vec::from_iter(clear.flat_map(round).filter(|&at| has_color[at]));
    // Where a solid pixel and a shadow are equally near, the solid one shows more in the mix.
    edge.sort_by_key(|&at| std::cmp::Reverse(plain::alpha(pixels[at])));
    let mut queue = VecDeque::from(edge);
    while let Some(at) = queue.pop_front() {
        for next in round(at) {
            if !std::mem::replace(&mut has_color[next], true) {
                pixels[next] = pixels[at] & 0xFF_FFFF;
                queue.push_back(next);
            }
        }
    }
}
