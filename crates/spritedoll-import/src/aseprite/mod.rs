//! Aseprite files. `aseprite-loader` parses the chunks without copying or inflating them, which
//! lets every limit be checked first and leaves each cel compressed until it is asked for.

mod parse;
mod pixels;
mod stack;
mod user_data;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Bitmap, Limits, Problem, Slice, Tag};

/// An `.aseprite` or `.ase` file, in any colour mode.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Aseprite {
    /// Width and height of the canvas.
    pub size: [u32; 2],
    /// How long each frame shows.
    pub durations_ms: Vec<u16>,
    /// Layers and groups, back to front; a group comes before what it holds.
    pub layers: Vec<AsepriteLayer>,
    /// Named runs of frames.
    pub tags: Vec<Tag>,
    /// Named rectangles.
    pub slices: Vec<Slice>,
    /// Whether each group is composed apart, and then blended as one layer.
    pub composes_groups: bool,
    /// Events that cels' user data names, as `event:NAME`, each with its frame.
    pub events: Vec<(usize, String)>,
    /// What the file holds that is not honoured.
    pub warnings: Vec<Problem>,
    colors: pixels::Colors,
    tilesets: BTreeMap<u32, pixels::Tileset>,
}

/// A layer or a group of layers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsepriteLayer {
    /// The name, which need not be unique.
    pub name: String,
    /// The index of the group that holds it.
    pub parent: Option<usize>,
    /// Whether it holds layers rather than pixels.
    pub is_group: bool,
    /// Whether it is a reference layer, which Aseprite never exports.
    pub is_reference: bool,
    /// Its own eye icon; a hidden group hides it as well.
    pub visible: bool,
    /// Its own opacity.
    pub opacity: u8,
    /// The blend mode in lower case, such as `normal`, `multiply` or `colordodge`.
    pub blend_mode: String,
    /// Its pictures, by frame.
    pub cels: BTreeMap<usize, Cel>,
    is_background: bool,
    tileset: Option<u32>,
}

/// The picture of one layer on one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cel {
    /// The frame that holds the picture: an earlier one if this cel is linked.
    pub source_frame: usize,
    /// How many layers forward (or back) it is drawn on this frame.
    pub z_index: i16,
    position: [i32; 2],
    opacity: u8,
    content: Arc<pixels::Content>,
}

impl Aseprite {
    /// Reads a file's structure. Pixels are inflated later, by [`Self::picture`].
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Self, Problem> {
        parse::file(bytes, limits)
    }

    /// Whether these bytes start like an Aseprite file.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.get(4..6) == Some(&[0xE0, 0xA5])
    }

    /// A layer and the groups round it, innermost first.
    pub fn ancestry(&self, layer: usize) -> impl Iterator<Item = &AsepriteLayer> {
        std::iter::successors(self.layers.get(layer), |layer| self.layers.get(layer.parent?))
    }

    /// One layer on one frame, the size of the canvas, with the opacity of the cel, the layer and
    /// its groups applied as Aseprite applies them. It is transparent where the layer has no cel.
    pub fn picture(&self, layer: usize, frame: usize) -> Result<Bitmap, Problem> {
        let groups = self.ancestry(layer).skip(1).map(|group| group.opacity);
        pixels::picture(self, layer, frame, groups)
    }
}

fn damaged(what: impl std::fmt::Display) -> Problem {
    let message = format!("the Aseprite file is damaged: {what}");
    Problem::bad_file(message, "save it again from Aseprite")
}
