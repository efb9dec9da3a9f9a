//! What `bake`, `bundle` and `credits` write.

use super::*;

#[test]
fn the_version_1_manifest_and_bundle_still_bake_the_same_picture() {
    let desk = Desk::new();
    for pack in ["art", "art/pack.toml", "art/pack.sdoll"] {
        desk.ok(&format!("bake {pack} --template scout -o out.png"));
        assert!(desk.picture("out.png") == desk.picture("art/baked.png"), "{pack}");
    }
}

#[test]
fn bundles_whole_and_split_bake_the_same_picture_without_the_art() {
    let desk = Desk::new();
    let expected = desk.picture("art/baked.png");
    desk.ok("bundle art -o whole.bin");
    desk.ok("bundle art --split -o site/split.sdoll");
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    for pack in ["whole.bin", "site/split.sdoll"] {
        desk.ok(&format!("bake {pack} --template scout -o out.png"));
        assert!(desk.picture("out.png") == expected, "{pack}");
        assert_eq!(desk.json(&format!("check {pack}"))["warnings"], 2);
    }
}

fn town() -> String {
    quoted(&spritedoll_testkit::repository().join("examples/packs/town"))
}

#[test]
fn an_action_keeps_its_name_and_shows_the_clip_that_a_worn_item_plays() {
    let desk = Desk::new();
    let rows = |actions: &str, wanted: &str| -> Vec<RgbaImage> {
        desk.ok(&format!("bake {} --wear spear {actions} --metadata -o out.png", town()));
        let (json, sheet) = (
            serde_json::from_slice::<Value>(&desk.read("out.json")).unwrap(),
            desk.picture("out.png"),
        );
        let frames =
            list(&json["frames"]).iter().filter(|it| text(&it["filename"]).starts_with(wanted));
        frames
            .map(|it| {
                crop(
                    &sheet,
                    ["x", "y", "w", "h"].map(|key| it["frame"][key].as_u64().unwrap() as u32),
                )
            })
            .collect()
    };
    let thrust = rows("", "thrust_");
    assert!(!thrust.is_empty() && rows("", "attack_") == thrust);
    assert_eq!(rows("--action ATTACK --action thrust", "attack_").len(), thrust.len());

    let width = |actions: &str| {
        desk.ok(&format!("bake {} --wear spear {actions} -o out.gif", town()));
        desk.read("out.gif")[6..8].to_vec()
    };
    assert_eq!(width("--action attack --action thrust"), width("--action thrust"));
}

#[test]
fn a_bare_slot_stays_empty_under_any_seed() {
    let desk = Desk::new();
    let has_hair = |options: &str, seed| {
        desk.ok(&format!("explain {} {options} --seed {seed}", town())).0.contains("hair00")
    };
    assert!((0..8).any(|seed| has_hair("", seed)));
    assert!(!(0..8).any(|seed| has_hair("--bare hair", seed)));
}

#[test]
fn a_gap_is_a_warning_for_the_actions_baked_only() {
    let desk = Desk::new();
    let (_, warnings) = desk.ok("bake art --wear boots -o out.png");
    assert_eq!(
        warnings,
        "warning: item \"boots\" has no art for action \"slash\", build \"slim\"\n"
    );
    assert_eq!(desk.ok("bake art --wear boots --action WALK -o out.png").1, "");
}

#[test]
fn case_29_a_trimmed_frame_placed_by_its_metadata_equals_the_live_frame() {
    let desk = Desk::new();
    desk.ok("bake art --template scout --outline 000 --metadata -o grid.png");
    desk.ok("bake art --template scout --outline 000 --layout atlas -o atlas.png");
    let json = |name| serde_json::from_slice::<Value>(&desk.read(name)).unwrap();
    let (grid, atlas) = (json("grid.json"), json("atlas.json"));
    let rect = |value: &Value| ["x", "y", "w", "h"].map(|key| value[key].as_u64().unwrap() as u32);
    // The margin may make the cell larger, so they are lined up by their pivots.
    let pivot =
        |of: &Value, axis| of["meta"]["slices"][0]["keys"][0]["pivot"][axis].as_i64().unwrap();
    for (live, packed) in list(&grid["frames"]).iter().zip(list(&atlas["frames"])) {
        let live = crop(&desk.picture("grid.png"), rect(&live["frame"]));
        let [x, y] = ["x", "y"].map(|axis| {
            packed["spriteSourceSize"][axis].as_i64().unwrap() + pivot(&grid, axis)
                - pivot(&atlas, axis)
        });
        let mut placed = RgbaImage::new(live.width(), live.height());
        image::imageops::replace(
            &mut placed,
            &crop(&desk.picture("atlas.png"), rect(&packed["frame"])),
            x,
            y,
        );
        assert!(difference(&placed, &live) == 0 && packed["trimmed"] == true, "{packed}");
    }
    assert_eq!(list(&atlas["frames"]).len(), 15);
    assert_eq!(
        atlas["frames"][0]["frame"], atlas["frames"][2]["frame"],
        "equal frames are stored once"
    );
    assert_eq!(
        atlas["meta"]["frameTags"][3],
        serde_json::json!({ "name": "slash_down", "from": 9, "to": 10, "direction": "forward", "repeat": "1" })
    );
    // Our own importer reads it back, tags and all.
    desk.ok("bake atlas.json --action walk_down -o again.png");
    let again = desk.picture("again.png");
    let [x, y] = ["x", "y"].map(|axis| (pivot(&atlas, axis) - pivot(&grid, axis)) as u32);
    let pitch = atlas["frames"][0]["sourceSize"]["w"].as_u64().unwrap() as u32;
    assert_eq!(again.width(), 3 * pitch);
    for (at, live) in (0..3).zip(list(&grid["frames"])) {
        let live = crop(&desk.picture("grid.png"), rect(&live["frame"]));
        assert!(crop(&again, [at * pitch + x, y, live.width(), live.height()]) == live, "{at}");
    }
}

#[test]
fn layers_stacked_in_their_order_equal_the_whole() {
    let desk = Desk::new();
    desk.ok("bake art --template scout --action walk -o whole.png");
    let written =
        desk.json("bake art --template scout --action walk --layout layers -o apart/scout.png");
    let names: Vec<&str> = list(&written["written"])
        .iter()
        .filter_map(|path| text(path).strip_suffix(".png"))
        .collect();
    assert_eq!(names.len(), 3);
    let whole = desk.picture("whole.png");
    for frame in 0..9 {
        let cell = [frame % 3 * 8, frame / 3 * 12, 8, 12];
        let order = |name: &&str| {
            serde_json::from_slice::<Value>(&desk.read(&format!("{name}.json"))).unwrap()["frames"]
                [frame as usize]["order"]
                .as_u64()
        };
        let mut names = names.clone();
        names.sort_by_key(order);
        let mut stacked = RgbaImage::new(8, 12);
        for name in names {
            image::imageops::overlay(
                &mut stacked,
                &crop(&desk.picture(&format!("{name}.png")), cell),
                0,
                0,
            );
        }
        assert!(difference(&stacked, &crop(&whole, cell)) <= 1, "frame {frame}");
    }
}

#[test]
fn a_gif_keeps_the_pixels_and_the_speed() {
    let desk = Desk::new();
    desk.ok("bake art --template scout --zoom 2 -o out.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options
        .read_info(std::io::Cursor::new(desk.read("out.gif")))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [8, 9, 8, 5, 15]);
    let (second, baked) = (
        RgbaImage::from_raw(48, 24, frames[1].buffer.to_vec()).unwrap(),
        desk.picture("art/baked.png"),
    );
    let expected = RgbaImage::from_fn(48, 24, |x, y| baked[(8 + x / 2 % 8, x / 16 * 12 + y / 2)]);
    assert_eq!(difference(&second, &expected), 0);
}

#[test]
fn output_is_the_same_every_time_and_a_seed_names_one_character() {
    let desk = Desk::new();
    for line in [
        "bake art --random 4 --layout atlas -o OUT/a.png",
        "bake art --seed 3 -o OUT/a.gif",
        "bundle art -o OUT/a.sdoll",
    ] {
        let [first, second] = ["one", "two"].map(|folder| {
            let written = desk.json(&line.replace("OUT", folder));
            list(&written["written"]).iter().map(|path| desk.read(text(path))).collect::<Vec<_>>()
        });
        assert!(first == second, "{line}");
    }
    desk.ok("bake art --seed 2 --layout atlas -o alone.png");
    assert_eq!(desk.read("alone.png"), desk.read("one/a-2.png"));
    assert!((1..4).any(|at| desk.read(&format!("one/a-{at}.png")) != desk.read("one/a-0.png")));
}

#[test]
fn a_saved_character_bakes_however_it_was_saved() {
    let desk = Desk::new();
    let save = "\u{feff}{ \"version\": 1,\r\n \"wear\": { \"BOOTS\": {}, \"beanie\": { \"dyes\": { \"felt\": \"moss\" } }, \"cape\": {} } }";
    desk.write("utf8.json", save);
    desk.write("utf16.json", save.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["utf8", "utf16"] {
        let (_, warnings) = desk.ok(&format!("bake art --character {name}.json -o out.png"));
        assert!(warnings.contains("\"cape\""), "{warnings}");
        assert!(desk.picture("out.png") == desk.picture("art/baked.png"));
    }
}

#[test]
fn case_30_credits_list_exactly_the_files_used_and_name_each_offender() {
    let desk = Desk::new();
    let files = |line: &str, key: &str| {
        list(&desk.json(line)[key])
            .iter()
            .map(|file| text(&file["file"]).to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        files("credits art --wear cap", "files"),
        ["body/slash.png", "body/walk.png", "hats/cap.png"]
    );
    assert_eq!(
        files("credits art --wear boots --action walk", "files"),
        ["body/walk.png", "boots/walk.png"]
    );
    assert_eq!(files("credits art --allow cc0-1.0", "offenders"), ["hats/cap.png"]);
    desk.fails("credits art --allow CC0-1.0", &["hats/cap.png: GPL-3.0 or CC-BY-SA-4.0"]);
    desk.ok("credits art --allow CC0-1.0 --allow 'CC-BY-SA 4.0'");
    desk.ok("credits art --wear boots --allow CC0-1.0");
}

#[test]
fn names_stay_text_in_spreadsheets_markdown_and_paths() {
    let desk = Desk::new();
    assert!(
        desk.ok("credits art --format csv").0.contains("\"hats/cap.png\",\"'=The hatter, & co\"")
    );
    assert!(desk.ok("credits art --format markdown").0.contains("\\=The hatter, \\& co"));
    desk.edit("item = \"boots\"", "item = '../../up\\and/out'");
    desk.edit("\"boots\", ", "");
    let written = desk.json("bake art --wear '../../up\\and/out' --layout layers -o out/a.png");
    assert!(desk.path("out/a-01-up-and-out.png").exists(), "{written}");
}

#[test]
fn a_character_that_draws_nothing_bakes_blank_with_a_warning() {
    let desk = Desk::new();
    desk.edit(", required = true", "");
    for (layout, file) in
        [("grid", "grid.png"), ("atlas", "a.png"), ("layers", "a.png"), ("gif", "a.gif")]
    {
        for wear in ["", "--wear boots"] {
            let (_, warnings) =
                desk.ok(&format!("bake art {wear} --action slash --layout {layout} -o {file}"));
            assert!(warnings.contains("draws nothing"), "{warnings}");
        }
    }
    let blank = desk.picture("grid.png");
    assert!(
        blank.width() >= 2 * 8 && blank.height() >= 3 * 12 && blank.iter().all(|&byte| byte == 0)
    );

    desk.write("art/pack.toml", "format = 1");
    desk.fails("bake art -o a.png", &["no actions"]);
}
