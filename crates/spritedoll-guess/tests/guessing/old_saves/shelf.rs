//! A folder of art in memory, which guesses are written to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use spritedoll_guess::{Guess, Options, guess, guess_again, update};
use spritedoll_manifest::copies;
use spritedoll_model::Pack;
use spritedoll_pack::{Loader, MemoryFiles};

use crate::options;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Shelf(pub BTreeMap<String, Arc<[u8]>>);

impl Shelf {
    pub(super) fn read(&mut self, folder: &Path, prefix: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            match entry.path().is_dir() {
                true => self.read(&entry.path(), &format!("{path}/")),
                false => _ = self.0.insert(path, std::fs::read(entry.path()).unwrap().into()),
            }
        }
    }

    fn loader(&self) -> Loader {
        let mut files = MemoryFiles::new();
        self.0.iter().for_each(|(path, bytes)| files.insert(&format!("art/{path}"), bytes.clone()));
        Loader::from_files(files, "art")
    }

    pub(super) fn pack(&self) -> Result<Pack, String> {
        self.loader().load().map_err(|error| error.to_string())
    }

    /// The files that a dye stands in for, or that are drawn in one.
    pub(super) fn dyed_files(&self) -> BTreeSet<String> {
        let rows = copies::read(str::from_utf8(&self.0["learned/copies.csv"]).unwrap()).unwrap();
        rows.into_iter().filter(|row| !row.dye.is_empty()).map(|row| row.file).collect()
    }

    /// The folder after each of a guess's files is written, in the order that the command writes them.
    fn stages(&self, guess: &Guess) -> Vec<Self> {
        let learned = guess.data_files().iter().map(|(path, bytes)| (path.as_str(), &bytes[..]));
        let files = learned.chain([("pack.toml", guess.manifest().as_bytes())]);
        let stages = files.scan(self.clone(), |shelf, (path, bytes)| {
            shelf.0.insert(path.to_owned(), bytes.into());
            Some(shelf.clone())
        });
        stages.collect()
    }

    /// With the cell that was guessed.
    pub(super) fn guessed(&self) -> (Self, [u32; 2]) {
        let guess = guess(&self.loader(), &options(), |_, _| {}).unwrap();
        (self.stages(&guess).pop().unwrap(), guess.cell().unwrap())
    }

    pub(super) fn forced(&self, options: &Options) -> Self {
        let again = guess_again(&self.loader(), &self.loader(), options, |_, _| {});
        self.stages(&again.unwrap()).pop().unwrap()
    }

    /// Every state that an update could be cut short in, and last the one that it ends in.
    pub(super) fn updating(&self) -> Result<Vec<Self>, String> {
        let update = update(&self.loader(), &options(), |_, _| {});
        Ok(self.stages(&update.map_err(|error| error.to_string())?))
    }

    pub(super) fn updated(&self) -> Result<Self, String> {
        Ok(self.updating()?.pop().unwrap())
    }
}
