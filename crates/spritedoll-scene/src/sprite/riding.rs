//! What a sprite does as a rider or a mount. A map calls these, and so does an engine that keeps
//! its own tree of sprites.

use super::Sprite;
use crate::{Entity, Pull};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Frame, Layers, Name, Pack, UnknownName};
use spritedoll_resolve::{Group, Socket};

/// Where a mount has a rider now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Seat {
    /// From the mount's origin. On a frame that lacks the socket, it is that origin.
    pub socket: Socket,
    /// How far right of the mount's place the rider's origin is, and how far above the ground.
    pub offset: [f32; 2],
    /// The way that the rider faces.
    pub direction: Name,
    /// The mount's pack. Only a rider of the same one can be part of its figure.
    pub pack: Pack,
}

impl Seat {
    /// Checks that the mount's pack has a socket of this name at all.
    pub fn check(&self, name: &Name) -> Result<(), UnknownName> {
        self.pack.compiled().find_socket(name).map(drop)
    }
}

impl Sprite {
    /// Where it has a rider that sits on the socket of this name.
    pub fn seat(&mut self, pack: &Pack, entity: &dyn Entity, name: &Name) -> Seat {
        let look = entity.look(self.action(pack));
        let pack = look.pack.unwrap_or(pack);
        let pose = self.pose_of(pack, look.subject);
        let found = look.subject.character().zip(pose.as_ref());
        let socket = found.and_then(|(it, pose)| it.socket(pack, pose, name)).unwrap_or_default();
        let offset = [socket.position[0] as f32, self.elevation - socket.position[1] as f32];
        let direction = pose.and_then(|it| it.direction(pack)).unwrap_or(self.direction(pack));
        Seat { socket, offset, direction: direction.clone(), pack: pack.clone() }
    }

    /// Whether its entity looks as something of the same pack as a mount.
    pub(crate) fn can_join(&self, pack: &Pack, entity: &dyn Entity, seat: &Seat) -> bool {
        entity.look(self.action(pack)).pack.unwrap_or(pack).id() == seat.pack.id()
    }

    /// Its own layers, to [attach](Group::attach) riders to; `None` if it shows nothing.
    pub fn group(&mut self, pack: &Pack, entity: &dyn Entity) -> Option<Group> {
        let (look, mut layers) = (entity.look(self.action(pack)), Layers::new());
        let (pack, subject) = (look.pack.unwrap_or(pack), look.subject);
        let pose = self.pose_of(pack, subject).filter(|_| self.is_visible())?;
        entity.layers(&Pull { subject, pack, pose: &pose }, &mut layers);
        Some(Group::of_layers(&layers))
    }

    /// As [`pull`](Self::pull), with a group in place of its own layers.
    pub fn pull_group(
        &self,
        pack: &Pack,
        entity: &dyn Entity,
        group: &Group,
        id: u64,
        frame: &mut Frame,
    ) {
        let look = entity.look(self.action(pack));
        frame.push(look.pack.unwrap_or(pack), self.placed(look.effects, id), |it| group.layers(it));
    }
}
