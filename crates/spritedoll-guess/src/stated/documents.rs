//! Layered files and atlases, which say for themselves what they hold. One may be a whole pack,
//! several may be the items of one, or one may say how the plain sheets beside it are cut.

mod document;
mod exports;
mod pieces;
mod runs;
mod sheets;
pub(crate) mod whole;

use std::collections::{BTreeSet, HashSet};

use spritedoll_import::decode_image;
use spritedoll_manifest::path::{is_aseprite, is_image, is_painting};
use spritedoll_pack::internal::documents;

use self::document::{Document, Paths};
use self::sheets::Held;
use crate::folder::Folder;
use crate::notes::Notes;
use crate::path::fold;
use crate::pixels::Pictures;
use crate::sheet::{Images, Skipped};
use crate::tally::counts;

/// What a folder's documents are.
enum Role<'a> {
    /// The first is a pack by itself.
    Packs(Vec<&'a str>),
    /// With the files that are passed over.
    Items(Vec<Held>, Vec<Skipped>),
    /// The art is plain sheets.
    Aside,
}

fn role<'a>(folder: &'a Folder<'_>) -> Role<'a> {
    let files =
        Vec::from_iter(documents(folder.tree, &folder.files).into_iter().map(|it| &*it.relative));
    if files.is_empty() {
        return Role::Aside;
    }
    // A painting has no tags, so it cannot be one item of an animated wardrobe.
    if files.iter().all(|it| is_painting(it)) {
        return Role::Packs(files);
    }
    let (all, skipped) = open(&files, folder);
    if has_plain_sheets(&all, folder) {
        return Role::Aside;
    }
    let is_alone = all.len() == 1;
    if all.iter().any(pieces::is_whole_doll) || is_alone && all[0].sprite.is_some() {
        return Role::Packs(files);
    }
    let held = Vec::from_iter(all.into_iter().map(|it| {
        let pieces = pieces::of(&it, is_alone);
        (it, pieces)
    }));
    if are_one_wardrobe(&held) { Role::Items(held, skipped) } else { Role::Packs(files) }
}

/// The documents that are neither another's export nor its further page. Sprites come first.
fn open(files: &[&str], folder: &Folder<'_>) -> (Vec<Document>, Vec<Skipped>) {
    let (paths, mut all, mut skipped) = (Paths::new(folder), Vec::new(), Vec::new());
    let (mut names, mut pages) = (HashSet::new(), HashSet::new());
    let listed = BTreeSet::from_iter(files.iter().copied());
    let damaged = folder.paths().filter(|it| is_aseprite(it) && !listed.contains(it));
    for file in files.iter().copied().chain(damaged) {
        match Document::open(file, folder, &paths) {
            _ if pages.contains(file) => {}
            Ok(_) if !names.insert(fold(file.rsplit_once('.').map_or(file, |it| it.0))) => {
                skipped.push(Skipped::new(file, "it is an export of the file beside it"));
            }
            Ok(document) => {
                pages.extend(document.related.iter().cloned());
                all.push(document);
            }
            Err(why) => skipped.push(Skipped::new(file, why)),
        }
    }
    (all, skipped)
}

/// Whether an image that no document reads is as large as one that an atlas does.
fn has_plain_sheets(all: &[Document], folder: &Folder<'_>) -> bool {
    let (paths, read) =
        (Paths::new(folder), BTreeSet::from_iter(all.iter().flat_map(Document::images)));
    let exported = BTreeSet::from_iter(all.iter().filter_map(|it| paths.namesake(&it.file)));
    let size = |file: &str| folder.parse(file, decode_image).ok().map(|it| [it.width, it.height]);
    let loose =
        folder.paths().filter(|it| is_image(it) && !read.contains(it) && !exported.contains(it));
    let loose = BTreeSet::from_iter(loose.filter_map(size));
    !loose.is_empty() && read.iter().filter_map(|it| size(it)).any(|it| loose.contains(&it))
}

/// They are if most have an action in common, and frames of one size.
fn are_one_wardrobe(all: &[Held]) -> bool {
    let poses = all.iter().flat_map(|(document, pieces)| {
        pieces.iter().flat_map(|it| {
            let cell = sheets::cell_of(document, it);
            BTreeSet::from_iter(it.runs.iter().map(|run| (cell, fold(&run.action))))
        })
    });
    let alike = counts(poses).into_values().max().unwrap_or(0);
    alike > 1 && alike * 2 > all.iter().map(|(_, pieces)| pieces.len().max(1)).sum()
}

pub(super) fn read(
    images: &mut Images,
    folder: &Folder<'_>,
    pictures: &mut Pictures,
    notes: &mut Notes,
) {
    match role(folder) {
        Role::Items(held, skipped) => {
            images.skipped.extend(skipped);
            sheets::replace(images, &held, folder, pictures, notes);
        }
        _ => exports::read(&mut images.sheets, folder, notes),
    }
}
