//! The demo: a town, a crowd, and local players who change their looks as they go.
//!
//! It knows nothing of windows, files or clocks, and embeds its packs. A launcher feeds it keys
//! and time, draws its [`Frame`](spritedoll_model::Frame) any way it likes, puts the HUD on top,
//! and gives it somewhere to save.
//!
//! ```
//! use spritedoll_demo::{Demo, Settings};
//! use spritedoll_kernels::Image;
//! use std::time::Duration;
//!
//! let (mut demo, mut renderer) = (Demo::new(Settings::default())?, spritedoll_demo::renderer());
//! let (mut screen, mut saved) = (Image::new(640, 360), None::<String>);
//!
//! demo.update(Duration::from_millis(16), [640, 360], &mut saved);
//! renderer.set_method(demo.method());
//! renderer.draw(demo.frame(), &mut screen.surface())?;
//! demo.draw_hud(&mut renderer, &mut screen.surface(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor;
mod controls;
mod crowd;
mod demo;
mod dice;
mod hud;
mod packs;
mod player;
mod save;
mod stable;
mod town;
mod world;

pub use controls::Action;
pub use demo::{Demo, Settings, renderer};
pub use save::Storage;
