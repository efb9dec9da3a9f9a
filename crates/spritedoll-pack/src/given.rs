//! Decides what a user has given: a manifest and its art, one file that is a pack, or loose sheets.

use crate::guessing::ArtFolder;
use crate::manifest::FILE_NAME;
use crate::names::fold;
use crate::path::{child, extension, is_document, is_image, parent};
use crate::tree::Tree;
use crate::{Files, Loader};

/// The one file that a folder with no manifest stands for, unless it lies among loose sheets.
pub(crate) fn sole_file(tree: &Tree, folder: &str) -> Option<String> {
    let files = tree.all(folder).ok()?;
    let only = |is_wanted: &dyn Fn(&str) -> bool| {
        let mut all = files.iter().filter(|file| is_wanted(&file.path));
        all.next().filter(|_| all.next().is_none()).map(|file| file.path.clone())
    };
    let images = files.iter().filter(|file| is_image(&file.path)).count();
    let document = || {
        let file = spritedoll_guess::sole_document(
            &ArtFolder::new(tree, folder).ok()?,
            &tree.reader.limits,
        )?;
        files.iter().find(|own| own.relative == file).map(|own| own.path.clone())
    };
    // With nothing else to open, even a damaged one is meant, and its own error is the one to give.
    let bundle =
        only(&|path| extension(path) == spritedoll_bundle::EXTENSION).filter(|_| images <= 1);
    bundle.or_else(document).or_else(|| only(&is_document).filter(|_| images == 0))
}

impl Loader {
    /// A pack among some files that a user gave together, as by dropping them on a page.
    ///
    /// It is the outermost manifest, with whichever folder given beside it holds most of its art;
    /// or else a bundle, Aseprite file or atlas that is not among loose sheets; or else the folder
    /// that holds everything, which [needs a guess](Self::needs_guess).
    pub fn from_given(files: impl Files + 'static) -> Self {
        let mut loader = Self::from_files(files, "");
        let tree = loader.tree();
        let mut paths: Vec<String> =
            tree.all("").unwrap_or_default().into_iter().map(|it| it.path).collect();
        paths.sort_by_key(|path| path.matches('/').count());
        let named = paths
            .iter()
            .find(|path| path.rsplit('/').next().is_some_and(|name| fold(name) == FILE_NAME));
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
        let beside = top
            .iter()
            .filter(|entry| entry.is_folder && !manifest.starts_with(&child(&entry.name, "")));
        let mut choices: Vec<Self> =
            beside.take(8).map(|entry| loader.clone().with_art(&entry.name)).collect();
        if choices.is_empty() {
            return loader;
        }
        // Errors say nothing of which is right, since the manifest may have a mistake in it.
        let found = |loader: &Self| {
            loader.build(&loader.tree()).map_or(1, |built| 2 * built.def.images.len())
        };
        choices.push(loader.clone());
        choices
            .into_iter()
            .max_by_key(|it| (found(it).max(usize::from(it.art.is_none())), it.art.is_none()))
            .unwrap_or(loader)
    }

    /// What it opens: a folder, or a file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The folder that replaces the one that the manifest's paths start from, if any does.
    pub fn art(&self) -> Option<&str> {
        self.art.as_deref()
    }

    /// Whether it names a folder that has no manifest, nor one file that is a pack by itself.
    pub fn needs_guess(&self) -> bool {
        let tree = self.tree();
        tree.list(&self.path).is_ok() && self.entry(&tree).is_err()
    }
}
