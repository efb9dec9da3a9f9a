use crate::internal::{FaceKey, PackExt};
use crate::{Clip, Name, Pack, UnknownName};
use std::sync::Arc;
use std::time::Duration;

/// One moment of a character: an action, a direction, a frame and a face. It belongs to the pack
/// that made it; see [`Pack::pose`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pose {
    clip: u32,
    direction: u16,
    frame: u16,
    face: FaceKey,
    overlay: Option<Overlay>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Overlay {
    clip: u32,
    frame: u16,
    slots: Arc<[Name]>,
}

impl Pose {
    /// The frame, from 0.
    #[inline]
    pub fn frame(&self) -> u16 {
        self.frame
    }

    /// The same action and direction on another frame.
    #[must_use]
    pub fn with_frame(self, frame: u16) -> Self {
        Self { frame, ..self }
    }

    /// The same action and direction after playing for `time`.
    #[must_use]
    pub fn at_time(self, pack: &Pack, time: Duration) -> Self {
        let frame = self.clip(pack).map_or(0, |clip| clip.frame_at(time));
        self.with_frame(frame)
    }

    /// Has these slots show the action and frame of `other` instead.
    #[must_use]
    pub fn with_overlay(self, slots: impl Into<Arc<[Name]>>, other: &Pose) -> Self {
        let overlay = Overlay { clip: other.clip, frame: other.frame, slots: slots.into() };
        Self { overlay: Some(overlay), ..self }
    }

    /// With one of the pack's expressions, or with the empty name none, and every clock at rest.
    pub fn with_expression(self, pack: &Pack, name: impl Into<Name>) -> Result<Self, UnknownName> {
        let name = Some(name.into()).filter(|name| !name.is_empty());
        let at = name.map(|name| pack.compiled().expression_names.find(&name)).transpose()?;
        Ok(self.with_face_key(FaceKey::new(at)))
    }

    /// The name of its expression.
    pub fn expression<'a>(&self, pack: &'a Pack) -> Option<&'a Name> {
        Some(&pack.def().expressions.get(self.face.expression()?)?.name)
    }

    /// The action or animation, with the timing that it has in this direction.
    pub fn clip<'a>(&self, pack: &'a Pack) -> Option<&'a Clip> {
        pack.compiled().timing(self.clip, self.direction)
    }

    /// The direction's name.
    pub fn direction<'a>(&self, pack: &'a Pack) -> Option<&'a Name> {
        pack.def().directions.get(usize::from(self.direction)).map(|direction| &direction.name)
    }
}

/// What a [`Pose`] shows to the other spritedoll crates.
pub trait PoseExt {
    /// From positions in the pack.
    fn from_indexes(clip: u32, direction: u16, frame: u16) -> Self;
    /// How many frames on from `earlier` it is, if that is all the difference and neither has an overlay.
    fn frames_since(&self, earlier: &Self) -> Option<i32>;
    /// What its face shows.
    fn face_key(&self) -> FaceKey;
    /// With another face.
    #[must_use]
    fn with_face_key(self, face: FaceKey) -> Self;
    /// Gives away its overlay, if it has one.
    fn hand_overlay_to(&mut self, other: &mut Self);
    /// The clip, direction and frame that `slot` shows, or with `None`, that the character does.
    fn indexes(&self, slot: Option<&Name>) -> (u32, u16, u16);
}

impl PoseExt for Pose {
    #[inline]
    fn from_indexes(clip: u32, direction: u16, frame: u16) -> Self {
        Self { clip, direction, frame, face: FaceKey::REST, overlay: None }
    }

    #[inline]
    fn frames_since(&self, earlier: &Self) -> Option<i32> {
        let is_alike = (self.clip, self.direction) == (earlier.clip, earlier.direction)
            && self.face == earlier.face
            && self.overlay.is_none()
            && earlier.overlay.is_none();
        is_alike.then(|| i32::from(self.frame) - i32::from(earlier.frame))
    }

    #[inline]
    fn face_key(&self) -> FaceKey {
        self.face
    }

    #[inline]
    fn with_face_key(self, face: FaceKey) -> Self {
        Self { face, ..self }
    }

    fn hand_overlay_to(&mut self, other: &mut Self) {
        other.overlay = self.overlay.take().or(other.overlay.take());
    }

    #[inline]
    fn indexes(&self, slot: Option<&Name>) -> (u32, u16, u16) {
        match (&self.overlay, slot) {
            (Some(overlay), Some(slot)) if overlay.slots.contains(slot) => {
                (overlay.clip, self.direction, overlay.frame)
            }
            _ => (self.clip, self.direction, self.frame),
        }
    }
}
