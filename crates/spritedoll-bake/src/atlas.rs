use std::collections::HashMap;

use spritedoll_atlas::Packer;
use spritedoll_kernels::Image;
use spritedoll_model::{Effects, Rect};
use spritedoll_resolve::Character;

use crate::baker::{LayersOf, Plan, blank, paste};
use crate::sheet::BakedFrame;
use crate::{BakeError, Baker, Sheet};

/// Transparent pixels between frames, so that filtering never shows a neighbour.
const GUTTER: u32 = 1;

impl Baker {
    /// Frames trimmed and packed, with equal ones stored once. [`Sheet::json`] says where each is.
    pub fn atlas(&mut self, character: &Character) -> Result<Sheet, BakeError> {
        let (plan, effects) = (self.plan(character)?, self.effects);
        self.atlas_of(&plan, &effects, &mut |shot| shot.layers.to_vec())
    }

    pub(crate) fn atlas_of(
        &mut self,
        plan: &Plan,
        effects: &Effects,
        layers: LayersOf<'_>,
    ) -> Result<Sheet, BakeError> {
        let mut pictures = Vec::new();
        let mut known = HashMap::new();
        let mut frames = Vec::new();
        let mut area = 0;
        for shot in plan.rows.iter().flat_map(|row| &row.frames) {
            let whole = self.picture(&layers(shot), effects, plan.cell)?;
            let trim = drawn(&whole);
            let picture = Image::from_fn(trim.width, trim.height, |x, y| {
                whole.get(trim.x + x as i32, trim.y + y as i32)
            });
            let at = *known.entry((trim.width, picture.pixels().to_vec())).or_insert_with(|| {
                area += u64::from(trim.width + GUTTER) * u64::from(trim.height + GUTTER);
                pictures.push(picture);
                pictures.len() - 1
            });
            if area > 1 << 28 {
                return Err(BakeError::TooLarge(area.isqrt(), area.isqrt()));
            }
            frames.push((at, BakedFrame { trim, ..shot.frame.clone() }));
        }
        let mut side = area.isqrt() as u32;
        let positions = loop {
            match pack(&pictures, side) {
                Some(positions) => break positions,
                None if side > 1 << 15 => {
                    return Err(BakeError::TooLarge(side.into(), side.into()));
                }
                None => side += side / 16 + 1,
            }
        };
        let ends = pictures
            .iter()
            .zip(&positions)
            .map(|(picture, [x, y])| [x + picture.width(), y + picture.height()]);
        let [width, height] =
            ends.fold([1, 1], |all, end| [all[0].max(end[0]), all[1].max(end[1])]);
        let mut image = blank(width.into(), height.into())?;
        pictures
            .iter()
            .zip(&positions)
            .for_each(|(picture, &position)| paste(&mut image, picture, position));
        let frames =
            frames.into_iter().map(|(at, frame)| BakedFrame { position: positions[at], ..frame });
        Ok(plan.sheet(image, frames.collect()))
    }
}

/// The rectangle round what is drawn; one pixel if nothing is, since engines refuse empty frames.
fn drawn(image: &Image) -> Rect {
    let rows = (0..image.height()).filter_map(|y| {
        let first = image.row(y).iter().position(|&pixel| pixel != 0)?;
        let last = image.row(y).iter().rposition(|&pixel| pixel != 0)?;
        Some(Rect::from_edges(first as i32, y as i32, last as i32 + 1, y as i32 + 1))
    });
    rows.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1))
}

/// Each picture's place in a square, if they all fit. The tallest go first, to fill shelves evenly.
fn pack(pictures: &[Image], side: u32) -> Option<Vec<[u32; 2]>> {
    let mut order: Vec<usize> = (0..pictures.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse(pictures[at].height()));
    let mut packer = Packer::new(side, side);
    let mut positions = vec![[0, 0]; pictures.len()];
    for at in order {
        let place =
            packer.allocate(pictures[at].width() + GUTTER, pictures[at].height() + GUTTER).ok()?;
        positions[at] = [place.rect.x, place.rect.y];
    }
    Some(positions)
}
