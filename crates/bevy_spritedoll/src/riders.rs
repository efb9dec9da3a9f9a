//! Dolls that ride their parents.

use crate::{Animator, Doll, DollPack};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use spritedoll::{Effects, Frame, Group, Pack, Placement};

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

/// This frame's figures of more than one doll.
#[derive(Resource, Default)]
pub(crate) struct Riding {
    groups: EntityHashMap<Group>,
    carried: EntityHashSet,
}

impl Riding {
    /// Whether a doll is part of such a figure, which is added to a frame if it is the mount.
    pub(crate) fn pull(
        &self,
        doll: Entity,
        pack: &Pack,
        at: (&Animator, Effects),
        frame: &mut Frame,
    ) -> bool {
        let Some(group) = self.groups.get(&doll) else { return self.carried.contains(&doll) };
        let placement = Placement::at([0, 0]).with_elevation(at.0.0.elevation().round() as i32);
        let placement = placement.with_effects(at.1).with_id(doll.to_bits());
        frame.push(pack, placement, |layers| group.layers(layers));
        true
    }
}

type Rider = (&'static DollRider, &'static ChildOf, &'static Visibility, &'static mut Transform);

#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Dolls<'w, 's> {
    packs: Res<'w, Assets<DollPack>>,
    all: Query<'w, 's, (&'static Doll, &'static mut Animator)>,
    riders: Query<'w, 's, Rider, With<Doll>>,
    children: Query<'w, 's, &'static Children>,
    riding: ResMut<'w, Riding>,
}

pub(crate) fn seat(mut dolls: Dolls) {
    dolls.riding.groups.clear();
    dolls.riding.carried.clear();
    let mounts: EntityHashSet = dolls.riders.iter().map(|(_, of, ..)| of.parent()).collect();
    for mount in mounts {
        let rides =
            dolls.riders.get(mount).is_ok_and(|(_, of, ..)| dolls.all.contains(of.parent()));
        if let Some(group) = (!rides).then(|| dolls.group(mount, 1)).flatten() {
            dolls.riding.groups.insert(mount, group);
        }
    }
}

impl Dolls<'_, '_> {
    /// Seats all who ride a doll, and gives its figure with them.
    fn group(&mut self, mount: Entity, height: usize) -> Option<Group> {
        let (doll, mut animator) = self.all.get_mut(mount).ok()?;
        let (pack, sprite) =
            (Pack::clone(self.packs.get(&doll.pack)?), &mut animator.bypass_change_detection().0);
        let (pose, elevation) = (sprite.pose(&pack, &doll.character)?, sprite.elevation());
        let (mut group, outfit) = (Group::new(&pack, &doll.character, &pose), doll.outfit(&pack));
        let children = self.children.get(mount).map_or(Vec::new(), |it| it.to_vec());
        for child in children.into_iter().filter(|_| height < spritedoll::limits::CHAIN) {
            let Ok((rider, _, visibility, mut transform)) = self.riders.get_mut(child) else {
                continue;
            };
            let socket = outfit.socket(&pose, &rider.0).unwrap_or_else(|| {
                warn_once!("doll {mount} has no socket \"{}\" on this frame", rider.0);
                default()
            });
            let [x, y] = socket.position.map(|it| it as f32);
            let translation = Vec3::new(x, elevation - y, transform.translation.z);
            transform.set_if_neq(transform.with_translation(translation));
            let is_shown = visibility != Visibility::Hidden;
            let Ok((doll, mut animator)) = self.all.get_mut(child) else { continue };
            animator.bypass_change_detection().0.face(pose.direction(&pack)?);
            let is_joined = self.packs.get(&doll.pack).is_some_and(|own| own.id() == pack.id());
            match self.group(child, height + 1).filter(|_| is_shown) {
                Some(carried) if is_joined => {
                    group.attach(socket, &carried);
                    self.riding.carried.insert(child);
                }
                Some(own) => _ = self.riding.groups.insert(child, own),
                None => {}
            }
        }
        Some(group)
    }
}
