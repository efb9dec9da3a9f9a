//! Normal and emission maps of some of the town's pictures, and a torch, for Godot's example at night.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};

/// From the packs' folder.
const FOLDER: &str = "../godot/light";
/// The things that are large enough to be seen to be round. The rest are left flat.
const ROUNDED: [&str; 10] = [
    "-body-",
    "-tunic-",
    "-dress-",
    "-armor-",
    "-helmet-",
    "-hair000-",
    "barrel",
    "dummy",
    "fountain",
    "tree",
];
/// How far in from its edge a thing curves, in pixels.
const BEVEL: i32 = 4;
/// The brazier's cell, and the part of that which holds its flame.
const CELL: u32 = 32;
const FLAME: [u32; 4] = [10, 4, 12, 13];

pub(crate) fn sheets(town: &BTreeMap<String, RgbaImage>) -> Vec<(String, RgbaImage)> {
    let is_rounded =
        |name: &str| name.starts_with("town/") && ROUNDED.iter().any(|it| name.contains(it));
    let rounded = town.iter().filter(|(name, _)| is_rounded(name));
    let normals = rounded.map(|(name, art)| (name.replacen("town", "normal", 1), normals(art)));
    let brazier = &town["town/scenery/brazier.png"];
    let torch = torch(brazier);
    let others = [
        ("emission/scenery/brazier.png", fire(brazier)),
        ("emission/light/torch.png", fire(&torch)),
        ("torch.png", torch),
    ];
    let all = normals.chain(others.map(|(name, it)| (name.to_owned(), it)));
    all.map(|(name, picture)| (format!("{FOLDER}/{name}"), picture)).collect()
}

/// Each pixel leans toward the empty space that is near it.
fn normals(art: &RgbaImage) -> RgbaImage {
    let is_solid =
        |x: i32, y: i32| art.get_pixel_checked(x as u32, y as u32).is_some_and(|it| it[3] == 255);
    RgbaImage::from_fn(art.width(), art.height(), |x, y| {
        let (x, y) = (x as i32, y as i32);
        if !is_solid(x, y) {
            return Rgba([0; 4]);
        }
        let near = (-BEVEL..=BEVEL).flat_map(|dy| (-BEVEL..=BEVEL).map(move |dx| (dx, dy)));
        let empty = near.filter(|&(dx, dy)| !is_solid(x + dx, y + dy));
        let (right, down) = empty.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        // A few slopes suit pixel art, and keep the files small.
        let facing = [right / 20, -down / 20, 3].map(|it| it as f32);
        let length = facing.iter().map(|it| it * it).sum::<f32>().sqrt();
        let [red, green, blue] = facing.map(|it| (127.5 + 127.5 * it / length).round() as u8);
        Rgba([red, green, blue, 255])
    })
}

/// The warm pixels, at half their strength so that they keep their colour by day.
fn fire(art: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(art.width(), art.height(), |x, y| {
        let [red, green, blue, alpha] = art[(x, y)].0;
        let is_fire = alpha == 255 && red >= 150 && red.saturating_sub(blue) >= 20;
        Rgba(if is_fire { [red / 2, green / 2, blue / 2, 255] } else { [0; 4] })
    })
}

/// The brazier's flame, on a stick.
fn torch(brazier: &RgbaImage) -> RgbaImage {
    let [left, top, width, height] = FLAME;
    RgbaImage::from_fn(brazier.width() / CELL * width, height + 9, |x, y| {
        match (x % width, y < height) {
            (across, true) => brazier[(x / width * CELL + left + across, top + y)],
            (5, false) => Rgba([0xAE, 0x75, 0x45, 255]),
            (6, false) => Rgba([0x85, 0x52, 0x36, 255]),
            (4 | 7, false) => Rgba([0x2E, 0x22, 0x2F, 255]),
            _ => Rgba([0; 4]),
        }
    })
}
