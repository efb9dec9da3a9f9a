//! Merges a new bake with files that Godot's editor has saved since.

mod animations;
mod frames;
mod names;
mod nodes;
mod scene;
mod text;

pub(in crate::export) use frames::{animation_names, frames};
pub(in crate::export) use scene::scene;
