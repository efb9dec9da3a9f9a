//! Displacement maps, in the convention of Space Station 14.

use super::*;

const MANIFEST: &str = "format = 1\ncell = 4\nactions = { idle = 2, run = 3 }\n\
    directions = { down = {}, right = {}, left.mirror = 'right' }\n\
    slots.shirt = { files = 'shirt/{action}.png', required = true }\n\
    slots.hat = 'hats/{item}.png'\n[traits.build]\nslim = {}\n\
    stout.displace = { files = 'MAP', slots = 'shirt' }\n";

/// Every pixel has a colour of its own.
fn art(columns: u32, rows: u32, blue: u8) -> RgbaImage {
    RgbaImage::from_fn(4 * columns, 4 * rows, |x, y| [x as u8 * 9, y as u8 * 9, blue, 255].into())
}

/// Differs from cell to cell, reads past each edge of a cell, and erases one pixel in seven.
fn map(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let alpha = if (x + y) % 7 == 3 { 0 } else { 255 };
        [127 + (x + y / 4) % 3, 127 + (y + x / 4) % 3, 77, alpha].map(|it| it as u8).into()
    })
}

/// What the convention says, with `place` giving each pixel's place in the map.
fn displaced(
    art: &RgbaImage,
    map: &RgbaImage,
    place: impl Fn(u32, u32) -> (u32, u32),
) -> RgbaImage {
    RgbaImage::from_fn(art.width(), art.height(), |x, y| {
        let [red, green, _, alpha] = map[place(x, y)].0.map(u32::from);
        match ((x % 4 + red).wrapping_sub(128), (y % 4 + green).wrapping_sub(128), alpha) {
            (dx @ 0..4, dy @ 0..4, 255) => art[(x / 4 * 4 + dx, y / 4 * 4 + dy)],
            _ => [0; 4].into(),
        }
    })
}

fn desk(files: &str) -> Desk {
    let desk = Desk::new();
    desk.write("w/pack.toml", MANIFEST.replace("MAP", files));
    desk.save("w/shirt/idle.png", &art(2, 2, 1));
    desk.save("w/shirt/run.png", &art(3, 2, 2));
    desk.save("w/hats/cap.png", &art(3, 4, 3));
    desk
}

/// The rows of the drawn directions, once it is seen that the mirrored one follows.
#[track_caller]
fn running(desk: &Desk, options: &str) -> RgbaImage {
    desk.ok(&format!("bake {options} --action run -o run.png"));
    let all = desk.picture("run.png");
    let right = image::imageops::flip_horizontal(&crop(&all, [4, 4, 4, 4]));
    assert_eq!(crop(&all, [4, 8, 4, 4]), right);
    crop(&all, [0, 0, 12, 8])
}

#[test]
fn a_map_is_one_picture_for_each_direction_or_a_whole_sheet() {
    type Place = fn(u32, u32) -> (u32, u32);
    let cases: [(&str, u32, u32, Place); 4] = [
        ("one for all", 4, 4, |x, y| (x % 4, y % 4)),
        ("a column", 4, 8, |x, y| (x % 4, y)),
        ("a row", 8, 4, |x, y| (x % 4 + y / 4 * 4, y % 4)),
        ("every action", 12, 16, |x, y| (x, y + 8)),
    ];
    for (case, width, height, place) in cases {
        let (desk, map) = (desk("map.png"), map(width, height));
        desk.save("w/map.png", &map);
        assert_eq!(
            running(&desk, "w --trait build=stout"),
            displaced(&art(3, 2, 2), &map, place),
            "{case}"
        );
        assert_eq!(running(&desk, "w"), art(3, 2, 2), "{case}");
        desk.ok("check w --deny-warnings");
    }
}

#[test]
fn maps_may_be_a_file_for_each_action_or_direction_and_go_into_bundles() {
    let by_action = desk("maps/{action}.png");
    by_action.save("w/maps/run.png", &map(12, 8));
    assert!(by_action.ok("check w").0.contains("there is no map for action \"idle\""));
    by_action.ok("bundle w -o w.sdoll");
    let expected = displaced(&art(3, 2, 2), &map(12, 8), |x, y| (x, y));
    assert_eq!(running(&by_action, "w.sdoll --trait build=stout"), expected);

    let by_direction = desk("maps/{direction}.png");
    by_direction.save("w/maps/down.png", &crop(&map(4, 8), [0, 0, 4, 4]));
    by_direction.save("w/maps/right.png", &crop(&map(4, 8), [0, 4, 4, 4]));
    let expected = displaced(&art(3, 2, 2), &map(4, 8), |x, y| (x % 4, y));
    assert_eq!(running(&by_direction, "w --trait build=stout"), expected);
}

#[test]
fn other_slots_and_art_drawn_for_the_body_are_left_alone() {
    let desk = desk("map.png");
    desk.save("w/map.png", &map(4, 4));
    assert_eq!(
        running(&desk, "w --trait build=stout --wear cap"),
        crop(&art(3, 4, 3), [0, 8, 12, 8])
    );
    let own = "[[layers]]\nslot = 'shirt'\nfiles = '{build}/{action}.png'\n";
    desk.write("w/pack.toml", MANIFEST.replace("MAP", "map.png") + own);
    desk.save("w/stout/run.png", &art(3, 2, 9));
    assert_eq!(running(&desk, "w --trait build=stout"), art(3, 2, 9));
}

#[test]
fn a_placed_part_is_bent_where_it_lies_and_may_leave_its_rectangle() {
    let desk = Desk::new();
    desk.write(
        "w/pack.toml",
        "format = 1\ncell = 4\npivot = [0, 0]\nactions.idle = 2\ntracks.head = [[0, 0], [2, 2]]\n\
         slots.hat = { files = 'hat.png', still = true, at = 'head', required = true }\n\
         traits.build.stout.displace = { files = 'map.png', slots = 'hat' }",
    );
    desk.save("w/hat.png", &RgbaImage::from_pixel(1, 1, [9, 9, 9, 200].into()));
    // The top half moves right, and the bottom half down at half its opacity.
    let pixel = |_, y| if y < 2 { [127, 128, 0, 255] } else { [128, 127, 0, 128] }.into();
    desk.save("w/map.png", &RgbaImage::from_fn(4, 4, pixel));
    desk.ok("bake w --metadata -o hat.png");
    let sheet: Value = serde_json::from_slice(&desk.read("hat.json")).unwrap();
    let [x, y] = ["x", "y"]
        .map(|it| sheet["meta"]["slices"][0]["keys"][0]["pivot"][it].as_u64().unwrap() as u32);
    let picture = desk.picture("hat.png");
    let drawn = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let drawn = Vec::from_iter(drawn.map(|(at_x, at_y, pixel)| (at_x - x, at_y - y, pixel[3])));
    assert_eq!(drawn, [(1, 0, 200), (picture.width() / 2 + 2, 3, 100)]);
}

#[test]
fn a_map_of_the_wrong_size_is_refused_with_the_right_ones() {
    for [width, height] in [[5, 8], [4, 9], [3, 3], [12, 8], [8, 16], [16, 32]] {
        let desk = desk("map.png");
        desk.save("w/map.png", &map(width, height));
        let size = format!("the map \"map.png\" is {width}x{height}");
        let words = ["w/pack.toml:9", &size, "make it 4x8 for one picture a direction, or 12x16"];
        desk.fails("check w", &words);
        desk.fails("bake w -o x.png", &words);
    }
    desk("map.png").fails("check w", &["w/pack.toml:9", "no file matches \"map.png\""]);
}

#[test]
fn the_towns_dwarves_wear_every_human_garment_and_no_seed_gives_one() {
    let town = spritedoll_testkit::repository().join("examples/packs/town");
    let pack = spritedoll_pack::open(&town).unwrap();
    assert!(
        !pack
            .def()
            .images
            .iter()
            .any(|it| it.file().contains("dwarf") && it.file() != "maps/dwarf.png")
    );
    let mut renderer = spritedoll_render::Renderer::new();
    for seed in 0..40 {
        let mut character = spritedoll_resolve::Character::random(&pack, seed);
        assert_ne!(*character.state().traits.get("species").unwrap(), "dwarf");
        character.set_trait(&pack, "species", "human").unwrap();
        let mut bounds = |character: &spritedoll_resolve::Character| {
            let mut layers = spritedoll_model::Layers::new();
            character.layers(&pack, &pack.pose("idle", "up").unwrap(), &mut layers);
            let figure =
                spritedoll_model::Figure::new(&pack, &layers, &spritedoll_model::Effects::NONE);
            (layers.len(), renderer.bounds(&figure).unwrap().y)
        };
        let (layers, top) = bounds(&character);
        character.set_trait(&pack, "species", "dwarf").unwrap();
        assert_eq!(bounds(&character), (layers, top + 3), "seed {seed}");
    }
}

#[test]
fn a_mod_of_a_bundle_has_its_new_and_its_redrawn_art_displaced_too() {
    let desk = Desk::of_input("mod-replacement-misses-displaced");
    desk.write("mod/hats/fez.png", desk.read("mod/hats/cap.png"));
    desk.write("mod/pack.toml", desk.text("mod/pack.toml") + "slots.hat = 'hats/{item}.png'");
    desk.ok("bundle art -o game.sdoll");
    desk.ok("bundle mod --over game.sdoll -o mod.sdoll");
    assert_eq!(desk.read("game.sdoll")[8], 4);
    let changes = spritedoll_pack::open(desk.path("mod.sdoll")).unwrap();
    assert!(
        changes.def().images.iter().all(|it| it.file() != "body.png")
            && changes.def().maps.is_empty()
    );
    let stout = |line: &str| {
        desk.ok(&format!("bake {line} --trait build=stout -o out.png"));
        desk.picture("out.png")
    };
    let red = stout("art --wear cap");
    copy_folder(&desk.path("mod/hats"), &desk.path("art/hats"));
    let blue = stout("art --wear cap");
    assert!(red != blue && stout("game.sdoll --wear cap") == red);
    for hat in ["cap", "fez"] {
        assert!(stout(&format!("game.sdoll --mod mod.sdoll --wear {hat}")) == blue, "{hat}");
    }

    desk.write("bent/pack.toml", "format = 1\nextends = ['../game.sdoll', '../mod.sdoll']");
    for map in ["bent/m.png", "art/m.png"] {
        desk.save(map, &RgbaImage::from_pixel(16, 16, [128, 126, 0, 255].into()));
    }
    desk.ok("bundle game.sdoll --mod mod.sdoll -o both.sdoll");
    desk.ok("bundle bent --over both.sdoll -o bent.sdoll");
    assert!(
        stout("game.sdoll --mod mod.sdoll --mod bent.sdoll --wear fez") == stout("art --wear fez")
    );
}

#[test]
fn a_mod_that_redraws_what_an_old_bundle_displaced_must_name_the_map() {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2"), &desk.path(""));
    let manifest = "format = 1\nextends = '../version-3.sdoll'\n";
    desk.write("m/pack.toml", manifest);
    for folder in ["m", "town"] {
        desk.write(&format!("{folder}/hats/cap/idle.png"), desk.read("town/hats/hood/idle.png"));
    }
    desk.fails("check m --root .", &["m/hats/cap/idle.png", "bundle the game again"]);
    desk.write("m/own.png", desk.read("town/stout.png"));
    desk.write(
        "m/pack.toml",
        format!("{manifest}traits.build.stout.displace = {{ files = 'own.png', slots = 'hat' }}"),
    );
    let [modded, whole] = ["m --root .", "town"].map(|pack| {
        desk.ok(&format!("bake {pack} --trait build=stout --wear cap -o out.png"));
        desk.picture("out.png")
    });
    assert!(modded == whole);
}

#[test]
fn the_maps_of_several_traits_apply_in_turn() {
    let desk = desk("map.png");
    let second = "[traits.age]\nyoung = {}\nold.displace = { files = 'old.png', slots = 'shirt' }\n\
        ancient.fallback = 'old'\n";
    desk.write("w/pack.toml", desk.text("w/pack.toml") + second);
    let (first, second) = (map(4, 4), image::imageops::rotate90(&map(4, 4)));
    desk.save("w/map.png", &first);
    desk.save("w/old.png", &second);
    let through = |art: &RgbaImage, map| displaced(art, map, |x, y| (x % 4, y % 4));
    assert_eq!(running(&desk, "w --trait age=old"), through(&art(3, 2, 2), &second));
    let both = through(&through(&art(3, 2, 2), &first), &second);
    assert_eq!(running(&desk, "w --trait age=ancient --trait build=stout"), both);
}

#[test]
fn sixteen_traits_with_a_map_each_make_few_images_and_name_their_limit() {
    let desk = Desk::of_input("displace-many-traits-hang");
    let pack = spritedoll_pack::open(desk.path("art")).unwrap();
    assert!(pack.def().images.len() < 10 && pack.def().items[0].layers[0].art.len() < 4096);
    let left = |traits: &[u32]| {
        let options = String::from_iter(traits.iter().map(|it| format!(" --trait t{it}=b")));
        desk.ok(&format!("bake art {options} -o out.png"));
        desk.picture("out.png").enumerate_pixels().filter(|it| it.2[3] > 0).map(|it| it.0).min()
    };
    assert_eq!([&[][..], &[15], &[0, 9], &[1, 5, 8, 15]].map(left), [5, 4, 3, 1].map(Some));
    let five = String::from_iter((0..5).map(|it| format!(" --trait t{it}=b")));
    desk.fails(&format!("bake art {five} -o out.png"), &["more than 4", "limit"]);
    assert!(
        (0..50).all(|seed| spritedoll_resolve::Character::random(&pack, seed)
            .misfits(&pack)
            .is_empty())
    );
}
