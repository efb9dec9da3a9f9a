//! A Godot project in a scratch folder, with the add-on in it.

use std::path::{Path, PathBuf};

use spritedoll::{Pack, bundle};
use spritedoll_testkit::{Godot, Said, copy_folder, or_skip, repository};
use tempfile::TempDir;

/// What the tests in GDScript print last.
const SUMMARY: &str = "in Godot: ";

/// What the town lacks: a socket, and a box that only some frames have.
const TRACKS: &str = "
[tracks.hand]
walk.left = [[1, -2], [3, -4], [], [], [5, -6], [], [], []]

[tracks.blade]
attack.left = [[], [], [-20, -18, 9, 4], [-26, -14, 12, 7], [], []]
";

pub(crate) struct Project {
    pub(crate) godot: Godot,
    pub(crate) folder: PathBuf,
    pub(crate) scratch: TempDir,
}

impl Project {
    /// A copy of one of the repository's folders; `None` with no Godot or no add-on.
    fn of(source: &str) -> Option<Self> {
        let what = "the add-on, which `cargo xtask godot --test` builds";
        let addon = or_skip(std::env::var_os("SPRITEDOLL_ADDON"), what)?;
        let scratch = tempfile::tempdir().unwrap();
        let (godot, folder) = (Godot::find(scratch.path())?, scratch.path().join("game"));
        copy_folder(&repository().join(source), &folder);
        // Whoever has played the example has left these in it.
        _ = [".godot", "addons"].map(|it| std::fs::remove_dir_all(folder.join(it)));
        copy_folder(addon.as_ref(), &folder.join("addons/spritedoll"));
        let project = Self { godot, folder, scratch };
        // Godot aborts as it leaves the first import of an extension that is not listed here.
        let listed = "res://addons/spritedoll/spritedoll.gdextension\n";
        project.write(".godot/extension_list.cfg", listed);
        Some(project)
    }

    /// The example game, with the town where it expects it.
    pub(crate) fn example() -> Option<Self> {
        let project = Self::of("examples/godot")?;
        copy_folder(&town(), &project.scratch.path().join("packs/town"));
        Some(project)
    }

    /// The tests' own, imported, with the town as a manifest and as bundles.
    pub(crate) fn of_tests() -> Option<Self> {
        let project = Self::of("tests/godot/project")?;
        copy_folder(&town(), &project.folder.join("town"));
        copy_folder(&repository().join("tests/bindings/art"), &project.folder.join("bindings"));
        project.write("town/pack.toml", [project.read("town/pack.toml"), TRACKS.into()].concat());
        project.write("town/pack.toml.uid", "uid://drurybgk5tosp\n");
        project
            .write("Odd Name.TOML", "\u{feff}# A pack.\r\nformat=1\r\nextends = 'town/pack.toml'");
        project.write("godot.md", std::fs::read(repository().join("docs/godot.md")).unwrap());
        project.write("saved/.gdignore", "");
        let pack = project.pack("town");
        project.write("town.sdoll", bundle::write(&pack).unwrap());
        let split = bundle::write_split(&pack).unwrap();
        project.write("split/town.sdoll", split.index);
        split.files.iter().for_each(|(name, bytes)| project.write(&format!("split/{name}"), bytes));
        let crown = spritedoll::def::Item::new("crown", "hat");
        let hats =
            bundle::changes(&pack.edit(|def| def.items.push(crown)).unwrap(), &pack).unwrap();
        project.write("hats.sdoll", bundle::write(&hats).unwrap());
        project.headless("--import").assert_quiet();
        Some(project)
    }

    pub(crate) fn pack(&self, path: &str) -> Pack {
        spritedoll::pack::open(self.folder.join(path)).unwrap()
    }

    pub(crate) fn read(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.folder.join(path)).unwrap()
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub(crate) fn headless(&self, arguments: &str) -> Said {
        self.godot.headless(&self.folder, arguments)
    }

    pub(crate) fn on_screen(&self, renderer: &str, arguments: &str) -> Option<Said> {
        self.godot.on_screen(renderer, &self.folder, arguments)
    }
}

fn town() -> PathBuf {
    repository().join(Path::new("examples/packs/town"))
}

/// Checks that every test of a run passed, and that Godot then left with nothing to complain of.
#[track_caller]
pub(crate) fn assert_passed(said: &Said) {
    said.assert_quiet_after(SUMMARY);
    let results = said.text.lines().filter(|it| it.ends_with(" ... ok") || it.starts_with(SUMMARY));
    results.for_each(|line| println!("{line}"));
}
