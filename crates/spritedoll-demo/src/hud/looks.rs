//! The panels about one player's look: the wardrobe, and the exploded view.

use std::ops::Range;

use spritedoll_kernels::Image;
use spritedoll_model::{Effects, Figure, Layer, Rect};
use spritedoll_render::Renderer;
use spritedoll_resolve::Verdict;

use super::pen::{LINE, Pen, width_of};
use super::{DIM, KEY, PLAYER_COLORS, TEXT};
use crate::Demo;
use crate::player::Hero;
use crate::wardrobe::{self, Topic};

const BACKDROP: u32 = 0xFF93_A4B8;

/// The part of a figure that the panels show.
pub(super) fn crop(demo: &Demo) -> Rect {
    // Cells leave room for raised weapons, which the town's own people are known not to need.
    let packs = &demo.world.packs;
    let tallest = if packs.people.id() == packs.town.id() { 42 } else { 58 };
    let height = (packs.people.character_bounds().y.unsigned_abs() + 2).clamp(24, tallest);
    Rect::new(-26, 2 - height as i32, 52, height)
}

/// The player's figure in this frame.
fn figure<'a>(demo: &'a Demo, hero: &Hero) -> Option<Figure<'a>> {
    demo.frame().figures().find(|figure| figure.id == hero.sprite.to_bits() && !figure.is_ground())
}

fn picture(renderer: &mut Renderer, figure: &Figure<'_>, crop: Rect) -> Image {
    // Drawing the frame has already reported any art that cannot be read.
    renderer.image(figure, crop).unwrap_or_else(|_| Image::new(0, 0))
}

/// Cuts text short to fit.
fn fitted(text: &str, width: i32) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| width_of(&text[..end]) <= width).last().unwrap_or(0)]
}

pub(super) fn draw_wardrobe(
    pen: &mut Pen<'_, '_>,
    renderer: &mut Renderer,
    demo: &Demo,
    hero: &Hero,
) {
    const WIDTH: i32 = 124;
    let Some(cursor) = hero.cursor else { return };
    let rows = wardrobe::rows(&demo.world.packs.people, demo.world.character(hero.sprite));
    let ([width, height], crop, n) = (pen.size(), crop(demo), hero.player.index() as i32);
    let inset = 2 + n / 2 * (WIDTH + 2);
    let (left, top) = (if n % 2 == 0 { inset } else { width - WIDTH - inset }, 16);
    let mirror = 2 * crop.height as i32 + 4;
    let room = (((height - top - mirror - 40) / LINE).max(1) as usize).min(rows.len());
    pen.panel([left, top], [WIDTH, mirror + room as i32 * LINE + 9]);
    pen.fill([left + 3, top + 3], [WIDTH - 6, mirror], BACKDROP);
    if let Some(figure) = figure(demo, hero) {
        pen.image(
            [left + WIDTH / 2 - crop.width as i32, top + 5],
            &picture(renderer, &figure, crop),
            2,
        );
    }
    let first = cursor.saturating_sub(room / 2).min(rows.len() - room);
    for (line, (at, row)) in (0..).zip(rows.iter().enumerate().skip(first).take(room)) {
        let y = top + mirror + 7 + line * LINE;
        if at == cursor {
            pen.fill([left + 2, y - 1], [WIDTH - 4, 7], PLAYER_COLORS[n as usize] & 0x70FF_FFFF);
        }
        let name = if row.topic == Topic::Channel {
            format!("{} dye", row.name)
        } else {
            row.name.to_string()
        };
        pen.text([left + 4, y], fitted(&name, 57), if at == cursor { TEXT } else { DIM });
        let mut x = left + 63;
        if let Some(color) = row.swatch {
            pen.fill([x, y], [5, 5], 0xFF00_0000 | color);
            x += 7;
        }
        pen.text(
            [x, y],
            fitted(&row.shown, left + WIDTH - 2 - x),
            if at == cursor { KEY } else { TEXT },
        );
    }
}

/// Lays a player's layers side by side, back to front, in a strip taken from one end of `free_rows`.
pub(super) fn draw_layers(
    pen: &mut Pen<'_, '_>,
    renderer: &mut Renderer,
    demo: &Demo,
    hero: &Hero,
    free_rows: &mut Range<i32>,
) {
    let (pack, character) = (&demo.world.packs.people, demo.world.character(hero.sprite));
    let pose = demo.world.map[hero.sprite].clone().pose(pack, character);
    let (Some(pose), Some(whole)) = (pose, figure(demo, hero)) else { return };
    let mut cards: Vec<(String, Option<Layer>)> = Vec::new();
    for explanation in character.explain(pack, &pose) {
        let name = pack
            .item(&explanation.item)
            .map_or(explanation.item.as_str(), wardrobe::label)
            .to_owned();
        match explanation.verdict {
            Verdict::Drawn { layer, .. } if !layer.is_ground() && !layer.is_mask() => {
                cards.push((name, Some(*layer)))
            }
            Verdict::Hidden(_) => cards.push((name, None)),
            _ => {}
        }
    }

    let (crop, count) = (crop(demo), cards.len() as i32 + 1);
    let (pitch, high) = (((pen.size()[0] - 10) / count).clamp(4, 52), crop.height as i32);
    let crop = crop.intersection(Rect::new(1 - pitch / 2, crop.y, pitch as u32 - 2, crop.height));
    let (left, strip) = ((pen.size()[0] - count * pitch) / 2, high + LINE + 9);
    let top = if hero.player.index().is_multiple_of(2) {
        free_rows.start += strip;
        free_rows.start - strip
    } else {
        free_rows.end -= strip;
        free_rows.end
    };
    pen.panel([left - 2, top], [count * pitch + 4, high + LINE + 7]);
    let mut card = |n: i32, name: &str, figure: Option<Figure<'_>>, color| {
        let (x, name) = (left + n * pitch, fitted(name, pitch - 2));
        pen.fill([x + 1, top + 3], [pitch - 2, high], BACKDROP);
        match figure {
            Some(figure) => {
                pen.image([x + pitch / 2 + crop.x, top + 3], &picture(renderer, &figure, crop), 1)
            }
            None => _ = pen.text([x + 7, top + high / 2], fitted("hidden", pitch - 8), TEXT),
        }
        pen.text([x + (pitch - width_of(name)) / 2, top + high + 6], name, color);
    };
    for (n, (name, layer)) in (0..).zip(&cards) {
        card(
            n,
            name,
            layer.is_some().then(|| Figure::new(pack, layer.as_slice(), &Effects::NONE)),
            TEXT,
        );
    }
    card(
        count - 1,
        &format!("= P{}", hero.player.index() + 1),
        Some(whole),
        PLAYER_COLORS[hero.player.index()],
    );
}
