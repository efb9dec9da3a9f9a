use std::collections::{BTreeMap, HashSet};

use spritedoll_manifest::copies::CopyRow;
use spritedoll_manifest::path::is_image;
use spritedoll_model::def::PackDef;
use spritedoll_pack::internal::LoaderExt;
use spritedoll_pack::{Loader, PackError};

/// A manifest's pack, and what it makes of the folder's files. Paths are from the art folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loaded {
    pub def: PackDef,
    pub copies: Vec<CopyRow>,
    /// The art folder.
    pub art: String,
    /// The files that it reads or matches.
    pub used: Vec<String>,
    pub ignored: Vec<String>,
    /// The file of each palette that has one, as the manifest names it.
    pub palette_files: BTreeMap<String, String>,
    /// Where the list of copies is, if the manifest itself names a file for it.
    pub copies_file: Option<String>,
}

impl Loaded {
    /// The files that it uses or ignores, in lower case.
    pub(super) fn known(&self) -> HashSet<String> {
        self.used.iter().chain(&self.ignored).map(|file| crate::path::fold(file)).collect()
    }

    /// An image that does not load is not an update's fault, but its job.
    pub(super) fn new(loader: &Loader) -> Result<Self, PackError> {
        let opened = loader.opened();
        let mut built = opened.build()?;
        let errors = built.problems().into_iter().filter(|problem| problem.is_error());
        let (of_images, errors): (Vec<_>, Vec<_>) = errors.partition(|error| is_image(&error.file));
        if !errors.is_empty() {
            return Err(errors.into());
        }
        of_images.iter().for_each(|error| _ = built.used.remove(&error.file));
        let (mut used, mut ignored, art) = (Vec::new(), Vec::new(), built.arts[0].clone());
        for file in opened.tree.all(&art)? {
            if built.ignore.iter().any(|pattern| pattern.covers(&file.relative)) {
                ignored.push(file.relative);
            } else if built.used.contains(&file.path) {
                used.push(file.relative);
            }
        }
        let manifest = &built.manifest;
        let palettes = manifest.table("palettes");
        let palette_files =
            palettes.filter_map(|(name, it)| Some((name.into(), it.name("file")?))).collect();
        let is_own = manifest.get("copies").is_some_and(|node| node.file == manifest.file);
        let copies_file = manifest.name("copies").filter(|_| is_own);
        let (def, copies) = (built.def, built.copies);
        Ok(Self { def, copies, art, used, ignored, palette_files, copies_file })
    }
}

/// The files that a manifest's `ignore` leaves out, by their paths from the art folder.
pub fn ignored_files(loader: &Loader) -> Result<Vec<String>, PackError> {
    Ok(Loaded::new(loader)?.ignored)
}
