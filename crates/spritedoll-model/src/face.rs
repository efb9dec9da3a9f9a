use crate::compile::Faces;
use crate::limits;

/// What a pose's face shows: its expression, and the step that each of the pack's clocks is on.
///
/// It is one number, so that a crowd's caches compare it in one instruction. A byte for each clock
/// comes first, and then the expression. Each is a position plus 1, and 0 at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FaceKey(u64);

const STEP_BITS: usize = 8 * limits::CLOCKS;

impl FaceKey {
    /// No expression, and every clock at rest.
    pub const REST: Self = Self(0);

    /// One of the pack's expressions or none, with every clock at rest.
    #[inline]
    pub fn new(expression: Option<usize>) -> Self {
        Self(expression.map_or(0, |at| at as u64 + 1) << STEP_BITS)
    }

    /// With a clock that was at rest on one of its steps.
    #[inline]
    #[must_use]
    pub fn with_step(self, clock: usize, step: usize) -> Self {
        Self(self.0 | (step as u64 + 1) << (8 * clock))
    }

    /// The position of its expression.
    pub fn expression(self) -> Option<usize> {
        ((self.0 >> STEP_BITS) as usize).checked_sub(1)
    }

    /// The step that a clock is on, unless it rests.
    pub fn step(self, clock: usize) -> Option<usize> {
        usize::from((self.0 >> (8 * clock)) as u8).checked_sub(1)
    }

    /// The same expression, with every clock at rest.
    #[must_use]
    pub fn resting(self) -> Self {
        Self::new(self.expression())
    }

    /// The same expression at rest, and then on each step of each clock in turn.
    pub fn on_every_step(self, faces: &Faces) -> Vec<Self> {
        let mut all = vec![self.resting()];
        for (at, clock) in faces.clocks.iter().enumerate() {
            all.extend((0..clock.ends.len()).map(|step| self.resting().with_step(at, step)));
        }
        all
    }
}
