//! A scratch folder.
#![allow(dead_code, reason = "each crate uses only some of it")]

use std::path::{Path, PathBuf};

use image::RgbaImage;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub(crate) fn save(&self, name: &str, picture: &RgbaImage) {
        self.write(name, []);
        picture.save(self.path(name)).unwrap();
    }

    pub(crate) fn picture(&self, name: &str) -> RgbaImage {
        picture(&self.path(name))
    }
}

pub(crate) fn picture(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}
