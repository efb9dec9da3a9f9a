//! The greys of dyeable art.

use image::Rgba;

/// What a pixel is made of. Each material has five greys of its own, one step below those of
/// the one before, which is how a pack's channels tell them apart within a layer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Material {
    Skin,
    Eyes,
    Hair,
    Top,
    Bottom,
    Trim,
    Metal,
    Leather,
    Cheeks,
    Cloak,
}

/// The materials behind a map's letters `#+-=:`, `ABCDE` and `abcde`, each light to dark.
pub(crate) type Inks = [Material; 3];

const TONES: [u8; 5] = [255, 220, 176, 130, 88];

/// The grey for a letter. `@`, `o` and `w` are black, white and off-white that take no dye.
pub(crate) fn grey(letter: char, inks: Inks) -> Rgba<u8> {
    let mut materials = ["#+-=:", "ABCDE", "abcde"].iter().zip(inks);
    let dyed = materials.find_map(|(letters, ink)| Some(TONES[letters.find(letter)?] - ink as u8));
    let level = match letter {
        '@' => 36,
        'o' => 240,
        'w' => 200,
        _ => dyed.unwrap_or_else(|| panic!("{letter} is not a grey")),
    };
    Rgba([level, level, level, 255])
}
