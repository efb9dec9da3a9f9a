//! The node that turns an action's events into a signal.

use super::by_step;
use super::player::Track;
use super::scene::{Properties, Scene, metadata, property};
use super::syntax::{Syntax, array, dictionary};
use crate::export::steps::Animation;

pub(super) const NODE: &str = "Events";
pub(super) const TABLE: &str = "by_frame";
pub(super) const METHOD: &str = "_report";

/// A sprite has no tracks, so the node watches it, and has a table of its events.
pub(super) fn add_for_sprite(scene: &mut Scene<'_>, animations: &[Animation]) {
    add(scene, animations, vec![property(TABLE, by_step(animations, of_step, "[]"))]);
}

/// The player calls the node, from each animation's [`track`].
pub(super) fn add_for_player(scene: &mut Scene<'_>, animations: &[Animation]) {
    add(scene, animations, Vec::new());
}

fn add(scene: &mut Scene<'_>, animations: &[Animation], table: Properties) {
    if animations.iter().any(|it| it.events.iter().any(|events| !events.is_empty())) {
        let script = scene.script(NODE, include_str!("scripts/events.gd"));
        let properties = [vec![script], table, vec![metadata(NODE, Vec::new())]];
        scene.node(Some("."), NODE, "Node", properties.concat());
    }
}

/// A step's events share one call, since a track keeps only one key for a moment.
pub(super) fn track(animation: &Animation) -> Option<Track> {
    let calls = animation.starts().enumerate().filter_map(|(step, start)| {
        let arguments = property("args", array([of_step(animation, step)?]));
        Some((start, dictionary([arguments, property("method", Syntax::Godot4.name(METHOD))])))
    });
    let calls = Vec::from_iter(calls);
    (!calls.is_empty()).then(|| Track::of_calls(NODE.to_owned(), calls))
}

fn of_step(animation: &Animation, step: usize) -> Option<String> {
    let events = animation.events.get(step).filter(|events| !events.is_empty())?;
    Some(array(events.iter().map(|event| Syntax::Godot4.name(event))))
}
