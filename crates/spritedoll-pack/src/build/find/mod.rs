//! The third pass: runs the manifest's patterns, and cuts what they match into art for items.

mod document_art;
mod frame_files;
mod lines;
mod maps;
mod numbering;
mod piece;
mod rule;
mod sheet_art;

use std::collections::{HashMap, HashSet};

use frame_files::{Source, sources};
pub(super) use maps::find_maps;
use numbering::Numberings;
pub(super) use piece::FoundArt;
use rule::Rule;
pub(super) use rule::missing_frames;
use spritedoll_manifest::copies::CopyRow;
use spritedoll_manifest::path::{is_document, is_image, is_painting};
use spritedoll_manifest::{Node, Pattern};

use super::art_files::ArtFiles;
use super::declare::Declared;

use super::sheets::Sheets;
use super::words::Scope;
use crate::files::Found;

/// All the art that the rules find, in the order of the rules.
pub(super) fn find_art(
    declared: &Declared<'_>,
    copies: &[CopyRow],

    sheets: &mut Sheets<'_>,
) -> Vec<FoundArt> {
    let rules = rules(declared);
    let matched = matches(&rules, copies, sheets.files);
    // Art that holds its frames is timed by other art, which a later rule may find.
    let mut numberings = Numberings::foreseeing(matched.iter().flat_map(|(_, sources)| sources));
    let mut all = Vec::new();
    for (rule, sources) in &matched {
        numberings.add(sources);
        for source in sources {
            let file = source.first();
            let pieces = match is_document(&file.path) {
                true => document_art::pieces(rule, file, sheets),
                false => Vec::from_iter(sheet_art::piece(rule, source, &numberings, sheets)),
            };
            all.extend(pieces.into_iter().filter_map(|piece| piece.for_item(rule, file)));
        }
    }
    all
}

/// The entries of `layers`, then the slots that have `files`.
fn rules<'a>(declared: &'a Declared<'_>) -> Vec<Rule<'a>> {
    let (manifest, mut rules) = (declared.manifest, Vec::new());
    for node in manifest.list("layers") {
        if node.get("slot").is_none_or(|it| declared.known_slot(it.as_str(), it).is_some()) {
            declared.log.needed(node, "files", "this layer names no files");
            let slot = node.name("slot");
            let of_slot = slot.as_ref().and_then(|slot| manifest.named("slots", slot));
            rules.push(Rule::new(node, slot, of_slot, declared));
        }
    }
    for (name, node) in manifest.table("slots").filter(|(_, node)| node.has("files")) {
        let mut rule = Rule::new(node, Some(name.into()), None, declared);
        // The depth belongs to the slot, so that a pose can still override it.
        rule.layer.depth = None;
        rules.push(rule);
    }
    rules
}

/// What each pattern of each rule matches. One that finds items passes over what is taken already.
fn matches<'r, 'a>(
    rules: &'r [Rule<'a>],
    copies: &[CopyRow],
    files: &ArtFiles<'_>,
) -> Vec<(&'r Rule<'a>, Vec<Source>)> {
    // A copy that is there counts as used. It may have been deleted, as nothing draws it.
    let copies = copies.iter().filter(|row| !row.master.is_empty());
    let mut taken: HashSet<String> =
        copies.filter_map(|row| Some(files.try_file(&row.file)?.relative)).collect();
    let (mut all, mut caches) = (Vec::new(), HashMap::new());
    for rule in rules {
        for written in rule.node.list("files") {
            let cache = caches.entry(rule.templates()).or_default();
            let Some(pattern) = rule.pattern(written, cache) else { continue };
            let mut found = files_of(rule, written, &pattern);
            // One file may hold the parts, or the layers, of several slots.
            if !rule.node.has("parts") && rule.inside.is_none() {
                let finds_items = rule.finds_items(&pattern);
                // The other blocks of a file are left for other rules.
                found.retain(|file| !finds_items || !taken.contains(&file.relative));
                let whole = found.iter().filter(|_| !rule.node.has("block"));
                taken.extend(whole.map(|file| file.relative.clone()));
            }
            all.push((rule, sources(rule, found)));
        }
    }
    all
}

fn files_of(rule: &Rule<'_>, written: &Node, pattern: &Pattern) -> Vec<Found> {
    let mut files = rule.declared.files.find(written, pattern, rule.finds_items(pattern));
    rule.marking.drop_sidecars(&mut files);
    let excluded = rule.declared.files.globs(rule.node.list("exclude"));
    files.retain(|file| {
        // Engines leave files such as `cap.png.import` beside art, and artists leave `cap.psd`.
        let is_export = is_image(&file.path) || is_document(&file.path) && !is_painting(&file.path);
        let is_art = !written.as_str().ends_with('*') || is_export;
        let scopes = rule.declared.words.scopes(&file.captures, Scope::default());
        is_art
            && scopes.iter().any(|scope| rule.allows(scope))
            && !excluded.iter().any(|pattern| pattern.covers(&file.relative))
    });
    files
}
