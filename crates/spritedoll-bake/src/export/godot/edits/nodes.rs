//! Adding, renewing and retiring one node of a bake.

use super::animations;
use super::text::{Pairs, Section, Text, joined, references, unquoted};
use crate::export::godot::layers::{POSE, layer_stem};
use crate::export::godot::scene::{METADATA, script_name};
use crate::export::godot::syntax::{Syntax, quoted};
use crate::export::godot::{events, sockets};

/// What a bake sets on a sprite, and what the editor adds as it shows one.
pub(super) const OF_SPRITES: [&str; 7] =
    ["sprite_frames", "frames", "animation", "autoplay", "playing", "frame", "frame_progress"];
/// What places a layer in the order, where layers are sorted by y.
pub(super) const OF_SORTED: [&str; 2] = ["position", "offset"];
/// What the script sets on a socket's node, and the editor then saves.
const OF_SOCKETS: [&str; 3] = ["position", "scale", "visible"];
const TABLES: [&str; 2] = [events::TABLE, sockets::TABLE];

/// An entry of the metadata that a bake gave a node.
pub(super) fn baked(node: &Section, key: &str) -> Option<String> {
    Pairs::of_dictionary(node.properties.get(METADATA)?)?.get(&quoted(key)).map(unquoted)
}

/// The file that a node's property refers to.
pub(super) fn file_of(scene: &Text, node: &Section, property: &str) -> Option<String> {
    scene.sections[scene.target(node.properties.get(property)?)?].file()
}

/// Whether a node shows the frames that the bake of this name wrote for it.
pub(super) fn shows_own_layer(scene: &Text, node: &Section, stem: &str) -> bool {
    let own = node.attribute("name").map(|name| format!("{}.tres", layer_stem(stem, &name)));
    own.is_some() && file_of(scene, node, scene.syntax.frames_property()) == own
}

/// Adds a node of the new bake under `root`, or brings the one that is there up to date.
pub(super) fn renew(
    scene: &mut Text,
    new: &Text,
    node: &Section,
    root: &str,
    stem: &str,
) -> Option<()> {
    let (path, frames) = (joined(root, &node.node_path()?), scene.syntax.frames_property());
    let parent = node.attribute("parent").map(|parent| joined(root, &parent));
    let mut properties = carried_over(scene, new, node)?;
    // An item's further layers do not go with another item that the user has put in its slot.
    if let Some((slot, parent)) = baked(node, "slot").zip(parent.as_ref())
        && !shows_own_layer(scene, &scene.sections[scene.node(&joined(parent, &slot))?], stem)
    {
        properties.remove(&OF_SPRITES);
    }
    let Some(at) = scene.node(&path) else {
        let (parent, mut node) = (parent?, Section { properties, ..node.clone() });
        node.attributes.set("parent", &quoted(&parent));
        let last = scene.sections.iter().rposition(|it| is_within(it, &parent))?;
        scene.sections.insert(last + 1, node);
        return Some(());
    };
    let is_taken_off =
        properties.get(frames).is_none() && shows_own_layer(scene, &scene.sections[at], stem);
    let (syntax, own) = (scene.syntax, &mut scene.sections[at]);
    if is_taken_off {
        own.properties.remove(&OF_SPRITES);
    }
    if baked(own, "is_box").is_some_and(|was| Some(was) != baked(node, "is_box")) {
        own.attributes.set("type", node.attributes.get("type")?);
        own.properties.remove(&[&OF_SOCKETS[..], &["collision_layer", METADATA]].concat());
    }
    let is_empty = own.properties.get(frames).is_none();
    // A node that has no metadata yet has not had the settings that go with it either.
    let is_new = properties.get(METADATA).is_some() && own.properties.get(METADATA).is_none();
    for (key, value) in &properties.0 {
        let is_ours = match key.as_str() {
            key if OF_SPRITES.contains(&key) => is_empty && properties.get(frames).is_some(),
            key if OF_SORTED.contains(&key) || TABLES.contains(&key) || key == METADATA => true,
            // It would override a material of the user's.
            "use_parent_material" => {
                (is_new || syntax == Syntax::Godot3) && own.properties.get("material").is_none()
            }
            key => is_new && own.properties.get(key).is_none(),
        };
        if is_ours {
            own.properties.set(key, value);
        }
    }
    if properties.get(METADATA).is_some() {
        own.properties.0.retain(|it| !TABLES.contains(&&*it.0) || properties.get(&it.0).is_some());
    }
    Some(())
}

/// A new node's properties, as they refer to files in the scene. A player's list is merged apart.
fn carried_over(scene: &mut Text, new: &Text, node: &Section) -> Option<Pairs> {
    let mut properties = node.properties.clone();
    properties.0.retain(|(key, _)| !animations::is_list(key));
    for (_, value) in properties.0.iter_mut().filter(|it| !references(&it.1).is_empty()) {
        let file = &new.sections[new.target(value)?];
        let known = scene.sections.iter().find(|it| it.tag == file.tag && it.file() == file.file());
        *value = match known.and_then(|it| it.attributes.get("id")) {
            Some(id) => format!("ExtResource({id})"),
            None => scene.append(file.clone()),
        };
    }
    Some(properties)
}

/// Whether a section is a node, or one of its descendants.
pub(super) fn is_within(section: &Section, node: &str) -> bool {
    let within = format!("{node}/");
    section.node_path().is_some_and(|path| node == "." || format!("{path}/").starts_with(&within))
}

/// Takes the `stale` properties off a node that the bake no longer has, and removes the node unless
/// the user has made some use of it.
pub(super) fn retire(scene: &mut Text, path: &str, stale: &[&str], stem: &str) {
    let Some(at) = scene.node(path) else { return };
    let is_shown = shows_own_layer(scene, &scene.sections[at], stem);
    let own = &mut scene.sections[at];
    own.properties.remove(stale);
    own.properties.remove(if is_shown { &OF_SPRITES } else { &[] });
    own.properties.remove(if baked(own, "name").is_some() { &TABLES } else { &[] });
    scene.drop_unused();
    let Some(at) = scene.node(path) else { return };
    let (node, name) = (&scene.sections[at], path.rsplit('/').next().unwrap_or(path));
    let names_it = |(key, value): &(String, String)| {
        let is_path = value.starts_with("NodePath(") || value.starts_with('"');
        let path = unquoted(value.trim_start_matches("NodePath(").trim_end_matches(')'));
        key != "name" && is_path && path.split(['/', ':']).any(|part| part == name)
    };
    let others =
        scene.sections.iter().enumerate().filter(|it| it.0 != at && it.1.tag != "ext_resource");
    let is_used =
        others.flat_map(|(_, it)| it.attributes.0.iter().chain(&it.properties.0)).any(names_it);
    let is_as_baked = node.properties.0.iter().all(|it| is_baked_setting(scene, node, it, stem));
    if !is_used && is_as_baked && node.attributes.get("groups").is_none() {
        scene.sections.remove(at);
    }
}

/// Whether a property is one that a bake or its scripts gave a node.
fn is_baked_setting(scene: &Text, node: &Section, it: &(String, String), stem: &str) -> bool {
    let is_shape = node.attribute("type").as_deref() == Some("CollisionShape2D");
    match it.0.as_str() {
        METADATA | POSE | "use_parent_material" | "physics_interpolation_mode" => true,
        "script" => {
            file_of(scene, node, "script") == baked(node, "name").map(|it| script_name(stem, &it))
        }
        "collision_layer" => it.1 == "0",
        "shape" | "disabled" | "position" if is_shape => true,
        key => OF_SOCKETS.contains(&key) && baked(node, "is_box").is_some(),
    }
}
