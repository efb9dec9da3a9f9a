use crate::{Dye, NameMap};
use serde::{Deserialize, Serialize};

/// Things to choose among, each with its weight.
///
/// A key is a name; a pattern with `*` or `?`; or, for items, `tag:` and a tag. A thing that is
/// named has that weight. One that patterns or tags find has its own times each of theirs, and is
/// passed over if it is unlisted.
pub type Pool = NameMap<u32>;

/// What a template's random characters choose among. Whatever neither this nor its state speaks
/// of is left to the template that it falls back to, and then to the pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// The values of each trait.
    pub traits: NameMap<Pool>,
    /// The items of each slot.
    pub slots: NameMap<Pool>,
    /// The dyes of each channel.
    pub dyes: NameMap<Pool>,
    /// The percentage who fill each slot; 100 by default for one that has a pool.
    pub chances: NameMap<u32>,
    /// Dyes that go together. Each character gets one of these.
    pub schemes: NameMap<Scheme>,
}

/// Dyes for several channels, which are chosen as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scheme {
    /// The dye of each channel.
    pub dyes: NameMap<Dye>,
    /// Its share of characters; 1 by default.
    pub weight: Option<u32>,
}
