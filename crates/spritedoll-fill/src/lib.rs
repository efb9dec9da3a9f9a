//! Makes art from other art, so that a thing is drawn once.
//!
//! *Moves* fill the frames that an item lacks with frames that it has, and are learned from the
//! other items of its slot. A *displacement map* bends the art of one body to fit another. Both
//! only add art to a definition, so resolution, renderers and bundles know nothing of either.
//!
//! This crate opens no files. `spritedoll-pack` applies both as it loads a manifest, and its
//! `Loader::fill` learns the moves.
//!
//! ```
//! use spritedoll_model::{MemoryImages, Pack};
//!
//! let pack = Pack::new(Default::default(), MemoryImages::new())?;
//! assert!(spritedoll_fill::filled(&pack).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod bodies;
mod chart;
mod combinations;
mod displace;
mod displaced;
mod export;
mod filled;
mod learn;
mod moves;
mod pictures;
mod place;
mod search;
mod timeline;
mod undisplace;

pub use export::ExportedSheet;
pub use filled::{Filled, filled};
pub use learn::{Declined, Score};

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::apply::apply;
    pub use crate::bodies::MOST_BODIES;
    pub use crate::displace::{Displaced, displace};
    pub use crate::export::export;
    pub use crate::learn::{Learned, learn};
    pub use crate::moves::{Move, Moves, Recipe, is_unedited, was_learned};
    pub use crate::pictures::Unreadable;
    pub use crate::timeline::Timeline;
    pub use crate::undisplace::undisplace;
}
