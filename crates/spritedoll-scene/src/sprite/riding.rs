//! What a sprite does as a rider or a mount.

use super::Sprite;
use crate::entity::Subject;
use crate::{Entity, Pull};
use spritedoll_model::{Layers, Name, Pack, Placement};
use spritedoll_resolve::internal::group_of;
use spritedoll_resolve::{Group, Socket};

impl Sprite {
    /// The pack that its entity's look is from, and what that is of.
    pub(crate) fn look<'a>(
        &self,
        pack: &'a Pack,
        entity: &'a dyn Entity,
    ) -> (&'a Pack, Subject<'a>) {
        let look = entity.look(self.action(pack));
        (look.pack.unwrap_or(pack), look.subject)
    }

    /// The pack of its figure, and where that stands.
    pub(crate) fn placement<'a>(
        &self,
        pack: &'a Pack,
        entity: &'a dyn Entity,
        id: u64,
    ) -> (&'a Pack, Placement) {
        let look = entity.look(self.action(pack));
        (look.pack.unwrap_or(pack), self.placed(look.effects, id))
    }

    /// Takes its place on a mount, and returns the socket; on a frame that lacks it, the origin.
    pub(crate) fn sit_on(
        &mut self,
        mount: &mut Self,
        pack: &Pack,
        subject: Subject<'_>,
        socket: &Name,
    ) -> Socket {
        let pose = mount.pose_of(pack, subject);
        let found = subject.character().zip(pose.as_ref());
        let socket = found.and_then(|(it, pose)| it.socket(pack, pose, socket)).unwrap_or_default();
        let [x, y] = socket.position.map(|it| it as f32);
        self.position = [mount.position[0] + x, mount.position[1]];
        self.elevation = mount.elevation - y;
        self.face(pose.and_then(|it| it.direction(pack)).unwrap_or(mount.direction(pack)));
        socket
    }

    /// Its own layers, with their depths; `None` if it shows nothing.
    pub(crate) fn group(
        &mut self,
        pack: &Pack,
        entity: &dyn Entity,
        scratch: &mut Layers,
    ) -> Option<Group> {
        let (pack, subject) = self.look(pack, entity);
        let pose = self.pose_of(pack, subject).filter(|_| self.is_visible())?;
        entity.layers(&Pull { subject, pack, pose: &pose }, scratch);
        let group = group_of(pack, subject.character(), &pose, scratch);
        scratch.clear();
        Some(group)
    }
}
