use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;

use super::Tether;
use crate::convert::name;
use crate::doll::{Doll2D, WeakDoll};

/// Keeps to a socket of a [Doll2D], such as a hand, and carries its children there.
///
/// It is mirrored with the character. It is hidden on a frame that lacks the socket. As a child of
/// the doll, it goes behind it on a frame where the socket is deeper than every layer.
#[derive(GodotClass)]
#[class(base = Node2D, tool)]
struct DollSocket2D {
    /// The doll to follow. If it is empty, that is the nearest above this node or beside it.
    #[export]
    #[var(get, set)]
    doll: PhantomVar<Option<Gd<Doll2D>>>,
    /// The socket's name in the pack.
    #[export]
    #[var(set)]
    socket: StringName,
    tether: Tether,
    given: WeakDoll,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for DollSocket2D {
    fn init(base: Base<Node2D>) -> Self {
        // A socket jumps with the art. Its doll's own motion is still interpolated.
        base.to_init_gd().set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        let (doll, socket, tether, given) = Default::default();
        Self { doll, socket, tether, given, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::POST_ENTER_TREE => self.tie(),
            CanvasItemNotification::EXIT_TREE => self.tether.untie(&self.base().clone()),
            CanvasItemNotification::INTERNAL_PROCESS => self._follow(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.tether.warnings(&name(&self.socket))
    }
}

#[godot_api]
impl DollSocket2D {
    /// The names that it can follow, as [method Doll2D.get_choices] gives them.
    #[func]
    fn get_choices(&self, _property: StringName) -> Array<VarDictionary> {
        self.tether.choices()
    }

    #[func]
    fn get_doll(&self) -> Option<Gd<Doll2D>> {
        self.given.get()
    }

    #[func]
    fn set_doll(&mut self, doll: Option<Gd<Doll2D>>) {
        self.given = WeakDoll::new(doll);
        self.tie();
    }

    #[func]
    fn set_socket(&mut self, socket: StringName) {
        self.socket = socket;
        self.tie();
    }

    #[func]
    fn _follow(&mut self) {
        let node = self.base().clone();
        let mark = self.tether.mark(&node, &name(&self.socket));
        let mut node = self.base_mut();
        node.set_visible(mark.is_some());
        if let Some(mark) = mark {
            node.set_transform(mark.transform);
            node.set_draw_behind_parent(mark.is_behind);
        }
    }

    fn tie(&mut self) {
        let node = self.base().clone();
        self.tether.tie(&node, self.given);
        let is_loose = self.tether.is_loose(&node);
        self.base_mut().set_process_internal(is_loose);
        self.base_mut().update_configuration_warnings();
        self._follow();
    }
}
