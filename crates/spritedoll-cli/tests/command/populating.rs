//! Factions, any colour, mounts and mods, on the town.

use super::*;

fn town() -> Desk {
    let desk = Desk::new();
    copy_folder(&spritedoll_testkit::repository().join("examples/packs/town"), &desk.path("town"));
    desk
}

#[test]
fn forty_guards_all_differ_and_hair_takes_any_colour() {
    let desk = town();
    desk.ok("bake town --template guard --random 40 --action ride -o out/guard.png");
    let all = (0..40).map(|at| desk.read(&format!("out/guard-{at:02}.png")));
    assert_eq!(std::collections::BTreeSet::from_iter(all).len(), 40);
    desk.ok("bake town --dye 'hair=#3FA7D6' --action idle -o sky.png");
    // The hair's lightest grey is 253.
    assert!(desk.picture("sky.png").pixels().any(|pixel| pixel.0 == [0x3F, 0xA6, 0xD4, 255]));
    desk.fails("bake town --dye 'skin=#3FA7D6' -o sky.png", &["#3FA7D6", "any_color"]);
}

#[test]
fn a_rider_is_baked_in_the_actions_that_its_mount_has() {
    let desk = town();
    desk.ok("bake town --template squire --mount horse -o knight.png");
    desk.ok("bake town --template horse --action idle --action walk -o horse.png");
    let top = |name| desk.picture(name).rows().position(|mut row| row.any(|it| it[3] > 0)).unwrap();
    assert!(desk.picture("knight.png").height() < 9 * 78 && top("knight.png") != top("horse.png"));
    desk.fails("bake town --mount scout -o a.png", &["has no seat"]);
    // The horse has no attack, so it stands while its rider strikes.
    desk.ok("bake town --template squire --mount horse --action attack -o strike.png");
    let (files, _) = desk.ok("credits town --template squire --mount horse --action attack");
    assert!(
        files.contains("horse") && files.contains("-attack.png") && !files.contains("-ride.png"),
        "{files}"
    );
    desk.fails("bake town --mount horse --layout layers -o a.png", &["one character"]);
}

#[test]
fn the_mods_page_runs() {
    let desk = Desk::new();
    desk.write("hats/pack.toml", "format = 1\nextends = '../game.sdoll'\nitems.crown.from = 'cap'");
    super::manual::run_all(&desk, "mods.md");
    assert!(desk.read("hats.sdoll").len() < desk.read("game.sdoll").len());
    desk.fails("bake game.sdoll --wear crown -o a.png", &["crown"]);
    desk.fails("check game.sdoll --mod absent.sdoll", &["absent.sdoll"]);
}

#[test]
fn a_rider_keeps_its_own_masks_however_many_its_mount_has() {
    let desk = Desk::of_input("rider-17th-mask");
    let pixels = |line: &str| {
        desk.ok(&format!("bake art {line} -o out.png"));
        desk.picture("out.png").pixels().filter(|it| it[3] > 0).count()
    };
    let [man, horse] = ["--template man", "--template horse"].map(pixels);
    assert_eq!((man, pixels("--template man --mount horse")), (8, 8 + horse));
}
