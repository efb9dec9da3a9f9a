//! Baking again, over files that have since been edited in the engine.

use super::godot::edits as godot;
use super::{BakedFile, tiled};

/// A new file with the old one's edits in it.
pub(super) struct Merged {
    pub text: String,
    /// Whether every edit found a place.
    pub is_whole: bool,
}

impl Merged {
    fn whole(text: String) -> Self {
        Self { text, is_whole: true }
    }
}

/// Carries over into an export what was added to an earlier one of the same name: in Godot, nodes,
/// scripts, signals, animations, tracks, import settings and UIDs; in Tiled, properties and shapes.
///
/// `earlier` gives the file that a name has now, if there is one. Returns the names of those that
/// hold something which could not be carried over, such as a baked script that was changed. Keep a
/// copy of each before you replace it.
#[must_use = "the files that it names would lose edits"]
pub fn keep_edits(
    files: &mut [BakedFile],
    mut earlier: impl FnMut(&str) -> Option<Vec<u8>>,
) -> Vec<String> {
    let (mut losing, mut animations) = (Vec::new(), Vec::new());
    // A scene comes after its frames, and so knows which animations those have.
    for BakedFile { name, bytes } in files {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        if !["gd", "import", "tres", "tscn", "tsx"].contains(&extension) {
            continue;
        }
        let new = String::from_utf8_lossy(bytes).into_owned();
        let merged = earlier(name).map(|old| {
            let old = String::from_utf8(old).ok()?;
            match extension {
                "tres" => godot::frames(&new, &old, stem),
                "tscn" => godot::scene(&new, &old, stem, &animations),
                "gd" => (old.replace("\r\n", "\n") == new).then_some(Merged::whole(old)),
                "tsx" => tiled::edits::merged(&new, &old),
                _ => Some(Merged::whole(old)),
            }
        });
        if merged.as_ref().is_some_and(|it| !it.as_ref().is_some_and(|it| it.is_whole)) {
            losing.push(name.clone());
        }
        let text = merged.flatten().map_or(new, |merged| merged.text);
        if extension == "tres" {
            animations.extend(godot::animation_names(&text));
        }
        *bytes = text.into_bytes();
    }
    losing
}
