//! Art with a file for each frame: `walk_1.png`, `walk_2.png`.

use std::collections::HashMap;

use spritedoll_manifest::path::{is_document, parent, stem};
use spritedoll_manifest::{Captures, captured};
use spritedoll_model::internal::fold;

use super::rule::Rule;
use crate::build::names::natural_key;
use crate::build::sheets::{grid, is_loose};
use crate::files::Found;

/// What a rule makes one piece of art from.
pub(crate) enum Source {
    File(Found),
    /// In order, each with its number.
    Frames(Vec<(u64, Found)>),
}

impl Source {
    pub(crate) fn first(&self) -> &Found {
        match self {
            Self::File(file) => file,
            Self::Frames(frames) => &frames[0].1,
        }
    }
}

/// The number in each path, if that alone tells them apart.
fn numbers_in(files: &[Found]) -> Option<Vec<u64>> {
    let key = |path: &str| natural_key(&format!("{}/{}", parent(path), stem(path)));
    let keys: Vec<_> = files.iter().map(|file| key(&file.relative)).collect();
    let first = &keys[0];
    let place = keys.iter().find_map(|key| key.iter().zip(first).position(|(a, b)| a != b))?;
    let number = |key: &Vec<(u64, String)>| {
        let is_alike = key.len() == first.len()
            && (0..key.len()).all(|at| at == place || key[at] == first[at]);
        (is_alike && key[place].1.is_empty()).then(|| key[place].0)
    };
    keys.iter().map(number).collect()
}

/// Gathers the images that give the same art. They are its frames if `{frame}` or a wildcard
/// matched a number in each.
pub(crate) fn sources(rule: &Rule<'_>, files: Vec<Found>) -> Vec<Source> {
    let mut groups: Vec<Vec<Found>> = Vec::new();
    let mut places: HashMap<Captures, usize> = HashMap::new();
    let counts_frames = rule.counts_frames();
    for file in files {
        // With no placeholder, each file is an item of its own.
        let is_alone =
            is_document(&file.path) || file.captures.is_empty() && !rule.node.has("item");
        let others = file.captures.iter().filter(|it| !counts_frames || it.0 != "frame");
        let key = others.map(|(name, text)| (name.clone(), fold(text))).collect();
        let at = if is_alone { groups.len() } else { *places.entry(key).or_insert(groups.len()) };
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(file);
    }
    groups.into_iter().map(|files| source_of(rule, files, counts_frames)).collect()
}

fn source_of(rule: &Rule<'_>, mut files: Vec<Found>, counts_frames: bool) -> Source {
    let never_shown = |file: &Found, shown: &Found| {
        let message = format!("it is never shown, since \"{}\" gives the same art", shown.relative);
        let remedy =
            "tell them apart with a placeholder such as {item} or {frame}, or `exclude` one";
        rule.declared.log.warn(&file.path, "unused-file", message, remedy);
    };
    let stated = |file: &Found| captured(&file.captures, "frame")?.parse().ok();
    let stated: Option<Vec<u64>> =
        files.iter().map(|file| stated(file).filter(|_| counts_frames)).collect();
    let is_each_one = || files.iter().all(|file| is_one_frame(rule, file));
    let numbers = stated.or_else(|| numbers_in(&files).filter(|_| is_each_one()));
    let is_cut = !is_loose(rule.node) && !is_document(&files[0].path);
    let Some(numbers) = numbers.filter(|_| is_cut) else {
        files[1..].iter().for_each(|file| never_shown(file, &files[0]));
        return Source::File(files.swap_remove(0));
    };
    let mut frames: Vec<(u64, Found)> = numbers.into_iter().zip(files).collect();
    frames.sort_by_key(|(number, _)| *number);
    frames.dedup_by(|later, earlier| {
        let is_repeat = later.0 == earlier.0;
        is_repeat.then(|| never_shown(&later.1, &earlier.1)).is_some()
    });
    Source::Frames(frames)
}

/// Whether an image is too small to be a sheet of several frames.
fn is_one_frame(rule: &Rule<'_>, file: &Found) -> bool {
    let (Some(size), Some(cell)) = (rule.image_size(file), rule.cell()) else {
        return true;
    };
    grid(&rule.levels, cell).shape(size).is_none_or(|[columns, _]| columns == 1)
}
