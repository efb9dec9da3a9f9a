//! In a dense crowd most rows of most layers lie behind someone else. A pass from front to back,
//! over bits alone, finds the rows that need drawing.

use crate::extent::Extent;
use crate::located::{ALL_ROWS, LocatedFigure, Rows, drawn_rect, is_plain};
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_kernels::Kernels;
use spritedoll_kernels::internal::{Cover, Coverage};
use spritedoll_model::{Figure, Frame, Rect};

/// The pass pays once figures' cells would cover the view this many times. They are mostly empty.
const WORTHWHILE_OVERDRAW: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Occlusion {
    coverage: Coverage,
    /// The rows that show, for every layer near the area, from front to back.
    rows: Vec<Rows>,
}

impl Occlusion {
    pub(crate) fn new(kernels: Kernels) -> Self {
        Self { coverage: Coverage::new(kernels), rows: Vec::new() }
    }

    /// The rows that show of each layer near a world rectangle, front to back; or none, if the
    /// crowd is too thin for it to matter.
    pub(crate) fn find(
        &mut self,
        sheets: &Sheets,
        frame: &Frame,
        extent: Extent,
        area: Rect,
    ) -> &[Rows] {
        self.rows.clear();
        let view = frame.view().world_rect();
        if extent.cell_area / WORTHWHILE_OVERDRAW < u64::from(view.width) * u64::from(view.height) {
            return &[];
        }
        self.coverage.reset(area.width, area.height);
        Search { occlusion: self, sheets, area }.run(extent.figures_near(frame, area).rev());
        &self.rows
    }

    /// How many layers the last search found to be wholly behind others.
    pub(crate) fn hidden_layers(&self) -> usize {
        self.rows.iter().filter(|rows| rows[1] == 0).count()
    }
}

struct Search<'a, 'b> {
    occlusion: &'b mut Occlusion,
    sheets: &'a Sheets,
    area: Rect,
}

impl<'a> Stages<'a> for Search<'a, '_> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let sheets = self.sheets.of(figure.pack);
        // An outline or a mask needs the pixels beside and behind those that show.
        located.is_plain = figure.effects.outline().is_none()
            && figure.layers.iter().all(is_plain)
            && located.locate(figure, &[], |sheet| sheets.cells(sheet))
            && located.layers.len() == figure.layers.len();
        true
    }

    #[inline]
    fn prepare(&mut self, _: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        located.layers.iter().for_each(|found| found.cell.art.prefetch_masks());
        true
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        let Occlusion { coverage, rows } = self.occlusion;
        let start = rows.len();
        rows.resize(start + figure.layers.len(), ALL_ROWS);
        if !located.is_plain {
            return;
        }
        let origin = [figure.position[0] - self.area.x, figure.position[1] - self.area.y];
        let is_opaque = figure.effects.opacity() == 255;
        let layers = located.layers.iter().rev().zip(&mut rows[start..]);
        coverage.reveal(layers.filter(|(found, _)| !found.layer.flip()[1]).map(|(found, rows)| {
            let (cell, rect) = (&found.cell.art, drawn_rect(found.layer, &found.cell.art));
            let position = [origin[0].wrapping_add(rect.x), origin[1].wrapping_add(rect.y)];
            let hides = is_opaque && !cell.is_soft();
            (Cover { cell, position, mirrored: found.layer.flip()[0], hides }, rows)
        }));
    }
}
