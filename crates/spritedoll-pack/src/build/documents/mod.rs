//! Files that hold many pictures: Aseprite files, paintings and packed atlases.

mod atlas;
mod cels;
mod companion_layers;
mod document;
mod meeting;
mod packed_cells;
mod painted;
mod pivots;
mod slices;
mod stack;
mod tags;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub(super) use atlas::{Atlas, frame_name};
use atlas::{Timeline, read_atlas};
pub(super) use cels::{Cels, Part};
use document::Content;
pub(super) use document::Document;
use painted::Painted;
pub(super) use slices::is_origin;
use spritedoll_import::{Aseprite, Painting};
use spritedoll_manifest::Node;
use spritedoll_manifest::path::{extension, is_aseprite, is_painting};
use spritedoll_model::Name;
pub(super) use stack::Stack;
pub(super) use tags::Runs;

use super::art_files::ArtFiles;
use super::words::{Scope, Words};
use crate::files::Found;

/// Reads each document once.
pub(crate) struct Documents<'a> {
    files: &'a ArtFiles<'a>,
    known: RefCell<HashMap<String, Option<Rc<Document>>>>,
    /// The tags that plain animations ask for.
    played: Vec<Name>,
}

impl<'a> Documents<'a> {
    pub(super) fn new(files: &'a ArtFiles<'a>) -> Self {
        let played = files.manifest.table("animations").filter_map(|(_, node)| node.name("tag"));
        Self { files, known: RefCell::default(), played: played.collect() }
    }

    pub(super) fn get(&self, file: &Found, node: &Node, words: &Words) -> Option<Rc<Document>> {
        let read = || match &file.path {
            path if is_aseprite(path) => self.aseprite(file),
            path if is_painting(path) => self.painting(file),
            _ => self.atlas(file, node, words),
        };
        let mut known = self.known.borrow_mut();
        known.entry(file.path.clone()).or_insert_with(|| read().map(Rc::new)).clone()
    }

    fn aseprite(&self, file: &Found) -> Option<Document> {
        let read = self.files.parse(file, Aseprite::read)?;
        self.files.report_unread(file, &read.warnings);
        let timeline = Timeline {
            durations: read.durations_ms.iter().map(|&ms| Some(ms.into())).collect(),
            tags: read.tags.clone(),
            slices: read.slices.clone(),
            events: read.events.clone(),
        };
        Some(Document::new(file, read.size, timeline, Content::Layers(read.into())))
    }

    fn painting(&self, file: &Found) -> Option<Document> {
        let read = self.files.parse(file, Painting::read)?;
        self.files.report_unread(file, &read.warnings);
        let still = Timeline { durations: vec![None], ..Timeline::default() };
        Some(Document::new(file, read.size, still, Content::Painted(Painted::new(read))))
    }

    fn atlas(&self, file: &Found, node: &Node, words: &Words) -> Option<Document> {
        let (atlas, mut timeline) = read_atlas(file, node, self.files)?;
        let is_asked_for = |name: &str| {
            self.played.contains(&name.into())
                || self.files.manifest.named("actions", &name.into()).is_some()
                || !words.of_tag(&Scope::default(), name).is_empty()
        };
        match extension(&file.path).as_str() {
            "xml" => tags::join_numbered(&mut timeline.tags, usize::MAX, is_asked_for),
            "atlas" => tags::join_numbered(&mut timeline.tags, 1, is_asked_for),
            _ => {}
        }
        let size = atlas.frames.first()?.0.source_size;
        Some(Document::new(file, size, timeline, Content::Packed(atlas)))
    }

    pub(crate) fn report_unused_tags(&self) {
        for document in self.known.borrow().values().flatten() {
            let Some(used) = &*document.used_tags.borrow() else { continue };
            let tags = document.tags.iter().enumerate().filter(|(at, _)| !used.contains(at));
            let names =
                tags.map(|(_, tag)| Name::new(&tag.name)).filter(|it| !self.played.contains(it));
            let names: Vec<String> = names.take(12).map(|name| format!("\"{name}\"")).collect();
            if !names.is_empty() {
                let message =
                    format!("some tags name no action or direction: {}", names.join(", "));
                let remedy = "declare them as actions, or say how an action is `spelled`";
                self.files.log.warn(&document.file.path, "unused-tag", message, remedy);
            }
        }
    }
}
