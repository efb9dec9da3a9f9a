//! Facts that are stated, by the user or by data beside the art. Each kind has one reader.

mod companions;
pub(crate) mod documents;
mod gamemaker;
mod lpc_definitions;
pub(crate) mod lpc_sheet;
mod numbered_folders;
pub(crate) mod patterns;
mod rpg_maker;
mod rsi;
pub(crate) mod timeline;
pub(crate) mod timeline_layout;

use crate::folder::Folder;
use crate::notes::Notes;
use crate::pixels::Pictures;
use crate::sheet::Images;

/// Tells each sheet what its folder states, and leaves out what is stated not to be worn.
pub(crate) fn read(
    images: &mut Images,
    folder: &Folder<'_>,
    pictures: &mut Pictures,
    notes: &mut Notes,
) {
    rsi::read(images, folder, notes);
    lpc_definitions::read(images, folder, notes);
    documents::read(images, folder, pictures, notes);
    companions::read(images);
    gamemaker::read(&mut images.sheets);
    rpg_maker::read(images, folder, pictures, notes);
    numbered_folders::read(&mut images.sheets);
}
