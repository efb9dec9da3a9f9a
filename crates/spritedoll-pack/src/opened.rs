use spritedoll_manifest::path::{extension, is_document, is_image};
use spritedoll_model::{Pack, PackError, Problem};

use crate::build::{Built, build};
use crate::bundles::{is_bundle, read_bundle};
use crate::entry::entry;
use crate::files::Tree;
use crate::log::Log;
use crate::manifests::Manifests;

/// One look at a loader's files, during which each folder is listed once.
#[derive(Debug)]
pub struct Opened {
    /// The files.
    pub tree: Tree,
    pub(crate) path: String,
    pub(crate) art: Option<String>,
    /// Keeps the images of different loaders apart.
    pub(crate) loader: u64,
}

impl Opened {
    /// The file to start from, which for a folder is its manifest or else its one pack file.
    pub fn entry(&self) -> Result<String, Problem> {
        entry(&self.tree, &self.path)
    }

    pub(crate) fn is_bare_file(&self) -> bool {
        let is_file = self.tree.list(&self.path).is_err();
        if is_file {
            is_document(&self.path)
        } else {
            self.entry().is_ok_and(|it| is_document(&it))
        }
    }

    /// The pack, if the path leads to a bundle.
    pub(crate) fn bundle(&self) -> Result<Option<Pack>, Problem> {
        let (file, reader) = (self.entry()?, &self.tree.reader);
        is_bundle(reader, &file)?.then(|| read_bundle(reader, &file)).transpose()
    }

    /// For a pack that has no manifest, and so no paths to start from an art folder.
    pub(crate) fn unused_art(&self) -> Option<Problem> {
        let message =
            format!("it holds or names its own art, so \"{}\" is not read", self.art.as_ref()?);
        let remedy = "leave out `--art` (`Loader::with_art`), or give a manifest";
        Some(Problem::new("not-honoured", message, remedy).in_file(&self.path).warning())
    }

    /// The definition that a manifest or a bare file gives, as far as it can be built.
    pub fn build(&self) -> Result<Built, PackError> {
        let (tree, file, mut problems) = (&self.tree, self.entry()?, Vec::new());
        let manifests = if is_document(&file) {
            problems.extend(self.unused_art());
            Some(Manifests::importing(&file))
        } else if is_image(&file) {
            let remedy = "give its folder, after writing a manifest there with `spritedoll init`";
            Err(Problem::bad_file("an image alone is not a pack", remedy).in_file(&file))?
        } else {
            Manifests::read(tree, &file, self.art.as_deref(), &mut problems)
        };
        let Some(manifests) = manifests else { return Err(problems.into()) };
        let log = Log::new(manifests.root.clone(), &tree.reader.limits);
        problems.iter().for_each(|problem| log.add(problem.clone()));
        let built = build(manifests, tree, self.loader, log)?;
        if built.def.images.is_empty()
            && built.problems().iter().any(|problem| problem.code == "missing-file")
            && self.has_no_art(&built.arts)
        {
            let message = format!("there is no art in \"{}\"", built.arts[0]);
            let remedy = "give the art's folder with `--art DIR` (`Loader::with_art`), or set `art` in the manifest";
            problems.push(Problem::new("missing-file", message, remedy).in_file(&file));
            return Err(problems.into());
        }
        tree.reader.inputs.paths().extend(built.used.iter().cloned());
        Ok(built)
    }

    fn has_no_art(&self, arts: &[String]) -> bool {
        let is_text = |path: &str| matches!(extension(path).as_str(), "toml" | "md" | "txt");
        let has_none =
            |art| self.tree.all(art).is_ok_and(|all| all.iter().all(|it| is_text(&it.path)));
        arts.iter().map(String::as_str).all(has_none)
    }
}
