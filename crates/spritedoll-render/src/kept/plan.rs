//! Cutting a frame into pieces, and finding which of their pictures are new.

use super::{Cache, Piece};
use crate::keys::{key_of_effects, pair};
use crate::located::{LocatedFigure, drawn_rect};
use crate::sheets::Sheets;
use crate::stages::{LOOKAHEAD, prefetch_layers};
use spritedoll_model::internal::{FrameExt, LayerExt, mix, mix_all};
use spritedoll_model::{Effects, Figure, Frame, Rect};

/// A figure with a side longer than this is kept in slices. A blink then makes only one of them
/// again, and figures that are alike in a slice share it.
const LONGEST_WHOLE: u32 = 160;
/// One of the grid of slices, from a figure's origin.
const SLICE: Rect = Rect::new(-256, 0, 512, 64);

#[derive(Debug, Default)]
pub(super) struct Plan {
    /// Back to front.
    pub(super) pieces: Vec<Piece>,
    /// Each figure as if it were one piece.
    wholes: Vec<Piece>,
    /// The reach and the key of each layer of a large figure.
    layers: Vec<(Rect, u64)>,
}

impl Plan {
    /// Lists the pieces that show in a world rectangle, and finds those that have pictures.
    pub(super) fn list(&mut self, cache: &mut Cache, sheets: &Sheets, frame: &Frame, area: Rect) {
        let (mut ahead, window) = (frame.figures().skip(LOOKAHEAD), frame.bounds());
        self.wholes.clear();
        self.wholes.extend((0..).zip(frame.figures()).map(|(at, figure)| {
            ahead.next().into_iter().for_each(prefetch_layers);
            let key = figure.layers.iter().map(LayerExt::key_in_place).fold(seed(&figure), join);
            Piece { key, slot: None, figure: at, origin: figure.position, window }
        }));
        // In a loop of its own, many lookups wait for memory at once.
        self.wholes.iter_mut().for_each(|piece| piece.slot = cache.find(piece.key));
        self.pieces.clear();
        let located = &mut LocatedFigure::default();
        for (at, figure) in frame.figures().enumerate() {
            let (piece, listed) = (self.wholes[at], self.pieces.len());
            if piece.slot.is_some() {
                self.pieces.push(piece);
            } else if figure.effects.opacity() > 0 && located.gather_held(sheets, &figure) {
                let view = area.moved(piece.origin.map(i32::saturating_neg));
                self.add_figure(piece, &figure, located, view);
                for piece in &mut self.pieces[listed..] {
                    piece.slot = cache.find(piece.key);
                }
            }
        }
    }

    fn add_figure(
        &mut self,
        piece: Piece,
        figure: &Figure<'_>,
        located: &LocatedFigure<'_>,
        view: Rect,
    ) {
        let (rect, shown) = (located.rect, located.rect.intersection(view));
        if shown.is_empty() {
            return;
        }
        if rect.width.max(rect.height) > LONGEST_WHOLE {
            return self.add_slices(piece, figure, located, shown);
        }
        // A layer whose image failed may be there on another try, so the key leaves it out.
        let keys = located.layers.iter().map(|found| found.layer.key_in_place());
        self.pieces.push(Piece { key: keys.fold(seed(figure), join), window: rect, ..piece });
    }

    fn add_slices(
        &mut self,
        piece: Piece,
        figure: &Figure<'_>,
        located: &LocatedFigure<'_>,
        shown: Rect,
    ) {
        let margin = figure.effects.outline().is_some().into();
        self.layers.clear();
        self.layers.extend(located.layers.iter().map(|found| {
            let marks = found.cell.marks().map(|marks| drawn_rect(found.layer, marks));
            let reach = found.rect.union(marks.unwrap_or_default()).grown(margin);
            // A mask that keeps also changes all that lies outside it.
            (if found.layer.is_mask() { located.rect } else { reach }, found.layer.key_in_place())
        }));
        let steps = |from: i32, to: i32, first: i32, step: u32| {
            (from - (from - first).rem_euclid(step as i32)..to).step_by(step as usize)
        };
        for y in steps(shown.y, shown.bottom(), SLICE.y, SLICE.height) {
            for x in steps(shown.x, shown.right(), SLICE.x, SLICE.width) {
                let slice = Rect { x, y, ..SLICE };
                let (mut key, mut window) = (mix(seed(figure), pair([x, y])), Rect::default());
                for &(reach, layer) in &self.layers {
                    let part = reach.intersection(slice);
                    if !part.is_empty() {
                        (key, window) = (join(key, layer), window.union(part));
                    }
                }
                if !window.is_empty() {
                    self.pieces.push(Piece { key, window, ..piece });
                }
            }
        }
    }
}

/// What a figure's keys start from.
#[inline]
fn seed(figure: &Figure<'_>) -> u64 {
    match figure.effects {
        &Effects::NONE => figure.pack.id(),
        effects => mix_all(figure.pack.id(), [key_of_effects(effects), effects.opacity().into()]),
    }
}

/// Layers' keys are well mixed already, so this only has to tell their order.
#[inline]
fn join(key: u64, layer: u64) -> u64 {
    (key.rotate_left(29) ^ layer).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
