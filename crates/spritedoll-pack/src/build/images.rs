//! Finds files in the art folders, and enters them as images and sheets.

use std::collections::HashSet;

use spritedoll_import::{ImportError, Limits};
use spritedoll_model::def::{Cut, Image, OutlineMask, Sheet};
use spritedoll_model::internal::{folded_key, mix_all};
use spritedoll_model::{Kind, unique_version};

use super::Builder;
use super::marking::Marking;
use crate::Problem;
use crate::manifest::Node;
use crate::path::tidy;
use crate::pattern::Pattern;
use crate::source::{Picture, Within};
use crate::tree::Found;

/// A picture's path, how much of it is kept, its transparent colour and what is turned.
pub(super) type Key = (String, [u32; 2], Option<[u8; 3]>, Vec<[u32; 4]>);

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
                !hidden.contains(&folded_key(&file.relative))
                    && !self.out.ignore.iter().any(|ignored| ignored.covers(&file.relative))
            });
            hidden.extend(found.iter().map(|file| folded_key(&file.relative)));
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

    /// A file that goes with the manifest: in an art folder, or else beside the manifest itself.
    pub(super) fn data_file(&mut self, node: &Node, written: &str) -> Option<Found> {
        let beside = self.tree.locate(crate::path::parent(&node.file), written).ok();
        match beside.filter(|_| self.try_file(written).is_none()) {
            Some((path, same_case)) => {
                self.out.used.insert(path.clone());
                Some(Found { path, relative: tidy(written), captures: Vec::new(), same_case })
            }
            None => self.file(node, written),
        }
    }

    /// Reads a whole file and parses it.
    pub(super) fn parse<T>(
        &mut self,
        file: &Found,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, ImportError>,
    ) -> Option<T> {
        self.note(self.tree.reader.parse(&file.path, parse))
    }

    /// An image's size, for which only its header is read.
    pub(super) fn image_size(&mut self, file: &Found, node: &Node) -> Option<[u32; 2]> {
        if let Some(known) = self.sizes.get(&file.relative) {
            return *known;
        }
        let header = self.note(self.tree.reader.image_header(&file.path));
        if header.is_some_and(|header| header.is_animated) {
            let message = "it is animated, and only its first frame is read";
            let remedy = "export it as a sheet, or as a file for each frame";
            self.report(Problem::error("not-honoured", &file.path, message, remedy).warning());
        }
        self.declare(Kind::Image, &file.relative, node);
        let size = header.map(|header| header.size);
        self.sizes.insert(file.relative.clone(), size);
        size
    }

    /// Enters an image file.
    pub(super) fn image(&mut self, file: &Found, node: &Node, marking: Marking<'_>) -> Option<u32> {
        let size = self.image_size(file, node)?;
        Some(self.enter(&file.relative, marking.kept(size), marking.picture(file, size)))
    }

    /// The image that shows this much of a picture, which is added unless it is there already.
    pub(super) fn enter(&mut self, path: &str, size: [u32; 2], mut picture: Picture) -> u32 {
        let key = (path.to_owned(), size, picture.transparent, picture.half_turned.clone());
        if let Some(&known) = self.images.get(&key) {
            return known;
        }
        let at = self.out.def.images.len() as u32;
        self.images.insert(key, at);
        // Two rules may read one file in different ways.
        let mut inherited = self.out.source.base.iter().flat_map(|base| &base.def().images);
        let is_taken =
            self.out.source.pictures.contains_key(path) || inherited.any(|it| it.path == path);
        let path = if is_taken { format!("{path}//{at}") } else { path.to_owned() };
        let revision = self.tree.reader.files.revision(&picture.file);
        picture.version = revision.map_or_else(unique_version, |revision| {
            let bytes = picture.file.bytes().chain(path.bytes());
            let bytes = bytes.chain(picture.transparent.into_iter().flatten()).map(u64::from);
            let numbers = size.iter().chain(picture.half_turned.as_flattened());
            let numbers = bytes.chain(numbers.map(|&it| u64::from(it)));
            // Packed layers depend on an atlas as well as on the image that is their file.
            let is_packed = matches!(picture.within, Some(Within::Packed(_)));
            mix_all(
                self.loader,
                numbers
                    .chain([revision, picture.is_premultiplied.into()])
                    .chain(is_packed.then(unique_version)),
            )
        });
        self.out.def.images.push(Image::new(&path, size));
        self.out.source.pictures.insert(path, picture);
        at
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
}

fn wrong_case(node: &Node, path: &str) -> Problem {
    let message = format!("{} differs in letter case from \"{path}\"", node.shown());
    let remedy = "spell both alike: tools and servers that mind letter case will not find it";
    node.error("letter-case", message, remedy).warning()
}
