//! Everything drawn over the town. It needs only a surface, opaque or transparent.

mod atlas;
mod looks;
mod pen;

use spritedoll_kernels::Surface;
use spritedoll_render::Renderer;

use crate::Demo;
use crate::town::pixel;
use pen::{LINE, Pen, width_of};

const TEXT: u32 = 0xFFFF_F8E8;
const DIM: u32 = 0xFFA9_9FBC;
const KEY: u32 = 0xFFFB_E38A;
const PLAYER_COLORS: [u32; 4] = [0xFF7C_C4FF, 0xFFFF_A868, 0xFF9C_E07C, 0xFFFF_9CC4];

/// Keys, and what they do.
const HELP: [&[(&str, &str)]; 3] = [
    &[("WASD", "walk"), ("space", "attack"), ("Q", "wardrobe"), ("E", "random look")],
    &[("arrows", "walk"), ("enter", "attack"), ("O", "wardrobe"), ("P", "random look")],
    &[
        ("1", "outlines"),
        ("2", "camera"),
        ("3", "layers"),
        ("4", "atlas"),
        ("5", "drawing"),
        ("6/7", "crowd"),
        ("8", "zoom"),
        ("K", "save"),
        ("L", "load"),
        ("H", "help"),
    ],
];

impl Demo {
    /// Draws the HUD over the frame, with each of its pixels `scale` of the surface's wide.
    /// `renderer` is the one that drew the frame; its atlas is shown.
    pub fn draw_hud(&self, renderer: &mut Renderer, surface: &mut Surface<'_>, scale: u32) {
        let pen = &mut Pen { surface, scale: scale.clamp(1, 64) as i32 };
        let [width, height] = pen.size();
        self.draw_markers(pen);
        let mut free_rows = 16..if self.panels.help { draw_help(pen) } else { height };
        if self.panels.atlas {
            atlas::draw(pen, renderer);
        }
        for hero in self.heroes.iter().filter(|_| self.panels.exploded) {
            looks::draw_layers(pen, renderer, self, hero, &mut free_rows);
        }
        for hero in &self.heroes {
            looks::draw_wardrobe(pen, renderer, self, hero);
        }

        let time = self.frame_time.map(|time| format!("   {:.1} ms", time.as_secs_f64() * 1000.0));
        let status = format!(
            "{} townsfolk   {:?}{}",
            self.crowd.len(),
            self.method(),
            time.unwrap_or_default()
        );
        pen.panel([2, 2], [width_of(&status) + 7, 11]);
        pen.text([6, 5], &status, TEXT);
        if let (news, 0.0..) = &self.news {
            let left = ((width - width_of(news)) / 2).max(4);
            if !news.is_empty() {
                pen.panel([left - 4, 16], [width_of(news) + 7, 11]);
                pen.text([left, 19], news, KEY);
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
        let height = looks::crop(self).y - 6;
        for hero in &self.heroes {
            let [x, y] = pixel(self.world.map[hero.sprite].position());
            let [x, y] = view.to_screen([x, y + height + 3]).map(|edge| edge / scale);
            for row in 0..5 {
                pen.fill([x - 5 + row, y - 3 + row], [10 - 2 * row, 1], 0xFF2E_222F);
            }
            for row in 1..4 {
                pen.fill(
                    [x - 4 + row, y - 3 + row],
                    [8 - 2 * row, 1],
                    PLAYER_COLORS[hero.player.index()],
                );
            }
        }
    }
}

/// Returns the panel's top.
fn draw_help(pen: &mut Pen<'_, '_>) -> i32 {
    let [width, height] = pen.size();
    // Each entry's position and colour; the shared keys start a line of their own.
    let (mut placed, mut x, mut y) = (Vec::new(), 6, 0);
    for (group, entries) in HELP.iter().enumerate() {
        let widths = entries.iter().map(|(key, does)| width_of(key) + width_of(does) + 11);
        if group == 2 || (group == 1 && x + widths.clone().sum::<i32>() > width) {
            (x, y) = (6, y + LINE);
        }
        for (entry, wide) in entries.iter().zip(widths) {
            if x + wide > width + 6 && x > 6 {
                (x, y) = (6, y + LINE);
            }
            placed.push(([x, y], entry, if group < 2 { PLAYER_COLORS[group] } else { KEY }));
            x += wide;
        }
        x += 14;
    }
    let top = height - y - 13;
    pen.panel([-1, top], [width + 3, y + 15]);
    for ([x, y], (key, does), color) in placed {
        let x = pen.text([x, top + 4 + y], key, color);
        pen.text([x + 3, top + 4 + y], does, TEXT);
    }
    top
}
