//! Finds files as a case-blind system would, listing each folder at most once.

mod walk;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_import::Limits;
use spritedoll_model::internal::folded_key;
use unicode_normalization::UnicodeNormalization;

use crate::Problem;
use crate::names::nearest;
use crate::path::{above, child, is_absolute, names, stem};
use crate::pattern::{Captures, Pattern};
use crate::reader::{Reader, unreadable};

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

fn with_key(entries: &[Entry], key: u64) -> &[Entry] {
    &entries
        [entries.partition_point(|it| it.key < key)..entries.partition_point(|it| it.key <= key)]
}

/// A file that a pattern matched.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub path: String,
    /// From the art folder.
    pub relative: String,
    pub captures: Captures,
    /// Whether the pattern has the same letter case.
    pub same_case: bool,
}

#[derive(Debug)]
pub(crate) struct Tree {
    pub reader: Reader,
    folders: RefCell<HashMap<String, Rc<[Entry]>>>,
    /// The same lists by where their folders really are, for paths that lead through links.
    real_folders: RefCell<HashMap<String, Rc<[Entry]>>>,
    listed: std::cell::Cell<u64>,
}

impl Tree {
    pub(crate) fn new(reader: Reader) -> Self {
        Self {
            reader,
            folders: RefCell::default(),
            real_folders: RefCell::default(),
            listed: 0.into(),
        }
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
            .map_err(|error| Problem::unreadable(folder, &error))?;
        names.retain(|name| !name.starts_with('.') && name != "__MACOSX/");
        let mut entries: Vec<Entry> = (names.iter())
            .map(|listed| {
                let name = listed.trim_end_matches('/');
                let composed: String = name.nfc().collect();
                let key = folded_key(&composed);
                Entry { name: name.to_owned(), composed, key, is_folder: name != listed }
            })
            .collect();
        entries.sort_by(|a, b| (a.key, &a.composed).cmp(&(b.key, &b.composed)));
        let entries: Rc<[Entry]> = entries.into();
        self.folders.borrow_mut().insert(folder.to_owned(), entries.clone());
        Ok(entries)
    }

    /// Every file under a folder.
    pub(crate) fn all(&self, root: &str) -> Result<Vec<Found>, Problem> {
        Pattern::glob("**").map_or(Ok(Vec::new()), |everything| self.find(root, &everything))
    }

    /// The path that `written` leads to from `base`, and whether its letter case is the same.
    pub(crate) fn locate(&self, base: &str, written: &str) -> Result<(String, bool), Lost> {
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

    pub(crate) fn explain(&self, lost: &Lost) -> Problem {
        match lost {
            Lost::Absolute(path) => {
                let remedy = "write it from the pack's folder, so that it works on every machine";
                Problem::error("outside-roots", path, "the path is absolute", remedy)
            }
            Lost::Missing { folder, name } => {
                let entries = self.list(folder).unwrap_or_default();
                let mut names: Vec<&str> = entries.iter().map(|entry| &*entry.composed).collect();
                names.sort_unstable();
                let message = "there is no such file or folder";
                Problem::error("missing-file", &child(folder, name), message, nearest(name, names))
            }
        }
    }
}

/// Why a path leads nowhere. Suggesting a name costs a search, so that waits for [`Tree::explain`].
#[derive(Debug)]
pub(crate) enum Lost {
    Absolute(String),
    Missing { folder: String, name: String },
}
