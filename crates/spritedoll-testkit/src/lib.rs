//! What spritedoll's own tests share: third-party art, outside programs, seeds and tiny packs.

mod dice;
mod godot;
mod sketch;

pub use dice::Dice;
pub use godot::{Godot, RENDERERS, Said};
pub use sketch::Sketch;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The root of the repository.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("crates/NAME").to_owned()
}

/// A folder of `../shared/art`. Without it, says that the test is skipped; in CI, fails.
pub fn shared_art(name: &str) -> Option<PathBuf> {
    let folder = repository().join("../shared/art").join(name);
    or_skip(folder.canonicalize().ok(), &format!("../shared/art/{name}"))
}

/// Copies all that is in a folder to another, which is made if need be.
pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// A program on the path. Without it, says that the test is skipped; in CI, fails.
pub fn tool(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut files = std::env::split_paths(&folders).map(|folder| folder.join(name));
    or_skip(files.find(|file| file.is_file()), name)
}

/// Starts a command line whose program gets a display of its own; `None` as for [`tool`].
pub fn on_virtual_display() -> Option<Command> {
    let mut command = Command::new(tool("xvfb-run")?);
    // A server that resets as its last client leaves signals `xvfb-run`, which can then fail.
    command.args(["--auto-servernum", "--server-args=-screen 0 1600x1000x24 -noreset"]);
    Some(command)
}

/// Something that a test needs. Without it, says that the test is skipped; in CI, fails.
pub fn or_skip<T>(found: Option<T>, what: &str) -> Option<T> {
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{what} is missing, and CI must not skip tests");
        let thread = std::thread::current();
        // Unlike `eprintln!`, this shows even when the test passes.
        let test = thread.name().unwrap_or("a test");
        let _ = writeln!(std::io::stderr(), "skipped {test}: {what} is missing");
    }
    found
}

/// Settings for a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let rng_seed = RngSeed::Fixed(0x5D01);
    Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
