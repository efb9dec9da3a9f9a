//! The bruiser: sheets of parts, and the outline masks that go with them.

use image::{Rgba, RgbaImage};

use crate::ink::Inks;
use crate::ink::Material::{Bottom, Cheeks, Hair, Leather, Skin, Top, Trim};
use crate::ink::grey;
use crate::maps::{frames, put};

/// Each part has a square of the sheet, with its joint at `JOINT`.
const CELL: i32 = 32;
const JOINT: (i32, i32) = (14, 18);

const BODY: [(&str, Inks); 8] = [
    ("head", [Skin, Hair, Cheeks]),
    ("head-shout", [Skin, Hair, Cheeks]),
    ("torso", [Skin, Top, Leather]),
    ("arm", [Skin; 3]),
    ("arm-straight", [Skin; 3]),
    ("leg", [Skin, Bottom, Leather]),
    ("leg-forward", [Skin, Bottom, Leather]),
    ("leg-back", [Skin, Bottom, Leather]),
];

pub(crate) fn sheets() -> impl Iterator<Item = (String, RgbaImage)> {
    let hands = [sheet("fists", &[("fist", [Skin; 3])]), sheet("gloves", &[("glove", [Trim; 3])])];
    hands.into_iter().flatten().chain(sheet("body", &BODY))
}

fn sheet(file: &str, parts: &[(&str, Inks)]) -> [(String, RgbaImage); 2] {
    let mut sheet = RgbaImage::new(parts.len() as u32 * CELL as u32, CELL as u32);
    let mut mask = sheet.clone();
    for (column, &(name, inks)) in (0..).zip(parts) {
        for &((x, y), letter) in &frames(name)[0] {
            let at = (column * CELL + JOINT.0 + x, JOINT.1 + y);
            let beneath_outline = match letter {
                'x' => Some('='),
                'X' => Some('D'),
                _ => None,
            };
            put(&mut sheet, at, grey(beneath_outline.unwrap_or(letter), inks));
            if beneath_outline.is_some() {
                put(&mut mask, at, Rgba([0, 0, 0, 255]));
            }
        }
    }
    [(format!("bruiser/{file}.png"), sheet), (format!("bruiser/{file}.mask.png"), mask)]
}
