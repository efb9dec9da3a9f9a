//! A pack's cells in memory: decoded on demand, trimmed, indexed where they can be, and kept within
//! a byte budget. It opens no files and draws nothing.
//!
//! Sheets are keyed by content, so one store serves any number of packs and reloads, and nothing
//! has to be invalidated. A sheet is cut whole, unless its parts overlap so much that they add up to
//! more than twice its image; then each is cut when it is first drawn.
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
mod decoder;
mod entry;
mod status;
mod store;

pub use status::{ArtError, Status};
pub use store::{Preload, Store};

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cut::StoredCell;
    pub use crate::store::StoreExt;
}
