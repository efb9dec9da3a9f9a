//! Baked normals, under one of Godot's lights.

use spritedoll_testkit::{Godot, RENDERERS};

use crate::lighting::{assert_lit_where_they_face, round_a_light};

#[test]
fn a_character_is_lit_from_the_side_that_its_normals_face() {
    let (desk, figures) = round_a_light("godot4");
    let Some(godot) = Godot::find(&desk.path("")) else { return };
    desk.write("game/project.godot", "config_version=5\n");
    desk.write("game/figures.json", figures.to_string());
    desk.write("game/light.gd", include_str!("light.gd"));
    godot.headless(&desk.path("game"), "--import").assert_quiet();
    for renderer in RENDERERS {
        let said = godot.on_screen(renderer, &desk.path("game"), "--script light.gd");
        let Some(said) = said else { return };
        said.assert_quiet();
        assert_lit_where_they_face(&desk.picture("game/screen.png"));
    }
}
