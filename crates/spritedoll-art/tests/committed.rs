//! The committed pictures are the ones that the source draws.

use spritedoll_art::{files, packs_folder};

#[test]
fn committed_pictures_are_up_to_date() {
    let files = files();
    for (name, picture) in &files {
        let committed = image::open(packs_folder().join(name)).map(|file| file.into_rgba8());
        assert!(committed.is_ok_and(|c| c == *picture), "{name} is stale; run `cargo xtask art`");
    }
    for folder in ["town/mounts", "town/people", "town/scenery"] {
        for entry in std::fs::read_dir(packs_folder().join(folder)).unwrap() {
            let name = format!("{folder}/{}", entry.unwrap().file_name().display());
            assert!(!name.ends_with(".png") || files.contains_key(&name), "{name} has no source");
        }
    }
}

#[test]
fn everything_dyeable_is_greyscale() {
    for (name, picture) in files().iter().filter(|(name, _)| {
        !["scenery", "shadow", "maps", "light/"].iter().any(|it| name.contains(it))
    }) {
        assert!(picture.pixels().all(|p| p[0] == p[1] && p[1] == p[2]), "{name}");
        assert!(picture.pixels().any(|p| p[3] > 0), "{name} is empty");
    }
}
