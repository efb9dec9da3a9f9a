//! A scene stays the user's. Only the nodes, properties and tracks that a bake wrote are renewed.

use super::animations;
use super::text::{Section, Text, joined, references, unquoted};
use crate::export::edits::Merged;
use crate::export::godot::syntax::quoted;

/// What a bake sets on a sprite, and what the editor adds as it shows one.
const OF_SPRITES: [&str; 7] =
    ["sprite_frames", "frames", "animation", "autoplay", "playing", "frame", "frame_progress"];
const OF_LAYERS: [&str; 2] = ["position", "offset"];

/// Where a bake lies in a scene. Users may put it under a root of their own.
#[derive(PartialEq)]
struct Bake {
    root: String,
    is_layered: bool,
}

impl Bake {
    fn find(scene: &Text, stem: &str) -> Option<Self> {
        let is_whole = |it: &&Section| frames_file(scene, it) == Some(format!("{stem}.tres"));
        if let Some(sprite) = scene.sections.iter().find(is_whole) {
            return Some(Self { root: sprite.node_path()?, is_layered: false });
        }
        let parent =
            scene.sections.iter().find(|it| is_layer(scene, it, stem))?.attribute("parent")?;
        let root = scene.sections[scene.node(&parent)?].attribute("parent")?;
        (parent == joined(&root, "Layers")).then_some(Self { root, is_layered: true })
    }
}

fn frames_file(scene: &Text, node: &Section) -> Option<String> {
    let frames = node.properties.get(scene.syntax.pick("sprite_frames", "frames"))?;
    scene.sections[scene.target(frames)?].file()
}

fn is_layer(scene: &Text, node: &Section, stem: &str) -> bool {
    let own = node.attribute("name").map(|name| format!("{stem}-{name}.tres"));
    own.is_some() && frames_file(scene, node) == own
}

/// `None` if the old file holds no bake of this name for this version of Godot. `of_frames` are the
/// animations that the sprites now have.
pub(in crate::export) fn scene(
    new: &str,
    old: &str,
    stem: &str,
    of_frames: &[String],
) -> Option<Merged> {
    let (new, mut scene) = (Text::parse(new, "gd_scene")?, Text::parse(old, "gd_scene")?);
    (new.syntax == scene.syntax).then_some(())?;
    let (now, was) = (Bake::find(&new, stem)?, Bake::find(&scene, stem)?);
    let layers = |of: &Text| {
        let nodes = of.sections.iter().filter(|it| is_layer(of, it, stem));
        Vec::from_iter(nodes.filter_map(|it| it.attribute("name")))
    };
    let (old_layers, new_layers) = (layers(&scene), layers(&new));
    let changes_layout = now.is_layered != was.is_layered;
    for node in new.sections.iter().filter(|it| it.tag == "node") {
        renew(&mut scene, &new, node, &was.root, changes_layout)?;
    }
    let player = joined(&was.root, "AnimationPlayer");
    let of_player = match now.is_layered || was.is_layered {
        true => {
            animations::renew(&mut scene, &player, &new, &[&old_layers[..], &new_layers].concat())?
        }
        false => Vec::new(),
    };
    for node in new.sections.iter().filter(|it| it.tag == "node") {
        let path = joined(&was.root, &node.node_path()?);
        let (at, names) = (scene.node(&path)?, if path == player { &of_player } else { of_frames });
        for key in ["animation", "autoplay"] {
            let own = &mut scene.sections[at].properties;
            let is_gone = own.get(key).is_some_and(|it| !names.contains(&unquoted(it)));
            node.properties
                .get(key)
                .filter(|_| is_gone)
                .into_iter()
                .for_each(|it| own.set(key, it));
        }
    }
    for layer in old_layers.iter().filter(|it| !new_layers.contains(it)) {
        let path = joined(&was.root, &format!("Layers/{layer}"));
        retire(&mut scene, &path, &[&OF_SPRITES[..], &OF_LAYERS].concat());
    }
    if was.is_layered && !now.is_layered {
        retire(&mut scene, &joined(&was.root, "Layers"), &["y_sort_enabled"]);
        let of_ours: &[_] = if of_player.is_empty() { &["libraries", "libraries/"] } else { &[] };
        retire(&mut scene, &player, &[&["autoplay"], of_ours].concat());
    }
    scene.drop_unused();
    // A script or a signal on the root may not suit its new class.
    let root = &scene.sections[scene.node(&was.root)?];
    let is_wired = root.properties.get("script").is_some()
        || scene.sections.iter().any(|it| it.tag == "connection");
    Some(Merged { text: scene.to_string(), is_whole: !(changes_layout && is_wired) })
}

/// Adds a node of the new bake, or brings the one that is there up to date.
fn renew(scene: &mut Text, new: &Text, node: &Section, root: &str, is_relaid: bool) -> Option<()> {
    let path = joined(root, &node.node_path()?);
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
    let Some(at) = scene.node(&path) else {
        let parent = joined(root, &node.attribute("parent")?);
        let mut node = Section { properties, ..node.clone() };
        node.attributes.set("parent", &quoted(&parent));
        let last = scene.sections.iter().rposition(|it| is_within(it, &parent))?;
        scene.sections.insert(last + 1, node);
        return Some(());
    };
    let (own, is_retyped) = (&mut scene.sections[at], is_relaid && path == root);
    if is_retyped {
        let class = own.attribute("type")?;
        ["Node2D", "AnimatedSprite2D", "AnimatedSprite"].contains(&class.as_str()).then_some(())?;
        own.attributes.set("type", node.attributes.get("type")?);
        own.properties.remove(&OF_SPRITES);
    }
    let is_empty = ["sprite_frames", "frames"].iter().all(|key| own.properties.get(key).is_none());
    for (key, value) in &properties.0 {
        let key = key.as_str();
        let is_of_frames = OF_SPRITES.contains(&key) && node.properties.get("animation").is_some();
        if OF_LAYERS.contains(&key) || is_empty && is_of_frames {
            own.properties.set(key, value);
        }
    }
    Some(())
}

/// Whether a section is a node, or one of its descendants.
fn is_within(section: &Section, node: &str) -> bool {
    let within = format!("{node}/");
    section.node_path().is_some_and(|path| node == "." || format!("{path}/").starts_with(&within))
}

/// Takes a bake's properties off a node that it no longer has, and removes the node unless the user
/// has made some use of it.
fn retire(scene: &mut Text, path: &str, baked: &[&str]) {
    let Some(at) = scene.node(path) else { return };
    scene.sections[at].properties.remove(baked);
    scene.drop_unused();
    let Some(at) = scene.node(path) else { return };
    let (node, name) = (&scene.sections[at], path.rsplit('/').next().unwrap_or(path));
    let names_it = |value: &str| {
        let is_path = value.starts_with("NodePath(") || value.starts_with('"');
        is_path && value.split(['"', '/', ':']).any(|part| part == name)
    };
    let others =
        scene.sections.iter().enumerate().filter(|it| it.0 != at && it.1.tag != "ext_resource");
    let is_used = others.flat_map(|it| it.1.values()).any(names_it);
    if !is_used && node.properties.0.is_empty() && node.attributes.get("groups").is_none() {
        scene.sections.remove(at);
    }
}
