//! Baking again over scenes that Godot has saved.

use serde_json::json;

use super::game::Game;
use crate::*;

const MINE: &str = "extends Node2D\nvar heard := []\n\
    func hear(event: StringName) -> void:\n\theard.append(event)\n";

/// Has Godot edit the scenes, bakes over them, and has Godot play them.
fn edit_and_bake_again(game: &Game) -> Value {
    game.desk.write("game/edit.gd", include_str!("edit.gd"));
    game.desk.write("game/mine.gd", MINE);
    game.desk.save("game/mine.png", &RgbaImage::new(2, 2));
    game.run("--import");
    game.run("--script edit.gd -- edit");
    bake(game, "--bare offhand --wear strawhat --action idle --action walk --action attack");
    game.run("--import");
    game.run("--fixed-fps 100 --script edit.gd -- report");
    let scenes = || ["whole", "parts"].map(|it| game.desk.text(&format!("game/{it}.tscn")));
    let before = scenes();
    bake(game, "--bare offhand --wear strawhat --action idle --action walk --action attack");
    assert_eq!(scenes(), before, "the same bake changes nothing");
    game.report()
}

fn bake(game: &Game, options: &str) {
    for (name, layout) in [("whole", ""), ("parts", "--layout layers")] {
        let options = format!("--template squire --direction left {layout} {options}");
        assert_eq!(game.bake(name, &options), "");
    }
}

fn expected(events: &str, heard: Value) -> Value {
    json!({
        "found_by_uid": true,
        "shapes": [7.0, 7.0],
        "signals": 1,
        "speed": 2.0,
        "frames": ["attack_left", "idle_left", "taunt", "walk_left"],
        "player": ["attack_left", "fade", "idle_left", "walk_left"],
        "tracks": ["Layers:pose", events, "Box", "Layers/cape:modulate"],
        "hat": ["attack_left", 5],
        "has_offhand": false,
        "has_hair_material": true,
        "heard": heard,
        "fired": ["hit", "hit"],
        "reach": [[26.0, 22.0], [26.0, 22.0]],
    })
}

#[test]
fn godot_4_finds_its_edits_and_uids_in_scenes_that_it_saved_and_we_baked_again() {
    let Some(game) = Game::new() else { return };
    bake(&game, "--wear lantern --action idle --action attack");
    assert_eq!(edit_and_bake_again(&game), expected("Events", json!([["hit"], ["hit"]])));
    assert!(!game.desk.text("game/parts.tscn").contains("offhand-light"));
}

/// There the user has a node called `Events` of their own.
#[test]
fn godot_4_finds_its_edits_in_scenes_that_had_no_scripts_of_ours() {
    let Some(game) = Game::new() else { return };
    bake(&game, "--action attack");
    copy_folder(&Desk::of_input("godot-released").path(""), &game.desk.path("game"));
    assert_eq!(edit_and_bake_again(&game), expected("Events2", json!([[], []])));
}
