use crate::dyes::has_large_palette;
use spritedoll_model::{Frame, Pack, SheetId};
use spritedoll_store::Store;
use spritedoll_store::internal::{StoreExt, StoredCell};
use std::ops::Range;
use std::sync::Arc;

type Cells = Option<Arc<[StoredCell]>>;

/// The cells of the sheets that one frame uses, by position, which spares a search for each layer.
#[derive(Debug, Default)]
pub(crate) struct Sheets {
    /// Each pack's id, and its part of `cells`.
    packs: Vec<(u64, Range<usize>)>,
    cells: Vec<Cells>,
    held: Vec<usize>,
    pub(crate) has_large_palette: bool,
}

/// One pack's sheets.
#[derive(Clone, Copy)]
pub(crate) struct PackSheets<'a>(&'a [Cells]);

impl Sheets {
    /// Holds a frame's sheets until [`release`](Self::release).
    pub(crate) fn hold(&mut self, store: &Store, frame: &Frame) {
        self.release();
        for (pack, sheet) in frame.sheets() {
            let (last, part) = self.packs.last().cloned().unwrap_or_default();
            let mut start = part.start;
            if last != pack.id() {
                self.has_large_palette |= has_large_palette(pack);
                start = part.end;
                let end = start + pack.sheets().len();
                self.packs.push((pack.id(), start..end));
                self.cells.resize(self.cells.len().max(end), None);
            }
            self.cells[start + sheet.index()] = store.cells(pack, sheet).cloned();
            self.held.push(start + sheet.index());
        }
    }

    /// Lets go, so that the store's budget is the only thing that keeps art in memory.
    pub(crate) fn release(&mut self) {
        self.held.drain(..).for_each(|at| self.cells[at] = None);
        self.packs.clear();
        self.has_large_palette = false;
    }

    #[inline]
    pub(crate) fn of(&self, pack: &Pack) -> PackSheets<'_> {
        let part = self.packs.iter().find(|(id, _)| *id == pack.id());
        PackSheets(part.map_or(&[], |(_, part)| &self.cells[part.clone()]))
    }
}

impl<'a> PackSheets<'a> {
    /// `None` if the sheet has yet to arrive.
    #[inline]
    pub(crate) fn cells(self, sheet: SheetId) -> Option<&'a [StoredCell]> {
        self.0.get(sheet.index())?.as_deref()
    }
}
