//! The exploded view.

use spritedoll_model::{Effects, Figure, Layer, Rect};
use spritedoll_render::Renderer;
use spritedoll_resolve::Verdict;

use super::figures::{BACKDROP, crop, figure, picture};
use super::pen::{LINE, Pen, fitted, width_of};
use super::room::{Edge, Room};
use super::{PLAYER_COLORS, TEXT};
use crate::Demo;
use crate::player::Hero;
use spritedoll_binding::creator;

/// Lays a player's layers side by side, back to front, in a strip at the top or the bottom.
pub(super) fn draw(
    pen: &mut Pen<'_, '_>,
    room: &mut Room,
    renderer: &mut Renderer,
    demo: &Demo,
    hero: &Hero,
) {
    let (pack, character) = (&demo.world.packs.people, demo.world.character(hero.sprite));
    let pose = demo.world.map[hero.sprite].clone().pose(pack, character);
    let (Some(pose), Some(whole)) = (pose, figure(demo, hero)) else { return };
    let mut cards: Vec<(String, Option<Layer>)> = Vec::new();
    for explanation in character.explain(pack, &pose) {
        let item = &explanation.item;
        let name = pack.item(item).map_or(item.as_str(), creator::label).to_owned();
        match explanation.verdict {
            Verdict::Drawn { layer, .. } if !layer.is_ground() && !layer.is_mask() => {
                cards.push((name, Some(*layer)))
            }
            Verdict::Hidden(_) => cards.push((name, None)),
            _ => {}
        }
    }

    let (crop, count) = (crop(demo, hero), cards.len() as i32 + 1);
    let (pitch, high) = (((room.size[0] - 4) / count).min(52), crop.height as i32);
    if pitch < 4 {
        return;
    }
    let edge = if hero.player.index().is_multiple_of(2) { Edge::Top } else { Edge::Bottom };
    let Some(Room { at: [left, top], size }) = room.take(edge, high + LINE + 7) else { return };
    let crop = crop.intersection(Rect::new(1 - pitch / 2, crop.y, pitch as u32 - 2, crop.height));
    let left = left + (size[0] - count * pitch) / 2;
    pen.panel([left - 2, top], [count * pitch + 4, size[1]]);
    let mut card = |n: i32, name: &str, figure: Option<Figure<'_>>, color| {
        let (x, name) = (left + n * pitch, fitted(name, pitch - 2));
        pen.fill([x + 1, top + 3], [pitch - 2, high], BACKDROP);
        match figure {
            Some(figure) => {
                pen.image([x + pitch / 2 + crop.x, top + 3], &picture(renderer, &figure, crop), 1)
            }
            None => {
                let word = if width_of("hidden") < pitch - 2 { "hidden" } else { "-" };
                pen.text([x + (pitch - width_of(word)) / 2 + 1, top + high / 2], word, TEXT);
            }
        }
        pen.text([x + (pitch - width_of(name)) / 2, top + high + 6], name, color);
    };
    for (n, (name, layer)) in (0..).zip(&cards) {
        let figure = layer.is_some().then(|| Figure::new(pack, layer.as_slice(), &Effects::NONE));
        card(n, name, figure, TEXT);
    }
    let player = hero.player.index();
    card(count - 1, &format!("= P{}", player + 1), Some(whole), PLAYER_COLORS[player]);
}
