use godot::builtin::math::ApproxEq;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{
    CollisionObject2D, CollisionShape2D, ICollisionShape2D, PhysicsShapeQueryParameters2D,
    RectangleShape2D,
};
use godot::prelude::*;

use super::Tether;
use crate::convert::name;
use crate::doll::{Doll2D, WeakDoll};

/// More than any one blow meets.
const MOST_OVERLAPS: i32 = 1024;

/// A collision shape that keeps to a hit box of a [Doll2D].
///
/// Put it under an [Area2D] or a body, as any other shape. It is disabled on a frame that lacks the
/// box. It needs no pixels, so it also works on a headless server.
#[derive(GodotClass)]
#[class(base = CollisionShape2D, tool, init)]
struct DollBox2D {
    /// The doll to follow. If it is empty, that is the nearest above this node or beside its parent.
    #[export]
    #[var(get, set)]
    doll: PhantomVar<Option<Gd<Doll2D>>>,
    /// The box's name in the pack.
    #[export]
    #[var(set)]
    box_name: StringName,
    #[init(val = RectangleShape2D::new_gd())]
    rectangle: Gd<RectangleShape2D>,
    /// Whether this frame has the box, once that is known.
    is_present: Option<bool>,
    tether: Tether,
    given: WeakDoll,
    base: Base<CollisionShape2D>,
}

#[godot_api]
impl ICollisionShape2D for DollBox2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::POST_ENTER_TREE => self.tie(),
            CanvasItemNotification::EXIT_TREE => self.tether.untie(&self.base().clone().upcast()),
            CanvasItemNotification::INTERNAL_PHYSICS_PROCESS => self._follow(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.tether.warnings(&name(&self.box_name))
    }
}

#[godot_api]
impl DollBox2D {
    /// The bodies and areas that the box meets at this moment, on the layers of its parent's mask.
    /// An [Area2D] learns of them only after the next physics step, which is too late for an event.
    #[func]
    fn get_overlaps(&mut self) -> Array<Gd<Node2D>> {
        self._follow();
        let (node, mut found) = (self.base(), Array::new());
        let parent = node.get_parent().and_then(|it| it.try_cast::<CollisionObject2D>().ok());
        let space = parent.as_ref().filter(|_| self.is_present == Some(true));
        let space = space.and_then(|it| it.get_world_2d()?.get_direct_space_state());
        let Some((parent, mut space)) = parent.zip(space) else { return found };
        let mut query = PhysicsShapeQueryParameters2D::new_gd();
        query.set_shape(&self.rectangle);
        query.set_transform(node.get_global_transform());
        query.set_collision_mask(parent.get_collision_mask());
        query.set_collide_with_areas(true);
        query.set_exclude(&Array::from(&[parent.get_rid()]));
        for hit in space.intersect_shape_ex(&query).max_results(MOST_OVERLAPS).done().iter_shared()
        {
            let other = hit.get("collider").and_then(|it| it.try_to::<Gd<Node2D>>().ok());
            // A character does not strike its own body.
            let is_new = |it: &Gd<Node2D>| !found.contains(it) && !it.is_ancestor_of(&parent);
            if let Some(other) = other.filter(is_new) {
                found.push(&other);
            }
        }
        found
    }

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
    fn set_box_name(&mut self, box_name: StringName) {
        self.box_name = box_name;
        self.tie();
    }

    #[func]
    fn _follow(&mut self) {
        let node = self.base().clone().upcast();
        let mark = self.tether.mark(&node, &name(&self.box_name));
        let mark = mark.filter(|it| it.size.x > 0.0 && it.size.y > 0.0);
        if self.is_present.replace(mark.is_some()) != Some(mark.is_some()) {
            // Godot refuses this while it reports a collision, which is when games start actions.
            self.base_mut().set_deferred("disabled", &mark.is_none().to_variant());
        }
        let (Some(mark), mut rectangle) = (mark, self.rectangle.clone()) else { return };
        let mut node = self.base_mut();
        if rectangle.get_size() != mark.size {
            rectangle.set_size(mark.size);
        }
        if !node.get_transform().approx_eq(&mark.transform) {
            node.set_transform(mark.transform);
        }
    }

    fn tie(&mut self) {
        let (node, rectangle) = (self.base().clone().upcast(), self.rectangle.clone());
        self.tether.tie(&node, self.given);
        let is_loose = self.tether.is_loose(&node);
        self.base_mut().set_physics_process_internal(is_loose);
        self.base_mut().set_shape(&rectangle);
        self.base_mut().update_configuration_warnings();
        self._follow();
    }
}
