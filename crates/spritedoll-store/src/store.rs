use crate::cut::{StoredCell, cut, is_cut_on_demand};
use crate::decoder::Decoder;
use crate::entry::{Entry, key};
use crate::status::{ArtError, Status};
use spritedoll_model::internal::{KeyMap, PackExt, sort_by_number};
use spritedoll_model::{Figure, Pack, SheetId};
use std::sync::Arc;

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
    decoder: Option<Decoder>,
}

impl Default for Store {
    fn default() -> Self {
        Self::with_budget(64 << 20)
    }
}

impl Store {
    /// A store with a budget of 64 MiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// A store that keeps within this many bytes by dropping the sheets least recently used. Only
    /// preloaded sheets and those that one call needs together can take it past that.
    pub fn with_budget(budget: u64) -> Self {
        let (sheets, pins, no_cells) = Default::default();
        Self { budget, bytes: 0, decoded: 0, now: 0, sheets, pins, no_cells, decoder: None }
    }

    /// The bytes in use.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// How many times a sheet has been decoded.
    pub fn sheets_decoded(&self) -> u64 {
        self.decoded
    }

    /// The same pack, with its art decoded into this store on another thread. Use it in place of
    /// `pack`: a character then keeps its old look until the new one is whole, and a new character
    /// appears once it is. Whatever the store itself is asked for, it still decodes at once.
    ///
    /// # Errors
    /// If a thread cannot be started, as in a browser.
    pub fn decode_in_background(&mut self, pack: &Pack) -> std::io::Result<Pack> {
        self.decoder.get_or_insert_default().streaming(pack)
    }

    /// How many sheets wait to be [decoded in the background](Self::decode_in_background).
    pub fn sheets_waiting(&self) -> usize {
        self.decoder.as_ref().map_or(0, Decoder::waiting)
    }

    /// Decodes those of these sheets that are not in memory, and gives the worst status among them.
    pub fn fetch<'a>(&mut self, sheets: impl IntoIterator<Item = (&'a Pack, SheetId)>) -> Status {
        self.fetch_cells(sheets, |_, _| Vec::new())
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

    /// `drawn` is asked whether to cut each cell of a sheet that is not cut whole.
    fn fetch_cells<'a>(
        &mut self,
        sheets: impl IntoIterator<Item = (&'a Pack, SheetId)>,
        drawn: impl Fn(&Pack, SheetId) -> Vec<bool>,
    ) -> Status {
        for (key, entry) in self.decoder.as_ref().map_or_else(Vec::new, Decoder::take_finished) {
            if !self.sheets.contains_key(&key) {
                self.add(key, entry);
            }
        }
        self.now += 1;
        let mut status = Status::Ready;
        for (pack, sheet) in sheets {
            match (self.fetch_one(pack, sheet, &|| drawn(pack, sheet)), &status) {
                (_, Status::Failed(_)) | (Status::Ready, _) => {}
                (worse, _) => status = worse,
            }
        }
        self.evict();
        status
    }

    fn fetch_one(&mut self, pack: &Pack, sheet: SheetId, drawn: &dyn Fn() -> Vec<bool>) -> Status {
        let Some(key) = key(pack, sheet) else { return Status::Ready };
        if let Some(held) = self.sheets.get_mut(&key) {
            (held.last_used, held.was_fetched) = (self.now, true);
            let lacks = |(cell, is_drawn): (&StoredCell, bool)| is_drawn && !cell.is_cut();
            match &held.cells {
                Ok(cells) if held.is_partial && cells.iter().zip(drawn()).any(lacks) => {}
                _ => return held.status(),
            }
        }
        self.decoder.iter().for_each(|decoder| decoder.skip(key));
        let only = is_cut_on_demand(pack, sheet).then(drawn);
        let wanted = |cell| only.as_ref().is_none_or(|only| only.get(cell as usize) == Some(&true));
        let arrived = pack.request(sheet).then(|| cut(pack, sheet, wanted).transpose());
        let Some(mut cells) = arrived.flatten() else { return Status::Pending };
        let earlier = self.take(key).and_then(|earlier| earlier.cells.ok());
        if let (Ok(cells), Some(earlier)) = (&mut cells, earlier) {
            cells
                .keep(&earlier, self.budget.saturating_sub(self.bytes + size_of::<Entry>() as u64));
        }
        self.add(key, Entry { was_fetched: true, ..Entry::new(cells, only.is_some()) })
    }

    fn add(&mut self, key: u64, entry: Entry) -> Status {
        self.bytes += entry.bytes;
        self.decoded += 1;
        self.sheets.entry(key).or_insert(Entry { last_used: self.now, ..entry }).status()
    }

    fn evict(&mut self) {
        if self.bytes <= self.budget {
            return;
        }
        let unpinned = self.sheets.iter().filter(|(key, _)| !self.pins.contains_key(key));
        let idle = unpinned.filter(|(_, entry)| entry.last_used < self.now);
        let mut oldest: Vec<_> = idle.map(|(&key, entry)| (entry.last_used, key)).collect();
        sort_by_number(&mut oldest, |&(last_used, _)| last_used.cast_signed());
        for (_, key) in oldest {
            if self.bytes > self.budget {
                self.remove(key);
            }
        }
    }

    fn remove(&mut self, key: u64) {
        // One that never got drawn is left as ready, or a look larger than the budget would wait for ever.
        if self.take(key).is_some_and(|entry| entry.was_fetched) {
            self.decoder.iter().for_each(|decoder| decoder.forget(key));
        }
    }

    fn take(&mut self, key: u64) -> Option<Entry> {
        self.sheets.remove(&key).inspect(|entry| self.bytes -= entry.bytes)
    }
}

/// What a [`Store`] shows to the renderer.
pub trait StoreExt {
    /// As [`Store::fetch`], and makes sure that every cell of these figures is cut.
    fn fetch_figures<'a>(
        &mut self,
        sheets: impl IntoIterator<Item = (&'a Pack, SheetId)>,
        figures: impl Iterator<Item = Figure<'a>> + Clone,
    ) -> Status;
    /// A sheet's cells: `None` if they are not in memory yet, and empty if they failed.
    fn cells(&self, pack: &Pack, sheet: SheetId) -> Option<&Arc<[StoredCell]>>;
}

impl StoreExt for Store {
    fn fetch_figures<'a>(
        &mut self,
        sheets: impl IntoIterator<Item = (&'a Pack, SheetId)>,
        figures: impl Iterator<Item = Figure<'a>> + Clone,
    ) -> Status {
        self.fetch_cells(sheets, |pack, sheet| {
            let layers =
                figures.clone().flat_map(|it| it.layers.iter().map(move |layer| (it.pack, layer)));
            // By key, since packs that share a sheet share its entry.
            let own = layers.filter(|(of, layer)| key(of, layer.sheet()) == key(pack, sheet));
            let mut is_drawn =
                vec![false; pack.compiled().sheets[sheet.index()].cell_count as usize];
            for (_, layer) in own {
                if let Some(is_drawn) = is_drawn.get_mut(layer.cell().cell as usize) {
                    *is_drawn = true;
                }
            }
            is_drawn
        })
    }

    fn cells(&self, pack: &Pack, sheet: SheetId) -> Option<&Arc<[StoredCell]>> {
        Some(self.sheets.get(&key(pack, sheet)?)?.cells.as_ref().unwrap_or(&self.no_cells))
    }
}
