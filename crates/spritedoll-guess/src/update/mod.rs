//! Adds what is new in a folder to the manifest that it has.
//!
//! The whole folder is surveyed again. What the manifest already draws is then taken as settled,
//! and only the rest is written, as further keys.

mod additions;
mod adopt;
mod merge;

use std::collections::{BTreeMap, HashSet};

use additions::Additions;
use spritedoll_model::def::{Cut, PackDef};

use crate::copy_list::CopyRow;
use crate::folder::Folder;
use crate::notes::Notes;
use crate::options::Options;
use crate::outcome::{Guess, GuessError};
use crate::path::{Meaning, fold, stem};
use crate::survey::Survey;
use crate::tally::{Taken, usual};
use crate::write::toml::{Document, literal, strings};
use crate::write::{self, Written};

/// A manifest to update.
pub trait Manifest {
    /// Its text.
    fn text(&self) -> &str;

    /// What its pack would be with this text in its place, or every error in it.
    fn load(&self, text: &str) -> Result<Loaded, String>;

    /// The path and text of each file in the data folder.
    fn data_files(&self) -> Vec<(String, String)>;
}

/// A manifest's pack, and what it makes of the folder's files. Paths are from the art folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// The pack.
    pub def: PackDef,
    /// Its list of copies.
    pub copies: Vec<CopyRow>,
    /// The files that it reads or matches.
    pub used: Vec<String>,
    /// The files that it ignores.
    pub ignored: Vec<String>,
    /// The file of each palette that has one, as the manifest names it.
    pub palette_files: BTreeMap<String, String>,
}

/// The options with the layout that the pack already has.
fn settled(options: &Options, def: &PackDef) -> Options {
    let cells = def
        .sheets
        .iter()
        .filter_map(|sheet| if let Cut::Grid(grid) = &sheet.cut { Some(grid.cell) } else { None });
    let rows = def.directions.iter().filter(|direction| direction.mirror.is_none());
    let mut options =
        options.clone().with_directions(rows.map(|direction| direction.name.as_str()));
    options.cell = usual(cells).or(options.cell);
    options
}

pub(crate) fn run(
    folder: &dyn Folder,
    manifest: &dyn Manifest,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Guess, GuessError> {
    let load = |text: &str| manifest.load(text).map_err(GuessError::Manifest);
    let merged =
        |text: &str, out: &Document| merge::merged(text, &out.text).map_err(GuessError::Manifest);
    let before = load(manifest.text())?;
    let mut survey = Survey::of_sheets(folder, &settled(options, &before.def), progress)?;
    let mut notes = Notes::default();
    // With new actions and values declared, the manifest's own patterns may find their art.
    let text = merged(manifest.text(), &declarations(&mut survey, &before, &mut notes))?;
    let loaded = if text == manifest.text() { before.clone() } else { load(&text)? };
    survey.adopt(&loaded);
    survey.sort_into_items(
        loaded
            .def
            .items
            .iter()
            .flat_map(|it| it.aliases.iter().chain([&it.name]))
            .map(|it| it.as_str())
            .collect(),
    );

    let out = Document { is_dotted: true, ..Document::default() };
    let mut new = Additions { survey: &survey, loaded: &loaded, before: &before.def, out, notes };
    let mut files = Vec::new();
    add_credits(&mut new);
    write::write_ignored(&survey, &mut new.out);
    crate::summary::add_skipped(&survey, &mut new.notes);
    let folder_name = options.data_folder.as_deref();
    write::write_copies(copy_rows(&survey, &loaded), folder_name, &mut new.out, &mut files);
    new.layers();
    new.out.is_dotted = false;
    new.slots();
    let known = manifest.data_files();
    let grown = grow_palette_files(&survey, &loaded, &known, &mut files);
    let taken: Taken = known.iter().map(|(file, _)| stem(file)).collect();
    let palettes =
        survey.dyes.palette_entries(folder_name, taken, |it| grown.contains(&it.name), &mut files);
    new.out.table("palettes", "Items share a palette where their ramps agree.", palettes);
    new.out.table(
        "channels",
        "`source` is the ramp that a channel's art is drawn in.",
        survey.dyes.channel_entries(),
    );
    new.items();

    files.retain(|file| !known.contains(file));
    let written = Written { manifest: merged(&text, &new.out)?, files };
    survey.notes = new.notes;
    if survey.notes.all.is_empty() {
        survey.notes.note("Nothing is new.");
    }
    Ok(Guess::new(&survey, written))
}

/// The trait values and actions that the manifest lacks.
fn declarations(survey: &mut Survey, before: &Loaded, notes: &mut Notes) -> Document {
    let (wardrobe, def, mut out) = (&mut survey.wardrobe, &before.def, Document::default());
    let known: HashSet<String> =
        before.used.iter().chain(&before.ignored).map(|file| fold(file)).collect();
    let mut lacking = adopt::rename_traits(wardrobe, def);
    let new = || wardrobe.sheets.iter().filter(|sheet| !known.contains(&fold(&sheet.path.text)));
    lacking.retain(|(of, values)| {
        new().any(|sheet| sheet.body.get(of).is_some_and(|it| values.contains(it)))
    });
    let traits = lacking.iter().map(|(of, values)| {
        let known = &wardrobe.traits[*of];
        let names: Vec<&str> = values.iter().map(|&at| known.values[at].name.as_str()).collect();
        notes.note(format!("New values of {}: {}.", known.name, names.join(", ")));
        (known.name.clone(), write::items::values(values.iter().map(|&at| &known.values[at])))
    });
    out.table("traits", "The first value of each is the default.", traits.collect());
    let drawn = wardrobe.sheets.iter().filter(|sheet| known.contains(&fold(&sheet.path.text)));
    let in_use: HashSet<String> = drawn.filter_map(|sheet| sheet.named(Meaning::Action)).collect();
    let actions = wardrobe.layout.actions.iter().filter(|action| {
        let name = fold(&action.name);
        let is_declared =
            in_use.contains(&name) || def.actions.iter().any(|own| own.name == name.as_str());
        !is_declared && new().any(|sheet| sheet.named(Meaning::Action).as_ref() == Some(&name))
    });
    let actions: Vec<(String, String)> =
        actions.map(|it| write::motion::action(&wardrobe.layout, it)).collect();
    if !actions.is_empty() {
        notes.note(format!(
            "New actions: {}.",
            actions.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(", ")
        ));
    }
    out.table("actions", "Speeds are guesses.", actions);
    out
}

fn add_credits(new: &mut Additions<'_>) {
    let known: HashSet<String> =
        new.loaded.used.iter().chain(&new.loaded.ignored).map(|file| fold(file)).collect();
    let files = new.survey.credits.files.iter().filter(|file| !known.contains(&fold(file)));
    let files: Vec<&str> = files.map(String::as_str).collect();
    if !files.is_empty() {
        new.out.line(format!(
            "credits = [{{ from = {} }}]",
            strings(files.iter().map(|file| literal(file)))
        ));
        new.say("New credits", &files);
    }
}

/// The rows that there were, then those of new files. A copy may be deleted and keep its credit.
fn copy_rows(survey: &Survey, loaded: &Loaded) -> Vec<CopyRow> {
    let mut rows: BTreeMap<String, CopyRow> =
        loaded.copies.iter().map(|row| (fold(&row.file), row.clone())).collect();
    for row in write::copy_rows(survey) {
        let known = rows.entry(fold(&row.file)).or_default();
        if known.dye.is_empty() || !row.master.is_empty() {
            *known = row;
        }
    }
    rows.into_values().collect()
}

/// Adds new ramps to the end of the palette files that were learned, and names those palettes.
fn grow_palette_files(
    survey: &Survey,
    loaded: &Loaded,
    known: &[(String, String)],
    files: &mut Vec<(String, String)>,
) -> Vec<String> {
    let grown = survey.dyes.palettes.iter().filter_map(|palette| {
        let file = loaded.palette_files.get(&palette.name)?;
        let (_, text) = known.iter().find(|(own, _)| own == file)?;
        let (before, after) = text.rsplit_once('}').filter(|(_, after)| after.trim().is_empty())?;
        let lines = Some(write::dyes::json_lines(palette)).filter(|lines| !lines.is_empty())?;
        let comma = if before.trim_end().ends_with('{') { "" } else { "," };
        files.push((
            file.clone(),
            format!("{}{comma}\n{}\n}}{after}", before.trim_end(), lines.join(",\n")),
        ));
        Some(palette.name.clone())
    });
    grown.collect()
}
