//! Joins the pages of a packed atlas, which may be in several files, into one document.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use spritedoll_import::{AtlasFrame, AtlasLayer, AtlasPage, AtlasTimeline, Corner, Tag};

use super::document::{Content, Document, Timeline};
use super::words::Scope;
use super::{Builder, composed};
use crate::Problem;
use crate::manifest::Node;
use crate::names::{fold, natural_key};
use crate::path::{child, extension, is_document, is_image, parent, stem};
use crate::tree::Found;

#[derive(Default)]
pub(super) struct Atlas {
    pub pages: Vec<Page>,
    /// Of all the pages, each with the step that shows it.
    pub frames: Vec<(AtlasFrame, usize)>,
    pub layers: Vec<AtlasLayer>,
    pub shared_corner: Option<Corner>,
}

pub(super) struct Page {
    pub image: Found,
    pub frames: std::ops::Range<usize>,
    pub half_turned: Vec<[u32; 4]>,
    pub is_premultiplied: bool,
}

/// A packed frame's name without the extension of the file that it came from.
pub(super) fn frame_name(frame: &AtlasFrame) -> String {
    let name = &frame.name;
    let is_file = is_image(name) || is_document(name) || extension(name) == "psd";
    composed(name.rsplit_once('.').filter(|_| is_file).map_or(name, |(name, _)| name))
}

impl Atlas {
    /// Adds a page's frames, and puts its timeline after those before. A tag or slice may run on.
    fn append(&mut self, frames: Vec<AtlasFrame>, page: AtlasTimeline, all: &mut Timeline) {
        let (first, start) = (self.frames.len(), all.durations.len());
        self.frames.extend(frames.into_iter().map(|frame| (frame, start)));
        for (at, mut layer) in page.layers.into_iter().enumerate() {
            let frames = std::mem::take(&mut layer.frames);
            let z_indexes = std::mem::take(&mut layer.z_indexes);
            self.layers.extend((at == self.layers.len()).then_some(layer));
            for (step, frame) in frames {
                self.layers[at].frames.insert(start + step, first + frame);
                self.frames[first + frame].1 = start + step;
            }
            self.layers[at].z_indexes.extend(z_indexes.iter().map(|(step, &z)| (start + step, z)));
        }
        let durations = page.durations_ms.into_iter();
        all.durations.extend(durations.map(|ms| ms.filter(|&ms| ms > 0).map(f64::from)));
        all.events.extend(page.events.into_iter().map(|(step, name)| (start + step, name)));
        for mut tag in page.tags {
            tag.frames.iter_mut().for_each(|step| *step += start);
            let runs_on = |before: &&mut Tag| {
                let ends = before.frames.last().map(|last| last + 1).zip(tag.frames.first());
                start > 0 && before.name == tag.name && ends == Some((start, &start))
            };
            match all.tags.last_mut().filter(runs_on) {
                Some(before) => before.frames.append(&mut tag.frames),
                None => all.tags.push(tag),
            }
        }
        let mut before: HashMap<String, usize> =
            all.slices.iter().enumerate().map(|(at, slice)| (slice.name.clone(), at)).collect();
        for mut slice in page.slices {
            slice.keys.iter_mut().for_each(|key| key.frame += start);
            match before.remove(&slice.name) {
                Some(at) => all.slices[at].keys.append(&mut slice.keys),
                None => all.slices.push(slice),
            }
        }
        // A slice that this page lacks ends where the page begins.
        for at in before.into_values() {
            if let Some(mut hidden) = all.slices[at].keys.last().copied() {
                (hidden.frame, hidden.size) = (start, [0, 0]);
                all.slices[at].keys.push(hidden);
            }
        }
    }
}

impl Builder<'_> {
    pub(super) fn atlas(&mut self, first: &Found, node: &Node) -> Option<Document> {
        let (mut atlas, mut timeline) = (Atlas::default(), Timeline::default());
        let mut animations = Vec::new();
        let mut files = vec![first.clone()];
        let mut seen = HashSet::from([first.path.clone()]);
        while let Some(file) = files.pop() {
            let read = match extension(&file.path).as_str() {
                "xml" => AtlasPage::read_sparrow,
                "atlas" => AtlasPage::read_libgdx,
                _ => AtlasPage::read,
            };
            for page in self.parse(&file, read)? {
                self.report_unread(&file, &page.warnings);
                for other in page.related.iter().rev() {
                    let other = self.file(node, &child(parent(&file.relative), other))?;
                    files.extend(seen.insert(other.path.clone()).then_some(other));
                }
                atlas.pages.push(self.page(&file, &page, atlas.frames.len(), node)?);
                atlas.shared_corner = page.shared_corner;
                atlas.append(page.frames, page.timeline, &mut timeline);
                animations.extend(page.animations);
            }
        }
        let steps: HashMap<&String, usize> =
            atlas.frames.iter().map(|(frame, step)| (&frame.name, *step)).collect();
        for (name, frames) in animations {
            let frames = frames.iter().map(|frame| steps.get(frame).copied().ok_or(frame));
            let frames = self.note(frames.collect::<Result<_, _>>().map_err(|frame| {
                let message = format!("animation \"{name}\" uses \"{frame}\", which no page has");
                Problem::error("unknown-name", &first.path, message, "export all the pages again")
            }))?;
            timeline.tags.push(Tag::new(name, frames));
        }
        match extension(&first.path).as_str() {
            "xml" => self.join_numbered(&mut timeline.tags, usize::MAX),
            "atlas" => self.join_numbered(&mut timeline.tags, 1),
            _ => {}
        }
        let size = atlas.frames.first()?.0.source_size;
        Some(Document::new(first, size, timeline, Content::Packed(atlas)))
    }

    /// Makes `walk` of `walk1`, `walk2` and so on, each of at most so many frames, if the manifest
    /// asks for that name and for none of theirs.
    fn join_numbered(&self, tags: &mut Vec<Tag>, most_frames: usize) {
        let played = self.root.table("animations").filter_map(|(_, node)| node.text("tag"));
        let actions = self.root.table("actions").map(|(name, _)| name);
        let named: HashSet<String> = played.chain(actions).map(fold).collect();
        let is_asked_for = |name: &str| {
            named.contains(&fold(name)) || !self.words.of_tag(&Scope::default(), name).is_empty()
        };
        let mut families: BTreeMap<&str, Vec<&Tag>> = BTreeMap::new();
        for tag in tags.iter() {
            let family = tag.name.trim_end_matches(|c: char| c.is_ascii_digit());
            families
                .entry(family.trim_end_matches([' ', '_', '-', '.', '/']))
                .or_default()
                .push(tag);
        }
        let is_part = |tag: &&Tag| tag.frames.len() <= most_frames && !is_asked_for(&tag.name);
        families.retain(|name, parts| is_asked_for(name) && parts.iter().all(is_part));
        let (mut joined, mut taken) = (Vec::new(), HashSet::new());
        for (name, mut parts) in families {
            parts.sort_by_cached_key(|tag| natural_key(&tag.name));
            taken.extend(parts.iter().map(|tag| tag.name.clone()));
            joined.push(Tag::new(name, parts.iter().flat_map(|it| it.frames.clone()).collect()));
        }
        tags.retain(|tag| !taken.contains(&tag.name));
        tags.append(&mut joined);
    }

    /// Finds a page's image, and checks that its frames, of which this is the `first`, lie on it.
    fn page(&mut self, file: &Found, page: &AtlasPage, first: usize, node: &Node) -> Option<Page> {
        let image = self.page_image(file, page, node)?;
        let size @ [width, height] = self.image_size(&image, node)?;
        if let Some([w, h]) = page.size.filter(|&stated| stated != size) {
            let message = format!(
                "it is for an image of {w}x{h}, and \"{}\" is {width}x{height}",
                image.relative
            );
            let remedy = "export the image and its atlas together";
            self.report(Problem::error("not-honoured", &file.path, message, remedy).warning());
        }
        for frame in &page.frames {
            let problem =
                |e| Problem { code: "out-of-bounds", ..Problem::unreadable(&file.path, &e) };
            self.note(frame.check_fits(size).map_err(problem))?;
        }
        let turned = page.frames.iter().filter(|frame| frame.half_turned);
        let turned: BTreeSet<[u32; 4]> = turned.map(AtlasFrame::stored_rect).collect();
        let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
        if turned.iter().map(|&[.., w, h]| area([w, h])).sum::<u64>() > area(size) {
            let remedy = "pack it again as rectangles, or without rotation";
            self.report(Problem::error(
                "bad-file",
                &file.path,
                "its turned frames overlap",
                remedy,
            ));
            return None;
        }
        let frames = first..first + page.frames.len();
        let (half_turned, is_premultiplied) = (turned.into_iter().collect(), page.is_premultiplied);
        Some(Page { image, frames, half_turned, is_premultiplied })
    }

    fn page_image(&mut self, file: &Found, page: &AtlasPage, node: &Node) -> Option<Found> {
        let beside = |name: &str| child(parent(&file.relative), name);
        let namesake = beside(&format!("{}.png", stem(&file.relative)));
        let Some(written) = &page.image else { return self.file(node, &namesake) };
        // Old versions of Aseprite wrote the whole path on the artist's own machine.
        let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
        let name = written.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(written);
        // Sparrow's readers are handed their image, so many files name one that is long gone.
        if extension(&file.path) == "xml"
            && self.try_file(&beside(name)).is_none()
            && let Some(found) = self.try_file(&namesake)
        {
            let message = format!("there is no \"{name}\", so \"{}\" is used", found.relative);
            self.report(
                Problem::error("missing-file", &file.path, message, "correct `imagePath`")
                    .warning(),
            );
            return Some(found);
        }
        self.file(node, &beside(name))
    }
}
