//! Writes what was found as a manifest that a person can read through.

pub(crate) mod dyes;
pub(crate) mod items;
pub(crate) mod motion;
mod patterns;
mod rules;
pub(crate) mod toml;

use std::collections::HashSet;

use self::toml::{Document, hex, list, literal, quoted, strings, table};
use crate::copy_list::{self, CopyRow};
use crate::options::Options;
use crate::path::{extension, fold};
use crate::survey::Survey;
use crate::tally::{Taken, usual};
use crate::wardrobe::Wardrobe;

/// With more rules than this, each takes one line rather than a table of its own.
const MOST_TABLES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Written {
    pub manifest: String,
    /// Each file's path from the manifest, and its text.
    pub files: Vec<(String, String)>,
}

fn size([width, height]: [u32; 2]) -> String {
    if width == height { width.to_string() } else { format!("[{width}, {height}]") }
}

/// The background colour that most images have.
pub(crate) fn background(wardrobe: &Wardrobe) -> Option<u32> {
    usual(
        wardrobe
            .sheets
            .iter()
            .step_by(wardrobe.sheets.len() / 200 + 1)
            .map(|it| it.picture.background),
    )
    .flatten()
}

pub(crate) fn manifest(survey: &Survey, options: &Options) -> Written {
    let (wardrobe, layout) = (&survey.wardrobe, &survey.wardrobe.layout);
    let masters: Vec<(usize, usize)> = (0..)
        .zip(&wardrobe.items)
        .flat_map(|(at, item)| item.masters.iter().map(move |&it| (at, it)))
        .collect();
    let rules = rules::make(survey, &masters, true);
    let layers = rules.iter().filter(|rule| !rule.is_slots_own).map(|rule| {
        let of_slot =
            rules.iter().find(|it| it.is_slots_own && it.settings.slot == rule.settings.slot);
        let is_inherited =
            rule.settings.dyeing.as_ref() == of_slot.and_then(|it| it.settings.dyeing.as_ref());
        layer_keys(survey, rule, !is_inherited)
    });
    let layers: Vec<Vec<String>> = layers.collect();
    let (mut out, mut files) =
        (Document { is_dotted: layers.len() > MOST_TABLES, ..Document::default() }, Vec::new());

    out.line(
        "# Guessed from the art. Edit it freely: `spritedoll init --update` keeps what you change.",
    );
    survey.notes.doubts.iter().for_each(|doubt| out.line(format!("# {doubt}")));
    out.line(format!("format = 1\ncell = {}\npivot = {:?}", size(layout.cell), layout.pivot));
    motion::directions(layout).into_iter().for_each(|all| out.line(format!("directions = {all}")));
    layout.is_transposed.then(|| out.line("transposed = true"));
    background(wardrobe)
        .into_iter()
        .for_each(|color| out.line(format!("transparent = {}", quoted(&hex(color)))));
    if !survey.credits.patterns.is_empty() {
        out.line(format!("credits = [{{ from = {} }}]", strings(&survey.credits.patterns)));
    }
    write_ignored(survey, &mut out);
    let folder = options.data_folder.as_deref();
    write_copies(copy_rows(survey), folder, &mut out, &mut files);

    let traits = wardrobe
        .traits
        .iter()
        .map(|known| (known.name.clone(), items::values(known.values.iter())));
    out.table("traits", "The first value of each is the default.", traits.collect());
    // A character starts in the first action, so one that stands goes there.
    let mut actions: Vec<_> = layout.actions.iter().collect();
    actions.sort_by_key(|action| action.from.is_none());
    let actions = actions.into_iter().map(|action| motion::action(layout, action));
    out.table(
        "actions",
        "Speeds are guesses: 10 frames a second unless an action says otherwise.",
        actions.collect(),
    );
    let comment =
        "Back to front. `chance` is the percentage of random characters that fill a slot.";
    out.table("slots", comment, items::slots(survey, &rules));
    write_layers(&layers, &mut out);
    out.is_dotted = false;
    let palettes = survey.dyes.palette_entries(folder, Taken::default(), |_| false, &mut files);
    out.table("palettes", "Items share a palette where their ramps agree.", palettes);
    out.table(
        "channels",
        "`source` is the ramp that a channel's art is drawn in.",
        survey.dyes.channel_entries(),
    );
    let comment = "Who may wear what. Random characters leave out an item of `weight = 0`.";
    out.table("items", comment, items::items(wardrobe));
    Written { manifest: out.text, files }
}

fn layer_keys(survey: &Survey, rule: &rules::Rule, names_channels: bool) -> Vec<String> {
    let slot = format!("slot = {}", quoted(&survey.wardrobe.slots[rule.settings.slot].name));
    let mut keys = vec![slot, format!("files = {}", quoted(&rule.pattern))];
    keys.extend(rule.settings.keys(&survey.wardrobe));
    keys.extend(names_channels.then(|| survey.dyes.channels_key(rule.settings.dyeing.as_ref())));
    keys
}

/// Rules for some masters, each given as its item and its sheet, that lean on nothing in their slots.
pub(crate) fn further_layers(survey: &Survey, masters: &[(usize, usize)]) -> Vec<Vec<String>> {
    let rules = rules::make(survey, masters, false);
    let layers = rules.iter().map(|rule| {
        let mut keys = layer_keys(survey, rule, true);
        if !keys.iter().any(|key| key.starts_with("cell =") || key.starts_with("still =")) {
            keys.push(format!("cell = {}", size(survey.wardrobe.layout.cell)));
        }
        keys
    });
    layers.collect()
}

pub(crate) fn write_layers(layers: &[Vec<String>], out: &mut Document) {
    if layers.is_empty() {
        return;
    }
    out.comment(
        "Art that its slot's own pattern does not find, or that is cut or dyed another way.",
    );
    if !out.is_dotted {
        let tables: Vec<String> =
            layers.iter().map(|keys| format!("[[layers]]\n{}", keys.join("\n"))).collect();
        return out.line(tables.join("\n\n"));
    }
    out.line("layers = [");
    for (at, keys) in layers.iter().enumerate() {
        let starts_slot = at > 0 && layers[at - 1][0] != keys[0];
        out.line(format!("{}  {},", if starts_slot { "\n" } else { "" }, table(keys)));
    }
    out.line("]");
}

pub(crate) fn write_ignored(survey: &Survey, out: &mut Document) {
    // A pattern of one name matches at any depth, and must not hide art that is used.
    let parts = survey.wardrobe.sheets.iter().flat_map(|sheet| sheet.path.text.split('/'));
    let used: HashSet<String> = parts.map(fold).collect();
    let skipped =
        survey.skipped.iter().filter(|it| it.needs_ignoring && !used.contains(&fold(&it.file)));
    let mut lines: Vec<(String, &str)> =
        skipped.map(|it| (literal(&it.file), it.reason.as_str())).collect();
    lines.extend(
        survey
            .sources
            .iter()
            .map(|file| (format!("*.{}", extension(file)), "taken for the sources of the sheets")),
    );
    lines.sort();
    lines.dedup();
    if !lines.is_empty() {
        out.comment(
            "Left out. Remove a line once its file is mended, and run `spritedoll init --update`.",
        );
        out.line("ignore = [");
        lines.iter().for_each(|(file, why)| {
            out.line(format!("  {}, # {}", quoted(file), why.replace(char::is_control, " ")))
        });
        out.line("]");
    }
}

/// A row for each master, and each copy that has just been learned.
pub(crate) fn copy_rows(survey: &Survey) -> Vec<CopyRow> {
    let path = |at: usize| survey.wardrobe.sheets[at].path.text.as_str();
    let rows = survey.wardrobe.items.iter().flat_map(|item| {
        let masters = item.masters.iter().map(|&at| (at, ""));
        masters.chain(item.copies.iter().map(|copy| (copy.sheet, path(copy.master)))).map(
            |(at, master)| {
                let dye = item.dyes.get(&at).map_or("", String::as_str);
                let channel = item
                    .dyeing
                    .as_ref()
                    .filter(|_| !dye.is_empty())
                    .map(|it| &survey.dyes.channels[it.channel]);
                CopyRow::from_fields([path(at), master, channel.map_or("", |it| &it.name), dye])
            },
        )
    });
    rows.collect()
}

/// Writes the list of copies into a file if there is a folder for it, or else into the manifest.
pub(crate) fn write_copies(
    mut rows: Vec<CopyRow>,
    folder: Option<&str>,
    out: &mut Document,
    files: &mut Vec<(String, String)>,
) {
    rows.sort();
    if let Some(folder) = folder {
        let file = format!("{folder}/{}", copy_list::FILE_NAME);
        out.comment(
            "Which files are recolourings of which. Patterns pass over them, and dyes stand in.",
        );
        out.line(format!("copies = {}", quoted(&file)));
        return files.push((file, copy_list::write(&rows)));
    }
    rows.retain(|row| !row.master.is_empty());
    if !rows.is_empty() {
        out.comment("Files that are recolourings, each with its master, channel and dye. Patterns pass over them.");
        out.line("copies = [");
        rows.iter().for_each(|row| out.line(format!("  {},", list(row.fields()))));
        out.line("]");
    }
}
