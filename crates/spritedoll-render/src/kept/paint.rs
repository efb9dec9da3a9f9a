//! Putting the pieces on the screen.

use super::make::flatten_piece;
use super::{Keeper, Piece};
use crate::band::Band;
use crate::flatten::Flattener;
use crate::located::LocatedFigure;
use crate::sheets::Sheets;
use spritedoll_kernels::internal::prefetch_one;
use spritedoll_model::Frame;
use spritedoll_model::internal::FrameExt;

/// How many pieces ahead their pictures are looked up.
const LOOKAHEAD: usize = 6;

impl Keeper {
    /// Draws the pieces that cross a band.
    pub(crate) fn paint(
        &self,
        flattener: &mut Flattener,
        sheets: &Sheets,
        frame: &Frame,
        band: &mut Band<'_, '_>,
    ) {
        let (area, located) = (band.area, &mut LocatedFigure::default());
        let on_band = |piece: &Piece, corner: [i32; 2]| {
            let world = [0, 1].map(|axis| piece.origin[axis].saturating_add(corner[axis]));
            [world[0].saturating_sub(area.x), world[1].saturating_sub(area.y)]
        };
        let kept_at = |at: usize| self.plan.pieces.get(at)?.slot.map(|slot| self.cache.get(slot));
        for (at, piece) in self.plan.pieces.iter().enumerate() {
            let top = piece.origin[1].saturating_add(piece.window.y);
            if top >= area.bottom() || top.saturating_add_unsigned(piece.window.height) <= area.y {
                continue;
            }
            kept_at(at + LOOKAHEAD).into_iter().for_each(prefetch_one);
            if let Some(kept) = kept_at(at) {
                let position = on_band(piece, kept.corner);
                band.fill_to(position[1].saturating_add(kept.picture.size()[1].into()));
                let next = kept_at(at + 1).unwrap_or(kept);
                kept.picture.blit(band.kernels, band.surface, position, &next.picture);
                continue;
            }
            // The cache had no room for it.
            let figure = frame.figure(piece.figure as usize);
            located.gather_held(sheets, &figure);
            let position = on_band(piece, flatten_piece(flattener, &figure, located, piece.window));
            band.fill_to(position[1].saturating_add_unsigned(flattener.whole.size()[1]));
            flattener.whole.blit(band.surface, position);
        }
    }
}
