//! The format of `pack.toml`, and of the files that go with it: moves, and the list of copies.
//!
//! Reading gives a tree of [`Node`]s, each of which knows its file and line. A [`Pattern`] says which
//! files a rule finds. An [`Editor`] writes a manifest, or changes one and keeps its comments. This
//! crate opens no files, and builds no pack.
//!
//! ```
//! use spritedoll_manifest::{Editor, Keys, read_manifest};
//!
//! let mut additions = Editor::default();
//! additions.table("actions", "New.",  Keys::default().with("walk", 4));
//! let mut editor = Editor::open("format = 1 # Ours.\n")?;
//! editor.merge(&additions);
//! assert_eq!(editor.text(), "format = 1 # Ours.\n\n# New.\n[actions]\nwalk = 4\n");
//!
//! let manifest = read_manifest(&editor.text(), "pack.toml", &mut Vec::new()).ok_or("not TOML")?;
//! let (name, action) = manifest.table("actions").next().ok_or("no action")?;
//! assert_eq!((name, action.whole("frames"), action.line), ("walk", Some(4), 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod companions;
pub mod copies;
mod editor;
mod edits;
mod extend;
mod faults;
mod keys;
mod merge;
mod names;
mod node;
pub mod path;
mod pattern;
mod read;
mod schema;
mod shape;

pub use editor::{After, Editor};
pub use extend::{extend, extend_bundle};
pub use faults::faulty_keys;
pub use keys::{Keys, list, one_or_list};
pub use names::{composed, count, nearest, some_of};
pub use node::{Content, Node};
pub use pattern::{Accepts, Captures, NamePattern, Pattern, PatternCache, Segment, captured, fill};
pub use read::{FILE_NAME, FORMAT, json_schema, read_manifest, read_moves};
pub use toml_edit::Value;
