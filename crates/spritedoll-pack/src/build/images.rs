//! Finds files in the art folders, and enters them as images and sheets.

use std::collections::HashSet;

use spritedoll_import::{ImportError, Limits, parse_color};
use spritedoll_model::def::{Cut, Image, OutlineMask, Sheet};
use spritedoll_model::hash::mix_all;
use spritedoll_model::{Color, Kind, Name, unique_version};

use super::Builder;
use crate::Problem;
use crate::manifest::Node;
use crate::path::{child, parent, stem, tidy};
use crate::pattern::Pattern;
use crate::source::{Picture, Within};
use crate::tree::Found;

impl Builder<'_> {
    /// The files that a pattern matches in all the art folders, less those that are ignored.
    pub(super) fn find(&mut self, node: &Node, pattern: &Pattern) -> Vec<Found> {
        let mut all: Vec<Found> = Vec::new();
        let mut hidden = HashSet::new();
        for art in self.out.arts.clone() {
            let found = self.tree.find(&art, pattern).map_err(|problem| node.blame(problem));
            let mut found = self.note(found).unwrap_or_default();
            self.out.used.extend(found.iter().map(|file| file.path.clone()));
            found.retain(|file| {
                !hidden.contains(&Name::key_of(&file.relative))
                    && !self.out.ignore.iter().any(|ignored| ignored.covers(&file.relative))
            });
            hidden.extend(found.iter().map(|file| Name::key_of(&file.relative)));
            all.extend(found);
        }
        if let Some(file) = all.iter().find(|file| !file.same_case) {
            self.report(wrong_case(node, &file.relative));
        }
        all
    }

    /// Says why a pattern found nothing: an error if it names particular files.
    pub(super) fn report_no_match(&mut self, node: &Node, finds_any_number: bool) {
        let text = node.as_text().unwrap_or_default();
        let fixed = match text.find(['{', '*', '?']) {
            Some(at) => &text[..text[..at].rfind(['/', '\\']).unwrap_or(0)],
            None => text,
        };
        let art = self.out.arts.first().map_or("", String::as_str);
        let remedy = match self.tree.locate(art, fixed) {
            Err(lost) => self.tree.explain(&lost).remedy,
            Ok(_) => {
                "compare it with the files' names, and declare every action and trait value in them"
                    .into()
            }
        };
        let problem =
            node.error("missing-file", format!("no file matches {}", node.shown()), remedy);
        self.report(if finds_any_number { problem.warning() } else { problem });
    }

    /// One file, in the first art folder that has it.
    pub(super) fn try_file(&mut self, written: &str) -> Option<Found> {
        let arts = &self.out.arts;
        let (path, same_case) = arts.iter().find_map(|art| self.tree.locate(art, written).ok())?;
        self.out.used.insert(path.clone());
        Some(Found { path, relative: tidy(written), captures: Vec::new(), same_case })
    }

    pub(super) fn file(&mut self, node: &Node, written: &str) -> Option<Found> {
        let found = self.try_file(written);
        match &found {
            Some(file) if !file.same_case => self.report(wrong_case(node, &file.path)),
            Some(_) => {}
            None => {
                let lost = self.tree.locate(self.out.arts.first()?, written).err()?;
                self.report(node.blame(self.tree.explain(&lost)));
            }
        }
        found
    }

    /// Reads a whole file and parses it.
    pub(super) fn parse<T>(
        &mut self,
        file: &Found,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, ImportError>,
    ) -> Option<T> {
        self.note(self.tree.reader.parse(&file.path, parse))
    }

    /// Enters a PNG, of which only the header is read.
    pub(super) fn image(&mut self, file: &Found, node: &Node) -> Option<u32> {
        if let Some(known) = self.images.get(&file.relative) {
            return *known;
        }
        let size = self.tree.reader.png_size(&file.path);
        let image = self.note(size).map(|size| self.enter(&file.relative, size, &file.path, None));
        self.images.insert(file.relative.clone(), image);
        self.declare(Kind::Image, &file.relative, node);
        image
    }

    pub(super) fn enter(
        &mut self,
        path: &str,
        size: [u32; 2],
        file: &str,
        within: Option<Within>,
    ) -> u32 {
        let version =
            self.tree.reader.files.revision(file).map_or_else(unique_version, |revision| {
                let names = file.bytes().chain(path.bytes()).map(u64::from);
                mix_all(self.loader, names.chain([revision]))
            });
        let picture = Picture { file: file.to_owned(), version, within };
        self.out.source.pictures.insert(path.to_owned(), picture);
        self.out.def.images.push(Image::new(path, size));
        self.out.def.images.len() as u32 - 1
    }

    /// The sheet that cuts an image this way, which is added unless it is there already.
    pub(super) fn sheet(&mut self, image: u32, cut: Cut, outline: Option<OutlineMask>) -> u32 {
        let mut sheet = Sheet::new(image, cut);
        sheet.outline = outline;
        let (sheets, known) = (&mut self.out.def.sheets, self.sheets_of.entry(image).or_default());
        known.iter().copied().find(|&at| sheets[at as usize] == sheet).unwrap_or_else(|| {
            known.push(sheets.len() as u32);
            sheets.push(sheet);
            sheets.len() as u32 - 1
        })
    }

    /// Counts toward the limit on a whole pack, and says whether there is still room.
    pub(super) fn count_cells(&mut self, cells: u64, node: &Node) -> bool {
        let limit = self.tree.reader.limits.cells;
        let had_room = self.cells <= limit;
        self.cells = self.cells.saturating_add(cells);
        let checked = Limits::check("cells in the pack", self.cells, "cells", limit);
        if let (true, Err(error)) = (had_room, &checked) {
            self.report(node.error("limit", error.message(), error.remedy()));
        }
        checked.is_ok()
    }

    /// The mask that an `outline` value gives a file. A file without its sidecar has none.
    pub(super) fn outline(&mut self, setting: Option<&Node>, file: &Found) -> Option<OutlineMask> {
        let node = setting?;
        let text = node.as_text()?;
        if let Some([r, g, b, _]) = parse_color(text) {
            return Some(OutlineMask::Key(Color::rgb(r, g, b)));
        }
        let Some(sidecar) = sidecar(setting, &file.relative) else {
            let remedy =
                "write a key colour such as \"#FF00FF\", or a name such as \"{file}-mask.png\"";
            self.report(node.error(
                "bad-value",
                format!("`outline` cannot be {}", node.shown()),
                remedy,
            ));
            return None;
        };
        let mask = self.try_file(&sidecar)?;
        self.image(&mask, node).map(OutlineMask::Sidecar)
    }
}

fn sidecar(setting: Option<&Node>, relative: &str) -> Option<String> {
    let name = setting?.as_text().filter(|text| text.contains("{file}"))?;
    Some(tidy(&child(parent(relative), &name.replace("{file}", stem(relative)))))
}

/// Removes the files that are outline masks of others.
pub(super) fn drop_sidecars(files: &mut Vec<Found>, setting: Option<&Node>) {
    let masks = files.iter().filter_map(|file| sidecar(setting, &file.relative));
    let masks: HashSet<u64> = masks.map(|path| Name::key_of(&path)).collect();
    files.retain(|file| !masks.contains(&Name::key_of(&file.relative)));
}

fn wrong_case(node: &Node, path: &str) -> Problem {
    let message = format!("{} differs in letter case from \"{path}\"", node.shown());
    let remedy = "spell both alike: tools and servers that mind letter case will not find it";
    node.error("letter-case", message, remedy).warning()
}
