//! Everything drawn over the town. It needs only a surface, opaque or transparent.

mod atlas;
mod figures;
mod help;
mod layers;
mod pen;
mod room;
mod wardrobe;

use std::ops::Range;

use spritedoll_kernels::Surface;
use spritedoll_render::Renderer;
use spritedoll_scene::Vec2;

use crate::Demo;
use crate::player::Hero;
use crate::town::pixel;
use pen::{Pen, fitted, width_of};
use room::{Edge, GAP, Room};

const TEXT: u32 = 0xFFFF_F8E8;
const DIM: u32 = 0xFFA9_9FBC;
const KEY: u32 = 0xFFFB_E38A;
const PLAYER_COLORS: [u32; 4] = [0xFF7C_C4FF, 0xFFFF_A868, 0xFF9C_E07C, 0xFFFF_9CC4];

impl Demo {
    /// Draws the HUD over the frame, with each of its pixels `scale` of the surface's wide.
    /// `renderer` is the one that drew the frame; its atlas is shown.
    pub fn draw_hud(&self, renderer: &mut Renderer, surface: &mut Surface<'_>, scale: u32) {
        let pen = &mut Pen { surface, scale: scale.clamp(1, 64) as i32 };
        let room = &mut Room { at: [GAP; 2], size: pen.size().map(|side| side - 2 * GAP) };
        self.draw_markers(pen);
        self.draw_status(pen, room);
        if self.panels.help {
            help::draw(pen, room, &self.rows_of_players(pen.scale));
        }
        wardrobe::draw(pen, room, renderer, self);
        for hero in self.heroes.iter().filter(|_| self.panels.exploded) {
            layers::draw(pen, room, renderer, self, hero);
        }
        if self.panels.atlas {
            atlas::draw(pen, *room, renderer);
        }
    }

    /// The rows of the HUD that each player's figure and pointer lie on.
    fn rows_of_players(&self, scale: i32) -> Vec<Range<i32>> {
        let rows = |hero| {
            let feet = pixel(self.world.map[Hero::mover(hero, &self.world)].position());
            let figure = self.frame().view().rect_to_screen(figures::crop(self, hero).moved(feet));
            figure.y / scale - 4..figure.bottom() / scale + 1
        };
        self.heroes.iter().map(rows).collect()
    }

    /// The top line: any news, and the crowd and frame time if that leaves room.
    fn draw_status(&self, pen: &mut Pen<'_, '_>, room: &mut Room) {
        let Some(mut line) = room.take(Edge::Top, 11) else { return };
        let time = self.frame_time.map(|time| format!("   {:.1} ms", time.as_secs_f64() * 1000.0));
        let (crowd, method) = (self.crowd.len(), self.method());
        let status = format!("{crowd} townsfolk   {method:?}{}", time.unwrap_or_default());
        let news = if self.news.1 > 0.0 { fitted(&self.news.0, line.size[0] - 7) } else { "" };
        for (text, edge, color) in [(news, Edge::Right, KEY), (&status, Edge::Left, TEXT)] {
            if !text.is_empty()
                && let Some(Room { at, size }) = line.take(edge, width_of(text) + 7)
            {
                pen.panel(at, size);
                pen.text([at[0] + 4, at[1] + 3], text, color);
            }
        }
    }

    /// The camera's rectangle, and a pointer over each player.
    fn draw_markers(&self, pen: &mut Pen<'_, '_>) {
        let (view, scale) = (self.frame().view(), pen.scale);
        if self.panels.camera_zone {
            let zone = view.rect_to_screen(self.camera.still_zone());
            let size = [zone.width, zone.height].map(|side| side as i32 / scale);
            pen.fill([zone.x / scale, zone.y / scale], size, 0x28FF_FFFF);
            pen.border([zone.x / scale, zone.y / scale], size, TEXT);
        }
        let height = figures::crop_on_foot(self).y - 4;
        for hero in &self.heroes {
            let sprite = &self.world.map[hero.sprite];
            let [x, y] = pixel(sprite.position() - Vec2::Y * sprite.elevation());
            let [x, y] = view.to_screen([x, y + height + 3]).map(|edge| edge / scale);
            for row in 0..5 {
                pen.fill([x - 5 + row, y - 3 + row], [10 - 2 * row, 1], 0xFF2E_222F);
            }
            for row in 1..4 {
                let color = PLAYER_COLORS[hero.player.index()];
                pen.fill([x - 4 + row, y - 3 + row], [8 - 2 * row, 1], color);
            }
        }
    }
}
