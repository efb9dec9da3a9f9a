use super::runs::step_at;
use serde::{Deserialize, Serialize};
use spritedoll_model::internal::{FaceKey, PackExt};
use spritedoll_model::{Name, Pack, UnknownName};

/// What a game has told a face to do. Times are those of the face, in nanoseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mood {
    /// Empty for none.
    pub(crate) expression: Name,
    talking_since: Option<u64>,
}

impl Mood {
    pub(crate) fn expression(&self) -> Option<&Name> {
        Some(&self.expression).filter(|name| !name.is_empty())
    }

    pub(crate) fn is_talking(&self) -> bool {
        self.talking_since.is_some()
    }

    pub(crate) fn set_talking(&mut self, talking: bool, now: u64) {
        self.talking_since = talking.then(|| self.talking_since.unwrap_or(now));
    }

    pub(crate) fn check(&self, pack: &Pack) -> Result<(), UnknownName> {
        self.expression().map_or(Ok(()), |name| pack.expression(name).map(drop))
    }
}

/// What a face shows, and for how many nanoseconds at least. With no time, its clocks are at rest.
#[inline]
pub(crate) fn face_at(
    pack: &Pack,
    mood: Option<&Mood>,
    seed: u32,
    now: Option<u64>,
) -> (FaceKey, u64) {
    let compiled = pack.compiled();
    let expression = mood.and_then(|it| compiled.expression_names.get(it.expression()?));
    let (mut face, mut lasts) = (FaceKey::new(expression), u64::MAX);
    let Some(now) = now else { return (face, lasts) };
    for (at, clock) in compiled.faces.clocks.iter().enumerate() {
        let (step, left) = match (clock.while_talking, mood.and_then(|it| it.talking_since)) {
            (true, None) => continue,
            // A sprite's clock may have been replaced by one that has run for less time.
            (true, Some(since)) => step_at(clock, seed, now.wrapping_sub(since)),
            (false, _) if now == 0 => (None, 1),
            (false, _) => step_at(clock, seed, now),
        };
        (face, lasts) = (step.map_or(face, |step| face.with_step(at, step)), lasts.min(left));
    }
    (face, lasts)
}
