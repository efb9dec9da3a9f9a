//! What each part of an Aseprite file comes to.

mod common;

use common::sprite::Sprite;
use common::*;
use spritedoll_model::Rect;
use spritedoll_pack::MemoryFiles;
use spritedoll_resolve::Character;

/// A pack whose body is the whole sprite.
fn ruled(keys: &str, sprite: &Sprite) -> MemoryFiles {
    let rule = "slots.body = { files = 'walk.ase', required = true }";
    files(&format!("format = 1\n{keys}\n{rule}"), &[]).with("walk.ase", sprite.bytes())
}

#[test]
fn the_layers_of_an_item_are_flattened_with_every_blend_mode() {
    // From screen on, by the formulas of the W3C's Compositing and Blending, and the last three by their names.
    let expected: [[u8; 3]; 17] = [
        [213, 203, 136],
        [171, 133, 28],
        [60, 100, 30],
        [200, 170, 120],
        [255, 255, 57],
        [21, 22, 0],
        [94, 152, 28],
        [177, 120, 28],
        [140, 70, 90],
        [166, 137, 122],
        [12, 182, 105],
        [173, 108, 63],
        [51, 161, 111],
        [209, 109, 39],
        [255, 255, 150],
        [140, 0, 0],
        [255, 150, 64],
    ];
    for (mode, expected) in (2..).zip(expected) {
        let sprite = Sprite::new(&[100]).layer("fill", 0).layer("shade", mode);
        let sprite = sprite.cel(0, 0, &[200, 100, 30, 255]).cel(0, 1, &[60, 170, 120, 255]);
        let files = ruled("actions = ['idle']", &sprite);
        assert_eq!(problems(files.clone()), [""; 0]);
        let pack = loader(files).load().unwrap();
        let [image] = &pack.def().images[..] else { panic!("mode {mode} is not flattened") };
        let pixel = pack.source().load(image).unwrap().unwrap();
        assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{mode}: {pixel:?}");
    }
}

#[test]
fn flattening_equals_aseprites_own_export() {
    let Some(art) = spritedoll_testkit::shared_art("aseprite") else { return };
    for name in ["blend_normal", "blend_multiply"] {
        let bytes = std::fs::read(art.join(format!("{name}.aseprite"))).unwrap();
        let file = spritedoll_import::Aseprite::read(&bytes, &Default::default()).unwrap();
        let flat = file.flatten(&Vec::from_iter(0..file.layers.len()), 0).unwrap();
        let expected = image::open(art.join(format!("{name}.png"))).unwrap().into_rgba8();
        for (x, y, pixel) in expected.enumerate_pixels().filter(|(.., pixel)| pixel[3] != 0) {
            assert_eq!(flat.pixel(x, y), pixel.0, "{name} at {x}, {y}");
        }
    }
}

#[test]
fn what_would_reach_from_one_item_to_another_is_reported() {
    let sprite = Sprite::new(&[100, 100]).layer("arm", 0).layer("glow", 2);
    let sprite = sprite.cel(0, 0, &color(0)).cel(0, 1, &color(1)).link(1, 0, 1);
    let manifest =
        "format = 1\nactions = ['idle']\nslots.a = { files = 'a.ase', inside = '{item}' }";
    let found = problems(files(manifest, &[]).with("a.ase", sprite.bytes())).join("\n");
    assert!(found.contains("z-index of layer \"arm\"") && found.contains("\"screen\""), "{found}");
}

#[test]
fn a_tag_within_another_narrows_it() {
    let keys = "directions = ['down', 'up']\nactions = ['idle', 'walk']";
    let ways = [("down", 0, 0, 0), ("up", 1, 1, 0), ("down", 2, 3, 0), ("up", 4, 5, 0)];
    let by_action = [&[("idle", 0, 1, 0), ("walk", 2, 5, 0)], &ways[..]].concat();
    let by_direction = [
        ("down", 0, 2, 0),
        ("idle", 0, 0, 0),
        ("walk", 1, 2, 0),
        ("up", 3, 5, 0),
        ("idle", 3, 3, 0),
        ("walk_up", 4, 5, 0),
    ];
    for (tags, down) in [(&by_action[..], "2 3"), (&by_direction, "1 2")] {
        let files = ruled(keys, &Sprite::counting(&[100; 6]).tags(tags));
        assert_eq!(problems(files.clone()), [""; 0]);
        let pack = loader(files).load().unwrap();
        assert_eq!(
            ["down", "up"].map(|way| shown(&pack, &Character::new(), "walk", way)),
            [down, "4 5"]
        );
    }
}

#[test]
fn a_tag_may_repeat_the_action_in_its_files_name_and_one_that_names_nothing_is_reported() {
    let sprite = Sprite::counting(&[100; 3]).tags(&[
        ("walk_down", 0, 0, 0),
        ("walk_up", 1, 1, 0),
        ("wip", 2, 2, 0),
    ]);
    let manifest = "format = 1\ndirections = ['down', 'up']\nactions = ['walk']\n\
        slots.body = { files = '{action}.ase', required = true }";
    let files = files(manifest, &[]).with("walk.ase", sprite.bytes());
    assert_eq!(
        problems(files.clone()),
        ["unused-tag: some tags name no action or direction: \"wip\""]
    );
    assert_eq!(shown(&loader(files).load().unwrap(), &Character::new(), "walk", "up"), "1");
}

#[test]
fn a_linked_cel_takes_the_palette_of_its_own_frame() {
    let palette = |sprite: Sprite, frame, n| {
        sprite.chunk(frame, &[0x2019, 2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0], &color(n))
    };
    let mut sprite = palette(Sprite::new(&[100; 3]), 0, 7).layer("Body", 0).cel(0, 0, &[1]);
    sprite.header[12] = 8;
    let sprite = palette(sprite.link(1, 0, 0), 2, 8).link(2, 0, 0);
    let pack = loader(
        ruled("actions = ['idle']", &sprite).with("pack.toml", "format = 1\nimport = 'walk.ase'"),
    )
    .load()
    .unwrap();
    assert_eq!(shown(&pack, &Character::new(), "timeline", "down"), "7 7 8");
    assert_eq!(pack.def().images.len(), 2);
}

#[test]
fn events_and_slices_carry_over_through_a_rule() {
    let sprite = Sprite::counting(&[100; 4]).user_data(3, "Event: step; event:dust");
    let sprite = sprite.tags(&[("walk", 1, 3, 0)]).user_data(0, "event:go");
    let sprite = sprite.slice("hit", &[[2, 5, 0, 2, 3]]);
    let pack = loader(ruled("actions.walk.frames = [0, 2]", &sprite)).load().unwrap();
    let events = pack.def().actions[0].playback.events.iter();
    let events: Vec<String> = events.map(|it| format!("{} {}", it.frame, it.name)).collect();
    assert_eq!(events, ["0 go", "1 dust", "1 step"]);
    let hit = |frame| {
        let pose = pack.pose("walk", "down").unwrap().with_frame(frame);
        Character::new().socket(&pack, &pose, "hit").map(|socket| socket.rect())
    };
    assert_eq!([hit(0), hit(1)], [None, Some(Rect::new(5, -1, 2, 3))]);
}

#[test]
fn what_is_not_honoured_is_reported_by_name() {
    let mut sprite = Sprite::new(&[100]).chunk(0, &[0x2007, 2, 0], &[]).chunk(0, &[0x2099], &[]);
    sprite = sprite.layer("Body", 0).user_data(0, "redo").cel(0, 0, &color(0));
    sprite = sprite.chunk(0, &[0x2020, 4, 0], &[]).tags(&[("idle", 0, 0, 0)]);
    sprite.header[34..36].copy_from_slice(&[2, 1]);
    let found = problems(ruled("actions = ['idle']", &sprite));
    let words = ["2:1", "ICC", "0x2099", "user data is not read: layer `Body`", "properties"];
    assert_eq!(found.len(), words.len(), "{found:?}");
    assert!(found.iter().zip(words).all(|(it, word)| it.contains(word)), "{found:?}");
}

#[test]
fn a_source_ramp_that_repeats_a_colour_is_reported() {
    let manifest = "format = 1\npalettes.skin.colors = { a = ['111', '222', '111'], b = ['333', '444', '555'] }\n\
        channels.skin.source = 'a'";
    let (_, warnings) = loader(files(manifest, &[])).load_with_warnings().unwrap();
    assert!(warnings[0].message.contains("#111111 twice"), "{warnings:?}");
}

#[test]
fn each_direction_plays_as_its_own_tag_does_and_a_mirrored_one_as_its_source() {
    let keys = "directions = { down = {}, right = {}, left.mirror = 'right' }\n\
        actions = { walk = {}, run = { from = 'walk', fps = 20 } }";
    let sprite =
        Sprite::counting(&[100; 5]).tags(&[("walk_down", 0, 1, 0), ("walk_right", 2, 4, 1)]);
    let pack = loader(ruled(keys, &sprite)).load().unwrap();
    let steps = |action, way| {
        let clip = pack.pose(action, way).unwrap().clip(&pack).unwrap();
        Vec::from_iter(clip.steps().map(|(frame, _)| frame))
    };
    assert_eq!([steps("walk", "down"), steps("run", "down")], [[0, 1]; 2]);
    assert_eq!([steps("walk", "right"), steps("walk", "left")], [[2, 1, 0]; 2]);
}

#[test]
fn a_file_that_times_an_action_differently_is_reported() {
    let [body, hat] = [100, 150].map(|ms| Sprite::counting(&[ms]).tags(&[("idle", 0, 0, 0)]));
    let found = |action: &str| {
        problems(
            ruled(&format!("{action}\nslots.hat = 'hat.ase'"), &hat).with("hat.ase", body.bytes()),
        )
    };
    assert!(found("actions = ['idle']")[0].contains("than in \"hat.ase\""));
    assert_eq!(found("actions.idle.fps = 5"), [""; 0]);
}

#[test]
fn a_layer_that_is_named_as_a_mask_or_a_map_goes_with_its_art_and_is_none_itself() {
    let pixels = [[200, 200, 200, 255], [255, 0, 0, 255], [90, 128, 240, 255], [1, 2, 3, 255]];
    let layers = ["coat", "Coat_C", "coat_n", "scarf_n"].into_iter().zip(&pixels).zip(0..);
    let sprite =
        layers.fold(Sprite::new(&[100]), |all, ((name, it), at)| all.layer(name, 0).cel(0, at, it));
    let manifest =
        "format = 1\nimport = 'a.ase'\ndye_mask = '{file}_c.png'\nnormal_map = '{file}_n.png'";
    let pack = loader(files(manifest, &[]).with("a.ase", sprite.bytes())).load().unwrap();
    let def = pack.def();
    assert_eq!(Vec::from_iter(def.items.iter().map(|it| it.name.as_str())), ["coat", "scarf_n"]);
    let load = |at: u32| pack.source().load(&def.images[at as usize]).unwrap().unwrap();
    let companions = def.sheets[def.items[0].layers[0].art[0].sheet as usize].companions;
    let wanted = [Some(pixels[1].to_vec()), Some(pixels[2].to_vec()), None];
    assert_eq!(companions.to_array().map(|it| it.map(load)), wanted);
}
