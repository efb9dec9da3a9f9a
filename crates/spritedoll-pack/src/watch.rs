//! Watches a pack's folders, and the way to each, since a watch stays with a folder that is moved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use spritedoll_manifest::path::{extension, is_pack_file};
use spritedoll_model::Problem;

use crate::loader::Loader;

/// From least to most drastic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Files,
    /// A folder or link on the way to the pack, so that it has to be watched afresh.
    Way,
    /// Nobody is listening any more.
    End,
}

/// Sends changes until it is dropped.
pub(crate) fn watch(loader: &Loader, tell: Sender<Change>) -> Result<RecommendedWatcher, Problem> {
    let failed = |error: notify::Error| {
        let remedy = "keep the pack in a folder of its own, or raise the system's limit on watches";
        Problem::bad_file(format!("cannot watch it: {error}"), remedy).in_file(&loader.path)
    };
    let (roots, way) = (loader.real_roots(), way_to(loader.named_paths()));
    let is_in_root = {
        let roots = roots.clone();
        move |path: &Path| roots.iter().any(|root| path.starts_with(root))
    };
    let above = way.iter().filter_map(|step| step.parent()).filter(|folder| !is_in_root(folder));
    // Some systems can watch the top of a disk only by watching all of it.
    let above = BTreeSet::from_iter(above.filter(|it| it.parent().is_some()).map(Path::to_owned));
    let on_event = move |event: notify::Result<Event>| {
        let paths = event.as_ref().map_or(&[][..], |event| &event.paths);
        if event.as_ref().map_or(true, Event::need_rescan)
            || paths.iter().any(|it| way.contains(it))
        {
            _ = tell.send(Change::Way);
        } else if paths.iter().any(|path| is_in_root(path) && may_matter(path)) {
            _ = tell.send(Change::Files);
        }
    };
    // By default reading a file is an event too, and each reload would set off the next.
    let config =
        Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(on_event, config).map_err(failed)?;
    // These may be missing for now, or none of ours to read.
    above.iter().for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
    for root in roots.iter().filter(|root| root.is_dir()) {
        watcher.watch(root, RecursiveMode::Recursive).map_err(failed)?;
    }
    Ok(watcher)
}

/// Every folder, link and file that these paths lead through, each in its real folder.
fn way_to(paths: impl Iterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    let mut pending = Vec::from_iter(paths.filter_map(|path| std::path::absolute(path).ok()));
    let mut way = BTreeSet::new();
    while let Some(path) = pending.pop() {
        for step in path.ancestors() {
            let folder = step.parent().and_then(|folder| folder.canonicalize().ok());
            let Some((folder, name)) = folder.zip(step.file_name()) else { continue };
            if way.insert(folder.join(name)) {
                pending.extend(step.read_link().map(|target| folder.join(target)));
            }
        }
    }
    way
}

/// Editors' backups, logs and build products do not; a name with no extension may be a folder.
fn may_matter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_read = is_pack_file(&name) || extension(&name) == spritedoll_bundle::EXTENSION;
    is_read || path.extension().is_none() || path.is_dir()
}
