//! The source of the example packs' art, which is dedicated to the public domain under CC0.
//!
//! Pictures are pixel maps (`maps/*.txt`), posed by a small rig. This crate knows nothing of
//! spritedoll: it writes ordinary PNG files, as an artist would. `cargo xtask art` runs it.
//!
//! ```
//! let files = spritedoll_art::files();
//! let hair = &files["town/people/human-female-hair000-idle.png"];
//! assert_eq!(hair.height(), 4 * 64);
//! ```

mod bruiser;
mod dwarf;
mod faces;
mod horse;
mod ink;
mod light;
mod maps;
mod poses;
mod rig;
mod scenery;
mod wardrobe;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;

/// Every picture, by its path under [`packs_folder`].
pub fn files() -> BTreeMap<String, RgbaImage> {
    let mut files = BTreeMap::new();
    files.extend(wardrobe::sheets());
    files.extend(faces::sheets());
    files.extend(horse::sheets());
    files.extend(scenery::sheets());
    files.extend(bruiser::sheets());
    files.insert("town/maps/dwarf.png".into(), dwarf::map());
    files.insert("bruiser/shadow.png".into(), scenery::shadow((14, 4)));
    files.extend(light::sheets(&files));
    files
}

/// The repository's `examples/packs`.
pub fn packs_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/packs")
}
