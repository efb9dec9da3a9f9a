//! A live view of the atlas.

use spritedoll_render::Renderer;

use super::pen::{LINE, Pen};
use super::{DIM, TEXT};

/// Shows the newest page and its shelves, and on a wide screen the page before it.
pub(super) fn draw(pen: &mut Pen<'_, '_>, renderer: &Renderer) {
    let (atlas, [width, height]) = (renderer.atlas(), pen.size());
    let side = if height >= 330 && width >= 540 { 256 } else { 128 };
    let (count, page_size) = (atlas.page_count(), atlas.page_size() as i32);
    let shown = count.saturating_sub(if width >= 900 { 2 } else { 1 })..count;
    let wide = (shown.len().max(1) as i32 * (side + 4) + 4).max(190);
    let left = width - wide - 2;
    pen.panel([left, 2], [wide, side + 2 * LINE + 10]);

    let stats = atlas.stats();
    let sizes = format!("atlas: {} images, {count} pages of {page_size}", stats.entries);
    pen.text([left + 4, 6], &sizes, TEXT);
    let counts =
        format!("{} hits  {} misses  {} evicted", stats.hits, stats.misses, stats.evictions);
    pen.text([left + 4, 6 + LINE], &counts, DIM);

    let scaled = |pixels: u32| pixels as i32 * side / page_size;
    for (n, page) in (0..).zip(shown) {
        let [x, y] = [left + 4 + n * (side + 4), 8 + 2 * LINE];
        pen.fill([x, y], [side; 2], 0xFF18_1220);
        for shelf in atlas.pages()[page].shelves() {
            pen.fill([x, y + scaled(shelf.y)], [side, scaled(shelf.height)], 0xFF3A_3050);
            pen.fill([x, y + scaled(shelf.y)], [side, 1], 0xFF8B_7BAB);
        }
        // A back end that keeps the pages itself leaves only the rectangles to show.
        let pixels = renderer.pages().images().get(page);
        for (_, slot) in atlas.entries().filter(|(_, slot)| slot.page as usize == page) {
            let [across, down] = [(slot.x, slot.width), (slot.y, slot.height)]
                .map(|(at, length)| scaled(at) + 1..scaled(at + length));
            for (dx, dy) in down.flat_map(|dy| across.clone().map(move |dx| (dx, dy))) {
                let pixel = pixels.map_or(0xFF6B_B8E0, |page| {
                    page.get(dx * page_size / side, dy * page_size / side)
                });
                pen.fill([x + dx, y + dy], [1, 1], pixel);
            }
        }
    }
}
