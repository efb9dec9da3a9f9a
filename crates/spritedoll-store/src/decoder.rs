//! Decodes and cuts sheets on a thread of their own, as characters ask for them.

use crate::cut::{cut, is_cut_on_demand};
use crate::entry::{Entry, key};
use spritedoll_model::internal::{KeyMap, PackExt, TrimmedGrid};
use spritedoll_model::{Pack, PixelSource, Problem, SheetId, def};
use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A store's end of the threads. Each pack has one, which stops when the pack is dropped.
#[derive(Debug, Default)]
pub(crate) struct Decoder {
    shared: Arc<Shared>,
}

type Job = (SheetId, u64);

#[derive(Debug, Default)]
struct Shared(Mutex<Progress>);

/// Sheets by their keys.
#[derive(Debug, Default)]
struct Progress {
    /// Whether each that has been asked for may be drawn.
    is_ready: KeyMap<bool>,
    /// What the store has yet to take.
    finished: Vec<(u64, Entry)>,
    is_store_gone: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Decoder {
    /// The same pack, but that each image arrives only once its sheets are cut.
    pub(crate) fn streaming(&self, pack: &Pack) -> std::io::Result<Pack> {
        let (shared, (jobs, queue)) = (self.shared.clone(), channel());
        let (theirs, original) = (shared.clone(), pack.clone());
        let thread = std::thread::Builder::new().name("spritedoll decoder".into());
        thread.spawn(move || work(&theirs, &original, queue))?;
        let mut sheets = HashMap::<_, Vec<_>>::new();
        for sheet in pack.sheets() {
            for image in pack.images_of(sheet) {
                sheets.entry(image.path.clone()).or_default().push(sheet);
            }
        }
        let source = Streaming { pack: pack.clone(), sheets, shared, jobs };
        Ok(Pack::new(pack.def().clone(), source).expect("a pack's definition is valid"))
    }

    pub(crate) fn take_finished(&self) -> Vec<(u64, Entry)> {
        std::mem::take(&mut self.shared.lock().finished)
    }

    pub(crate) fn waiting(&self) -> usize {
        self.shared.lock().is_ready.values().filter(|is_ready| !**is_ready).count()
    }

    /// For a sheet that the store decodes itself.
    pub(crate) fn skip(&self, key: u64) {
        self.shared.lock().is_ready.insert(key, true);
    }

    /// Has a sheet decoded again when it is next asked for.
    pub(crate) fn forget(&self, key: u64) {
        self.shared.lock().is_ready.remove(&key);
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        let mut progress = self.shared.lock();
        (progress.finished, progress.is_store_gone) = (Vec::new(), true);
    }
}

fn work(shared: &Shared, pack: &Pack, queue: Receiver<Job>) {
    for (sheet, key) in queue {
        let is_wanted = {
            let progress = shared.lock();
            !progress.is_store_gone && progress.is_ready.get(&key) == Some(&false)
        };
        // Only the store knows which parts to cut of a sheet that is cut on demand.
        let cells =
            (is_wanted && !is_cut_on_demand(pack, sheet)).then(|| cut(pack, sheet, |_| true));
        let entry = cells.and_then(Result::transpose).map(|cells| Entry::new(cells, false));
        let mut progress = shared.lock();
        progress.finished.extend(entry.map(|entry| (key, entry)));
        progress.is_ready.insert(key, true);
    }
}

struct Streaming {
    pack: Pack,
    /// Those that are cut from each image, by its path.
    sheets: HashMap<def::ImagePath, Vec<SheetId>>,
    shared: Arc<Shared>,
    jobs: Sender<Job>,
}

impl Streaming {
    fn request_sheet(&self, sheet: SheetId) -> bool {
        let Some(key) = key(&self.pack, sheet) else { return true };
        if !self.pack.request(sheet) {
            return false;
        }
        // If the thread has died, the store decodes the sheet and meets the same fault in the open.
        let queue = || self.jobs.send((sheet, key)).is_err();
        *self.shared.lock().is_ready.entry(key).or_insert_with(queue)
    }
}

impl PixelSource for Streaming {
    fn version(&self, image: &def::Image) -> u64 {
        self.pack.given_source().version(image)
    }

    fn load(&self, image: &def::Image) -> Result<Option<Vec<u8>>, Problem> {
        self.pack.given_source().load(image)
    }

    fn load_trimmed(&self, image: &def::Image) -> Option<TrimmedGrid> {
        self.pack.given_source().load_trimmed(image)
    }

    fn streams(&self) -> bool {
        true
    }

    fn request(&self, image: &def::Image) -> bool {
        match self.sheets.get(&image.path) {
            // Counted, so that all are asked for at once.
            Some(sheets) => sheets.iter().filter(|&&it| !self.request_sheet(it)).count() == 0,
            None => self.pack.given_source().request(image),
        }
    }
}
