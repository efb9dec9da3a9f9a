//! The list of keys along the bottom, or along the top while a player stands there.

use std::ops::Range;

use super::pen::{LINE, Pen, width_of};
use super::room::{Edge, Room};
use super::{KEY, PLAYER_COLORS, TEXT};

/// Each key and what it does: the first player's, the second's, and those that they share.
const HELP: [&str; 3] = [
    "WASD walk, space attack, F ride, Q wardrobe, E random look",
    "arrows walk, enter attack, I ride, O wardrobe, P random look",
    "1 outlines, 2 camera, 3 layers, 4 atlas, 5 drawing, 6/7 crowd, 8 zoom, K save, L load, H help",
];

pub(super) fn draw(pen: &mut Pen<'_, '_>, room: &mut Room, rows_of_players: &[Range<i32>]) {
    let [width, _] = pen.size();
    // Each entry's position and colour; the shared keys start a line of their own.
    let (mut placed, mut x, mut y) = (Vec::new(), 6, 0);
    for (group, entries) in HELP.iter().enumerate() {
        let entries = entries.split(", ").filter_map(|entry| entry.split_once(' '));
        let widths = entries.clone().map(|(key, does)| width_of(key) + width_of(does) + 11);
        if group == 2 || (group == 1 && x + widths.clone().sum::<i32>() > width) {
            (x, y) = (6, y + LINE);
        }
        for (entry, wide) in entries.zip(widths) {
            if x + wide > width + 6 && x > 6 {
                (x, y) = (6, y + LINE);
            }
            placed.push(([x, y], entry, if group < 2 { PLAYER_COLORS[group] } else { KEY }));
            x += wide;
        }
        x += 14;
    }
    let is_clear = |&edge: &Edge| {
        let Some(Room { at: [_, top], .. }) = { *room }.take(edge, y + 11) else { return false };
        rows_of_players.iter().all(|rows| rows.end <= top || top + y + 13 <= rows.start)
    };
    let Some(edge) = [Edge::Bottom, Edge::Top].into_iter().find(is_clear) else { return };
    let Some(Room { at: [_, top], .. }) = room.take(edge, y + 11) else { return };
    // It runs on past the margin, to the edges of the screen.
    pen.panel([-1, top], [width + 3, y + if matches!(edge, Edge::Top) { 13 } else { 15 }]);
    for ([x, y], (key, does), color) in placed {
        let x = pen.text([x, top + 4 + y], key, color);
        pen.text([x + 3, top + 4 + y], does, TEXT);
    }
}
