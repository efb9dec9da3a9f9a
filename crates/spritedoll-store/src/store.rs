use crate::cut::{StoredCell, cut};
use spritedoll_model::hash::KeyMap;
use spritedoll_model::{Pack, SheetId};
use std::collections::hash_map;
use std::sync::Arc;

/// An image that could not be read. Cloning shares it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("image \"{path}\": {reason}")]
pub struct ArtError {
    path: Arc<str>,
    reason: Arc<str>,
}

impl ArtError {
    pub(crate) fn new(path: &str, reason: String) -> Self {
        Self { path: path.into(), reason: reason.into() }
    }

    /// The image's path.
    pub fn path(&self) -> &str {
        &self.path
    }
}

/// Whether pixels can be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// They are in memory.
    Ready,
    /// They have been asked for and have not arrived.
    Pending,
    /// They could not be read.
    Failed(ArtError),
}

/// Sheets kept in memory whatever the budget, until this is given to [`Store::release`].
#[derive(Debug)]
#[must_use = "the sheets stay in memory until this is released"]
pub struct Preload {
    keys: Vec<u64>,
}

/// Trimmed cells, by sheet. See the [crate documentation](crate).
#[derive(Debug)]
pub struct Store {
    budget: u64,
    bytes: u64,
    decoded: u64,
    now: u64,
    sheets: KeyMap<Entry>,
    pins: KeyMap<u32>,
    no_cells: Arc<[StoredCell]>,
}

#[derive(Debug)]
struct Entry {
    cells: Result<Arc<[StoredCell]>, ArtError>,
    bytes: u64,
    last_used: u64,
}

impl Default for Store {
    fn default() -> Self {
        Self::with_budget(64 << 20)
    }
}

fn key(pack: &Pack, sheet: SheetId) -> Option<u64> {
    pack.index().sheets.get(sheet.index()).map(|sheet| sheet.key)
}

impl Store {
    /// A store with a budget of 64 MiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// A store that keeps within this many bytes by dropping the sheets least recently used. Only
    /// preloaded sheets and those that one call needs together can take it past that.
    pub fn with_budget(budget: u64) -> Self {
        Self {
            budget,
            bytes: 0,
            decoded: 0,
            now: 0,
            sheets: KeyMap::default(),
            pins: KeyMap::default(),
            no_cells: Arc::default(),
        }
    }

    /// The bytes in use.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// How many times a sheet has been decoded.
    pub fn sheets_decoded(&self) -> u64 {
        self.decoded
    }

    /// Decodes those of these sheets that are not in memory, and gives the worst status among them.
    pub fn fetch<'a>(&mut self, sheets: impl IntoIterator<Item = (&'a Pack, SheetId)>) -> Status {
        self.now += 1;
        let mut status = Status::Ready;
        for (pack, sheet) in sheets {
            match (self.fetch_one(pack, sheet), &status) {
                (_, Status::Failed(_)) | (Status::Ready, _) => {}
                (worse, _) => status = worse,
            }
        }
        self.evict();
        status
    }

    /// Decodes sheets now and keeps them, as for a level. Any that are still arriving are decoded
    /// when next needed; [`fetch`](Self::fetch) says when they all are ready.
    pub fn preload(
        &mut self,
        pack: &Pack,
        sheets: impl IntoIterator<Item = SheetId>,
    ) -> Result<Preload, ArtError> {
        let sheets: Vec<_> = sheets.into_iter().collect();
        if let Status::Failed(error) = self.fetch(sheets.iter().map(|&sheet| (pack, sheet))) {
            return Err(error);
        }
        let keys: Vec<_> = sheets.iter().filter_map(|&sheet| key(pack, sheet)).collect();
        keys.iter().for_each(|&key| *self.pins.entry(key).or_default() += 1);
        Ok(Preload { keys })
    }

    /// Frees the sheets of a preload, but for those that another still keeps.
    pub fn release(&mut self, preload: Preload) {
        for key in preload.keys {
            let Some(pins) = self.pins.get_mut(&key) else { continue };
            *pins -= 1;
            if *pins == 0 {
                self.pins.remove(&key);
                self.remove(key);
            }
        }
    }

    /// Forgets failures, so that those images are tried again.
    pub fn retry(&mut self) {
        self.sheets.retain(|_, entry| entry.cells.is_ok());
        self.bytes = self.sheets.values().map(|entry| entry.bytes).sum();
    }

    /// A sheet's cells: `None` if they are not in memory yet, and empty if they failed.
    #[doc(hidden)]
    pub fn cells(&self, pack: &Pack, sheet: SheetId) -> Option<&Arc<[StoredCell]>> {
        Some(self.sheets.get(&key(pack, sheet)?)?.cells.as_ref().unwrap_or(&self.no_cells))
    }

    fn fetch_one(&mut self, pack: &Pack, sheet: SheetId) -> Status {
        let Some(key) = key(pack, sheet) else { return Status::Ready };
        let entry = match self.sheets.entry(key) {
            hash_map::Entry::Occupied(held) => held.into_mut(),
            hash_map::Entry::Vacant(vacant) => {
                let arrived = pack.request(sheet).then(|| cut(pack, sheet).transpose());
                let Some(cells) = arrived.flatten() else { return Status::Pending };
                let bytes =
                    (size_of::<Entry>() + cells.as_ref().map_or(0, |cells| cells.bytes)) as u64;
                self.bytes += bytes;
                self.decoded += 1;
                vacant.insert(Entry {
                    cells: cells.map(|cells| cells.all.into()),
                    bytes,
                    last_used: 0,
                })
            }
        };
        entry.last_used = self.now;
        entry.cells.as_ref().map_or_else(|error| Status::Failed(error.clone()), |_| Status::Ready)
    }

    fn evict(&mut self) {
        if self.bytes <= self.budget {
            return;
        }
        let idle = self
            .sheets
            .iter()
            .filter(|(key, entry)| entry.last_used < self.now && !self.pins.contains_key(key));
        let mut oldest: Vec<_> = idle.map(|(&key, entry)| (entry.last_used, key)).collect();
        spritedoll_model::sort::by_key(&mut oldest, |&entry| entry);
        for (_, key) in oldest {
            if self.bytes > self.budget {
                self.remove(key);
            }
        }
    }

    fn remove(&mut self, key: u64) {
        self.bytes -= self.sheets.remove(&key).map_or(0, |entry| entry.bytes);
    }
}
