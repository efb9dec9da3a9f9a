//! What `spritedoll init` does: works out a manifest for a folder of layered character art. That is
//! its layout, bodies, slots and items, the dyes that its pre-coloured copies stand for, and its
//! credits.
//!
//! It reads what is stated, measures the rest, and asks what it cannot know.
//! It reads through a [`Loader`](spritedoll_pack::Loader) and writes nothing. A game needs none
//! of it.
//!
//! ```no_run
//! use spritedoll_guess::{Options, guess};
//! use spritedoll_pack::Loader;
//!
//! let guess = guess(&Loader::new("art"), &Options::new(), |_, _| {})?;
//! std::fs::write("art/pack.toml", guess.manifest())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod again;
mod answers;
mod blocks;
mod companions;
mod contents;
mod credits;
mod dyes;
mod folder;
mod fresh;
mod hints;
mod kinds;
mod layout;
mod names;
mod notes;
mod options;
mod outcome;
mod painted;
mod path;
mod pinned;
mod pixels;
mod question;
mod sheet;
mod sorting;
mod stated;
mod structure;
mod summary;
mod survey;
mod tally;
mod update;
mod verdict;
mod wardrobe;
mod write;

pub use again::guess_again;
pub use fresh::guess;
pub use options::{Options, data_folder_names};
pub use outcome::{Guess, ImageUse, Look};
pub use question::{Question, Topic};
pub use update::{ignored_files, update};
