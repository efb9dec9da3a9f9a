//! A folder whose art is an Aseprite file or an atlas, which says for itself what it holds.

use spritedoll_import::{Aseprite, AtlasPage};

use crate::folder::{Folder, is_image};
use crate::options::Options;
use crate::outcome::{Guess, ImageUse};
use crate::path::extension;
use crate::write::toml::quoted;

pub(crate) fn is_aseprite(file: &str) -> bool {
    matches!(extension(file).as_str(), "ase" | "aseprite")
}

/// A manifest that imports one such file, unless the folder is mainly loose sheets.
pub(crate) fn guess(folder: &dyn Folder, options: &Options) -> Option<Guess> {
    let mut files = folder.files();
    files.sort();
    let images: Vec<&String> = files.iter().filter(|file| is_image(file)).collect();
    let candidates: Vec<&String> = files
        .iter()
        .filter(|it| is_aseprite(it) || matches!(extension(it).as_str(), "json" | "xml" | "atlas"))
        .collect();
    // Each may have an export or a page beside it.
    let has_few_images = |documents: usize| images.len() <= documents * 2;
    has_few_images(candidates.len()).then_some(())?;
    let is_readable = |file: &&String| {
        folder.read(file).is_ok_and(|bytes| match is_aseprite(file) {
            true => Aseprite::read(&bytes, &options.limits).is_ok(),
            false => AtlasPage::read(&bytes, &options.limits).is_ok(),
        })
    };
    let documents: Vec<&String> = candidates.into_iter().filter(is_readable).collect();
    // Sources saved beside their exports, one for each item, are a wardrobe of sheets.
    let are_sources = documents.len() > 2
        && images.len() >= documents.len()
        && documents.iter().all(|it| is_aseprite(it));
    let file = documents.iter().min_by_key(|file| !is_aseprite(file))?;
    (has_few_images(documents.len()) && !are_sources).then_some(())?;
    let mut guess = Guess::default();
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
    guess.images =
        images.into_iter().map(|it| (it.clone(), ImageUse::Skipped(reason.clone()))).collect();
    Some(guess)
}
