//! A folder whose art is an Aseprite file or an atlas, which says for itself what it holds.

use std::collections::HashSet;

use spritedoll_import::{Aseprite, AtlasPage, Limits};

use crate::folder::{Folder, is_image};
use crate::outcome::{Guess, ImageUse};
use crate::path::{extension, fold, stem};
use crate::write::toml::quoted;

pub(crate) fn is_aseprite(file: &str) -> bool {
    matches!(extension(file).as_str(), "ase" | "aseprite")
}

/// The images that a file reads or was exported as, by their names alone, if it is such a document.
fn images_of(folder: &dyn Folder, file: &str, limits: &Limits) -> Option<Vec<String>> {
    let read = match extension(file).as_str() {
        "json" => AtlasPage::read,
        "xml" => AtlasPage::read_sparrow,
        "atlas" => AtlasPage::read_libgdx,
        _ if is_aseprite(file) => {
            |bytes: &[u8], limits: &Limits| Aseprite::read(bytes, limits).map(|_| Vec::new())
        }
        _ => return None,
    };
    let pages = read(&folder.read(file).ok()?, limits).ok()?;
    let named = pages.iter().filter_map(|page| page.image.as_deref());
    Some(named.chain([file]).map(|file| fold(stem(file))).collect())
}

/// The folder's documents, Aseprite files first, unless it is mainly loose sheets.
fn documents(folder: &dyn Folder, limits: &Limits) -> Vec<String> {
    let mut files = folder.files();
    files.sort_by_key(|file| (!is_aseprite(file), file.clone()));
    let read =
        files.iter().filter_map(|file| Some((file.clone(), images_of(folder, file, limits)?)));
    let (documents, own): (Vec<String>, Vec<Vec<String>>) = read.unzip();
    let own: HashSet<String> = own.into_iter().flatten().collect();
    let images = || files.iter().filter(|file| is_image(file));
    let loose = images().filter(|file| !own.contains(&fold(stem(file)))).count();
    // Sources saved beside their exports, one for each item, are a wardrobe of sheets.
    let are_sources = documents.len() > 2
        && images().count() >= documents.len()
        && documents.iter().all(|it| is_aseprite(it));
    if loose > documents.len() || are_sources { Vec::new() } else { documents }
}

/// The one Aseprite file or atlas that a folder stands for, if it is not a wardrobe of sheets.
pub fn sole_document(folder: &dyn Folder, limits: &Limits) -> Option<String> {
    let all = documents(folder, limits);
    let first = all.first()?;
    all.iter().skip(1).all(|other| is_aseprite(first) && !is_aseprite(other)).then(|| first.clone())
}

/// A manifest that imports a folder's first document.
pub(crate) fn guess(folder: &dyn Folder, limits: &Limits) -> Option<Guess> {
    let documents = documents(folder, limits);
    let (file, mut guess) = (documents.first()?, Guess::default());
    guess.notes.note(format!(
        "Groups, layers and tags of \"{file}\" are taken as slots, items and actions."
    ));
    if documents.len() > 1 {
        let others = crate::notes::count(documents.len() - 1, "other such file");
        guess.notes.doubt(format!("The folder has {others}; add any that belong to `import`."));
    }
    guess.written.manifest =
        format!("format = 1\n\n# {}\nimport = {}\n", guess.notes.all[0], quoted(file));
    let reason =
        format!("the pack is imported from \"{file}\", which reads any images that it names");
    let images = folder.files().into_iter().filter(|file| is_image(file));
    guess.images = images.map(|file| (file, ImageUse::Skipped(reason.clone()))).collect();
    guess.images.sort_by(|a, b| a.0.cmp(&b.0));
    Some(guess)
}
