//! Finds and reads the files that a manifest names, and remembers which are used.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use spritedoll_import::Limits;
use spritedoll_manifest::path::{parent, tidy};
use spritedoll_manifest::{Node, Pattern};
use spritedoll_model::internal::folded_key;
use spritedoll_model::{Kind, Problem};

use super::ignored::Ignored;
use crate::files::{Found, Tree};
use crate::log::Log;

pub(crate) struct ArtFiles<'a> {
    pub manifest: &'a Node,
    /// A file in an earlier one stands in for the same path in a later one.
    pub folders: &'a [String],
    pub tree: &'a Tree,
    pub log: &'a Log,
    pub ignore: Ignored,
    pub used: RefCell<HashSet<String>>,
    /// Of each image; `None` once it is reported as unreadable.
    sizes: RefCell<HashMap<String, Option<[u32; 2]>>>,
}

impl<'a> ArtFiles<'a> {
    pub(super) fn new(
        tree: &'a Tree,
        manifest: &'a Node,
        folders: &'a [String],
        log: &'a Log,
    ) -> Self {
        let (ignore, used, sizes) = Default::default();
        let files = Self { manifest, folders, tree, log, ignore, used, sizes };
        Self { ignore: Ignored::new(files.globs(manifest.list("ignore"))), ..files }
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.tree.reader.limits
    }

    /// A pattern, or `None` once it is reported as invalid.
    pub(super) fn valid(&self, written: &Node, parsed: Result<Pattern, String>) -> Option<Pattern> {
        let message = || format!("{} is not a valid pattern", written.shown());
        self.log.ok(parsed.map_err(|remedy| written.error("bad-pattern", message(), remedy)))
    }

    pub(super) fn globs(&self, written: &[Node]) -> Vec<Pattern> {
        written.iter().filter_map(|it| self.valid(it, Pattern::glob(it.as_str()))).collect()
    }

    /// The files that a pattern matches in all the art folders, less those that are ignored. To find
    /// none is an error if it names particular files, and else a warning.
    pub(super) fn find(&self, written: &Node, pattern: &Pattern, is_optional: bool) -> Vec<Found> {
        let (mut all, mut hidden) = (Vec::new(), HashSet::new());
        for folder in self.folders {
            let found = self.tree.find(folder, pattern).map_err(|problem| written.blame(problem));
            let mut found = self.log.ok(found).unwrap_or_default();
            self.used.borrow_mut().extend(found.iter().map(|file| file.path.clone()));
            found.retain(|file| {
                !hidden.contains(&folded_key(&file.relative)) && !self.ignore.covers(&file.relative)
            });
            hidden.extend(found.iter().map(|file| folded_key(&file.relative)));
            all.extend(found);
        }
        if let Some(file) = all.iter().find(|file| !file.same_case) {
            self.report_letter_case(written, &file.relative);
        }
        if all.is_empty() {
            let problem = self.no_match(written);
            self.log.add(if is_optional { problem.warning() } else { problem });
        }
        all
    }

    fn no_match(&self, written: &Node) -> Problem {
        let text = written.as_str();
        let fixed = match text.find(['{', '*', '?']) {
            Some(at) => &text[..text[..at].rfind(['/', '\\']).unwrap_or(0)],
            None => text,
        };
        let lost = self.tree.locate(&self.folders[0], fixed).err();
        let usual =
            "compare it with the files' names, and declare every action and trait value in them";
        let remedy = lost.map_or(usual.to_owned(), |lost| self.tree.explain(&lost).remedy);
        written.error("missing-file", format!("no file matches {}", written.shown()), remedy)
    }

    fn in_folder(&self, folder: &str, path: &str) -> Option<Found> {
        let (relative, (path, same_case)) = (tidy(path), self.tree.locate(folder, path).ok()?);
        self.used.borrow_mut().insert(path.clone());
        Some(Found { path, relative, captures: Vec::new(), same_case })
    }

    /// One file, in the first art folder that has it.
    pub(super) fn try_file(&self, path: &str) -> Option<Found> {
        self.folders.iter().find_map(|folder| self.in_folder(folder, path))
    }

    /// A file that has to be there, because of this value of the manifest.
    pub(super) fn file(&self, node: &Node, path: &str) -> Option<Found> {
        let Some(file) = self.try_file(path) else {
            let lost = self.tree.locate(&self.folders[0], path).err()?;
            return self.log.ok(Err(node.blame(self.tree.explain(&lost))));
        };
        if !file.same_case {
            self.report_letter_case(node, &file.path);
        }
        Some(file)
    }

    /// A file that goes with the manifest: in an art folder, or else beside the manifest itself.
    pub(super) fn data_file(&self, written: &Node) -> Option<Found> {
        let path = written.as_str();
        let beside = || self.in_folder(parent(&written.file), path);
        self.try_file(path).is_none().then(beside).flatten().or_else(|| self.file(written, path))
    }

    /// The same for a path that some value of the manifest gives, and that need not be there.
    pub(super) fn try_data_file(&self, written: &Node, path: &str) -> Option<Found> {
        self.try_file(path).or_else(|| self.in_folder(parent(&written.file), path))
    }

    /// Reads a whole file and parses it.
    pub(super) fn parse<T>(
        &self,
        file: &Found,
        parse: impl FnOnce(&[u8], &Limits) -> Result<T, Problem>,
    ) -> Option<T> {
        self.log.ok(self.tree.reader.parse(&file.path, parse))
    }

    /// Reports what a reader has found in a file and left out.
    pub(super) fn report_unread(&self, file: &Found, unread: &[Problem]) {
        for mut problem in unread.iter().cloned() {
            problem.code = "not-honoured";
            self.log.add(problem.in_file(&file.path).warning());
        }
    }

    /// An image's size, for which only its header is read.
    pub(super) fn image_size(&self, file: &Found, node: &Node) -> Option<[u32; 2]> {
        if let Some(known) = self.sizes.borrow().get(&file.relative) {
            return *known;
        }
        let header = self.log.ok(self.tree.reader.image_header(&file.path));
        if header.is_some_and(|header| header.is_animated) {
            let message = "it is animated, and only its first frame is read";
            let remedy = "export it as a sheet, or as a file for each frame";
            self.log.warn(&file.path, "not-honoured", message, remedy);
        }
        self.log.declare(Kind::Image, &file.relative, node);
        *self.sizes.borrow_mut().entry(file.relative.clone()).or_insert(header.map(|it| it.size))
    }

    fn report_letter_case(&self, node: &Node, path: &str) {
        let message = format!("{} differs in letter case from \"{path}\"", node.shown());
        let remedy = "spell both alike: tools and servers that mind letter case will not find it";
        self.log.warn(node, "letter-case", message, remedy);
    }
}
