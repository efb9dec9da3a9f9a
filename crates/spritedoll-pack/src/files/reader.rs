//! Reads a pack's files within its limits, and says what is wrong with those that cannot be.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spritedoll_import::{ImageHeader, Limits, Problem, decode_text};
use spritedoll_manifest::path::extension;

use super::disk::OUTSIDE;
use super::source::Files;

/// A pack's files and the limits on reading them.
#[derive(Clone, Debug)]
pub struct Reader {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) limits: Limits,
    pub(crate) inputs: Inputs,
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
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let (name, limit) = match extension(path).as_str() {
            "toml" | "json" | "xml" | "atlas" | "gpl" | "pal" | "hex" | "txt" => {
                ("text_bytes", self.limits.text_bytes)
            }
            _ => ("file_bytes", self.limits.file_bytes),
        };
        let check =
            |what, count| Limits::check(what, count, name, limit).map_err(|it| it.in_file(path));
        check("bytes", self.files.length(path).unwrap_or(0))?;
        let bytes = self.head(path, limit.saturating_add(1))?;
        check("or more bytes", bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Reads a whole file and parses it.
    pub fn parse<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        parse(&self.read(path)?, &self.limits).map_err(|it| it.in_file(path))
    }

    /// A whole file of text.
    pub fn text(&self, path: &str) -> Result<String, Problem> {
        self.parse(path, |bytes, limits| Ok(decode_text(bytes, limits)?.into_owned()))
    }

    pub(crate) fn image_header(&self, path: &str) -> Result<ImageHeader, Problem> {
        let mut bytes = self.head(path, ImageHeader::BYTES as u64)?;
        if ImageHeader::needs_whole_file(&bytes) {
            bytes = self.read(path)?;
        }
        ImageHeader::read(&bytes, &self.limits).map_err(|it| it.in_file(path))
    }
}

pub(super) fn unreadable(path: &str, error: &io::Error) -> Problem {
    let problem = if error.kind() == io::ErrorKind::NotFound {
        Problem::new("missing-file", "there is no such file or folder", "check the path")
    } else if error.to_string() == OUTSIDE {
        let remedy = "permit its folder with `--root DIR` (`Loader::with_root`)";
        Problem::new("outside-roots", OUTSIDE, remedy)
    } else {
        Problem::bad_file(format!("cannot read it: {error}"), "check the file and its permissions")
    };
    problem.in_file(path)
}
