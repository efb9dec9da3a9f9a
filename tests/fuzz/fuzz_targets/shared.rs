//! What the targets share: a small folder of art, and a way to put a pack to use.

use spritedoll_model::{Layers, Pack};
use spritedoll_pack::{Limits, Loader, MemoryFiles};
use spritedoll_resolve::Character;

macro_rules! fixture {
    ($($path:literal),*) => {
        MemoryFiles::new()$(.with($path, include_bytes!(concat!("../../../crates/spritedoll-cli/tests/version-1/", $path))))*
    };
}

/// A small image.
pub const PAGE: &[u8] =
    include_bytes!("../../../crates/spritedoll-cli/tests/exports/split-layers/hero.png");

/// The version 1 fixture, whose manifest is the seed to start from.
pub fn files() -> MemoryFiles {
    fixture!(
        "pack.toml",
        "skin.gpl",
        "head.json",
        "body/walk.png",
        "body/slash.png",
        "boots/walk.png",
        "hats/cap.png"
    )
}

/// Low limits keep each run short, and are reached often.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.decoded_bytes, limits.frames, limits.cells) = (1 << 18, 256, 20_000);
    limits
}

/// Checks a pack, and uses it if it loads.
pub fn check(files: MemoryFiles, path: &str) {
    Loader::from_files(files, path)
        .with_limits(limits())
        .check()
        .pack()
        .into_iter()
        .for_each(exercise);
}

/// Checks a layered file or an atlas alone, and as rules and an animation use it.
pub fn check_document(name: &str, bytes: &[u8]) {
    let manifest = format!(
        "format = 1\ndirections = ['down', 'up']\nactions = ['idle', 'walk']\n\
        slots.all = '{name}'\nslots.each = {{ files = '{name}', inside = '{{item}}' }}\n\
        animations.plain = '{name}'"
    );
    let files = MemoryFiles::new().with(name, bytes.to_vec()).with("pack.toml", manifest);
    let files = ["a.png", "p.png", "hero.png"].iter().fold(files, |all, it| all.with(it, PAGE));
    check(files.clone(), name);
    check(files, "");
}

/// Dresses a character and resolves its first poses.
pub fn exercise(pack: &Pack) {
    let outfit = Character::random(pack, 1).outfit(pack);
    for action in pack.def().actions.iter().take(8) {
        let pose = pack.pose(&action.name, &pack.def().directions[0].name).unwrap();
        outfit.layers(&pose, &mut Layers::new());
        outfit.sockets(&pose);
    }
}
