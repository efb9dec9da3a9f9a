//! What manifests mean, starting with those in the reference.

mod common;

use common::*;
use spritedoll_model::def::{Frames, OutlineMask, Paint};
use spritedoll_model::{Color, Pack, Rect};
use spritedoll_pack::MemoryFiles;
use spritedoll_resolve::Character;

fn reference(index: usize) -> &'static str {
    let page = include_str!("../../../docs/pack-reference.md");
    let blocks = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.filter(|block| block.contains("format = 1")).nth(index).unwrap()
}

fn items(pack: &Pack) -> Vec<String> {
    pack.def().items.iter().map(|item| format!("{}/{}", item.slot, item.name)).collect()
}

#[test]
fn a_file_named_by_the_pattern_is_an_item_for_its_body() {
    let pack = load(
        reference(0),
        &[
            ("human-female-body-walk.png", 96, 96),
            ("elf-male-body-walk.png", 96, 96),
            ("human-female-hair000-walk.png", 96, 96),
            ("elf-male-hair000-walk.png", 96, 96),
            ("elf-male-hair007-walk.png", 96, 96),
        ],
    );
    assert_eq!(items(&pack), ["body/body", "hair/hair000", "hair/hair007"]);
    let mut elf = wearing(&pack, &["hair000"]);
    elf.set_trait(&pack, "species", "elf").unwrap();
    elf.set_trait(&pack, "gender", "male").unwrap();
    // Left mirrors right, which is the third row.
    let expected = ["elf-male-body-walk.png#9", "elf-male-hair000-walk.png#9"];
    assert_eq!(drawn(&pack, &elf, "walk", "left", 1), expected);
}

#[test]
fn wardrobe_rules_reach_the_pack() {
    let names =
        ["body/adult", "hair/bob", "hair/bob flat", "hats/helmet", "hats/cap", "hats/crown"];
    let more = ["hats/crown-mask", "shields/round", "weapons/greatsword"];
    let paths: Vec<String> = names.iter().chain(&more).map(|name| format!("{name}.png")).collect();
    let images: Vec<_> = paths.iter().map(|path| (path.as_str(), 128, 128)).collect();
    let pack = load(reference(1), &images);
    let look =
        |items: &[&str], direction| drawn(&pack, &wearing(&pack, items), "slash", direction, 1);
    assert_eq!(look(&["round"], "down"), ["body/adult.png#9", "shields/round.png#9"]);
    assert_eq!(look(&["round"], "up"), ["shields/round.png#13", "body/adult.png#13"]);
    assert_eq!(look(&["bob", "helmet"], "down"), ["body/adult.png#9", "hats/helmet.png#9"]);
    assert_eq!(look(&["bob", "cap"], "down")[1], "hair/bob flat.png#9");
    assert_eq!(look(&["gold greatsword"], "down")[1], "weapons/greatsword.png#9");
    assert_eq!(wearing(&pack, &["round"]).wear(&pack, "greatsword").unwrap(), ["round"]);
    assert_eq!(wearing(&pack, &["greatsword"]).clip(&pack, "attack").unwrap().name(), "slash");
    assert_eq!(pack.item("gold greatsword").unwrap().properties["price"], 900);
    assert_eq!(pack.item("crown").unwrap().layers[1].mask.as_ref().unwrap().slots, ["hair"]);
    assert!(pack.item("crown-mask").is_err());
    let guard = &pack.def().templates[0].state;
    assert_eq!(guard.wear.get("greatsword").unwrap().dyes.get("metal"), Some(&"iron".into()));
}

#[test]
fn poses_choose_order_and_place_parts() {
    let images =
        [("figures/ogre.png", 32, 16), ("figures/ogre-mask.png", 32, 16), ("crowns/tin.png", 8, 8)];
    let pack = load(reference(2), &images);
    assert_eq!(items(&pack), ["body/ogre", "crown/tin"]);
    let ogre = wearing(&pack, &["tin"]);
    let [torso, arm, fist, crown] =
        ["figures/ogre.png#0", "figures/ogre.png#1", "figures/ogre.png#2", "crowns/tin.png#0"];
    assert_eq!(drawn(&pack, &ogre, "punch", "right", 0), [torso, arm, crown]);
    assert_eq!(drawn(&pack, &ogre, "punch", "right", 1), [torso, crown, fist]);
    let hit = |direction, frame| {
        let pose = pack.pose("punch", direction).unwrap().with_frame(frame);
        ogre.socket(&pack, &pose, "hit").map(|socket| socket.rect())
    };
    assert_eq!(hit("right", 0), None);
    assert_eq!(hit("right", 1), Some(Rect::new(8, -13, 8, 8)));
    assert_eq!(hit("left", 1), Some(Rect::new(-16, -13, 8, 8)));
    assert!(matches!(pack.def().sheets[0].outline, Some(OutlineMask::Sidecar(_))));
    assert_eq!(pack.clip("punch").unwrap().duration().as_millis(), 280);
}

#[test]
fn plain_animations_are_cut_by_count_or_by_cell() {
    let pack = load(
        reference(3),
        &[("props/torch.png", 32, 16), ("props/chest.png", 48, 16), ("props/rock.png", 9, 9)],
    );
    let counts = ["torch", "chest", "rock"].map(|name| pack.animation(name).unwrap().frame_count());
    assert_eq!(counts, [4, 3, 1]);
    assert_eq!(
        pack.def().animations.iter().map(|a| a.pivot).collect::<Vec<_>>(),
        [[4, 16], [8, 14], [4, 9]]
    );
}

#[test]
fn margins_transposition_and_places_in_a_shared_sheet_pick_the_right_cells() {
    let manifest = r#"format = 1
        cell = 4
        directions = ["down", "up"]
        actions = { idle = 1, walk = { frames = 2, row = 0, column = 1 }, sit = { from = "walk", frames = [1] } }
        [slots]
        a = { files = "a.png", margin = 1, spacing = 2, required = true }
        b = { files = "b.png", transposed = true, required = true, cell = 8 }"#;
    let pack = load(manifest, &[("a.png", 18, 12), ("b.png", 16, 24)]);
    let look = |action, frame| drawn(&pack, &Character::new(), action, "up", frame);
    assert_eq!(look("idle", 0), ["a.png#3", "b.png#1"]);
    assert_eq!(look("walk", 1), ["a.png#5", "b.png#5"]);
    assert_eq!(look("sit", 0), look("walk", 1));
    let pivots = ["a", "b"].map(|item| pack.item(item).unwrap().layers[0].art[0].pivot);
    assert_eq!(pivots, [[2, 4], [4, 6]], "larger cells keep the same centre");
}

#[test]
fn an_action_without_a_count_takes_that_of_most_of_its_art() {
    let manifest = "format = 1\ncell = 2\nactions = ['walk']\nslots.a = '{item}/{action}.png'";
    let pack = load(manifest, &[("a/walk.png", 6, 2), ("b/walk.png", 6, 2), ("c/walk.png", 8, 2)]);
    assert_eq!(pack.clip("walk").unwrap().frame_count(), 3);
    assert_eq!(pack.item("c").unwrap().layers[0].art[0].frames, Frames::Run { first: 0, count: 4 });
}

#[test]
fn the_way_a_manifest_was_saved_or_typed_changes_nothing() {
    let manifest = "format = 1\ncell = 2\nactions = ['Walk']\n\
        palettes.dye = { file = 'inks/dye.hex', names = ['Crème, [pale]'] }\n\
        palettes.ink.colors = { a = '#aabbcc' }\n\
        slots.top = 'Clothes [new]/{item}/{action}.png'\nitems.'Café, [2]'.label = 'x'\n";
    let def = |manifest: String, image: &str| {
        let files = MemoryFiles::new().with("pack.toml", manifest).with("inks/dye.hex", "abc");
        let mut def = loader(files.with(image, png(2, 2))).load().unwrap().def().clone();
        def.images[0].path = def.images[0].file().to_lowercase().into();
        def
    };
    let image = "Clothes [new]/Café, [2]/Walk.png";
    let clean = def(manifest.into(), image);
    assert_eq!(clean.items[0].name, "Café, [2]");
    assert_eq!(clean.palettes[0].entries[0].paint, Paint::Color(Color::hex(0xAABBCC)));
    for manifest in [
        format!("\u{feff}{}", manifest.replace('\n', "\r\n")),
        manifest.replace('/', "\\"),
        manifest.replace("#aabbcc", "ABC"),
        manifest.replace("inks/dye", "./Inks/Dye"),
        manifest.replace('é', "e\u{301}"),
    ] {
        assert_eq!(def(manifest, image), clean);
    }
    for image in
        [image.replace("png", "PNG"), image.replace('é', "e\u{301}"), image.replace("Walk", "walk")]
    {
        assert_eq!(def(manifest.into(), &image), clean);
    }
}

#[test]
fn a_mod_adds_items_and_colours_and_replaces_files() {
    let base = "format = 1\ncell = 2\nactions = ['walk']\npalettes.ink.colors.red = 'f00'\n\
        slots.hat = 'hats/{item}.png'\ncredits = { authors = 'Base' }";
    let over = "format = 1\nextends = '../base'\npalettes.ink.colors.blue = '00f'\ncredits = { authors = 'Mod' }";
    let files = MemoryFiles::new()
        .with("base/pack.toml", base)
        .with("base/hats/cap.png", png(2, 2))
        .with("base/hats/fez.png", png(2, 2))
        .with("mod/pack.toml", over)
        .with("mod/hats/fez.png", png(4, 2))
        .with("mod/hats/wig.png", png(2, 2));
    let pack = spritedoll_pack::Loader::from_files(files, "mod").load().unwrap();
    assert_eq!(items(&pack), ["hat/cap", "hat/fez", "hat/wig"]);
    assert_eq!(pack.def().palettes[0].entries.len(), 2);
    let images = pack.def().images.iter().map(|image| {
        format!(
            "{} {} {}",
            image.path,
            image.size[0],
            pack.def().credits[image.credits[0] as usize].authors[0]
        )
    });
    assert_eq!(
        images.collect::<Vec<_>>(),
        ["hats/fez.png 4 Mod", "hats/wig.png 2 Mod", "hats/cap.png 2 Base"]
    );
}

#[test]
fn the_revised_lpc_manifest_finds_every_sheet() {
    let Some(art) = spritedoll_testkit::shared_art("lpc-revised") else { return };
    let manifest = spritedoll_testkit::repository().join("examples/packs/lpc-revised");
    let (pack, warnings) =
        spritedoll_pack::Loader::new(&manifest).with_art(art).load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    let slots = pack
        .def()
        .slots
        .iter()
        .map(|slot| pack.def().items.iter().filter(|i| i.slot == slot.name).count());
    assert_eq!(slots.collect::<Vec<_>>(), [2, 2, 7, 2, 9, 2, 1, 3, 1, 2, 7, 18, 6, 2, 2, 1]);
    let error = spritedoll_pack::open(manifest).unwrap_err();
    assert_eq!(error.problems().len(), 1);
    assert!(error.to_string().contains("--art"), "{error}");
}

#[test]
fn an_atlas_names_the_parts_that_poses_choose() {
    let manifest = "format = 1\nposes.jab = [{ at = 'arm', part = 'fist' }]\nactions.punch.poses = 'jab'\n\
        slots.arm = { files = '{item}.json', parts = true, at = 'arm', required = true }";
    let frame =
        |name, x| format!(r#""{name}.png": {{ "frame": {{ "x": {x}, "y": 0, "w": 2, "h": 2 }} }}"#);
    let json = format!(r#"{{ "frames": {{ {}, {} }} }}"#, frame("palm", 0), frame("fist", 2));
    let files =
        |manifest: &str| files(manifest, &[("ogre.png", 4, 2)]).with("ogre.json", json.clone());
    let pack = loader(files(manifest)).load().unwrap();
    assert_eq!(drawn(&pack, &Character::new(), "punch", "down", 0), ["ogre.png#1"]);
    let report = loader(files(&manifest.replace("fist", "claw"))).check();
    assert_eq!(
        report.problems().iter().map(|problem| problem.code).collect::<Vec<_>>(),
        ["missing-part"]
    );
}

#[test]
fn a_flat_palette_is_grouped_into_named_ramps() {
    let manifest = "format = 1\npalettes.cloth = { file = 'cloth.hex', ramp = 2, names = ['grey', 'red'] }\n\
        channels.cloth.source = 'grey'";
    let pack = loader(files(manifest, &[]).with("cloth.hex", "444\n888\n400\n800")).load().unwrap();
    assert_eq!(pack.def().channels[0].source, [0x444444, 0x888888].map(Color::hex));
    assert_eq!(
        pack.def().palettes[0].entries[1].paint.colors(),
        [0x440000, 0x880000].map(Color::hex)
    );
}

#[test]
fn a_file_past_a_limit_is_refused_and_never_cut_short() {
    let files =
        files("format = 1\npalettes.ink = 'ink.hex'", &[]).with("ink.hex", "ff0000\n".repeat(9));
    let load = |file_bytes, text_bytes| {
        let mut limits = spritedoll_pack::Limits::default();
        (limits.file_bytes, limits.text_bytes) = (file_bytes, text_bytes);
        loader(files.clone()).with_limits(limits).load()
    };
    assert_eq!(load(13, 63).unwrap().def().palettes[0].entries.len(), 9);
    assert_eq!(load(63, 62).unwrap_err().problems()[0].code, "limit");
}
