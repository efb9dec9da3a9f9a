//! A layered scene's player keeps the animations and the tracks that were added to it.

use super::text::{Pairs, Section, Text, items, unquoted};
use crate::export::godot::syntax::{Syntax, dictionary, quoted};
use crate::export::godot::{events, layers, player, y_sorted};

/// A player, once it has a new bake's animations.
pub(super) struct Renewed {
    /// All the animations that it has.
    pub names: Vec<String>,
    /// Whether no calls had been added to a track that is now replaced.
    pub is_whole: bool,
}

/// Whether a player's property lists its animations.
pub(super) fn is_list(key: &str) -> bool {
    key.starts_with("libraries") || unquoted(key).starts_with("anims/")
}

/// The position of the library that a bake's animations are in. Godot 4.6 gives each a property.
fn library(scene: &Text, player: usize) -> Option<usize> {
    let own = &scene.sections[player].properties;
    let listed = own.get("libraries").and_then(Pairs::of_dictionary).unwrap_or_default();
    let unnamed = listed.0.iter().find(|it| unquoted(&it.0).is_empty()).map(|it| it.1.as_str());
    scene.target(own.get("libraries/").or(unnamed)?)
}

/// Each of a player's animations by name, with the value that refers to it.
fn listed(scene: &Text, player: usize) -> Option<Vec<(String, String)>> {
    let all = match (scene.syntax, library(scene, player)) {
        (Syntax::Godot3, _) => scene.sections[player].properties.clone(),
        (_, None) => Pairs::default(),
        // One that the user has saved to a file is out of reach.
        (_, Some(at)) if scene.sections[at].tag != "sub_resource" => return None,
        (_, Some(at)) => {
            Pairs::of_dictionary(scene.sections[at].properties.get("_data").unwrap_or("{}"))?
        }
    };
    let prefix = scene.syntax.pick("", "anims/");
    let named = |(key, value): (String, String)| {
        Some((unquoted(&key).strip_prefix(prefix)?.to_owned(), value))
    };
    Some(all.0.into_iter().filter_map(named).collect())
}

/// Gives the player at a path the animations of a new bake. `sorted` are the sprites that either
/// bake sorts by y, and so has tracks for. `events` is what the scene calls the node for events.
pub(super) fn renew(
    scene: &mut Text,
    player: &str,
    new: &Text,
    sorted: &[String],
    events: &str,
) -> Option<Renewed> {
    let baked = new.node(player::NODE).map_or(Some(Vec::new()), |at| listed(new, at))?;
    let mut all = listed(scene, scene.node(player)?)?;
    let (mut gone, mut is_whole) = (Vec::new(), true);
    for (name, value) in &all {
        let own = baked.iter().find(|it| it.0 == *name).and_then(|it| new.target(&it.1));
        let at = scene.target(value)?;
        let animation = &mut scene.sections[at];
        let (ours, theirs): (Vec<_>, Vec<_>) =
            tracks(animation).into_iter().partition(|it| is_baked(it, sorted, events));
        // A bake's animation is one that plays the sprites' animation of its own name.
        // Godot saves a name with its apostrophes escaped.
        let plays_own = |keys: &str| keys.replace("\\'", "'").contains(&quoted(name));
        let was_baked = ours.iter().any(|it| it.get("keys").is_some_and(plays_own));
        is_whole &= own.is_none() && !was_baked || !ours.iter().any(has_other_calls);
        match own.map(|at| &new.sections[at]) {
            Some(_) if animation.tag != "sub_resource" => return None,
            Some(own) => {
                animation.properties.remove(&["length", "loop", "loop_mode"]);
                let timing = own.properties.0.iter().filter(|it| !it.0.starts_with("tracks/"));
                let timing = Vec::from_iter(timing.cloned());
                animation.properties.0.retain(|it| timing.iter().all(|new| new.0 != it.0));
                animation.properties.0.splice(..0, timing);
                set_tracks(animation, [tracks(own), theirs].concat());
            }
            None if was_baked && theirs.is_empty() => gone.push(name.clone()),
            None if was_baked => set_tracks(animation, theirs),
            None => {}
        }
    }
    all.retain(|(name, _)| !gone.contains(name));
    for (name, value) in &baked {
        if all.iter().all(|it| it.0 != *name) {
            let animation = new.sections[new.target(value)?].clone();
            let value = match library(scene, scene.node(player)?) {
                Some(library) => scene.insert(library, animation),
                None => scene.append(animation),
            };
            all.push((name.clone(), value));
        }
    }
    set_listed(scene, player, new, &all)?;
    Some(Renewed { names: all.into_iter().map(|it| it.0).collect(), is_whole })
}

fn set_listed(scene: &mut Text, player: &str, new: &Text, all: &[(String, String)]) -> Option<()> {
    let at = scene.node(player)?;
    if scene.syntax == Syntax::Godot3 {
        let own = &mut scene.sections[at].properties.0;
        own.retain(|(key, _)| !is_list(key));
        let entries = all.iter().map(|(name, it)| (quoted(&format!("anims/{name}")), it.clone()));
        own.splice(..0, entries);
        return Some(());
    }
    if library(scene, at).is_none() && !all.is_empty() {
        let empty = new.sections[library(new, new.node(player::NODE)?)?].clone();
        let value = format!("{{\n\"\": {}\n}}", scene.append(empty));
        let own = &mut scene.sections[at + 1].properties;
        own.0.iter().all(|it| !is_list(&it.0)).then_some(())?;
        own.0.insert(0, ("libraries".to_owned(), value));
    }
    if let Some(at) = library(scene, scene.node(player)?) {
        scene.sections[at].properties.set("_data", &dictionary(all.iter().cloned()));
    }
    Some(())
}

/// The properties of each track, without `tracks/NUMBER/`.
fn tracks(animation: &Section) -> Vec<Pairs> {
    let all = animation.properties.0.iter().filter_map(|(key, value)| {
        let (number, key) = key.strip_prefix("tracks/")?.split_once('/')?;
        Some((number, (key.to_owned(), value.clone())))
    });
    let all = Vec::from_iter(all);
    let groups = all.chunk_by(|a, b| a.0 == b.0);
    groups.map(|it| Pairs(it.iter().map(|it| it.1.clone()).collect())).collect()
}

fn set_tracks(animation: &mut Section, tracks: Vec<Pairs>) {
    animation.properties.0.retain(|(key, _)| !key.starts_with("tracks/"));
    for (number, track) in tracks.into_iter().enumerate() {
        let numbered = track.0.into_iter().map(|(key, it)| (format!("tracks/{number}/{key}"), it));
        animation.properties.0.extend(numbered);
    }
}

/// The method that each key of a track calls.
fn calls(track: &Pairs) -> Vec<String> {
    let keys = track.get("keys").and_then(Pairs::of_dictionary).unwrap_or_default();
    let values = keys.get("\"values\"").and_then(items).unwrap_or_default();
    let method = |call| Some(unquoted(Pairs::of_dictionary(call)?.get("\"method\"")?));
    values.into_iter().filter_map(method).collect()
}

fn has_other_calls(track: &Pairs) -> bool {
    calls(track).iter().any(|method| method != events::METHOD)
}

fn is_baked(track: &Pairs, sorted: &[String], events: &str) -> bool {
    let path = track.get("path").and_then(|it| it.strip_prefix("NodePath(")?.strip_suffix(')'));
    let path = unquoted(path.unwrap_or_default());
    let Some((node, property)) = path.split_once(':') else {
        return path == events && calls(track).iter().any(|method| method == events::METHOD);
    };
    match node.split_once('/') {
        Some((layers::NODE, sprite)) => {
            y_sorted::KEYED.contains(&property) && sorted.iter().any(|it| it == sprite)
        }
        _ => (node, property) == (layers::NODE, layers::POSE),
    }
}
