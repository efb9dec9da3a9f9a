//! A sprite's face. Its time is all that the sprite's clock has run, so advancing it costs nothing.

use super::Sprite;
use crate::face::{Mood, face_at};
use spritedoll_model::internal::FaceKey;
use spritedoll_model::{Name, Pack, UnknownName};

/// Boxed in a sprite, since most are never told anything.
#[derive(Clone, Debug, Default)]
pub(super) struct Told {
    pub(super) mood: Mood,
    /// Whether an unknown expression has been reported.
    pub(super) warned: bool,
}

impl Sprite {
    /// Its expression.
    pub fn expression(&self) -> Option<&Name> {
        self.mood()?.expression()
    }

    /// Takes on one of the pack's expressions, or with the empty name, none.
    pub fn set_expression(&mut self, expression: impl Into<Name>) {
        let (expression, told) = (expression.into(), self.details.told.get_or_insert_default());
        if expression != told.mood.expression {
            (told.mood.expression, told.warned) = (expression, false);
            self.clock.wake();
        }
    }

    /// Whether it talks.
    pub fn is_talking(&self) -> bool {
        self.mood().is_some_and(Mood::is_talking)
    }

    /// Starts or stops talking. One that talks already goes on.
    pub fn set_talking(&mut self, talking: bool) {
        if talking != self.is_talking() {
            let told = self.details.told.get_or_insert_default();
            told.mood.set_talking(talking, self.clock.lifetime());
        }
    }

    /// What decides when it blinks.
    pub fn face_seed(&self) -> u32 {
        self.details.face_seed
    }

    /// Has it blink at other times. A [`Map`](crate::Map) gives each sprite whose seed is 0 another
    /// as it is inserted, so that a crowd is not in step.
    pub fn set_face_seed(&mut self, seed: u32) {
        self.details.face_seed = seed;
    }

    #[inline]
    fn mood(&self) -> Option<&Mood> {
        self.details.told.as_ref().map(|told| &told.mood)
    }

    #[inline]
    pub(super) fn face_key(&self, pack: &Pack) -> FaceKey {
        let now = self.clock.is_running().then(|| self.clock.lifetime());
        face_at(pack, self.mood(), self.details.face_seed, now).0
    }

    /// The error, once, if the pack lacks its expression.
    pub(super) fn take_face_warning(&mut self, pack: &Pack) -> Option<UnknownName> {
        let told = self.details.told.as_mut().filter(|told| !told.warned)?;
        told.mood.check(pack).err().inspect(|_| told.warned = true)
    }
}
