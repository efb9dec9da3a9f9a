//! The add-on, in Godot itself. Most of the tests are in GDScript, in `project`.

#[path = "../support/cases.rs"]
#[expect(dead_code, reason = "Godot takes each case's character as it is")]
mod cases;
mod pixels;
mod project;
mod shipping;

use project::{Project, assert_passed};
use spritedoll_testkit::RENDERERS;

#[test]
fn scripts_dress_play_and_collide_on_a_headless_server() {
    let Some(project) = Project::of_tests() else { return };
    assert_passed(&project.headless("--fixed-fps 100 --script run.gd -- res://logic"));
}

#[test]
fn dolls_portraits_and_the_creator_draw_in_both_renderers() {
    for renderer in RENDERERS {
        let Some(project) = Project::of_tests() else { return };
        let arguments = "--fixed-fps 100 --script run.gd -- res://drawn";
        project.on_screen(renderer, arguments).iter().for_each(assert_passed);
    }
}

#[test]
fn the_editor_draws_inspects_undoes_and_creates_packs() {
    let Some(project) = Project::of_tests() else { return };
    project.on_screen(RENDERERS[0], "--editor -- res://editor").iter().for_each(assert_passed);
}
