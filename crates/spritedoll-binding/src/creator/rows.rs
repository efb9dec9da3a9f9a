use crate::Result;
use spritedoll_model::def::{Item, PaletteEntry, Slot};
use spritedoll_model::{Color, Name, Pack};
use spritedoll_resolve::Character;

use super::controls::{dye_all, dyed_by, swap_in};

/// What a [`Row`] chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "these are the manual's words")]
pub enum Topic {
    Trait,
    Slot,
    Channel,
}

/// One choice that a creator offers.
#[derive(Debug)]
pub struct Row {
    /// What it chooses.
    pub topic: Topic,
    /// The trait, slot or channel.
    pub name: Name,
    /// What the current choice is called.
    pub shown: String,
    /// For a dye, its colour as `0xRRGGBB`.
    pub swatch: Option<u32>,
    /// Values, items, or a palette's entries. `None` is an empty slot or an unnamed entry.
    choices: Vec<Option<Name>>,
    chosen: Option<usize>,
}

/// What a creator calls an item.
pub fn label(item: &Item) -> &str {
    item.label.as_deref().unwrap_or(&item.name)
}

/// The one colour that stands for a dye.
pub(super) fn swatch(entry: &PaletteEntry) -> Option<Color> {
    let colors = entry.paint.colors();
    colors.get(colors.len() / 2).copied()
}

/// A row for each trait, slot and dye in which a character has a choice.
pub fn rows(pack: &Pack, character: &Character) -> Vec<Row> {
    let outfit = character.outfit(pack);
    let row =
        |topic, name: &Name, choices: Vec<Option<Name>>, current: Option<&Name>, shown: &str| {
            let chosen = choices.iter().position(|choice| choice.as_ref() == current);
            Row { topic, name: name.clone(), shown: shown.into(), swatch: None, choices, chosen }
        };
    let mut rows = Vec::new();
    for (definition, (name, value)) in pack.def().traits.iter().zip(outfit.traits()) {
        let values = definition.values.iter().map(|value| Some(value.name.clone()));
        rows.push(row(Topic::Trait, name, values.collect(), Some(value), value));
    }
    for slot in pack.def().slots.iter().rev() {
        let items =
            outfit.choices(&slot.name).into_iter().flatten().map(|item| Some(item.name.clone()));
        let choices = (!slot.required).then_some(None).into_iter().chain(items).collect();
        let worn = outfit.item_in(&slot.name);
        let (name, shown) = (worn.map(|item| &item.name), worn.map_or("-", label));
        rows.push(row(Topic::Slot, &slot.name, choices, name, shown));
    }
    for channel in &pack.def().channels {
        let Some(item) = dyed_by(&outfit, &channel.name).next() else { continue };
        let Ok(palette) = pack.palette_of(&channel.name) else { continue };
        let dye = character.dye_of(pack, Some(&item.name), &channel.name).ok().flatten();
        let chosen = (0..palette.entries.len()).find(|&n| Some(palette.dye(n)) == dye);
        rows.push(Row {
            topic: Topic::Channel,
            name: channel.name.clone(),
            shown: dye.map_or("as drawn".into(), |dye| dye.to_string()),
            swatch: chosen.and_then(|n| swatch(&palette.entries[n])).map(Color::to_hex),
            choices: palette.entries.iter().map(|entry| entry.name.clone()).collect(),
            chosen,
        });
    }
    rows.retain(|row| row.choices.len() > 1);
    rows
}

impl Row {
    /// Moves to the next choice or the one before, and returns the items that this put aside.
    pub fn step(&self, forward: bool, pack: &Pack, character: &mut Character) -> Result<Vec<Name>> {
        let count = self.choices.len();
        let next = self.chosen.map_or(0, |n| (n + if forward { 1 } else { count - 1 }) % count);
        match (self.topic, &self.choices[next]) {
            (Topic::Trait, Some(value)) => {
                let mut misfits = character.set_trait(pack, &self.name, value)?;
                // What comes with a body, such as a tail, is expected to go with it.
                let is_optional = |slot: &Slot| !slot.required && slot.defaults.is_empty();
                misfits.retain(|item| {
                    pack.item(item).and_then(|item| pack.slot(&item.slot)).is_ok_and(is_optional)
                });
                Ok(misfits)
            }
            (Topic::Slot, Some(item)) => {
                let mut displaced = swap_in(pack, character, item)?;
                displaced.retain(|other| !self.choices.contains(&Some(other.clone())));
                Ok(displaced)
            }
            (Topic::Trait | Topic::Slot, None) => {
                character.take_off(pack, &self.name).map(|_| Vec::new())
            }
            (Topic::Channel, _) => {
                dye_all(pack, character, &self.name, pack.palette_of(&self.name)?.dye(next))?;
                Ok(Vec::new())
            }
        }
    }
}
