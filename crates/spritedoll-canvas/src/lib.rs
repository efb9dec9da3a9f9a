//! Draws a [`Frame`](spritedoll_model::Frame) on an HTML canvas: a few characters from an atlas,
//! and a crowd as one picture. It never reads a pixel back, and knows nothing of dyes.
//!
//! ```no_run
//! use spritedoll_canvas::{CanvasError, Presenter, fit};
//! use spritedoll_model::{Frame, View};
//! use spritedoll_render::Renderer;
//! use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};
//!
//! fn each_frame(
//!     (canvas, context): (&HtmlCanvasElement, &CanvasRenderingContext2d),
//!     (presenter, renderer, frame): (&mut Presenter, &mut Renderer, &mut Frame),
//! ) -> Result<(), CanvasError> {
//!     let [width, height] = fit(canvas);
//!     frame.begin(View::new(width, height).with_zoom(2.0));
//!     // Fill the frame here, as with `Map::pull`.
//!     presenter.draw(renderer, frame, context)
//! }
//! ```

mod error;
mod fit;
mod offscreen;
mod pages;
mod picture;
mod presenter;
mod route;

pub use error::CanvasError;
pub use fit::fit;
pub use presenter::Presenter;
pub use route::Route;
