//! Reads actions, traits, items and layers from paths.

use std::collections::{BTreeMap, BTreeSet};

use super::{Guess, key, literal, quoted};
use crate::names::fold;
use crate::tree::Found;

const ACTIONS: &str = "idle walk run jump climb sit sitting stand attack slash thrust shoot cast spellcast hurt hit die death";
/// Folders of art that suits every body.
const SHARED: &str = "either both any all unisex universal shared common";
const TRAITS: [(&str, &str); 3] = [
    ("species", "human elf orc dwarf goblin lizard skeleton"),
    ("gender", "female male feminine masculine woman man girl boy"),
    ("age", "adult teen child"),
];

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(fold)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

/// One image, with its path cut into parts.
pub(super) struct Sheet<'a> {
    pub file: &'a Found,
    pub size: [u32; 2],
    /// Each part with the mark that follows it.
    parts: Vec<(String, char)>,
    pub action: Option<String>,
    item: Option<usize>,
    pub is_behind: bool,
}

pub(super) struct Survey<'a> {
    pub sheets: Vec<Sheet<'a>>,
    /// For each spelling of a value, in lower case: its trait, its name and the spelling as found.
    values: BTreeMap<String, (&'static str, String, String)>,
}

impl<'a> Sheet<'a> {
    fn new(file: &'a Found, size: [u32; 2], marks: &[char]) -> Self {
        let path = file.relative.rsplit_once('.').map_or("", |(path, _)| path);
        let (folders, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        let mut parts: Vec<_> =
            folders.split_terminator('/').map(|folder| (folder.to_owned(), '/')).collect();
        let ends = name.matches(marks).flat_map(str::chars).chain(['.']);
        parts.extend(name.split(marks).map(str::to_owned).zip(ends));
        Self { file, size, parts, action: None, item: None, is_behind: false }
    }

    fn last(&self) -> String {
        self.parts.last().map(|(part, _)| fold(part)).unwrap_or_default()
    }

    /// Folder names and the like before the item's own name, nearest first.
    pub(super) fn context(&self) -> impl Iterator<Item = &str> {
        self.parts[..self.item.unwrap_or(0)].iter().rev().map(|(part, _)| part.as_str())
    }

    pub(super) fn item(&self) -> &str {
        self.item.map_or("body", |at| &self.parts[at].0)
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(images: &[(&'a Found, [u32; 2])]) -> Self {
        let cut = |marks: &[char]| -> Vec<Sheet<'a>> {
            images.iter().map(|&(file, size)| Sheet::new(file, size, marks)).collect()
        };
        let has_actions = |sheets: &Vec<Sheet<'_>>| {
            let known = sheets.iter().filter(|sheet| is_among(&sheet.last(), ACTIONS)).count();
            known * 10 >= sheets.len()
        };
        let by_action =
            [cut(&[]), cut(&['-']), cut(&['_']), cut(&[' '])].into_iter().find(has_actions);
        let mut survey = Self { sheets: Vec::new(), values: BTreeMap::new() };
        survey.sheets = by_action.map_or_else(|| cut(&[]), keep_actions);
        for (part, _) in
            survey.sheets.iter().flat_map(|sheet| &sheet.parts[..sheet.parts.len() - 1])
        {
            let Some(first) =
                words(part).next().filter(|_| !part.contains(|c: char| c.is_numeric()))
            else {
                continue;
            };
            if let Some((name, _)) = TRAITS.iter().find(|(_, values)| is_among(&first, values)) {
                survey.values.insert(fold(part), (name, first, part.clone()));
            }
        }
        survey.add_sibling_values();
        // One value alone is only a folder's name.
        let all = survey.values.clone();
        survey.values.retain(|_, (name, value, _)| {
            all.values().any(|other| other.0 == *name && other.1 != *value)
        });
        for sheet in &mut survey.sheets {
            let mut end = sheet.parts.len() - usize::from(sheet.action.is_some());
            let is_behind = |part: &str| {
                matches!(
                    &words(part).collect::<String>()[..],
                    "behind" | "back" | "bg" | "background"
                )
            };
            sheet.is_behind = end > 1 && is_behind(&sheet.parts[end - 1].0);
            end -= usize::from(sheet.is_behind);
            sheet.item =
                (0..end).rfind(|&at| !survey.values.contains_key(&fold(&sheet.parts[at].0)));
            // In `hat_male.png`, under `male`, the item is `hat`.
            if let Some(at) = sheet.item
                && let Some((item, value)) = sheet.parts[at].0.clone().rsplit_once('_')
                && survey.values.contains_key(&fold(value))
            {
                let mark = sheet.parts[at].1;
                sheet.parts.splice(at..=at, [(item.to_owned(), '_'), (value.to_owned(), mark)]);
            }
        }
        survey
    }

    /// What stands where `human` does, with as many parts after it, is a species too.
    fn add_sibling_values(&mut self) {
        let places = || {
            self.sheets.iter().flat_map(|sheet| {
                let named =
                    sheet.parts.len().saturating_sub(1 + usize::from(sheet.action.is_some()));
                (0..named).map(|at| ((&sheet.parts[..at], sheet.parts.len()), &sheet.parts[at].0))
            })
        };
        let traits: BTreeMap<_, &'static str> = places()
            .filter_map(|(place, part)| Some((place, self.values.get(&fold(part))?.0)))
            .collect();
        for (place, part) in places().filter(|(_, part)| !is_among(&fold(part), SHARED)) {
            if let Some(name) = traits.get(&place) {
                self.values.entry(fold(part)).or_insert((name, fold(part), part.clone()));
            }
        }
    }

    pub(super) fn is_value(&self, part: &str) -> bool {
        self.values.contains_key(&fold(part))
    }

    /// The pattern for a sheet, with `item` standing for its item.
    pub(super) fn pattern(&self, sheet: &Sheet<'_>, item: &str) -> String {
        let parts = sheet.parts.iter().enumerate().map(|(at, (part, mark))| {
            let text = match self.values.get(&fold(part)) {
                _ if Some(at) == sheet.item => item.to_owned(),
                _ if at + 1 == sheet.parts.len() && sheet.action.is_some() => "{action}".to_owned(),
                Some((name, ..)) => format!("{{{name}}}"),
                None => literal(part),
            };
            format!("{text}{mark}")
        });
        parts.chain(["png".to_owned()]).collect()
    }

    pub(super) fn write_traits(&self, guess: &mut Guess) {
        for (name, _) in TRAITS {
            let mut values: BTreeMap<&String, Vec<&String>> = BTreeMap::new();
            for (_, value, spelled) in self.values.values().filter(|(own, ..)| *own == name) {
                values.entry(value).or_default().push(spelled);
            }
            if !values.is_empty() {
                let names: Vec<&str> = values.keys().map(|value| value.as_str()).collect();
                guess.note(format!("Paths say that art differs by {name}: {}.", names.join(", ")));
                guess.line(format!("[traits.{name}]"));
            }
            for (value, spelled) in values {
                guess.line(format!("{} = {}", key(value), super::strings(spelled)));
            }
        }
    }

    /// The trait value that an item's own name mentions, as in `Body 01 - Feminine`.
    pub(super) fn value_in(&self, item: &str) -> Option<String> {
        let (name, value, _) =
            self.values.values().find(|(_, value, _)| words(item).any(|word| word == *value))?;
        Some(format!("{name} = {}", quoted(value)))
    }
}

/// Keeps the sheets whose last part is a known action, or is shared by a good many items.
fn keep_actions(mut sheets: Vec<Sheet<'_>>) -> Vec<Sheet<'_>> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    sheets.iter().for_each(|sheet| *counts.entry(sheet.last()).or_default() += 1);
    let most = counts.values().copied().max().unwrap_or(0);
    let is_action =
        |name: &String| !name.is_empty() && (is_among(name, ACTIONS) || counts[name] * 3 > most);
    let actions: BTreeSet<&String> = counts.keys().filter(|name| is_action(name)).collect();
    sheets.retain(|sheet| actions.contains(&sheet.last()));
    sheets
        .iter_mut()
        .for_each(|sheet| sheet.action = sheet.parts.last().map(|(part, _)| part.clone()));
    sheets
}
