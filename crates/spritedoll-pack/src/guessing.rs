//! Runs `spritedoll-guess` on a loader's folder.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use spritedoll_guess::{Folder, GuessError, Loaded, Manifest, Options};
use spritedoll_import::decode_text;

use crate::build::Built;
use crate::loader::in_order;
use crate::manifest::Manifests;
use crate::path::{child, is_image, parent};
use crate::tree::Tree;
use crate::{Files, LoadError, Loader, Problem};

/// A first manifest, and what was guessed to make it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    manifest: String,
    notes: Vec<String>,
}

impl Guess {
    /// The text of a `pack.toml` that needs no other file but the art.
    pub fn manifest(&self) -> &str {
        &self.manifest
    }

    /// The guesses, one sentence each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub(crate) struct ArtFolder<'a> {
    tree: &'a Tree,
    /// Where each file is, by its path from the folder.
    paths: HashMap<String, String>,
}

impl<'a> ArtFolder<'a> {
    pub(crate) fn new(tree: &'a Tree, folder: &str) -> Result<Self, Problem> {
        let files = tree.all(folder)?.into_iter();
        Ok(Self { tree, paths: files.map(|file| (file.relative, file.path)).collect() })
    }
}

impl Folder for ArtFolder<'_> {
    fn files(&self) -> Vec<String> {
        self.paths.keys().cloned().collect()
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, String> {
        let path = self.paths.get(file).ok_or("there is no such file")?;
        self.tree.reader.read(path).map_err(|problem| problem.sentence())
    }
}

/// Some files with others laid over them, to try what has not been written yet.
#[derive(Debug)]
struct Overlay {
    under: Arc<dyn Files>,
    over: HashMap<String, Vec<u8>>,
}

impl Files for Overlay {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let start = child(folder, "");
        let within = self.over.keys().filter_map(|path| path.strip_prefix(&start));
        let own: Vec<&str> = within.filter_map(|rest| rest.split_inclusive('/').next()).collect();
        let under = self.under.list(folder);
        let mut names = if own.is_empty() { under? } else { under.unwrap_or_default() };
        names.extend(own.into_iter().map(str::to_owned));
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    fn real_folder(&self, folder: &str) -> Option<String> {
        self.under.real_folder(folder)
    }

    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>> {
        match self.over.get(path) {
            Some(bytes) => Ok(bytes[..(bytes.len() as u64).min(at_most) as usize].to_vec()),
            None => self.under.read(path, at_most),
        }
    }
}

struct Existing<'a> {
    loader: &'a Loader,
    tree: &'a Tree,
    file: String,
    text: String,
    data_folder: Option<String>,
}

impl Manifest for Existing<'_> {
    fn text(&self) -> &str {
        &self.text
    }

    fn load(&self, text: &str) -> Result<Loaded, String> {
        let loader = self.loader.with_files_over([(self.file.clone(), text.to_owned())]);
        loader.loaded().map_err(|error| error.to_string())
    }

    fn data_files(&self) -> Vec<(String, String)> {
        let Some(folder) = &self.data_folder else { return Vec::new() };
        let files = self.tree.all(&child(parent(&self.file), folder)).unwrap_or_default();
        let read = files.into_iter().filter_map(|file| {
            let text = text_of(self.tree, &file.path).ok()?;
            Some((child(folder, &file.relative), text))
        });
        read.collect()
    }
}

pub(crate) fn text_of(tree: &Tree, file: &str) -> Result<String, Problem> {
    tree.reader.parse(file, |bytes, limits| Ok(decode_text(bytes, limits)?.into_owned()))
}

fn problem(file: &str, error: &GuessError) -> LoadError {
    let code = if matches!(error, GuessError::NoArt(_)) { "missing-file" } else { "invalid" };
    let sentence = error.to_string();
    let (message, remedy) = sentence.rsplit_once("; ").unwrap_or((&sentence, "correct it"));
    Problem::error(code, file, message, remedy).into()
}

impl Loader {
    /// Looks at the folder that this loader names and guesses a manifest for it.
    pub fn guess(&self) -> Result<Guess, LoadError> {
        let guess = self.guess_with(&Options::new(), |_, _| {})?;
        Ok(Guess { manifest: guess.manifest().to_owned(), notes: guess.notes().to_vec() })
    }

    /// [`Self::guess`] with some things settled, and with an account of every image. `progress` is
    /// told how many images are read and how many there are.
    pub fn guess_with(
        &self,
        options: &Options,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<spritedoll_guess::Guess, LoadError> {
        let tree = self.tree();
        let options = options.clone().with_limits(tree.reader.limits.clone());
        spritedoll_guess::guess(&ArtFolder::new(&tree, &self.path)?, &options, &mut progress)
            .map_err(|error| problem(&self.path, &error))
    }

    /// The manifest that this loader names, with what is new in its art folder added. Learned files
    /// are kept where its `copies` are, or else in `data_folder` beside it. Nothing is written.
    pub fn guess_update(
        &self,
        data_folder: &str,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<spritedoll_guess::Guess, LoadError> {
        self.updated(Some(data_folder), &mut progress)
    }

    /// [`Self::guess_update`] for a manifest that holds all that was learned, and goes on doing so.
    pub fn guess_update_inline(&self) -> Result<spritedoll_guess::Guess, LoadError> {
        self.updated(None, &mut |_, _| {})
    }

    /// The files that its manifest's `ignore` leaves out, by their paths from the art folder.
    pub fn ignored_files(&self) -> Result<Vec<String>, LoadError> {
        Ok(self.loaded()?.ignored)
    }

    fn updated(
        &self,
        data_folder: Option<&str>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<spritedoll_guess::Guess, LoadError> {
        let tree = self.tree();
        let (file, mut manifests) = (self.entry(&tree)?, Manifests::default());
        self.loaded()?;
        manifests.add(&tree, &file, self.art.as_deref(), &mut Vec::new());
        let (Some(root), Some(art)) = (&manifests.root, manifests.arts.first()) else {
            return Err(Problem::error(
                "bad-file",
                &file,
                "it is not a manifest",
                "give a pack.toml",
            )
            .into());
        };
        let own = root.get("copies").filter(|node| *node.file == *file).and_then(|it| it.as_text());
        let data_folder =
            own.map(parent).filter(|it| !it.is_empty()).or(data_folder).map(str::to_owned);
        let options = Options::new().with_limits(tree.reader.limits.clone());
        let options = data_folder.iter().fold(options, Options::with_data_folder);
        let existing =
            Existing { loader: self, tree: &tree, text: text_of(&tree, &file)?, file, data_folder };
        spritedoll_guess::update(&ArtFolder::new(&tree, art)?, &existing, &options, progress)
            .map_err(|error| problem(&existing.file, &error))
    }

    /// This loader as it would be once a guess were written to `manifest`, so that the guess can be
    /// checked and drawn first. The path is as for [`Self::new`].
    #[must_use]
    pub fn with_guess(
        &self,
        guess: &spritedoll_guess::Guess,
        manifest: impl AsRef<std::path::Path>,
    ) -> Self {
        let path = Self::new(manifest).path;
        let files = guess
            .data_files()
            .iter()
            .map(|(file, text)| (child(parent(&path), file), text.clone()));
        let mut loader =
            self.with_files_over(files.chain([(path.clone(), guess.manifest().to_owned())]));
        loader.path = path;
        loader
    }

    /// The pack as an update sees it. An image that does not load is not its fault, but its job.
    fn loaded(&self) -> Result<Loaded, LoadError> {
        let tree = self.tree();
        let Built { def, mut used, ignore, arts, copies, palette_files, problems, .. } =
            self.build(&tree)?;
        let errors = in_order(problems).into_iter().filter(Problem::is_error);
        let (of_images, errors): (Vec<_>, Vec<_>) = errors.partition(|error| is_image(&error.file));
        if !errors.is_empty() {
            return Err(LoadError { problems: errors });
        }
        of_images.iter().for_each(|error| _ = used.remove(&error.file));
        let mut loaded = Loaded::default();
        for file in tree.all(&arts[0])? {
            if ignore.iter().any(|pattern| pattern.covers(&file.relative)) {
                loaded.ignored.push(file.relative);
            } else if used.contains(&file.path) {
                loaded.used.push(file.relative);
            }
        }
        (loaded.def, loaded.copies, loaded.palette_files) = (def, copies, palette_files);
        Ok(loaded)
    }

    pub(crate) fn with_files_over(
        &self,
        files: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let over = files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
        let mut loader = self.clone();
        loader.files = Some(Arc::new(Overlay { under: self.tree().reader.files, over }));
        loader
    }
}
