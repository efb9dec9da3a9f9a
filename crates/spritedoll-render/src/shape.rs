use crate::hidden::{ALL_ROWS, Rows};
use smallvec::SmallVec;
use spritedoll_kernels::planar::{Cell, prefetch};
use spritedoll_model::{Figure, Frame, Layer, Pack, Rect, SheetId};
use spritedoll_store::{Store, StoredCell};

/// A layer and its pixels.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) cell: &'a StoredCell,
    /// Its drawn pixels, from the figure's origin.
    pub(crate) rect: Rect,
    /// The rows of those that can show.
    pub(crate) rows: Rows,
}

/// A figure with its pixels found. One is reused for a whole frame.
#[derive(Default)]
pub(crate) struct Shape<'a> {
    pub(crate) pieces: SmallVec<[Piece<'a>; 64]>,
    /// Holds all that it draws, outline included, from the figure's origin.
    pub(crate) rect: Rect,
    /// Whether no layer has a mask, a blend mode, an opacity, or an outline of its own to draw.
    pub(crate) is_plain: bool,
    pub(crate) is_soft: bool,
}

/// Where the drawn pixels of a layer's cell, or of its marks, lie.
#[inline]
pub(crate) fn drawn_rect(layer: &Layer, cell: &Cell) -> Rect {
    let (whole, [flip_x, flip_y]) = (layer.rect(), layer.flip());
    let ([x, y], [width, height]) = (cell.offset().map(i32::from), cell.size().map(i32::from));
    let left = if flip_x { whole.width as i32 - x - width } else { x };
    let top = if flip_y { whole.height as i32 - y - height } else { y };
    Rect::new(whole.x + left, whole.y + top, width as u32, height as u32)
}

impl<'a> Shape<'a> {
    /// Finds a figure's pixels. False if it draws nothing, or if any have yet to arrive.
    pub(crate) fn gather(&mut self, store: &'a Store, figure: &Figure<'a>) -> bool {
        self.gather_shown(figure, &[], |sheet| store.cells(figure.pack, sheet))
    }

    /// `shown` has the rows that show of each layer, front to back, or is empty for all.
    #[inline]
    fn gather_shown(
        &mut self,
        figure: &Figure<'a>,
        shown: &[Rows],
        mut cells_of: impl FnMut(SheetId) -> Option<&'a [StoredCell]>,
    ) -> bool {
        self.pieces.clear();
        let (mut is_plain, mut is_soft) = (true, false);
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        let mut include = |rect: Rect| {
            if rect.width > 0 {
                low = [low[0].min(rect.x), low[1].min(rect.y)];
                high = [
                    high[0].max(rect.x + rect.width as i32),
                    high[1].max(rect.y + rect.height as i32),
                ];
            }
        };
        let is_outlined = figure.effects.outline().is_some();
        let mut shown = shown.iter().rev();
        for layer in figure.layers {
            let rows = shown.next().copied().unwrap_or(ALL_ROWS);
            if rows[1] == 0 {
                continue;
            }
            let Some(cells) = cells_of(layer.sheet()) else { return false };
            let Some(cell) = cells.get(layer.cell().cell as usize) else { continue };
            let rect = drawn_rect(layer, &cell.art);
            self.pieces.push(Piece { layer, cell, rect, rows });
            is_plain &= layer.is_plain();
            is_soft |= cell.art.is_soft();
            if layer.is_mask() {
                continue;
            }
            let [first, end] = rows.map(u32::from);
            include(Rect {
                y: rect.y + first as i32,
                height: end.min(rect.height) - first,
                ..rect
            });
            if let Some(marks) = cell.marks.as_ref().filter(|_| is_outlined) {
                include(drawn_rect(layer, marks));
                is_plain = false;
            }
        }
        (self.is_plain, self.is_soft) = (is_plain, is_soft);
        self.rect = Rect::from_edges(low[0], low[1], high[0], high[1]).grown(is_outlined.into());
        low[0] < high[0]
    }
}

/// How many figures ahead their layers are asked for.
const LOOKAHEAD: usize = 4;
const RECENT_SHEETS: usize = 256;

/// Finds sheets in a store, remembering those that one frame keeps asking for.
pub(crate) struct Sheets<'a> {
    store: &'a Store,
    recent: [(u64, &'a [StoredCell]); RECENT_SHEETS],
}

impl<'a> Sheets<'a> {
    pub(crate) fn new(store: &'a Store) -> Self {
        Self { store, recent: [(0, &[]); RECENT_SHEETS] }
    }

    #[inline]
    pub(crate) fn cells(&mut self, pack: &Pack, sheet: SheetId) -> Option<&'a [StoredCell]> {
        let tag = pack.id() ^ sheet.index() as u64;
        // Sheets of one action are evenly spaced, which a multiplicative hash spreads well.
        let entry =
            &mut self.recent[((sheet.index() as u32).wrapping_mul(0x9E37_79B9) >> 24) as usize];
        if entry.0 != tag {
            *entry = (tag, self.store.cells(pack, sheet)?);
        }
        Some(entry.1)
    }
}

/// Visits, back to front, the figures that draw within a world rectangle, each with that rectangle
/// measured from its origin. Each is `announce`d one visit early, to fetch what its visit will need.
/// `shown` has the rows that show of every layer, front to back, or is empty for all.
#[inline]
pub(crate) fn each_shape<'a>(
    store: &'a Store,
    frame: &'a Frame,
    area: Rect,
    mut shown: &[Rows],
    mut announce: impl FnMut(&Shape<'a>),
    mut visit: impl FnMut(&Figure<'a>, &Shape<'a>, Rect),
) {
    let mut sheets = Sheets::new(store);
    let mut shapes = [Shape::default(), Shape::default()];
    let [mut next, mut current] = shapes.each_mut();
    let (mut ahead, mut waiting) = (frame.figures_near(area).skip(LOOKAHEAD), None);
    for figure in frame.figures_near(area) {
        if let Some(later) = ahead.next() {
            prefetch(later.layers);
        }
        let own;
        (shown, own) = shown.split_at(shown.len().saturating_sub(figure.layers.len()));
        let cells_of = |sheet| sheets.cells(figure.pack, sheet);
        let local = area.moved(figure.position.map(i32::saturating_neg));
        if figure.effects.opacity() == 0
            || !next.gather_shown(&figure, own, cells_of)
            || next.rect.intersection(local).is_empty()
        {
            continue;
        }
        announce(next);
        if let Some((figure, local)) = waiting.replace((figure, local)) {
            visit(&figure, current, local);
        }
        std::mem::swap(&mut next, &mut current);
    }
    if let Some((figure, local)) = waiting {
        visit(&figure, current, local);
    }
}
