//! The second pass: reads what a manifest names, before any art is found for it.

mod actions;
mod bodies;
mod declared;
mod dyes;
mod import;
mod palette_files;
mod slots;
mod tracks;

pub(super) use declared::{Declared, Layout};
pub(super) use dyes::{dyes, layer_channels};
pub use import::TIMELINE;
use spritedoll_model::def::PackDef;
pub(super) use tracks::tracks;

use super::sheets::Sheets;

/// `inherited` is the definition of the bundle that the manifest extends, or else empty.
pub(super) fn declare<'a>(inherited: PackDef, sheets: &mut Sheets<'a>) -> Declared<'a> {
    let files = sheets.files;
    let mut declared = Declared::new(inherited, files);
    bodies::add_directions(&mut declared);
    bodies::add_traits(&mut declared);
    dyes::add_palettes(&mut declared.def, files);
    dyes::add_channels(&mut declared.def, files.manifest, files.log);
    import::add_imports(&mut declared, sheets);
    actions::add_actions(&mut declared);
    slots::add_slots(&mut declared);
    tracks::add_tracks(&mut declared);
    declared
}
