//! Aseprite files and packed atlases, seen alike: layers of cells along a timeline.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use spritedoll_import::{Aseprite, AtlasFrame, AtlasPage, Slice, Tag, TagDirection};
use spritedoll_model::def::{Mode, Playback, Timing};

use super::{Builder, composed};
use crate::Problem;
use crate::manifest::Node;
use crate::path::{child, extension, parent, stem};
use crate::tree::Found;

pub(super) struct Document {
    pub file: Found,
    /// Of the canvas, or of an atlas's first frame.
    pub size: [u32; 2],
    /// An atlas may not say.
    pub durations: Vec<Option<f64>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub content: Content,
}

pub(super) enum Content {
    Layers(Arc<Aseprite>),
    /// Each page's image and frames.
    Pages(Vec<(Found, Vec<AtlasFrame>)>),
}

/// The tags of a file whose frames start at `first` in the document.
fn tags(read: &[Tag], first: usize) -> impl Iterator<Item = Tag> {
    read.iter().filter(|tag| !tag.frames.is_empty()).cloned().map(move |mut tag| {
        tag.name = composed(&tag.name);
        tag.frames.iter_mut().for_each(|frame| *frame += first);
        tag
    })
}

/// A packed frame's name without the extension of the file that it came from.
pub(super) fn frame_name(frame: &AtlasFrame) -> String {
    let is_file =
        ["png", "ase", "aseprite", "gif", "psd"].contains(&extension(&frame.name).as_str());
    composed(frame.name.rsplit_once('.').filter(|_| is_file).map_or(&frame.name, |(name, _)| name))
}

impl Document {
    pub(super) fn whole(&self) -> Tag {
        Tag::new("", (0..self.durations.len()).collect())
    }

    pub(super) fn playback(&self, tag: &Tag, mut playback: Playback) -> Playback {
        if let Some(ms) = tag.frames.iter().map(|&frame| self.durations[frame]).collect() {
            playback.timing = Timing::Millis(ms);
        }
        playback.reverse =
            matches!(tag.direction, TagDirection::Reverse | TagDirection::PingPongReverse);
        playback.repeat = (tag.repeat > 0).then_some(tag.repeat.into());
        if matches!(tag.direction, TagDirection::PingPong | TagDirection::PingPongReverse) {
            // Aseprite counts each way as one repeat, and we count there and back.
            playback.mode = if tag.repeat == 1 { Mode::Loop } else { Mode::PingPong };
            playback.repeat = playback.repeat.map(|ways| ways.div_ceil(2));
        }
        playback
    }

    /// The slice named `pivot`, `origin` or `anchor`, or else the only slice that has a pivot.
    pub(super) fn pivot(&self) -> Option<[i32; 2]> {
        let is_named = |slice: &&Slice| {
            ["pivot", "origin", "anchor"].contains(&slice.name.to_lowercase().as_str())
        };
        let with_pivot: Vec<_> =
            self.slices.iter().filter(|s| s.keys.iter().any(|key| key.pivot.is_some())).collect();
        let slice = self
            .slices
            .iter()
            .find(is_named)
            .or(with_pivot.first().copied().filter(|_| with_pivot.len() == 1))?;
        let key = slice.keys.first()?;
        let within = key.pivot.unwrap_or(key.size.map(|side| (side / 2) as i32));
        Some([0, 1].map(|axis| key.position[axis].saturating_add(within[axis])))
    }

    pub(super) fn packed_frames(&self) -> impl Iterator<Item = &AtlasFrame> {
        let pages = if let Content::Pages(pages) = &self.content { &pages[..] } else { &[] };
        pages.iter().flat_map(|(_, frames)| frames)
    }
}

/// The layers that hold pixels which Aseprite would export, back to front.
pub(super) fn drawn_layers(file: &Aseprite) -> impl Iterator<Item = usize> {
    (0..file.layers.len()).filter(|&at| !file.layers[at].is_group && !file.layers[at].is_reference)
}

pub(super) fn is_visible(file: &Aseprite, layer: usize) -> bool {
    file.ancestry(layer).all(|layer| layer.visible)
}

impl Builder<'_> {
    pub(super) fn document(&mut self, file: &Found, node: &Node) -> Option<Rc<Document>> {
        if let Some(known) = self.documents.get(&file.path) {
            return known.clone();
        }
        let document = match extension(&file.path).as_str() {
            "json" => self.atlas(file, node),
            _ => self.aseprite(file),
        };
        let document = document.map(Rc::new);
        self.documents.insert(file.path.clone(), document.clone());
        document
    }

    fn aseprite(&mut self, file: &Found) -> Option<Document> {
        let read = self.parse(file, Aseprite::read)?;
        Some(Document {
            file: file.clone(),
            size: read.size,
            durations: read.durations_ms.iter().map(|&ms| Some(ms.into())).collect(),
            tags: tags(&read.tags, 0).collect(),
            slices: read.slices.clone(),
            content: Content::Layers(Arc::new(read)),
        })
    }

    fn atlas(&mut self, first: &Found, node: &Node) -> Option<Document> {
        let (mut pages, mut all_tags, mut slices, mut animations) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut durations = Vec::new();
        let mut files = vec![first.clone()];
        let mut seen = HashSet::from([first.path.clone()]);
        while let Some(file) = files.pop() {
            let beside = |name: &str| child(parent(&file.relative), name);
            for page in self.parse(&file, AtlasPage::read)? {
                for other in page.related.iter().rev() {
                    let other = self.file(node, &beside(other))?;
                    files.extend(seen.insert(other.path.clone()).then_some(other));
                }
                // Old versions of Aseprite wrote the whole path on the artist's own machine.
                let written =
                    page.image.clone().unwrap_or_else(|| format!("{}.png", stem(&file.relative)));
                let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
                let name =
                    written.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(&written);
                let png = self.file(node, &beside(name))?;
                let size = self.image_size(&png, node)?;
                for frame in &page.frames {
                    let fits = frame.check_fits(size);
                    self.note(fits.map_err(|e| Problem {
                        code: "out-of-bounds",
                        ..Problem::unreadable(&file.path, &e)
                    }))?;
                }
                all_tags.extend(tags(&page.tags, durations.len()));
                durations.extend(
                    page.frames
                        .iter()
                        .map(|frame| frame.duration_ms.filter(|&ms| ms > 0).map(f64::from)),
                );
                slices.extend(page.slices);
                animations.extend(page.animations);
                pages.push((png, page.frames));
            }
        }
        let size = pages.iter().find_map(|(_, frames)| frames.first())?.source_size;
        let mut document = Document {
            file: first.clone(),
            size,
            durations,
            tags: all_tags,
            slices,
            content: Content::Pages(pages),
        };
        let places: std::collections::HashMap<String, usize> = document
            .packed_frames()
            .enumerate()
            .map(|(at, frame)| (frame.name.clone(), at))
            .collect();
        for (name, frames) in animations.into_iter().filter(|(_, frames)| !frames.is_empty()) {
            let frames = frames
                .iter()
                .map(|frame| places.get(frame).copied().ok_or(frame))
                .collect::<Result<_, _>>();
            let frames = self.note(frames.map_err(|frame| {
                let message = format!("animation \"{name}\" uses \"{frame}\", which no page has");
                Problem::error("unknown-name", &first.path, message, "export all the pages again")
            }))?;
            document.tags.push(Tag::new(composed(&name), frames));
        }
        Some(document)
    }
}
