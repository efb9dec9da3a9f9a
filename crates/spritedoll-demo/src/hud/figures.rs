//! Pictures of a player, for the panels.

use spritedoll_kernels::Image;
use spritedoll_model::{Figure, Rect};
use spritedoll_render::Renderer;

use crate::Demo;
use crate::player::Hero;

pub(super) const BACKDROP: u32 = 0xFF93_A4B8;

/// The part of a figure that the panels show.
pub(super) fn crop(demo: &Demo) -> Rect {
    // Cells leave room for raised weapons, which the town's own people are known not to need.
    let packs = &demo.world.packs;
    let tallest = if packs.people.id() == packs.town.id() { 42 } else { 58 };
    let height = (packs.people.character_bounds().y.unsigned_abs() + 2).clamp(24, tallest);
    Rect::new(-26, 2 - height as i32, 52, height)
}

/// The player's figure in this frame.
pub(super) fn figure<'a>(demo: &'a Demo, hero: &Hero) -> Option<Figure<'a>> {
    let id = hero.mover(&demo.world).to_bits();
    demo.frame().figures().find(|figure| figure.id == id && !figure.is_ground())
}

pub(super) fn picture(renderer: &mut Renderer, figure: &Figure<'_>, crop: Rect) -> Image {
    // Drawing the frame has already reported any art that cannot be read.
    renderer.image(figure, crop).unwrap_or_else(|_| Image::new(0, 0))
}
