//! The list of copies, the palettes and the channels, added to any that a manifest has.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_manifest::copies::{self, CopyRow};
use spritedoll_manifest::path::stem;
use spritedoll_manifest::{After, Editor, Keys, list};

use super::dyes::json_lines;
use super::masks;
use crate::options::Options;
use crate::path::fold;
use crate::survey::Survey;

/// Files beside a manifest: each one's path from there, and its text.
pub(crate) type Files = Vec<(String, String)>;

/// The same, but with its bytes.
pub(crate) type Written = Vec<(String, Vec<u8>)>;

/// What was learned before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Learned {
    pub rows: Vec<CopyRow>,
    /// Goes before new rows, and names the manifest that they are added to. While that is still
    /// there, the update was cut short.
    pub mark: Option<CopyRow>,
    /// The folder that it is kept in, if not the manifest itself; and what that holds.
    pub folder: Option<String>,
    pub files: Files,
    /// The file of each palette that has one, as the manifest names it.
    pub palette_files: BTreeMap<String, String>,
}

impl Learned {
    /// The same, in the folder that some options name if it has none yet.
    pub(crate) fn kept_as(&self, options: &Options) -> Self {
        Self { folder: self.folder.clone().or(options.data_folder.clone()), ..self.clone() }
    }
}

/// Gives the keys to add to the manifest, and the files that change.
pub(crate) fn write(survey: &Survey, before: &Learned) -> (Editor, Written) {
    let (mut out, folder) = (Editor::default(), before.folder.as_deref());
    let (grown, mut files): (Vec<&str>, Files) = grow_palette_files(survey, before).unzip();
    let rows = rows(survey, before);
    if let Some(file) = folder.map(|folder| format!("{folder}/{}", copies::FILE_NAME)) {
        let comment =
            "Which files are recolourings of which. Patterns pass over them, and dyes stand in.";
        out.paragraph(comment).set(Keys::default().with("copies", &file));
        files.push((file, copies::write(&rows)));
    } else {
        let comment = "Files that are recolourings, each with its master, channel and dye. Patterns pass over them.";
        let copies = rows.iter().filter(|row| !row.master.is_empty());
        out.lines("copies", comment, copies.map(|row| (list(row.fields()), After::Nothing)));
    }
    let taken = before.files.iter().map(|(file, _)| stem(file)).collect();
    let palettes = survey.dyes.palette_entries(
        folder,
        taken,
        |it| grown.contains(&it.name.as_str()),
        &mut files,
    );
    survey.dyes.write(palettes, &mut out);
    files.retain(|file| !before.files.contains(file));
    // A row must never be there before its dye is, however far the writing gets.
    files.sort_by_key(|(file, _)| file.ends_with(copies::FILE_NAME));
    let masks =
        survey.companions.learned_masks.iter().flat_map(|it| masks::files(&survey.wardrobe, it));
    let texts = files.into_iter().map(|(file, text)| (file, text.into_bytes()));
    (out, masks.chain(texts).collect())
}

/// The rows that there were, since a copy may be deleted and keep its credit; then one for each
/// new master and copy.
fn rows(survey: &Survey, before: &Learned) -> Vec<CopyRow> {
    let mut rows =
        BTreeMap::from_iter(before.rows.iter().map(|row| (fold(&row.file), row.clone())));
    let sheets = &survey.wardrobe.sheets;
    for item in &survey.wardrobe.items {
        let masters = item.masters.iter().map(|&at| (at, sheets[at].file(), ""));
        // A file that has a block in use is no copy.
        let copies = item.copies.iter().filter(|it| sheets[it.sheet].block.is_none());
        let channel = item.dyeing.as_ref().map_or("", |it| &survey.dyes.channels[it.channel].name);
        let files = copies.flat_map(|it| {
            let pairs = sheets[it.sheet].own_files().zip(sheets[it.master].own_files().cycle());
            pairs.map(|(file, master)| (it.sheet, file, master))
        });
        for (at, file, master) in masters.chain(files) {
            let dye = item.dyes.get(&at).map_or("", String::as_str);
            let known = rows.entry(fold(file)).or_default();
            if known.dye.is_empty() || !master.is_empty() {
                *known = CopyRow::from_fields([
                    file,
                    master,
                    if dye.is_empty() { "" } else { channel },
                    dye,
                ]);
                known.is_approximate = item.gradients.is_some() && !master.is_empty();
            }
        }
    }
    let mut all = Vec::from_iter(before.rows.iter().filter_map(|it| rows.remove(&fold(&it.file))));
    all.extend(before.mark.clone().filter(|_| !rows.is_empty()));
    all.extend(BTreeSet::from_iter(rows.into_values()));
    all
}

/// Adds new ramps to the end of the palette files that were learned, each with its palette's name.
fn grow_palette_files<'a>(
    survey: &'a Survey,
    before: &Learned,
) -> impl Iterator<Item = (&'a str, (String, String))> {
    survey.dyes.palettes.iter().filter_map(|palette| {
        let file = before.palette_files.get(&palette.name)?;
        let (_, text) = before.files.iter().find(|(own, _)| own == file)?;
        let (start, after) = text.rsplit_once('}').filter(|(_, after)| after.trim().is_empty())?;
        let lines = Some(json_lines(palette)).filter(|lines| !lines.is_empty())?;
        let comma = if start.trim_end().ends_with('{') { "" } else { "," };
        let text = format!("{}{comma}\n{}\n}}{after}", start.trim_end(), lines.join(",\n"));
        Some((palette.name.as_str(), (file.clone(), text)))
    })
}
