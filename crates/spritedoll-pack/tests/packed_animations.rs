//! How Sparrow's and libGDX's frames are grouped and lined up.

mod common;

use common::*;
use spritedoll_model::def::Cut;
use spritedoll_model::{Layers, Pack};
use spritedoll_resolve::Character;

/// The `n`th name is cell `n`.
fn sparrow(names: &str) -> String {
    let frame =
        |(name, x)| format!("<SubTexture name='{name}' x='{x}' y='0' width='1' height='1'/>");
    format!(
        "<TextureAtlas>{}</TextureAtlas>",
        String::from_iter(names.split(", ").zip(0..).map(frame))
    )
}

/// Each a name and an index.
fn libgdx(regions: &[(&str, i32)]) -> String {
    let region = |((name, index), x): (&(&str, i32), u32)| {
        format!("{name}\nindex:{index}\nbounds:{x},0,1,1\n")
    };
    format!("a.png\n{}", String::from_iter(regions.iter().zip(0..).map(region)))
}

/// `FILE` in the manifest stands for the atlas.
fn open(manifest: &str, atlas: &str) -> Pack {
    let name = if atlas.starts_with('<') { "a.xml" } else { "a.atlas" };
    let manifest = format!("format = 1\n{}", manifest.replace("FILE", &format!("'{name}'")));
    let files = files(&manifest, &[]).with(name, atlas.to_owned());
    let files = files.with("a.png", png_from(16, 8, |x, _| color(x)));
    let (pack, warnings) = loader(files).load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    pack
}

fn actions(manifest: &str, atlas: &str) -> String {
    let pack = open(manifest, atlas);
    let names = pack.def().actions.iter().map(|it| it.name.as_str()).filter(|it| *it != "timeline");
    let played = |name| format!("{name}: {}", shown(&pack, &Character::new(), name, "down"));
    Vec::from_iter(names.map(played)).join(", ")
}

#[test]
fn a_counter_of_four_digits_may_follow_a_name_that_ends_in_a_digit() {
    for (names, expected) in [
        ("slash10000, slash10001, slash20000, slash20001", "slash1: 0 1, slash2: 2 3"),
        ("idle0000, idle20001, idle20000, idle0001", "idle: 0 3, idle2: 2 1"),
        ("hit 100000, hit 100001", "hit 10: 0 1"),
        ("cut00000.png, cut10000.png", "cut0: 0, cut1: 1"),
        ("walk_00001, walk_00000", "walk: 1 0"),
        ("walk_09999, walk_10000, walk_10001", "walk: 0 1 2"),
        ("walk10, walk9, run1_0, run1_1", "walk: 1 0, run1: 2 3"),
        ("é0000, é0000, é0001", "é: 0 1 2"),
    ] {
        assert_eq!(actions("import = FILE", &sparrow(names)), expected);
    }
}

#[test]
fn libgdx_groups_by_the_whole_name_and_orders_by_index() {
    let regions = [
        ("cut1", -1),
        ("cut2", -1),
        ("run.fast", 7),
        ("run.fast", -1),
        ("run.fast", 2),
        ("cut", 1),
        ("cut_1", -1),
    ];
    assert_eq!(
        actions("import = FILE", &libgdx(&regions)),
        "cut1: 0, cut2: 1, run.fast: 4 2 3, cut: 5, cut_1: 6"
    );
    let pages = "a.png\nwalk\nbounds:3,0,1,1\n\na.png\nwalk\nbounds:1,0,1,1";
    assert_eq!(actions("import = FILE", pages), "walk: 3 1");
}

#[test]
fn a_manifest_that_asks_for_the_name_without_the_number_gets_them_all() {
    let rule = "actions = ['walk']\nslots.a = { files = FILE, required = true }";
    assert_eq!(actions(rule, &libgdx(&[("walk_10", -1), ("walk_9", -1)])), "walk: 1 0");
    assert_eq!(actions(rule, &sparrow("walk 10000, walk 10001")), "walk: 0 1");
    let both = rule.replace("'walk'", "'walk', 'walk2'");
    assert_eq!(actions(&both, &sparrow("walk0000, walk20000")), "walk: 0, walk2: 1");
}

/// The pivot of each frame of some actions.
fn pivots(pack: &Pack, frames: &[(&str, u16)]) -> Vec<[i32; 2]> {
    let pivot = |&(action, frame): &(&str, u16)| {
        let (pose, mut layers) =
            (pack.pose(action, "down").unwrap().with_frame(frame), Layers::new());
        Character::new().layers(pack, &pose, &mut layers);
        let cell = layers.iter().next().unwrap().cell();
        let Cut::Regions(regions) = &pack.def().sheets[cell.sheet as usize].cut else { panic!() };
        regions[cell.cell as usize].pivot.unwrap()
    };
    frames.iter().map(pivot).collect()
}

#[test]
fn frames_of_different_sizes_share_the_corner_that_their_runtime_draws_from() {
    let frames = [("cut", 0), ("walk", 0), ("walk", 1), ("walk", 2)];
    let sizes = || frames.iter().zip([(8, 8), (4, 4), (6, 7), (4, 4)]);
    let xml = sizes().map(|((name, n), (w, h))| {
        format!("<SubTexture name='{name}000{n}' x='0' y='0' w='{w}' h='{h}'/>")
    });
    let xml = format!("<TextureAtlas>{}</TextureAtlas>", String::from_iter(xml));
    let gdx = sizes().map(|((name, n), (w, h))| format!("\n{name}\nindex:{n}\nbounds:0,0,{w},{h}"));
    let gdx = format!("a.png{}", String::from_iter(gdx));
    let rule = "actions = ['cut', 'walk']\nslots.a = { files = FILE, required = true }";
    for manifest in ["import = FILE", rule] {
        assert_eq!(pivots(&open(manifest, &xml), &frames), [[2, 4]; 4]);
        assert_eq!(pivots(&open(manifest, &gdx), &frames), [[2, 8], [2, 4], [2, 7], [2, 4]]);
    }
    // An oversize action keeps the centre of the manifest's cell.
    let with_cell = open(&format!("cell = 4\n{rule}"), &xml);
    assert_eq!(pivots(&with_cell, &frames), [[4, 6], [2, 4], [2, 4], [2, 4]]);
}

#[test]
fn frames_that_a_packer_left_out_are_held_when_the_rule_says_so() {
    let rule =
        "actions = ['walk']\nslots.a = { files = FILE, required = true, missing_frames = 'hold' }";
    assert_eq!(actions(rule, &sparrow("walk0000, walk0001, walk0004")), "walk: 0 1 1 1 2");
    assert_eq!(actions(rule, &libgdx(&[("walk", 1), ("walk", 3), ("walk", 4)])), "walk: 0 0 1 2");
}

#[test]
fn a_premultiplied_page_is_read_as_straight() {
    let json = r#"{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }], "meta": { "pma": true } }"#;
    for (name, atlas) in [("a.atlas", "a.png\npma: true\nb\nbounds:0,0,1,1"), ("a.json", json)] {
        let files = files(&format!("format = 1\nimport = '{name}'"), &[]).with(name, atlas);
        let files = files.with("a.png", png_from(1, 1, |_, _| [51, 20, 0, 51]));
        let (pack, warnings) = loader(files).load_with_warnings().unwrap();
        let pixels = pack.source().load(&pack.def().images[0]).unwrap().unwrap();
        assert_eq!((pixels, warnings), (vec![255, 100, 0, 51], vec![]));
    }
}

#[test]
fn flipped_frames_and_polygons_give_their_own_pictures() {
    let xml = "<TextureAtlas><SubTexture name='a' x='0' y='0' width='2' height='1' flipX='true' flipY='true' \
        frameX='0' frameY='0' frameWidth='3' frameHeight='3'/></TextureAtlas>";
    let json = r#"{ "frames": [{ "frame": { "x": 1, "y": 1, "w": 3, "h": 3 }, "vertices": [[0, 0], [3, 0], [0, 3]],
        "verticesUV": [[1, 1], [4, 1], [1, 4]], "triangles": [[0, 1, 2]] }] }"#;
    for (name, atlas, expected) in [("a.xml", xml, ".......10"), ("a.json", json, "12312.1..")] {
        let files = files(&format!("format = 1\nimport = '{name}'"), &[]).with(name, atlas);
        let (pack, warnings) = loader(files.with("a.png", png_from(4, 4, |x, _| color(x))))
            .load_with_warnings()
            .unwrap();
        let mut layers = Layers::new();
        Character::new().layers(&pack, &pack.pose("timeline", "down").unwrap(), &mut layers);
        let sheet = &pack.def().sheets[layers.iter().next().unwrap().cell().sheet as usize];
        let pixels = pack.source().load(&pack.def().images[sheet.image as usize]).unwrap().unwrap();
        let cell =
            |pixel: &[u8]| pixel[0].checked_sub(10).map_or('.', |red| (b'0' + red / 5).into());
        assert_eq!((&*String::from_iter(pixels.chunks(4).map(cell)), warnings), (expected, vec![]));
    }
}

#[test]
fn a_tag_and_a_slice_run_on_to_the_next_page() {
    let page = |x: u32, meta: &str| {
        format!(
            r#"{{ "frames": [{{ "filename": "{x}", "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 1 }} }}],
            "meta": {{ "image": "a.png", "frameTags": [{{ "name": "walk", "from": 0, "to": 0 }}], {meta} }} }}"#
        )
    };
    let hit = |wide: u32| {
        let bounds = format!(r#"{{ "x": 0, "y": 0, "w": {wide}, "h": 1 }}"#);
        format!(
            r#""slices": [{{ "name": "hit", "keys": [{{ "frame": 0, "bounds": {bounds} }}] }}]"#
        )
    };
    let first = format!(r#"{}, "related_multi_packs": ["b.json", "c.json"]"#, hit(4));
    let files = files("format = 1\nimport = 'a.json'", &[])
        .with("a.png", png_from(16, 8, |x, _| color(x)))
        .with("a.json", page(0, &first))
        .with("b.json", page(1, &hit(5)))
        .with("c.json", page(2, r#""slices": []"#));
    let pack = loader(files).load().unwrap();
    assert_eq!(shown(&pack, &Character::new(), "walk", "down"), "0 1 2");
    let widths = [0, 1, 2].map(|frame| {
        let pose = pack.pose("walk", "down").unwrap().with_frame(frame);
        Character::new().socket(&pack, &pose, "hit").map(|socket| socket.rect().width)
    });
    assert_eq!(widths, [Some(4), Some(5), None]);
}
