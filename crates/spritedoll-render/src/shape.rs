use smallvec::SmallVec;
use spritedoll_kernels::planar::Cell;
use spritedoll_model::{Figure, Layer, Rect};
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
            let Some(cell) = store.cell(figure.pack, layer) else { return false };
            let Some(cell) = cell else { continue };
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
