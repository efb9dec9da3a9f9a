//! Dolls that ride their parents.

use crate::{Animator, Doll, DollPack};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use spritedoll::{Group, Socket};

/// On a [`Doll`] that is the child of another: seats it on a socket of that one.
///
/// It then faces with its mount and is drawn in the mount's sprite, their layers between each
/// other's, under the mount's effects. Its [`Transform`] follows the socket, and its action and
/// events stay its own. One of another pack is drawn by itself.
#[derive(Component, Clone, Debug)]
pub struct DollRider(spritedoll::Name);

impl DollRider {
    /// Sits on the socket of this name.
    pub fn new(socket: impl Into<spritedoll::Name>) -> Self {
        Self(socket.into())
    }
}

/// Which dolls are part of which others' figures this frame.
#[derive(Resource, Default)]
pub(crate) struct Riding {
    mounts: EntityHashMap<Entity>,
    riders: EntityHashMap<Vec<(Entity, Socket)>>,
}

impl Riding {
    /// The doll in whose sprite one is drawn.
    pub(crate) fn figure_of(&self, doll: Entity) -> Entity {
        std::iter::successors(Some(doll), |it| self.mounts.get(it).copied()).last().unwrap_or(doll)
    }

    pub(crate) fn carries(&self, doll: Entity) -> bool {
        self.riders.contains_key(&doll)
    }

    /// A doll and all on it. `own` gives the layers of one.
    pub(crate) fn group(
        &self,
        doll: Entity,
        own: &mut dyn FnMut(Entity) -> Option<Group>,
    ) -> Option<Group> {
        let mut group = own(doll)?;
        for &(rider, socket) in self.riders.get(&doll).into_iter().flatten() {
            self.group(rider, own).iter().for_each(|carried| group.attach(socket, carried));
        }
        Some(group)
    }
}

type Rider = (Entity, Ref<'static, DollRider>, &'static ChildOf, &'static mut Transform);

pub(crate) fn seat(
    packs: Res<Assets<DollPack>>,
    mut dolls: Query<(&Doll, &mut Animator)>,
    mut riders: Query<Rider, With<Doll>>,
    parents: Query<&ChildOf>,
    mut riding: ResMut<Riding>,
) {
    *riding = Riding::default();
    // A rider turns with its mount, so the lowest are seated first.
    let mut all = Vec::from_iter(riders.iter_mut());
    all.sort_by_cached_key(|(rider, ..)| parents.iter_ancestors(*rider).count());
    for (rider, socket, child_of, mut transform) in all {
        let mount = child_of.parent();
        let Ok([below, above]) = dolls.get_many_mut([mount, rider]) else { continue };
        let ((below, mut carrier), (above, mut carried)) = (below, above);
        let Some(pack) = packs.get(&below.pack) else { continue };
        let seat = carrier.bypass_change_detection().0.seat(pack, &below.character, &socket.0);
        if (socket.is_changed() || packs.is_changed())
            && let Err(unknown) = seat.check(&socket.0)
        {
            warn!("doll {rider}: {unknown}");
        }
        let translation = Vec2::from(seat.offset).extend(transform.translation.z);
        transform.set_if_neq(transform.with_translation(translation));
        carried.bypass_change_detection().0.face(&seat.direction);
        if packs.get(&above.pack).is_some_and(|own| own.id() == seat.pack.id()) {
            riding.mounts.insert(rider, mount);
            riding.riders.entry(mount).or_default().push((rider, seat.socket));
        }
    }
}
