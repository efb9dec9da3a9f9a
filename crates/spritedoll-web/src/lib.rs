//! The WebAssembly behind the npm package. Its exports are private to the TypeScript in `npm/src`,
//! which is the public API; it knows nothing of URLs or promises.
//!
//! No export calls back into the game, so the game can never re-enter an object that is in use.

mod camera;
mod character;
mod js;
mod pack;
mod pictures;
mod renderer;
mod scene;
#[cfg(feature = "tools")]
mod tools;

pub use camera::RawCamera;
pub use character::{RawCharacter, RawPose};
pub use js::{RawEffects, report_panics};
pub use pack::{RawArrivals, RawPack};
pub use renderer::{RawRenderer, fit};
pub use scene::RawScene;
#[cfg(feature = "tools")]
pub use tools::{RawBaker, RawFiles, RawLoader, credits, encode_png, write_bundle, write_split};
