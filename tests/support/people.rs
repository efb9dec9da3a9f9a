//! Sheets of a small person and their clothes.
#![allow(dead_code, reason = "each crate draws only some of it")]

use image::{Rgba, RgbaImage};

pub(crate) const CELL: [u32; 2] = [24, 32];
pub(crate) const RAMPS: [(&str, [u32; 3]); 4] = [
    ("red", [0xF08070, 0xC04030, 0x702018]),
    ("blue", [0x80A0F0, 0x3050C0, 0x182870]),
    ("green", [0x90E080, 0x40A040, 0x205020]),
    ("teal", [0x70E0D0, 0x209090, 0x104848]),
];
pub(crate) const FAIR: [u32; 3] = [0xFFE0C0, 0xE8B890, 0xA87050];

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Body,
    /// Of this length.
    Hair(i32),
    Shirt(i32),
    Hat,
}

/// One pixel of a small person who faces along `way`. A step moves a foot, so frames differ.
fn paint(part: Part, ramp: [u32; 3], way: [i32; 2], frame: i32, [x, y]: [i32; 2]) -> Option<u32> {
    // Turned to the left, it is the mirror image of itself turned to the right.
    let x = if way[0] < 0 { 23 - x } else { x };
    let (turn, is_side) = (way[0].abs() * if way[1] == 0 { 3 } else { 2 }, way[1] == 0);
    let within = |[left, top, right, bottom]: [i32; 4]| {
        (left..right).contains(&x) && (top..bottom).contains(&y)
    };
    let shade = ramp[(y % 7 / 3) as usize];
    let waist = if is_side { [9, 16, 15, 24] } else { [7, 16, 17, 24] };
    match part {
        Part::Body if within([6, 4, 18, 16]) => {
            let is_eye =
                way[1] >= 0 && y == 10 && (x == 14 + turn / 2 || x == 9 + turn && !is_side);
            Some(if is_eye { 0x102040 } else { ramp[0] })
        }
        Part::Body if turn > 0 && way[1] >= 0 && within([18, 11, 17 + turn, 13]) => Some(ramp[1]),
        Part::Body if within(waist) => Some(ramp[1]),
        Part::Body if turn > 0 => within([10 - frame % 4, 24, 16 + way[1], 30]).then_some(ramp[2]),
        Part::Body => {
            (within([8, 24, 11, 30 - frame % 4]) || within([13, 24, 16, 30])).then_some(ramp[2])
        }
        Part::Hair(length) => {
            let back = if way[1] < 0 { 19 - turn } else { 5 + turn };
            (within([5, 3, 19, 7]) || within([5, 7, back, 7 + length])).then_some(shade)
        }
        Part::Shirt(length) => within([waist[0], 16, waist[2], 16 + length])
            .then_some(if y == 19 { 0xEEDD22 } else { shade }),
        Part::Hat => within([7, 1, 17 + turn, 5]).then_some(ramp[1]),
    }
}

fn way(name: &str) -> [i32; 2] {
    let has = |word| i32::from(name.contains(word));
    [has("right") - has("left"), has("down") - has("up")]
}

/// A row for each direction and a column for each frame.
pub(crate) fn sheet(
    part: Part,
    ramp: [u32; 3],
    rows: &[&str],
    frames: std::ops::Range<u32>,
) -> RgbaImage {
    RgbaImage::from_fn(CELL[0] * frames.len() as u32, CELL[1] * rows.len() as u32, |x, y| {
        let (frame, point) =
            (frames.start + x / CELL[0], [x % CELL[0], y % CELL[1]].map(|it| it as i32));
        let color = paint(part, ramp, way(rows[(y / CELL[1]) as usize]), frame as i32, point);
        Rgba(color.map_or([0; 4], |color| (color << 8 | 255).to_be_bytes()))
    })
}

pub(crate) const USUAL: [&str; 4] = ["down", "left", "right", "up"];

pub(crate) fn walk(part: Part, ramp: [u32; 3]) -> RgbaImage {
    sheet(part, ramp, &USUAL, 0..4)
}
