use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::source::Files;

/// The file system, shut off outside some folders. Links are followed before that is decided.
#[derive(Debug)]
pub(crate) struct Disk {
    roots: Vec<PathBuf>,
    /// Where each folder that was listed really is. Following links costs a system call for every
    /// name in a path, which would otherwise be much of the time to open a pack.
    folders: Mutex<HashMap<String, PathBuf>>,
}

impl Disk {
    pub(crate) fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, folders: Mutex::default() }
    }

    /// Where a folder really is, which is remembered.
    fn enter(&self, folder: &str) -> io::Result<PathBuf> {
        if let Some(known) = self.folders.lock().ok().and_then(|all| all.get(folder).cloned()) {
            return Ok(known);
        }
        let (real, metadata) = self.permitted(folder)?;
        let is_folder = metadata.is_dir() && !folder.is_empty();
        if let (Ok(mut all), true) = (self.folders.lock(), is_folder) {
            all.insert(folder.to_owned(), real.clone());
        }
        Ok(real)
    }

    /// Where a path really is and what is there, if it may be read.
    fn permitted(&self, path: &str) -> io::Result<(PathBuf, Metadata)> {
        let in_listed =
            path.rsplit_once('/').filter(|(_, name)| is_plain(name)).and_then(|(folder, name)| {
                let real = self.folders.lock().ok()?.get(folder)?.join(name);
                let metadata =
                    real.symlink_metadata().ok().filter(|metadata| !metadata.is_symlink())?;
                Some((real, metadata))
            });
        if let Some(found) = in_listed {
            return Ok(found);
        }
        let real = std::fs::canonicalize(if path.is_empty() { "." } else { path })?;
        match self.roots.iter().any(|root| real.starts_with(root)) {
            true => real.metadata().map(|metadata| (real, metadata)),
            false => Err(io::Error::new(io::ErrorKind::PermissionDenied, OUTSIDE)),
        }
    }
}

/// Whether joining this to a folder can only give something in that folder.
fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|own| own == name)
}

pub(crate) const OUTSIDE: &str = "it is outside the folders that this pack may read";

impl Files for Disk {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in std::fs::read_dir(self.enter(folder)?)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
            let name = entry.file_name();
            names.push(format!("{}{}", name.to_string_lossy(), if is_folder { "/" } else { "" }));
        }
        Ok(names)
    }

    fn real_folder(&self, folder: &str) -> Option<String> {
        let real = self.enter(folder).ok()?;
        Some(real.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn read(&self, path: &str, at_most: u64) -> io::Result<Vec<u8>> {
        let (path, metadata) = self.permitted(path)?;
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // Stopping at the known length saves the call that would find the end.
        let length = metadata.len().min(at_most);
        let mut bytes = Vec::with_capacity(length as usize);
        std::fs::File::open(path)?.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn length(&self, path: &str) -> Option<u64> {
        self.permitted(path).ok().filter(|(_, it)| it.is_file()).map(|(_, it)| it.len())
    }

    fn revision(&self, path: &str) -> Option<u64> {
        let metadata = std::fs::metadata(path).ok()?;
        let mut hasher = DefaultHasher::new();
        (metadata.modified().ok()?, metadata.len()).hash(&mut hasher);
        // Copying over a file can keep its size and its time of modification, but not these.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
        }
        Some(hasher.finish())
    }
}
