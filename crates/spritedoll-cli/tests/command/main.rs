//! The command, run as a user runs it.

mod aseprite;
#[cfg(unix)]
mod asking;
mod baking;
mod baking_options;
mod bindings;
#[path = "../../../../tests/support/cases.rs"]
mod cases;
mod checking;
mod credit_tables;
mod crediting;
mod displacing;
mod engines;
mod exports;
mod filling;

mod findings;
mod first_guesses;
#[path = "../../../../tests/support/folder.rs"]
mod folder;
mod full_disk;
mod godot4;
mod guessing;
#[path = "../../../../tests/support/hats.rs"]
mod hats;
#[path = "../../../../tests/support/people.rs"]
mod people;

mod lighting;
mod manual;
mod pages;
mod paintings;
mod palette_pictures;
mod populating;
mod real_art;
mod rebaking;
mod refusals;
mod released;
mod reloading;
mod seeds;
mod updating;
mod viewing;
mod writing;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::Value;
use spritedoll_testkit::copy_folder;

use folder::{Folder, picture};

/// A scratch folder to run in, with the version 1 fixture in `art`.
struct Desk(Folder);

impl std::ops::Deref for Desk {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Desk {
    fn new() -> Self {
        let desk = Self(Folder::new());
        copy_folder(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1"),
            &desk.path("art"),
        );
        desk
    }

    /// With a folder of `tests/inputs` in place of the fixture.
    fn of_input(name: &str) -> Self {
        let desk = Self(Folder::new());
        let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
        copy_folder(&inputs.join(name), &desk.path(""));
        desk
    }

    /// Replaces some text of the fixture's manifest.
    fn edit(&self, old: &str, new: &str) {
        let manifest = String::from_utf8(self.read("art/pack.toml")).unwrap();
        assert!(manifest.contains(old), "{old}");
        self.write("art/pack.toml", manifest.replacen(old, new, 1));
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spritedoll"));
        command.current_dir(self.path("")).args(shlex::split(line).unwrap());
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Standard output and standard error of a command that must succeed.
    #[track_caller]
    fn ok(&self, line: &str) -> (String, String) {
        let output = self.run(line);
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{line}\n{out}{error}");
        (out, error)
    }

    /// Asserts that a command fails in an orderly way and says all these things.
    #[track_caller]
    fn fails(&self, line: &str, words: &[&str]) {
        let output = self.run(line);
        let said =
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace('\\', "/");
        assert_eq!(output.status.code(), Some(1), "{line}\n{said}");
        assert!(
            words.iter().all(|word| said.contains(word)),
            "{line} should say {words:?}:\n{said}"
        );
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{line} --json")).stdout).unwrap()
    }
}

fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

fn crop(image: &RgbaImage, [x, y, width, height]: [u32; 4]) -> RgbaImage {
    image::imageops::crop_imm(image, x, y, width, height).to_image()
}

/// The greatest difference in any channel, premultiplied.
#[track_caller]
fn difference(a: &RgbaImage, b: &RgbaImage) -> u32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let premultiplied = |pixel: &image::Rgba<u8>| {
        let [r, g, b, a] = pixel.0.map(u32::from);
        [r, g, b, 255].map(|channel| (channel * a + 127) / 255)
    };
    let pairs = a.pixels().zip(b.pixels()).filter(|(a, b)| a != b);
    pairs
        .flat_map(|(a, b)| premultiplied(a).into_iter().zip(premultiplied(b)))
        .map(|(a, b)| a.abs_diff(b))
        .max()
        .unwrap_or(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
