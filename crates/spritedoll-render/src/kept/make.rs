//! Flattening the pieces that are new.

use super::{Kept, Piece};
use crate::flatten::Flattener;
use crate::located::LocatedFigure;
use crate::sheets::Sheets;
use crate::stages::Stages;
#[cfg(feature = "threads")]
use rayon::prelude::*;
use spritedoll_model::internal::FrameExt;
use spritedoll_model::{Figure, Frame, Rect};
use std::iter::Zip;
use std::slice::{Iter, IterMut};

/// Pieces whose pictures have yet to be made.
pub(crate) struct Fresh<'a> {
    pub(super) pieces: &'a [Piece],
    pub(super) pictures: &'a mut [Kept],
}

impl<'a> Fresh<'a> {
    pub(crate) fn make(self, flattener: &mut Flattener, sheets: &Sheets, frame: &Frame) {
        let figures = self.pieces.iter().map(|piece| frame.figure(piece.figure as usize));
        Maker { flattener, sheets, left: self.pieces.iter().zip(self.pictures) }.run(figures);
    }

    /// At most this many even shares, none too small to be worth a thread.
    #[cfg(feature = "threads")]
    pub(crate) fn shares(self, most: usize) -> impl IndexedParallelIterator<Item = Fresh<'a>> {
        const FEWEST: usize = 32;
        let size = self.pieces.len().div_ceil(most).max(FEWEST);
        let shares = self.pieces.par_chunks(size).zip(self.pictures.par_chunks_mut(size));
        shares.map(|(pieces, pictures)| Self { pieces, pictures })
    }
}

/// Every figure passes each stage, since the plan has found its art.
struct Maker<'a, 'b> {
    flattener: &'b mut Flattener,
    sheets: &'a Sheets,
    left: Zip<Iter<'b, Piece>, IterMut<'b, Kept>>,
}

impl<'a> Stages<'a> for Maker<'a, '_> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let sheets = self.sheets.of(figure.pack);
        located.locate(figure, &[], |sheet| sheets.cells(sheet))
    }

    #[inline]
    fn prepare(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        located.prefetch(self.sheets, figure);
        located.measure(figure)
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        let Some((piece, kept)) = self.left.next() else { return };
        kept.corner = flatten_piece(self.flattener, figure, located, piece.window);
        kept.picture.pack(&self.flattener.whole);
    }
}

/// Leaves a piece in the flattener, and gives its top left.
pub(super) fn flatten_piece(
    flattener: &mut Flattener,
    figure: &Figure<'_>,
    located: &LocatedFigure<'_>,
    window: Rect,
) -> [i32; 2] {
    let has_border = figure.effects.outline().is_some() && window != located.rect;
    let window = window.grown(has_border.into());
    flattener.flatten_faded(figure, located, window);
    if has_border {
        flattener.whole.erase_border();
    }
    [window.x, window.y]
}
