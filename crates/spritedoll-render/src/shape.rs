use smallvec::SmallVec;
use spritedoll_kernels::planar::{Cell, prefetch};
use spritedoll_model::{Figure, Frame, Layer, Rect, SheetId};
use spritedoll_store::{Store, StoredCell};

/// A layer and its pixels.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) cell: &'a StoredCell,
    /// Its drawn pixels, from the figure's origin.
    pub(crate) rect: Rect,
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
    #[inline]
    pub(crate) fn gather(&mut self, store: &'a Store, figure: &Figure<'a>) -> bool {
        self.gather_from(figure, |sheet| store.cells(figure.pack, sheet))
    }

    #[inline]
    fn gather_from(
        &mut self,
        figure: &Figure<'a>,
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
        for layer in figure.layers {
            let Some(cells) = cells_of(layer.sheet()) else { return false };
            let Some(cell) = cells.get(layer.cell().cell as usize) else { continue };
            let rect = drawn_rect(layer, &cell.art);
            self.pieces.push(Piece { layer, cell, rect });
            is_plain &= layer.is_plain();
            is_soft |= cell.art.is_soft();
            if layer.is_mask() {
                continue;
            }
            include(rect);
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
const RECENT_SHEETS: usize = 251;

/// Visits, back to front, the figures that draw within a world rectangle, each with that rectangle
/// measured from its origin. Each is `announce`d one visit early, to fetch what its visit will need.
#[inline]
pub(crate) fn each_shape<'a>(
    store: &'a Store,
    frame: &'a Frame,
    area: Rect,
    mut announce: impl FnMut(&Shape<'a>),
    mut visit: impl FnMut(&Figure<'a>, &Shape<'a>, Rect),
) {
    let mut recent: [(u64, &[StoredCell]); RECENT_SHEETS] = [(0, &[]); RECENT_SHEETS];
    let mut shapes = [Shape::default(), Shape::default()];
    let [mut next, mut current] = shapes.each_mut();
    let (mut ahead, mut waiting) = (frame.figures_near(area).skip(LOOKAHEAD), None);
    for figure in frame.figures_near(area) {
        if let Some(later) = ahead.next() {
            prefetch(later.layers);
        }
        let cells_of = |sheet: SheetId| {
            let (tag, entry) = (
                figure.pack.id() ^ sheet.index() as u64,
                &mut recent[sheet.index() % RECENT_SHEETS],
            );
            if entry.0 != tag {
                *entry = (tag, store.cells(figure.pack, sheet)?);
            }
            Some(entry.1)
        };
        let local = area.moved(figure.position.map(i32::saturating_neg));
        if figure.effects.opacity() == 0
            || !next.gather_from(&figure, cells_of)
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
