//! Slots and items.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_kernels::Image;

use crate::kinds::Kind;
use crate::layout::Layout;
use crate::names::traits::Trait;
use crate::pixels::Silhouette;
use crate::pixels::facing::Vector;
use crate::sheet::{Body, Sheet, suits};
use crate::tally::{median, usual};

/// How many combinations of trait values are looked at.
const MOST_BODIES: usize = 4096;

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
    pub kind: Kind,
    /// Whether only its pixels say what kind it is.
    pub is_guessed: bool,
    /// Whether everyone is made of one of its items.
    pub is_body_part: bool,
    /// Whether it is drawn in the colours of skin.
    pub is_skin: bool,
    /// Whether it was kept in the folder of another kind.
    pub is_guest: bool,
    /// Whether it is one item that no folder sets apart.
    pub is_lone: bool,
    /// Its place, if that is stated.
    pub order: Option<i64>,
    /// Some of its items as they stand, facing the viewer.
    pub shapes: Vec<Silhouette>,
    /// Slots are drawn in this order, from the back.
    pub rank: usize,
    /// Whether it hangs behind the body, and so comes in front when the body turns away.
    pub is_on_back: bool,
    pub chance: u8,
    /// Positions among the items.
    pub defaults: Vec<usize>,
    /// Whether the manifest that is being updated has it already.
    pub is_pinned: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub name: String,
    pub slot: usize,
    /// The sheets that it is drawn from.
    pub masters: Vec<usize>,
    pub copies: Vec<Copied>,
    /// For painted art, what makes its masters into its copies, which it gives only nearly.
    pub gradients: Option<Gradients>,
    pub dyeing: Option<Dyeing>,
    /// The dye that shows each of its masters and copies.
    pub dyes: BTreeMap<usize, String>,
    /// For each trait that limits it, the values that may wear it.
    pub only: BTreeMap<usize, Vec<usize>>,
    /// For each trait, the values that wear it in the manifest that is pinned.
    pub wearers: BTreeMap<usize, BTreeSet<usize>>,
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

/// How an item is dyed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dyeing {
    pub channel: usize,
    /// Empty for greyscale art.
    pub source: Vec<u32>,
    /// The channel and the source of each further region of its mask.
    pub further: Vec<(usize, Vec<u32>)>,
}

impl Dyeing {
    /// From each channel and its source.
    pub(crate) fn of(channels: impl IntoIterator<Item = (usize, Vec<u32>)>) -> Option<Self> {
        let mut channels = channels.into_iter();
        let (channel, source) = channels.next()?;
        Some(Self { channel, source, further: channels.collect() })
    }
}

/// A sheet that is a master with its colours swapped.
#[derive(Debug)]
pub(crate) struct Copied {
    pub sheet: usize,
    pub master: usize,
    /// For each of the master's colours, a position among the copy's. Painted art has none.
    pub swaps: Vec<u8>,
}

/// What makes a painted item into its copies. It is empty if a manifest has those already.
#[derive(Debug, Default)]
pub(crate) struct Gradients {
    pub source: Vec<u32>,
    /// The sheets of each copy, and its ramp for each region.
    pub copies: Vec<(Vec<usize>, Vec<Vec<u32>>)>,
    /// One for each master, or none.
    pub masks: Vec<(usize, Image)>,
}

impl Slot {
    /// The percentage of a body that a usual item covers.
    pub(crate) fn usual_cover(&self, body: &Silhouette) -> usize {
        median(self.shapes.iter().map(|it| it.covers(body))).unwrap_or(0)
    }

    pub(crate) fn usual_area(&self) -> usize {
        median(self.shapes.iter().map(Silhouette::area)).unwrap_or(0)
    }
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
        usual(self.sheets.iter().map(|it| it.picture.background)).flatten()
    }

    pub(crate) fn items_in(&self, slot: usize) -> impl Iterator<Item = (usize, &Item)> + Clone {
        self.items.iter().enumerate().filter(move |(_, item)| item.slot == slot)
    }

    /// The sheets that a slot's items are drawn from.
    pub(crate) fn sheets_in(&self, slot: usize) -> impl Iterator<Item = &Sheet> {
        self.items_in(slot).flat_map(|(_, item)| self.sheets_of(item))
    }

    /// The slot of the largest part of everyone.
    pub(crate) fn body_slot(&self) -> Option<usize> {
        self.slots.iter().position(|slot| slot.is_body_part)
    }

    /// Every combination of trait values.
    pub(crate) fn bodies(&self) -> Vec<Body> {
        let mut bodies = vec![Body::new()];
        for (of, known) in self.traits.iter().enumerate() {
            let with = |body: &Body, value| body.clone().into_iter().chain([(of, value)]).collect();
            let all =
                bodies.iter().flat_map(|it| (0..known.values.len()).map(|value| with(it, value)));
            bodies = all.take(MOST_BODIES).collect();
        }
        bodies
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
    pub(crate) fn shape_facing(&self, item: &Item, body: &Body, way: Vector) -> Option<Silhouette> {
        let mut main = self.masters_for(item, body).filter(|sheet| sheet.is_main());
        main.find_map(|sheet| Some(self.layout.standing(sheet, way)?.shape))
    }

    /// The actions that some layer of an item has no art for, on some body that it is drawn for.
    pub(crate) fn gaps(&self, item: &Item) -> Vec<usize> {
        let holds = |sheet: &Sheet, action: &usize| match self.layout.action_of(sheet) {
            Some(own) => own == *action,
            None => sheet.cut.actions.is_empty() || sheet.cut.actions.contains(action),
        };
        let layers = BTreeSet::from_iter(self.sheets_of(item).map(|sheet| sheet.layer));
        let bodies = BTreeSet::from_iter(self.sheets_of(item).map(|sheet| &sheet.body));
        let has = |action: &usize, body: &Body| {
            layers.iter().all(|layer| {
                self.masters_for(item, body).any(|it| it.layer == *layer && holds(it, action))
            })
        };
        let actions = self.layout.drawn_actions().map(|(at, _)| at);
        actions.filter(|action| !bodies.iter().all(|body| has(action, body))).collect()
    }

    /// The actions that an item draws on one of these bodies.
    pub(crate) fn actions_of(&self, item: &Item, body: &Body) -> BTreeSet<usize> {
        self.masters_for(item, body).flat_map(|sheet| self.layout.actions_drawn(sheet)).collect()
    }
}
