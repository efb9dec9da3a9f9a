//! The `AnimationPlayer` of a layered scene.

use std::time::Duration;

use super::scene::{Properties, Scene, property};
use super::syntax::{Syntax, array, dictionary, quoted, real};
use crate::Result;
use crate::export::steps::Animation;

pub(super) const NODE: &str = "AnimationPlayer";

/// Each key's time and value.
type Keys = Vec<(Duration, String)>;

/// A track that never interpolates.
pub(super) struct Track {
    path: String,
    keys: Keys,
    /// Godot's number for when a property is set; `None` if the keys are calls.
    update: Option<u8>,
}

impl Track {
    /// Sets a property each time that the player advances.
    pub(super) fn continuous(path: String, keys: Keys) -> Self {
        Self { path, keys, update: Some(0) }
    }

    /// Sets a property as the player passes each key.
    pub(super) fn discrete(path: String, keys: Keys) -> Self {
        Self { path, keys, update: Some(1) }
    }

    pub(super) fn of_calls(path: String, keys: Keys) -> Self {
        Self { path, keys, update: None }
    }

    fn properties(&self, syntax: Syntax, number: usize) -> [(String, String); 4] {
        let reals = |number: fn(Duration) -> String| {
            let all = Vec::from_iter(self.keys.iter().map(|key| number(key.0))).join(", ");
            format!("{}({all})", syntax.pick("PackedFloat32Array", "PoolRealArray"))
        };
        let mut keys = vec![
            property("times", reals(|time| real(time.as_secs_f64()))),
            property("transitions", reals(|_| "1".to_owned())),
        ];
        keys.extend(self.update.map(|update| property("update", update)));
        keys.push(property("values", array(self.keys.iter().map(|key| &key.1))));
        [
            ("type", quoted(if self.update.is_some() { "value" } else { "method" })),
            ("path", format!("NodePath({})", quoted(&self.path))),
            ("interp", "0".to_owned()),
            ("keys", dictionary(keys)),
        ]
        .map(|(key, value)| (format!("tracks/{number}/{key}"), value))
    }
}

/// Adds a player that has each animation with its `tracks`, and starts on `shown`.
pub(super) fn add(
    scene: &mut Scene<'_>,
    animations: &[Animation],
    shown: &Animation,
    tracks: impl Fn(&Animation) -> Result<Vec<Track>>,
) -> Result<()> {
    let (syntax, mut named) = (scene.syntax, Properties::new());
    for animation in animations {
        let mut properties = vec![
            property("resource_name", quoted(&animation.name)),
            property("length", real(animation.duration().as_secs_f64())),
        ];
        let looping = syntax.pick(property("loop_mode", 1), property("loop", true));
        properties.extend(animation.loops.then_some(looping));
        for (number, track) in tracks(animation)?.iter().enumerate() {
            properties.extend(track.properties(syntax, number));
        }
        named.push(property(&animation.name, scene.internal("Animation", properties)));
    }
    let mut properties = if syntax == Syntax::Godot4 {
        let library =
            scene.internal("AnimationLibrary", vec![property("_data", dictionary(named))]);
        vec![property("libraries", dictionary([property("", library)]))]
    } else {
        named.into_iter().map(|(name, it)| (quoted(&format!("anims/{name}")), it)).collect()
    };
    properties.push(property("autoplay", quoted(&shown.name)));
    scene.node(Some("."), NODE, "AnimationPlayer", properties);
    Ok(())
}
