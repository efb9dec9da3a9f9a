use crate::{Name, NameMap};
use serde::{Deserialize, Serialize};

/// A clock that some slots follow apart from the body's action, as eyes do to blink.
///
/// It rests, runs through its steps, and rests again. Each step draws other items in its slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SlotClock {
    /// The name.
    pub name: Name,
    /// For each slot, the item to draw on each step. `{item}` stands for the name of the one that
    /// is drawn at rest; where that gives no item, the slot stays as it is.
    pub shows: NameMap<Vec<Name>>,
    /// How many milliseconds every step lasts, or each.
    pub millis: Vec<u32>,
    /// The least and the most milliseconds from the start of one run to that of the next. Without
    /// it, the clock never rests.
    pub every: Option<[u32; 2]>,
    /// Whether it runs only while the character talks.
    pub while_talking: bool,
}

impl SlotClock {
    /// A clock that shows nothing yet, and whose steps each last this many milliseconds.
    pub fn new(name: impl Into<Name>, millis: u32) -> Self {
        Self { name: name.into(), millis: vec![millis], ..Self::default() }
    }
}

/// What some slots show for a while, whatever is worn in them. It is no part of a character's state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Expression {
    /// The name.
    pub name: Name,
    /// For each slot, items of which the first that fits is drawn; with none, the slot is empty.
    /// `{item}` stands for the name of the one that is worn.
    pub shows: NameMap<Vec<Name>>,
}

impl Expression {
    /// An expression that changes nothing yet.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
