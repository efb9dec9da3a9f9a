//! Files that users stored with an earlier release, in `tests/version-2` and `version-4`. They must open whole.

use spritedoll_resolve::Character;

use super::*;

fn stored() -> Desk {
    let desk = Desk::new();
    for folder in ["tests/version-2", "tests/version-4"] {
        copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &desk.path(""));
    }
    desk
}

const TOWNS: [&str; 4] = ["town", "version-3.sdoll", "split/version-3.sdoll", "version-4.sdoll"];

#[track_caller]
fn draws(desk: &Desk, line: &str, expected: &str) {
    assert_eq!(desk.ok(&format!("bake {line} -o out.png")).1, "", "{line}");
    assert!(desk.picture("out.png") == desk.picture(&format!("expected/{expected}.png")), "{line}");
}

#[test]
fn bundles_a_mod_moves_and_what_init_learned_draw_as_they_did() {
    let desk = stored();
    let versions = ["version-2", "version-3", "mod", "version-4"]
        .map(|it| desk.read(&format!("{it}.sdoll"))[8]);
    assert_eq!(versions, [2, 3, 3, 4]);
    for town in TOWNS {
        draws(&desk, &format!("{town} --character stout.save.json"), "stout");
        draws(&desk, &format!("{town} --wear hood=navy --mount pony"), "rider");
        draws(&desk, &format!("{town} --mod mod.sdoll --wear crown=jade"), "crown");
    }
    for pack in ["guessed", "version-2.sdoll"] {
        draws(&desk, &format!("{pack} --wear bob=blue"), "blue");
        draws(&desk, &format!("{pack} --wear bob=ruby"), "ruby");
        assert!(desk.ok(&format!("credits {pack} --wear bob=blue")).0.contains("A colourist"));
    }
    assert!(desk.ok("init guessed --update").0.contains("Nothing is new"));
}

#[test]
fn a_save_and_a_wire_form_of_version_2_are_one_character_and_are_written_back_the_same() {
    let desk = stored();
    let (save, wire) = (desk.text("stout.save.json").replace('\r', ""), desk.read("stout.wire"));
    let stout = spritedoll_save::from_json(&save).unwrap();
    assert_eq!(wire[0], 2);
    for town in TOWNS {
        let pack = spritedoll_pack::open(desk.path(town)).unwrap();
        assert_eq!(spritedoll_save::decode(&pack, &wire).unwrap(), stout);
        assert_eq!(spritedoll_save::encode(&pack, &stout), wire);
        assert_eq!(spritedoll_save::to_json(&pack, &stout), save);
    }
}

#[test]
fn stable_seeds_give_whom_they_gave() {
    let desk = stored();
    let seeds: Value = serde_json::from_slice(&desk.read("seeds.json")).unwrap();
    for town in TOWNS {
        let pack = spritedoll_pack::open(desk.path(town)).unwrap();
        let saves = |all: Vec<Character>| -> Value {
            let saves = all.iter().map(|it| spritedoll_save::to_json(&pack, it));
            saves.map(|save| serde_json::from_str::<Value>(&save).unwrap()).collect()
        };
        let anyone = (5..29).map(|seed| Character::random(&pack, seed));
        assert_eq!(saves(anyone.collect()), seeds["any"]);
        assert_eq!(saves(Character::crowd(&pack, "watch", 6, 5).unwrap()), seeds["watch"]);
    }
}
