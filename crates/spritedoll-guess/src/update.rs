//! A guess with a manifest's facts pinned, of which only the difference is written.

use spritedoll_manifest::{Editor, Pattern};
use spritedoll_pack::internal::LoaderExt;
use spritedoll_pack::{Loader, PackError, Problem};

use crate::companions::Companions;
use crate::folder::Folder;
use crate::notes::Notes;
use crate::options::Options;
use crate::outcome::Guess;
use crate::path::fold;
use crate::pinned::loaded::{Loaded, manifest_of};
use crate::pinned::{difference, pins};
use crate::sheet::DYE_MASK;
use crate::survey::Survey;
use crate::write::learned;
use crate::{stated, summary};

/// The manifest that a loader names, with what is new in its art folder added. Its text, its names
/// and what its saves draw stay. Learned files are kept where its `copies` are, or else in the
/// [data folder](Options::with_data_folder). `progress` is as for [`guess`](crate::guess).
pub fn update(
    loader: &Loader,
    options: &Options,
    mut progress: impl FnMut(usize, usize),
) -> Result<Guess, PackError> {
    let (opened, (file, text)) = (loader.opened(), manifest_of(loader)?);
    let mut loaded = Loaded::as_played(loader, &file, &text)?;
    let mut manifest = Editor::open(&text)?;
    if let Some(redrawn) = &options.redrawn {
        let is_redrawn = |line: &str| redrawn.iter().any(|it| Pattern::literal(it) == line);
        manifest.retain("ignore", |line| !line.as_str().is_some_and(is_redrawn));
        manifest.retain("copies", |row| {
            let file = row.as_array().and_then(|row| row.get(0)?.as_str());
            redrawn.iter().all(|it| Some(it.as_str()) != file)
        });
        loaded = Loaded::as_played(loader, &file, &manifest.text())?;
    }
    let (folder, options, others) =
        (Folder::new(&opened.tree, &loaded.art)?, loaded.pinned(options), loaded.others());
    let is_known = |it: &str| loaded.used.contains(&fold(it)) || others.contains(&fold(it));
    if let Some(guess) = stated::documents::whole::update(&folder, &text, is_known) {
        return Ok(guess);
    }
    let in_manifest = |problem: Problem| problem.in_file(&file);
    let mut survey =
        Survey::of_sheets(&folder, &options, &others, &mut progress).map_err(in_manifest)?;
    survey.notes = Notes::default();
    pins::actions(&mut survey, &loaded);
    let (lacking, mut notes) = (pins::traits(&mut survey.wardrobe, &loaded), Notes::default());
    manifest.merge(&difference::declarations(&survey.wardrobe, lacking, &loaded, &mut notes));
    // With new actions and values declared, the manifest's own patterns may find their art.
    if !notes.all.is_empty() {
        loaded = Loaded::as_played(loader, &file, &manifest.text())?;
    }
    pins::slots(&mut survey.wardrobe, &loaded);
    pins::items(&mut survey, &loaded);
    let doubts = std::mem::take(&mut survey.notes).doubts;
    let mut learned = loaded.learned.kept_as(&options);
    survey.companions = Companions::new(&loaded.companions, learned.folder.as_deref());
    // A mask would change the colours that old saves draw, and a map does not.
    survey.companions.add_found(&survey.wardrobe.sheets, &survey.skipped, |it| it != DYE_MASK);
    survey.sort_into_items(&folder, loaded.item_names(|_| true), &options).map_err(in_manifest)?;

    for skipped in &mut survey.skipped {
        let is_used = loaded.used.contains(&fold(&skipped.file)) || loaded.has_seen(&skipped.file);
        if skipped.companion.is_some() && !skipped.is_used && loaded.draws(&skipped.file) {
            notes.doubt(format!(
                "The manifest's patterns take {} for an item, though {}.",
                skipped.file, skipped.reason
            ));
        }
        skipped.needs_ignoring &= !others.contains(&fold(&skipped.file))
            && (!is_used || skipped.is_unreadable && !loaded.has_seen(&skipped.file));
    }
    survey
        .sources
        .retain(|file| !others.contains(&fold(file)) && !loaded.used.contains(&fold(file)));
    let credits = difference::add_credits(&survey, &loaded, &mut manifest);
    credits.iter().for_each(|file| notes.note(format!("New credits: {file}.")));
    summary::add_skipped(survey.skipped.iter().filter(|it| it.needs_ignoring), &mut notes);
    let (dyes, mut files) = learned::write(&survey, &learned);
    manifest.merge(&difference::of(&survey, &loaded, &mut notes));
    manifest.merge(&survey.companions.keys());
    survey.companions.note_added(&mut notes);
    manifest.merge(&dyes);
    summary::add_approximate(&survey, &mut notes);
    // With no manifest to wait for, the new rows count at once.
    if manifest.text() == text && learned.mark.take().is_some() {
        files = learned::write(&survey, &learned).1;
    }
    if notes.all.is_empty() {
        notes.note("Nothing is new.");
    }
    notes.all.extend(doubts.clone());
    let doubts = [notes.doubts.clone(), doubts].concat();
    Ok(Guess::new(&survey, manifest.text(), files, Notes { doubts, ..notes }))
}

/// The files that a manifest's `ignore` leaves out, by their paths from the art folder.
pub fn ignored_files(loader: &Loader) -> Result<Vec<String>, PackError> {
    let (loaded, errors) = Loaded::new(loader)?;
    errors.map_or(Ok(loaded.ignored), Err)
}
