//! Mounts, sockets and boxes.

use godot::prelude::*;
use spritedoll::save::SaveError;
use spritedoll::{Character, Name, Pack, UnknownName};
use spritedoll_binding::Played;
use spritedoll_binding::creator::Choice;
use spritedoll_model::internal::PackExt;

use super::Doll2D;
use super::drawing::signs;
use crate::look::DollLook;
use crate::wearer::{Failure, Wearer, write_save};
use crate::{convert, pack};

/// A socket or a box, in its doll's own space.
pub(crate) struct Mark {
    /// From the point, or from the middle of the box. It is mirrored as what is held there would be.
    pub(crate) transform: Transform2D,
    pub(crate) size: Vector2,
    /// Whether what is held there lies behind all that the doll draws.
    pub(crate) is_behind: bool,
}

#[godot_api(secondary)]
impl Doll2D {
    /// Sits on a mount, which is then part of its picture. Give the name of a template, or a [Doll2D]
    /// or a [DollLook] to copy. The mount times each action that it has, such as `walk`.
    #[func]
    fn mount(&mut self, steed: Variant) -> bool {
        let text = self.read(|pack, _| {
            let steed = match (steed.try_to::<Gd<Self>>(), steed.try_to::<Gd<DollLook>>()) {
                (Ok(doll), _) if doll == self.to_gd() => Err("a doll cannot ride itself")?,
                (Ok(doll), _) => doll.bind().dressing.character().clone(),
                (_, Ok(look)) => look.bind().dressing().character().clone(),
                _ => Character::from_template(pack, convert::name(&steed))?,
            };
            let text = write_save(pack, &steed);
            self.checked_steed(Ok(Some(steed))).map(|_| text)
        });
        text.map(|text| self.set_mount_data(text)).is_some()
    }

    /// Goes on foot again.
    #[func]
    fn dismount(&mut self) {
        self.set_mount_data(GString::new());
    }

    /// Whether it is on a mount.
    #[func]
    fn is_mounted(&self) -> bool {
        self.steed.is_some()
    }

    /// Whether this frame has a socket or a box of this name.
    #[func]
    fn has_socket(&self, name: StringName) -> bool {
        self.reported_mark(&name).is_some()
    }

    /// Where a socket, or the middle of a box, is now, in the doll's own space.
    #[func]
    fn get_socket(&self, name: StringName) -> Transform2D {
        self.reported_mark(&name).map_or(Transform2D::IDENTITY, |mark| mark.transform)
    }

    /// Where a box is now, in the doll's own space; empty on a frame that lacks it.
    #[func]
    fn get_box(&self, name: StringName) -> Rect2 {
        let rect = |it: Mark| Rect2::new(it.transform.origin - it.size / 2.0, it.size);
        self.reported_mark(&name).map(rect).unwrap_or_default()
    }
}

impl Doll2D {
    pub(super) fn checked_steed(
        &self,
        steed: Result<Option<Character>, SaveError>,
    ) -> Result<Option<Character>, Failure> {
        let steed = steed.map_err(|error| format!("`mount_data` is refused: {error}"))?;
        match steed.as_ref().zip(self.dressing.pack()) {
            Some((steed, pack)) if steed.outfit(pack).seats().next().is_none() => {
                Err("that mount has no seat; give one of its items `seats`".into())
            }
            _ => Ok(steed),
        }
    }

    pub(super) fn mount_choices(&self, pack: &Pack) -> Vec<Choice> {
        let mut all = vec![Choice::labelled("", "on foot")];
        all.extend(pack::mounts(pack).filter_map(|it| {
            let is_ridden = self.steed.as_ref() == Some(&it);
            let text = if is_ridden { self.mount_data.clone() } else { write_save(pack, &it) };
            Some(Choice::labelled(&text.to_string(), it.state().template.as_ref()?))
        }));
        let ridden = self.mount_data.to_string();
        let is_listed = all.iter().any(|choice| choice.value == ridden);
        all.extend((!is_listed).then(|| Choice::labelled(&ridden, "a mount of its own")));
        all
    }

    /// Starts or stops calling a node's `_follow` on each new pose.
    pub(crate) fn set_follower(&self, node: InstanceId, follows: bool) {
        let followers = &mut self.act.lock().followers;
        followers.retain(|other| *other != node);
        followers.extend(follows.then_some(node));
    }

    /// Checks that its pack has a socket or a box of this name at all.
    pub(crate) fn check_socket(&self, name: &Name) -> Result<(), UnknownName> {
        self.dressing.pack().map_or(Ok(()), |pack| pack.compiled().find_socket(name))
    }

    fn reported_mark(&self, name: &StringName) -> Option<Mark> {
        let name = convert::name(name);
        self.reported(self.check_socket(&name)).and_then(|()| self.mark(&name))
    }

    pub(crate) fn mark(&self, name: &Name) -> Option<Mark> {
        let act = self.act.lock();
        let (Played::Doll(doll), pose) = act.shown()? else { return None };
        let socket = doll.socket(pose, name)?;
        let rect = convert::rect2(socket.rect());
        let turned = Transform2D::IDENTITY.scaled(self.mirror() * signs(socket.flip));
        let transform = turned.translated(self.offset + rect.center() * self.mirror());
        let is_behind = socket.depth.is_some_and(|depth| {
            let layers = doll.layers(pose);
            let mut drawn = layers.iter().filter(|it| !it.is_ground() && !it.is_mask());
            drawn.all(|layer| layer.depth().is_some_and(|own| depth < own))
        });
        Some(Mark { transform, size: rect.size, is_behind })
    }
}
