//! Packs from their source files, and back out as bundles.

use spritedoll_pack::{Loader, MemoryFiles};
use wasm_bindgen::prelude::*;

use super::bytes;
use crate::RawPack;
use crate::error::Result;
use crate::to_js::{list, object};

/// Files in memory.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawFiles(MemoryFiles);

#[wasm_bindgen]
impl RawFiles {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file.
    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(path, bytes);
    }
}

/// Loads or checks a pack among some files.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawLoader(Loader);

#[wasm_bindgen]
impl RawLoader {
    /// Takes the files over.
    #[wasm_bindgen(constructor)]
    pub fn new(files: RawFiles, path: &str, art: Option<String>) -> Self {
        Self(art.into_iter().fold(Loader::from_files(files.0, path), Loader::with_art))
    }

    /// The pack.
    pub fn load(&self) -> Result<RawPack> {
        Ok(RawPack::of(self.0.load()?, None))
    }

    /// Every problem, as a JSON list.
    pub fn check(&self) -> Result<String> {
        Ok(serde_json::to_string(self.0.check().problems())?)
    }

    /// A first manifest for a folder that has none.
    pub fn guess(&self) -> Result {
        let guess = self.0.guess()?;
        Ok(object! { manifest: guess.manifest(), notes: list(guess.notes()) })
    }
}

/// A pack and its pixels as one file.
#[wasm_bindgen(js_name = writeBundle)]
pub fn write_bundle(pack: &RawPack) -> Result<Vec<u8>> {
    Ok(spritedoll_bundle::write(&pack.pack)?)
}

/// A pack as an index, and pairs of a name and a file.
#[wasm_bindgen(js_name = writeSplit)]
pub fn write_split(pack: &RawPack) -> Result {
    let split = spritedoll_bundle::write_split(&pack.pack)?;
    let files = split.files.iter().map(|(name, file)| list([name.into(), bytes(file)]));
    Ok(object! { index: bytes(&split.index), files: list(files) })
}
