use crate::dyes::prefetch_paints;
use crate::sheets::Sheets;
use smallvec::SmallVec;
use spritedoll_kernels::internal::{Cell, prefetch_one};
use spritedoll_model::def::Blend;
use spritedoll_model::internal::LayerExt;
use spritedoll_model::{Figure, Layer, Rect, SheetId};
use spritedoll_store::Store;
use spritedoll_store::internal::{StoreExt, StoredCell};

/// Rows of a layer's drawn pixels.
pub(crate) type Rows = [u16; 2];
pub(crate) const ALL_ROWS: Rows = [0, u16::MAX];

/// A layer and its pixels.
#[derive(Clone, Copy)]
pub(crate) struct LocatedLayer<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) cell: &'a StoredCell,
    /// Its drawn pixels, from the figure's origin.
    pub(crate) rect: Rect,
    /// The rows of those that can show.
    pub(crate) rows: Rows,
}

/// A figure with its pixels found. One is reused for a whole frame.
#[derive(Default)]
pub(crate) struct LocatedFigure<'a> {
    pub(crate) layers: SmallVec<[LocatedLayer<'a>; 64]>,
    /// Holds all that it draws, outline included, from the figure's origin.
    pub(crate) rect: Rect,
    /// Whether no layer has a mask, a blend mode, an opacity, or an outline of its own to draw.
    pub(crate) is_plain: bool,
    /// Its name in the atlas, if it goes there whole.
    pub(crate) key: Option<u64>,
}

/// Whether a layer just covers those behind it, with no mask, blend mode or opacity.
#[inline]
pub(crate) fn is_plain(layer: &Layer) -> bool {
    let is_solid = (layer.opacity() == 255) & (layer.blend() == Blend::Normal);
    is_solid & !layer.is_mask() & (layer.masks() == 0)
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

impl<'a> LocatedFigure<'a> {
    /// One plain layer by itself.
    pub(crate) fn of_plain(found: LocatedLayer<'a>) -> Self {
        let rect = drawn_rect(found.layer, &found.cell.art);
        let layers = SmallVec::from_slice(&[LocatedLayer { rect, ..found }]);
        Self { layers, rect, is_plain: true, key: None }
    }

    /// The same cells in the same places, as other layers show them.
    pub(crate) fn with_layers<'b>(&'b self, layers: &'b [Layer]) -> LocatedFigure<'b> {
        let pairs = self.layers.iter().zip(layers);
        let layers = pairs.map(|(&found, layer)| LocatedLayer { layer, ..found }).collect();
        LocatedFigure { layers, rect: self.rect, is_plain: self.is_plain, key: None }
    }

    /// Finds a figure's pixels. False if it draws nothing, or if any have yet to arrive.
    pub(crate) fn gather(&mut self, store: &'a Store, figure: &Figure<'a>) -> bool {
        self.locate(figure, &[], |sheet| store.cells(figure.pack, sheet).map(|cells| &**cells))
            && self.measure(figure)
    }

    /// The same, among the sheets that are held for a frame.
    pub(crate) fn gather_held(&mut self, sheets: &'a Sheets, figure: &Figure<'a>) -> bool {
        let sheets = sheets.of(figure.pack);
        self.locate(figure, &[], |sheet| sheets.cells(sheet)) && self.measure(figure)
    }

    /// Starts bringing what flattening reads into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, sheets: &Sheets, figure: &Figure<'_>) {
        self.layers.iter().for_each(|found| found.cell.art.prefetch(found.rows));
        if sheets.has_large_palette {
            prefetch_paints(figure);
        }
    }

    /// Finds each layer's cell without reading it. False if any has yet to arrive. `shown` has the
    /// rows that show of each layer, front to back, or is empty for all.
    #[inline]
    pub(crate) fn locate(
        &mut self,
        figure: &Figure<'a>,
        shown: &[Rows],
        cells_of: impl Fn(SheetId) -> Option<&'a [StoredCell]>,
    ) -> bool {
        self.layers.clear();
        let mut shown = shown.iter().rev();
        for layer in figure.layers {
            let rows = shown.next().copied().unwrap_or(ALL_ROWS);
            if rows[1] == 0 {
                continue;
            }
            let Some(cells) = cells_of(layer.sheet()) else { return false };
            let Some(cell) = cells.get(layer.cell().cell as usize) else { continue };
            prefetch_one(cell);
            self.layers.push(LocatedLayer { layer, cell, rect: Rect::default(), rows });
        }
        true
    }

    /// Reads the cells that were located. False if they draw nothing.
    #[inline]
    pub(crate) fn measure(&mut self, figure: &Figure<'a>) -> bool {
        let mut all_plain = true;
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        let mut include = |rect: Rect| {
            if rect.width > 0 {
                let (right, bottom) = (rect.x + rect.width as i32, rect.y + rect.height as i32);
                low = [low[0].min(rect.x), low[1].min(rect.y)];
                high = [high[0].max(right), high[1].max(bottom)];
            }
        };
        let is_outlined = figure.effects.outline().is_some();
        for LocatedLayer { layer, cell, rect, rows } in &mut self.layers {
            *rect = drawn_rect(layer, &cell.art);
            all_plain &= is_plain(layer);
            if layer.is_mask() {
                continue;
            }
            let [first, end] = rows.map(u32::from);
            let height = end.min(rect.height) - first;
            include(Rect { y: rect.y + first as i32, height, ..*rect });
            if let Some(marks) = cell.marks().filter(|_| is_outlined) {
                include(drawn_rect(layer, marks));
                all_plain = false;
            }
        }
        self.is_plain = all_plain;
        self.rect = Rect::from_edges(low[0], low[1], high[0], high[1]).grown(is_outlined.into());
        low[0] < high[0]
    }
}
