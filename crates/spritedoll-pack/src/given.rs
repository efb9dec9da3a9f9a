//! Decides what a user has given: a manifest and its art, one file that is a pack, or loose sheets.

use spritedoll_manifest::FILE_NAME;
use spritedoll_manifest::path::{child, extension, file_name, is_image, parent};
use spritedoll_model::internal::fold;

use crate::entry::sole_file;
use crate::files::Files;
use crate::loader::{Loader, LoaderExt};

impl Loader {
    /// A pack among some files that a user gave together, as by dropping them on a page.
    ///
    /// It is the outermost manifest, with whichever folder given beside it holds most of its art;
    /// or else a bundle, layered file or atlas that is not among loose sheets; or else the folder
    /// that holds everything, which [needs a guess](Self::needs_guess).
    pub fn from_given(files: impl Files + 'static) -> Self {
        let mut loader = Self::from_files(files, "");
        let tree = loader.opened().tree;
        let mut paths: Vec<String> =
            tree.all("").unwrap_or_default().into_iter().map(|it| it.path).collect();
        paths.sort_by_key(|path| path.matches('/').count());
        let named = paths.iter().find(|path| fold(file_name(path)) == FILE_NAME);
        let mut loose =
            paths.iter().filter(|path| !path.contains('/') && extension(path) == "toml");
        let Some(manifest) = loose.next().filter(|_| loose.next().is_none()).or(named) else {
            let holds_all =
                |folder: &&str| paths.iter().all(|path| path.starts_with(&child(folder, "")));
            let mut folders = std::iter::successors(paths.first().map(|it| parent(it)), |it| {
                (!it.is_empty()).then(|| parent(it))
            });
            let folder = folders.find(holds_all).unwrap_or("");
            loader.path = match &paths[..] {
                [only] if !is_image(only) => only.clone(),
                _ => sole_file(&tree, folder).unwrap_or_else(|| folder.to_owned()),
            };
            return loader;
        };
        loader.path.clone_from(manifest);
        let top = tree.list("").unwrap_or_default();
        let holds_manifest = |name: &str| manifest.starts_with(&child(name, ""));
        let beside = top.iter().filter(|entry| entry.is_folder && !holds_manifest(&entry.name));
        let mut choices: Vec<Self> =
            beside.take(8).map(|entry| loader.clone().with_art(&entry.name)).collect();
        if choices.is_empty() {
            return loader;
        }
        // Errors say nothing of which is right, since the manifest may have a mistake in it.
        let found =
            |loader: &Self| loader.opened().build().map_or(1, |built| 2 * built.def.images.len());
        choices.push(loader.clone());
        let rank = |it: &Loader| (found(it).max(usize::from(it.art.is_none())), it.art.is_none());
        choices.into_iter().max_by_key(rank).unwrap_or(loader)
    }
}
