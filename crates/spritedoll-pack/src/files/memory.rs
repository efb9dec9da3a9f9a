use std::collections::BTreeMap;
use std::collections::HashSet;
use std::fmt::Debug;
use std::io;
use std::sync::Arc;

use spritedoll_manifest::path::{child, tidy};

use super::source::Files;
use spritedoll_model::internal::fold;

/// Files held in memory: embedded with `include_bytes!`, fetched, or dropped on a page.
#[derive(Clone, Default)]
pub struct MemoryFiles {
    files: BTreeMap<String, Arc<dyn AsRef<[u8]> + Send + Sync>>,
}

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file. Either kind of slash separates folders.
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) {
        self.files.insert(tidy(path), Arc::new(bytes));
    }

    /// [`Self::insert`], for chaining.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        self.insert(path, bytes);
        self
    }

    fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| (**bytes).as_ref())
    }
}

impl Debug for MemoryFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.files.keys()).finish()
    }
}

impl Files for MemoryFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = child(folder, "");
        let mut names: Vec<&str> = (self.files.range(prefix.clone()..))
            .map_while(|(path, _)| path.strip_prefix(&prefix)?.split_inclusive('/').next())
            .collect();
        names.dedup();
        if names.is_empty() && !folder.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>> {
        let bytes = self.bytes(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..(bytes.len() as u64).min(at_most) as usize].to_vec())
    }

    fn length(&self, path: &str) -> Option<u64> {
        self.bytes(path).map(|bytes| bytes.len() as u64)
    }
}

/// Some files with others laid over them, to try what has not been written yet.
#[derive(Debug)]
pub(crate) struct Overlay {
    under: Arc<dyn Files>,
    over: MemoryFiles,
    /// Paths that are not listed, in lower case.
    hidden: HashSet<String>,
}

impl Overlay {
    /// The paths are spelled as `under` spells them, which on a disk may be from its top.
    pub(crate) fn new(
        under: Arc<dyn Files>,
        over: impl Iterator<Item = (String, Vec<u8>)>,
    ) -> Self {
        let files = over.map(|(path, bytes)| (path, Arc::new(bytes) as _)).collect();
        Self { under, over: MemoryFiles { files }, hidden: HashSet::new() }
    }

    pub(crate) fn hiding(under: Arc<dyn Files>, hidden: HashSet<String>) -> Self {
        Self { under, over: MemoryFiles::new(), hidden }
    }
}

impl Files for Overlay {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = self.over.list(folder).unwrap_or_default();
        let under = self.under.list(folder);
        names.extend(if names.is_empty() { under? } else { under.unwrap_or_default() });
        names.retain(|name| {
            self.hidden.is_empty() || !self.hidden.contains(&fold(&child(folder, name)))
        });
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    fn real_folder(&self, folder: &str) -> Option<String> {
        self.under.real_folder(folder)
    }

    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>> {
        self.over.read(path, at_most).or_else(|_| self.under.read(path, at_most))
    }
}
