//! Shows frames drawn on the CPU in a window, through softbuffer.
//!
//! [`run`] opens a window and paces a [`Game`]; a [`Presenter`] serves a window that the game
//! already owns. Both cope with resizing, HiDPI and minimising. This crate knows nothing of
//! layers or dyes: it lends a [`Surface`] of `0x00RRGGBB` pixels to draw on.
//!
//! ```no_run
//! use spritedoll_softbuffer::{Flow, Game, Surface, WindowOptions, run};
//! use std::time::Duration;
//!
//! struct Dawn(Duration);
//!
//! impl Game for Dawn {
//!     fn frame(&mut self, elapsed: Duration, surface: &mut Surface<'_>) -> Flow {
//!         self.0 += elapsed;
//!         let blue = (self.0.as_millis() / 20).min(255) as u32;
//!         surface.fill_rows(0..surface.height(), blue);
//!         Flow::Continue
//!     }
//! }
//!
//! run(WindowOptions::new("Dawn"), &mut Dawn(Duration::ZERO))?;
//! # Ok::<(), spritedoll_softbuffer::WindowError>(())
//! ```

mod error;
#[cfg(all(feature = "winit", not(target_family = "wasm")))]
mod pacer;
mod presenter;
#[cfg(all(feature = "winit", not(target_family = "wasm")))]
mod run;

pub use error::WindowError;
pub use presenter::Presenter;
#[cfg(all(feature = "winit", not(target_family = "wasm")))]
pub use run::{Flow, Game, WindowOptions, run};
pub use spritedoll_kernels::Surface;
#[cfg(feature = "winit")]
pub use winit;
