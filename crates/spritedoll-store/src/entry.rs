//! What the store holds for one sheet.

use crate::cut::{Cells, StoredCell};
use crate::status::{ArtError, Status};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Pack, SheetId};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Entry {
    pub cells: Result<Arc<[StoredCell]>, ArtError>,
    /// Whether only the cells that have been drawn are cut.
    pub is_partial: bool,
    pub bytes: u64,
    pub last_used: u64,
    /// Whether it has been fetched, rather than only decoded in the background.
    pub was_fetched: bool,
}

impl Entry {
    pub(crate) fn new(cells: Result<Cells, ArtError>, is_partial: bool) -> Self {
        let bytes = (size_of::<Self>() + cells.as_ref().map_or(0, |cells| cells.bytes)) as u64;
        let cells = cells.map(|cells| cells.all.into());
        Self { cells, is_partial, bytes, last_used: 0, was_fetched: false }
    }

    pub(crate) fn status(&self) -> Status {
        self.cells.as_ref().map_or_else(|error| Status::Failed(error.clone()), |_| Status::Ready)
    }
}

pub(crate) fn key(pack: &Pack, sheet: SheetId) -> Option<u64> {
    pack.compiled().sheets.get(sheet.index()).map(|sheet| sheet.key)
}
