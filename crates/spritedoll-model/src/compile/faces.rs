//! Clocks and expressions: which item each draws in place of which.

use super::{Compiled, Report};
use crate::def::{PackDef, SlotClock};
use crate::hash::KeyMap;
use crate::{Kind, Name, limits};

const PLACEHOLDER: &str = "{item}";
/// Each name with a placeholder is tried on every item of its slot, and this bounds that work.
const MOST_TRIES: usize = 1 << 22;
const NANOS_A_MILLI: u64 = 1_000_000;

#[derive(Debug, Default)]
pub struct Faces {
    pub clocks: Vec<CompiledClock>,
    /// For each expression, its slots.
    pub expressions: Vec<Vec<SlotShows>>,
    tries: usize,
}

impl Faces {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.clocks.is_empty() && self.expressions.is_empty()
    }
}

/// Times are in nanoseconds.
#[derive(Debug)]
pub struct CompiledClock {
    /// When each step ends, from the start of a run.
    pub ends: Vec<u64>,
    pub every: Option<[u64; 2]>,
    pub while_talking: bool,
    /// What sets its times apart from those of other clocks.
    pub key: u64,
    pub slots: Vec<SlotShows>,
    /// The steps of the items that have their own, by item.
    pub of_items: KeyMap<Vec<StandIn>>,
}

/// A clock's steps, or an expression's choices, in one slot.
#[derive(Debug)]
pub struct SlotShows {
    pub slot: u16,
    pub items: Vec<StandIn>,
    /// Whether a character can choose nothing for the slot, so that it is empty only while at rest.
    pub has_no_choices: bool,
}

/// The item to draw in place of another.
#[derive(Debug)]
pub enum StandIn {
    Always(u32),
    ByItem(KeyMap<u32>),
}

impl StandIn {
    /// For an item, or an empty slot. A preset that has none of its own takes that of its art.
    pub fn of(&self, compiled: &Compiled, item: Option<u32>) -> Option<u32> {
        match self {
            Self::Always(other) => Some(*other),
            Self::ByItem(others) => compiled.entry_of(others, item?).copied(),
        }
    }
}

impl Compiled {
    /// What a table has for an item, or else for the item whose art it shows.
    pub fn entry_of<'a, T>(&self, by_item: &'a KeyMap<T>, item: u32) -> Option<&'a T> {
        by_item.get(&item.into()).or_else(|| by_item.get(&self.items[item as usize].art.into()))
    }

    pub(super) fn add_faces(&mut self, def: &PackDef, report: &mut Report) {
        for (at, clock) in def.clocks.iter().enumerate() {
            report.about(Kind::Clock, &clock.name);
            if at == limits::CLOCKS {
                let message = format!("a pack can have only {at} clocks");
                report.invalid(message, "have slots that move together share one");
            }
            let clock = self.clock(def, clock, report);
            self.faces.clocks.push(clock);
        }
        for expression in &def.expressions {
            report.about(Kind::Expression, &expression.name);
            let slots = expression.shows.iter();
            let slots = slots.filter_map(|(slot, items)| self.slot_shows(def, slot, items, report));
            let slots = slots.collect();
            self.faces.expressions.push(slots);
        }
        for (at, item) in def.items.iter().enumerate() {
            for (clock, steps) in item.shows.iter() {
                report.about(Kind::Item, &item.name);
                if let Some(clock) = report.find(&self.clock_names, clock) {
                    self.add_own_steps(def, at, clock, steps, report);
                }
            }
        }
    }

    fn clock(&mut self, def: &PackDef, clock: &SlotClock, report: &mut Report) -> CompiledClock {
        let count = clock.shows.iter().map(|(_, steps)| steps.len()).max().unwrap_or(0);
        if count == 0 {
            report.invalid("it shows nothing", "give it `shows = { SLOT = [ITEM, ...] }`");
        }
        report.at_most("steps", count, limits::STEPS);
        for (slot, steps) in clock.shows.iter().filter(|(_, steps)| steps.len() != count) {
            let message = format!("\"{slot}\" has {}, and another {count}", counted(steps.len()));
            report.misplaced(
                slot,
                message,
                "give each slot as many; \"{item}\" leaves one as it is",
            );
        }
        let millis = &clock.millis;
        if millis.contains(&0) || millis.len() != 1 && millis.len() != count {
            let message = format!("it has {}, and its `ms` is {millis:?}", counted(count));
            report.invalid(message, "give one time above 0, or one for each step");
        }
        let mut run = 0;
        let ends = millis.iter().cycle().take(count).map(|&time| {
            run += u64::from(time);
            run * NANOS_A_MILLI
        });
        let ends = ends.collect();
        if let Some([least, most]) =
            clock.every.filter(|it| u64::from(it[0]) < run || it[1] < it[0])
        {
            let message = format!("its `every` is [{least}, {most}], and its steps take {run} ms");
            report.invalid(message, &format!("give the least, from {run}, and then the most"));
        }
        let slots = clock.shows.iter();
        CompiledClock {
            slots: slots.filter_map(|(slot, it)| self.slot_shows(def, slot, it, report)).collect(),
            ends,
            every: clock.every.map(|pair| pair.map(|time| u64::from(time) * NANOS_A_MILLI)),
            while_talking: clock.while_talking,
            key: crate::name::frozen_key(&clock.name),
            of_items: KeyMap::default(),
        }
    }

    fn add_own_steps(
        &mut self,
        def: &PackDef,
        item: usize,
        clock: usize,
        steps: &[Name],
        report: &mut Report,
    ) {
        let (slot, of) = (self.items[item].slot, &self.faces.clocks[clock]);
        let (name, count) = (&def.clocks[clock].name, of.ends.len());
        if of.slots.iter().all(|it| it.slot != slot) {
            let message = format!("clock \"{name}\" shows nothing in \"{}\"", def.items[item].slot);
            return report.misplaced(name, message, "add that slot to the clock's `shows`");
        }
        if !steps.is_empty() && steps.len() != count {
            let message = format!("it shows {}, and \"{name}\" has {count}", counted(steps.len()));
            return report.misplaced(name, message, "give it as many, or `[]` to keep it still");
        }
        let steps = steps.iter().map(|step| self.stand_in(def, slot, Some(item), step, report));
        let steps = steps.collect();
        self.faces.clocks[clock].of_items.insert(item as u64, steps);
    }

    fn slot_shows(
        &mut self,
        def: &PackDef,
        slot: &Name,
        items: &[Name],
        report: &mut Report,
    ) -> Option<SlotShows> {
        let slot = report.find(&self.slot_names, slot)? as u16;
        let mut wearable = self.slots[usize::from(slot)].items.iter();
        let has_no_choices = wearable.all(|&item| def.items[item as usize].unlisted);
        let items = items.iter().map(|name| self.stand_in(def, slot, None, name, report));
        Some(SlotShows { slot, items: items.collect(), has_no_choices })
    }

    /// What a name comes to for every item of a slot, or for `only` one.
    fn stand_in(
        &mut self,
        def: &PackDef,
        slot: u16,
        only: Option<usize>,
        name: &Name,
        report: &mut Report,
    ) -> StandIn {
        let (mut others, slot_name) = (KeyMap::default(), &def.slots[usize::from(slot)].name);
        if !name.contains(PLACEHOLDER) {
            let Some(at) = report.find(&self.item_names, name) else {
                return StandIn::ByItem(others);
            };
            if self.items[at].slot != slot {
                let worn_in = &def.items[at].slot;
                let message = format!("\"{name}\" is worn in \"{worn_in}\", not \"{slot_name}\"");
                report.misplaced(name, message, "name an item of that slot");
            }
            return StandIn::Always(at as u32);
        }
        let only = only.map(|item| [item as u32]);
        let items = only.as_ref().map_or(&self.slots[usize::from(slot)].items[..], |it| it);
        self.faces.tries += items.len();
        if self.faces.tries > MOST_TRIES {
            report.invalid("too many names have {item} in them", "name items outright");
            return StandIn::ByItem(others);
        }
        for &item in items {
            let other = name.replace(PLACEHOLDER, &def.items[item as usize].name);
            let other =
                self.item_names.get(&other.into()).filter(|&it| self.items[it].slot == slot);
            others.extend(other.map(|other| (item.into(), other as u32)));
        }
        if others.is_empty() && *name != PLACEHOLDER {
            let message = format!("\"{name}\" gives no item of slot \"{slot_name}\"");
            report.misplaced(name, message, "add such an item, or correct the name");
        }
        StandIn::ByItem(others)
    }
}

fn counted(steps: usize) -> String {
    format!("{steps} step{}", if steps == 1 { "" } else { "s" })
}
