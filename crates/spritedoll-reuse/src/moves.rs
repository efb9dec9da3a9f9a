//! What a file of moves holds.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_model::{Name, NameMap};

use crate::bodies::meets;
use crate::chart::Chart;

/// Ways to fill the frames that items lack.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// An item takes the first whose frames it has.
    pub recipes: Vec<Recipe>,
    /// Items known to have no blank actions, whose images need not be decoded to find any.
    pub no_blanks: BTreeSet<Name>,
}

/// How one slot's items get one action from their other frames.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// A position in the pack's slots.
    pub slot: usize,
    /// The value that each trait must have.
    pub when: NameMap<Name>,
    /// A position in the pack's actions.
    pub action: u16,
    /// By frame of the timeline. The frames left out stay as they are.
    pub moves: BTreeMap<usize, Move>,
}

/// A frame of the timeline, and how far to move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The frame.
    pub from: usize,
    /// Rightward and downward.
    pub by: [i32; 2],
}

impl Recipe {
    /// Whether it can fill these frames of a layer.
    pub fn fills(&self, slot: usize, when: &NameMap<Name>, chart: &Chart, gaps: &[usize]) -> bool {
        let mut used = gaps.iter().filter_map(|frame| self.moves.get(frame)).peekable();
        self.slot == slot
            && meets(when, &self.when)
            && used.peek().is_some()
            && used.all(|it| chart.entries[it.from].is_source())
    }
}
