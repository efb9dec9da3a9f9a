//! Each line is a byte that picks a picture, and then the path to lay it at.
#![no_main]

use spritedoll_guess::{Options, guess};
use spritedoll_pack::{Loader, MemoryFiles};

macro_rules! pictures {
    ($($path:literal),*) => {
        [$(include_bytes!(concat!("../../../crates/spritedoll-cli/tests/version-1/", $path))),*]
    };
}

const PICTURES: [&[u8]; 4] =
    pictures!("body/walk.png", "body/slash.png", "boots/walk.png", "hats/cap.png");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = text.lines().filter_map(|line| line.split_at_checked(1));
    let files = lines.fold(MemoryFiles::new(), |files, (pick, path)| {
        files.with(
            &format!("{path}.png"),
            PICTURES[usize::from(pick.as_bytes()[0]) % PICTURES.len()],
        )
    });
    let loader = Loader::from_files(files, "").with_limits(spritedoll_fuzz::limits());
    if let Ok(guess) = guess(&loader, &Options::new(), |_, _| {}) {
        let report = guess.loader(&loader, "pack.toml").check();
        report.pack().into_iter().for_each(spritedoll_fuzz::exercise);
    }
});
