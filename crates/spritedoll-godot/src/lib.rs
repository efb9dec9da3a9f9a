//! spritedoll's nodes and resources for Godot 4. They translate to `spritedoll-binding`, and decide
//! nothing about characters. Comments on what Godot sees become its built-in help.
//!
//! No class has an `on_validate_property`, since gdext fails there on any hint that is newer than
//! Godot 4.3. The inspector's lists are in the editor's scripts instead.
//!
//! The libraries in `game` and `editor` each wrap this one. `addon` has the rest of the add-on.

mod convert;
mod doll;
mod followers;
mod loader;
mod look;
mod pack;
mod pictures;
mod portrait;
mod report;
mod service;
mod wearer;

pub use convert::godot_image;
pub use loader::{Open, read_bundle};
pub use pack::DollPack;
pub use service::Service;

/// Has Godot load packs, by calling `open` with each one's path.
pub fn start(open: Open) {
    loader::add(open);
}

/// Gives back all that the add-on holds of Godot's.
pub fn stop() {
    loader::remove();
    doll::ticker::stop();
    pictures::stop();
}
