//! Characters in files and on the network. It needs no images, so a server can use it alone.
//!
//! A **save** ([`to_json`], [`from_json`]) is readable and holds names, so it outlives changes to
//! the pack. The **wire form** ([`encode`], [`decode`]) is a few bytes of positions, for peers that
//! have the same pack, and is checked strictly.
//!
//! ```
//! use spritedoll_model::def::{Item, PackDef, Slot};
//! use spritedoll_model::{MemoryImages, Pack};
//!
//! let mut def = PackDef::default();
//! def.slots.push(Slot::new("head"));
//! def.items.push(Item::new("hat", "head"));
//! let pack = Pack::new(def, MemoryImages::new())?;
//!
//! let hero = spritedoll_save::from_json(r#"{ "version": 1, "wear": { "hat": {}, "cape": {} } }"#)?;
//! assert_eq!(hero.misfits(&pack).len(), 1);
//! assert!(spritedoll_save::to_json(&pack, &hero).contains("cape"));
//!
//! let remote = spritedoll_save::decode(&pack, &spritedoll_save::encode(&pack, &hero))?;
//! assert_eq!(remote.state().wear.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod current;
mod fingerprint;
mod json;
mod wire;

pub use fingerprint::fingerprint;
pub use json::{MOST_BYTES, SaveError, from_json, to_json};
pub use wire::{WireError, decode, encode, validate};
