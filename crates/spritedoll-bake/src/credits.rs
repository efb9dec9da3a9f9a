use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use spritedoll_model::{Pack, UnknownName};
use spritedoll_resolve::Character;

use crate::worn_files::{File, of_copy, of_image, shown};
use crate::{Baker, Result};

/// Who made some of a pack's files, and on what terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credits {
    files: Vec<FileCredit>,
}

/// The credit for one file. A file that the pack does not credit has empty lists. A path has several
/// if mods have files of that name too, and then all of them apply.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct FileCredit {
    /// Its path from the art folder.
    pub file: String,
    /// Who made it.
    pub authors: Vec<String>,
    /// Its licences, of which a user may choose any one.
    pub licenses: Vec<String>,
    /// Where it was published.
    pub urls: Vec<String>,
    /// Anything else that the credit must say.
    pub notes: Vec<String>,
}

impl Baker {
    /// Exactly the files that baking these characters draws, those of the mount included.
    pub fn credits<'a>(&self, cast: impl IntoIterator<Item = &'a Character>) -> Result<Credits> {
        let (pack, mut files) = (&self.pack, BTreeSet::new());
        for character in cast {
            let plan = self.plan(character)?;
            let layers =
                plan.rows.iter().flat_map(|row| &row.frames).flat_map(|it| it.layers.iter());
            let drawn = BTreeSet::from_iter(layers.map(|layer| layer.sheet()));
            for wearer in self.mount.iter().chain([character]) {
                let mut sheets = wearer.outfit(pack).sheets();
                sheets.retain(|sheet| drawn.contains(sheet));
                files.extend(shown(pack, wearer, sheets));
            }
        }
        Ok(Credits::of_files(pack, files.into_iter()))
    }
}

impl Credits {
    /// Every file of a pack, and every recolouring that its dyes stand in for.
    pub fn of_pack(pack: &Pack) -> Self {
        let images = &pack.def().images;
        let copies = images.iter().flat_map(|image| &image.recolorings).map(of_copy);
        Self::of_files(pack, images.iter().flat_map(|image| of_image(pack, image)).chain(copies))
    }

    /// Exactly the files that these characters can draw, in any pose, and the recolourings that
    /// their dyes stand in for.
    pub fn of_characters<'a>(pack: &Pack, cast: impl IntoIterator<Item = &'a Character>) -> Self {
        let worn = cast.into_iter().flat_map(|it| shown(pack, it, it.outfit(pack).sheets()));
        Self::of_files(pack, worn)
    }

    /// [`Self::of_characters`], for only some actions.
    pub fn of_actions<'a>(
        pack: &Pack,
        characters: impl IntoIterator<Item = &'a Character>,
        actions: &[impl AsRef<str>],
    ) -> Result<Self, UnknownName> {
        let mut files = BTreeSet::new();
        for character in characters {
            let outfit = character.outfit(pack);
            let clips = actions.iter().map(|action| outfit.clip(action.as_ref()));
            let sheets = outfit.sheets_in(clips.collect::<Result<Vec<_>, _>>()?);
            files.extend(shown(pack, character, sheets));
        }
        Ok(Self::of_files(pack, files.into_iter()))
    }

    fn of_files<'a>(pack: &Pack, files: impl Iterator<Item = File<'a>>) -> Self {
        let mut all = BTreeSet::new();
        for (file, credits) in BTreeSet::from_iter(files) {
            let uncredited = FileCredit { file: file.to_owned(), ..FileCredit::default() };
            all.extend(credits.iter().map(|&at| &pack.def().credits[at as usize]).map(|it| {
                FileCredit {
                    authors: it.authors.clone(),
                    licenses: it.licenses.clone(),
                    urls: it.urls.clone(),
                    notes: Vec::from_iter(Some(it.notes.clone()).filter(|notes| !notes.is_empty())),
                    ..uncredited.clone()
                }
            }));
            all.extend(credits.is_empty().then_some(uncredited));
        }
        Self { files: all.into_iter().collect() }
    }

    /// The files, by path.
    pub fn files(&self) -> &[FileCredit] {
        &self.files
    }

    /// The files that have none of these licences, those with no licence at all included. Letter
    /// case is ignored, and a space is the same as a hyphen.
    pub fn offenders(&self, allowed: &[impl AsRef<str>]) -> Vec<&FileCredit> {
        let plain = |license: &str| license.trim().to_lowercase().replace(' ', "-");
        let allowed: Vec<String> = allowed.iter().map(|license| plain(license.as_ref())).collect();
        let is_allowed = |file: &FileCredit| {
            file.licenses.iter().any(|license| allowed.contains(&plain(license)))
        };
        self.files.iter().filter(|file| !is_allowed(file)).collect()
    }

    /// Plain text, with files that share a credit listed under it.
    pub fn text(&self) -> String {
        self.grouped(|heading| heading.to_owned(), |file| format!("    {file}"))
    }

    /// Markdown, grouped like [`Self::text`].
    pub fn markdown(&self) -> String {
        let heading = |heading: &str| format!("{}\n", markdown_text(heading));
        self.grouped(heading, |file| format!("- {}", markdown_text(file)))
    }

    fn grouped(&self, heading: impl Fn(&str) -> String, line: impl Fn(&str) -> String) -> String {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for file in &self.files {
            let or_unknown = |list: String, what: &str| {
                if list.is_empty() { format!("{what} not stated") } else { list }
            };
            let authors = or_unknown(file.authors.join(", "), "Author");
            let licenses = or_unknown(file.licenses.join(" or "), "licence");
            let more = file.notes.iter().chain(&file.urls).cloned();
            let parts = [format!("{authors} ({licenses})")].into_iter().chain(more);
            groups.entry(parts.collect::<Vec<_>>().join(". ")).or_default().push(line(&file.file));
        }
        let groups = groups
            .iter()
            .map(|(credit, files)| format!("{}\n{}\n", heading(credit), files.join("\n")));
        groups.collect::<Vec<_>>().join("\n")
    }

    /// CSV with a row for each file. A value that a spreadsheet would run gets a leading `'`.
    pub fn csv(&self) -> String {
        let header = ["file", "authors", "licenses", "urls", "notes"].map(str::to_owned);
        let rows = self.files.iter().map(|file| {
            let lists = [&file.authors, &file.licenses, &file.urls, &file.notes];
            let [authors, licenses, urls, notes] = lists.map(|list| list.join(", "));
            [file.file.clone(), authors, licenses, urls, notes].map(spreadsheet_text)
        });
        let mut bytes = Vec::new();
        // Quoting everything keeps a cell whole in spreadsheets that split at semicolons.
        let mut writer =
            csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(&mut bytes);
        for row in [header].into_iter().chain(rows) {
            writer.write_record(row).expect("equal rows can always be written to memory");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn spreadsheet_text(value: String) -> String {
    let is_formula =
        value.starts_with(['\t', '\r']) || value.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{value}") } else { value }
}

fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.trim().char_indices() {
        if "\\`*_[]<>#|~&!".contains(c) || at == 0 && "-+=".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
