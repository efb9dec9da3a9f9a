//! Several files as one, since a page can only offer one download at a time.

use std::io::{Cursor, Write};

use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::Result;

/// A ZIP file that is being written.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawArchive(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl RawArchive {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// The archive. Its files are stored as they are, since most of their bytes are PNG.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.0 {
            writer.start_file(name.as_str(), SimpleFileOptions::DEFAULT)?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    }
}
