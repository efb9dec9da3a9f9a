//! Gives each image, and each recolouring of it, its credit.

use std::collections::HashMap;

use spritedoll_import::{CreditFormat, read_credits};
use spritedoll_manifest::copies::CopyRow;
use spritedoll_manifest::{Node, Pattern};
use spritedoll_model::Name;
use spritedoll_model::def::{Credit, ImagePath, PackDef, Recoloring};
use spritedoll_model::internal::fold;

use super::credit_files::CreditFiles;
use crate::build::art_files::ArtFiles;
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

/// `art_of` has the art folder of each manifest.
pub(crate) fn add_credits(
    def: &mut PackDef,
    pictures: &HashMap<ImagePath, Picture>,
    rows: &[CopyRow],
    art_of: &HashMap<String, String>,
    files: &ArtFiles<'_>,
) {
    let (written, arts) = (files.manifest.list("credits").iter(), files.folders);
    let sources = Vec::from_iter(written.map(|node| source(node, art_of, files)));

    def.credits.extend(sources.iter().filter(|it| it.read.is_none()).map(|it| it.own.clone()));
    let key =
        |it: &Credit| (it.authors.clone(), it.licenses.clone(), it.urls.clone(), it.notes.clone());
    let known = def.credits.iter().enumerate().rev();
    let mut places: HashMap<_, u32> = known.map(|(at, it)| (key(it), at as u32)).collect();
    let mut copies: HashMap<String, Vec<_>> = HashMap::new();
    for row in rows.iter().filter(|row| !row.master.is_empty() && !row.dye.is_empty()) {
        copies.entry(fold(&row.master)).or_default().push(row);
    }
    for image in &mut def.images {
        // The images of a bundle have their credits already.
        let Some(Picture { file, .. }) = pictures.get(&image.path) else {
            continue;
        };
        let holder = arts.iter().filter(|art| file.starts_with(*art)).max_by_key(|art| art.len());
        let mut credit = |path: &str| {
            // A mod's credits must not claim the art of the pack that it extends, nor the reverse.
            let is_shared = arts.len() == 1 || holder.is_none();
            let mut own = sources.iter().filter(|it| is_shared || holder == it.art.as_ref());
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
    // A mask that was learned from copies is made of their master, and no list of credits has it.
    for sheet in &def.sheets {
        let Some(mask) = sheet.companions.dye_mask else { continue };
        let art = &def.images[sheet.image as usize];
        let mut rows = copies.get(&fold(art.file())).into_iter().flatten();
        if rows.any(|it| it.is_approximate) && def.images[mask as usize].credits.is_empty() {
            def.images[mask as usize].credits = art.credits.clone();
        }
    }
}

fn source(node: &Node, art_of: &HashMap<String, String>, files: &ArtFiles<'_>) -> Source {
    let mut own = Credit::default();
    own.authors = node.names("authors");
    own.licenses = node.names("licenses");
    own.urls = node.names("urls");
    own.notes = node.name("notes").unwrap_or_default();
    Source {
        files: node.get("files").map(|_| files.globs(node.list("files"))),
        art: art_of.get(&*node.file).cloned(),
        own,
        read: node.get("from").map(|_| credit_files(node.list("from"), files)),
    }
}

fn credit_files(patterns: &[Node], files: &ArtFiles<'_>) -> CreditFiles {
    let (mut all, log) = (CreditFiles::default(), files.log);
    for written in patterns {
        let Some(pattern) = files.valid(written, Pattern::glob(written.as_str())) else { continue };
        for file in files.find(written, &pattern, true) {
            let Some(format) = CreditFormat::of_file(&file.path) else {
                let message = format!("\"{}\" is not a kind of credits file", file.relative);
                log.error(written, "bad-value", message, "use .csv, .json, .txt or .md");
                continue;
            };
            let entries = files.parse(&file, |bytes, limits| read_credits(bytes, format, limits));
            if entries.as_ref().is_some_and(Vec::is_empty) {
                let message = format!("\"{}\" names no author and no licence", file.relative);
                log.warn(written, "bad-file", message, "add them, or leave the file out of `from`");
            }
            let entries = entries.unwrap_or_default();
            let faults = entries.iter().filter_map(|entry| entry.fault.clone());
            faults.for_each(|fault| log.add(fault.in_file(&file.path).warning()));
            all.add(&file.relative, entries);
        }
    }
    all
}
