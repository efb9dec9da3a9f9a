//! Aseprite files as packs and as art in a manifest.

use super::*;

fn block(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

fn chunk(words: &[u16], rest: &[u8]) -> Vec<u8> {
    block(
        &words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .chain(rest.iter().copied())
            .collect::<Vec<_>>(),
    )
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// Two frames of 4x1. Each layer has one white pixel, at its own x.
///
/// `Body`, then a group `Hair` of `long` and a hidden `short`, then a second `Body` in screen mode.
pub(crate) fn file() -> Vec<u8> {
    let layers = [
        ("Body", 1, 0, 0, 0),
        ("Hair", 1, 1, 0, 0),
        ("long", 1, 0, 1, 0),
        ("short", 0, 0, 1, 0),
        ("Body", 1, 0, 0, 2),
    ];
    let layer = |(name, visible, kind, level, blend)| {
        chunk(&[0x2004, visible, kind, level, 0, 0, blend, 255, 0], &string(name))
    };
    let cel = |layer, x| chunk(&[0x2005, layer, x, 0, 255, 0, 0, 0, 0, 1, 1], &[255; 4]);
    let tag = |from: u8, to: u8, way: u8, name| {
        [&[from, 0, to, 0, way][..], &[0; 12], &string(name)].concat()
    };
    let tags = chunk(
        &[0x2018, 2, 0, 0, 0, 0],
        &[tag(0, 1, 2, "walk_down"), tag(1, 1, 0, "walk_up")].concat(),
    );
    let slice = |name, key: [u32; 7]| {
        chunk(
            &[0x2022, 1, 0, 2, 0, 0, 0],
            &[string(name), key.map(u32::to_le_bytes).concat()].concat(),
        )
    };
    let mut first: Vec<Vec<u8>> = layers.map(layer).into();
    first.extend([
        tags,
        slice("pivot", [0, 0, 0, 4, 1, 1, 1]),
        slice("hand", [0, 3, 0, 1, 1, 0, 0]),
    ]);
    first.extend([cel(0, 0), cel(2, 1), cel(3, 2), cel(4, 3)]);
    two_frames(first, vec![cel(0, 0), cel(3, 2)])
}

fn two_frames(first: Vec<Vec<u8>>, second: Vec<Vec<u8>>) -> Vec<u8> {
    let frame = |ms, chunks: Vec<Vec<u8>>| {
        chunk(&[0xF1FA, chunks.len() as u16, ms, 0, 0, 0], &chunks.concat())
    };
    let mut header = chunk(&[0xA5E0, 2, 4, 1, 32, 1], &[]);
    header.resize(128, 0);
    [header, frame(100, first), frame(250, second)].concat()
}

/// A letter for each pixel: white, red or nothing.
fn letters(image: &RgbaImage) -> String {
    let letter = |pixel: &image::Rgba<u8>| match pixel.0 {
        [255, 255, 255, 255] => 'w',
        [255, 0, 0, 255] => 'r',
        [0, 0, 0, 0] => '.',
        _ => '?',
    };
    image.pixels().map(letter).collect()
}

#[test]
fn case_31_layers_stay_separately_wearable_and_dyeable_hidden_ones_included() {
    let desk = Desk::new();
    desk.write("hero.ASE", file());
    let baked = |arguments: &str| {
        desk.ok(&format!("bake hero.ASE {arguments} --layout grid -o out.png"));
        letters(&desk.picture("out.png"))
    };
    assert_eq!(baked(""), "ww.ww...");
    assert_eq!(baked("--wear short=red"), "w.rww.r.");
    assert_eq!(baked("--wear 'Body (2)=red' --bare hair"), "w..rw...");
    assert_eq!(baked("--action walk_up"), "w...");
}

#[test]
fn tags_slices_and_unsupported_blending_carry_over() {
    let desk = Desk::new();
    desk.write("hero.ase", file());
    let (_, warnings) = desk.ok("bake hero.ase --action walk_down --metadata -o out.png");
    assert!(warnings.contains("\"screen\""), "{warnings}");
    let json: Value = serde_json::from_slice(&desk.read("out.json")).unwrap();
    assert_eq!(json["meta"]["frameTags"][0]["direction"], "pingpong");
    assert_eq!([&json["frames"][0]["duration"], &json["frames"][1]["duration"]], [100, 250]);
    let slice = |name: &str| {
        &list(&json["meta"]["slices"]).iter().find(|slice| slice["name"] == name).unwrap()["keys"]
            [0]
    };
    assert_eq!(slice("pivot")["pivot"], serde_json::json!({ "x": 1, "y": 1 }));
    assert_eq!(slice("hand")["bounds"]["x"], 3);
}

#[test]
fn a_manifest_picks_layers_by_pattern_and_directions_from_tags() {
    let desk = Desk::new();
    desk.write("hero/hero.aseprite", file());
    let manifest = "format = 1\ndirections = ['up', 'down']\nactions.walk = 2\nanimations.all = 'hero.aseprite'\n\
        slots.hair = { files = 'hero.aseprite', inside = 'Hair/{item}' }";
    desk.write("hero/pack.toml", manifest);
    desk.ok("bake hero --wear short -o out.png");
    assert_eq!(letters(&desk.picture("out.png")), ["..w.....", "..w...w."].concat());
    let pack = spritedoll_pack::open(desk.path("hero")).unwrap();
    assert_eq!(pack.animation("all").unwrap().duration().as_millis(), 350);
    let flat = pack.images_of(pack.sheets_of(pack.animation("all").unwrap())[0]).next().unwrap();
    let flat = RgbaImage::from_raw(4, 1, pack.source().load(flat).unwrap().unwrap()).unwrap();
    assert_eq!(letters(&flat), "ww.w");
}

#[test]
fn links_z_indexes_and_flipped_tiles_are_drawn_as_aseprite_draws_them() {
    let (red, white) = ([255, 0, 0, 255], [255; 4]);
    // A zlib stream of one stored block.
    let zlib = |data: &[u8]| {
        let (a, b) = data
            .iter()
            .fold((1, 0), |(a, b), &byte| (a + u32::from(byte), b + a + u32::from(byte)));
        let length = data.len() as u8;
        [&[0x78, 1, 1, length, 0, !length, 255], data, &((b % 65521) << 16 | a).to_be_bytes()]
            .concat()
    };
    let tiles = zlib(&[[0; 4], [0; 4], red, white].concat());
    let tileset = [string(""), (tiles.len() as u32).to_le_bytes().into(), tiles].concat();
    let masks = [0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let map = [masks, vec![0; 10], zlib(&[1, 0, 0, 0, 1, 0, 0, 128])].concat();
    let first = [
        chunk(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0], &tileset),
        chunk(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0], &string("dot")),
        chunk(&[0x2004, 1, 2, 0, 0, 0, 0, 255, 0], &[string("map"), vec![0; 4]].concat()),
        chunk(&[0x2005, 0, 0, 0, 255, 0, 0, 0, 0, 1, 1], &white),
        chunk(&[0x2005, 1, 0, 0, 255 | 3 << 8, 0, 0, 0, 0, 2, 1, 32], &map),
    ];
    let link =
        |layer, x, z: u16| chunk(&[0x2005, layer, x, 0, 255 | 1 << 8, z << 8, 0, 0, 0, 0], &[]);
    let desk = Desk::new();
    desk.write("a.ase", two_frames(first.into(), vec![link(0, 3, 1), link(1, 0, 0)]));
    desk.ok("bake a.ase -o out.png");
    assert_eq!(letters(&desk.picture("out.png")), ["rwwr", "rwww"].concat());
}

#[test]
fn a_damaged_file_is_an_error_and_never_a_panic() {
    use spritedoll_pack::{Loader, MemoryFiles};
    let check = |bytes: Vec<u8>| {
        Loader::from_files(MemoryFiles::new().with("a.ase", bytes), "a.ase").check()
    };
    let good = file();
    for at in 0..good.len() {
        assert!(check(good[..at].to_vec()).error_count() > 0);
        for byte in [0, 0x7F, 0xFF] {
            let mut altered = good.clone();
            altered[at] = byte;
            let report = check(altered);
            assert_eq!(report.pack().is_some(), report.error_count() == 0);
        }
    }
}
