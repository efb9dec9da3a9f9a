//! House rules: who may depend on whom, and what may never change.

use spritedoll_testkit::repository;
use std::collections::BTreeSet;
use std::process::Command;

fn read(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

fn cargo(args: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(args.split(' '))
        .current_dir(repository())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_library_depends_only_on_what_the_architecture_page_allows() {
    let page = read("docs/architecture.md");
    let rows: Vec<Vec<&str>> = page
        .lines()
        .filter(|line| line.starts_with("| `spritedoll-"))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    let metadata: serde_json::Value =
        serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    let guarded = [
        ("winit", &["softbuffer", "input"][..]),
        ("image", &["import", "bake"]),
        ("toml", &["pack"]),
        ("rayon", &["render"]),
        ("web-sys", &["canvas"]),
    ];
    let mut checked = 0;
    for package in metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|package| package["publish"].is_null())
    {
        let Some(name) = package["name"]
            .as_str()
            .unwrap()
            .strip_prefix("spritedoll-")
            .filter(|name| *name != "cli")
        else {
            continue;
        };
        let row = rows
            .iter()
            .find(|row| row[1] == format!("`spritedoll-{name}`"))
            .unwrap_or_else(|| panic!("{name} has no row"));
        let needs =
            package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"].is_null());
        let needs: Vec<_> = needs.map(|it| it["name"].as_str().unwrap()).collect();
        let ours: BTreeSet<_> = needs
            .iter()
            .filter(|it| it.starts_with("spritedoll"))
            .map(|it| it.trim_start_matches("spritedoll-"))
            .collect();
        assert_eq!(ours, row[3].split(", ").filter(|it| !it.is_empty()).collect(), "{name}");
        for (outsider, knowers) in guarded {
            assert!(
                !needs.contains(&outsider) || knowers.contains(&name),
                "{name} must not know {outsider}"
            );
        }
        checked += 1;
    }
    assert_eq!(checked, rows.len());
}

#[test]
fn the_packer_and_the_kernels_bring_at_most_five_crates() {
    for name in ["spritedoll-atlas", "spritedoll-kernels"] {
        let tree = cargo(&format!("tree --package {name} --edges normal --prefix none"));
        assert!((1..=5).contains(&tree.lines().count()), "{tree}");
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let docs =
        std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs
        .filter(|path| path.extension().unwrap() == "md")
        .chain([repository().join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{} links to {link}",
                page.display()
            );
        }
    }
}

/// If a change breaks that game, it breaks users' games too: mend the change, not the game.
#[test]
fn the_compatibility_game_is_as_it_was_released() {
    let text = read("tests/compat/game.rs") + &read("tests/compat/pack/pack.toml");
    let sum = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .fold(0u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(sum, 9_948_780_900_107_570_057);
}
