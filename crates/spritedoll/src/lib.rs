//! Run-time composition of customisable 2D characters.

pub use spritedoll_atlas as atlas;
pub use spritedoll_kernels as kernels;
pub use spritedoll_kernels::{Image, Surface};
pub use spritedoll_model::*;
pub use spritedoll_render::*;
pub use spritedoll_resolve::*;
pub use spritedoll_scene::*;
pub use spritedoll_store::*;

/// What most games need.
pub mod prelude {
    pub use crate::{
        Character, CharacterState, Color, Effects, Entity, Frame, Layers, Look, Map, Name, Outline,
        Pack, Renderer, Sprite, SpriteId, Surface, Vec2, View,
    };
}
