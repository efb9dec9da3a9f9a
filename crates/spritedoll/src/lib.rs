//! Run-time composition of customisable 2D characters.
//!
//! Describe a [`Character`] by traits, dyes and equipment. Each frame its [`Sprite`] pulls the layers
//! from it, and a [`Renderer`] tints, outlines and draws them, with no sheet baked per character.
//! This crate gathers the others; each of those is also useful alone.
//!
//! ```no_run
//! # #[cfg(feature = "pack")] {
//! use spritedoll::prelude::*;
//! use std::time::Duration;
//!
//! let pack = spritedoll::pack::open("assets/town")?;
//! let mut hero = Character::new();
//! hero.wear_dyed(&pack, "hood", "violet")?;
//!
//! let (mut map, mut frame, mut renderer) = (Map::new(), Frame::new(), Renderer::new());
//! map.insert((), Sprite::new([160.0, 100.0]).playing("walk"));
//! let mut pixels = vec![0; 320 * 180];
//!
//! // Every frame:
//! map.advance(Duration::from_millis(16), &pack, |()| Some(&hero));
//! map.pull(View::new(320, 180), &pack, |()| Some(&hero), &mut frame);
//! renderer.draw(&frame, &mut Surface::new(&mut pixels, 320, 180)?)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `pack` (default) | loading manifests, art folders and layered files |
//! | `save` (default) | saves, and the wire form for multiplayer |
//! | `reload` | reloading a pack as its files are saved |
//! | `bundle` | single-file packs, which need no importer |
//! | `bake` | files for Godot, Phaser, PixiJS and Tiled; sheets, GIFs and credits |
//! | `window` | a window to draw in, through winit and softbuffer |
//! | `input`, `gamepad` | rebindable actions for local players; pads through gilrs |
//! | `threads` | drawing on a rayon pool |

#[cfg(feature = "bake")]
pub use spritedoll_bake as bake;
#[cfg(feature = "bundle")]
pub use spritedoll_bundle as bundle;
#[cfg(feature = "input")]
pub use spritedoll_input as input;
pub use spritedoll_kernels::{Image, Surface};
pub use spritedoll_model::{
    CharacterState, Clip, Color, Dye, Effects, Figure, Frame, Kind, Layer, Layers, LightMap,
    MemoryImages, Name, NameMap, Outline, Pack, PackError, ParseColorError, PixelSource, Placement,
    Pose, Problem, Recolor, Rect, SheetId, UnknownName, View, Worn, def, limits, unique_version,
};
#[cfg(feature = "pack")]
pub use spritedoll_pack as pack;
pub use spritedoll_render::{
    Draw, Method, Pages, Pass, PassOptions, Patch, PictureError, Renderer, UndyedDraw, UndyedList,
};
pub use spritedoll_resolve::{
    Character, CrowdError, Explanation, Group, Misfit, Outfit, Ride, Socket, Verdict, WardrobeError,
};
#[cfg(feature = "save")]
pub use spritedoll_save as save;
pub use spritedoll_scene::{
    Camera, Clock, Entity, Event, EventKind, Face, Look, Map, Pull, Seat, Sprite, SpriteId, Vec2,
};
#[cfg(feature = "window")]
pub use spritedoll_softbuffer as window;
pub use spritedoll_store::{ArtError, Preload, Status, Store};

/// A shelf packer of rectangles, and a keyed cache of atlas slots on top of it.
pub mod atlas {
    pub use spritedoll_atlas::{
        Allocation, AllocationId, AtlasCache, AtlasOptions, AtlasStats, InsertError, Packer,
        Policy, Rect, Slot,
    };
}

/// Pixel buffers, and vectorised kernels to tint, blend, zoom and outline them.
pub mod kernels {
    pub use spritedoll_kernels::{BitRows, Image, Kernels, OutlineSum, SizeError, Surface, plain};
}

/// What most games need.
pub mod prelude {
    pub use crate::{
        Camera, Character, CharacterState, Color, Effects, Entity, EventKind, Frame, Layers, Look,
        Map, Name, Outline, Pack, Placement, Rect, Renderer, Sprite, SpriteId, Surface, Vec2, View,
    };
}
