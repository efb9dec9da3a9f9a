//! In a dense crowd most rows of most layers lie behind someone else. A pass from front to back,
//! over bits alone, finds the rows that need drawing.

use crate::located::{ALL_ROWS, Rows, drawn_rect, is_plain};
use crate::sheets::Sheets;
use crate::stages::{LOOKAHEAD, prefetch_layers};
use smallvec::SmallVec;
use spritedoll_kernels::Kernels;
use spritedoll_kernels::internal::{Cover, Coverage};
use spritedoll_model::internal::FrameExt;
use spritedoll_model::{Figure, Frame, Rect};

/// The pass pays once figures' cells would cover the view this many times. They are mostly empty.
const WORTHWHILE_OVERDRAW: u64 = 8;

/// How many layers wait for their masks to reach the cache.
const BATCH: usize = 64;

type Covers<'a> = SmallVec<[Cover<'a>; 2 * BATCH]>;

pub(crate) fn is_dense(frame: &Frame) -> bool {
    let view = frame.view().world_rect();
    frame.small_area() / WORTHWHILE_OVERDRAW >= u64::from(view.width) * u64::from(view.height)
}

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
    pub(crate) fn find(&mut self, sheets: &Sheets, frame: &Frame, area: Rect) -> &[Rows] {
        self.rows.clear();
        if !is_dense(frame) {
            return &[];
        }
        self.coverage.reset(area.width, area.height);
        let (figures, covers) = (frame.figures_near(area).rev(), &mut Covers::new());
        let mut ahead = figures.clone().skip(LOOKAHEAD);
        for figure in figures {
            ahead.next().into_iter().for_each(prefetch_layers);
            let (first, listed) = (self.rows.len(), covers.len());
            self.rows.resize(first + figure.layers.len(), ALL_ROWS);
            if add_covers(covers, sheets, &figure, area, first).is_none() {
                covers.truncate(listed);
            }
            if covers.len() >= BATCH {
                self.coverage.reveal(covers, &mut self.rows);
                covers.clear();
            }
        }
        self.coverage.reveal(covers, &mut self.rows);
        &self.rows
    }

    /// How many layers the last search found to be wholly behind others.
    pub(crate) fn hidden_layers(&self) -> usize {
        self.rows.iter().filter(|rows| rows[1] == 0).count()
    }
}

/// Lists a figure's layers from front to back, numbered from `first`. `None` if it must be drawn whole.
#[inline]
fn add_covers<'a>(
    covers: &mut Covers<'a>,
    sheets: &'a Sheets,
    figure: &Figure<'_>,
    area: Rect,
    first: usize,
) -> Option<()> {
    // An outline or a mask needs the pixels beside and behind those that show.
    figure.effects.outline().is_none().then_some(())?;
    let origin = [figure.position[0].wrapping_sub(area.x), figure.position[1].wrapping_sub(area.y)];
    let (sheets, is_opaque) = (sheets.of(figure.pack), figure.effects.opacity() == 255);
    for (at, layer) in (first..).zip(figure.layers.iter().rev()) {
        let cells = sheets.cells(layer.sheet()).filter(|_| is_plain(layer))?;
        let cell = &cells.get(layer.cell().cell as usize)?.art;
        if let [mirrored, false] = layer.flip() {
            let rect = drawn_rect(layer, cell);
            let position = [origin[0].wrapping_add(rect.x), origin[1].wrapping_add(rect.y)];
            covers.push(Cover::new(at, cell, position, mirrored, is_opaque & !cell.is_soft()));
        }
    }
    Some(())
}
