//! A marker for each socket, and an area for each box.

use std::collections::{BTreeMap, HashSet};

use spritedoll_model::{Name, Rect};
use spritedoll_resolve::Socket;

use super::by_step;
use super::scene::{Scene, metadata, property};
use super::syntax::dictionary;
use crate::Sheet;
use crate::export::steps::Animation;
use crate::export::unique_stem;

pub(super) const NODE: &str = "Sockets";
pub(super) const TABLE: &str = "places";
const SHAPE: &str = "Shape";

pub(super) fn add(scene: &mut Scene<'_>, sheet: &Sheet, animations: &[Animation]) {
    let mut are_boxes: BTreeMap<&Name, bool> = BTreeMap::new();
    for (name, socket) in sheet.frames.iter().flat_map(|frame| &frame.sockets) {
        *are_boxes.entry(name).or_default() |= !socket.rect().is_empty();
    }
    if are_boxes.is_empty() {
        return;
    }
    let mut taken = HashSet::new();
    let nodes = Vec::from_iter(are_boxes.keys().map(|it| unique_stem(node_name(it), &mut taken)));
    let tables = are_boxes.iter().zip(&nodes).map(|((&name, &is_box), node)| {
        let of_step = |animation: &Animation, step: usize| {
            let sockets = &sheet.frames[animation.steps[step].0].sockets;
            place(sockets.iter().find(|it| it.0 == *name)?.1, is_box)
        };
        property(node, by_step(animations, of_step, "null"))
    });
    let properties = vec![
        // They move with the frames, which physics would smooth into a slide.
        property("physics_interpolation_mode", 2),
        scene.script(NODE, include_str!("scripts/sockets.gd")),
        property(TABLE, dictionary(tables)),
        metadata(NODE, Vec::new()),
    ];
    scene.node(Some("."), NODE, "Node2D", properties);
    for (is_box, node) in are_boxes.into_values().zip(&nodes) {
        let own = metadata(node, vec![property("is_box", is_box)]);
        if is_box {
            // On no layer, it sets off nothing in the game until the game asks for that.
            scene.node(Some(NODE), node, "Area2D", vec![property("collision_layer", 0), own]);
            let (area, own) = (format!("{NODE}/{node}"), metadata(SHAPE, Vec::new()));
            scene.node(Some(&area), SHAPE, "CollisionShape2D", vec![own]);
        } else {
            scene.node(Some(NODE), node, "Marker2D", vec![own]);
        }
    }
}

/// `None` for a box that has no size on this frame.
fn place(socket: Socket, is_box: bool) -> Option<String> {
    let rect @ Rect { x, y, width, height } = socket.rect();
    let [across, down] = socket.flip.map(|is_flipped| if is_flipped { -1 } else { 1 });
    match is_box {
        true => (!rect.is_empty()).then(|| format!("Rect2({x}, {y}, {width}, {height})")),
        false => Some(format!("Transform2D({across}, 0, 0, {down}, {x}, {y})")),
    }
}

/// Godot keeps some marks out of a node's name.
fn node_name(socket: &str) -> String {
    let name = socket.replace(|it: char| it.is_control() || ".:@/\"%".contains(it), "_");
    if name.is_empty() { "_".to_owned() } else { name }
}
