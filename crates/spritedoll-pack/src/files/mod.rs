//! Where a pack's bytes come from, and how files are found there.

mod disk;
mod memory;
mod reader;
mod source;
mod tree;
mod walk;

pub(crate) use disk::Disk;
pub use memory::MemoryFiles;
pub(crate) use memory::Overlay;
pub(crate) use reader::Inputs;
pub use reader::Reader;
pub use source::Files;
pub use tree::{Found, Tree};
