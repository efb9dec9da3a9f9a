//! Run-time composition of customisable 2D characters.

pub use spritedoll_atlas as atlas;
#[cfg(feature = "bake")]
pub use spritedoll_bake as bake;
#[cfg(feature = "bundle")]
pub use spritedoll_bundle as bundle;
#[cfg(feature = "input")]
pub use spritedoll_input as input;
pub use spritedoll_kernels as kernels;
pub use spritedoll_kernels::{Image, Surface};
pub use spritedoll_model::*;
#[cfg(feature = "pack")]
pub use spritedoll_pack as pack;
pub use spritedoll_render::*;
pub use spritedoll_resolve::*;
#[cfg(feature = "save")]
pub use spritedoll_save as save;
pub use spritedoll_scene::*;
#[cfg(feature = "window")]
pub use spritedoll_softbuffer as window;
pub use spritedoll_store::*;

/// What most games need.
pub mod prelude {
    pub use crate::{
        Camera, Character, CharacterState, Color, Effects, Entity, Frame, Layers, Look, Map, Name,
        Outline, Pack, Renderer, Sprite, SpriteId, Surface, Vec2, View,
    };
}
