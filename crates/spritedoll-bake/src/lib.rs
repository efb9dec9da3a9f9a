//! Bakes characters for Godot, Phaser, PixiJS and Tiled, or to sheets, atlases, separate layers,
//! GIFs, portraits and icons; and lists who made their art.
//!
//! Everything is returned as bytes, the same on every run. This crate knows nothing of files or
//! windows, so it also works in a browser.
//!
//! ```
//! use spritedoll_bake::Baker;
//! use spritedoll_model::def::{Action, Art, Cut, Frames, Image, Item, ItemLayer, PackDef, Slot, With};
//! use spritedoll_model::{Color, MemoryImages, Pack};
//! use spritedoll_resolve::Character;
//!
//! let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
//! images.insert("dot", [255, 0, 0, 255]);
//! let sheet = def.add_sheet(Image::new("dot", [1, 1]), Cut::grid([1, 1]));
//! let layer = ItemLayer::new([Art::new(sheet, Frames::Still(0), [0, 1])]);
//! def.items.push(Item::new("dot", "body").with(|dot| dot.layers.push(layer)));
//! def.slots.push(Slot::new("body").with(|body| body.required = true));
//! def.actions.push(Action::new("idle", 3));
//! let pack = Pack::new(def, images)?;
//!
//! let sheet = Baker::new(&pack).grid(&Character::new())?;
//! assert_eq!(sheet.image().width(), 3);
//! assert!(sheet.png()?.starts_with(b"\x89PNG"));
//!
//! let line_up = Baker::new(&pack).line_up(&[Character::new()], Color::hex(0x00FF00))?;
//! assert!(line_up.pixels().contains(&0xFFFF_0000) && line_up.get(0, 0) == 0xFF00_FF00);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod baker;
mod credits;
mod cutouts;
mod error;
mod export;
mod layers;
mod line_up;
mod maps;
mod pixels;
mod preview;
mod sheet;
mod stills;
mod tiles;
mod worn_files;

pub use baker::Baker;
pub use credits::{Credits, FileCredit};
pub use error::BakeError;
pub use export::{BakedFile, Engine, keep_edits, unique_stem};
pub use export::{Flipbook, FlipbookAnimation, FlipbookStep};
pub use layers::{LayerSheet, file_stem};
pub use maps::map_name;
pub use sheet::{Sheet, encode_png};

type Result<T, E = BakeError> = std::result::Result<T, E>;
