//! A seed is a lasting name for a character.

use spritedoll_resolve::Character;

use super::*;

const SEEDS: u64 = 120;

/// What each seed looks like, with its save.
fn people(loader: spritedoll_pack::Loader) -> Vec<(Vec<u8>, String)> {
    let (pack, mut renderer) = (loader.load().unwrap(), spritedoll_render::Renderer::new());
    let all = (0..SEEDS).map(|seed| Character::random(&pack, seed)).map(|it| {
        (renderer.portrait(&pack, &it).unwrap().to_rgba(), spritedoll_save::to_json(&pack, &it))
    });
    all.collect()
}

fn of(desk: &Desk, pack: &str) -> Vec<(Vec<u8>, String)> {
    people(spritedoll_pack::Loader::new(desk.path(pack)))
}

#[test]
fn new_hair_changes_only_those_who_get_it_whatever_the_manifest_says() {
    let desk = Desk::of_input("init-seeds-unstable-by-default");
    desk.ok("init art");
    let (before, manifest) = (of(&desk, "art"), desk.text("art/pack.toml"));
    for flag in [true, false] {
        desk.write("art/pack.toml", format!("stable_seeds = {flag}\n{manifest}"));
        assert!(of(&desk, "art") == before);
        desk.ok("check art --deny-warnings");
    }
    copy_folder(&desk.path("later"), &desk.path("art"));
    desk.ok("init art --update");
    let changed = Vec::from_iter(of(&desk, "art").into_iter().zip(before).filter(|(a, b)| a != b));
    assert!(!changed.is_empty() && changed.iter().all(|(now, _)| now.1.contains("newest")));
}

#[test]
fn a_duplicate_file_changes_nobody() {
    for duplicates in [
        &[("long_red", "long_crimson")][..],
        &[("bob_blue", "bob_azure"), ("long_grey", "long_ash")],
        &[("bob_red", "bob_scarlet")],
        &[("bob_blue", "bob_blue copy")],
        &[("bob_grey", "bob_grey (1)")],
    ] {
        let desk = Desk::new();
        copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2"), &desk.path(""));
        let pictures = || Vec::from_iter(of(&desk, "guessed").into_iter().map(|it| it.0));
        let before = pictures();
        for (file, copy) in duplicates {
            let [file, copy] = [file, copy].map(|it| format!("guessed/hair/{it}.png"));
            desk.write(&copy, desk.read(&file));
            desk.ok("init guessed --update");
            assert!(pictures() == before, "{copy}\n{}", desk.text("guessed/pack.toml"));
        }
    }
}

#[test]
fn a_duplicate_of_an_item_with_no_dyes_changes_nobody() {
    for copy in ["bob copy", "bob (1)", "bob - Copy", "bob2", "Copy of bob", "another"] {
        let desk = Desk::of_input("init-seeds-unstable-by-default");
        desk.ok("init art");
        let pictures = || Vec::from_iter(of(&desk, "art").into_iter().map(|it| it.0));
        let before = pictures();
        desk.write(&format!("art/hair/{copy}.png"), desk.read("art/hair/bob.png"));
        desk.ok("init art --update");
        assert!(pictures() == before, "{copy}\n{}", desk.text("art/pack.toml"));
    }
}

#[test]
fn a_mod_that_only_gives_things_further_names_changes_nobody() {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2"), &desk.path(""));
    desk.ok("bundle town -o game.sdoll");
    desk.write(
        "names/pack.toml",
        "format = 1\nextends = '../game.sdoll'\nstable_seeds = false\n\
         items = { cap.aliases = 'beanie', fez.aliases = 'shako' }\nchannels.cloth.aliases = 'wool'\n\
         traits.build.slim.aliases = 'thin'\npalettes.cloth.colors.red.aliases = 'ruby'",
    );
    desk.ok("bundle names --over game.sdoll -o names.sdoll");
    let modded =
        spritedoll_pack::Loader::new(desk.path("game.sdoll")).with_mod(desk.path("names.sdoll"));
    assert!(people(modded) == of(&desk, "game.sdoll"));
    desk.ok("bake game.sdoll --mod names.sdoll --wear beanie=ruby --trait build=thin -o a.png");
    desk.ok("bake game.sdoll --mod names.sdoll --wear tarboosh -o a.png");
}
