//! Art with a file for each frame: `walk_1.png`, `walk_2.png`.

use std::collections::HashMap;

use spritedoll_model::def::{Cut, MissingFrames, Region};

use super::Builder;
use super::grids::grid;
use super::rules::{Rule, is_loose};
use super::sheets::{Cells, Lines, pivot};
use crate::Problem;
use crate::names::{fold, natural_key};
use crate::path::{is_document, parent, stem};
use crate::pattern::{Captures, captured};
use crate::tree::Found;

/// What a rule makes one piece of art from.
pub(super) enum Source {
    File(Found),
    /// In order, each with its number.
    Frames(Vec<(u64, Found)>),
}

impl Source {
    pub(super) fn first(&self) -> &Found {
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

impl Builder<'_> {
    /// Gathers the images that give the same art. They are its frames if `{frame}` or a wildcard
    /// matched a number in each.
    pub(super) fn sources(&mut self, rule: &Rule<'_>, files: Vec<Found>) -> Vec<Source> {
        let mut groups: Vec<Vec<Found>> = Vec::new();
        let mut places: HashMap<Captures, usize> = HashMap::new();
        let counts_frames = self.words.counts_frames(&rule.templates());
        for file in files {
            // With no placeholder, each file is an item of its own.
            let is_alone = is_document(&file.path)
                || file.captures.is_empty() && rule.node.get("item").is_none();
            let others = file.captures.iter().filter(|it| !counts_frames || it.0 != "frame");
            let key = others.map(|(name, text)| (name.clone(), fold(text))).collect();
            let at =
                if is_alone { groups.len() } else { *places.entry(key).or_insert(groups.len()) };
            groups.resize_with(groups.len().max(at + 1), Vec::new);
            groups[at].push(file);
        }
        let sources: Vec<Source> =
            groups.into_iter().map(|files| self.source_of(rule, files, counts_frames)).collect();
        for source in &sources {
            let Source::Frames(frames) = source else { continue };
            self.numberings.add(frames);
        }
        sources
    }

    fn source_of(&mut self, rule: &Rule<'_>, mut files: Vec<Found>, counts_frames: bool) -> Source {
        let stated = |file: &Found| captured(&file.captures, "frame")?.parse().ok();
        let stated: Option<Vec<u64>> =
            files.iter().map(|file| stated(file).filter(|_| counts_frames)).collect();
        let numbers = stated.or_else(|| {
            numbers_in(&files).filter(|_| files.iter().all(|file| self.is_one_frame(rule, file)))
        });
        let is_cut = !is_loose(rule.node) && !is_document(&files[0].path);
        let Some(numbers) = numbers.filter(|_| is_cut) else {
            files[1..].iter().for_each(|file| self.report(never_shown(file, &files[0])));
            return Source::File(files.swap_remove(0));
        };
        let mut frames: Vec<(u64, Found)> = numbers.into_iter().zip(files).collect();
        frames.sort_by_key(|(number, _)| *number);
        frames.dedup_by(|later, earlier| {
            let is_repeat = later.0 == earlier.0;
            self.out.problems.extend(is_repeat.then(|| never_shown(&later.1, &earlier.1)));
            is_repeat
        });
        Source::Frames(frames)
    }

    /// Whether an image is too small to be a sheet of several frames.
    fn is_one_frame(&mut self, rule: &Rule<'_>, file: &Found) -> bool {
        let (Some(size), Some(cell)) = (self.image_size(file, rule.node), rule.cell()) else {
            return true;
        };
        grid(&rule.levels, cell).shape(size).is_none_or(|[columns, _]| columns == 1)
    }

    /// The files side by side. Each is one cell, or a column of them with a row for each direction.
    pub(super) fn file_lines(&mut self, rule: &Rule<'_>, frames: &[(u64, Found)]) -> Option<Lines> {
        let first = &frames[0].1;
        let size = self.image_size(first, rule.node)?;
        let is_column =
            |&cell: &[u32; 2]| matches!(grid(&rule.levels, cell).shape(size), Some([1, _]));
        let cell = rule.cell().filter(is_column);
        let numbers = self.numbering(rule, frames);
        self.count_cells(numbers.len() as u64, rule.node).then_some(())?;
        let (mut sheets, mut count) = (vec![None; numbers.len()], u32::MAX);
        for (number, file) in frames {
            let cut = match cell {
                Some(cell) if self.image_size(file, rule.node) == Some(size) => {
                    self.grid_sheet(&rule.levels, cell, rule.marking, file)
                }
                _ => self.whole_sheet(rule, file).map(|sheet| (sheet, [1, 1])),
            };
            if let (Some((sheet, [_, rows])), Ok(at)) = (cut, numbers.binary_search(number)) {
                (sheets[at], count) = (Some(sheet), count.min(rows));
            }
        }
        if rule.layer.missing_frames == MissingFrames::Hold {
            (1..sheets.len()).for_each(|at| sheets[at] = sheets[at].or(sheets[at - 1]));
        }
        let sheet = *sheets.iter().flatten().next()?;
        let (length, pivot) = (sheets.len() as u32, pivot(&rule.levels, cell.unwrap_or(size)));
        Some(Lines { sheet, cells: Cells::Files(sheets), count, length, pivot })
    }

    /// One cell with a pivot of its own, since frames may differ in size.
    fn whole_sheet(&mut self, rule: &Rule<'_>, file: &Found) -> Option<u32> {
        let image = self.image(file, rule.node, rule.marking)?;
        let mut region = Region::new([0, 0], self.out.def.images[image as usize].size);
        region.pivot = Some(pivot(&rule.levels, region.size));
        let outline = self.outline(rule.marking, file);
        Some(self.sheet(image, Cut::Regions(vec![region]), outline))
    }
}

fn never_shown(file: &Found, shown: &Found) -> Problem {
    let message = format!("it is never shown, since \"{}\" gives the same art", shown.relative);
    let remedy = "tell them apart with a placeholder such as {item} or {frame}, or `exclude` one";
    Problem::error("unused-file", &file.path, message, remedy).warning()
}
