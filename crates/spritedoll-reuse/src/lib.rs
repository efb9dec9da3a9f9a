//! Makes art from other art as a pack is loaded, so that a thing is drawn once.
//!
//! *Moves* fill the frames that an item lacks with frames that it has. A *displacement map* bends
//! the art of one body to fit another. Both only add art to a definition, so resolution, renderers
//! and bundles know nothing of either.
//!
//! This crate opens no files. `spritedoll-pack` applies both, and `spritedoll-fill` learns the moves.
//!
//! ```
//! use spritedoll_model::{MemoryImages, Pack};
//!
//! let pack = Pack::new(Default::default(), MemoryImages::new())?;
//! assert!(spritedoll_reuse::filled(&pack).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(missing_docs, reason = "all but `filled` is internal")]

mod apply;
mod bodies;
mod chart;
mod combinations;
mod displace;
mod displaced;
mod filled;
mod moves;
mod pictures;
mod place;
mod timeline;
mod undisplace;

pub use filled::{Filled, filled};

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::apply::apply;
    pub use crate::bodies::{bodies, conditions};
    pub use crate::chart::{Chart, Entry, charts, find_blanks, items_in};
    pub use crate::displace::{Displaced, displace};
    pub use crate::moves::{Move, Moves, Recipe};
    pub use crate::pictures::{Bitmap, Picture, Pictures, Stamp, points};
    pub use crate::place::Place;
    pub use crate::timeline::{Row, Timeline, span};
    pub use crate::undisplace::undisplace;
}
