//! Bad input gets an error that names it, and leaves nothing behind.

use super::*;

#[test]
fn an_unknown_name_is_given_with_the_nearest_valid_one() {
    let desk = Desk::new();
    for (arguments, wrong, right) in [
        ("--wear bots", "bots", "boots"),
        ("--wear cap=mos", "mos", "moss"),
        ("--dye skin=Umbre", "Umbre", "Umber"),
        ("--dye skn=Umber", "skn", "skin"),
        ("--action wlak", "wlak", "walk"),
        ("--trait build=stoot", "stoot", "stout"),
        ("--template scot", "scot", "scout"),
    ] {
        desk.fails(
            &format!("bake art {arguments} -o out.png"),
            &[&format!("\"{wrong}\""), &format!("did you mean \"{right}\"")],
        );
    }
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1, "nothing is written");
}

#[test]
fn missing_empty_and_misshapen_files_are_all_named_in_one_run() {
    let desk = Desk::new();
    desk.write("art/body/walk.png", "");
    RgbaImage::from_pixel(20, 24, [9; 4].into()).save(desk.path("art/boots/walk.png")).unwrap();
    desk.edit("hats/{item}.png", "hats/kap.png");
    desk.edit("skin.gpl", "skn.gpl");
    desk.edit("fps = 12", "fsp = 12");
    let words = [
        "art/body/walk.png: error[bad-file]: the file is empty",
        "art/boots/walk.png: error[bad-grid]: it is 20x24, which does not divide into 8x12 cells",
        "art/pack.toml:25: error[missing-file]: no file matches \"hats/kap.png\"\n    did you mean \"cap.png\"?",
        "did you mean \"skin.gpl\"?",
        "art/pack.toml:19: error[unknown-key]: unknown key \"fsp\" in `walk`\n    did you mean \"fps\"?",
    ];
    desk.fails("bake art -o out.png", &words);
    desk.fails("check art", &words);
}

#[test]
fn a_failure_part_way_leaves_the_old_output_alone() {
    let desk = Desk::new();
    desk.write("art/hats/cap.png", &desk.read("art/hats/cap.png")[..45]);
    desk.write("out/a-0.png", "old");
    desk.fails("bake art --random 9 -o out/a.png", &["hats/cap.png", "damaged"]);
    desk.fails("bundle art --split -o out/a.sdoll", &["hats/cap.png", "damaged"]);
    assert_eq!(desk.read("out/a-0.png"), b"old");
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn json_goes_to_standard_output_even_on_failure() {
    let desk = Desk::new();
    for line in [
        "check nowhere",
        "list nowhere",
        "bake art --wear bots -o a.png",
        "bake art --no-such-flag",
    ] {
        let result = desk.json(line);
        assert!(result["ok"] == false && result["error"].is_string(), "{result}");
    }
}

#[test]
fn a_pack_reads_nothing_outside_its_roots() {
    for (old, new) in [
        ("skin.gpl", "../other/skin.gpl"),
        ("format = 1", "format = 1\nart = '../other'"),
        ("format = 1", "format = 1\nextends = '../other'"),
    ] {
        let desk = Desk::new();
        copy_folder(&desk.path("art"), &desk.path("other"));
        desk.edit(old, new);
        desk.fails("list art", &["outside-roots", "--root"]);
        desk.ok("list art --root other");
    }
    let desk = Desk::new();
    desk.edit("hats/{item}", "../other/{item}");
    desk.fails("list art", &["bad-pattern", "inside the art folder"]);
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_a_pack() {
    let desk = Desk::new();
    desk.write("private.png", desk.read("art/hats/cap.png"));
    std::os::unix::fs::symlink(desk.path("private.png"), desk.path("art/hats/link.png")).unwrap();
    desk.fails("list art", &["link.png", "outside-roots"]);
    std::fs::create_dir(desk.path("game")).unwrap();
    std::os::unix::fs::symlink(desk.path("art/pack.sdoll"), desk.path("game/a.sdoll")).unwrap();
    desk.ok("list game/a.sdoll");
}

#[test]
fn limits_are_named_and_adjustable() {
    let desk = Desk::new();
    for limit in [
        "file_bytes",
        "text_bytes",
        "image_side",
        "decoded_bytes",
        "frames",
        "colors",
        "files",
        "cells",
    ] {
        desk.fails(
            &format!("check art --limit {limit}=1"),
            &["error[limit]", &format!("raise the limit `{limit}`")],
        );
    }
    desk.write("art/hats/a/b/c.png", desk.read("art/hats/cap.png"));
    desk.edit("hats/{item}", "hats/**/{item}");
    desk.fails("check art --limit nesting=1", &["raise the limit `nesting`"]);
}

#[test]
fn init_never_overwrites() {
    let desk = Desk::new();
    let before = desk.read("art/pack.toml");
    desk.fails("init art", &["exists already"]);
    assert_eq!(desk.read("art/pack.toml"), before);
}

#[test]
fn an_art_folder_that_a_bundle_or_an_atlas_cannot_use_is_named() {
    let desk = Desk::new();
    desk.ok("bundle art -o game.sdoll");
    desk.ok("bake art --layout atlas -o atlas.png");
    for pack in ["game.sdoll", "atlas.json"] {
        let (_, warnings) = desk.ok(&format!("bake {pack} --art art -o out.png"));
        assert!(warnings.contains("\"art\" is not read"), "{warnings}");
        assert!(desk.ok(&format!("check {pack} --art art")).0.contains("is not read"));
    }
}
