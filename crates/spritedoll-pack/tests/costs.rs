//! What loading costs, counted in bytes and in folders listed.

mod common;

use allocation_counter::measure;
use common::*;
use spritedoll_pack::MemoryFiles;

/// A rule, a channel and a palette for each hat, as `init` writes when no two share a colour.
fn hats(count: usize, spelling: fn(usize) -> String) -> MemoryFiles {
    let mut manifest = "format = 1\ncell = 1\nactions = ['idle']\nslots.hat = {}\n".to_owned();
    let (mut files, picture) = (MemoryFiles::new(), png(1, 1));
    for n in 0..count {
        let rule = format!("slot = 'hat'\nfiles = 'hat/{{item:{}}}/red.png'", spelling(n));
        manifest += &format!("[palettes.c{n}]\ncolors = ['#F00']\n[channels.c{n}]\n");
        manifest += &format!("[[layers]]\n{rule}\nchannels = 'c{n}'\n");
        files.insert(&format!("hat/hat{n}/red.png"), picture.clone());
    }
    files.with("pack.toml", manifest)
}

#[test]
fn four_times_the_items_take_four_times_the_memory() {
    for spelling in [|n| format!("hat{n}"), |n| format!("h?t{n}|cap{n}")] {
        let [few, many] = [150, 600].map(|count| {
            let loader = loader(hats(count, spelling));
            measure(|| assert_eq!(loader.load().unwrap().def().items.len(), count)).bytes_max
        });
        assert!(many < few * 9 / 2, "{few} bytes, then {many}");
    }
}

#[cfg(unix)]
mod links {
    use std::io;
    use std::path::{Path, PathBuf};
    use std::sync::{Arc, Mutex};

    use spritedoll_pack::internal::LoaderExt;
    use spritedoll_pack::{Files, Loader};

    use super::*;

    /// A folder on disk, and where each folder that was listed really is.
    #[derive(Debug)]
    struct Watched(PathBuf, Arc<Mutex<Vec<PathBuf>>>);

    impl Files for Watched {
        fn list(&self, folder: &str) -> io::Result<Vec<String>> {
            let real = self.0.join(folder).canonicalize()?;
            self.1.lock().unwrap().push(real.clone());
            let name = |entry: std::fs::DirEntry| {
                format!(
                    "{}{}",
                    entry.file_name().display(),
                    if entry.path().is_dir() { "/" } else { "" }
                )
            };
            real.read_dir()?.map(|entry| entry.map(name)).collect()
        }

        fn read(&self, path: &str, _: u64) -> io::Result<Vec<u8>> {
            std::fs::read(self.0.join(path))
        }

        fn real_folder(&self, folder: &str) -> Option<String> {
            Some(self.0.join(folder).canonicalize().ok()?.to_str()?.to_owned())
        }
    }

    fn draw(root: &Path, file: &str) {
        std::fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        std::fs::write(root.join(file), png(4, 4)).unwrap();
    }

    fn link(root: &Path, name: &str, target: &str) {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(root.join(target), root.join(name)).unwrap();
    }

    fn images(loader: &Loader) -> Vec<String> {
        let files = loader.opened().tree.all(loader.path()).unwrap();
        files.into_iter().map(|file| file.relative).collect()
    }

    #[test]
    fn each_real_folder_is_listed_once_however_many_links_lead_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        // Hidden, so that the only way to the hat is through every link.
        link(root, "hat", ".0");
        for (n, name) in (0..24).flat_map(|n| [(n, "a"), (n, "b")]) {
            link(root, &format!(".{n}/{name}"), &format!(".{}", n + 1));
        }
        link(root, ".24/top", "");
        ["body/human.png", ".24/cap.png"].iter().for_each(|file| draw(root, file));
        let listed = Arc::default();
        let found = images(&Loader::from_files(Watched(root.into(), Arc::clone(&listed)), ""));
        assert!(found.len() == 2 && found[1].ends_with("/cap.png"), "{found:?}");
        assert_eq!(listed.lock().unwrap().len(), 27);
        assert_eq!(images(&Loader::new(root)).len(), 2);
    }

    #[test]
    fn a_linked_folder_is_found_under_each_of_its_names() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        draw(root, "shared/cap.png");
        link(root, "male/hats", "shared");
        link(root, "female", "male");
        link(root, "shared/again", "shared");
        assert_eq!(
            images(&Loader::new(root)),
            ["female/hats/cap.png", "male/hats/cap.png", "shared/cap.png"]
        );
        let manifest = "format = 1\ncell = 4\nactions = ['idle']\ntraits.gender = ['male', 'female']\n\
            slots.hat = '{gender}/**/{item}.png'";
        std::fs::write(root.join("pack.toml"), manifest).unwrap();
        let (pack, warnings) = Loader::new(root).load_with_warnings().unwrap();
        assert_eq!((pack.item("cap").unwrap().layers[0].art.len(), warnings), (2, vec![]));
    }
}
