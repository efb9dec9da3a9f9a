//! Which dolls a camera can see. Bevy's own answer comes too late, since it needs their sprites.

use bevy::camera::primitives::{Frustum, Sphere};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use spritedoll::Pack;

/// Transforms have not propagated yet, so they are worked out here to be this frame's.
#[derive(SystemParam)]
pub(crate) struct Sight<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static Projection)>,
    transforms: TransformHelper<'w, 's>,
}

impl Sight<'_, '_> {
    /// What each camera sees; `None` if there is no camera, or one has no size yet.
    pub(crate) fn frusta(&self) -> Option<Vec<Frustum>> {
        let active = self.cameras.iter().filter(|(_, camera, _)| camera.is_active);
        let frusta = active.map(|(entity, camera, projection)| {
            let (size, mut projection) = (camera.logical_viewport_size()?, projection.clone());
            projection.update(size.x, size.y);
            let place = self.transforms.compute_global_transform(entity).ok()?;
            Some(projection.compute_frustum(&place))
        });
        frusta.collect::<Option<Vec<_>>>().filter(|frusta| !frusta.is_empty())
    }

    /// Whether no character of this pack, lifted by `lift`, could show where the doll is.
    pub(crate) fn misses(&self, frusta: &[Frustum], doll: Entity, pack: &Pack, lift: f32) -> bool {
        let Ok(place) = self.transforms.compute_global_transform(doll) else { return false };
        let bounds = pack.character_bounds().grown(1);
        let corners = [IVec2::new(bounds.x, bounds.y), IVec2::new(bounds.right(), bounds.bottom())];
        let reach = corners[0].abs().max(corners[1].abs()).as_vec2() + Vec2::Y * lift.abs();
        let radius = place.radius_vec3a(reach.extend(0.0).into());
        let sphere = Sphere { center: place.translation_vec3a(), radius };
        !frusta.iter().any(|frustum| frustum.intersects_sphere(&sphere, false))
    }
}
