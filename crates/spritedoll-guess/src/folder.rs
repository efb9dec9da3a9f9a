//! The files to guess from.

use serde::de::DeserializeOwned;
use spritedoll_import::{Limits, Problem, decode_image, read_json};
use spritedoll_kernels::Image;
use spritedoll_pack::internal::{Found, Tree};

use crate::pixels::Pictures;
use crate::sheet::{Block, Sheet};

pub(crate) struct Folder<'a> {
    pub tree: &'a Tree,
    /// Sorted by their paths from the folder.
    pub files: Vec<Found>,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(tree: &'a Tree, path: &str) -> Result<Self, Problem> {
        Ok(Self { tree, files: tree.all(path)? })
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.relative.as_str())
    }

    /// Reads and parses one of [`Self::paths`], or says in a sentence why it cannot.
    pub(crate) fn parse<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, Problem>,
    ) -> Result<T, String> {
        let file = &self.files[self.files.partition_point(|file| *file.relative < *path)];
        self.tree.reader.parse(&file.path, parse).map_err(|problem| problem.sentence())
    }

    /// An image in all its colours, of which a picture numbers too few for painted art.
    pub(crate) fn image(&self, path: &str) -> Option<Image> {
        let bitmap = self.parse(path, decode_image).ok()?;
        Image::from_rgba(bitmap.width, bitmap.height, &bitmap.rgba).ok()
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T, String> {
        self.parse(path, |bytes, limits| read_json(bytes, limits, "mend it"))
    }

    /// The blocks of a sheet that are not blank, each as a sheet of its own.
    pub(crate) fn cut_up(
        &self,
        sheet: &Sheet,
        size: [u32; 2],
        pictures: &mut Pictures,
    ) -> Vec<Sheet> {
        // A picture numbers too few colours to be cut itself.
        let Ok(bitmap) = self.parse(sheet.file(), decode_image) else { return vec![sheet.clone()] };
        let [columns, rows] = [bitmap.width / size[0], bitmap.height / size[1]];
        let blocks = (0..columns * rows).map(|at| {
            let rect = [at % columns * size[0], at / columns * size[1], size[0], size[1]];
            let picture = pictures.add(&bitmap, Some(rect), sheet.picture.background);
            Sheet { picture, block: Some(Block { number: at + 1, rect }), ..sheet.clone() }
        });
        let first = |it: &Sheet| it.block.is_some_and(|block| block.number == 1);
        blocks
            .filter(|it| it.picture.area() > 0 || first(it) && sheet.picture.area() == 0)
            .collect()
    }
}
