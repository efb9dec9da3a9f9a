//! The example game, and exported games with no project beside them.

use std::path::{Path, PathBuf};

use spritedoll_testkit::{Godot, RENDERERS, copy_folder, or_skip, repository};

use crate::project::{Project, assert_passed};

const PLAYER: &str = "tests/godot/players";

/// Exports a project with the release template, deletes the project, and gives the game.
fn export(project: &Project) -> Option<(Godot, PathBuf, String)> {
    // Beside each of these is a script of the same name, which finds Debian's libraries for it.
    let starter = project.godot.program.with_file_name("godot-template-release");
    let template = starter.with_file_name("root/usr/bin/godot-template-release");
    let template = or_skip(template.is_file().then_some(template), "Godot's release template")?;
    let presets = std::fs::read_to_string(repository().join("examples/godot/export_presets.cfg"));
    let named = format!("custom_template/release=\"{}\"", template.display());
    project.write(
        "export_presets.cfg",
        presets.unwrap().replace("custom_template/release=\"\"", &named),
    );
    let out = project.scratch.path().join("out");
    std::fs::create_dir(&out).unwrap();
    project.headless("--import").assert_quiet();
    let said = project.headless("--export-release Linux ../out/game");
    said.assert_quiet();
    std::fs::remove_dir_all(&project.folder).unwrap();
    _ = std::fs::remove_dir_all(project.scratch.path().join("packs"));

    let script = std::fs::read_to_string(&starter).unwrap();
    let mut game = project.godot.clone();
    game.program = project.scratch.path().join("start");
    std::fs::copy(starter, &game.program).unwrap();
    let own = script.replace(template.to_str().unwrap(), out.join("game").to_str().unwrap());
    std::fs::write(&game.program, own).unwrap();
    Some((game, out, said.text))
}

/// Has a script of `players` run with the game.
fn add_player(project: &Project, script: &str) {
    let tests = repository().join("tests/godot/project");
    project.write("suite.gd", std::fs::read(tests.join("suite.gd")).unwrap());
    project.write(
        "player_of_tests.gd",
        std::fs::read(repository().join(PLAYER).join(script)).unwrap(),
    );
    let autoload = b"\n[autoload]\n\nPlayerOfTests=\"res://player_of_tests.gd\"\n";
    project.write("project.godot", [&project.read("project.godot")[..], autoload].concat());
}

fn holds(file: &Path, text: &str) -> bool {
    std::fs::read(file).unwrap().windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn the_editor_opens_the_example_with_no_errors() {
    for renderer in RENDERERS {
        let Some(project) = Project::example() else { return };
        let said = project.on_screen(renderer, "--editor res://game.tscn --quit-after 120");
        said.iter().for_each(|said| said.assert_quiet());
        let layout = said.map(|_| project.read(".godot/editor/editor_layout.cfg"));
        assert!(layout.is_none_or(|it| String::from_utf8_lossy(&it).contains("game.tscn")));
    }
}

#[test]
fn the_exported_example_is_played_through_with_no_project_beside_it() {
    let Some(project) = Project::example() else { return };
    add_player(&project, "town.gd");
    let Some((game, out, _)) = export(&project) else { return };
    let mut files = Vec::from_iter(out.read_dir().unwrap().map(|it| it.unwrap().file_name()));
    files.sort();
    assert_eq!(files, ["game", "game.pck", "libspritedoll_game.so"]);
    for renderer in RENDERERS {
        let arguments = "--resolution 640x360 --fixed-fps 30";
        let Some(mut said) = game.on_screen(renderer, &out, arguments) else { return };
        // Debian's release template says this of every container, with or without the add-on.
        said.text = said.text.replace("ERROR: Attempt to disconnect a nonexistent connection", "");
        said.assert_quiet();
        assert_passed(&said);
    }
}

#[test]
fn an_export_has_the_bundle_and_no_source_art_but_what_the_game_itself_uses() {
    let Some(project) = Project::of_tests() else { return };
    for folder in ["editor", "logic", "drawn"] {
        std::fs::remove_dir_all(project.folder.join(folder)).unwrap();
    }
    project.write(
        "project.godot",
        "config_version=5\n[application]\nrun/main_scene=\"res://shipped.tscn\"\n",
    );
    copy_folder(&repository().join(PLAYER).join("shipped"), &project.folder);
    add_player(&project, "shipped.gd");
    let Some((game, out, said)) = export(&project) else { return };
    assert!(said.contains("crate.png is exported, since res://shipped.tscn uses it"), "{said}");
    let said = game.headless(&out, "");
    said.assert_quiet();
    assert_passed(&said);
    assert!(["crate.png-", "doll_creator.gdc"].iter().all(|it| holds(&out.join("game.pck"), it)));
    for absent in ["human-male-body-walk.png-", "exporter.gdc", "# Back to front"] {
        assert!(!holds(&out.join("game.pck"), absent), "the game has {absent}");
    }
}

#[test]
fn the_games_library_holds_no_authoring_and_no_importer() {
    let Some(project) = Project::example() else { return };
    let folder = project.folder.join("addons/spritedoll/bin/linux-x86_64");
    for name in ["DollPackGuess", "spritedoll-guess", "spritedoll-import", "spritedoll-manifest"] {
        assert!(holds(&folder.join("libspritedoll_editor.so"), name), "{name}");
        assert!(!holds(&folder.join("libspritedoll_game.so"), name), "{name}");
    }
}
