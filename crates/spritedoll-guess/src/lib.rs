//! Works out a manifest for a folder of layered character art: its layout, bodies, slots and items,
//! the dyes that its pre-coloured copies stand for, and its credits.
//!
//! It goes by the field's conventions and by measuring pixels, and says which guesses are unsure.
//! It reads through a [`Folder`] and writes nothing. `spritedoll-pack` runs it on a disk, with
//! `Loader::guess_with`.
//!
//! ```
//! use spritedoll_guess::{Folder, GuessError, Options};
//!
//! struct Empty;
//!
//! impl Folder for Empty {
//!     fn files(&self) -> Vec<String> {
//!         vec!["notes.txt".to_owned()]
//!     }
//!
//!     fn read(&self, _file: &str) -> Result<Vec<u8>, String> {
//!         Ok(Vec::new())
//!     }
//! }
//!
//! let guess = spritedoll_guess::guess(&Empty, &Options::new(), &mut |_, _| {});
//! assert!(matches!(guess, Err(GuessError::NoArt(_))));
//! ```

mod copy_list;
mod credits;
mod documents;
mod dyes;
mod folder;
mod layout;
mod names;
mod notes;
mod options;
mod outcome;
mod path;
mod pixels;
mod sheet;
mod summary;
mod survey;
mod tally;
mod update;
mod wardrobe;
mod write;

pub use copy_list::{CopyRow, read_copies};
pub use documents::sole_document;
pub use folder::Folder;
pub use options::Options;
pub use outcome::{Guess, GuessError, ImageUse, Look};
pub use pixels::background_color;
pub use update::{Loaded, Manifest};

use survey::Survey;

/// Guesses a manifest. `progress` is told how many images are read and how many there are.
pub fn guess(
    folder: &dyn Folder,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Guess, GuessError> {
    if let Some(guess) = documents::guess(folder, &options.limits) {
        return Ok(guess);
    }
    let mut survey = Survey::of_sheets(folder, options, progress)?;
    survey.sort_into_items(tally::Taken::default());
    survey.notes = summary::of_guess(&survey);
    let written = write::manifest(&survey, options);
    Ok(Guess::new(&survey, written))
}

/// Adds to a manifest what is new in its folder. Its text, its names and what its saves draw stay.
pub fn update(
    folder: &dyn Folder,
    manifest: &dyn Manifest,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Guess, GuessError> {
    update::run(folder, manifest, options, progress)
}
