use std::path::{Path, PathBuf};
use std::sync::Arc;

use spritedoll_import::Limits;
use spritedoll_manifest::path::{child, parent, tidy};
use spritedoll_model::{Pack, PackError, Problem, unique_version};

use crate::additions::add_reused_art;
use crate::build::Built;
use crate::bundles::lay;
use crate::check::{Report, check};
use crate::files::{Disk, Files, Inputs, Overlay, Reader, Tree};
use crate::opened::Opened;

/// Opens the pack at a path with the usual settings. See [`Loader`] for the others.
pub fn open(path: impl AsRef<Path>) -> Result<Pack, PackError> {
    Loader::new(path).load()
}

/// Says where a pack is and what it may read, then loads or checks it.
///
/// A pack reads only within its own folder, its art folder and any further [roots](Self::with_root).
/// Loading again with the same loader keeps the decoded pixels of files that have not changed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    /// The disk, if there is none.
    files: Option<Arc<dyn Files>>,
    pub(crate) path: String,
    pub(crate) art: Option<String>,
    roots: Vec<PathBuf>,
    mods: Vec<String>,
    limits: Limits,
    inputs: Inputs,
    id: u64,
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Loader {
    /// A pack on disk: a folder, a manifest, a bundle, a layered file or an atlas.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let (files, art, roots, mods, limits, inputs) = Default::default();
        let (path, id) = (slashed(path.as_ref()), unique_version());
        Self { files, path, art, roots, mods, limits, inputs, id }
    }

    /// A pack among other files, such as [`MemoryFiles`](crate::MemoryFiles). `path` is as for
    /// [`Self::new`]; the empty path is the top folder.
    pub fn from_files(files: impl Files + 'static, path: &str) -> Self {
        Self { files: Some(Arc::new(files)), ..Self::new(tidy(path)) }
    }

    /// Replaces the folder that art and palette paths start from, and permits reading it.
    pub fn with_art(mut self, folder: impl AsRef<Path>) -> Self {
        self.art = Some(slashed(folder.as_ref()));
        self.with_root(folder)
    }

    /// Permits reading another folder on disk, such as that of a pack which this one extends.
    pub fn with_root(mut self, folder: impl AsRef<Path>) -> Self {
        self.roots.push(folder.as_ref().to_owned());
        self
    }

    /// Lays a mod's bundle over the pack, after any given before. See [`Pack::with_mod`].
    pub fn with_mod(mut self, bundle: impl AsRef<Path>) -> Self {
        self.mods.push(slashed(bundle.as_ref()));
        self
    }

    /// Replaces the limits on sizes and counts.
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads the manifest and the images' headers. Pixels are decoded when they are first drawn.
    pub fn load(&self) -> Result<Pack, PackError> {
        self.load_with_warnings().map(|(pack, _)| pack)
    }

    /// [`Self::load`], with the warnings that were met on the way. [`Self::check`] finds more.
    pub fn load_with_warnings(&self) -> Result<(Pack, Vec<Problem>), PackError> {
        let opened = self.opened();
        if let Some(pack) = opened.bundle()? {
            return Ok((self.lay_mods(pack)?, Vec::from_iter(opened.unused_art())));
        }
        let Built { def, source, manifest, maps, log, .. } = opened.build()?;
        let pack = Pack::new(def, source).map_err(|error| log.invalid(&error));
        match pack.map(|pack| add_reused_art(pack, &manifest, &maps, &opened.tree, &log)) {
            Ok(pack) if !log.has_errors() => Ok((self.lay_mods(pack)?, log.problems())),
            _ => Err(log.errors()),
        }
    }

    /// Reports every problem, decoding each image once.
    pub fn check(&self) -> Report {
        self.check_with_progress(|_, _| {})
    }

    /// [`Self::check`], telling `progress` how many images are done and how many there are.
    pub fn check_with_progress(&self, mut progress: impl FnMut(usize, usize)) -> Report {
        check(&self.opened(), &|pack| self.lay_mods(pack), &mut progress)
    }

    fn lay_mods(&self, pack: Pack) -> Result<Pack, PackError> {
        self.mods.iter().try_fold(pack, |pack, path| {
            let loader = Self { path: path.clone(), art: None, mods: Vec::new(), ..self.clone() };
            Ok(lay(&pack, &loader.load()?, path)?)
        })
    }

    /// What it opens: a folder, or a file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The folder that replaces the one that the manifest's paths start from, if any does.
    pub fn art(&self) -> Option<&str> {
        self.art.as_deref()
    }

    /// The bundles that it lays over the pack.
    pub fn mods(&self) -> &[String] {
        &self.mods
    }

    /// Every file that this loader, its clones and their packs have read so far, and those that
    /// the manifest matches without reading them. A tool must write to none of them.
    pub fn inputs(&self) -> Vec<String> {
        self.inputs.paths().iter().cloned().collect()
    }

    /// Whether the path names a layered file or an atlas, with no manifest.
    pub fn is_bare_file(&self) -> bool {
        self.opened().is_bare_file()
    }

    /// Whether it names a folder that has no manifest, nor one file that is a pack by itself.
    pub fn needs_guess(&self) -> bool {
        let opened = self.opened();
        opened.tree.list(&self.path).is_ok() && opened.entry().is_err()
    }

    /// The folders on disk that may be read, with links followed.
    pub(crate) fn real_roots(&self) -> Vec<PathBuf> {
        let own = if Path::new(&self.path).is_dir() { &self.path } else { parent(&self.path) };
        let own = PathBuf::from(if own.is_empty() { "." } else { own });
        // The file that the user named may itself be a link to elsewhere.
        let link = Some(PathBuf::from(&self.path)).filter(|path| path.is_symlink());
        let roots = self.roots.iter().chain([&own]).chain(&link);
        roots.filter_map(|root| root.canonicalize().ok()).collect()
    }

    /// The pack and its further roots, as they were given.
    #[cfg(feature = "reload")]
    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.roots.iter().cloned().chain([Path::new(".").join(&self.path)])
    }

    /// Makes its paths on disk start from this folder, wherever the working folder is.
    #[cfg(feature = "reload")]
    pub(crate) fn start_from(&mut self, folder: &Path) {
        let paths = self.art.iter_mut().chain(&mut self.mods).chain([&mut self.path]);
        paths.filter(|_| self.files.is_none()).for_each(|it| *it = slashed(&folder.join(&it)));
        self.roots.iter_mut().for_each(|root| *root = folder.join(&root));
    }
}

/// What a [`Loader`] shows to the authoring crates.
pub trait LoaderExt {
    /// Its files as they are now.
    fn opened(&self) -> Opened;

    /// A loader of `manifest` as it would be once these files were written. Each is given as its
    /// path from the manifest's folder, and what it holds.
    #[must_use]
    fn with_unwritten(
        &self,
        manifest: impl AsRef<Path>,
        files: &[(String, impl AsRef<[u8]>)],
    ) -> Self;

    /// A loader whose reading does not count among this one's inputs.
    #[must_use]
    fn apart(&self) -> Self;

    /// A loader that does not see some files, each given as its whole path in lower case.
    #[must_use]
    fn without(&self, files: std::collections::HashSet<String>) -> Self;
}

impl LoaderExt for Loader {
    fn apart(&self) -> Self {
        Self { inputs: Default::default(), ..self.clone() }
    }

    fn without(&self, files: std::collections::HashSet<String>) -> Self {
        let files = Overlay::hiding(self.opened().tree.reader.files, files);
        Self { files: Some(Arc::new(files)), ..self.clone() }
    }

    fn opened(&self) -> Opened {
        let files = self.files.clone().unwrap_or_else(|| Arc::new(Disk::new(self.real_roots())));
        let reader = Reader { files, limits: self.limits.clone(), inputs: self.inputs.clone() };
        let (path, art) = (self.path.clone(), self.art.clone());
        Opened { tree: Tree::new(reader), path, art, loader: self.id }
    }

    fn with_unwritten(
        &self,
        manifest: impl AsRef<Path>,
        files: &[(String, impl AsRef<[u8]>)],
    ) -> Self {
        let path = slashed(manifest.as_ref());
        let over =
            files.iter().map(|(name, it)| (child(parent(&path), name), it.as_ref().to_vec()));
        let files = Overlay::new(self.opened().tree.reader.files, over);
        Self { files: Some(Arc::new(files)), path, ..self.clone() }
    }
}
