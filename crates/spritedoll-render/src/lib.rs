//! Draws a [`Frame`](spritedoll_model::Frame), in three ways that give the same pixels: directly
//! into a CPU buffer, through an atlas and a draw list for canvas and GPU engines, or by the plain
//! reference code. It also picks figures and makes portraits. It knows nothing of windows or files.
//!
//! ```
//! use spritedoll_kernels::Surface;
//! use spritedoll_model::def::{AnimationTemplate, Image, PackDef};
//! use spritedoll_model::{Frame, Layer, MemoryImages, Pack, Placement, View};
//! use spritedoll_render::Renderer;
//!
//! let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
//! def.images.push(Image::new("dot", [1, 1]));
//! def.animations.push(AnimationTemplate::new("dot", 0, 1, 1));
//! images.insert("dot", [255, 128, 0, 255]);
//! let pack = Pack::new(def, images)?;
//! let pose = pack.pose_of(pack.animation("dot")?, "down")?;
//!
//! let mut frame = Frame::new();
//! frame.begin(View::new(2, 1));
//! frame.push(&pack, Placement::at([1, 0]), |layers| layers.extend(Layer::of_animation(&pack, &pose)));
//! let mut pixels = [0; 2];
//! Renderer::new().draw(&frame, &mut Surface::new(&mut pixels, 2, 1)?)?;
//! assert_eq!(pixels, [0, 0xFF8000]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod band;
mod direct;
mod dyes;
mod flatten;
mod kept;
mod keys;
mod located;
mod occlusion;
mod overflow;
mod own_colors;
mod pages;
mod painting;
mod pass;
mod pictures;
mod portraits;
mod reference;
mod renderer;
mod resize;
mod sheets;
mod stages;
#[cfg(feature = "threads")]
mod threads;
mod undyed;

pub use pages::Pages;
pub use pass::{Draw, Pass, PassOptions, Patch};
pub use pictures::PictureError;
pub use renderer::{Method, Renderer};
pub use undyed::{UndyedDraw, UndyedList};

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::pictures::{
        as_map, drawn_part, image_with_ground, loose_bounds, paint_with_ground,
    };
    pub use crate::portraits::{Sitting, sitting_image};
    pub use crate::renderer::{draw_in_view, hidden_layers, pictures_made};
}
