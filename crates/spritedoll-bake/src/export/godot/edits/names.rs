//! The nodes for events and sockets give way to the user's names.

use super::nodes::baked;
use super::text::{Section, Text, joined};
use crate::export::godot::syntax::quoted;

/// Renames a child of a new bake's root, and returns the name. That is the one which the node has in
/// the scene, where the user may have changed it, or else one that no node of the user's has.
pub(super) fn settle(new: &mut Text, node: &str, scene: &Text, root: &str) -> String {
    let is_it = |it: &&Section| {
        it.attribute("parent").as_deref() == Some(root)
            && baked(it, "name").as_deref() == Some(node)
    };
    let known = scene.sections.iter().find(is_it).and_then(|it| it.attribute("name"));
    let mut names = [node.to_owned()].into_iter().chain((2..).map(|it| format!("{node}{it}")));
    let free = || names.find(|name| scene.node(&joined(root, name)).is_none());
    let name = known.or_else(free).unwrap_or_default();
    rename(new, node, &name);
    name
}

fn rename(bake: &mut Text, old: &str, new: &str) {
    let [old_track, new_track] = [old, new].map(|it| format!("NodePath({})", quoted(it)));
    for section in &mut bake.sections {
        let parent = section.attribute("parent").unwrap_or_default();
        if section.node_path().as_deref() == Some(old) {
            section.attributes.set("name", &quoted(new));
        } else if parent.split('/').next() == Some(old) {
            section.attributes.set("parent", &quoted(&parent.replacen(old, new, 1)));
        }
        for (_, value) in section.properties.0.iter_mut().filter(|it| it.1 == old_track) {
            value.clone_from(&new_track);
        }
    }
}
