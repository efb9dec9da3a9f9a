//! Paintings: the layered files of Photoshop and OpenRaster, seen alike. Reading one takes its
//! structure, and leaves each layer compressed until it is drawn.

mod area;
mod compose;
mod ora;
mod paint;
mod portion;
mod psd;

use std::sync::Arc;

pub use area::Area;
use paint::{Coverage, Paint, Patch};
pub use portion::Portion;

use crate::unread::Kind;
use crate::{Limits, Problem, Result};

const BLEND_MODE: Kind =
    Kind("a blend mode is drawn as normal", "choose another mode, or merge the layer down");

/// A Photoshop file (PSD or PSB) or an OpenRaster file: one picture, in layers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Painting {
    /// Width and height of the canvas.
    pub size: [u32; 2],
    /// Layers and groups, back to front; a group comes before what it holds.
    pub layers: Vec<PaintedLayer>,
    /// What the file holds that is not drawn, by the names of the layers.
    pub warnings: Vec<Problem>,
    limits: Limits,
}

/// A layer or a group of layers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PaintedLayer {
    /// The name, which need not be unique.
    pub name: String,
    /// The index of the group that holds it.
    pub parent: Option<usize>,
    /// Whether it holds layers rather than pixels.
    pub is_group: bool,
    /// Whether it only changes what is behind it, and so is never drawn.
    pub is_adjustment: bool,
    /// Its own eye icon; a hidden group hides it as well.
    pub visible: bool,
    /// The layer or group behind it that it is clipped to.
    pub clipped_to: Option<usize>,
    /// For a group, whether its layers blend with what is behind the group.
    pub passes_through: bool,
    /// The part of the canvas that it may draw on.
    pub area: Area,
    paint: Paint,
    pixels: Option<Pixels>,
    mask: Option<psd::Mask>,
}

/// A layer's pixels, as stored.
#[derive(Clone, Debug)]
enum Pixels {
    Channels(psd::Channels),
    Png(ora::Png),
}

/// A whole file, which all its layers share.
#[derive(Clone)]
struct Bytes(Arc<[u8]>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Debug for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

impl Painting {
    /// The extensions of such files, in lower case.
    pub const EXTENSIONS: &[&str] = &["psd", "psb", "ora"];

    /// Reads a file's structure, telling its format by its contents. Pixels are decoded later, by
    /// [`Self::flatten`].
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Self, Problem> {
        Limits::check("bytes", bytes.len() as u64, "file_bytes", limits.file_bytes)?;
        let read = match bytes {
            [b'8', b'B', b'P', b'S', ..] => psd::read,
            [b'P', b'K', ..] => ora::read,
            _ => {
                let what = "a Photoshop or OpenRaster file";
                return Err(crate::images::other_than(what, bytes, "save it as .psd or .ora"));
            }
        };
        let mut painting = read(Bytes(bytes.into()), limits)?;
        if painting.layers.iter().all(|it| it.is_group || it.is_adjustment) {
            // It is still a picture of its size.
            painting.layers.push(PaintedLayer::new("Canvas".to_owned(), None));
        }
        painting.measure_layers();
        Ok(painting)
    }

    fn measure_layers(&mut self) {
        for at in (0..self.layers.len()).rev() {
            let area = self.layers[at].area.within(Area::of_size(self.size));
            self.layers[at].area = area;
            if let Some(group) = self.layers[at].parent {
                self.layers[group].area = self.layers[group].area.joined(area);
            }
        }
    }
}

impl PaintedLayer {
    fn new(name: String, parent: Option<usize>) -> Self {
        Self {
            name,
            parent,
            is_group: false,
            is_adjustment: false,
            visible: true,
            clipped_to: None,
            passes_through: false,
            area: Area::default(),
            paint: Paint::default(),
            pixels: None,
            mask: None,
        }
    }

    /// How it meets what is behind it: a mode as in [`AsepriteLayer`](crate::AsepriteLayer), or one
    /// of OpenRaster's operators, such as `dst-out`.
    pub fn blend_mode(&self) -> &'static str {
        self.paint.coverage.name().unwrap_or(self.paint.mode)
    }

    /// Whether its opacity, its fill or a mask takes anything away from it.
    pub fn is_faded(&self) -> bool {
        self.paint.opacity * self.paint.fill < 1.0 || self.mask.is_some()
    }

    /// For messages.
    fn place(&self) -> String {
        format!("{} `{}`", if self.is_group { "group" } else { "layer" }, self.name)
    }

    /// Says that a problem is with this layer.
    fn blame(&self, mut problem: Problem) -> Problem {
        problem.message = format!("{}: {}", self.place(), problem.message);
        problem
    }

    /// Its own pixels on the canvas, before any mask.
    fn decode(&self, limits: &Limits) -> Result<Patch> {
        let decoded = match self.pixels.as_ref().filter(|_| !self.area.is_empty()) {
            Some(Pixels::Channels(channels)) => channels.decode(self.area),
            Some(Pixels::Png(png)) => png.decode(self.area, limits),
            None => Ok(Patch::clear(Area::default())),
        };
        decoded.map_err(|problem| self.blame(problem))
    }
}
