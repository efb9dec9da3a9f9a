//! Reads a pack's files within its limits, and says what is wrong with those that cannot be.

use std::io;
use std::sync::Arc;

use spritedoll_import::{ImportError, Limits, PNG_HEADER_BYTES, png_size};

use crate::disk::OUTSIDE;
use crate::path::extension;
use crate::{Files, Problem};

/// A pack's files and the limits on reading them.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub files: Arc<dyn Files>,
    pub limits: Limits,
}

impl Reader {
    /// The first bytes of a file. None are enough to show that it can be read.
    pub(crate) fn head(&self, path: &str, bytes: u64) -> Result<Vec<u8>, Problem> {
        self.files.read(path, bytes).map_err(|error| unreadable(path, &error))
    }

    /// A whole file, unless it is past the limit for its kind.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let (name, limit) = match extension(path).as_str() {
            "toml" | "json" | "gpl" | "pal" | "hex" => ("text_bytes", self.limits.text_bytes),
            _ => ("file_bytes", self.limits.file_bytes),
        };
        let bytes = self.head(path, limit.saturating_add(1))?;
        Limits::check("or more bytes", bytes.len() as u64, name, limit)
            .map_err(|error| Problem::unreadable(path, &error))?;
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

    /// The size of a PNG, from its header alone.
    pub(crate) fn png_size(&self, path: &str) -> Result<[u32; 2], Problem> {
        png_size(&self.head(path, PNG_HEADER_BYTES as u64)?, &self.limits)
            .map_err(|error| Problem::unreadable(path, &error))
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
