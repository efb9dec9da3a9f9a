//! Evidence from pixels: how sheets are cut, and which way each row faces.

pub(crate) mod cell;
pub(crate) mod facing;
mod figure;
mod picture;

pub(crate) use figure::Figure;
pub(crate) use picture::{Picture, Pictures};
pub(crate) use spritedoll_pack::internal::background_color;
