//! Mods over a game that has been shipped as a bundle.

mod common;

use common::*;
use spritedoll_bundle::{Bundle, changes, write, write_split};
use spritedoll_model::{Layers, Pack};
use spritedoll_pack::{Loader, MemoryFiles};

const GAME: &str = "format = 1\ncell = 2\npivot = [1, 1]\ncredits = { authors = 'Game' }\n\
    traits.age = ['young', 'old']\nactions.walk = { frames = 2, fps = 5, then = 'walk' }\n\
    palettes.cloth.colors = { red = 'f00', blue = '00f' }\nchannels = ['cloth']\n\
    slots.hat = { files = 'hats/{item}.png', channels = 'cloth', chance = 70 }\n\
    items.cap.tags = 'soft'\ntracks.top = [[0, -1]]\nanimations.fire = 'fire.png'\n\
    templates.guard = { dyes.cloth = 'red', pools.slots.hat = 'tag:iron' }";

fn filled(n: u32) -> Vec<u8> {
    png_from(4, 2, |_, _| color(n))
}

fn game_files() -> MemoryFiles {
    let art = [("game/hats/cap.png", 1), ("game/hats/fez.png", 2), ("game/fire.png", 3)];
    art.into_iter().fold(MemoryFiles::new().with("game/pack.toml", GAME), |files, (path, n)| {
        files.with(path, filled(n))
    })
}

fn shipped(pack: &Pack) -> Pack {
    Bundle::read(write(pack).unwrap()).unwrap().pack().clone()
}

fn game() -> Pack {
    shipped(&Loader::from_files(game_files(), "game").load().unwrap())
}

fn mod_files(manifest: &str, art: &[(&str, u32)]) -> MemoryFiles {
    let files = game_files()
        .with("game.sdoll", write(&game()).unwrap())
        .with("mod/pack.toml", manifest.to_owned());
    art.iter().fold(files, |files, &(path, n)| files.with(&format!("mod/{path}"), filled(n)))
}

/// The game with a mod, from the mod's manifest.
fn extended(rest: &str, art: &[(&str, u32)]) -> Pack {
    let manifest = format!("format = 1\nextends = '../game.sdoll'\n{rest}");
    Loader::from_files(mod_files(&manifest, art), "mod").load().unwrap()
}

fn bundled(rest: &str, art: &[(&str, u32)]) -> Pack {
    shipped(&changes(&extended(rest, art), &game()).unwrap())
}

/// The number of the colour that each hat is drawn in.
fn hats(pack: &Pack) -> String {
    let mut all = Vec::from_iter(pack.def().items.iter().map(|item| {
        format!("{} {}", item.name, shown(pack, &wearing(pack, &[&item.name]), "walk", "down"))
    }));
    all.sort();
    all.join(", ")
}

#[test]
fn the_manuals_mod_takes_its_cell_pivot_and_channels_from_the_bundle() {
    let files =
        mod_files(&example("mods", "extends"), &[("hats/crown.png", 7), ("hats/fez.png", 8)]);
    let report = Loader::from_files(files, "mod").check();
    assert_eq!(report.problems(), []);
    let whole = report.pack().unwrap();
    let laid = game().with_mod(&shipped(&changes(whole, &game()).unwrap())).unwrap();
    for pack in [whole, &laid] {
        assert_eq!(hats(pack), "cap 1 1, crown 7 7, fez 8 8");
        let (mut king, mut layers) = (wearing(pack, &["crown"]), Layers::new());
        king.dye_item(pack, "crown", "cloth", "jade").unwrap();
        king.layers(pack, &pack.pose("walk", "down").unwrap(), &mut layers);
        assert_eq!((layers[0].rect().y, layers[0].recolors(pack).count()), (-1, 1));
        let author = |item| {
            let sheet = pack.item(item).unwrap().layers[0].art[0].sheet as usize;
            let image = &pack.def().images[pack.def().sheets[sheet].image as usize];
            pack.def().credits[image.credits[0] as usize].authors[0].clone()
        };
        assert_eq!(["cap", "crown", "fez"].map(author), ["Game", "A modder", "A modder"]);
        let guard = spritedoll_resolve::Character::crowd(pack, "guard", 1, 0).unwrap();
        assert!(guard[0].state().wear.get("crown").is_some(), "it joins the faction by its tag");
    }
}

#[test]
fn a_mod_that_says_nothing_changes_nothing_and_one_key_changes_only_itself() {
    assert_eq!(extended("", &[]).def(), game().def());
    assert_eq!(game().with_mod(&bundled("", &[])).unwrap().def(), game().def());
    let rest = "actions.walk.fps = 9\nslots.hat.label = 'Hat'\nchannels.cloth.any_color = true\n\
        traits.age.old.weight = 3\ntemplates.guard.bare = 'hat'\nitems.cap.tags = 'old'";
    let expected = game().edit(|def| {
        def.actions[0].playback.timing = spritedoll_model::def::Timing::Fps(9.0);
        (def.slots[0].label, def.channels[0].any_color) = (Some("Hat".into()), true);
        (def.traits[0].values[1].weight, def.templates[0].state.bare) =
            (Some(3), vec!["hat".into()]);
        def.items[0].tags.push("old".into());
    });
    assert_eq!(extended(rest, &[]).def(), expected.unwrap().def());
}

#[test]
fn a_mods_bundle_has_none_of_the_games_pixels_and_says_when_it_no_longer_fits() {
    let tagged = bundled("items.cap.tags = 'iron'", &[]);
    assert!(tagged.is_mod() && !game().with_mod(&tagged).unwrap().is_mod());
    assert!(write_split(&tagged).unwrap().files.iter().all(|(_, bytes)| bytes.is_empty()));
    assert!(
        tagged.source().load(&tagged.def().images[0]).unwrap_err().remedy.contains("lay it over")
    );
    assert_eq!(hats(&game().with_mod(&tagged).unwrap()), "cap 1 1, fez 2 2");
    let moved = game().edit(|def| def.images[0].path = "elsewhere.png".into()).unwrap();
    assert!(
        moved
            .with_mod(&tagged)
            .unwrap_err()
            .to_string()
            .contains("\"hats/cap.png\": the mod needs it")
    );
}

#[test]
fn two_mods_keep_each_others_changes_and_their_own_files() {
    let rule = |item| format!("[[layers]]\nslot = 'hat'\nitem = '{item}'\nfiles = 'new.png'");
    let first = bundled(
        &format!("palettes.cloth.colors.red = '800'\n{}", rule("wig")),
        &[("new.png", 4), ("hats/cap.png", 5)],
    );
    let second =
        bundled(&format!("palettes.cloth.colors.jade = '0f0'\n{}", rule("fez")), &[("new.png", 6)]);
    for [a, b] in [[&first, &second], [&second, &first]] {
        let both = game().with_mod(a).unwrap().with_mod(b).unwrap();
        for pack in [shipped(&both), both] {
            assert_eq!(hats(&pack), "cap 5 5, fez 6 6, wig 4 4");
            let colors =
                pack.def().palettes[0].entries.iter().map(|it| it.paint.colors()[0].to_hex());
            assert_eq!(Vec::from_iter(colors), [0x880000, 0xFF, 0xFF00]);
        }
    }
}

#[test]
fn a_mod_of_a_folder_and_a_whole_bundle_can_be_laid_over_too() {
    let files = mod_files("format = 1\nextends = '../game'", &[("hats/wig.png", 4)]);
    let whole = Loader::from_files(files, "mod").load().unwrap();
    let only = changes(&whole, &game()).unwrap();
    assert_eq!(only.def().images.len(), 1);
    for over in [only, whole] {
        assert_eq!(hats(&game().with_mod(&shipped(&over)).unwrap()), "cap 1 1, fez 2 2, wig 4 4");
    }
}

#[test]
fn a_wrong_bundle_or_a_replacement_of_the_wrong_size_is_an_error_with_its_place() {
    let error = |files| Loader::from_files(files, "mod").load().unwrap_err().to_string();
    let files = mod_files("format = 1\nextends = '../game.sdoll'", &[]);
    let damaged = error(files.clone().with("game.sdoll", "<html>"));
    assert!(
        damaged.contains("mod/pack.toml:2") && damaged.contains("not a spritedoll bundle"),
        "{damaged}"
    );
    assert!(
        error(files.clone().with("game.sdoll", write(&bundled("", &[])).unwrap()))
            .contains("only a mod")
    );
    assert!(
        error(files.with("mod/hats/cap.png", png(2, 2)))
            .contains("cannot replace the bundle's image of 4x2")
    );
}

#[test]
fn a_mods_bundle_is_checked_over_its_game_and_not_alone() {
    let mut files =
        mod_files("format = 1\nextends = '../game.sdoll'\nslots.hat = 'hats/{item}.png'", &[]);
    files.insert("mod/hats/short.png", png(2, 2));
    let only = changes(&Loader::from_files(files.clone(), "mod").load().unwrap(), &game()).unwrap();
    files.insert("hats.sdoll", write(&only).unwrap());
    let codes = |loader: Loader| Vec::from_iter(loader.check().problems().iter().map(|it| it.code));
    assert_eq!(codes(Loader::from_files(files.clone(), "hats.sdoll")), ["not-honoured"]);
    let laid = Loader::from_files(files, "game.sdoll").with_mod("hats.sdoll");
    assert!(codes(laid).contains(&"missing-frames"));
}

#[test]
fn a_new_item_takes_the_channels_that_most_in_its_slot_have() {
    let odd_first = game().edit(|def| {
        def.items.insert(0, def.items[0].clone());
        (def.items[0].name, def.items[0].layers[0].channels) = ("bone".into(), Vec::new());
    });
    let manifest = "format = 1\nextends = '../game.sdoll'\nslots.hat = 'hats/{item}.png'";
    let files = mod_files(manifest, &[("hats/wig.png", 4)])
        .with("game.sdoll", write(&odd_first.unwrap()).unwrap());
    assert_eq!(
        Loader::from_files(files, "mod").load().unwrap().channels_of("wig").unwrap().count(),
        1
    );
}
