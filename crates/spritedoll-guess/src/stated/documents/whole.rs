//! The guesses for folders whose documents need no survey.

use spritedoll_import::Painting;
use spritedoll_manifest::path::{is_image, is_painting};
use spritedoll_manifest::{Editor, FORMAT, Keys, some_of};

use super::{Role, role};
use crate::folder::Folder;
use crate::outcome::{Guess, ImageUse};

/// An update to a manifest whose items are documents. It changes nothing, and names those that the
/// manifest neither reads nor ignores.
pub(crate) fn update(
    folder: &Folder<'_>,
    text: &str,
    is_known: impl Fn(&str) -> bool,
) -> Option<Guess> {
    let Role::Items(held, _) = role(folder) else { return None };
    let mut guess = Guess { manifest: text.to_owned(), ..Guess::default() };
    let new = Vec::from_iter(held.iter().map(|(it, _)| &it.file).filter(|it| !is_known(it)));
    guess
        .notes
        .note("The rules read Aseprite files or atlases, and an update adds none for those.");
    if !new.is_empty() {
        let files = some_of(new, 12);
        guess
            .notes
            .doubt(format!("No rule finds {files}; write one, or guess afresh with --force."));
    }
    Some(guess)
}

/// A manifest that imports a folder's first document, if that is a pack by itself.
pub(crate) fn guess(folder: &Folder<'_>) -> Option<Guess> {
    let Role::Packs(documents) = role(folder) else { return None };
    let (file, mut guess) = (*documents.first()?, Guess::default());
    guess.notes.note(match is_painting(file) {
        true => format!("Groups of \"{file}\" are taken as slots, and what they hold as items."),
        false => {
            format!("Groups, layers and tags of \"{file}\" are taken as slots, items and actions.")
        }
    });
    let painting = is_painting(file).then(|| folder.parse(file, Painting::read).ok()).flatten();
    for unread in painting.iter().flat_map(|it| &it.warnings) {
        guess.notes.doubt(format!("In \"{file}\", {}; {}.", unread.message, unread.remedy));
    }
    if documents.len() > 1 {
        let others = spritedoll_manifest::count(documents.len() - 1, "other such file");
        guess.notes.doubt(format!("The folder has {others}; add any that belong to `import`."));
    }
    let mut manifest = Editor::default();
    manifest.set(Keys::default().with("format", FORMAT));
    manifest.paragraph(&guess.notes.all[0]).set(Keys::default().with("import", file));
    guess.manifest = manifest.text();

    let reason =
        format!("the pack is imported from \"{file}\", which reads any images that it names");
    let images = folder.paths().filter(|file| is_image(file));
    guess.images =
        images.map(|file| (file.to_owned(), ImageUse::Skipped(reason.clone()))).collect();

    Some(guess)
}
