//! In a dense crowd most rows of most layers lie behind someone else. A pass from front to back,
//! over bits alone, finds the rows that need drawing.

use crate::shape::{Sheets, drawn_rect};
use spritedoll_kernels::Kernels;
use spritedoll_kernels::planar::{Coverage, prefetch};
use spritedoll_model::{Frame, Layer, Rect};
use spritedoll_store::Store;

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
    pub(crate) fn find(&mut self, store: &Store, frame: &Frame, area: Rect) -> &[Rows] {
        self.rows.clear();
        let view = frame.view().world_rect();
        if frame.cell_area() / WORTHWHILE_OVERDRAW < u64::from(view.width) * u64::from(view.height)
        {
            return &[];
        }
        self.coverage.reset(area.width, area.height);
        let mut sheets = Sheets::new(store);
        let mut ahead = frame.figures_near(area).rev().skip(4);
        let has_arrived = frame.sheets().all(|(pack, sheet)| store.cells(pack, sheet).is_some());
        for figure in frame.figures_near(area).rev() {
            if let Some(later) = ahead.next() {
                prefetch(later.layers);
            }
            // An outline or a mask needs the pixels beside and behind those that show.
            if !has_arrived
                || figure.effects.outline().is_some()
                || !figure.layers.iter().all(Layer::is_plain)
            {
                self.rows.extend(figure.layers.iter().map(|_| ALL_ROWS));
                continue;
            }
            let origin = [figure.position[0] - area.x, figure.position[1] - area.y];
            let is_opaque = figure.effects.opacity() == 255;
            self.rows.extend(figure.layers.iter().rev().map(|layer| {
                let cell = sheets
                    .cells(figure.pack, layer.sheet())
                    .and_then(|cells| cells.get(layer.cell().cell as usize));
                let (Some(cell), [mirrored, false]) = (cell, layer.flip()) else { return ALL_ROWS };
                let rect = drawn_rect(layer, &cell.art);
                let position = [origin[0].wrapping_add(rect.x), origin[1].wrapping_add(rect.y)];
                let rows = self.coverage.reveal(
                    &cell.art,
                    position,
                    mirrored,
                    is_opaque && !cell.art.is_soft(),
                );
                [rows.start, rows.end]
            }));
        }
        &self.rows
    }
}
