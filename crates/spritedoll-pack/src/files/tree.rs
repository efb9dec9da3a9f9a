//! Finds files as a case-blind system would, listing each folder at most once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_import::{Limits, Problem};
use spritedoll_manifest::path::{above, child, is_absolute, names, parent, stem};
use spritedoll_manifest::{Captures, Node, composed, nearest};
use spritedoll_model::internal::folded_key;

use super::reader::{Reader, unreadable};

#[derive(Debug)]
pub(crate) struct Entry {
    /// As stored.
    pub name: String,
    /// With accents composed, as in the manifest.
    pub composed: String,
    /// The same for names that differ only in letter case.
    pub key: u64,
    pub is_folder: bool,
}

pub(super) fn with_key(entries: &[Entry], key: u64) -> &[Entry] {
    &entries
        [entries.partition_point(|it| it.key < key)..entries.partition_point(|it| it.key <= key)]
}

/// A file that a pattern matched.
#[derive(Clone, Debug)]
pub struct Found {
    /// As [`Files`](super::Files) knows it.
    pub path: String,
    /// From the art folder.
    pub relative: String,
    /// What the placeholders matched.
    pub captures: Captures,
    /// Whether the pattern has the same letter case.
    pub same_case: bool,
}

/// The folders that have been listed.
#[derive(Debug)]
pub struct Tree {
    /// Reads the files.
    pub reader: Reader,
    pub(super) folders: RefCell<HashMap<String, Rc<[Entry]>>>,
    /// The same lists by where their folders really are, for paths that lead through links.
    pub(super) real_folders: RefCell<HashMap<String, Rc<[Entry]>>>,
    listed: std::cell::Cell<u64>,
}

impl Tree {
    pub(crate) fn new(reader: Reader) -> Self {
        let (folders, real_folders, listed) = Default::default();
        Self { reader, folders, real_folders, listed }
    }

    /// Sorted by key, and without hidden names such as `.git` and the `._` files that a Mac leaves.
    pub(crate) fn list(&self, folder: &str) -> Result<Rc<[Entry]>, Problem> {
        if let Some(entries) = self.folders.borrow().get(folder) {
            return Ok(entries.clone());
        }
        let mut names =
            self.reader.files.list(folder).map_err(|error| unreadable(folder, &error))?;
        self.listed.set(self.listed.get() + names.len() as u64);
        Limits::check("files", self.listed.get(), "files", self.reader.limits.files)
            .map_err(|it| it.in_file(folder))?;
        names.retain(|name| !name.starts_with('.') && name != "__MACOSX/");
        let mut entries = Vec::from_iter(names.iter().map(|listed| {
            let name = listed.trim_end_matches('/');
            let composed = composed(name);
            let key = folded_key(&composed);
            Entry { name: name.to_owned(), composed, key, is_folder: name != listed }
        }));
        entries.sort_by(|a, b| (a.key, &a.composed).cmp(&(b.key, &b.composed)));
        let entries: Rc<[Entry]> = entries.into();
        self.folders.borrow_mut().insert(folder.to_owned(), entries.clone());
        Ok(entries)
    }

    /// The path that `written` leads to from `base`, and whether its letter case is the same.
    pub fn locate(&self, base: &str, written: &str) -> Result<(String, bool), Lost> {
        if is_absolute(written) {
            return Err(Lost::Absolute(written.to_owned()));
        }
        let mut path = base.to_owned();
        let mut same_case = true;
        for part in names(written) {
            if part == ".." {
                path = above(&path);
                continue;
            }
            // A permitted folder may lie beyond one that is not, so a refusal here is not final.
            let Some(entries) = self.list(&path).ok().filter(|_| !part.starts_with('.')) else {
                path = child(&path, part);
                continue;
            };
            let alike = with_key(&entries, folded_key(part)).iter();
            let Some(entry) = alike.min_by_key(|entry| entry.composed != part) else {
                return Err(Lost::Missing { folder: path, name: part.to_owned() });
            };
            same_case &= stem(&entry.composed) == stem(part);
            path = child(&path, &entry.name);
        }
        Ok((path, same_case))
    }

    /// The path that a value of a manifest leads to from that manifest's folder.
    pub(crate) fn beside(&self, written: &Node) -> Result<String, Problem> {
        let found = self.locate(parent(&written.file), written.as_str());
        found.map(|(path, _)| path).map_err(|lost| written.blame(self.explain(&lost)))
    }

    pub(crate) fn explain(&self, lost: &Lost) -> Problem {
        match lost {
            Lost::Absolute(path) => {
                let remedy = "write it from the pack's folder, so that it works on every machine";
                Problem::new("outside-roots", "the path is absolute", remedy).in_file(path)
            }
            Lost::Missing { folder, name } => {
                let entries = self.list(folder).unwrap_or_default();
                let mut names: Vec<&str> = entries.iter().map(|entry| &*entry.composed).collect();
                names.sort_unstable();
                let message = "there is no such file or folder";
                Problem::new("missing-file", message, nearest(name, names))
                    .in_file(&child(folder, name))
            }
        }
    }
}

/// Why a path leads nowhere. Suggesting a name costs a search, so that waits for [`Tree::explain`].
#[derive(Debug)]
pub enum Lost {
    Absolute(String),
    Missing { folder: String, name: String },
}
