//! In a dense crowd most rows of most layers lie behind someone else. A pass from front to back,
//! over bits alone, finds the rows that need drawing.

use crate::shape::{Shape, drawn_rect};
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_kernels::Kernels;
use spritedoll_kernels::planar::{Cover, Coverage};
use spritedoll_model::{Figure, Frame, Layer, Rect};

/// The pass pays once figures' cells would cover the view this many times. They are mostly empty.
const WORTHWHILE_OVERDRAW: u64 = 8;

/// Rows of a layer's drawn pixels.
pub(crate) type Rows = [u16; 2];
pub(crate) const ALL_ROWS: Rows = [0, u16::MAX];

#[derive(Clone, Debug)]
pub(crate) struct Hidden {
    coverage: Coverage,
    /// The rows that show, for every layer near the area, from front to back.
    rows: Vec<Rows>,
}

impl Hidden {
    pub(crate) fn new(kernels: Kernels) -> Self {
        Self { coverage: Coverage::new(kernels), rows: Vec::new() }
    }

    /// The rows that show of each layer near a world rectangle, front to back; or none, if the
    /// crowd is too thin for it to matter.
    pub(crate) fn find(&mut self, sheets: &Sheets, frame: &Frame, area: Rect) -> &[Rows] {
        self.rows.clear();
        let view = frame.view().world_rect();
        if frame.cell_area() / WORTHWHILE_OVERDRAW < u64::from(view.width) * u64::from(view.height)
        {
            return &[];
        }
        self.coverage.reset(area.width, area.height);
        Search { hidden: self, sheets, area }.run(frame.figures_near(area).rev());
        &self.rows
    }
}

struct Search<'a, 'b> {
    hidden: &'b mut Hidden,
    sheets: &'a Sheets,
    area: Rect,
}

impl<'a> Stages<'a> for Search<'a, '_> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, shape: &mut Shape<'a>) -> bool {
        let sheets = self.sheets.of(figure.pack);
        // An outline or a mask needs the pixels beside and behind those that show.
        shape.is_plain = figure.effects.outline().is_none()
            && figure.layers.iter().all(Layer::is_plain)
            && shape.locate(figure, &[], |sheet| sheets.cells(sheet))
            && shape.pieces.len() == figure.layers.len();
        true
    }

    #[inline]
    fn prepare(&mut self, _: &Figure<'a>, shape: &mut Shape<'a>) -> bool {
        shape.pieces.iter().for_each(|piece| piece.cell.art.prefetch_masks());
        true
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, shape: &Shape<'a>) {
        let Hidden { coverage, rows } = self.hidden;
        let start = rows.len();
        rows.resize(start + figure.layers.len(), ALL_ROWS);
        if !shape.is_plain {
            return;
        }
        let origin = [figure.position[0] - self.area.x, figure.position[1] - self.area.y];
        let is_opaque = figure.effects.opacity() == 255;
        let pieces = shape.pieces.iter().rev().zip(&mut rows[start..]);
        coverage.reveal(pieces.filter(|(piece, _)| !piece.layer.flip()[1]).map(|(piece, rows)| {
            let (cell, rect) = (&piece.cell.art, drawn_rect(piece.layer, &piece.cell.art));
            let position = [origin[0].wrapping_add(rect.x), origin[1].wrapping_add(rect.y)];
            let hides = is_opaque && !cell.is_soft();
            (Cover { cell, position, mirrored: piece.layer.flip()[0], hides }, rows)
        }));
    }
}
