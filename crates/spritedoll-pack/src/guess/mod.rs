//! Writes a first manifest for a folder of art, from its names, sizes and colours.

mod dyes;
mod grid;
mod naming;
mod slots;

use std::collections::BTreeSet;

use spritedoll_import::{Aseprite, AtlasPage};

use crate::path::extension;
use crate::tree::{Found, Tree};
use crate::{LoadError, Loader, Problem};

/// A first manifest, and what was guessed to make it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    manifest: String,
    notes: Vec<String>,
}

impl Guess {
    /// The text of a `pack.toml`, with each guess in a comment.
    pub fn manifest(&self) -> &str {
        &self.manifest
    }

    /// The guesses, one sentence each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn note(&mut self, note: impl Into<String>) {
        let note = note.into().replace(char::is_control, " ");
        self.line(format!("\n# {note}"));
        self.notes.push(note);
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.manifest.extend([line.as_ref(), "\n"]);
    }
}

/// A TOML string. JSON escapes text in a way that TOML also reads.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

fn key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { text.to_owned() } else { quoted(text) }
}

/// One string, or a list of several.
fn strings<'a>(all: impl IntoIterator<Item = &'a String>) -> String {
    let all: Vec<String> = all.into_iter().map(|text| quoted(text)).collect();
    if let [only] = &all[..] { only.clone() } else { format!("[{}]", all.join(", ")) }
}

/// Text as a pattern that matches it, although it may hold the marks that patterns use.
fn literal(text: &str) -> String {
    text.replace(['{', '}', '*', '|', ':', '\\'], "?")
}

/// The value that occurs most often; the least, if several do.
fn usual<T: Ord + Clone>(all: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all: Vec<T> = all.into_iter().collect();
    all.sort();
    all.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map(|run| run[0].clone())
}

impl Loader {
    /// Looks at the folder that this loader names and guesses a manifest for it.
    pub fn guess(&self) -> Result<Guess, LoadError> {
        let tree = self.tree();
        let files = tree.all(&self.path)?;
        let palettes = dyes::palettes(&tree, &files);
        let is_sheet = |file: &&Found| {
            extension(&file.path) == "png" && palettes.iter().all(|own| own.file != file.relative)
        };
        let images: Vec<(&Found, [u32; 2])> = files
            .iter()
            .filter(is_sheet)
            .filter_map(|file| Some((file, tree.reader.image_header(&file.path).ok()?.size)))
            .collect();
        let mut guess = Guess::default();
        guess.line("# A first manifest, guessed from the art. `spritedoll check` says what it misses.\nformat = 1");
        if let Some(file) = document(&tree, &files, images.len()) {
            guess.note(format!(
                "Groups, layers and tags of \"{file}\" are taken as slots, items and actions."
            ));
            guess.line(format!("import = {}", quoted(&file)));
            return Ok(guess);
        }
        let mut survey = naming::Survey::new(&images);
        let Some(grid) = grid::Grid::fit(&mut survey) else {
            let remedy = "give a folder of PNG sheets or Aseprite files";
            return Err(Problem::error(
                "missing-file",
                &self.path,
                "there is no art in this folder",
                remedy,
            )
            .into());
        };
        grid.write(&mut guess);
        let used: BTreeSet<&str> =
            survey.sheets.iter().map(|sheet| sheet.file.relative.as_str()).collect();
        let others: Vec<&String> = images
            .iter()
            .map(|(file, _)| &file.relative)
            .filter(|path| !used.contains(path.as_str()))
            .collect();
        if let Some(first) = others.first() {
            guess.note(format!("{} images, such as \"{first}\", do not follow the rest; list them in `ignore` if they are not art.", others.len()));
        }
        survey.write_traits(&mut guess);
        let slots = slots::sort(&survey);
        let channels = dyes::write(&tree, &palettes, &slots, &mut guess);
        grid.write_actions(&survey, &mut guess);
        slots::write(&slots, &channels, &grid, &survey, &mut guess);
        Ok(guess)
    }
}

/// The Aseprite file or atlas to import, if the folder is not mainly loose sheets.
fn document(tree: &Tree, files: &[Found], images: usize) -> Option<String> {
    let is_readable = |file: &&Found| match extension(&file.path).as_str() {
        "ase" | "aseprite" => tree.reader.parse(&file.path, Aseprite::read).is_ok(),
        "json" => tree.reader.parse(&file.path, AtlasPage::read).is_ok(),
        _ => false,
    };
    let documents: Vec<&Found> = files.iter().filter(is_readable).collect();
    let first = documents.iter().min_by_key(|file| extension(&file.path) == "json")?;
    (images <= documents.len() * 2).then(|| first.relative.clone())
}
