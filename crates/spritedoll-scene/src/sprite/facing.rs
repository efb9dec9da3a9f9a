use serde::{Deserialize, Serialize};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, Pack, UnknownName};

/// The way that a sprite was told to face, in any pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Heading {
    Named(Name),
    Toward([f32; 2]),
}

const VIEWER: [f32; 2] = [0.0, 1.0];

impl Default for Heading {
    fn default() -> Self {
        Self::Toward(VIEWER)
    }
}

/// A heading, and the direction that it came to in the last pack that asked.
///
/// That is stale for any other pack, whose id differs; turning makes a new `Facing`.
#[derive(Clone, Debug, Default)]
pub(super) struct Facing {
    heading: Heading,
    pack: u64,
    direction: u16,
    warned: bool,
}

impl Facing {
    pub(super) fn new(heading: Heading) -> Self {
        Self { heading, pack: 0, direction: 0, warned: false }
    }

    pub(super) fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The position of its direction in a pack.
    pub(super) fn find(&self, pack: &Pack) -> u16 {
        let compiled = pack.compiled();
        let toward =
            |vector| compiled.nearest_direction(0..compiled.directions.len() as u16, vector);
        match &self.heading {
            Heading::Named(name) => {
                compiled.direction_names.get(name).map_or_else(|| toward(VIEWER), |at| at as u16)
            }
            Heading::Toward(vector) => toward(*vector),
        }
    }

    /// The same, remembered.
    #[inline]
    pub(super) fn direction(&mut self, pack: &Pack) -> u16 {
        if self.pack != pack.id() {
            (self.pack, self.direction) = (pack.id(), self.find(pack));
        }
        self.direction
    }

    /// The error, once, if the pack lacks the direction that it names.
    pub(super) fn take_warning(&mut self, pack: &Pack) -> Option<UnknownName> {
        let (Heading::Named(name), false) = (&self.heading, self.warned) else { return None };
        pack.compiled().direction_names.find(name).err().inspect(|_| self.warned = true)
    }
}
