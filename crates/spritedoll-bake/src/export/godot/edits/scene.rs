//! A scene stays the user's. Only the nodes, properties and tracks that a bake wrote are renewed.

use super::nodes::{self, OF_SORTED, OF_SPRITES, baked, file_of, is_within, shows_own_layer};
use super::text::{Pairs, Section, Text, joined, unquoted};
use super::{animations, names};
use crate::export::edits::Merged;
use crate::export::godot::syntax::Syntax;
use crate::export::godot::{events, layers, player, sockets};

/// Where a bake lies in a scene. Users may put it under a root of their own.
struct Bake {
    root: String,
    is_layered: bool,
    /// Whether its layers are sorted by y, with no script.
    is_sorted: bool,
    /// The sprites that show its own layers.
    layers: Vec<String>,
}

impl Bake {
    fn find(scene: &Text, stem: &str) -> Option<Self> {
        let (frames, whole) = (scene.syntax.frames_property(), Some(format!("{stem}.tres")));
        if let Some(sprite) = scene.sections.iter().find(|it| file_of(scene, it, frames) == whole) {
            let (root, layers) = (sprite.node_path()?, Vec::new());
            return Some(Self { root, is_layered: false, is_sorted: false, layers });
        }
        let sprites = || scene.sections.iter().filter(|it| shows_own_layer(scene, it, stem));
        let path = sprites().next()?.attribute("parent")?;
        let parent = &scene.sections[scene.node(&path)?];
        let (root, is_sorted) = (parent.attribute("parent")?, baked(parent, "name").is_none());
        let layers = sprites().filter_map(|it| it.attribute("name")).collect();
        let is_in_place = path == joined(&root, layers::NODE);
        is_in_place.then_some(Self { root, is_layered: true, is_sorted, layers })
    }

    fn sprite(&self, name: &str) -> String {
        joined(&self.root, &joined(layers::NODE, name))
    }
}

/// `None` if the old file holds no bake of this name for this version of Godot. `of_frames` are the
/// animations that the sprites now have.
pub(in crate::export) fn scene(
    new: &str,
    old: &str,
    stem: &str,
    of_frames: &[String],
) -> Option<Merged> {
    let (mut new, mut scene) = (Text::parse(new, "gd_scene")?, Text::parse(old, "gd_scene")?);
    (new.syntax == scene.syntax).then_some(())?;
    let (now, was) = (Bake::find(&new, stem)?, Bake::find(&scene, stem)?);
    let [events, sockets] =
        [events::NODE, sockets::NODE].map(|node| names::settle(&mut new, node, &scene, &was.root));
    let sorted = if was.is_sorted { [&was.layers[..], &now.layers].concat() } else { Vec::new() };
    let mut is_whole = true;
    if now.is_layered != was.is_layered {
        is_whole &= retype_root(&mut scene, &new, &was.root)?;
    }
    if was.is_sorted && !now.is_sorted {
        is_whole &= unsort(&mut scene, &was, &sorted, now.is_layered)?;
    }
    for node in new.sections.iter().filter(|it| it.tag == "node") {
        nodes::renew(&mut scene, &new, node, &was.root, stem)?;
    }
    let (player, mut of_player) = (joined(&was.root, player::NODE), Vec::new());
    if now.is_layered || was.is_layered {
        let renewed = animations::renew(&mut scene, &player, &new, &sorted, &events)?;
        (of_player, is_whole) = (renewed.names, is_whole && renewed.is_whole);
    }
    for node in new.sections.iter().filter(|it| it.tag == "node") {
        let path = joined(&was.root, &node.node_path()?);
        let (at, names) = (scene.node(&path)?, if path == player { &of_player } else { of_frames });
        replace_lost_animations(&mut scene.sections[at], node, names);
    }
    for path in left_over(&scene, &new, &was, [layers::NODE, &events, &sockets]) {
        nodes::retire(&mut scene, &path, if now.is_sorted { &OF_SORTED } else { &[] }, stem);
    }
    if was.is_layered && !now.is_layered {
        nodes::retire(&mut scene, &joined(&was.root, layers::NODE), &[], stem);
        let of_ours: &[_] = if of_player.is_empty() { &["libraries", "libraries/"] } else { &[] };
        nodes::retire(&mut scene, &player, &[&["autoplay"], of_ours].concat(), stem);
    }
    scene.drop_unused();
    Some(Merged { text: scene.to_string(), is_whole })
}

/// Gives the root the class of the other layout. Returns whether it has no script or signal, which
/// might not suit that class.
fn retype_root(scene: &mut Text, new: &Text, root: &str) -> Option<bool> {
    let has_signals = scene.sections.iter().any(|it| it.tag == "connection");
    let at = scene.node(root)?;
    let (classes, own) = (["Node2D", scene.syntax.sprite_class()], &mut scene.sections[at]);
    classes.contains(&own.attribute("type")?.as_str()).then_some(())?;
    own.attributes.set("type", new.sections[new.node(".")?].attributes.get("type")?);
    own.properties.remove(&OF_SPRITES);
    Some(!has_signals && own.properties.get("script").is_none())
}

/// Takes away what sorted the layers by y. Returns whether no script of the user's had to give way.
fn unsort(scene: &mut Text, was: &Bake, sprites: &[String], stays_layered: bool) -> Option<bool> {
    for at in Vec::from_iter(sprites.iter().filter_map(|it| scene.node(&was.sprite(it)))) {
        scene.sections[at].properties.remove(&OF_SORTED);
    }
    let needs_script = stays_layered && scene.syntax == Syntax::Godot4;
    let at = scene.node(&joined(&was.root, layers::NODE))?;
    let own = &mut scene.sections[at].properties;
    let is_displaced = needs_script && own.get("script").is_some();
    own.remove(if is_displaced { &["y_sort_enabled", "script"] } else { &["y_sort_enabled"] });
    Some(!is_displaced)
}

/// Where a node starts on an animation that is gone, has it start as the new bake's does.
fn replace_lost_animations(own: &mut Section, new: &Section, names: &[String]) {
    for key in ["animation", "autoplay", layers::POSE] {
        let Some((old, new)) = own.properties.get(key).zip(new.properties.get(key)) else {
            continue;
        };
        let pose = Pairs::of_dictionary(old).unwrap_or_default();
        if !names.contains(&unquoted(pose.get("\"animation\"").unwrap_or(old))) {
            own.properties.set(key, new);
        }
    }
}

/// The paths of the old bake's nodes within these `groups` that the new one lacks, children first.
fn left_over(scene: &Text, new: &Text, was: &Bake, groups: [&str; 3]) -> Vec<String> {
    let groups = groups.map(|group| joined(&was.root, group));
    let kept = new.sections.iter().filter_map(|it| Some(joined(&was.root, &it.node_path()?)));
    let kept = Vec::from_iter(kept);
    let within = scene.sections.iter().filter(|it| groups.iter().any(|group| is_within(it, group)));
    let paths = within.rev().filter_map(|node| {
        let (path, name) = (node.node_path()?, node.attribute("name")?);
        // A copy that the user made has the metadata of a node with another name.
        let is_marked = baked(node, "name").is_some_and(|it| it == name || groups.contains(&path));
        let is_baked = is_marked || was.layers.iter().any(|it| was.sprite(it) == path);
        (is_baked && !kept.contains(&path)).then_some(path)
    });
    paths.collect()
}
