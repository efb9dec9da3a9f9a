//! Reads a folder's images and palettes, leaving out those that are not art.

use spritedoll_import::{
    Aseprite, IMAGE_EXTENSIONS, Limits, PaletteFormat, decode_image, read_palette,
};

use crate::copy_list;
use crate::dyes::Palette;
use crate::path::{extension, is_among, words_of};
use crate::pixels::Pictures;
use crate::sheet::Sheet;

/// The files to guess from.
pub trait Folder {
    /// The path of every file under it, with `/` between names.
    fn files(&self) -> Vec<String>;

    /// A whole file, or why it cannot be read.
    fn read(&self, file: &str) -> Result<Vec<u8>, String>;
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
        Self {
            file: file.to_owned(),
            reason: reason.into(),
            needs_ignoring: true,
            is_unreadable: false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    pub sheets: Vec<Sheet>,
    pub palettes: Vec<Palette>,
    pub skipped: Vec<Skipped>,
}

pub(crate) fn is_image(file: &str) -> bool {
    IMAGE_EXTENSIONS.contains(&extension(file).as_str())
}

impl Contents {
    pub(crate) fn read(
        folder: &dyn Folder,
        limits: &Limits,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Self {
        let mut files = folder.files();
        files.sort();
        // What an earlier guess learned is not the artist's.
        let learned: Vec<String> = files
            .iter()
            .filter_map(|it| it.strip_suffix(copy_list::FILE_NAME))
            .filter(|it| it.ends_with('/'))
            .map(str::to_owned)
            .collect();
        files.retain(|file| {
            is_image(file) || !learned.iter().any(|folder| file.starts_with(folder))
        });
        let total = files.iter().filter(|file| is_image(file)).count();
        let (mut contents, mut pictures) = (Self::default(), Pictures::default());
        for file in &files {
            let is_named = |list: &str| words_of(file).any(|word| is_among(&word, list));
            let is_palette = !is_image(file) || is_named("palette palettes ramp ramps");
            let palette = PaletteFormat::of_file(file).filter(|_| is_palette).and_then(|format| {
                // Every sprite has a palette, whether or not it is meant for dyes.
                let bytes = folder.read(file).ok().filter(|it| !Aseprite::has_signature(it))?;
                let entries = read_palette(&bytes, format, limits).ok()?;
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
                None => {
                    let decoded = folder
                        .read(file)
                        .and_then(|it| decode_image(&it, limits).map_err(|it| it.to_string()));
                    let sheet = decoded.map(|bitmap| {
                        contents.sheets.push(Sheet::new(file, pictures.add(&bitmap)))
                    });
                    sheet
                        .err()
                        .map(|reason| Skipped { is_unreadable: true, ..Skipped::new(file, reason) })
                }
            };
            if is_image(file) {
                contents.skipped.extend(skipped);
                progress(contents.sheets.len() + contents.skipped.len(), total);
            }
        }
        contents
    }
}
