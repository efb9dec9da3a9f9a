//! The bruiser: one sheet of parts, and the outline mask that goes with it.

use image::{Rgba, RgbaImage};

use crate::ink::Inks;
use crate::ink::Material::{Bottom, Cheeks, Hair, Leather, Skin, Top, Trim};
use crate::ink::grey;
use crate::maps::{frames, put};

/// Each part has a square of the sheet, with its joint at `JOINT`.
const CELL: i32 = 32;
const JOINT: (i32, i32) = (14, 18);

const PARTS: [(&str, Inks); 10] = [
    ("head", [Skin, Hair, Cheeks]),
    ("head-shout", [Skin, Hair, Cheeks]),
    ("torso", [Skin, Top, Leather]),
    ("arm", [Skin; 3]),
    ("arm-straight", [Skin; 3]),
    ("fist", [Skin; 3]),
    ("glove", [Trim; 3]),
    ("leg", [Skin, Bottom, Leather]),
    ("leg-forward", [Skin, Bottom, Leather]),
    ("leg-back", [Skin, Bottom, Leather]),
];

pub(crate) fn sheets() -> [(String, RgbaImage); 2] {
    let mut sheet = RgbaImage::new(PARTS.len() as u32 * CELL as u32, CELL as u32);
    let mut mask = sheet.clone();
    for (column, (name, inks)) in (0..).zip(PARTS) {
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
    [("bruiser/parts.png".into(), sheet), ("bruiser/parts.mask.png".into(), mask)]
}
