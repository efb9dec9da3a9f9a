//! A sprite as it is serialised, which can only be added to.

use super::face::Told;
use super::facing::{Facing, Heading};
use super::{Details, Overlay, Sprite};
use crate::Clock;
use crate::face::Mood;
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Sprite")]
pub(super) struct Saved {
    position: [Float; 2],
    velocity: [Float; 2],
    clock: Clock,
    stance: Stance,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stance {
    facing: Heading,
    overlay: Option<Box<Overlay>>,
    elevation: Float,
    sort_layer: i16,
    hidden: bool,
    #[serde(skip_serializing_if = "SavedFace::is_plain")]
    face: SavedFace,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedFace {
    /// The nanoseconds that its clock has run in all, unless that is its time since the start.
    nanos: Option<u64>,
    seed: u32,
    mood: Option<Mood>,
}

impl SavedFace {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// JSON writes `null` for a number that is not finite. It is read back as NaN.
#[derive(Default, Serialize)]
#[serde(transparent)]
struct Float(f32);

impl<'de> Deserialize<'de> for Float {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a number")]
        enum Written {
            Number(f32),
            Null,
        }
        if !deserializer.is_human_readable() {
            return f32::deserialize(deserializer).map(Self);
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::Number(number) => Self(number),
            Written::Null => Self(f32::NAN),
        })
    }
}

impl From<Sprite> for Saved {
    fn from(Sprite { position, velocity, elevation, clock, details }: Sprite) -> Self {
        let Details { facing, overlay, told, face_seed: seed, sort_layer, hidden } = *details;
        let nanos = Some(clock.lifetime()).filter(|&it| clock.elapsed().as_nanos() != it.into());
        let face = SavedFace { nanos, seed, mood: told.map(|told| told.mood) };
        let (facing, elevation) = (facing.heading().clone(), Float(elevation));
        let stance = Stance { facing, overlay, elevation, sort_layer, hidden, face };
        Self { position: position.map(Float), velocity: velocity.map(Float), clock, stance }
    }
}

impl From<Saved> for Sprite {
    fn from(Saved { position, velocity, mut clock, stance }: Saved) -> Self {
        let Stance { facing, overlay, elevation, sort_layer, hidden, face } = stance;
        face.nanos.inspect(|&nanos| clock.set_lifetime(nanos));
        let told = face.mood.map(|mood| Box::new(Told { mood, warned: false }));
        let [position, velocity] = [position, velocity].map(|pair| pair.map(|it| it.0));
        let (facing, face_seed) = (Facing::new(facing), face.seed);
        let details = Details { facing, overlay, told, face_seed, sort_layer, hidden }.into();
        Self { position, velocity, elevation: elevation.0, clock, details }
    }
}
