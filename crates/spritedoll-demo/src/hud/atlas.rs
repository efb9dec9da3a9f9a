//! A live view of the atlas.

use spritedoll_render::Renderer;

use super::pen::{LINE, Pen, fitted};
use super::room::Room;
use super::{DIM, TEXT};

/// The side of a page on the screen: at most half the real one's, and at least enough to make out.
const SIDES: [i32; 2] = [48, 256];
/// Room for the counts.
const LEAST_WIDTH: i32 = 190;

/// Shows the newest page and its shelves, and on a wide screen the page before it.
pub(super) fn draw(pen: &mut Pen<'_, '_>, room: Room, renderer: &Renderer) {
    let (atlas, [width, height], top) = (renderer.atlas(), room.size, room.at[1]);
    let heading = 2 * LINE + 10;
    let side = (width - 8).min(height - heading).min(SIDES[1]);
    // Less than half the screen, so as to leave the players in sight.
    let side = side.min(pen.size()[0] * 2 / 5);
    if side < SIDES[0] {
        return;
    }
    let (pages, page_size) = (renderer.pages().images(), atlas.page_size() as i32);
    let count = atlas.page_count().min(pages.len());
    let shown = count.saturating_sub(if width >= 900 { 2 } else { 1 })..count;
    let wide = (shown.len().max(1) as i32 * (side + 4) + 4).max(LEAST_WIDTH).min(width);
    let left = room.at[0] + width - wide;
    pen.panel([left, top], [wide, side + heading]);

    let stats = atlas.stats();
    let sizes = format!("atlas: {} images, {count} x {page_size} px", stats.entries);
    pen.text([left + 4, top + 4], fitted(&sizes, wide - 6), TEXT);
    let counts =
        format!("{} hits  {} misses  {} evicted", stats.hits, stats.misses, stats.evictions);
    pen.text([left + 4, top + 4 + LINE], fitted(&counts, wide - 6), DIM);

    let scaled = |pixels: u32| pixels as i32 * side / page_size;
    for (n, page) in (0..).zip(shown) {
        let [x, y] = [left + 4 + n * (side + 4), top + heading - 4];
        pen.fill([x, y], [side; 2], 0xFF18_1220);
        for shelf in atlas.pages()[page].shelves() {
            pen.fill([x, y + scaled(shelf.y)], [side, scaled(shelf.height)], 0xFF3A_3050);
            pen.fill([x, y + scaled(shelf.y)], [side, 1], 0xFF8B_7BAB);
        }
        for (_, slot) in atlas.entries().filter(|(_, slot)| slot.page as usize == page) {
            let [across, down] = [(slot.x, slot.width), (slot.y, slot.height)]
                .map(|(at, length)| scaled(at) + 1..scaled(at + length));
            for (dx, dy) in down.flat_map(|dy| across.clone().map(move |dx| (dx, dy))) {
                let pixel = pages[page].get(dx * page_size / side, dy * page_size / side);
                pen.fill([x + dx, y + dy], [1, 1], pixel);
            }
        }
    }
}
