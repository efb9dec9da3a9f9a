//! The data of spritedoll: what a pack holds, what a character is, and what a frame draws.
//!
//! Describe a pack with the plain structs of [`def`], then let [`Pack::new`] validate it. This
//! crate opens no files and draws nothing; a pack only carries the [`PixelSource`] that has them.
//!
//! x runs right and y down. A character's origin is its pivot, between the feet, on a pixel corner.
//! Colours are 8-bit sRGB. Names are matched ignoring letter case, and whether accented
//! letters are composed.
//!
//! ```
//! use spritedoll_model::def::{self, With};
//! use spritedoll_model::{MemoryImages, Pack};
//! use std::time::Duration;
//!
//! let mut pack = def::PackDef::default();
//! pack.actions.push(def::Action::new("walk", 4).with(|walk| {
//!     walk.playback.timing = def::Timing::Millis(vec![100.0]);
//! }));
//! let pack = Pack::new(pack, MemoryImages::new())?;
//! assert_eq!(pack.clip("Walk")?.frame_at(Duration::from_millis(250)), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clip;
mod color;
mod compile;
pub mod def;
mod effects;
mod extent;
mod face;
mod figure;
mod file_limits;
mod frame;
mod hash;
mod layer;
mod layers;
mod light;
mod mods;
mod name;
mod name_map;
mod near_misses;
mod oklab;
mod order;
mod pack;
mod pose;
mod problem;
mod ramp;
mod rect;
mod renumber;
mod source;
mod state;
mod trimmed;
mod unknown_name;
mod view;

pub use clip::Clip;
pub use color::{Color, ParseColorError};
pub use effects::{Effects, Outline};
pub use figure::{Figure, Placement};
pub use file_limits::Limits;
pub use frame::Frame;
pub use layer::{Layer, Recolor};
pub use layers::Layers;
pub use light::LightMap;
pub use name::Name;
pub use name_map::NameMap;
pub use pack::{Pack, SheetId};
pub use pose::Pose;
pub use problem::{PackError, Place, Problem, Severity, Subject};
pub use rect::Rect;
pub use source::{MemoryImages, PixelSource, unique_version};
pub use state::{CharacterState, Dye, Worn};
pub use unknown_name::{Kind, UnknownName};
pub use view::View;

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::clip::ClipExt;
    pub use crate::compile::*;
    pub use crate::def::maps::displaced_in_version_3;
    pub use crate::face::FaceKey;
    pub use crate::frame::FrameExt;
    pub use crate::hash::{KeyMap, mix, mix_all};
    pub use crate::layer::LayerExt;
    pub use crate::layers::split_ground;
    pub use crate::mods::inherited_key;
    pub use crate::name::{fold, folded_key, frozen_key};
    pub use crate::near_misses::{path_key, settling_near_misses};
    pub use crate::order::{sort_by_number, sort_names};
    pub use crate::pack::PackExt;
    pub use crate::pose::PoseExt;
    pub use crate::renumber::{
        renumber_animation, renumber_art, renumber_credits, renumber_item, renumber_sheet,
    };
    pub use crate::source::load_now;
    pub use crate::trimmed::{TrimmedCell, TrimmedGrid};
}

/// Fixed limits of the model. [`Pack::new`] refuses a pack that is past one.
pub mod limits {
    /// Traits in a pack.
    pub const TRAITS: usize = 16;
    /// Dye channels on one layer. One that takes any colour counts twice.
    pub const CHANNELS_PER_LAYER: usize = 6;
    /// Mask layers that one character can wear at once.
    pub const MASKS: usize = 16;
    /// Clocks in a pack that slots follow.
    pub const CLOCKS: usize = 6;
    /// Steps of one such clock.
    pub const STEPS: usize = 255;
    /// Actions, animations, directions, slots, expressions, values of a trait, entries of a palette,
    /// frames of an action.
    pub const COUNT: usize = 65_000;
    /// Cells in one sheet.
    pub const CELLS: u64 = 1 << 20;
    /// Either side of a cell, and the distance of a pivot or mark from its origin, in pixels.
    pub const EXTENT: u32 = 8192;
    /// Bodies that one item's art is checked, filled or displaced for. Sixteen traits can combine
    /// in more ways than could be tried.
    pub const BODIES: usize = 4096;
    /// Links in a chain of fallbacks or presets.
    pub const CHAIN: usize = 32;
}
