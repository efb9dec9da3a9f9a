//! Writes what was found as a manifest that a person can read through.

pub(crate) mod dyes;
pub(crate) mod items;
pub(crate) mod motion;
mod patterns;
mod rules;

use std::collections::HashSet;

use spritedoll_manifest::copies::{self, CopyRow};
use spritedoll_manifest::path::extension;
use spritedoll_manifest::{After, Editor, FORMAT, Keys, Pattern, list, one_or_list};

use self::rules::{Rule, size};
use crate::options::Options;
use crate::path::fold;
use crate::survey::Survey;
use crate::tally::Taken;

/// With more rules than this, each takes one line rather than a table of its own.
const MOST_TABLES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Written {
    pub manifest: String,
    /// Each file's path from the manifest, and its text.
    pub files: Vec<(String, String)>,
}

pub(crate) fn manifest(survey: &Survey, options: &Options) -> Written {
    let (wardrobe, layout) = (&survey.wardrobe, &survey.wardrobe.layout);
    let rules = rules::make(survey, &wardrobe.masters().collect::<Vec<_>>(), true);
    let layers = Vec::from_iter(rules.iter().filter(|rule| !rule.is_slots_own));
    let (mut out, mut files) = (Editor::default(), Vec::new());
    out.comment(
        "Guessed from the art. Edit it freely: `spritedoll init --update` keeps what you change.",
    );
    survey.notes.doubts.iter().for_each(|doubt| _ = out.comment(doubt));
    out.set(
        Keys::default()
            .with("format", FORMAT)
            .with("cell", size(layout.cell))
            .with("pivot", list(layout.pivot.map(i64::from)))
            .maybe("directions", motion::directions(layout))
            .maybe("transposed", layout.is_transposed.then_some(true))
            .maybe("transparent", wardrobe.background().map(dyes::hex))
            .and(credits(&survey.credits.patterns)),
    );
    write_ignored(survey, &mut out);
    let folder = options.data_folder.as_deref();
    write_copies(copy_rows(survey), folder, &mut out, &mut files);

    // A list of layers is at the top level, which only dotted tables can come before.
    let is_list = layers.len() > MOST_TABLES;
    let mut table = |name: &str, comment: &str, keys: Keys| {
        out.table(name, comment, if is_list { keys.dotted() } else { keys });
    };
    let traits = wardrobe.traits.iter().map(|it| (&it.name, items::values(it.values.iter())));
    table("traits", "The first value of each is the default.", traits.collect());
    // A character starts in the first action, so one that stands goes there.
    let mut actions: Vec<_> = layout.actions.iter().collect();
    actions.sort_by_key(|action| action.from.is_none());
    let comment = "Speeds are guesses: 10 frames a second unless an action says otherwise.";
    table("actions", comment, actions.into_iter().map(|it| motion::action(layout, it)).collect());
    let comment =
        "Back to front. `chance` is the percentage of random characters that fill a slot.";
    table("slots", comment, items::slots(survey, &rules));
    let layers = layers.into_iter().map(|rule| {
        let slot = rule.settings.slot;
        let of_slot = rules.iter().find(|it| it.is_slots_own && it.settings.slot == slot);
        let inherited = of_slot.and_then(|it| it.settings.dyeing.as_ref());
        (slot, layer_keys(survey, rule, rule.settings.dyeing.as_ref() != inherited))
    });
    write_layers(layers.collect(), is_list, &mut out);
    let palettes = survey.dyes.palette_entries(folder, Taken::default(), |_| false, &mut files);
    survey.dyes.write(palettes, &mut out);
    let comment = "Who may wear what. Random characters leave out an item of `weight = 0`.";
    out.table("items", comment, items::items(wardrobe));
    Written { manifest: out.text(), files }
}

/// The key that reads credits from the files that some patterns find, if there are any.
pub(crate) fn credits(patterns: &[String]) -> Keys {
    let from = Keys::default().maybe("from", one_or_list(patterns));
    Keys::default().maybe("credits", from.if_any().map(|from| list([from])))
}

fn layer_keys(survey: &Survey, rule: &Rule, names_channels: bool) -> Keys {
    let channels = names_channels.then(|| survey.dyes.channels(rule.settings.dyeing.as_ref()));
    Keys::default()
        .with("slot", &survey.wardrobe.slots[rule.settings.slot].name)
        .with("files", &rule.pattern)
        .and(rule.settings.keys(&survey.wardrobe))
        .maybe("channels", channels)
}

/// Writes rules for some masters, each given as its item and its sheet, that lean on nothing in their slots.
pub(crate) fn write_further_layers(survey: &Survey, masters: &[(usize, usize)], out: &mut Editor) {
    let layers = rules::make(survey, masters, false).into_iter().map(|rule| {
        let keys = layer_keys(survey, &rule, true);
        let is_cut = keys.names().iter().any(|key| matches!(*key, "cell" | "still"));
        let cell = (!is_cut).then(|| size(survey.wardrobe.layout.cell));
        (rule.settings.slot, keys.maybe("cell", cell))
    });
    write_layers(layers.collect(), true, out);
}

/// Each is given with its slot.
fn write_layers(layers: Vec<(usize, Keys)>, is_list: bool, out: &mut Editor) {
    let comment =
        "Art that its slot's own pattern does not find, or that is cut or dyed another way.";
    if is_list {
        let ends_slot = |at: usize| layers.get(at + 1).is_some_and(|next| next.0 != layers[at].0);
        let after = |at: usize| if ends_slot(at) { After::Gap } else { After::Nothing };
        let lines = (0..layers.len()).map(|at| (layers[at].1.clone().into(), after(at)));
        out.lines("layers", comment, lines);
    } else if !layers.is_empty() {
        out.paragraph(comment);
        layers.into_iter().for_each(|(_, keys)| out.list_table("layers", keys, None));
    }
}

pub(crate) fn write_ignored(survey: &Survey, out: &mut Editor) {
    // A pattern of one name matches at any depth, and must not hide art that is used.
    let parts = survey.wardrobe.sheets.iter().flat_map(|sheet| sheet.path.text.split('/'));
    let used: HashSet<String> = parts.map(fold).collect();
    let skipped =
        survey.skipped.iter().filter(|it| it.needs_ignoring && !used.contains(&fold(&it.file)));
    let mut lines: Vec<(String, &str)> =
        skipped.map(|it| (Pattern::literal(&it.file), it.reason.as_str())).collect();
    let reason = "taken for the sources of the sheets";
    lines.extend(survey.sources.iter().map(|file| (format!("*.{}", extension(file)), reason)));

    lines.sort();
    lines.dedup();
    let comment =
        "Left out. Remove a line once its file is mended, and run `spritedoll init --update`.";
    let lines = lines.into_iter().map(|(it, why)| (it.into(), After::Comment(why)));
    out.lines("ignore", comment, lines);
}

/// A row for each master, and each copy that has just been learned.
pub(crate) fn copy_rows(survey: &Survey) -> Vec<CopyRow> {
    let path = |at: usize| survey.wardrobe.sheets[at].path.text.as_str();
    let rows = survey.wardrobe.items.iter().flat_map(|item| {
        let masters = item.masters.iter().map(|&at| (at, ""));
        let copies = item.copies.iter().map(|copy| (copy.sheet, path(copy.master)));
        let channel = item.dyeing.as_ref().map_or("", |it| &survey.dyes.channels[it.channel].name);
        masters.chain(copies).map(move |(at, master)| {
            let dye = item.dyes.get(&at).map_or("", String::as_str);
            CopyRow::from_fields([path(at), master, if dye.is_empty() { "" } else { channel }, dye])
        })
    });
    rows.collect()
}

/// Writes the list of copies into a file if there is a folder for it, or else into the manifest.
pub(crate) fn write_copies(
    mut rows: Vec<CopyRow>,
    folder: Option<&str>,
    out: &mut Editor,
    files: &mut Vec<(String, String)>,
) {
    rows.sort();
    if let Some(file) = folder.map(|folder| format!("{folder}/{}", copies::FILE_NAME)) {
        let comment =
            "Which files are recolourings of which. Patterns pass over them, and dyes stand in.";
        out.paragraph(comment).set(Keys::default().with("copies", &file));
        return files.push((file, copies::write(&rows)));
    }
    let comment = "Files that are recolourings, each with its master, channel and dye. Patterns pass over them.";
    let copies = rows.iter().filter(|row| !row.master.is_empty());
    out.lines("copies", comment, copies.map(|row| (list(row.fields()), After::Nothing)));
}
