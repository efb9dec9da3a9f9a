//! Where a layer's cells lie on each frame.

use spritedoll_model::def::{CellRef, Frames, Item, MissingFrames};
use spritedoll_model::internal::{Body, CompiledArt, PackExt};
use spritedoll_model::{Pack, Rect};

use crate::timeline::Row;

/// A cell, as one frame shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub cell: CellRef,
    /// The untrimmed cell, from its pivot.
    pub rect: Rect,
    /// Where a track puts the pivot, from the character's origin.
    pub mark: Option<[i32; 2]>,
    pub flip: [bool; 2],
}

impl Place {
    /// A pixel that is measured from the pivot, as measured from the character's origin.
    pub fn on_character(&self, pixel: [i32; 2]) -> [i32; 2] {
        let (pixel, mark) = (self.flipped(pixel), self.mark.unwrap_or_default());
        [pixel[0] + mark[0], pixel[1] + mark[1]]
    }

    /// The reverse of [`Self::on_character`].
    pub fn in_cell(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let mark = self.mark.unwrap_or_default();
        self.flipped([x - mark[0], y - mark[1]])
    }

    fn flipped(&self, pixel: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| if self.flip[axis] { -1 - pixel[axis] } else { pixel[axis] })
    }
}

/// What a layer shows in one row of the timeline.
pub(crate) struct Shown<'a> {
    pub art: &'a CompiledArt,
    /// Whether it is another direction's, mirrored or as a fallback.
    pub is_borrowed: bool,
    /// As far as the art goes.
    pub frames: Vec<Option<Place>>,
}

/// The position of each of an item's layers, less their alternative forms.
pub(crate) fn layers_of(item: &Item) -> impl Iterator<Item = usize> {
    (0..item.layers.len()).filter(|&at| at == 0 || !item.layers[at].alternative)
}

/// A layer's own art for a row, which another action's is not.
pub(crate) fn shown<'a>(
    pack: &'a Pack,
    [item, layer]: [usize; 2],
    body: &Body,
    row: &Row,
) -> Option<Shown<'a>> {
    let (compiled, moment) = (pack.compiled(), (row.action.into(), row.direction, 0));
    let choice = compiled.art(&compiled.item_art[item].layers[layer], body, moment);
    let choice = choice.filter(|choice| choice.fallback.is_none())?;
    let (art, track) =
        (choice.value, choice.value.at.and_then(|at| compiled.track(at, body, moment)));
    let is_mirrored = match &track {
        Some(track) if choice.any_direction => track.mirrored,
        _ => choice.mirrored,
    };
    let place = |frame: u16| {
        let mark = match &track {
            Some(track) => Some((track.value.mark(frame)?, track.mirrored)),
            None => None,
        };
        let cell = art.cell(compiled, frame, mark.map(|(mark, _)| mark))?;
        let [flip_x, flip_y] = mark.map_or([false; 2], |(mark, _)| mark.flip);
        let mark = mark.map(|(mark, is_mirrored)| {
            let [x, y] = mark.position;
            [if is_mirrored { -x } else { x }, y]
        });
        let rect = compiled.sheets[cell.sheet as usize].cell_rect(cell.cell, art.pivot)?;
        Some(Place { cell, rect, mark, flip: [flip_x != is_mirrored, flip_y] })
    };
    let length = match &art.frames {
        _ if art.missing_frames != MissingFrames::Blank => usize::MAX,
        Frames::Run { count, .. } => *count as usize,
        Frames::List(cells) => cells.len(),
        _ => usize::MAX,
    };
    let frames = (0..row.frames.len().min(length) as u16).map(place).collect();
    let is_borrowed = is_mirrored || !choice.any_direction && choice.directions.len() > 1;
    Some(Shown { art, is_borrowed, frames })
}
