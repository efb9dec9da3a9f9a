//! Aseprite files and packed atlases, seen alike: layers of cells along a timeline.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use spritedoll_import::{Aseprite, AtlasFrame, AtlasPage, Slice, Tag, TagDirection};
use spritedoll_model::def::{Blend, CellRef, Cut, Mode, OutlineMask, Playback, Region, Timing};

use super::{Builder, composed};
use crate::Problem;
use crate::manifest::Node;
use crate::names::natural_key;
use crate::source::Within;
use crate::tree::{Found, child, extension, parent, stem};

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
    /// Each page's file, image and frames.
    Pages(Vec<(Found, u32, Vec<AtlasFrame>)>),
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
        pages.iter().flat_map(|(_, _, frames)| frames)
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
        let read = self.parse(file, self.tree.reader.limits.file_bytes, Aseprite::read)?;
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
            for page in self.parse(&file, self.tree.reader.limits.text_bytes, AtlasPage::read)? {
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
                let image = self.image(&png, node)?;
                for frame in &page.frames {
                    let fits = frame.check_fits(self.out.def.images[image as usize].size);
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
                pages.push((png, image, page.frames));
            }
        }
        let size = pages.iter().find_map(|(_, _, frames)| frames.first())?.source_size;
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

    /// The cell of each of an atlas's frames. `pivot` gives one for a frame that has none.
    pub(super) fn packed_cells(
        &mut self,
        document: &Document,
        outline: Option<&Node>,
        pivot: &dyn Fn(&AtlasFrame) -> [i32; 2],
    ) -> Vec<Option<CellRef>> {
        let Content::Pages(pages) = &document.content else { return Vec::new() };
        let mut cells = Vec::new();
        for (file, image, frames) in pages {
            let regions = frames.iter().map(|frame| {
                let mut region = Region::new(frame.position, frame.size);
                region.name = Some(frame_name(frame).into());
                region.rotated = frame.rotated;
                region.offset = frame.offset.map(|at| at.max(0).unsigned_abs());
                // Inner padding can make the packed picture overhang the original.
                let side = |axis: usize| {
                    frame.source_size[axis]
                        .max(region.offset[axis].saturating_add(frame.size[axis]))
                };
                region.untrimmed = Some([side(0), side(1)]);
                let wanted = pivot(frame);
                region.pivot =
                    Some([0, 1].map(|axis| wanted[axis].saturating_sub(frame.offset[axis].min(0))));
                region
            });
            let outline = self.outline(outline, file);
            let sheet = self.sheet(*image, Cut::Regions(regions.collect()), outline);
            cells.extend((0..frames.len() as u32).map(|cell| Some(CellRef { sheet, cell })));
        }
        cells
    }

    /// One frame of some layers of an Aseprite file, as a cell.
    pub(super) fn layer_cell(
        &mut self,
        document: &Document,
        layers: Vec<usize>,
        frame: usize,
        outline: Option<OutlineMask>,
    ) -> Option<CellRef> {
        let Content::Layers(file) = &document.content else { return None };
        let label = match layers[..] {
            [only] => format!("{} {}", only + 1, file.layers[only].name),
            _ => "visible".to_owned(),
        };
        // No file's path holds two slashes together, so readers can find the file again.
        let path = format!("{}//{label}/{}", document.file.relative, frame + 1);
        let image = self.images.get(&path).copied().flatten().unwrap_or_else(|| {
            let within = Within { document: file.clone(), layers, frame };
            self.enter(&path, file.size, &document.file.path, Some(within))
        });
        self.images.insert(path, Some(image));
        Some(CellRef { sheet: self.sheet(image, Cut::grid(file.size), outline), cell: 0 })
    }

    /// One layer's cell on every frame. Linked cels share one.
    pub(super) fn layer_cells(
        &mut self,
        document: &Document,
        layer: usize,
        outline: Option<&Node>,
    ) -> Vec<Option<CellRef>> {
        let Content::Layers(file) = &document.content else { return Vec::new() };
        let outline = self
            .outline(outline, &document.file)
            .filter(|mask| matches!(mask, OutlineMask::Key(_)));
        let cels = &file.layers[layer].cels;
        let cell = |frame: usize| {
            // An empty layer keeps one blank cell, so that it still has the canvas's size.
            let frame =
                cels.get(&frame).map(|cel| cel.source_frame).or(cels.is_empty().then_some(0))?;
            self.layer_cell(document, vec![layer], frame, outline.clone())
        };
        (0..document.durations.len()).map(cell).collect()
    }

    /// How a layer blends. A mode that we do not have is reported by name.
    pub(super) fn blend(&mut self, document: &Document, file: &Aseprite, layer: usize) -> Blend {
        for (level, layer) in file.ancestry(layer).enumerate() {
            let (name, mode) = (&layer.name, layer.blend_mode.as_str());
            if mode != "normal" && (mode != "multiply" || level > 0) {
                let message = format!(
                    "layer \"{name}\" has the blend mode \"{mode}\", and is drawn as normal"
                );
                let remedy =
                    "merge it down; only normal, and multiply on single layers, are honoured";
                self.report(
                    Problem::error("blend-mode", &document.file.path, message, remedy).warning(),
                );
            }
        }
        if file.layers[layer].blend_mode == "multiply" { Blend::Multiply } else { Blend::Normal }
    }
}

/// Frames in the order that their names count in.
pub(super) fn sort_frames(frames: &mut [usize], names: &[String]) {
    frames.sort_by_cached_key(|&frame| natural_key(&names[frame]));
}
