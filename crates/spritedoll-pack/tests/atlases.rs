//! What each option of an exported atlas comes to.

mod common;

use common::*;
use serde_json::{Value, json};
use spritedoll_import::{AtlasPage, Limits, decode_image};
use spritedoll_model::Pack;
use spritedoll_pack::MemoryFiles;
use spritedoll_resolve::Character;

/// Aseprite's export of frames with these names, of which the `n`th is cell `n`.
fn export(names: &str, tags: &[(&str, i32, i32)], layers: Value) -> Value {
    let frames = names.split(", ").zip(0..).map(|(name, x)| {
        json!({ "filename": name, "frame": { "x": x, "y": 0, "w": 1, "h": 1 }, "duration": 100 })
    });
    let tags = tags.iter().map(|(name, from, to)| json!({ "name": name, "from": from, "to": to }));
    let (frames, tags) = (Value::from_iter(frames), Value::from_iter(tags));
    json!({ "frames": frames, "meta": { "app": "https://www.aseprite.org/", "frameTags": tags, "layers": layers } })
}

fn folder(manifest: &str, json: &Value) -> MemoryFiles {
    let files = files(&format!("format = 1\n{manifest}"), &[]).with("a.json", json.to_string());
    files.with("a.png", png_from(16, 1, |x, _| color(x)))
}

fn open(manifest: &str, json: &Value) -> (Pack, String) {
    let (pack, warnings) = loader(folder(manifest, json)).load_with_warnings().unwrap();
    (pack, Vec::from_iter(warnings.into_iter().map(|it| it.message)).join("\n"))
}

/// What an action of the file, taken whole, shows; and the warnings.
fn played(json: &Value, action: &str) -> (String, String) {
    let (pack, warnings) = open("import = 'a.json'", json);
    (shown(&pack, &Character::new(), action, "down"), warnings)
}

#[test]
fn split_layers_are_found_with_or_without_a_list_and_in_any_format() {
    let (tags, listed) = ([("walk", 1, 1)], json!([{ "name": "body" }, { "name": "hat" }]));
    for (names, layers) in [
        ("a (body) 0.ase, a (body) 1.ase, a (hat) 0.ase, a (hat) 1.ase", json!([])),
        (
            "a (fill) 0.ase, a (fill) 1.ase, a (fill) 0.ase, a (fill) 1.ase",
            json!([{ "name": "fill" }, { "name": "fill" }]),
        ),
        ("body-body-1, body-body-2, body-hat-1, body-hat-2", listed.clone()),
        ("body, body, hat, hat", listed.clone()),
    ] {
        assert_eq!(
            played(&export(names, &tags, layers), "walk"),
            ("1+3".into(), "".into()),
            "{names}"
        );
    }
}

#[test]
fn split_layers_keep_their_groups_z_indexes_events_and_blend_modes() {
    let cels = json!([{ "frame": 1, "zIndex": 2, "data": "event:step" }]);
    let layers = json!([{ "name": "arm", "cels": cels }, { "name": "Hats" }, { "name": "cap", "group": "Hats", "blendMode": "lighten" }]);
    let json = export(
        "a (arm) 0.ase, a (arm) 1.ase, a (cap) 0.ase, a (cap) 1.ase",
        &[("walk", 0, 1)],
        layers,
    );
    let (pack, warnings) = open("import = 'a.json'", &json);
    assert_eq!(shown(&pack, &Character::new(), "walk", "down"), "0+2 3+1");
    assert!(warnings.contains("\"lighten\"") && pack.item("cap").unwrap().slot == "Hats");
    assert_eq!(pack.def().actions[1].playback.events[0].frame, 1);
    let (pack, warnings) =
        open("actions = ['walk']\nslots.a = { files = 'a.json', required = true }", &json);
    assert_eq!((&*shown(&pack, &Character::new(), "walk", "down"), &*warnings), ("2 1", ""));
    let (pack, _) =
        open("actions = ['walk']\nslots.a = { files = 'a.json', inside = 'Hats/{item}' }", &json);
    assert_eq!(shown(&pack, &wearing(&pack, &["cap"]), "walk", "down"), "2 3");
}

#[test]
fn tags_count_the_sprites_frames_however_the_sheet_is_split() {
    let tags = [("idle", 1, 1), ("walk", 3, 4), ("step", 4, 4)];
    for names in ["a #idle.ase, a #walk 0.ase, a #walk 1.ase", "idle-0, walk-0, walk-1"] {
        let json = export(names, &tags, json!([]));
        assert_eq!(played(&json, "walk"), ("1 2".into(), "".into()), "{names}");
        assert_eq!(played(&json, "step").0, "2");
    }
    let (walk, warnings) =
        played(&export("a #walk 0.ase, a #walk 1.ase", &tags, json!([])), "walk");
    assert!(walk == "0 1" && warnings.ends_with("no frames in the sheet: `idle`"), "{warnings}");
    let names = "a (x) #idle.ase, a (y) #idle.ase, a (x) #walk 0.ase, a (x) #walk 1.ase, a (y) #walk 0.ase, a (y) #walk 1.ase";
    assert_eq!(played(&export(names, &tags, json!([])), "walk").0, "2+4 3+5");
}

#[test]
fn frames_that_were_left_out_come_back_empty() {
    for last in [2, 3] {
        let json = export("a 0.ase, a 1.ase, a 3.ase", &[("walk", 1, last)], json!([]));
        let (walk, warnings) = played(&json, "walk");
        assert!(walk == "1 . 2" && warnings.ends_with("frame 2"), "{walk}: {warnings}");
        assert_eq!(
            open("animations.a = 'a.json'", &json).0.animation("a").unwrap().frame_count(),
            4
        );
    }
    let json = export("a (x) 0.ase, a (x) 1.ase, a (y) 1.ase", &[("walk", 0, 1)], json!([]));
    assert_eq!(played(&json, "walk"), ("0 1+2".into(), "".into()));
    let json = export("a 0.ase", &[("walk", 0, 0), ("gone", 1, 0)], json!([]));
    assert!(played(&json, "walk").1.ends_with("`gone`"));
}

#[test]
fn each_of_several_sprites_has_its_own_tags() {
    let names = "elf 0.ase, elf 1.ase, orc 0.ase, orc 1.ase";
    let json = export(names, &[("idle", 0, 0), ("walk", 1, 1), ("walk", 0, 1)], json!([]));
    assert_eq!(played(&json, "orc").0, "2 3");
    let (pack, warnings) = open(
        "actions = ['idle', 'walk']\nslots.a = { files = 'a.json', inside = '{item} {frame}' }",
        &json,
    );
    assert_eq!(shown(&pack, &wearing(&pack, &["elf"]), "idle", "down"), "0");
    assert_eq!(shown(&pack, &wearing(&pack, &["orc"]), "walk", "down"), "2 3");
    assert!(!warnings.contains("walk\" (frames 2 to 2) and"), "{warnings}");
    let (_, warnings) = played(&export(names, &[("walk", 0, 1)], json!([])), "elf");
    assert!(warnings.contains("several sprites") && warnings.contains("tag `walk`"), "{warnings}");
}

#[test]
fn names_that_only_look_like_several_sprites_leave_the_tags_alone() {
    let json = export(" 0.ase, walk 1.ase, walk 2.ase, x 3.ase", &[("walk", 1, 2)], json!([]));
    assert_eq!(played(&json, "walk"), ("1 2".into(), "".into()));
}

#[test]
fn what_is_not_honoured_is_reported_by_name() {
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "trimmed": false, "vertices": [], "glow": 1,
        "sourceSize": { "w": 4, "h": 4 }, "scale9Borders": {} });
    let meta = json!({ "scale": "0.5", "size": { "w": 8, "h": 1 }, "normal_map": "n.png", "smartupdate": "" });
    let (pack, warnings) = open("import = 'a.json'", &json!({ "frames": [frame], "meta": meta }));
    for word in
        ["`scale` is 0.5", "polygons", "`glow`", "`normal_map`", "nine-slice", "`trimmed`", "8x1"]
    {
        assert!(warnings.contains(word), "{word}: {warnings}");
    }
    assert!(!warnings.contains("smartupdate") && pack.def().items.len() == 1);
}

#[test]
fn every_format_gives_back_the_same_turned_and_trimmed_picture() {
    // Upright, cells 0 and 1 lie side by side at (1, 0) in a picture of 4x3.
    let page = |cells: [u32; 2]| png_from(1, 2, move |_, y| color(cells[y as usize]));
    let xml = r#"<?xml version="1.0"?><!-- made by hand --><TextureAtlas imagePath="a.png">
        <SubTexture name="a&amp;b0" x="0" y="0" width="1" height="2" rotated="true" frameX="-1" frameY="0" frameWidth="4" frameHeight="3"></SubTexture>
        </TextureAtlas>"#;
    let old = "\r\na.png\r\nsize: 1, 2\r\nformat: RGBA8888\r\nfilter: Nearest,Nearest\r\nrepeat: none\r\n\
        a&b\r\n  rotate: true\r\n  xy: 0, 0\r\n  size: 2, 1\r\n  orig: 4, 3\r\n  offset: 1, 2\r\n  index: 0\r\n";
    let new = "a.png\nsize:1,2\na&b\nbounds:0,0,2,1\noffsets:1,2,4,3\nrotate:270\n";
    for (name, text, cells) in
        [("a.xml", xml, [0, 1]), ("a.atlas", old, [1, 0]), ("a.atlas", new, [0, 1])]
    {
        let read = if name == "a.xml" {
            AtlasPage::reader_for("xml").unwrap()
        } else {
            AtlasPage::reader_for("atlas").unwrap()
        };
        let frame = &read(text.as_bytes(), &Limits::default()).unwrap()[0].frames[0];
        let picture =
            frame.restore(&decode_image(&page(cells), &Limits::default()).unwrap()).unwrap();
        assert_eq!((picture.width, picture.height), (4, 3));
        assert_eq!([picture.pixel(1, 0), picture.pixel(2, 0)], [color(0), color(1)], "{text}");
        let files = MemoryFiles::new().with(name, text).with("a.png", page(cells));
        let (pack, warnings) =
            spritedoll_pack::Loader::from_files(files, name).load_with_warnings().unwrap();
        assert_eq!((&*shown(&pack, &Character::new(), "a&b", "down"), warnings), ("0", vec![]));
    }
}

#[test]
fn a_libgdx_animation_runs_in_order_across_pages() {
    let atlas = "a.png\nwalk\nindex:10\nbounds:2,0,1,1\n\nb.png\nwalk\nindex:9\nbounds:5,0,1,1";
    let manifest = "actions = ['walk']\nslots.a = { files = 'a.atlas', required = true }";
    let files = folder(manifest, &json!(0))
        .with("a.atlas", atlas)
        .with("b.png", png_from(16, 1, |x, _| color(x)));
    assert_eq!(shown(&loader(files).load().unwrap(), &Character::new(), "walk", "down"), "5 2");
}

#[test]
fn a_fault_in_an_atlas_is_given_with_its_line() {
    let limits = Limits::default();
    for (error, word) in [
        (
            AtlasPage::reader_for("xml").unwrap()(
                b"<TextureAtlas>\n<SubTexture x='one'/>",
                &limits,
            ),
            "`one`",
        ),
        (
            AtlasPage::reader_for("xml").unwrap()(
                b"<TextureAtlas>\n<SubTexture name='a'/>",
                &limits,
            ),
            "lacks `x`",
        ),
        (AtlasPage::reader_for("xml").unwrap()(b"<TextureAtlas>\n", &limits), "cut short"),
        (AtlasPage::reader_for("atlas").unwrap()(b"a.png\nwalk\n", &limits), "no `bounds`"),
    ] {
        let error = error.unwrap_err();
        assert!(error.line == Some(2) && error.message.contains(word), "{error}");
    }
}
