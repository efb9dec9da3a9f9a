//! What `spritedoll fill` does: learns how to fill the frames that items lack, from the other items
//! of their slots. It writes nothing itself, and a game needs none of it to draw the result.
//!
//! ```no_run
//! use spritedoll_fill::{Fill, fill};
//! use spritedoll_pack::Loader;
//!
//! let fill = fill(&Loader::new("art"), Fill::THRESHOLD, |_, _| {})?;
//! for (name, text) in fill.files() {
//!     std::fs::write(format!("art/{name}"), text)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod fill;
mod learn;
mod moves_text;
mod overlap;
mod plan;
mod search;

pub use export::ExportedSheet;
pub use fill::{Fill, fill};
pub use learn::{Score, Unfilled};
pub use spritedoll_reuse::Filled;
