//! Whatever gave a pixel is credited, and checked by `--allow`.

use super::*;

/// Each file with its licences.
#[track_caller]
fn credited(desk: &Desk, line: &str) -> Vec<String> {
    let report = desk.json(&format!("credits {line}"));
    let files = list(&report["files"]).iter();
    files.map(|it| format!("{} {}", text(&it["file"]), text(&it["licenses"][0]))).collect()
}

#[test]
fn art_keeps_its_own_licence_under_a_map_and_so_does_the_map() {
    let desk = Desk::of_input("credits-map-launders-licence");
    desk.ok("bundle art -o art.sdoll");
    for pack in ["art", "art.sdoll"] {
        for look in ["", "--trait build=stout"] {
            desk.fails(&format!("credits {pack} {look} --allow CC0"), &["body.png: GPL-3.0"]);
            desk.fails(&format!("credits {pack} {look} --allow GPL-3.0"), &["stout.png: CC0"]);
            let both = ["body.png GPL-3.0", "maps/stout.png CC0"];
            assert_eq!(credited(&desk, &format!("{pack} {look}")), both);
        }
        desk.ok(&format!("credits {pack} --trait build=slim --allow GPL-3.0"));
    }
    desk.edit(r#"{ files = "body.png", authors = "Painter", licenses = "GPL-3.0" }"#, "");
    desk.fails("credits art --trait build=stout --allow CC0", &["body.png: no licence"]);
}

#[test]
fn an_old_bundle_that_mixed_those_credits_is_read_with_them_apart() {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2"), &desk.path(""));
    for look in ["", "--character stout.save.json"] {
        let [old, new] =
            ["version-3.sdoll", "town"].map(|it| credited(&desk, &format!("{it} {look}")));
        assert_eq!(old, new);
        assert!(old.contains(&"stout.png CC0-1.0".to_owned()), "{old:?}");
    }
}

#[test]
fn a_mount_is_credited_with_its_rider_in_the_actions_that_they_play() {
    let desk = Desk::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-2"), &desk.path(""));
    let manifest = desk.text("town/pack.toml");
    let pony = "credits = [{ files = 'body/pony', licenses = 'CC-BY-NC' }, ";
    desk.write("town/pack.toml", manifest.replace("credits = [", pony));
    desk.ok("credits town --wear folk --allow GPL-3.0");
    desk.fails("credits town --mount pony --allow GPL-3.0", &["pony/idle.png: CC-BY-NC"]);
    // Whatever the pony does, its rider sits idle.
    let drawn = ["body/folk/idle.png GPL-3.0", "body/pony/run.png CC-BY-NC"];
    assert_eq!(credited(&desk, "town --mount pony --action run"), drawn);
}

#[test]
fn mods_that_have_files_of_one_name_are_each_credited() {
    let desk = Desk::of_input("credits-map-launders-licence");
    desk.write("art/pack.toml", desk.text("art/pack.toml").replace("GPL-3.0", "CC0"));
    desk.ok("bundle art -o game.sdoll");
    for (slot, license) in [("hat", "GPL-3.0"), ("cape", "CC0")] {
        desk.write(&format!("{slot}/item.png"), desk.read("art/body.png"));
        desk.write(
            &format!("{slot}/pack.toml"),
            format!(
                "format = 1\nextends = '../game.sdoll'\ncredits.licenses = '{license}'\n\
                 [[layers]]\nslot = '{slot}'\nfiles = 'item.png'\nitem = '{slot}'\n[slots.{slot}]"
            ),
        );
        desk.ok(&format!("bundle {slot} --over game.sdoll -o {slot}.sdoll"));
    }
    for mods in ["--mod hat.sdoll --mod cape.sdoll", "--mod cape.sdoll --mod hat.sdoll"] {
        for look in ["", "--wear hat --wear cape"] {
            desk.fails(
                &format!("credits game.sdoll {mods} {look} --allow CC0"),
                &["item.png: GPL"],
            );
        }
        desk.ok(&format!("credits game.sdoll {mods} --wear cape --allow CC0"));
    }
}
