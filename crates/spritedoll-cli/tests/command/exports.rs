//! Files as they are really exported, cut down to a few pixels, in `tests/exports`.
//!
//! Cell `n` of each is filled with the colour (10 + 5n, 200, 40).

use super::*;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/exports")
}

fn run(command: &str, line: &str) -> (Desk, String) {
    let desk = Desk::new();
    copy_folder(&folder(), &desk.path(""));
    let (_, warnings) = desk.ok(&format!("{command} {line}"));
    (desk, warnings)
}

#[track_caller]
fn baked(line: &str) -> RgbaImage {
    let (desk, warnings) = run("bake --layout grid -o out.png", line);
    assert_eq!(warnings, "", "{line}");
    desk.picture("out.png")
}

/// The number of the cell at each `step` pixels, row by row.
fn cells(image: &RgbaImage, step: usize) -> String {
    let cell = |pixel: &image::Rgba<u8>| match pixel.0 {
        [red, 200, 40, 255] => ((red - 10) / 5).to_string(),
        [.., 0] => ".".into(),
        _ => "?".into(),
    };
    let rows = image.rows().step_by(step).map(|row| row.step_by(step).map(cell).collect());
    rows.collect::<Vec<String>>().join("/")
}

fn items(pack: &str) -> Vec<String> {
    let pack = spritedoll_pack::open(folder().join(pack)).unwrap();
    pack.def().items.iter().map(|item| item.name.to_string()).collect()
}

#[test]
fn an_atlas_lines_up_with_a_sheet_whatever_its_pivot_or_padding() {
    let hat = picture(&folder().join("frame-pivot/hat.png"));
    let worn = baked("frame-pivot");
    assert_eq!((worn.dimensions(), crop(&worn, [0, 0, 4, 1])), ((4, 4), crop(&hat, [0, 0, 4, 1])));
    let hat = picture(&folder().join("inner-padding/hat.png"));
    assert_eq!(baked("inner-padding"), crop(&hat, [1, 1, 2, 2]));
}

#[test]
fn split_layers_are_items_and_the_old_single_item_still_finds_them() {
    let expected = picture(&folder().join("split-layers/expected.png"));
    assert_eq!(items("split-layers/hero.json"), ["Body", "Hat"]);
    assert_eq!(baked("split-layers/hero.json --action walk"), expected);
    assert_eq!(baked("split-layers/hero.json --action walk --wear hero"), expected);
}

#[test]
fn z_indexes_count_in_a_rule_and_when_they_tie() {
    assert_eq!(cells(&baked("z-index/rule"), 4), "21");
    assert_eq!(cells(&baked("z-index/rule/hero.aseprite"), 4), "21");
    assert_eq!(cells(&baked("z-index/tie.aseprite"), 4), "1");
}

#[test]
fn a_group_is_an_item_of_its_visible_layers() {
    assert_eq!(items("groups-as-items/mixed"), ["hero", "Bun", "Long", "Short"]);
    for style in ["long", "short"] {
        let expected = picture(&folder().join(format!("groups-as-items/expected-{style}.png")));
        assert_eq!(baked(&format!("groups-as-items/mixed --wear {style}")), expected);
    }
}

#[test]
fn each_frame_stands_on_its_own_origin() {
    let [left, right] = ["left", "right"].map(|action| {
        let image = baked("moving-origin/hero.aseprite --action left --action right");
        crop(&image, [0, if action == "left" { 0 } else { 4 }, image.width(), 4])
    });
    let drawn = |image: &RgbaImage| image.pixels().map(|pixel| pixel[3]).collect::<Vec<_>>();
    assert!(drawn(&left) == drawn(&right) && drawn(&left).contains(&255));
}

#[test]
fn groups_are_composed_apart_where_the_file_says_so() {
    for (name, color) in
        [("cg", [255, 255, 0, 255]), ("cgz", [0, 0, 255, 255]), ("group", [0, 0, 255, 128])]
    {
        assert_eq!(baked(&format!("composed-groups/{name}.aseprite"))[(0, 0)].0, color, "{name}");
    }
    assert_eq!(baked("composed-groups/group.aseprite --wear a")[(0, 0)].0, [0, 0, 255, 128]);
}

#[test]
fn a_repeated_tag_is_reported_with_both_its_places() {
    for pack in ["repeated-tag", "repeated-tag/hero.aseprite"] {
        let (_, warnings) = run("list", pack);
        let both = "\"idle\" (frames 1 to 2) and \"idle\" (frames 3 to 4)";
        assert!(warnings.contains(both), "{warnings}");
    }
}

#[test]
fn a_cels_user_data_is_an_event() {
    let pack = spritedoll_pack::open(folder().join("user-data/hero.aseprite")).unwrap();
    let events = &pack.def().actions[1].playback.events;
    assert_eq!(events, &[spritedoll_model::def::FrameEvent::new(1, "step")]);
}

#[test]
fn each_body_is_dyed_from_its_own_ramp() {
    for gender in ["male", "female"] {
        let image = baked(&format!("ramp-per-body --trait gender={gender} --wear cape=red"));
        assert_eq!(image[(0, 0)].0, [255, 0, 0, 255]);
    }
}

#[test]
fn padded_sheets_other_formats_and_keyless_slices_open() {
    assert_eq!(cells(&baked("padded-sheet/padded"), 6), "012345");
    assert_eq!(cells(&baked("padded-sheet/power"), 6), "012345");
    assert_eq!(items("other-images/art/any.toml"), ["body", "cap", "crown", "helm", "hood"]);
    for atlas in ["p.xml", "p.atlas"] {
        assert_eq!(cells(&baked(&format!("other-atlases/{atlas} --action walk")), 4), "01");
    }
    assert_eq!(baked("keyless-slice/nk.json").dimensions(), (1, 1));
}

/// The JSON that a bake writes beside its sheet.
fn metadata(line: &str) -> Value {
    serde_json::from_slice(&run("bake --metadata -o out.png", line).0.read("out.json")).unwrap()
}

#[test]
fn each_way_of_a_ping_pong_counts_as_one_pass() {
    let pack = spritedoll_pack::open(folder().join("ping-pong/pp.aseprite")).unwrap();
    for (passes, expected) in [(1, "012"), (2, "0121"), (3, "0121012"), (5, "01210121012")] {
        let clip = pack.clip(format!("p{passes}")).unwrap();
        let at = |step| clip.frame_at(std::time::Duration::from_millis(100 * step as u64));
        let steps = clip.end().unwrap().as_millis() / 100;
        assert_eq!(String::from_iter((0..steps).map(|step| at(step).to_string())), expected);
        assert_eq!(at(99), passes % 2 * 2);
        let json = metadata(&format!("ping-pong/pp.aseprite --action p{passes}"));
        assert_eq!(json["meta"]["frameTags"][0]["repeat"], passes.to_string());
    }
}

#[test]
fn each_direction_has_its_own_frames_and_durations() {
    let json = metadata("timing-by-direction/ms");
    let durations = Vec::from_iter(list(&json["frames"]).iter().map(|frame| &frame["duration"]));
    assert_eq!(durations, [100, 100, 300, 50]);
    assert_eq!(cells(&baked("timing-by-direction/count"), 4), "01./234");
    let report = spritedoll_pack::Loader::new(folder().join("timing-by-direction/count")).check();
    assert_eq!(report.problems(), []);
    assert_eq!(report.pack().unwrap().clip("walk").unwrap().frame_count(), 2);
    let (desk, _) = run("bake --layout gif -o out.gif", "timing-by-direction/ms");
    let mut gif = gif::Decoder::new(std::io::Cursor::new(desk.read("out.gif"))).unwrap();
    let delays = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(Vec::from_iter(delays), [10, 10, 10, 5]);
    desk.ok("bundle timing-by-direction/ms -o a.sdoll");
    let pack = spritedoll_pack::open(desk.path("a.sdoll")).unwrap();
    let up = pack.pose("walk", "up").unwrap().clip(&pack).unwrap().duration();
    assert_eq!(up.as_millis(), 350);
}
