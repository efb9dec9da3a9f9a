//! The WebAssembly behind the npm package. Its exports are private to the TypeScript in `npm/src`,
//! which is the public API; it knows nothing of URLs or promises.
//!
//! No export calls back into the game, so the game can never re-enter an object that is in use.

#![allow(missing_docs, reason = "each export is documented where the TypeScript calls it")]

mod camera;
mod character;
mod effects;
mod error;
mod face;
mod from_js;
mod pack;
mod panics;
mod pictures;
mod renderer;
mod retries;
mod scene;
mod to_js;
#[cfg(feature = "tools")]
mod tools;

pub use camera::RawCamera;
pub use character::{RawCharacter, RawPose};
pub use effects::RawEffects;
pub use face::RawFace;
pub use pack::{RawArrivals, RawPack};
pub use panics::report_panics;
pub use renderer::{RawRenderer, fit};
pub use scene::{Field, RawScene};
#[cfg(feature = "tools")]
pub use tools::*;
