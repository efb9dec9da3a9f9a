//! Evidence from pixels: how sheets are cut, and which way each row faces.

mod background;
pub(crate) mod cell;
pub(crate) mod facing;
mod figure;
mod picture;

pub use background::background_color;
pub(crate) use figure::Figure;
pub(crate) use picture::{Picture, Pictures};
