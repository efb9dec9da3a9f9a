//! House rules: who may depend on whom, and what may never change.

use serde_json::Value;
use spritedoll_testkit::repository;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

fn read(path: impl AsRef<Path>) -> String {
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

fn metadata() -> Value {
    serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap()
}

#[test]
fn each_library_depends_only_on_what_the_architecture_page_allows() {
    let page = read("docs/architecture.md");
    let rows: Vec<Vec<&str>> = page
        .lines()
        .filter(|line| line.starts_with("| `spritedoll-"))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    let metadata = metadata();
    let guarded = [
        ("winit", &["softbuffer", "input"][..]),
        ("image", &["import", "bake", "guess"]),
        ("toml_edit", &["manifest"]),
        ("rayon", &["render"]),
        ("web-sys", &["canvas"]),
        ("wgpu", &["wgpu"]),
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
        // Both ways, so that a guard on a library that has gone cannot linger.
        for (outsider, knowers) in guarded {
            assert_eq!(needs.contains(&outsider), knowers.contains(&name), "{name} and {outsider}");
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

/// The README and every page of the manual, each with its text.
fn manual() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.chain([repository().join("README.md")]).map(|page| (page.clone(), read(page)))
}

/// Whether it is a part of a manifest or of a file of moves, with nothing unknown in it.
fn follows_the_format(toml: &str) -> bool {
    let text =
        if toml.contains("format = ") { toml.to_owned() } else { format!("format = 1\n{toml}") };
    let (mut as_manifest, mut as_moves) = (Vec::new(), Vec::new());
    spritedoll_manifest::read_manifest(&text, "pack.toml", &mut as_manifest);
    spritedoll_manifest::read_moves(&text, "moves.toml", &mut as_moves);
    as_manifest.is_empty() || as_moves.is_empty()
}

#[test]
fn a_game_compiles_no_authoring_crate() {
    let tree = cargo("tree --package spritedoll --all-features --edges normal --prefix none");
    assert!(tree.contains("spritedoll-pack "), "{tree}");
    for name in ["guess", "judge", "fill", "cli"] {
        assert!(!tree.contains(&format!("spritedoll-{name} ")), "{tree}");
    }
}

#[test]
fn something_runs_every_snippet_of_the_manual() {
    let tests = repository().join("crates/spritedoll-cli/tests/command").read_dir().unwrap();
    let tests = tests.map(|it| it.unwrap().path()).filter(|it| it.is_file()).map(read);
    let tests = String::from_iter(tests);
    let runs_commands = |name: &str| {
        let mut calls = tests.lines().filter(|line| line.contains("run_all(&"));
        calls.any(|line| line.contains(&format!("{name}.md\")")))
    };
    let tasks = read("xtask/src/main.rs").to_lowercase();
    let tasks = Vec::from_iter(tasks.split("task::").flat_map(|it| it.split([' ', '(']).next()));
    for (page, text) in manual() {
        let name = page.file_stem().unwrap().to_str().unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            let (language, code) = block.split_once('\n').unwrap();
            let is_run = match (language.trim().split(',').next().unwrap(), name) {
                ("rust", _) | ("html" | "ts", "web") | ("gdscript", "godot" | "baking") => true,
                ("toml", _) => follows_the_format(code),
                ("sh", _) => code.lines().all(|line| match line.strip_prefix("cargo xtask ") {
                    Some(task) => tasks.contains(&task.split(' ').next().unwrap().trim()),
                    None => {
                        // `cargo xtask package` installs the command.
                        line.starts_with("spritedoll ") && runs_commands(name)
                            || line == "cargo install --path crates/spritedoll-cli"
                    }
                }),
                _ => false,
            };
            assert!(is_run, "no test runs this snippet of {name}: {block}");
        }
    }
}

#[test]
fn the_examples_that_the_architecture_page_offers_run_as_tests() {
    let (page, metadata) = (read("docs/architecture.md"), metadata());
    let offered: Vec<_> = page.split("`cargo run -p ").skip(1).collect();
    assert!(!offered.is_empty());
    for line in offered {
        let (name, example) = line.split('`').next().unwrap().split_once(" --example ").unwrap();
        let named = |list: &Value, name: &str| {
            list.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
        };
        assert_eq!(named(&named(&metadata["packages"], name)["targets"], example)["test"], true);
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let kept = |letter: char| letter.is_alphanumeric() || " -".contains(letter);
    let anchor_of = |title: &str| {
        title.trim_matches(['#', ' ']).to_lowercase().replace(|it| !kept(it), "").replace(' ', "-")
    };
    read(page).lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn the_manuals_links_lead_somewhere() {
    for (page, text) in manual() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (heading.is_empty() || has_heading(&target, heading));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

/// Folds in every file under a path. White space is left out, since checkouts change line endings.
fn checksum(sum: u64, path: &Path) -> u64 {
    if let Ok(entries) = path.read_dir() {
        let paths: BTreeSet<_> = entries.map(|entry| entry.unwrap().path()).collect();
        let is_hidden = |path: &PathBuf| path.file_name().unwrap().as_encoded_bytes()[0] == b'.';
        return paths.iter().filter(|path| !is_hidden(path)).fold(sum, |sum, it| checksum(sum, it));
    }
    let bytes = std::fs::read(path).unwrap().into_iter().filter(|byte| !byte.is_ascii_whitespace());
    bytes.fold(sum, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

/// If a change breaks one of these, it breaks users' too: mend the change, not the game or file.
#[test]
fn the_compatibility_games_and_files_are_as_they_were_released() {
    let frozen = [
        "tests/compat",
        "crates/spritedoll-bundle/tests/v1",
        "crates/spritedoll-cli/tests/version-1",
        "crates/spritedoll-save/tests/v1",
    ];
    let sum = frozen.iter().fold(0, |sum, folder| checksum(sum, &repository().join(folder)));
    assert_eq!(sum, 13_458_934_447_636_322_122);
    let later = repository().join("crates/spritedoll-cli/tests/version-2");
    assert_eq!(checksum(0, &later), 8_595_873_061_490_164_077);
    let with_trimmed_cells = repository().join("crates/spritedoll-cli/tests/version-4");
    assert_eq!(checksum(0, &with_trimmed_cells), 16_653_101_965_365_550_882);
}
