use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use spritedoll_model::Pack;

use crate::path::{extension, is_pack_file};
use crate::{LoadError, Loader, Problem};

/// Saving is often several writes and a rename, so a reload waits for this much quiet.
const QUIET: Duration = Duration::from_millis(80);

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
/// # Ok::<(), spritedoll_pack::LoadError>(())
/// ```
#[derive(Debug)]
pub struct Reloader {
    pack: Pack,
    error: Option<LoadError>,
    // A mutex only so that engines can keep this in a shared resource.
    results: std::sync::Mutex<Receiver<Result<Pack, LoadError>>>,
    /// Dropping it ends the thread.
    _watcher: RecommendedWatcher,
}

impl Reloader {
    /// Loads the pack and starts watching every folder that it may read.
    pub fn new(loader: Loader) -> Result<Self, LoadError> {
        let failed = |error: notify::Error| {
            let remedy =
                "keep the pack in a folder of its own, or raise the system's limit on watches";
            Problem::error("bad-file", &loader.path, format!("cannot watch it: {error}"), remedy)
        };
        let (changed, changes) = mpsc::channel();
        let on_event = move |event: notify::Result<Event>| {
            if event.map_or(true, |event| {
                event.need_rescan() || event.paths.iter().any(|path| may_matter(path))
            }) {
                _ = changed.send(());
            }
        };
        // By default reading a file is an event too, and each reload would set off the next.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(on_event, config).map_err(failed)?;
        for root in loader.real_roots() {
            watcher.watch(&root, RecursiveMode::Recursive).map_err(failed)?;
        }
        let pack = loader.load()?;
        let (loaded, results) = mpsc::channel();
        let mut good = pack.clone();
        std::thread::spawn(move || {
            while changes.recv().is_ok() {
                while changes.recv_timeout(QUIET).is_ok() {}
                let result = loader.load().and_then(|pack| decode_changes(&good, pack));
                good = result.as_ref().unwrap_or(&good).clone();
                _ = loaded.send(result);
            }
        });
        Ok(Self { pack, error: None, results: results.into(), _watcher: watcher })
    }

    /// Takes up any reload that has finished, without waiting, and says whether there was one.
    pub fn poll(&mut self) -> bool {
        let mut any = false;
        for result in self.results.get_mut().into_iter().flat_map(|results| results.try_iter()) {
            self.error = result.map(|pack| self.pack = pack).err();
            any = true;
        }
        any
    }

    /// The last good pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Why the latest edit was not taken up, until one is.
    pub fn error(&self) -> Option<&LoadError> {
        self.error.as_ref()
    }
}

/// Editors' backups, logs and build products do not; a name with no extension may be a folder.
fn may_matter(path: &std::path::Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_read = is_pack_file(&name) || extension(&name) == spritedoll_bundle::EXTENSION;
    is_read || path.extension().is_none() || path.is_dir()
}

/// A half-written image has a good header, so only decoding it shows that the edit is broken.
fn decode_changes(old: &Pack, new: Pack) -> Result<Pack, LoadError> {
    let known: HashSet<u64> =
        old.def().images.iter().map(|image| old.source().version(image)).collect();
    let changed =
        new.def().images.iter().filter(|image| !known.contains(&new.source().version(image)));
    let problems: Vec<Problem> = changed
        .filter_map(|image| {
            Some(Problem::from_sentence(&image.path, &new.source().load(image).err()?))
        })
        .collect();
    if problems.is_empty() { Ok(new) } else { Err(LoadError { problems }) }
}
