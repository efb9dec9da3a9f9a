use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use spritedoll_model::{Pack, PackError, Problem};

use crate::loader::Loader;
use crate::watch::{Change, watch};

/// Saving is often several writes and a rename, so a reload waits for this much quiet.
const QUIET: Duration = Duration::from_millis(80);

type Loaded = Result<(Pack, Vec<Problem>), PackError>;

/// Keeps a pack up to date with its files on disk.
///
/// Loading happens on a thread of its own. Characters hold names rather than the pack, so they
/// carry over to each new one unchanged; a broken edit leaves the last good pack in place.
///
/// ```no_run
/// use spritedoll_pack::{Loader, Reloader};
///
/// let mut reloader = Reloader::new(Loader::new("assets/characters"))?;
/// // Once a frame:
/// if reloader.poll() && let Some(error) = reloader.error() {
///     eprintln!("{error}");
/// }
/// let pack = reloader.pack();
/// # Ok::<(), spritedoll_pack::PackError>(())
/// ```
#[derive(Debug)]
pub struct Reloader {
    pack: Pack,
    error: Option<PackError>,
    warnings: Vec<Problem>,
    // A mutex only so that engines can keep this in a shared resource.
    results: std::sync::Mutex<Receiver<Loaded>>,
    changes: Sender<Change>,
}

impl Drop for Reloader {
    fn drop(&mut self) {
        _ = self.changes.send(Change::End);
    }
}

impl Reloader {
    /// Loads the pack and starts watching every folder that it may read, even if that is later
    /// deleted and made again, swapped for another, or reached through a link.
    pub fn new(loader: Loader) -> Result<Self, PackError> {
        Self::start(loader, None)
    }

    /// As [`Self::new`], for an editor that must open a broken pack so that it can be mended.
    /// `stand_in` is the pack until one loads, and [`Self::error`] says why.
    pub fn with_stand_in(loader: Loader, stand_in: Pack) -> Result<Self, PackError> {
        Self::start(loader, Some(stand_in))
    }

    fn start(loader: Loader, stand_in: Option<Pack>) -> Result<Self, PackError> {
        let (changes, changed) = mpsc::channel();
        let mut _watcher = watch(&loader, changes.clone())?;
        let (pack, warnings, error) = match (loader.load_with_warnings(), stand_in) {
            (Ok((pack, warnings)), _) => (pack, warnings, None),
            (Err(error), Some(stand_in)) => (stand_in, Vec::new(), Some(error)),
            (Err(error), None) => return Err(error),
        };
        let (loaded, results) = mpsc::channel();
        let (mut good, again, start) =
            (pack.clone(), changes.clone(), std::env::current_dir().ok());
        std::thread::spawn(move || {
            let mut loader = loader;
            while let Ok(first) = changed.recv() {
                let change =
                    std::iter::from_fn(|| changed.recv_timeout(QUIET).ok()).fold(first, Ord::max);
                // The working folder may itself be one that was moved or deleted.
                let now = std::env::current_dir().ok();
                if let Some(start) = start.as_ref().filter(|&it| now.as_ref() != Some(it)) {
                    loader.start_from(start);
                }
                let watched = match change {
                    Change::End => break,
                    Change::Way => watch(&loader, again.clone()).map(|new| _watcher = new),
                    Change::Files => Ok(()),
                };
                let watched = watched.map_err(PackError::from);
                let result = watched.and_then(|()| reload(&loader, &good));
                good = result.as_ref().map_or(&good, |(pack, _)| pack).clone();
                _ = loaded.send(result);
            }
        });
        Ok(Self { pack, error, warnings, results: results.into(), changes })
    }

    /// Takes up any reload that has finished, without waiting, and says whether there was one.
    pub fn poll(&mut self) -> bool {
        let mut any = false;
        for result in self.results.get_mut().into_iter().flat_map(|results| results.try_iter()) {
            self.error = result.map(|loaded| (self.pack, self.warnings) = loaded).err();
            any = true;
        }
        any
    }

    /// The last good pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The warnings that were met in loading that pack.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Why the latest edit was not taken up, until one is.
    pub fn error(&self) -> Option<&PackError> {
        self.error.as_ref()
    }
}

/// A half-written image has a good header, so only decoding it shows that the edit is broken.
fn reload(loader: &Loader, old: &Pack) -> Loaded {
    let (new, warnings) = loader.load_with_warnings()?;
    let known: HashSet<u64> =
        old.def().images.iter().map(|image| old.source().version(image)).collect();
    let changed =
        new.def().images.iter().filter(|image| !known.contains(&new.source().version(image)));
    let fault = |image| Some(new.source().load(image).err()?.in_file(image.file()));
    let problems: Vec<Problem> = changed.filter_map(fault).collect();
    if problems.is_empty() { Ok((new, warnings)) } else { Err(problems.into()) }
}
