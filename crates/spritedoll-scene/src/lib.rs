//! The pull loop. A [`Map`] holds [`Sprite`]s, which own position, motion, facing and time. The game
//! owns its entities and lends them each frame, and every sprite asks its [`Entity`] how it
//! looks. Nothing has to announce a change. This crate knows nothing of pixels or windows.
//!
//! ```
//! use spritedoll_model::def::{AnimationTemplate, Image, PackDef};
//! use spritedoll_model::{Frame, MemoryImages, Name, Pack, View};
//! use spritedoll_scene::{Entity, Look, Map, Sprite};
//! use std::time::Duration;
//!
//! struct Torch;
//!
//! impl Entity for Torch {
//!     fn look(&self, _action: &Name) -> Look<'_> {
//!         Look::animation("flame")
//!     }
//! }
//!
//! let mut def = PackDef::default();
//! def.images.push(Image::new("flame.png", [64, 16]));
//! def.animations.push(AnimationTemplate::new("flame", 0, 1, 4));
//! let pack = Pack::new(def, MemoryImages::new())?;
//!
//! let (torches, mut map, mut frame) = ([Torch], Map::new(), Frame::new());
//! let torch = map.insert(0, Sprite::new([40.0, 40.0]));
//! map.advance(Duration::from_millis(250), &pack, |&at| torches.get(at));
//! map.pull(View::new(320, 180), &pack, |&at| torches.get(at), &mut frame);
//! assert_eq!((map[torch].frame(), frame.figures().len()), (2, 1));
//! # Ok::<(), spritedoll_model::PackError>(())
//! ```

mod camera;
mod clock;
mod entity;
mod event;
mod face;
mod map;
mod sight;
mod sprite;

pub use camera::Camera;
pub use clock::Clock;
pub use entity::{Entity, Look, Pull};
pub use event::{Event, EventKind};
pub use face::Face;
pub use glam::Vec2;
pub use map::{Map, SpriteId};
pub use sprite::{Seat, Sprite};
