//! By default an `AnimationTree` fades between two names letter by letter, so that `attack` passes
//! through `bstbck` on its way to `walk`. Those are no one's mistakes, and a doll passes over them.

use godot::classes::animation_mixer::AnimationCallbackModeDiscrete;
use godot::classes::{Animation, AnimationTree};
use godot::prelude::*;

/// Whether a tree keys this path of a node, and the value is none of its keys.
pub(super) fn is_blended(node: &Gd<Node>, path: &str, value: &str) -> bool {
    let around = |node: &Gd<Node>| node.get_owner().or_else(|| node.get_parent());
    let scenes = std::iter::successors(around(node).or(Some(node.clone())), around);
    let trees = scenes.flat_map(|scene| {
        let found = scene.find_children_ex("*").type_("AnimationTree").owned(false).done();
        Vec::from_iter(found.iter_shared().flat_map(Gd::try_cast::<AnimationTree>))
    });
    let blends = |tree: &Gd<AnimationTree>| {
        let mode = tree.get_callback_mode_discrete();
        tree.is_active() && mode == AnimationCallbackModeDiscrete::FORCE_CONTINUOUS
    };
    let mut keys = trees.filter(blends).map(|tree| keys_of(&tree, node, path));
    keys.find(|keys| !keys.is_empty()).is_some_and(|keys| keys.iter().all(|key| key != value))
}

fn keys_of(tree: &Gd<AnimationTree>, node: &Gd<Node>, path: &str) -> Vec<String> {
    let Some(root) = tree.get_node_or_null(&tree.get_root_node()) else { return Vec::new() };
    let is_its = |animation: &Gd<Animation>, track: i32| {
        let target = animation.track_get_path(track);
        target.get_subname_count() > 0
            && target.get_concatenated_subnames() == path
            && root.get_node_or_null(&target).as_ref() == Some(node)
    };
    let (names, mut keys) = (tree.get_animation_list(), Vec::new());
    for animation in
        names.as_slice().iter().flat_map(|it| tree.get_animation(&StringName::from(it)))
    {
        for track in (0..animation.get_track_count()).filter(|&track| is_its(&animation, track)) {
            let own = 0..animation.track_get_key_count(track);
            keys.extend(own.map(|key| animation.track_get_key_value(track, key).to_string()));
        }
    }
    keys
}
