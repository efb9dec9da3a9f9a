//! The town itself, in full colour. An animated prop's frames lie side by side.

mod buildings;
mod ground;

use image::{Rgba, RgbaImage, imageops};

use crate::maps::{Point, frames, put};

/// The colour behind each letter of a prop; every family runs from light to dark.
#[rustfmt::skip]
const COLORS: &[(&str, &[u32])] = &[
    ("abcd", &[0xD19A5E, 0xAE7545, 0x855236, 0x573530]),             // wood
    ("ihGgfe", &[0xA9D46A, 0x79B757, 0x6BAA55, 0x52944E, 0x39744A, 0x2A5444]), // leaves and grass
    ("lmn", &[0xB5E6F0, 0x6BB8E0, 0x4687C4]),                        // water and glass
    ("Rrq", &[0xF28F79, 0xD4564C, 0x9C3A48]),                        // red
    ("stuv", &[0xD3D0C8, 0xA9A7AB, 0x7C7A8C, 0x524F66]),             // stone and iron
    ("Yyzo", &[0xFBE38A, 0xE3B95A, 0xB38443, 0xF59A3C]),             // straw and flame
    ("wWVU", &[0xFFF8E8, 0xF0E0C0, 0xD4BD9C, 0xB59C82]),             // plaster
    ("1234", &[0xD2C3A5, 0xC4B398, 0xB8A68E, 0x9E8D7B]),             // paving
    ("567", &[0x7C9CC9, 0x5875AB, 0x3F5085]),                        // slate
    ("@", &[0x2E222F]),
];

fn color(letter: char) -> Rgba<u8> {
    let rgb = COLORS.iter().find_map(|(letters, colors)| Some(colors[letters.find(letter)?]));
    let rgb = rgb.unwrap_or_else(|| panic!("{letter} is not a colour"));
    Rgba((rgb << 8 | 0xFF).to_be_bytes())
}

/// A repeatable scatter of numbers.
fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 12
}

/// A picture with an origin.
struct Canvas {
    picture: RgbaImage,
    origin: Point,
}

/// How far above a prop's bottom edge its origin is, which leaves room for its shadow.
const FOOTING: i32 = 6;

impl Canvas {
    /// A prop's canvas: the origin is centred, `FOOTING` above the bottom.
    fn prop(width: i32, height: i32) -> Self {
        let picture = RgbaImage::new(width as u32, height as u32);
        Self { picture, origin: (width / 2, height - FOOTING) }
    }

    fn dot(&mut self, (x, y): Point, letter: char) {
        put(&mut self.picture, (self.origin.0 + x, self.origin.1 + y), color(letter));
    }

    fn stamp(&mut self, name: &str, frame: usize, (dx, dy): Point) {
        for &((x, y), letter) in &frames(name)[frame] {
            self.dot((x + dx, y + dy), letter);
        }
    }

    /// Paints every pixel for which `shade` names a colour.
    fn paint(&mut self, shade: impl Fn(i32, i32) -> Option<char>) {
        for (x, y) in self.points() {
            if let Some(letter) = shade(x, y) {
                self.dot((x, y), letter);
            }
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let ((left, top), (w, h)) = (self.origin, self.picture.dimensions());
        (0..h as i32).flat_map(move |y| (0..w as i32).map(move |x| (x - left, y - top)))
    }

    /// Draws a dark line round what is there, to match the characters' run-time outline.
    fn outlined(mut self) -> Self {
        let (before, (left, top)) = (self.picture.clone(), self.origin);
        let drawn = |x: i32, y: i32| {
            before.get_pixel_checked((x + left) as u32, (y + top) as u32).is_some_and(|p| p[3] > 0)
        };
        self.paint(|x, y| {
            let touches = drawn(x - 1, y) || drawn(x + 1, y) || drawn(x, y - 1) || drawn(x, y + 1);
            (touches && !drawn(x, y)).then_some('@')
        });
        self
    }

    /// Adds a translucent oval on the ground, behind what is there.
    fn shadowed(mut self, radii: Point) -> Self {
        for (x, y) in self.points().filter(|&(x, y)| in_oval((x, y + 1), radii)) {
            let pixel =
                self.picture.get_pixel_mut((x + self.origin.0) as u32, (y + self.origin.1) as u32);
            if pixel[3] == 0 {
                *pixel = Rgba([30, 24, 56, 72]);
            }
        }
        self
    }
}

/// Whether a pixel's centre is inside an oval about the origin.
fn in_oval((x, y): Point, (rx, ry): Point) -> bool {
    ((2 * x + 1) * ry).pow(2) + ((2 * y + 1) * rx).pow(2) < (2 * rx * ry).pow(2)
}

fn strip(frames: impl IntoIterator<Item = Canvas>) -> RgbaImage {
    let frames = Vec::from_iter(frames);
    let (w, h) = frames[0].picture.dimensions();
    let mut sheet = RgbaImage::new(w * frames.len() as u32, h);
    for (n, frame) in (0..).zip(&frames) {
        imageops::replace(&mut sheet, &frame.picture, n * i64::from(w), 0);
    }
    sheet
}

fn mapped(name: &str) -> impl Iterator<Item = Canvas> {
    (0..frames(name).len()).map(move |frame| {
        let mut canvas = Canvas::prop(32, 40);
        canvas.stamp(name, frame, (0, 0));
        canvas
    })
}

/// Clumps of leaves, back to front. The lit ones lean with the wind.
fn foliage(canvas: &mut Canvas, shaded: &[Point], lit: &[Point], gust: usize) {
    for &at in shaded {
        canvas.stamp("leaves", 1, at);
    }
    for (n, &(x, y)) in lit.iter().enumerate() {
        canvas.stamp("leaves", 0, (x + i32::from((n + gust).is_multiple_of(4)), y));
    }
}

fn tree(gust: usize) -> Canvas {
    let mut canvas = Canvas::prop(64, 72);
    canvas.stamp("trunk", 0, (0, 0));
    let low = [(0, -24), (-11, -23), (11, -23), (-18, -29), (18, -29)];
    let shaded = [low, [(8, -31), (-5, -30), (17, -38), (13, -46), (0, -40)]].concat();
    let lit =
        [(-16, -37), (-7, -33), (5, -36), (10, -43), (-13, -45), (-3, -43), (5, -51), (-5, -52)];
    foliage(&mut canvas, &shaded, &lit, gust);
    canvas.outlined().shadowed((20, 6))
}

fn bush() -> Canvas {
    let mut canvas = Canvas::prop(32, 40);
    foliage(&mut canvas, &[(-6, -7), (6, -7)], &[(-1, -11)], 1);
    for (x, y) in [(-8, -7), (-2, -13), (4, -9), (9, -5), (-3, -4)] {
        canvas.dot((x, y), 'R');
        canvas.dot((x, y + 1), 'q');
    }
    canvas.outlined().shadowed((15, 4))
}

/// A shadow alone, for figures whose effects must leave it be.
pub(crate) fn shadow(radii: Point) -> RgbaImage {
    Canvas::prop(32, 16).shadowed(radii).picture
}

pub(crate) fn sheets() -> Vec<(String, RgbaImage)> {
    let standing = |name| strip(mapped(name).map(|canvas| canvas.outlined().shadowed((10, 4))));
    let mut props =
        Vec::from_iter(["barrel", "crate", "sign", "brazier"].map(|name| (name, standing(name))));
    props.extend([
        ("dummy", strip(mapped("dummy").map(Canvas::outlined))),
        ("fence", strip(mapped("fence").map(Canvas::outlined))),
        ("flowers", strip(mapped("flowers"))),
        ("bush", bush().picture),
        ("tree", strip((0..4).map(tree))),
        ("fountain", strip((0..4).map(buildings::fountain))),
        ("stall", buildings::stall().picture),
        ("house", buildings::house(['R', 'r', 'q']).picture),
        ("inn", buildings::house(['5', '6', '7']).picture),
        ("shadow", shadow((8, 3))),
        ("grass", strip((0..4).map(ground::grass))),
        ("paving", strip((0..16).map(ground::paving))),
    ]);
    props.into_iter().map(|(name, sheet)| (format!("town/scenery/{name}.png"), sheet)).collect()
}
