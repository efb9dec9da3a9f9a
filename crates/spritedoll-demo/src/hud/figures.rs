//! Pictures of a player, for the panels.

use spritedoll_kernels::Image;
use spritedoll_model::{Figure, Rect};
use spritedoll_render::Renderer;

use crate::Demo;
use crate::player::Hero;

pub(super) const BACKDROP: u32 = 0xFF93_A4B8;

/// The part of someone on foot that the panels show.
pub(super) fn crop_on_foot(demo: &Demo) -> Rect {
    // Cells leave room for raised weapons, which the town's own people are known not to need.
    let packs = &demo.world.packs;
    let tallest = if packs.people.id() == packs.town.id() { 44 } else { 58 };
    let height = (packs.people.character_bounds().y.unsigned_abs() + 2).clamp(24, tallest);
    Rect::new(-26, 2 - height as i32, 52, height)
}

/// The part of a player's figure that the panels show, which for a rider holds the mount too.
pub(super) fn crop(demo: &Demo, hero: &Hero) -> Rect {
    let on_foot = crop_on_foot(demo);
    if hero.mover(&demo.world) == hero.sprite {
        return on_foot;
    }
    // In coarse steps, so that the panel does not bob with the saddle.
    let seat = (demo.world.map[hero.sprite].elevation() as u32).next_multiple_of(12) as i32;
    Rect::from_edges(on_foot.x - 3, on_foot.y - seat, on_foot.right() + 3, on_foot.bottom() + 2)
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Settings;
    use spritedoll_resolve::Character;

    #[test]
    fn the_mirror_shows_all_of_a_rider_and_the_horse() {
        let (mut demo, mut renderer) =
            (Demo::new(Settings { pack: None, crowd: 0 }).unwrap(), crate::renderer());
        demo.update(Duration::ZERO, [640, 360], &mut None);
        let (rider, pack) = (demo.heroes[0].sprite, demo.world.packs.people.clone());
        assert!(demo.world.mount(rider));
        let horse = demo.heroes[0].mover(&demo.world);
        for (seed, direction) in (0..200).zip(["up", "left", "down", "right"].into_iter().cycle()) {
            demo.world.dress(rider, Character::random(&pack, seed));
            demo.world.map[horse].face(direction);
            demo.update(Duration::from_millis(100), [640, 360], &mut None);
            let (figure, crop) =
                (figure(&demo, &demo.heroes[0]).unwrap(), crop(&demo, &demo.heroes[0]));
            let [shown, whole] = [crop, crop.grown(40)].map(|crop| {
                picture(&mut renderer, &figure, crop).pixels().iter().filter(|&&it| it != 0).count()
            });
            assert_eq!(shown, whole, "{seed} {direction}");
        }
    }
}
