//! The `AnimationPlayer` of a layered scene.
//!
//! Layers change places from frame to frame. A `z_index` would mix them with other characters', so
//! they are sorted by y instead, each lowered by its place in the order and drawn as much higher.

use std::time::Duration;

use super::frames::ticks;
use super::syntax::{Syntax, quoted, real};
use crate::export::steps::Animation;
use crate::{LayerSheet, Result};

/// A property's value on a step, given its frame in Godot and its frame in the sheet.
type ValueOn<'a> = &'a dyn Fn(usize, usize) -> String;

pub(super) fn position(order: usize) -> String {
    format!("Vector2(0, {order})")
}

pub(super) fn offset(order: usize) -> String {
    format!("Vector2(0, {})", -(order as i64))
}

/// The scene's resources, and the player's properties that name them.
pub(super) fn write(
    syntax: Syntax,
    layers: &[LayerSheet],
    nodes: &[String],
    animations: &[Animation],
) -> Result<(String, String)> {
    let mut resources = String::new();
    for (animation, id) in animations.iter().zip(1..) {
        let length = real(animation.duration().as_secs_f64());
        resources += &syntax.internal("Animation", id);
        resources += &format!("resource_name = {}\nlength = {length}\n", quoted(&animation.name));
        resources.extend(animation.loops.then(|| syntax.pick("loop_mode = 1\n", "loop = true\n")));
        // For each step: when it starts, its frame in Godot, and its frame in the sheet.
        let mut starts = Vec::new();
        let (mut time, mut listed) = (Duration::ZERO, 0);
        for (&(frame, duration), count) in animation.steps.iter().zip(ticks(syntax, animation)?.1) {
            starts.push((time, listed, frame));
            (time, listed) = (time + duration, listed + count);
        }
        let mut number = 0..;
        for (layer, node) in layers.iter().zip(nodes) {
            let order = |frame: usize| layer.sheet.frames[frame].order.unwrap_or(0);
            // Setting the animation resets the frame, so it comes first.
            let tracks: [(&str, ValueOn<'_>); 4] = [
                ("animation", &|_, _| syntax.name(&animation.name)),
                ("frame", &|listed, _| listed.to_string()),
                ("position", &|_, frame| position(order(frame))),
                ("offset", &|_, frame| offset(order(frame))),
            ];
            for ((property, value), number) in tracks.into_iter().zip(&mut number) {
                let keys = starts.iter().map(|&(time, listed, frame)| (time, value(listed, frame)));
                resources +=
                    &track(syntax, number, &format!("Layers/{node}:{property}"), keys.collect());
            }
        }
        resources += "\n";
    }
    let named = animations.iter().zip(1..).map(|(it, id)| (&it.name, syntax.reference("Sub", id)));
    if syntax == Syntax::Godot3 {
        let lines =
            named.map(|(name, id)| format!("{} = {id}\n", quoted(&format!("anims/{name}"))));
        return Ok((resources, lines.collect()));
    }
    let (entries, id) =
        (named.map(|(name, id)| format!("{}: {id}", quoted(name))), animations.len() + 1);
    let entries = Vec::from_iter(entries).join(",\n");
    resources += &syntax.internal("AnimationLibrary", id);
    resources += &format!("_data = {{\n{entries}\n}}\n\n");
    Ok((resources, format!("libraries = {{\n\"\": {}\n}}\n", syntax.reference("Sub", id))))
}

/// A track that jumps to each value that differs from the last.
fn track(syntax: Syntax, number: usize, path: &str, mut keys: Vec<(Duration, String)>) -> String {
    keys.dedup_by(|next, last| next.1 == last.1);
    let list =
        |part: fn(&(Duration, String)) -> String| Vec::from_iter(keys.iter().map(part)).join(", ");
    let reals = syntax.pick("PackedFloat32Array", "PoolRealArray");
    format!(
        "tracks/{number}/type = \"value\"\ntracks/{number}/path = NodePath({})\n\
         tracks/{number}/interp = 0\ntracks/{number}/keys = {{\n\"times\": {reals}({}),\n\
         \"transitions\": {reals}({}),\n\"update\": 1,\n\"values\": [{}]\n}}\n",
        quoted(path),
        list(|key| real(key.0.as_secs_f64())),
        list(|_| "1".to_owned()),
        list(|key| key.1.clone()),
    )
}
