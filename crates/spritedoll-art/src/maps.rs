//! Reads the pixel maps. A section is `[name] left top`, and then rows in which spaces
//! separate the frames. `.` is empty, and `;` starts a comment line.

use std::collections::HashMap;
use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

pub(crate) type Point = (i32, i32);

/// The drawn pixels of one frame, relative to its origin.
pub(crate) type Stamp = Vec<(Point, char)>;

const SOURCES: [&str; 8] = [
    include_str!("../maps/bodies.txt"),
    include_str!("../maps/bruiser.txt"),
    include_str!("../maps/clothes.txt"),
    include_str!("../maps/faces.txt"),
    include_str!("../maps/hair.txt"),
    include_str!("../maps/horse.txt"),
    include_str!("../maps/props.txt"),
    include_str!("../maps/weapons.txt"),
];

static MAPS: LazyLock<HashMap<&str, Vec<Stamp>>> = LazyLock::new(|| {
    SOURCES.iter().flat_map(|source| source.split("\n[").skip(1)).map(parse).collect()
});

pub(crate) fn frames(name: &str) -> &'static [Stamp] {
    MAPS.get(name).unwrap_or_else(|| panic!("no pixel map is named {name}"))
}

fn parse(section: &str) -> (&str, Vec<Stamp>) {
    let mut lines = section.lines();
    let (name, origin) = lines.next().and_then(|line| line.split_once("] ")).expect("a heading");
    let (left, top) = origin.split_once(' ').expect("an origin");
    let [left, top] = [left, top].map(|n| n.parse::<i32>().expect("a whole number"));
    let mut frames: Vec<Stamp> = Vec::new();
    let mut shape = None;
    for (y, line) in (top..).zip(lines.take_while(|line| !line.is_empty())) {
        let widths: Vec<usize> = line.split(' ').map(str::len).collect();
        assert_eq!(shape.get_or_insert(widths.clone()), &widths, "{name} is ragged at {line}");
        frames.resize(widths.len(), Stamp::new());
        for (frame, row) in frames.iter_mut().zip(line.split(' ')) {
            let drawn = (left..).zip(row.chars()).filter(|&(_, letter)| letter != '.');
            frame.extend(drawn.map(|(x, letter)| ((x, y), letter)));
        }
    }
    (name, frames)
}

/// Sets a pixel, which must lie inside the picture so that nothing is cropped unnoticed.
pub(crate) fn put(picture: &mut RgbaImage, (x, y): Point, color: Rgba<u8>) {
    picture.put_pixel(x as u32, y as u32, color);
}
