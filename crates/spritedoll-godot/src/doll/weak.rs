use godot::prelude::*;

use super::Doll2D;

/// Another node's hold on a doll, which a game may free at any time.
#[derive(Clone, Copy, Default)]
pub(crate) struct WeakDoll(Option<InstanceId>);

impl WeakDoll {
    pub(crate) fn new(doll: Option<Gd<Doll2D>>) -> Self {
        Self(doll.map(|doll| doll.instance_id_unchecked()))
    }

    pub(crate) fn get(self) -> Option<Gd<Doll2D>> {
        Gd::try_from_instance_id(self.0?).ok()
    }
}
