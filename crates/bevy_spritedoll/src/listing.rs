//! The art files in a manifest's folders. Bevy watches only files that were read, so new ones are
//! found by listing the folders again.

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use bevy::tasks::futures_lite::StreamExt;
use spritedoll::pack::is_pack_file;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Past this, folders must be linked in a circle.
const DEEPEST_FOLDER: usize = 32;

struct Listing {
    folders: Vec<PathBuf>,
    files: BTreeSet<PathBuf>,
}

/// What each manifest was shown when it was last loaded.
#[derive(Resource, Clone)]
pub(crate) struct Listings {
    server: AssetServer,
    shown: Arc<Mutex<HashMap<AssetPath<'static>, Listing>>>,
}

impl FromWorld for Listings {
    fn from_world(world: &mut World) -> Self {
        Self { server: world.resource::<AssetServer>().clone(), shown: default() }
    }
}

impl Listings {
    /// A manifest finds its art by patterns, so it is shown everything in its folders.
    pub(crate) async fn show(
        &self,
        pack: AssetPath<'static>,
        folders: Vec<PathBuf>,
    ) -> Result<BTreeSet<PathBuf>> {
        let files = self.list(&pack, folders.clone()).await?;
        if self.server.watching_for_changes() {
            self.shown().insert(pack, Listing { folders, files: files.clone() });
        }
        Ok(files)
    }

    fn shown(&self) -> MutexGuard<'_, HashMap<AssetPath<'static>, Listing>> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn list(
        &self,
        pack: &AssetPath<'_>,
        mut folders: Vec<PathBuf>,
    ) -> Result<BTreeSet<PathBuf>> {
        let (source, mut files) =
            (self.server.get_source(pack.source())?.reader(), BTreeSet::new());
        while let Some(folder) = folders.pop() {
            if folder.components().count() > DEEPEST_FOLDER {
                let (folder, remedy) = (folder.display(), "remove any link that leads back");
                Err(format!("{folder} is more than {DEEPEST_FOLDER} folders deep; {remedy}"))?;
            }
            let mut entries = source.read_directory(&folder).await?;
            while let Some(entry) = entries.next().await {
                if source.is_directory(&entry).await? {
                    folders.push(entry);
                } else if is_pack_file(&entry.to_string_lossy())
                    || has_extension(&entry, &["sdoll", "sdpx"])
                {
                    files.insert(entry);
                }
            }
        }
        Ok(files)
    }
}

/// Reloads the packs whose folders have gained or lost files, and forgets those no longer in use.
pub(crate) fn list_again(listings: Res<Listings>) {
    // Taking them out keeps a slow listing from being started twice.
    let taken = std::mem::take(&mut *listings.shown());
    for (pack, old) in
        taken.into_iter().filter(|(pack, _)| !listings.server.get_path_ids(pack).is_empty())
    {
        let listings = listings.clone();
        let compare = async move {
            let now = listings.list(&pack, old.folders.clone()).await;
            if now.is_ok_and(|files| files != old.files) {
                listings.server.reload(pack);
            } else {
                listings.shown().entry(pack).or_insert(old);
            }
        };
        IoTaskPool::get().spawn(compare).detach();
    }
}

pub(crate) fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|own| any_of.iter().any(|other| own.eq_ignore_ascii_case(other)))
}
