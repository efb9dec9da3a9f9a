//! `bake --for godot4`, in Godot 4 itself.

mod drawing;
mod game;
mod lighting;
mod playing;
mod rebaking;
