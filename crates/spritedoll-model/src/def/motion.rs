use super::{CellRef, OutlineMask};
use crate::{Name, NameMap};
use serde::{Deserialize, Serialize};

/// A way that characters face.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Direction {
    /// The name.
    pub name: Name,
    /// The direction whose art and marks are mirrored, where this one has none of its own.
    pub mirror: Option<Name>,
    /// The direction whose art and marks serve, as they are, where neither of those two has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback: Option<Name>,
    /// Which way it points on screen. Names such as `up`, `ne` and `down-left` need none.
    pub vector: Option<[f32; 2]>,
}

impl Direction {
    /// A direction with art of its own.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Something that characters do. It owns the timing of all their layers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Action {
    /// The name.
    pub name: Name,
    /// For each of its frames, the frame of the art to show.
    pub frames: Vec<u16>,
    /// Another action whose art it picks frames from.
    pub from: Option<Name>,
    /// The action to show for layers that have no art for this one; its frames repeat.
    pub fallback: Option<Name>,
    /// The directions that it has; empty for all.
    pub directions: Vec<Name>,
    /// How it plays.
    pub playback: Playback,
    /// The directions that play differently. A mirrored one follows the one that it mirrors.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_direction: Vec<DirectionPlayback>,
}

/// How an action plays in one direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DirectionPlayback {
    /// The direction.
    pub direction: Name,
    /// How many of the action's frames it has, from the first.
    pub frame_count: u16,
    /// How those play.
    pub playback: Playback,
}

impl DirectionPlayback {
    /// The first `frame_count` frames, played in this way.
    pub fn new(direction: impl Into<Name>, frame_count: u16, playback: Playback) -> Self {
        Self { direction: direction.into(), frame_count, playback }
    }
}

impl Action {
    /// A loop of the first `frames` frames of its art.
    pub fn new(name: impl Into<Name>, frames: u16) -> Self {
        Self { name: name.into(), frames: (0..frames).collect(), ..Self::default() }
    }
}

/// The look of a plain entity, such as a torch: one image and its timing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AnimationTemplate {
    /// The name.
    pub name: Name,
    /// A position in the pack's images.
    pub image: u32,
    /// Rows of equal cells in the image.
    pub rows: u32,
    /// Columns of equal cells in the image.
    pub columns: u32,
    /// The point of a cell that is put on the sprite's position.
    pub pivot: [i32; 2],
    /// The direction of each row. If empty, frames run on from row to row.
    pub directions: Vec<Name>,
    /// The frames to play, counted within a direction; empty for all.
    pub frames: Vec<u16>,
    /// Cells of the pack's sheets to play, in place of the image's grid.
    pub cells: Vec<CellRef>,
    /// The artist's outline pixels in the image.
    pub outline: Option<OutlineMask>,
    /// The image's maps.
    #[serde(skip_serializing_if = "super::is_default")]
    pub companions: super::Companions,
    /// How it plays.
    pub playback: Playback,
}

impl AnimationTemplate {
    /// A loop over all the cells of the image at this position.
    pub fn new(name: impl Into<Name>, image: u32, rows: u32, columns: u32) -> Self {
        Self { name: name.into(), image, rows, columns, ..Self::default() }
    }
}

/// How an action or animation plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Playback {
    /// How long frames last.
    pub timing: Timing,
    /// What happens after the last frame.
    pub mode: Mode,
    /// Whether it starts from the last frame.
    pub reverse: bool,
    /// How many times it goes round before it holds. By default a loop never ends.
    pub repeat: Option<u32>,
    /// Whether a ping-pong's last round stops at the far end, rather than coming back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends_halfway: bool,
    /// The action to go on to. With it, a loop plays once unless `repeat` says otherwise.
    pub then: Option<Name>,
    /// Events that fire when a frame begins.
    pub events: Vec<FrameEvent>,
}

/// How long frames last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// Frames a second, exact to a thousandth.
    Fps(f64),
    /// Milliseconds for each frame, or one figure for all; exact to a microsecond.
    Millis(Vec<f64>),
}

impl Default for Timing {
    fn default() -> Self {
        Self::Fps(10.0)
    }
}

/// What happens after the last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// It starts again.
    #[default]
    Loop,
    /// The last frame stays.
    Hold,
    /// It plays back to the start, without showing either end twice.
    PingPong,
}

/// An event on a frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FrameEvent {
    /// The frame, from 0.
    pub frame: u16,
    /// The event's name.
    pub name: Name,
}

impl FrameEvent {
    /// An event that fires when `frame` begins.
    pub fn new(frame: u16, name: impl Into<Name>) -> Self {
        Self { frame, name: name.into() }
    }
}

/// A named place on each frame: a socket, a hit box, or where a pose puts a part.
///
/// Tracks of one name are chosen among as [`Art`](super::Art) is, and mirrored likewise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Track {
    /// The name.
    pub name: Name,
    /// The value that each trait must have, or fall back to.
    pub when: NameMap<Name>,
    /// The action, or any.
    pub action: Option<Name>,
    /// The direction, or any.
    pub direction: Option<Name>,
    /// For an item's track, the pack's track that it is measured from.
    pub at: Option<Name>,
    /// The mark, or none, on each frame of the art. A single entry serves every frame.
    pub marks: Vec<Option<Mark>>,
}

impl Track {
    /// A track for any body, action and direction.
    pub fn new(name: impl Into<Name>, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { name: name.into(), marks: marks.into_iter().map(Some).collect(), ..Self::default() }
    }
}

/// Where a track is on one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Mark {
    /// From the character's origin; for a box, its top-left corner.
    pub position: [i32; 2],
    /// For a box, its size.
    pub size: [u32; 2],
    /// The region to show, for art made of [`Parts`](super::Frames::Parts).
    pub part: Option<Name>,
    /// Whether art placed here is flipped about its pivot: left to right, top to bottom.
    pub flip: [bool; 2],
    /// The depth of art placed here, in place of its slot's; and of the whole of a rider.
    pub depth: Option<i32>,
}

impl Mark {
    /// A point.
    pub fn new(position: [i32; 2]) -> Self {
        Self { position, ..Self::default() }
    }
}
