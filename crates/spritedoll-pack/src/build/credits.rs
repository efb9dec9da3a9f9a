//! Gives each image, and each recolouring of it, its credit.

use std::collections::HashMap;

use spritedoll_import::{CreditFormat, read_credits};
use spritedoll_model::Name;
use spritedoll_model::def::{Credit, Recoloring};

use super::Builder;
use super::credit_files::CreditFiles;
use crate::Problem;
use crate::manifest::Node;
use crate::names::fold;
use crate::pattern::Pattern;
use crate::source::Picture;

/// One entry of `credits`.
struct Source {
    /// `None` for all files.
    files: Option<Vec<Pattern>>,
    /// The art folder of the manifest that has it.
    art: Option<String>,
    /// What it says itself, which for files that are read fills in what they leave out.
    own: Credit,
    read: Option<CreditFiles>,
}

impl Source {
    fn credit(&self, path: &str) -> Option<Credit> {
        self.files.as_ref().is_none_or(|all| all.iter().any(|it| it.covers(path))).then_some(())?;
        self.read.as_ref().map_or(Some(self.own.clone()), |read| read.credit(path, &self.own))
    }
}

impl Builder<'_> {
    pub(super) fn add_credits(&mut self) {
        let sources: Vec<Source> =
            self.root.list("credits").iter().map(|node| self.credit_source(node)).collect();
        let (def, arts) = (&mut self.out.def, &self.out.arts);
        def.credits.extend(sources.iter().filter(|it| it.read.is_none()).map(|it| it.own.clone()));
        let key = |it: &Credit| {
            (it.authors.clone(), it.licenses.clone(), it.urls.clone(), it.notes.clone())
        };
        let mut places: HashMap<_, u32> = (0..def.credits.len() as u32)
            .rev()
            .map(|at| (key(&def.credits[at as usize]), at))
            .collect();
        let mut copies: HashMap<String, Vec<_>> = HashMap::new();
        for row in
            self.out.copies.iter().filter(|row| !row.master.is_empty() && !row.dye.is_empty())
        {
            copies.entry(fold(&row.master)).or_default().push(row);
        }
        for image in &mut def.images {
            // The images of a bundle have their credits already.
            let Some(Picture { file, .. }) = self.out.source.pictures.get(&image.path) else {
                continue;
            };
            let holder =
                arts.iter().filter(|art| file.starts_with(*art)).max_by_key(|art| art.len());
            let mut credit = |path: &str| {
                // A mod's credits must not claim the art of the pack that it extends, nor the reverse.
                let mut own = sources
                    .iter()
                    .filter(|it| arts.len() == 1 || holder.is_none() || holder == it.art.as_ref());
                let credit = own.find_map(|source| source.credit(path))?;
                Some(*places.entry(key(&credit)).or_insert_with(|| {
                    def.credits.push(credit);
                    def.credits.len() as u32 - 1
                }))
            };
            image.credits.extend(credit(image.file()));
            for row in copies.get(&fold(image.file())).into_iter().flatten() {
                let Some(at) = credit(&row.file) else { continue };
                let mut copy = Recoloring::default();
                (copy.path, copy.credits) = (row.file.clone(), vec![at]);
                (copy.channel, copy.dye) = (Name::new(&row.channel), Name::new(&row.dye));
                image.recolorings.push(copy);
            }
        }
    }

    fn credit_source(&mut self, node: &Node) -> Source {
        let mut own = Credit::default();
        own.authors = node.strings("authors");
        own.licenses = node.strings("licenses");
        own.urls = node.strings("urls");
        own.notes = node.string("notes").unwrap_or_default();
        Source {
            files: node.get("files").map(|_| self.globs(node.list("files"))),
            art: self.art_of_manifest.get(&*node.file).cloned(),
            own,
            read: node.get("from").map(|_| self.credit_files(node.list("from"))),
        }
    }

    fn credit_files(&mut self, patterns: &[Node]) -> CreditFiles {
        let mut all = CreditFiles::default();
        for written in patterns {
            let Some(pattern) = self.globs(std::slice::from_ref(written)).pop() else { continue };
            let files = self.find(written, &pattern);
            if files.is_empty() {
                self.report_no_match(written, true);
            }
            for file in files {
                let format = CreditFormat::of_file(&file.path).ok_or_else(|| {
                    let message = format!("\"{}\" is not a kind of credits file", file.relative);
                    written.error("bad-value", message, "use .csv, .json, .txt or .md")
                });
                let Some(format) = self.note(format) else { continue };
                let entries =
                    self.parse(&file, |bytes, limits| read_credits(bytes, format, limits));
                if entries.as_ref().is_some_and(Vec::is_empty) {
                    let message = format!("\"{}\" names no author and no licence", file.relative);
                    self.report(
                        written
                            .error("bad-file", message, "add them, or leave the file out of `from`")
                            .warning(),
                    );
                }
                let entries = entries.unwrap_or_default();
                for fault in entries.iter().filter_map(|entry| entry.fault.as_ref()) {
                    self.report(Problem::unreadable(&file.path, fault).warning());
                }
                all.add(&file.relative, entries);
            }
        }
        all
    }
}
