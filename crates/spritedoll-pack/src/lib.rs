//! Loads a [`Pack`](spritedoll_model::Pack) from a `pack.toml` and the art that it points at, or
//! from an Aseprite, Photoshop or OpenRaster file, an atlas or a bundle.
//!
//! Files may be on disk, in memory or behind your own [`Files`]. Opening reads only the headers of
//! images, and fails with every error at once. This crate knows nothing of drawing, or of
//! guessing a manifest.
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
mod entry;
mod files;
mod given;
mod loader;
mod log;
mod manifests;
mod moves;
mod opened;
#[cfg(feature = "reload")]
mod reload;
mod source;
#[cfg(feature = "reload")]
mod watch;

pub use build::TIMELINE;
pub use check::{Report, gaps};
pub use files::{Files, MemoryFiles};
pub use loader::{Loader, open};
#[cfg(feature = "reload")]
pub use reload::Reloader;
pub use spritedoll_import::Limits;
pub use spritedoll_manifest::json_schema;
pub use spritedoll_manifest::path::is_pack_file;
pub use spritedoll_model::{PackError, Problem, Severity, Subject};

/// Which of a pack's frames are filled in from others. `spritedoll-fill` learns how.
pub mod fill {
    pub use spritedoll_reuse::{Filled, filled};
}

/// What the authoring crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::build::Built;
    pub use crate::check::background_color;
    pub use crate::entry::documents;
    pub use crate::files::{Found, Reader, Tree};
    pub use crate::loader::LoaderExt;
    pub use crate::moves::read_moves;
    pub use crate::opened::Opened;
}
