//! A guess that writes a whole manifest.

use std::collections::BTreeSet;

use spritedoll_manifest::path::child;
use spritedoll_manifest::{Editor, FILE_NAME, faulty_keys};
use spritedoll_pack::internal::LoaderExt;
use spritedoll_pack::{Loader, PackError, Problem};

use crate::companions::Companions;
use crate::folder::Folder;
use crate::options::Options;
use crate::outcome::Guess;
use crate::pinned::loaded::Loaded;
use crate::pinned::{difference, pins};
use crate::survey::Survey;
use crate::write::{items, learned, manifest};
use crate::{stated, summary, verdict};

/// What a fresh guess writes anew. The rest of a manifest is its dyes, or is written by hand.
const GUESSED: &str = "format cell margin spacing pivot directions rows transposed run_on row_step transparent \
    ignore answers traits actions slots layers items.*.only items.*.weight items.*.gaps items.*.channels";

/// The tables written by hand that name a guess's slots and items.
const NAMING: [&str; 2] = ["items", "templates"];
/// How many names lead to a key of one of their entries, as in `items.cap.hides`.
const KEY_DEPTH: usize = 3;

fn is_guessed(key: &[&str]) -> bool {
    GUESSED.split(' ').map(|it| it.split('.')).any(|names| {
        names.clone().count() == key.len()
            && names.zip(key).all(|(name, own)| name == "*" || name == *own)
    })
}

/// Guesses a manifest for the folder that a loader names. `progress` is told how many images are
/// read and how many there are.
pub fn guess(
    loader: &Loader,
    options: &Options,
    mut progress: impl FnMut(usize, usize),
) -> Result<Guess, PackError> {
    let (pack, file) = (loader.apart().with_art(loader.path()), child(loader.path(), FILE_NAME));
    let place = Place { art: loader, pack: &pack, file: &file };
    fresh(&place, Inherited::default(), options, &mut progress).map(|(guess, _)| guess)
}

/// Where the art is, and where the manifest would be.
pub(crate) struct Place<'a> {
    pub art: &'a Loader,
    pub pack: &'a Loader,
    pub file: &'a str,
}

/// What a guess takes over from a manifest that it replaces.
#[derive(Default)]
pub(crate) struct Inherited {
    pub loaded: Loaded,
    pub text: Editor,
    /// The files that a person had it leave out, in lower case.
    pub ignored: BTreeSet<String>,
}

/// Gives a guess, and the inherited keys that it left out because they name what it does not have.
pub(crate) fn fresh(
    place: &Place<'_>,
    Inherited { mut loaded, text: mut kept, ignored }: Inherited,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<(Guess, BTreeSet<String>), PackError> {
    let opened = place.art.opened();
    let folder = Folder::new(&opened.tree, place.art.path())?;
    if let Some(guess) = stated::documents::whole::guess(&folder) {
        return Ok((guess, BTreeSet::new()));
    }
    let in_folder = |problem: Problem| problem.in_file(place.art.path());
    let mut survey = Survey::of_sheets(&folder, options, &ignored, progress).map_err(in_folder)?;
    let taken = pins::names_and_dyes(&mut survey, &mut loaded);
    let learned = loaded.learned.kept_as(options);
    survey.companions = Companions::new(&loaded.companions, learned.folder.as_deref());
    survey.companions.add_found(&survey.wardrobe.sheets, &survey.skipped, |_| true);
    survey.sort_into_items(&folder, taken, options).map_err(in_folder)?;

    kept.remove(is_guessed);
    let (dyes, files) = learned::write(&survey, &learned);
    kept.merge(&survey.companions.keys());
    difference::add_credits(&survey, &loaded, &mut kept);
    kept.merge(&dyes);
    let mut guess = Guess::new(&survey, String::new(), files, summary::of_guess(&survey));
    let mut lost = BTreeSet::new();
    let pack = loop {
        let mut out = manifest::structure(&survey, options);
        [&kept, &items::items(&survey.wardrobe)].into_iter().for_each(|keys| out.merge(keys));
        guess.manifest = out.text();
        let pack = guess.loader(place.pack, place.file).load();
        let Err(error) = &pack else { break pack };
        let mut stale = faulty_keys(&guess.manifest, place.file, error.problems());
        stale.retain(|key| NAMING.contains(&key[0].as_str()));
        stale.iter_mut().for_each(|key| key.truncate(KEY_DEPTH));
        let stale = BTreeSet::from_iter(stale.iter().map(|key| key.join(".")));
        let before = kept.text();
        kept.remove(|key| stale.contains(&key.join(".")));
        if kept.text() == before {
            break pack;
        }
        lost.extend(stale);
    };
    verdict::give(&mut guess, &pack, options);
    Ok((guess, lost))
}
