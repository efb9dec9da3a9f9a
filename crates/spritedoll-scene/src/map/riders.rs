//! Sprites that are attached to others, and move and are drawn with them.

use super::{Map, SpriteId};

use crate::{Entity, Look, Sprite, Vec2};

use spritedoll_model::{Frame, Name, Pack, limits};
use spritedoll_resolve::{Group, Socket};

/// Who rides whom. It is kept apart from the sprites, so that a map with no riders pays nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Riders {
    /// By the index of a sprite's id.
    links: Vec<Link>,
    /// The sprites that carry others and ride none.
    mounts: Vec<SpriteId>,
}

#[derive(Clone, Debug, Default)]
struct Link {
    seat: Option<Attachment>,
    riders: Vec<SpriteId>,
    /// Whether its figure is in the frame that is being filled.
    is_pulled: bool,
}

#[derive(Clone, Debug)]
struct Attachment {
    mount: SpriteId,
    name: Name,
    /// Where that socket is now, from the mount's origin.
    socket: Socket,
    /// Whether rider and mount are of one pack, as the layers of a figure must be.
    is_joined: bool,
    is_checked: bool,
}

impl Riders {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.mounts.is_empty()
    }

    fn link(&mut self, id: SpriteId) -> &mut Link {
        let at = id.index as usize;
        self.links.resize_with(self.links.len().max(at + 1), Link::default);
        &mut self.links[at]
    }

    fn seat(&self, id: SpriteId) -> Option<&Attachment> {
        self.links.get(id.index as usize)?.seat.as_ref()
    }

    fn on(&self, id: SpriteId) -> &[SpriteId] {
        self.links.get(id.index as usize).map_or(&[], |link| &link.riders)
    }

    /// A sprite, its mount, and so on down.
    fn stack(&self, id: SpriteId) -> impl Iterator<Item = SpriteId> {
        std::iter::successors(Some(id), |&id| Some(self.seat(id)?.mount))
    }

    /// How many sprites high it is, with those on it.
    fn height(&self, id: SpriteId) -> usize {
        1 + self.on(id).iter().map(|&rider| self.height(rider)).max().unwrap_or(0)
    }

    fn note_change(&mut self, id: SpriteId) {
        self.mounts.retain(|&other| other != id);
        self.mounts.extend((self.seat(id).is_none() && !self.on(id).is_empty()).then_some(id));
    }
}

impl<K> Map<K> {
    /// Puts a sprite's origin on a socket of another. It then moves and faces with that one and is
    /// part of its figure, with its id and effects; its clock and its events stay its own.
    ///
    /// Returns false and changes nothing if either has been removed, if the mount is the rider or
    /// rides it, or if they would be more than [`limits::CHAIN`] sprites high.
    pub fn attach(&mut self, rider: SpriteId, mount: SpriteId, socket: impl Into<Name>) -> bool {
        if self.get(rider).and(self.get(mount)).is_none()
            || self.riders.stack(mount).any(|below| below == rider)
            || self.riders.stack(mount).count() + self.riders.height(rider) > limits::CHAIN
        {
            return false;
        }
        self.detach(rider);
        let (name, socket) = (socket.into(), Socket::default());
        self.riders.link(rider).seat =
            Some(Attachment { mount, name, socket, is_joined: false, is_checked: false });
        self.riders.link(mount).riders.push(rider);
        [rider, mount].into_iter().for_each(|id| self.riders.note_change(id));
        true
    }

    /// Sets a rider down where it is, and returns its mount. Removing either sprite does the same.
    pub fn detach(&mut self, rider: SpriteId) -> Option<SpriteId> {
        let mount = self.mount_of(rider)?;
        self.riders.link(rider).seat = None;
        self.riders.link(mount).riders.retain(|&other| other != rider);
        [rider, mount].into_iter().for_each(|id| self.riders.note_change(id));
        self[rider].set_elevation(0.0);
        Some(mount)
    }

    /// The sprite that one is attached to.
    pub fn mount_of(&self, rider: SpriteId) -> Option<SpriteId> {
        self.get(rider).and(self.riders.seat(rider)).map(|seat| seat.mount)
    }

    /// The sprites that are attached to one.
    pub fn riders_of(&self, mount: SpriteId) -> &[SpriteId] {
        self.get(mount).map_or(&[], |_| self.riders.on(mount))
    }

    pub(super) fn detach_all(&mut self, id: SpriteId) {
        self.detach(id);
        while let Some(&rider) = self.riders_of(id).last() {
            self.detach(rider);
        }
    }

    /// Moves and turns every rider with its mount.
    pub(super) fn carry_riders<E: Entity>(
        &mut self,
        pack: &Pack,
        entities: &mut impl FnMut(&K) -> Option<E>,
        reports: bool,
    ) {
        for at in 0..self.riders.mounts.len() {
            self.carry(self.riders.mounts[at], pack, entities, reports);
        }
    }

    fn carry<E: Entity>(
        &mut self,
        mount: SpriteId,
        pack: &Pack,
        entities: &mut impl FnMut(&K) -> Option<E>,
        reports: bool,
    ) {
        for at in 0..self.riders.on(mount).len() {
            let rider = self.riders.on(mount)[at];
            let both = self.sprites.get_disjoint_mut([mount.slot(), rider.slot()]);
            let seat = self.riders.link(rider).seat.as_mut();
            let Some(([(key, below), (rider_key, above)], seat)) = both.zip(seat) else { continue };
            let entity = entities(key);
            let now = below.seat(pack, entity.as_ref().map_or(&Look::empty(), |it| it), &seat.name);
            above.set_position(below.position() + Vec2::new(now.offset[0], 0.0));
            above.set_elevation(now.offset[1]);
            above.face(&now.direction);
            seat.socket = now.socket;
            seat.is_joined = entity.is_some()
                && entities(rider_key).is_some_and(|it| above.can_join(pack, &it, &now));
            if reports && entity.is_some() && !std::mem::replace(&mut seat.is_checked, true) {
                let unknown = now.check(&seat.name).err();
                self.events.extend(unknown.map(|it| above.clock().unknown(it)));
                self.event_sprites.resize(self.events.len(), rider);
            }
            self.carry(rider, pack, entities, reports);
        }
    }

    /// Adds the figure of each sprite in view, which for a rider is its mount's.
    pub(super) fn pull_with_riders<E: Entity>(
        &mut self,
        pack: &Pack,
        entities: &mut impl FnMut(&K) -> Option<E>,
        frame: &mut Frame,
    ) {
        self.riders.links.iter_mut().for_each(|link| link.is_pulled = false);
        for at in 0..self.in_view.len() {
            let mut id = SpriteId::from_slot(self.in_view[at]);
            while let Some(seat) = self.riders.seat(id).filter(|seat| seat.is_joined) {
                id = seat.mount;
            }
            let (key, sprite) = &mut self.sprites[id.slot()];
            let Some(entity) = entities(key) else { continue };
            if self.riders.on(id).is_empty() {
                sprite.pull(pack, &entity, id.to_bits(), frame);
            } else if !std::mem::replace(&mut self.riders.link(id).is_pulled, true)
                && let Some(group) = self.group(id, pack, entities)
            {
                self[id].pull_group(pack, &entity, &group, id.to_bits(), frame);
            }
        }
    }

    /// A sprite and all on it.
    fn group<E: Entity>(
        &mut self,
        id: SpriteId,
        pack: &Pack,
        entities: &mut impl FnMut(&K) -> Option<E>,
    ) -> Option<Group> {
        let (key, sprite): &mut (K, Sprite) = &mut self.sprites[id.slot()];
        let mut group = sprite.group(pack, &entities(key)?)?;
        for at in 0..self.riders.on(id).len() {
            let rider = self.riders.on(id)[at];
            if let Some(&Attachment { socket, is_joined: true, .. }) = self.riders.seat(rider)
                && let Some(carried) = self.group(rider, pack, entities)
            {
                group.attach(socket, &carried);
            }
        }
        Some(group)
    }
}
