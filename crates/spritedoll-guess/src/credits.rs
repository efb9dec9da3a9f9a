//! Finds the files that say who made the art.

use spritedoll_import::{CreditFormat, Limits, read_credits};

use crate::folder::Folder;
use crate::notes::Notes;
use crate::path::{extension, is_among, stem, words_of};
use crate::tally::grouped;
use crate::write::toml::literal;

const NAMES: &str = "credit credits author authors attribution attributions license licenses licence licences copyright readme";

#[derive(Debug, Default)]
pub(crate) struct Credits {
    pub files: Vec<String>,
    /// Patterns that find just those, and their like as they are added.
    pub patterns: Vec<String>,
}

impl Credits {
    pub(crate) fn find(folder: &dyn Folder, limits: &Limits, notes: &mut Notes) -> Self {
        let mut all = folder.files();
        all.sort();
        let is_credits = |file: &&String| {
            let is_named = words_of(stem(file)).any(|word| is_among(&word, NAMES));
            let format =
                CreditFormat::of_file(file).filter(|it| is_named || *it == CreditFormat::Json);
            format.is_some_and(|format| {
                let read = folder
                    .read(file)
                    .and_then(|it| read_credits(&it, format, limits).map_err(|it| it.to_string()));
                if let (Err(reason), true) = (&read, is_named) {
                    notes.note(format!("Credits in \"{file}\" are not read: {reason}."));
                }
                // A readme is about many things, and counts only if it names someone or a licence.
                let is_readme = words_of(stem(file)).any(|word| word == "readme");
                read.is_ok_and(|all| {
                    all.iter()
                        .any(|it| !is_readme || !it.authors.is_empty() || !it.licenses.is_empty())
                })
            })
        };
        let files: Vec<String> = all.iter().filter(is_credits).cloned().collect();
        let name = |file: &'_ String| file.rsplit('/').next().unwrap_or_default().to_lowercase();
        let kind = |file: &'_ String| format!("*.{}", extension(file));
        let mut patterns = Vec::new();
        let mut left: Vec<&String> = files.iter().collect();
        for key in [&name as &dyn Fn(&String) -> String, &kind] {
            let totals = crate::tally::counts(all.iter().map(key));
            for (key, group) in
                grouped(std::mem::take(&mut left).into_iter().map(|it| (key(it), it)))
            {
                let last = group[0].rsplit('/').next().unwrap_or_default();
                match group.len() > 1 && group.len() == totals[&key] {
                    true if key.starts_with("*.") => patterns.push(format!("**/{key}")),
                    true => patterns.push(format!("**/{}", literal(last))),
                    false => left.extend(group),
                }
            }
        }
        patterns.extend(left.into_iter().map(|file| literal(file)));
        Self { files, patterns }
    }
}
