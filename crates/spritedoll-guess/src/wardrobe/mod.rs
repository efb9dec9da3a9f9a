//! From sheets to slots and items.

pub(crate) mod bodies;
pub(crate) mod chances;
pub(crate) mod copies;
pub(crate) mod naming;
pub(crate) mod order;
pub(crate) mod slots;

use std::collections::BTreeMap;

use crate::kinds::Kind;

use crate::dyes::Dyeing;
use crate::layout::Layout;
use crate::names::traits::Trait;
use crate::pixels::Figure;
use crate::pixels::facing::{DOWN, Vector};
use crate::sheet::{Body, Layer, Sheet, suits};

/// All that has been worked out so far.
#[derive(Debug)]
pub(crate) struct Wardrobe {
    pub sheets: Vec<Sheet>,
    pub layout: Layout,
    pub traits: Vec<Trait>,
    pub slots: Vec<Slot>,
    pub items: Vec<Item>,
}

#[derive(Debug, Default)]
pub(crate) struct Slot {
    pub name: String,
    /// `None` if no word says what it is for.
    pub kind: Option<Kind>,
    /// Slots are drawn in this order, from the back.
    pub rank: usize,
    /// Whether it hangs behind the body, and so comes in front when the body turns away.
    pub is_on_back: bool,
    pub chance: u8,
    /// Positions among the items.
    pub defaults: Vec<usize>,
    /// Whether the manifest that is being updated has it already.
    pub is_written: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub name: String,
    pub slot: usize,
    /// The sheets that it is drawn from.
    pub masters: Vec<usize>,
    pub copies: Vec<Copied>,
    pub dyeing: Option<Dyeing>,
    /// The dye that shows each of its masters and copies.
    pub dyes: BTreeMap<usize, String>,
    /// For each trait that limits it, the values that may wear it.
    pub only: BTreeMap<usize, Vec<usize>>,
    /// Its share of random characters, if not the usual one.
    pub weight: Option<usize>,
    pub novelty: Novelty,
}

/// What the manifest that is being updated knows of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Novelty {
    #[default]
    New,
    /// Its patterns have found it since the last time that it was guessed or updated.
    FoundByPattern,
    /// Its name, dyes and rules must stay as they are.
    Settled,
}

/// A sheet that is a master with its colours swapped.
#[derive(Debug)]
pub(crate) struct Copied {
    pub sheet: usize,
    pub master: usize,
    /// For each of the master's colours, a position among the copy's.
    pub swaps: Vec<u8>,
}

impl Item {
    /// Its masters, then its copies.
    pub(crate) fn sheets(&self) -> impl Iterator<Item = usize> + Clone {
        self.masters.iter().copied().chain(self.copies.iter().map(|copy| copy.sheet))
    }
}

impl Wardrobe {
    /// Each master, as its item and its sheet.
    pub(crate) fn masters(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..).zip(&self.items).flat_map(|(at, item)| item.masters.iter().map(move |&it| (at, it)))
    }

    /// The background colour that most images have.
    pub(crate) fn background(&self) -> Option<u32> {
        let sample = self.sheets.iter().step_by(self.sheets.len() / 200 + 1);
        crate::tally::usual(sample.map(|it| it.picture.background)).flatten()
    }

    pub(crate) fn items_in(&self, slot: usize) -> impl Iterator<Item = (usize, &Item)> + Clone {
        self.items.iter().enumerate().filter(move |(_, item)| item.slot == slot)
    }

    pub(crate) fn slot_of(&self, kind: Kind) -> Option<usize> {
        self.slots.iter().position(|slot| slot.kind == Some(kind))
    }

    /// Whether an item has art for the values that a body names.
    pub(crate) fn suits(&self, item: &Item, body: &Body) -> bool {
        self.masters_for(item, body).next().is_some()
    }

    /// The sheets that an item is drawn from.
    pub(crate) fn sheets_of(&self, item: &Item) -> impl Iterator<Item = &Sheet> {
        item.masters.iter().map(|&at| &self.sheets[at])
    }

    pub(crate) fn masters_for(&self, item: &Item, body: &Body) -> impl Iterator<Item = &Sheet> {
        self.sheets_of(item).filter(|sheet| suits(&sheet.body, body))
    }

    /// An item's main layer as it stands, on one of these bodies.
    pub(crate) fn figure_facing(&self, item: &Item, body: &Body, way: Vector) -> Option<Figure> {
        let mut main = self.masters_for(item, body).filter(|sheet| sheet.layer == Layer::Main);
        main.find_map(|sheet| self.layout.standing(sheet, way))
    }

    /// The same from the front, on the first body that it has.
    pub(crate) fn figure(&self, item: &Item) -> Option<Figure> {
        self.figure_facing(item, &Body::new(), DOWN)
    }
}
