//! A shelf packer of rectangles ([`Packer`]), and a keyed cache of atlas slots on top of it
//! ([`AtlasCache`]).
//!
//! This crate decides where things go. It knows nothing of pixels, characters or graphics
//! APIs, and has no dependencies. x runs right and y down, in pixels. The same calls always
//! give the same places.
//!
//! A frame is one or more *passes*. Whatever a pass looks up or inserts is pinned until the
//! pass ends, so its draws can be queued and submitted together:
//!
//! ```
//! use spritedoll_atlas::{AtlasCache, AtlasOptions, InsertError};
//!
//! let mut atlas = AtlasCache::new(AtlasOptions::new().with_page_size(64).with_budget(64 * 64 * 4));
//! let mut queued = Vec::new();
//!
//! atlas.begin_frame();
//! for key in 0..20_u64 {
//!     let slot = match atlas.get(&key) {
//!         Some(slot) => slot,
//!         None => match atlas.insert(key, 30, 30) {
//!             Err(InsertError::Full) => {
//!                 queued.clear(); // Submit the queued draws here.
//!                 atlas.next_pass();
//!                 atlas.insert(key, 30, 30)?
//!             }
//!             other => other?,
//!         }, // Upload the image to the new slot here.
//!     };
//!     queued.push(slot);
//! }
//! assert_eq!(atlas.page_count(), 1);
//! # Ok::<(), InsertError>(())
//! ```

mod cache;
mod entry;
mod error;
mod gaps;
mod options;
mod packer;
mod table;
mod thrash;
mod victims;

pub use cache::{AtlasCache, AtlasStats};
pub use entry::Slot;
pub use error::InsertError;
pub use options::{AtlasOptions, Policy};
pub use packer::{Allocation, AllocationId, Packer, Rect};

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cache::{bucket_of, is_thrashing};
}
