//! The open wardrobes.

use spritedoll_render::Renderer;

use super::figures::{BACKDROP, crop, figure, picture};
use super::pen::{LINE, Pen, fitted};
use super::room::{Edge, GAP, Room};
use super::{DIM, KEY, PLAYER_COLORS, TEXT};
use crate::Demo;
use crate::player::Hero;
use spritedoll_binding::creator::{self, Topic};

const WIDTH: i32 = 124;

/// Players 1 and 3 share a column on the left, and 2 and 4 one on the right.
pub(super) fn draw(pen: &mut Pen<'_, '_>, room: &mut Room, renderer: &mut Renderer, demo: &Demo) {
    for (side, edge) in [Edge::Left, Edge::Right].into_iter().enumerate() {
        let heroes = demo.heroes.iter().filter(|hero| hero.player.index() % 2 == side);
        let open = Vec::from_iter(heroes.filter_map(|hero| Some((hero, hero.cursor?))));
        if !open.is_empty()
            && let Some(mut column) = room.take(edge, WIDTH)
        {
            let share = (column.size[1] + GAP) / open.len() as i32 - GAP;
            for (hero, cursor) in open {
                if let Some(place) = column.take(Edge::Top, share) {
                    draw_one(pen, place, renderer, demo, hero, cursor);
                }
            }
        }
    }
}

fn draw_one(
    pen: &mut Pen<'_, '_>,
    Room { at: [left, top], size: [_, height] }: Room,
    renderer: &mut Renderer,
    demo: &Demo,
    hero: &Hero,
    cursor: usize,
) {
    let rows = creator::rows(&demo.world.packs.people, demo.world.character(hero.sprite));
    let crop = crop(demo, hero);
    // The rows come first: where it would leave fewer than three, there is no mirror.
    let mirror_at = |zoom| zoom * crop.height as i32 + 4;
    let zoom = [2, 1].into_iter().find(|&zoom| mirror_at(zoom) + 3 * LINE + 9 <= height);
    let rows_top = top + zoom.map_or(0, mirror_at) + 7;
    let lines = (((top + height - rows_top - 2) / LINE).max(0) as usize).min(rows.len());
    if lines == 0 {
        return;
    }
    pen.panel([left, top], [WIDTH, rows_top - top + lines as i32 * LINE + 2]);
    if let (Some(zoom), Some(figure)) = (zoom, figure(demo, hero)) {
        pen.fill([left + 3, top + 3], [WIDTH - 6, mirror_at(zoom)], BACKDROP);
        let at = [left + (WIDTH - zoom * crop.width as i32) / 2, top + 5];
        pen.image(at, &picture(renderer, &figure, crop), zoom);
    }
    let first = cursor.saturating_sub(lines / 2).min(rows.len() - lines);
    for (line, (at, row)) in (0..).zip(rows.iter().enumerate().skip(first).take(lines)) {
        let y = rows_top + line * LINE;
        if at == cursor {
            let highlight = PLAYER_COLORS[hero.player.index()] & 0x70FF_FFFF;
            pen.fill([left + 2, y - 1], [WIDTH - 4, 7], highlight);
        }
        let name = format!("{}{}", row.name, if row.topic == Topic::Channel { " dye" } else { "" });
        pen.text([left + 4, y], fitted(&name, 57), if at == cursor { TEXT } else { DIM });
        let mut x = left + 63;
        if let Some(color) = row.swatch {
            pen.fill([x, y], [5, 5], 0xFF00_0000 | color);
            x += 7;
        }
        let color = if at == cursor { KEY } else { TEXT };
        pen.text([x, y], fitted(&row.shown, left + WIDTH - 2 - x), color);
    }
}
