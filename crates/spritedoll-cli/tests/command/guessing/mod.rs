//! `init` on wardrobes that come with no manifest.

mod credits;
mod dyes;
mod findings;
mod growing;
mod layouts;
mod real_art;

use std::collections::HashSet;
use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::Value;
use spritedoll_bake::Baker;
use spritedoll_model::Pack;
use spritedoll_resolve::Character;

use crate::{Desk, list, picture, text};

const CELL: [u32; 2] = [24, 32];
const RAMPS: [(&str, [u32; 3]); 4] = [
    ("red", [0xF08070, 0xC04030, 0x702018]),
    ("blue", [0x80A0F0, 0x3050C0, 0x182870]),
    ("green", [0x90E080, 0x40A040, 0x205020]),
    ("teal", [0x70E0D0, 0x209090, 0x104848]),
];
const FAIR: [u32; 3] = [0xFFE0C0, 0xE8B890, 0xA87050];

#[derive(Clone, Copy)]
enum Part {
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
fn sheet(part: Part, ramp: [u32; 3], rows: &[&str], frames: std::ops::Range<u32>) -> RgbaImage {
    RgbaImage::from_fn(CELL[0] * frames.len() as u32, CELL[1] * rows.len() as u32, |x, y| {
        let (frame, point) =
            (frames.start + x / CELL[0], [x % CELL[0], y % CELL[1]].map(|it| it as i32));
        let color = paint(part, ramp, way(rows[(y / CELL[1]) as usize]), frame as i32, point);
        Rgba(color.map_or([0; 4], |color| (color << 8 | 255).to_be_bytes()))
    })
}

const USUAL: [&str; 4] = ["down", "left", "right", "up"];

fn walk(part: Part, ramp: [u32; 3]) -> RgbaImage {
    sheet(part, ramp, &USUAL, 0..4)
}

impl Desk {
    fn draw(&self, name: &str, image: &RgbaImage) {
        self.save(&format!("w/{name}"), image);
    }

    /// Runs `init` on the folder `w`, and proves that the pack is clean and draws what it says.
    #[track_caller]
    fn init(&self, options: &str) -> (Value, Pack) {
        let report = self.json(&format!("init w {options}"));
        assert_eq!(report["ok"], true, "{report:#}");
        let checked = self.json("check w");
        assert_eq!(checked["errors"], 0, "{checked:#}\n{}", self.text("w/pack.toml"));
        let pack = spritedoll_pack::open(self.path("w")).unwrap();
        let wrong = wrongly_drawn(&pack, &self.path("w"), &report, |_| {});
        assert!(wrong.is_empty(), "{wrong:?}\n{}", self.text("w/pack.toml"));
        (report, pack)
    }
}

fn names<'a>(all: impl IntoIterator<Item = &'a spritedoll_model::Name>) -> Vec<&'a str> {
    all.into_iter().map(|name| name.as_str()).collect()
}

fn items(pack: &Pack) -> Vec<&str> {
    names(pack.def().items.iter().filter(|item| !item.unlisted).map(|item| &item.name))
}

fn entry<'a>(report: &'a Value, file: &str) -> &'a Value {
    list(&report["files"])
        .iter()
        .find(|entry| entry["file"] == file)
        .unwrap_or_else(|| panic!("no {file}"))
}

/// The character, the item and the actions that an entry's options give.
fn dressed(pack: &Pack, entry: &Value) -> (Character, String, Vec<String>) {
    let (mut character, mut worn, mut actions) = (Character::new(), String::new(), Vec::new());
    for pair in list(&entry["options"]).chunks(2) {
        let value = text(&pair[1]);
        match (text(&pair[0]), value.split_once('=')) {
            ("--trait", Some((name, value))) => {
                drop(character.set_trait(pack, name, value).unwrap())
            }
            ("--wear", Some((item, dye))) => drop(character.wear_dyed(pack, item, dye).unwrap()),
            ("--wear", None) => drop(character.wear(pack, value).unwrap()),
            ("--action", _) => actions.push(value.to_owned()),
            other => panic!("{other:?}"),
        }
        if pair[0] == "--wear" {
            worn = value.split('=').next().unwrap().to_owned();
        }
    }
    (character, worn, actions)
}

/// Each cell that is not blank, as its pixels and their distances from its centre.
fn frames(width: u32, pixels: &[u32], cell: [u32; 2]) -> HashSet<Vec<(i32, i32, u32)>> {
    let [wide, tall] = cell.map(|side| side as usize);
    let from_centre = |at: usize, side: usize| 2 * at as i32 - side as i32;
    let blank = vec![0; wide];
    let mut cells = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (y, row) in pixels.chunks(width as usize).enumerate() {
        for (column, part) in row.chunks(wide).enumerate().filter(|(_, part)| *part != blank) {
            let drawn = part.iter().enumerate().filter(|(_, pixel)| *pixel >> 24 != 0);
            let down = from_centre(y % tall, tall);
            let drawn = drawn.map(|(x, &pixel)| (from_centre(x, wide), down, pixel));
            cells.entry((y / tall, column)).or_default().extend(drawn);
        }
    }
    cells.into_values().filter(|cell| !cell.is_empty()).collect()
}

/// The files that have a frame which no layer of their item shows, when baked with their options.
/// `keep_frames` clears what is no frame from an artist's sheet.
fn wrongly_drawn(
    pack: &Pack,
    art: &Path,
    report: &Value,
    keep_frames: fn(&mut RgbaImage),
) -> Vec<String> {
    let mut baker = Some(Baker::new(pack));
    let shown = list(&report["files"]).iter().filter(|entry| entry["options"].is_array());
    let wrong = shown.filter(|entry| {
        let (mut character, item, actions) = dressed(pack, entry);
        let own = pack.item(&item).unwrap();
        // Only its own layers are compared, so the others need not be drawn.
        for slot in pack.def().slots.iter().filter(|slot| slot.name != own.slot && !slot.required) {
            character.take_off(pack, &slot.name).unwrap();
        }
        let next = baker.take().unwrap().with_actions(&actions);
        let layers = baker.insert(next).layers(&character).unwrap();
        let mut file = picture(&art.join(text(&entry["file"])));
        keep_frames(&mut file);
        let key = file.pixels().all(|it| it[3] == 255).then_some(0xFFFF_00FF);
        let pixels = file.as_chunks().0.iter().map(|&it| u32::from_be_bytes(it).rotate_right(8));
        let pixels: Vec<u32> = pixels.map(|it| if Some(it) == key { 0 } else { it }).collect();
        let mut cells: Vec<[u32; 2]> = Vec::new();
        for art in own.layers.iter().flat_map(|layer| &layer.art) {
            if let spritedoll_model::def::Cut::Grid(grid) =
                &pack.def().sheets[art.sheet as usize].cut
            {
                cells.extend(Some(grid.cell).filter(|cell| !cells.contains(cell)));
            }
        }
        let baked = layers.iter().filter(|layer| layer.item == own.name).map(|layer| {
            let (image, cell) = (layer.sheet.image(), layer.sheet.cell());
            frames(image.width(), image.pixels(), [cell.width, cell.height])
        });
        let baked: Vec<_> = baked.collect();
        let is_shown = |cell: &[u32; 2]| {
            let wanted = frames(file.width(), &pixels, *cell);
            wanted.is_empty() || baked.iter().any(|layer| wanted.is_subset(layer))
        };
        !cells.iter().any(is_shown)
    });
    wrong.map(|entry| text(&entry["file"]).to_owned()).collect()
}
