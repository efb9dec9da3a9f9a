//! Pixel buffers, and vectorised kernels to tint, swap ramps, blend, flip, zoom and outline them.
//!
//! It knows nothing of characters. A pixel is a `u32` holding `0xAARRGGBB` with straight alpha, in
//! 8-bit sRGB; a colour is `0xRRGGBB`. The best of AVX-512, AVX2, SSE, NEON and wasm SIMD is chosen
//! at run time, and every kernel equals its twin in [`plain`] bit for bit.
//!
//! ```
//! use spritedoll_kernels::{Image, Kernels};
//!
//! let kernels = Kernels::detect();
//! let mut dot = Image::from_rgba(1, 1, &[128, 128, 128, 255])?;
//! kernels.tint(dot.pixels_mut(), 0xFF8000);
//! let outlined = kernels.outline(&dot, 0x000000, false);
//! assert_eq!(outlined.row(1), [0xFF000000, 0xFF804000, 0xFF000000]);
//! # Ok::<(), spritedoll_kernels::SizeError>(())
//! ```

mod bits;
mod blit;
mod cell;
mod coloring;
mod companion;
mod composite;
mod coverage;
mod image;
mod kernels;
mod outline;
mod packing;
mod picture;
mod picture_blit;
pub mod plain;
mod planes;
mod prefetch;
mod recipe;
mod rows;
mod stamp;
mod surface;

pub use bits::BitRows;
pub use image::{Image, SizeError};
pub use kernels::Kernels;
pub use outline::OutlineSum;
pub use surface::Surface;

/// What the other spritedoll crates need of this one. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cell::Cell;
    pub use crate::coloring::{Coloring, Dye, Rest};
    pub use crate::companion::Companion;
    pub use crate::composite::Composite;
    pub use crate::coverage::{Cover, Coverage};
    pub use crate::picture::Picture;
    pub use crate::prefetch::{prefetch, prefetch_lines, prefetch_one};
    pub use crate::recipe::Recipe;
    pub use crate::surface::{convert_to_rgba, fill_rows};
}
