//! `bake --for godot4`, in Godot 4 itself.

mod drawing;
mod game;
mod playing;
mod rebaking;
