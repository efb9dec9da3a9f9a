//! A pack's cells in memory: decoded on demand, trimmed, indexed where they can be, and kept within
//! a byte budget. It opens no files and draws nothing.
//!
//! Sheets are keyed by content, so one store serves any number of packs and reloads, and nothing
//! has to be invalidated.
//!
//! ```
//! use spritedoll_model::def::{Cut, Image, PackDef};
//! use spritedoll_model::{MemoryImages, Pack};
//! use spritedoll_store::Store;
//!
//! let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
//! def.add_sheet(Image::new("dot", [1, 1]), Cut::grid([1, 1]));
//! images.insert("dot", [255, 0, 0, 255]);
//! let pack = Pack::new(def, images)?;
//!
//! let mut store = Store::new();
//! let level = store.preload(&pack, pack.sheets())?;
//! assert!(store.bytes() > 0);
//! store.release(level);
//! assert_eq!(store.bytes(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cut;
mod store;

#[doc(hidden)]
pub use cut::StoredCell;
pub use store::{ArtError, Preload, Status, Store};
