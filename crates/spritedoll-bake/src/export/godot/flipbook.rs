//! What a `SpriteFrames` holds, as plain values, for one that is made while a game runs.

use std::time::Duration;

use spritedoll_kernels::Image;
use spritedoll_model::{LightMap, Rect};
use spritedoll_resolve::Character;

use super::named_for_godot;
use crate::sheet::BakedFrame;
use crate::{Baker, Result, Sheet};

/// The pages and the animations that [`Baker::export`] writes for Godot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flipbook {
    /// The pixels.
    pub pages: Vec<Image>,
    /// The normal map of each page, if the pack has any.
    pub normal_maps: Vec<Image>,
    /// One for each action and direction.
    pub animations: Vec<FlipbookAnimation>,
}

/// One action in one direction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlipbookAnimation {
    /// Such as `walk_down`.
    pub name: String,
    /// If not, its last step stays.
    pub loops: bool,
    /// Its frames, in the order that they play.
    pub steps: Vec<FlipbookStep>,
}

/// One frame of an animation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FlipbookStep {
    /// Its page.
    pub page: usize,
    /// Its part of that page.
    pub region: Rect,
    /// The margins that put the feet at its centre: the left and top ones, then the sum of each pair.
    pub margin: Rect,
    /// How long it shows.
    pub duration: Duration,
}

impl FlipbookStep {
    pub(super) fn of(sheet: &Sheet, (frame, duration): (usize, Duration)) -> Self {
        let BakedFrame { page, position: [x, y], trim, .. } = sheet.frames[frame];
        let padded = sheet.cell.union(sheet.cell.flipped([true, true]));
        let corner = trim.moved([sheet.cell.x - padded.x, sheet.cell.y - padded.y]);
        let (width, height) = (padded.width - trim.width, padded.height - trim.height);
        let region = Rect { x: x as i32, y: y as i32, ..trim };
        Self { page, region, margin: Rect { width, height, ..corner }, duration }
    }
}

impl Baker {
    /// A character's frames for Godot, with no files.
    pub fn flipbook(&mut self, character: &Character) -> Result<Flipbook> {
        let sheet = self.pages(character)?;
        let animations = named_for_godot(&sheet)?.into_iter().map(|it| FlipbookAnimation {
            steps: it.steps.iter().map(|&step| FlipbookStep::of(&sheet, step)).collect(),
            name: it.name,
            loops: it.loops,
        });
        let normal_maps = sheet.map_pages(LightMap::Normal).to_vec();
        Ok(Flipbook { animations: animations.collect(), normal_maps, pages: sheet.pages })
    }
}
