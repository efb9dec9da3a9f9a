//! The layers of a scene for Godot 3, which has no script.
//!
//! Layers change places from frame to frame. A `z_index` would mix them with other characters', so
//! they are sorted by y instead, each lowered by its place in the order and drawn as much higher.

use super::frames::ticks;
use super::layers::{NODE, Sprite, layer_stem};
use super::player::{self, Track};
use super::scene::{Scene, property};
use super::syntax::Syntax;
use super::{resources, showing};
use crate::export::steps::Animation;
use crate::export::{Files, images};
use crate::{Result, Sheet};

/// A sprite's properties that have tracks. Setting the animation resets the frame, so it is first.
pub(super) const KEYED: [&str; 4] = ["animation", "frame", "position", "offset"];

/// Adds the sprites that show something and their player, and gives their files.
pub(super) fn add(
    scene: &mut Scene<'_>,
    sprites: &[Sprite<'_>],
    animations: &[Animation],
    shown: &Animation,
) -> Files {
    let layers = Vec::from_iter(sprites.iter().filter_map(|it| Some((&it.name[..], it.sheet?))));
    let (mut files, shares_material) = (Vec::new(), property("use_parent_material", true));
    scene.node(Some("."), NODE, "YSort", vec![shares_material.clone()]);
    for &(name, sheet) in &layers {
        let stem = layer_stem(scene.stem, name);
        files.extend(resources(scene.syntax, sheet, animations, &stem, None)?);
        files.extend(images(sheet, &stem)?);
        let [position, offset] = lowered(sheet, shown.steps[0].0);
        let mut properties = vec![shares_material.clone(), property("position", position)];
        properties.extend(showing(scene, &stem, &shown.name));
        properties.push(property("offset", offset));
        scene.node(Some(NODE), name, scene.syntax.sprite_class(), properties);
    }
    player::add(scene, animations, shown, |animation| tracks(&layers, animation))?;
    Ok(files)
}

/// A layer's position and offset on a frame of its sheet.
fn lowered(sheet: &Sheet, frame: usize) -> [String; 2] {
    let order = sheet.frames[frame].apart.map_or(0, |it| it.order as i64);
    [order, -order].map(|y| format!("Vector2(0, {y})"))
}

/// Every step has its keys, so playing may begin on any.
fn tracks(layers: &[(&str, &Sheet)], animation: &Animation) -> Result<Vec<Track>> {
    let (counts, mut tracks) = (ticks(Syntax::Godot3, animation)?.1, Vec::new());
    for (name, sheet) in layers {
        let (mut keys, mut listed) = (KEYED.map(|_| Vec::new()), 0);
        for ((start, step), count) in animation.starts().zip(&animation.steps).zip(&counts) {
            let [position, offset] = lowered(sheet, step.0);
            let values =
                [Syntax::Godot3.name(&animation.name), listed.to_string(), position, offset];
            keys.iter_mut().zip(values).for_each(|(keys, value)| keys.push((start, value)));
            listed += count;
        }
        let paths = KEYED.map(|property| format!("{NODE}/{name}:{property}"));
        tracks.extend(paths.into_iter().zip(keys).map(|(path, keys)| Track::discrete(path, keys)));
    }
    Ok(tracks)
}
