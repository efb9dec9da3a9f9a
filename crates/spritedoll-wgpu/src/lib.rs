//! Draws a [`Frame`](spritedoll_model::Frame) in a game's own wgpu render pass, as one instanced draw.
//!
//! Each cell goes to the GPU once, undyed and indexed, and the shader dyes it from a small table. So
//! its memory does not grow with the number of looks. It needs no optional feature of wgpu.
//!
//! ```no_run
//! use spritedoll_model::Frame;
//! use spritedoll_render::Renderer;
//! use spritedoll_wgpu::{Presenter, WgpuError, wgpu};
//!
//! fn at_the_start(device: &wgpu::Device, queue: &wgpu::Queue) -> Presenter {
//!     Presenter::new(device, queue, wgpu::TextureFormat::Bgra8Unorm)
//! }
//!
//! fn each_frame(
//!     (presenter, renderer, frame): (&mut Presenter, &mut Renderer, &Frame),
//!     pass: &mut wgpu::RenderPass<'_>,
//! ) -> Result<(), WgpuError> {
//!     presenter.prepare(renderer, frame)?;
//!     presenter.render(pass);
//!     Ok(())
//! }
//! ```

mod error;
mod pipeline;
mod presenter;
mod target;
mod textures;

pub use error::WgpuError;
pub use presenter::Presenter;
pub use target::Target;
pub use wgpu;
