//! The manual's commands and manifests work as written.

use super::*;

pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let page =
        std::fs::read_to_string(spritedoll_testkit::repository().join("docs").join(page)).unwrap();
    page.split(&format!("```{language}"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// With no display, `view` gets as far as asking for a window. What it shows there has its own test.
fn view(desk: &Desk, line: &str) {
    if cfg!(target_os = "linux") {
        let mut command = desk.command(line);
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .for_each(|it| _ = command.env_remove(it));
        let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(said.contains("there is no display"), "{line}\n{said}");
    }
}

pub(super) fn run_all(desk: &Desk, page: &str) {
    let blocks = blocks(page, "sh");
    let lines: Vec<&str> = blocks
        .iter()
        .flat_map(|block| block.lines())
        .filter_map(|line| line.strip_prefix("spritedoll "))
        .collect();
    assert!(!lines.is_empty());
    for line in lines {
        match line.starts_with("view") {
            true => view(desk, line),
            false => drop(desk.ok(line)),
        }
    }
}

#[test]
fn the_command_line_page_runs() {
    run_all(&Desk::new(), "command-line.md");
    run_all(&Desk::new(), "baking.md");
    run_all(&Desk::new(), "limits.md");
}

#[test]
fn the_walkthrough_runs_on_a_folder_with_no_manifest() {
    let desk = Desk::new();
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    copy_folder(
        &spritedoll_testkit::repository().join("examples/packs/town/people"),
        &desk.path("art"),
    );
    run_all(&desk, "../README.md");
    std::fs::remove_file(desk.path("art/pack.toml")).unwrap();
    run_all(&desk, "from-art-to-character.md");
    desk.write("art/pack.toml", &blocks("from-art-to-character.md", "toml")[0]);
    desk.ok("bake art --dye hair=ginger --wear hair000 -o hero.png");
}

#[test]
fn the_importing_page_loads() {
    let desk = Desk::new();
    desk.write("art/hero.aseprite", super::aseprite::file());
    desk.write("art/hero.psd", super::paintings::hero());
    let frame = |name: &str, x| {
        format!(r#""hats/cap/{name}.png": {{ "frame": {{ "x": {x}, "y": 0, "w": 1, "h": 2 }} }}"#)
    };
    let frames = [frame("walk_down_10", 4), frame("walk_down_2", 0)].join(",");
    desk.write(
        "art/packed.json",
        format!(r#"{{ "frames": {{ {frames} }}, "meta": {{ "image": "hats/cap.png" }} }}"#),
    );
    run_all(&desk, "importing.md");
    for manifest in blocks("importing.md", "toml").iter().filter(|it| it.contains("format = 1")) {
        desk.write("art/pack.toml", manifest);
        desk.ok("list art");
    }
    desk.ok("bake art --wear cap -o cap.png");
    let cap = desk.picture("cap.png");
    assert_eq!(
        [cap[(0, 0)][3], cap[(1, 0)][3], cap[(1, 1)][3]],
        [255, 0, 255],
        "frame 2 comes before frame 10"
    );
}
