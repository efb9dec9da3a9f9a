//! Reads a folder's images and palettes, leaving out those that are not art.

use spritedoll_import::{Aseprite, Limits, PaletteFormat, Problem, decode_image, read_palette};
use spritedoll_manifest::copies;
use spritedoll_manifest::path::is_image;
use spritedoll_pack::internal::{Found, Tree};

use crate::dyes::Palette;
use crate::path::{is_among, words_of};
use crate::pixels::Pictures;
use crate::sheet::Sheet;

/// The files to guess from.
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
}

/// Words for pictures of a wardrobe, as opposed to pieces of one.
const NOT_ART: &str =
    "preview previews screenshot screenshots thumbnail thumbnails mockup banner logo";

/// An image that is left out.
#[derive(Clone, Debug)]
pub(crate) struct Skipped {
    pub file: String,
    pub reason: String,
    /// Whether the manifest should `ignore` it.
    pub needs_ignoring: bool,
    /// Whether no rule could draw it.
    pub is_unreadable: bool,
}

impl Skipped {
    pub(crate) fn new(file: &str, reason: impl Into<String>) -> Self {
        let (file, reason) = (file.to_owned(), reason.into());
        Self { file, reason, needs_ignoring: true, is_unreadable: false }
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    pub sheets: Vec<Sheet>,
    pub palettes: Vec<Palette>,
    pub skipped: Vec<Skipped>,
}

impl Contents {
    pub(crate) fn read(folder: &Folder<'_>, progress: &mut dyn FnMut(usize, usize)) -> Self {
        // What an earlier guess learned is not the artist's.
        let learned = folder.paths().filter_map(|it| it.strip_suffix(copies::FILE_NAME));
        let learned = Vec::from_iter(learned.filter(|it| it.ends_with('/')));
        let is_artists =
            |file: &&str| is_image(file) || !learned.iter().any(|it| file.starts_with(it));
        let files = Vec::from_iter(folder.paths().filter(is_artists));
        let total = files.iter().filter(|file| is_image(file)).count();
        let (mut contents, mut pictures) = (Self::default(), Pictures::default());
        for file in files {
            let is_named = |list: &str| words_of(file).any(|word| is_among(&word, list));
            let is_palette = !is_image(file) || is_named("palette palettes ramp ramps");
            let palette = PaletteFormat::of_file(file).filter(|_| is_palette).and_then(|format| {
                // Every sprite has a palette, whether or not it is meant for dyes.
                let read = |bytes: &[u8], limits: &_| match Aseprite::has_signature(bytes) {
                    true => Ok(Vec::new()),
                    false => read_palette(bytes, format, limits),
                };
                let entries = folder.parse(file, read).ok()?;
                Some(entries)
                    .filter(|all| !all.is_empty() && all.iter().all(|it| it.colors.len() <= 256))
            });
            let skipped = match palette {
                Some(entries) => {
                    contents.palettes.push(Palette::of_file(file, entries));
                    Some(Skipped { needs_ignoring: false, ..Skipped::new(file, "it is a palette") })
                }
                None if !is_image(file) => None,
                None if is_named(NOT_ART) => {
                    Some(Skipped::new(file, "its name says that it only shows the art"))
                }
                None => match folder.parse(file, decode_image) {
                    Ok(bitmap) => {
                        contents.sheets.push(Sheet::new(file, pictures.add(&bitmap)));
                        None
                    }
                    Err(why) => Some(Skipped { is_unreadable: true, ..Skipped::new(file, why) }),
                },
            };
            if is_image(file) {
                contents.skipped.extend(skipped);
                progress(contents.sheets.len() + contents.skipped.len(), total);
            }
        }
        contents
    }
}
