//! Reads a pack's files within its limits, and says what is wrong with those that cannot be.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spritedoll_import::{ImageHeader, ImportError, Limits};

use crate::disk::OUTSIDE;
use crate::path::extension;
use crate::{Files, Problem};

/// A pack's files and the limits on reading them.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub files: Arc<dyn Files>,
    pub limits: Limits,
    pub inputs: Inputs,
}

/// The paths of the files that a loader has read or matched. Cloning shares them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs(Arc<Mutex<BTreeSet<String>>>);

impl Inputs {
    pub(crate) fn paths(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reader {
    /// The first bytes of a file. None are enough to show that it can be read.
    pub(crate) fn head(&self, path: &str, bytes: u64) -> Result<Vec<u8>, Problem> {
        let head = self.files.read(path, bytes).map_err(|error| unreadable(path, &error))?;
        self.inputs.paths().insert(path.to_owned());
        Ok(head)
    }

    /// A whole file, unless it is past the limit for its kind.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let (name, limit) = match extension(path).as_str() {
            "toml" | "json" | "xml" | "atlas" | "gpl" | "pal" | "hex" | "txt" => {
                ("text_bytes", self.limits.text_bytes)
            }
            _ => ("file_bytes", self.limits.file_bytes),
        };
        let check = |what, count| {
            Limits::check(what, count, name, limit).map_err(|it| Problem::unreadable(path, &it))
        };
        check("bytes", self.files.length(path).unwrap_or(0))?;
        let bytes = self.head(path, limit.saturating_add(1))?;
        check("or more bytes", bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Reads a whole file and parses it.
    pub(crate) fn parse<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, ImportError>,
    ) -> Result<T, Problem> {
        parse(&self.read(path)?, &self.limits).map_err(|error| Problem::unreadable(path, &error))
    }

    pub(crate) fn image_header(&self, path: &str) -> Result<ImageHeader, Problem> {
        let mut bytes = self.head(path, ImageHeader::BYTES as u64)?;
        if ImageHeader::needs_whole_file(&bytes) {
            bytes = self.read(path)?;
        }
        ImageHeader::read(&bytes, &self.limits).map_err(|error| Problem::unreadable(path, &error))
    }
}

pub(crate) fn unreadable(path: &str, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => Problem::error(
            "missing-file",
            path,
            "there is no such file or folder",
            "check the path",
        ),
        _ if error.to_string() == OUTSIDE => outside(path),
        _ => Problem::error(
            "bad-file",
            path,
            format!("cannot read it: {error}"),
            "check the file and its permissions",
        ),
    }
}

fn outside(path: &str) -> Problem {
    Problem::error(
        "outside-roots",
        path,
        OUTSIDE,
        "permit its folder with `--root DIR` (`Loader::with_root`)",
    )
}
