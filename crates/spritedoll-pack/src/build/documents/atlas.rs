//! Joins the pages of a packed atlas, which may be in several files.

use std::collections::{BTreeSet, HashMap, HashSet};

use spritedoll_import::{AtlasFrame, AtlasLayer, AtlasPage, AtlasTimeline, Corner, Slice, Tag};
use spritedoll_manifest::path::{child, extension, is_document, is_image, parent, stem};
use spritedoll_manifest::{Node, composed};

use crate::build::art_files::ArtFiles;
use crate::files::Found;

/// What both kinds of file say about time.
#[derive(Default)]
pub(crate) struct Timeline {
    pub durations: Vec<Option<f64>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub events: Vec<(usize, String)>,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub pages: Vec<Page>,
    /// Of all the pages, each with the step that shows it.
    pub frames: Vec<(AtlasFrame, usize)>,
    pub layers: Vec<AtlasLayer>,
    pub shared_corner: Option<Corner>,
}

pub(crate) struct Page {
    pub image: Found,
    pub frames: std::ops::Range<usize>,
    pub half_turned: Vec<[u32; 4]>,
    pub is_premultiplied: bool,
}

/// A packed frame's name without the extension of the file that it came from.
pub(crate) fn frame_name(frame: &AtlasFrame) -> String {
    let name = &frame.name;
    let is_file = is_image(name) || is_document(name);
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

pub(crate) fn read_atlas(
    first: &Found,
    node: &Node,
    files: &ArtFiles<'_>,
) -> Option<(Atlas, Timeline)> {
    let (mut atlas, mut timeline) = (Atlas::default(), Timeline::default());
    let mut animations = Vec::new();
    let mut unread = vec![first.clone()];
    let mut seen = HashSet::from([first.path.clone()]);
    while let Some(file) = unread.pop() {
        let read = AtlasPage::reader_for(&extension(&file.path)).unwrap_or(AtlasPage::read);
        for page in files.parse(&file, read)? {
            files.report_unread(&file, &page.warnings);
            for other in page.related.iter().rev() {
                let other = files.file(node, &child(parent(&file.relative), other))?;
                unread.extend(seen.insert(other.path.clone()).then_some(other));
            }
            atlas.pages.push(read_page(&file, &page, atlas.frames.len(), node, files)?);
            atlas.shared_corner = page.shared_corner;
            atlas.append(page.frames, page.timeline, &mut timeline);
            animations.extend(page.animations);
        }
    }
    let steps: HashMap<&String, usize> =
        atlas.frames.iter().map(|(frame, step)| (&frame.name, *step)).collect();
    for (name, frames) in animations {
        let frames = frames.iter().map(|frame| steps.get(frame).copied().ok_or(frame));
        let frames = frames.collect::<Result<_, _>>().inspect_err(|frame| {
            let message = format!("animation \"{name}\" uses \"{frame}\", which no page has");
            files.log.error(&first.path, "unknown-name", message, "export all the pages again");
        });
        let frames = frames.ok()?;
        timeline.tags.push(Tag::new(name, frames));
    }
    Some((atlas, timeline))
}

/// Finds a page's image, and checks that its frames, of which this is the `first`, lie on it.
fn read_page(
    file: &Found,
    page: &AtlasPage,
    first: usize,
    node: &Node,
    files: &ArtFiles<'_>,
) -> Option<Page> {
    let image = page_image(file, page, node, files)?;
    let size @ [width, height] = files.image_size(&image, node)?;
    if let Some([w, h]) = page.size.filter(|&stated| stated != size) {
        let path = &image.relative;
        let message = format!("it is for an image of {w}x{h}, and \"{path}\" is {width}x{height}");
        let remedy = "export the image and its atlas together";
        files.log.warn(&file.path, "not-honoured", message, remedy);
    }
    if let Some(problem) = page.frames.iter().find_map(|frame| frame.check_fits(size).err()) {
        files.log.error(&file.path, "out-of-bounds", problem.message, problem.remedy);
        return None;
    }

    let turned = page.frames.iter().filter(|frame| frame.half_turned);
    let turned: BTreeSet<[u32; 4]> = turned.map(AtlasFrame::stored_rect).collect();
    let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
    if turned.iter().map(|&[.., w, h]| area([w, h])).sum::<u64>() > area(size) {
        let remedy = "pack it again as rectangles, or without rotation";
        files.log.error(&file.path, "bad-file", "its turned frames overlap", remedy);
        return None;
    }
    let frames = first..first + page.frames.len();
    let (half_turned, is_premultiplied) = (turned.into_iter().collect(), page.is_premultiplied);
    Some(Page { image, frames, half_turned, is_premultiplied })
}

fn page_image(file: &Found, page: &AtlasPage, node: &Node, files: &ArtFiles<'_>) -> Option<Found> {
    let beside = |name: &str| child(parent(&file.relative), name);
    let namesake = beside(&format!("{}.png", stem(&file.relative)));
    let Some(written) = &page.image else { return files.file(node, &namesake) };
    // Old versions of Aseprite wrote the whole path on the artist's own machine.
    let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
    let name = written.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(written);
    // Sparrow's readers are handed their image, so many files name one that is long gone.
    if extension(&file.path) == "xml"
        && files.try_file(&beside(name)).is_none()
        && let Some(found) = files.try_file(&namesake)
    {
        let message = format!("there is no \"{name}\", so \"{}\" is used", found.relative);
        files.log.warn(&file.path, "missing-file", message, "correct `imagePath`");
        return Some(found);
    }
    files.file(node, &beside(name))
}
