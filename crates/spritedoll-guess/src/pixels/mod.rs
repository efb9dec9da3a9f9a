//! Evidence from pixels: how sheets are cut, and which way each row faces.

pub(crate) mod cell;
pub(crate) mod facing;
mod figure;
mod picture;

pub(crate) use figure::Figure;
pub(crate) use picture::{Picture, Pictures};
pub(crate) use spritedoll_pack::internal::background_color;

/// From 0 to 2,550.
pub(crate) fn lightness(color: u32) -> u32 {
    let [_, red, green, blue] = color.to_be_bytes().map(u32::from);
    3 * red + 6 * green + blue
}
