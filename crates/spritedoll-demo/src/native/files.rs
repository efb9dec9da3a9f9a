use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, process};

use spritedoll_demo::Storage;

/// Four players take a few kilobytes.
const LARGEST_SAVE: u64 = 1 << 20;

pub(crate) struct SaveFile(pub(crate) PathBuf);

impl Storage for SaveFile {
    fn read(&mut self) -> io::Result<Option<String>> {
        match fs::File::open(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => io::read_to_string(file?.take(LARGEST_SAVE)).map(Some),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        replace(&self.0, text.as_bytes()).map_err(|error| io::Error::other(error.to_string()))
    }
}

/// Writes a file whole or not at all.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> crate::Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", process::id()));
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        _ = fs::remove_file(&draft);
        format!("cannot write {}: {error}", path.display()).into()
    })
}
