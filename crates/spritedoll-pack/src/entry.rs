//! Which file a folder stands for: its manifest, or one file that is a pack by itself.

use std::collections::HashSet;

use spritedoll_import::{Aseprite, AtlasPage, Problem};
use spritedoll_manifest::FILE_NAME;
use spritedoll_manifest::path::{
    child, extension, is_aseprite, is_document, is_image, is_painting, stem,
};
use spritedoll_model::internal::fold;

use crate::files::{Found, Tree};

/// The file to start from.
pub(crate) fn entry(tree: &Tree, path: &str) -> Result<String, Problem> {
    if tree.reader.files.list(path).is_err() {
        return tree.reader.head(path, 0).map(|_| path.to_owned());
    }
    tree.list(path)?;
    let manifest = tree.locate(path, FILE_NAME).ok().map(|(path, _)| path);
    manifest.or_else(|| sole_file(tree, path)).ok_or_else(|| {
        let (message, remedy) = ("the folder has no manifest", "write one with `spritedoll init`");
        Problem::new("missing-file", message, remedy).in_file(&child(path, FILE_NAME))
    })
}

/// The one file that a folder with no manifest stands for, unless it lies among loose sheets.
pub(crate) fn sole_file(tree: &Tree, folder: &str) -> Option<String> {
    let files = tree.all(folder).ok()?;
    let only = |is_wanted: &dyn Fn(&str) -> bool| {
        let mut all = files.iter().filter(|file| is_wanted(&file.path));
        all.next().filter(|_| all.next().is_none())
    };
    let images = files.iter().filter(|file| is_image(&file.path)).count();
    // Atlases beside an Aseprite file are its exports.
    let document = || match documents(tree, &files)[..] {
        [only] => Some(only),
        [first, second, ..] if is_aseprite(&first.path) && !is_aseprite(&second.path) => {
            Some(first)
        }
        _ => None,
    };
    // With nothing else to open, even a damaged one is meant, and its own error is the one to give.
    let bundle =
        only(&|path| extension(path) == spritedoll_bundle::EXTENSION).filter(|_| images <= 1);
    let file = bundle.or_else(document).or_else(|| only(&is_document).filter(|_| images == 0));
    file.map(|file| file.path.clone())
}

/// The Aseprite files and then the atlases among a folder's files, or failing those its paintings,
/// unless it is mainly loose sheets.
pub fn documents<'a>(tree: &Tree, files: &'a [Found]) -> Vec<&'a Found> {
    let read = files.iter().filter_map(|file| Some((file, images_of(tree, &file.path)?)));
    let (mut documents, mut own): (Vec<&Found>, Vec<Vec<String>>) = read.unzip();
    if documents.is_empty() {
        // A painting can be large, and names no other file, so it is not read to decide this.
        let paintings = files.iter().filter(|file| is_painting(&file.path));
        (documents, own) = paintings.map(|file| (file, vec![fold(stem(&file.path))])).unzip();
    }
    documents.sort_by_key(|file| !is_aseprite(&file.path));
    let own: HashSet<String> = own.into_iter().flatten().collect();
    let images = || files.iter().filter(|file| is_image(&file.path));
    let loose = images().filter(|file| !own.contains(&fold(stem(&file.path)))).count();
    // Sources saved beside their exports, one for each item, are a wardrobe of sheets.
    let are_exported = images().count() >= documents.len();
    let are_all = |is_kind: fn(&str) -> bool| documents.iter().all(|it| is_kind(&it.path));
    let are_sources = are_exported
        && (documents.len() > 2 && are_all(is_aseprite)
            || documents.len() > 1 && are_all(is_painting));
    if loose > documents.len() || are_sources { Vec::new() } else { documents }
}

/// The images that a file reads or was exported as, by their names alone, if it is such a document.
fn images_of(tree: &Tree, file: &str) -> Option<Vec<String>> {
    let pages = match is_aseprite(file) {
        true => tree.reader.parse(file, Aseprite::read).map(|_| Vec::new()),
        false => tree.reader.parse(file, AtlasPage::reader_for(&extension(file))?),
    };
    let named = pages.ok()?.into_iter().filter_map(|page| page.image);
    Some(named.chain([file.to_owned()]).map(|file| fold(stem(&file))).collect())
}
