//! Aseprite files and packed atlases, seen alike: layers of cells along a timeline.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use spritedoll_import::{Aseprite, ImportError, Slice, Tag};

use super::atlases::Atlas;
use super::slices::origins;
use super::stack::Stack;
use super::{Builder, composed};
use crate::Problem;
use crate::manifest::Node;
use crate::path::extension;
use crate::tree::Found;

pub(super) struct Document {
    pub file: Found,
    /// Of the canvas, or of an atlas's first frame.
    pub size: [u32; 2],
    /// Of each step of the timeline. An atlas may not say.
    pub durations: Vec<Option<f64>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// Each with its step, in order.
    pub events: Vec<(usize, String)>,
    /// Where a slice puts the origin on each step; empty if none does.
    pub origins: Vec<[i32; 2]>,
    pub stack: Stack,
    pub content: Content,
    /// The tags that something has found a meaning for, once a rule has looked for one.
    pub used_tags: RefCell<Option<HashSet<usize>>>,
}

pub(super) enum Content {
    Layers(Arc<Aseprite>),
    Packed(Atlas),
}

/// What both kinds of file say about time.
#[derive(Default)]
pub(super) struct Timeline {
    pub durations: Vec<Option<f64>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub events: Vec<(usize, String)>,
}

impl Document {
    pub(super) fn new(file: &Found, size: [u32; 2], timeline: Timeline, content: Content) -> Self {
        let Timeline { durations, mut tags, slices, mut events } = timeline;
        tags.retain(|tag| !tag.frames.is_empty());
        tags.iter_mut().for_each(|tag| tag.name = composed(&tag.name));
        events.sort();
        events.dedup();
        Self {
            file: file.clone(),
            size,
            origins: origins(&slices, durations.len()),
            stack: Stack::of(&content),
            durations,
            tags,
            slices,
            events,
            content,
            used_tags: RefCell::default(),
        }
    }

    pub(super) fn whole(&self) -> Tag {
        Tag::new("", (0..self.durations.len()).collect())
    }

    /// About something in the file that does not carry over.
    pub(super) fn warning(&self, code: &'static str, message: String, remedy: &str) -> Problem {
        Problem::error(code, &self.file.path, message, remedy).warning()
    }
}

impl Builder<'_> {
    pub(super) fn document(&mut self, file: &Found, node: &Node) -> Option<Rc<Document>> {
        if let Some(known) = self.documents.get(&file.path) {
            return known.clone();
        }
        let document = match extension(&file.path).as_str() {
            "ase" | "aseprite" => self.aseprite(file),
            _ => self.atlas(file, node),
        };
        let document = document.map(Rc::new);
        self.documents.insert(file.path.clone(), document.clone());
        document
    }

    pub(super) fn report_unread(&mut self, file: &Found, warnings: &[ImportError]) {
        for warning in warnings {
            let problem = Problem::unreadable(&file.path, warning).warning();
            self.report(Problem { code: "not-honoured", ..problem });
        }
    }

    fn aseprite(&mut self, file: &Found) -> Option<Document> {
        let read = self.parse(file, Aseprite::read)?;
        self.report_unread(file, &read.warnings);
        let timeline = Timeline {
            durations: read.durations_ms.iter().map(|&ms| Some(ms.into())).collect(),
            tags: read.tags.clone(),
            slices: read.slices.clone(),
            events: read.events.clone(),
        };
        Some(Document::new(file, read.size, timeline, Content::Layers(Arc::new(read))))
    }
}
