//! ZIP files, since a page can offer only one download at a time and art often comes as one.

use std::io::{Cursor, Read, Write};

use wasm_bindgen::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::RawFiles;
use crate::error::Result;
use crate::to_js::{list, object};

#[wasm_bindgen]
impl RawFiles {
    /// As a ZIP file. Its files are stored as they are, since most of their bytes are PNG.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        for (name, bytes) in &self.0 {
            writer.start_file(name.as_str(), stored)?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    }
}

/// A ZIP file that is being read.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawUnzipper(ZipArchive<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl RawUnzipper {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<RawUnzipper> {
        Ok(Self(ZipArchive::new(Cursor::new(bytes))?))
    }

    /// The name of each entry and the size that it claims, with nothing unpacked.
    pub fn entries(&mut self) -> Result {
        let entries = (0..self.0.len()).map(|at| {
            let entry = self.0.by_index_raw(at)?;
            // macOS writes UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            Ok(object! { name: name, size: entry.size() as f64, isEncrypted: entry.encrypted() })
        });
        Ok(list(entries.collect::<Result<Vec<_>>>()?))
    }

    /// Unpacks one entry, and no more of it than it claims to hold.
    pub fn read(&mut self, at: usize) -> Result<Vec<u8>> {
        let entry = self.0.by_index(at)?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        entry.take(size.saturating_add(1)).read_to_end(&mut bytes)?;
        match bytes.len() as u64 == size {
            true => Ok(bytes),
            false => Err("it is not of the size that the archive gives".into()),
        }
    }
}
