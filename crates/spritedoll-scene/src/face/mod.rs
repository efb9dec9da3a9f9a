mod mood;
mod runs;

pub(crate) use mood::{Mood, face_at};
use serde::{Deserialize, Serialize};
use spritedoll_model::internal::PoseExt;
use spritedoll_model::{Name, Pack, Pose, UnknownName};
use std::time::Duration;

/// An expression, whether it talks, and the time of the pack's clocks: all that brings a pose to
/// life. A [`Sprite`](crate::Sprite) has its own. This is for a portrait, or a game with no sprites.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Face {
    nanos: u64,
    seed: u32,
    mood: Mood,
}

impl Face {
    /// A face with no expression that is silent. Those of different seeds blink at different times.
    pub fn new(seed: u32) -> Self {
        Self { seed, ..Self::default() }
    }

    /// What decides when it blinks.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// Has it blink at other times.
    pub fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
    }

    /// Its expression.
    pub fn expression(&self) -> Option<&Name> {
        self.mood.expression()
    }

    /// Takes on one of the pack's expressions, or with the empty name, none.
    pub fn set_expression(&mut self, expression: impl Into<Name>) {
        self.mood.expression = expression.into();
    }

    /// Checks that a pack has its expression. If not, it shows none.
    pub fn check(&self, pack: &Pack) -> Result<(), UnknownName> {
        self.mood.check(pack)
    }

    /// Whether it talks.
    pub fn is_talking(&self) -> bool {
        self.mood.is_talking()
    }

    /// Starts or stops talking. One that talks already goes on.
    pub fn set_talking(&mut self, talking: bool) {
        self.mood.set_talking(talking, self.nanos);
    }

    /// Runs its clocks.
    pub fn advance(&mut self, time: Duration) {
        self.nanos = self.nanos.saturating_add(time.as_nanos().try_into().unwrap_or(u64::MAX));
    }

    /// A pose with this face as it is now.
    pub fn on(&self, pack: &Pack, pose: Pose) -> Pose {
        pose.with_face_key(face_at(pack, Some(&self.mood), self.seed, Some(self.nanos)).0)
    }

    /// A pose with this expression, and every clock at rest.
    pub fn resting_on(&self, pack: &Pack, pose: Pose) -> Pose {
        pose.with_face_key(face_at(pack, Some(&self.mood), self.seed, None).0)
    }

    /// For how long at least it stays as it is, so that nothing need be drawn again sooner. That is
    /// centuries if no clock runs.
    pub fn quiet_time(&self, pack: &Pack) -> Duration {
        Duration::from_nanos(face_at(pack, Some(&self.mood), self.seed, Some(self.nanos)).1)
    }
}
