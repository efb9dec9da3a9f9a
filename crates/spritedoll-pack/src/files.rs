use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io;
use std::sync::Arc;

use crate::path::tidy;

/// Where a pack's bytes come from: a disk, an archive, files dropped on a page.
///
/// Paths use `/`, and the empty path is the top folder. A path that a manifest aims above that
/// starts with `..`: the source decides what a pack may read, and should refuse it.
pub trait Files: Debug + Send + Sync {
    /// The names directly inside a folder, in any order, those of folders ending in `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The start of a file: all of it, or `at_most` bytes if it is longer.
    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>>;

    /// A file's length in bytes, so that one past a limit can be refused unread. With `None` it is
    /// read as far as the limit first.
    fn length(&self, _path: &str) -> Option<u64> {
        None
    }

    /// Where a folder really is, if links can lead to it, with `/` between names. A folder that
    /// several paths lead to is then listed once, and circles of links are not walked.
    fn real_folder(&self, _folder: &str) -> Option<String> {
        None
    }

    /// A number that changes whenever the file does. A reload keeps the decoded pixels of files
    /// whose revision is the same; with `None` it decodes them again.
    fn revision(&self, _path: &str) -> Option<u64> {
        None
    }
}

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
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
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
