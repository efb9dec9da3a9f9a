//! Aseprite files, paintings and packed atlases, seen alike: layers of cells along a timeline.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use spritedoll_import::{Aseprite, Slice, Tag};
use spritedoll_manifest::composed;
use spritedoll_model::def::Blend;

use super::atlas::{Atlas, Timeline};
use super::painted::Painted;
use super::slices::origins;
use super::stack::{Layer, Stack};
use crate::files::Found;
use crate::log::Log;

pub(crate) struct Document {
    pub file: Rc<Found>,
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

pub(crate) enum Content {
    Layers(Arc<Aseprite>),
    Painted(Painted),
    Packed(Atlas),
}

impl Document {
    pub(crate) fn new(file: &Found, size: [u32; 2], timeline: Timeline, content: Content) -> Self {
        let Timeline { durations, mut tags, slices, mut events } = timeline;
        tags.retain(|tag| !tag.frames.is_empty());
        tags.iter_mut().for_each(|tag| tag.name = composed(&tag.name));
        events.sort();
        events.dedup();
        let stack = match &content {
            Content::Layers(file) => Stack::of_aseprite(file),
            Content::Painted(painted) => painted.stack(),
            Content::Packed(atlas) => Stack::of_atlas(&atlas.layers),
        };
        let (file, origins) = (file.clone().into(), origins(&slices, durations.len()));
        let used_tags = RefCell::default();
        Self { file, size, durations, tags, slices, events, origins, stack, content, used_tags }
    }

    pub(crate) fn whole(&self) -> Tag {
        Tag::new("", (0..self.durations.len()).collect())
    }

    pub(crate) fn atlas(&self) -> Option<&Atlas> {
        if let Content::Packed(atlas) = &self.content { Some(atlas) } else { None }
    }

    pub(crate) fn painted(&self) -> Option<&Painted> {
        if let Content::Painted(painted) = &self.content { Some(painted) } else { None }
    }

    /// Some layers as they are drawn on a step, back to front.
    pub(crate) fn draw_order(&self, layers: &[usize], step: usize) -> Vec<usize> {
        let atlas = match &self.content {
            Content::Layers(file) => return file.draw_order(layers, step),
            Content::Painted(_) => return layers.to_vec(),
            Content::Packed(atlas) => atlas,
        };
        let mut order = layers.to_vec();
        order.sort_by_key(|&at| {
            let z = atlas.layers[at].z_indexes.get(&step).copied().unwrap_or(0);
            (at as i32 + i32::from(z), z)
        });
        order
    }

    /// How some layers, flattened, meet those behind them. A mode that cannot is reported by name.
    pub(super) fn blend(&self, layers: &[usize], log: &Log) -> Blend {
        let stack = &self.stack;
        let blender = stack.blender(layers[0]);
        let Layer { name, blend_mode: mode, .. } = &stack.layers[blender];
        let is_whole = layers.iter().all(|&it| stack.ancestry(it).any(|at| at == blender));
        if mode == "multiply" && is_whole {
            return Blend::Multiply;
        }
        if mode != "normal" && stack.drawn().next() < Some(blender) {
            let message = format!(
                "layer \"{name}\" has the blend mode \"{mode}\", and meets other items as normal"
            );
            let remedy = "merge it down, or make one item of it and the layers that it blends with";
            log.warn(&self.file.path, "blend-mode", message, remedy);
        }
        Blend::Normal
    }

    /// Slots order a rule's items, so a z-index counts only among the layers of one.
    pub(crate) fn report_z_indexes(&self, layers: &[usize], log: &Log) {
        let stack = &self.stack;
        let own: BTreeSet<usize> = layers.iter().copied().collect();
        let Some(&moved) = own.iter().find(|&&at| !stack.layers[at].moved.is_empty()) else {
            return;
        };
        if stack.drawn().any(|at| stack.is_visible(at) && !own.contains(&at)) {
            let name = &stack.layers[moved].name;
            let message =
                format!("the z-index of layer \"{name}\" does not move it past other items");
            let remedy = "give its rule `depth_when`, or take the file whole with `import`";
            log.warn(&self.file.path, "not-honoured", message, remedy);
        }
    }
}
