//! Reads a folder's images and palettes, leaving out those that are not art.

use std::collections::HashSet;

use spritedoll_import::{Aseprite, PaletteFormat, decode_image, read_palette};
use spritedoll_manifest::copies;
use spritedoll_manifest::path::is_image;
use spritedoll_pack::internal::background_color;

use crate::companions::MASKS;
use crate::dyes::Palette;
use crate::folder::Folder;
use crate::path::ArtPath;
use crate::pixels::Pictures;
use crate::sheet::{Images, Sheet, Skipped};
use crate::tally::is_most;

/// No art is drawn in it, so it stands for transparency even where the other images have their own.
const MAGENTA: u32 = 0xFF00FF;
/// The most colours that a ramp may have.
const LONGEST_RAMP: usize = 256;

pub(crate) fn read(
    folder: &Folder<'_>,
    pictures: &mut Pictures,
    progress: &mut dyn FnMut(usize, usize),
) -> (Images, Vec<Palette>) {
    let (files, mut images) =
        (Vec::from_iter(folder.paths().filter(|it| is_image(it))), Images::default());
    let masks = Vec::from_iter(learned_folders(folder).map(|it| format!("{it}{MASKS}/")));
    for (done, file) in (1..).zip(&files) {
        if masks.iter().any(|it| file.starts_with(it)) {
            let mask = Skipped::new(file, "it is a dye mask that was learned");
            images.skipped.push(Skipped { needs_ignoring: false, is_used: true, ..mask });
        } else if ArtPath::new(file).has_hint("showcase") {
            images.skipped.push(Skipped::new(file, "its name says that it only shows the art"));
        } else {
            match folder.parse(file, decode_image) {
                Ok(it) => {
                    let background = background_color(&it.rgba, it.width);
                    images.sheets.push(Sheet::new(file, pictures.add(&it, None, background)));
                }
                Err(why) => {
                    images.skipped.push(Skipped { is_unreadable: true, ..Skipped::new(file, why) })
                }
            }
        }
        progress(done, files.len());
    }
    restore_backdrops(&mut images.sheets, folder, pictures);
    let palettes = take_palettes_and_pictures(&mut images, folder);
    (images, palettes)
}

/// What an earlier guess learned is not the artist's. Each ends in a slash.
fn learned_folders<'a>(folder: &'a Folder<'_>) -> impl Iterator<Item = &'a str> {
    let holders = folder.paths().filter_map(|it| it.strip_suffix(copies::FILE_NAME));
    holders.filter(|it| it.ends_with('/'))
}

/// Among layers that have transparency, an image with none is a backdrop, and all of it is meant.
fn restore_backdrops(sheets: &mut [Sheet], folder: &Folder<'_>, pictures: &mut Pictures) {
    let keyed = sheets.iter().filter(|it| it.picture.background.is_some()).count();
    let are_few = is_most(sheets.len() - keyed, sheets.len());
    let is_keyed = |it: &&mut Sheet| it.picture.background.is_some_and(|it| it != MAGENTA);
    for sheet in sheets.iter_mut().filter(|it| are_few && is_keyed(it)) {
        if let Ok(bitmap) = folder.parse(sheet.file(), decode_image) {
            sheet.picture = pictures.add(&bitmap, None, None);
        }
    }
}

/// A painter's palette or a knight's banner is art if it is cut out, and as large as other art.
fn take_palettes_and_pictures(images: &mut Images, folder: &Folder<'_>) -> Vec<Palette> {
    let is_suspect = |it: &Sheet| it.path.has_hint("palette") || it.path.has_hint("picture");
    let others = images.sheets.iter().filter(|it| !is_suspect(it));
    let sizes: HashSet<_> = others.map(|it| it.picture.size()).collect();
    let is_art = |it: &Sheet| {
        sizes.is_empty() || sizes.contains(&it.picture.size()) && it.picture.fullness() < 100
    };
    let read = |file: &str| palette(folder, file);
    let learned = Vec::from_iter(learned_folders(folder));
    let is_text = |file: &&str| !is_image(file) && !learned.iter().any(|it| file.starts_with(it));
    let mut palettes = Vec::from_iter(folder.paths().filter(is_text).filter_map(read));
    for sheet in images.sheets.extract_if(.., |it| is_suspect(it) && !is_art(it)) {
        let (file, palette) =
            (sheet.file(), sheet.path.has_hint("palette").then(|| read(sheet.file())));
        images.skipped.push(match palette.flatten().map(|it| palettes.push(it)) {
            Some(()) => Skipped { needs_ignoring: false, ..Skipped::new(file, "it is a palette") },
            None => Skipped::new(file, "its name and its size say that it is no layer"),
        });
    }
    palettes
}

/// A picture is read by rows or by columns: whichever go more steadily from light to dark, or back.
fn palette(folder: &Folder<'_>, file: &str) -> Option<Palette> {
    let format = PaletteFormat::of_file(file)?;
    let read = |format| {
        // Every sprite has a palette, whether or not it is meant for dyes.
        let entries = folder.parse(file, |bytes, limits| match Aseprite::has_signature(bytes) {
            true => Ok(Vec::new()),
            false => read_palette(bytes, format, limits),
        });
        let entries = entries.ok().filter(|all| !all.is_empty())?;
        let is_transposed = format == PaletteFormat::PngColumns;
        let fits = entries.iter().all(|it| it.colors.len() <= LONGEST_RAMP);
        fits.then(|| Palette { is_transposed, ..Palette::of_file(file, entries) })
    };
    let rows = read(format)?;
    let columns = (format == PaletteFormat::Png).then(|| read(PaletteFormat::PngColumns)).flatten();
    Some(columns.filter(|it| it.steadiness() > rows.steadiness()).unwrap_or(rows))
}
