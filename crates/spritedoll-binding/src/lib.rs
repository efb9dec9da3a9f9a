//! The rules that the command, npm, the studio and each engine share, so that a binding only has to
//! translate. This crate knows no engine, and draws nothing.
//!
//! | To | Use |
//! |---|---|
//! | dress a character from a list of options | [`Dress`] |
//! | pose or explain it, on foot or riding | [`Doll`] |
//! | check numbers that come from a script | [`options`] |
//! | hold sprites that a script knows by number | [`Stage`] |
//! | play one doll as an engine's own node would | [`Playhead`] |
//! | build a character creator | [`creator`] |
//!
//! ```
//! use spritedoll_binding::Dress;
//! use spritedoll_model::def::{Item, PackDef, Slot};
//! use spritedoll_model::{MemoryImages, Pack};
//! use spritedoll_resolve::Character;
//!
//! let mut def = PackDef::default();
//! def.slots.push(Slot::new("hat"));
//! def.items.push(Item::new("helmet", "hat"));
//! let (pack, mut hero) = (Pack::new(def, MemoryImages::new())?, Character::new());
//!
//! let dress = Dress { wear: vec![("helmet".into(), None)], ..Dress::default() };
//! dress.put_on(&pack, &mut hero)?;
//! assert!(hero.outfit(&pack).item_in("hat").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod creator;
mod doll;
mod dress;
mod error;
mod misfits;
pub mod options;
mod playhead;
mod stage;

pub use doll::{Doll, ExplainedLayer, Moment};
pub use dress::{Clash, Dress};
pub use error::Error;
pub use misfits::MisfitLog;
pub use playhead::{Passed, Played, Playhead, check_direction};
pub use stage::Stage;

type Result<T, E = spritedoll_resolve::WardrobeError> = std::result::Result<T, E>;
