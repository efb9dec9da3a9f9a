//! Nodes that keep to a socket or a box of a doll.

mod hit_box;
mod socket;

use godot::prelude::*;
use spritedoll::Name;
use spritedoll_binding::creator::Choice;

use crate::doll::{Doll2D, Mark, WeakDoll};
use crate::{convert, report};

/// A node's tie to its doll.
#[derive(Default)]
struct Tether {
    doll: WeakDoll,
    /// Whether a wrong name has been reported.
    has_told: bool,
}

impl Tether {
    /// Ties a node to the doll that it was given, or else to the nearest. The node's `_follow` is
    /// called on each new pose.
    fn tie(&mut self, node: &Gd<Node2D>, given: WeakDoll) {
        self.untie(node);
        let doll = given.get().or_else(|| nearest_doll(node)).filter(|_| node.is_inside_tree());
        self.doll =
            WeakDoll::new(doll.inspect(|it| it.bind().set_follower(node.instance_id(), true)));
    }

    fn untie(&mut self, node: &Gd<Node2D>) {
        if let Some(doll) = std::mem::take(self).doll.get() {
            doll.bind().set_follower(node.instance_id(), false);
        }
    }

    fn doll(&self) -> Option<Gd<Doll2D>> {
        self.doll.get().filter(|doll| doll.is_inside_tree())
    }

    /// Whether the doll can move without taking the node along.
    fn is_loose(&self, node: &Gd<Node2D>) -> bool {
        self.doll().is_some_and(|doll| node.get_parent() != Some(doll.upcast()))
    }

    /// The socket or box on this frame, in the space of the node's parent.
    fn mark(&mut self, node: &Gd<Node2D>, name: &Name) -> Option<Mark> {
        let doll = self.doll().filter(|_| !name.is_empty())?;
        if !self.has_told
            && let Err(unknown) = doll.bind().check_socket(name)
        {
            self.has_told = true;
            report::error(&report::node_title(node), unknown);
        }
        let mark = doll.bind().mark(name)?;
        if !self.is_loose(node) {
            return Some(mark);
        }
        let parent =
            node.get_parent().and_then(|it| it.try_cast::<godot::classes::CanvasItem>().ok());
        let parent = parent.filter(|_| !node.is_set_as_top_level());
        let space = parent.map_or(Transform2D::IDENTITY, |parent| parent.get_global_transform());
        let from_world = (space.determinant() != 0.0).then(|| space.affine_inverse())?;
        Some(Mark { transform: from_world * doll.get_global_transform() * mark.transform, ..mark })
    }

    fn choices(&self) -> Array<VarDictionary> {
        let pack = self.doll().and_then(|doll| doll.bind().get_pack());
        let names = pack.map(|pack| pack.bind().get_sockets()).unwrap_or_default();
        convert::choices(names.as_slice().iter().map(|name| Choice::named(&name.to_string())))
    }

    fn warnings(&self, name: &Name) -> PackedStringArray {
        let warning = match self.doll() {
            None => Some("Put it under a Doll2D or beside one, or give it a Doll.".to_owned()),
            Some(_) if name.is_empty() => Some("Choose what it is to follow.".to_owned()),
            Some(doll) => doll.bind().check_socket(name).err().map(|it| it.to_string()),
        };
        warning.iter().map(GString::from).collect()
    }
}

/// The first ancestor that is a doll, or else the first doll that is the child of its parent or of
/// its parent's.
fn nearest_doll(node: &Gd<Node2D>) -> Option<Gd<Doll2D>> {
    let ancestors = || std::iter::successors(node.get_parent(), |it| it.get_parent());
    let beside = ancestors().take(2).flat_map(|it| Vec::from_iter(it.get_children().iter_shared()));
    ancestors().chain(beside).find_map(|it| it.try_cast().ok())
}
