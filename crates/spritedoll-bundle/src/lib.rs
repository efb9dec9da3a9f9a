//! A whole pack in one file, for shipping; or split, so that a browser fetches only what is worn.
//!
//! Reading a bundle needs no image decoder and no manifest reader. This crate knows nothing of
//! files or networks: it takes bytes, and says which further files it wants.
//!
//! ```
//! use spritedoll_bundle::Bundle;
//! use spritedoll_model::def::{Cut, Image, PackDef};
//! use spritedoll_model::{MemoryImages, Pack};
//!
//! let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
//! def.add_sheet(Image::new("dot", [1, 1]), Cut::grid([1, 1]));
//! images.insert("dot", [255, 0, 0, 255]);
//! let bytes = spritedoll_bundle::write(&Pack::new(def, images)?)?;
//!
//! let bundle = Bundle::read(bytes)?;
//! assert_eq!(bundle.pack().def().images[0].path, "dot");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod error;
mod format;
mod piece;
mod read;
mod write;

pub use changes::changes;
pub use error::BundleError;
pub use format::{EXTENSION, is_bundle};
pub use read::Bundle;
pub use write::{Split, write, write_split};
