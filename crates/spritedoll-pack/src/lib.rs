//! Loads a [`Pack`](spritedoll_model::Pack) from a `pack.toml` and the art that it points at, or
//! from an Aseprite file, an atlas or a bundle.
//!
//! Files may be on disk, in memory or behind your own [`Files`]. Opening reads only the headers of
//! images, and fails with every error at once. This crate knows nothing of drawing or windows.
//!
//! ```
//! use spritedoll_pack::{Loader, MemoryFiles};
//!
//! let manifest = "format = 1\n[actions]\nwalk = { frames = 4, fps = 8 }";
//! let files = MemoryFiles::new().with("pack.toml", manifest);
//! let pack = Loader::from_files(files, "pack.toml").load()?;
//! assert_eq!(pack.clip("walk")?.frame_count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod additions;
mod build;
mod bundles;
mod check;
mod colors;
mod disk;
mod files;
mod filling;
mod given;
mod guessing;
mod loader;
mod manifest;
mod moves;
mod moves_files;
mod names;
mod path;
mod pattern;
mod problem;
mod reader;
#[cfg(feature = "reload")]
mod reload;
mod source;
mod tree;
#[cfg(feature = "reload")]
mod watch;

pub use build::TIMELINE;
pub use check::{Report, gaps};
pub use files::{Files, MemoryFiles};
pub use guessing::Guess;
pub use loader::{Loader, open};
pub use manifest::json_schema;
pub use path::is_pack_file;
pub use problem::{LoadError, Problem, Severity, Subject};
#[cfg(feature = "reload")]
pub use reload::Reloader;
pub use spritedoll_guess as guess;
pub use spritedoll_import::Limits;

/// Frames that items lack, filled with frames that they have. See [`Loader::fill`].
pub mod fill {
    pub use crate::filling::Fill;
    pub use spritedoll_fill::{Declined, ExportedSheet, Filled, Score, filled};
}
