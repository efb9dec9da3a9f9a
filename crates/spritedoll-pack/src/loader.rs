use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spritedoll_import::Limits;
use spritedoll_model::{Pack, unique_version};

use crate::build::{Builder, Built};
use crate::bundles::{is_bundle, read_bundle};
use crate::disk::Disk;
use crate::given::sole_file;
use crate::manifest::{FILE_NAME, Manifests, Node, Value};
use crate::path::{child, extension, is_document, is_image, parent, stem, tidy};
use crate::reader::{Inputs, Reader};
use crate::tree::Tree;
use crate::{Files, LoadError, Problem};

/// Opens the pack at a path with the usual settings. See [`Loader`] for the others.
pub fn open(path: impl AsRef<Path>) -> Result<Pack, LoadError> {
    Loader::new(path).load()
}

/// Says where a pack is and what it may read, then loads or checks it.
///
/// A pack reads only within its own folder, its art folder and any further [roots](Self::with_root).
/// Loading again with the same loader keeps the decoded pixels of files that have not changed.
#[derive(Clone, Debug)]
pub struct Loader {
    /// The disk, if there is none.
    pub(crate) files: Option<Arc<dyn Files>>,
    pub(crate) path: String,
    pub(crate) art: Option<String>,
    roots: Vec<PathBuf>,
    pub(crate) mods: Vec<String>,
    limits: Limits,
    inputs: Inputs,
    id: u64,
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Loader {
    /// A pack on disk: a folder, a manifest, a bundle, an Aseprite file or an atlas.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            files: None,
            path: slashed(path.as_ref()),
            art: None,
            roots: Vec::new(),
            mods: Vec::new(),
            limits: Limits::default(),
            inputs: Inputs::default(),
            id: unique_version(),
        }
    }

    /// A pack among other files, such as [`MemoryFiles`](crate::MemoryFiles). `path` is as for
    /// [`Self::new`]; the empty path is the top folder.
    pub fn from_files(files: impl Files + 'static, path: &str) -> Self {
        Self { files: Some(Arc::new(files)), ..Self::new(tidy(path)) }
    }

    /// Replaces the folder that art and palette paths start from, and permits reading it.
    #[must_use]
    pub fn with_art(mut self, folder: impl AsRef<Path>) -> Self {
        self.art = Some(slashed(folder.as_ref()));
        self.with_root(folder)
    }

    /// Permits reading another folder on disk, such as that of a pack which this one extends.
    #[must_use]
    pub fn with_root(mut self, folder: impl AsRef<Path>) -> Self {
        self.roots.push(folder.as_ref().to_owned());
        self
    }

    /// Lays a mod's bundle over the pack, after any given before. See [`Pack::with_mod`].
    #[must_use]
    pub fn with_mod(mut self, bundle: impl AsRef<Path>) -> Self {
        self.mods.push(slashed(bundle.as_ref()));
        self
    }

    /// Replaces the limits on sizes and counts.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reads the manifest and the images' headers. Pixels are decoded when they are first drawn.
    pub fn load(&self) -> Result<Pack, LoadError> {
        self.load_with_warnings().map(|(pack, _)| pack)
    }

    /// [`Self::load`], with the warnings that were met on the way. [`Self::check`] finds more.
    pub fn load_with_warnings(&self) -> Result<(Pack, Vec<Problem>), LoadError> {
        let tree = self.tree();
        if let Some(pack) = self.bundle(&tree)? {
            return Ok((self.lay_mods(pack)?, Vec::from_iter(self.unused_art())));
        }
        let Built { def, source, mut problems, places, additions, .. } = self.build(&tree)?;
        let pack = Pack::new(def, source).map_err(|error| problems.extend(places.problems(&error)));
        let pack = pack.map(|pack| additions.add_to(pack, &tree, &places, &mut problems));
        let (errors, warnings): (Vec<_>, _) =
            in_order(problems).into_iter().partition(Problem::is_error);
        match pack {
            Ok(pack) if errors.is_empty() => Ok((self.lay_mods(pack)?, warnings)),
            _ => Err(LoadError { problems: errors }),
        }
    }

    /// For a pack that has no manifest, and so no paths to start from an art folder.
    pub(crate) fn unused_art(&self) -> Option<Problem> {
        let art = self.art.as_ref()?;
        let message = format!("it holds or names its own art, so \"{art}\" is not read");
        let remedy = "leave out `--art` (`Loader::with_art`), or give a manifest";
        Some(Problem::error("not-honoured", &self.path, message, remedy).warning())
    }

    pub(crate) fn lay_mods(&self, pack: Pack) -> Result<Pack, LoadError> {
        self.mods.iter().try_fold(pack, |pack, path| {
            let loader = Self { path: path.clone(), art: None, mods: Vec::new(), ..self.clone() };
            Ok(crate::bundles::lay(&pack, &loader.load()?, path)?)
        })
    }

    /// Every file that this loader, its clones and their packs have read so far, and those that
    /// the manifest matches without reading them. A tool must write to none of them.
    pub fn inputs(&self) -> Vec<String> {
        self.inputs.paths().iter().cloned().collect()
    }

    /// Whether the path names an Aseprite file or an atlas, with no manifest.
    pub fn is_bare_file(&self) -> bool {
        let tree = self.tree();
        let is_file = tree.list(&self.path).is_err();
        if is_file {
            is_document(&self.path)
        } else {
            self.entry(&tree).is_ok_and(|file| is_document(&file))
        }
    }

    /// The folders on disk that may be read, with links followed.
    pub(crate) fn real_roots(&self) -> Vec<PathBuf> {
        let own = if Path::new(&self.path).is_dir() { &self.path } else { parent(&self.path) };
        let own = PathBuf::from(if own.is_empty() { "." } else { own });
        // The file that the user named may itself be a link to elsewhere.
        let link = Some(PathBuf::from(&self.path)).filter(|path| path.is_symlink());
        self.roots
            .iter()
            .chain([&own])
            .chain(&link)
            .filter_map(|root| root.canonicalize().ok())
            .collect()
    }

    /// The pack and its further roots, as they were given.
    #[cfg(feature = "reload")]
    pub(crate) fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.roots.iter().cloned().chain([Path::new(".").join(&self.path)])
    }

    /// Makes its paths on disk start from this folder, wherever the working folder is.
    #[cfg(feature = "reload")]
    pub(crate) fn start_from(&mut self, folder: &Path) {
        for path in self
            .art
            .iter_mut()
            .chain(&mut self.mods)
            .chain([&mut self.path])
            .filter(|_| self.files.is_none())
        {
            *path = slashed(&folder.join(&path));
        }
        self.roots.iter_mut().for_each(|root| *root = folder.join(&root));
    }

    pub(crate) fn tree(&self) -> Tree {
        let files = self.files.clone().unwrap_or_else(|| Arc::new(Disk::new(self.real_roots())));
        Tree::new(Reader { files, limits: self.limits.clone(), inputs: self.inputs.clone() })
    }

    /// The file to start from, which for a folder is its manifest or else its one pack file.
    pub(crate) fn entry(&self, tree: &Tree) -> Result<String, Problem> {
        if tree.reader.files.list(&self.path).is_err() {
            return tree.reader.head(&self.path, 0).map(|_| self.path.clone());
        }
        tree.list(&self.path)?;
        let manifest = tree.locate(&self.path, FILE_NAME).ok().map(|(path, _)| path);
        manifest.or_else(|| sole_file(tree, &self.path)).ok_or_else(|| {
            let path = child(&self.path, FILE_NAME);
            Problem::error(
                "missing-file",
                &path,
                "the folder has no manifest",
                "write one with `spritedoll init`",
            )
        })
    }

    /// The pack, if the path leads to a bundle.
    pub(crate) fn bundle(&self, tree: &Tree) -> Result<Option<Pack>, Problem> {
        let (file, reader) = (self.entry(tree)?, &tree.reader);
        if !is_bundle(reader, &file)? {
            return Ok(None);
        }
        read_bundle(reader, &file).map(Some)
    }

    pub(crate) fn build(&self, tree: &Tree) -> Result<Built, LoadError> {
        let file = self.entry(tree)?;
        let mut problems = Vec::new();
        let mut manifests = Manifests::default();
        match extension(&file).as_str() {
            _ if is_document(&file) => {
                problems.extend(self.unused_art());
                manifests.root = Some(importing(&file));
                manifests.arts.push(parent(&file).to_owned());
            }
            _ if is_image(&file) => {
                let remedy =
                    "give its folder, after writing a manifest there with `spritedoll init`";
                return Err(Problem::error(
                    "bad-file",
                    &file,
                    "an image alone is not a pack",
                    remedy,
                )
                .into());
            }
            _ if manifests.add(tree, &file, self.art.as_deref(), &mut problems).is_some() => {}
            _ => return Err(LoadError { problems }),
        }
        let Some(root) = &manifests.root else { return Err(LoadError { problems }) };
        let built = Builder::new(root, tree, &manifests, self.id).build();
        let mut built = built.map_err(|errors| LoadError {
            problems: in_order([&problems, &errors[..]].concat()),
        })?;
        if built.def.images.is_empty()
            && built.problems.iter().any(|p| p.code == "missing-file")
            && has_no_art(tree, &built.arts)
        {
            let message = format!("there is no art in \"{}\"", built.arts[0]);
            let remedy = "give the art's folder with `--art DIR` (`Loader::with_art`), or set `art` in the manifest";
            problems.push(Problem::error("missing-file", &file, message, remedy));
            return Err(LoadError { problems });
        }
        built.problems.splice(..0, problems);
        self.inputs.paths().extend(built.used.iter().cloned());
        Ok(built)
    }
}

fn has_no_art(tree: &Tree, arts: &[String]) -> bool {
    let is_manifest = |path: &str| matches!(extension(path).as_str(), "toml" | "md" | "txt");
    arts.iter().all(|art| {
        tree.all(art).is_ok_and(|files| files.iter().all(|file| is_manifest(&file.path)))
    })
}

/// The manifest that a bare file stands for.
fn importing(file: &str) -> Node {
    let mut root = Node { value: Value::Table(Vec::new()), line: 0, file: file.into() };
    root.push("name", root.replaced(Value::Text(stem(file).to_owned())));
    let name = file.rsplit('/').next().unwrap_or(file);
    root.push("import", root.replaced(Value::Text(crate::build::composed(name))));
    root
}

/// Errors first, then by place, each once.
pub(crate) fn in_order(mut problems: Vec<Problem>) -> Vec<Problem> {
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert(problem.clone()));
    problems.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
    problems
}
