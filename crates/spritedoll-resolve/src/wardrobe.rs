//! Checked changes to a character. One that fails changes nothing.

use crate::fit::misfit;
use crate::levels::Levels;
use crate::{Character, Misfit};
use spritedoll_model::index::Names;
use spritedoll_model::{Dye, Name, NameMap, Pack, UnknownName, Worn};

/// Why a character could not be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WardrobeError {
    /// The pack has no such name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The item is limited to other bodies.
    #[error(transparent)]
    Misfit(Misfit),
    /// The slot cannot be empty.
    #[error("slot \"{0}\" is required; wear something else in it instead")]
    Required(Name),
    /// The item has no channel to dye.
    #[error("item \"{0}\" takes no dye; wear it without one, or give it a channel")]
    Undyeable(Name),
}

/// Takes out the value for a thing, under whichever of its names the map has.
fn take<V>(map: &mut NameMap<V>, names: &Names, at: usize) -> Option<V> {
    let name = map.iter().map(|(name, _)| name).find(|name| names.get(name) == Some(at))?.clone();
    map.remove(name)
}

fn set_dye(dyes: &mut NameMap<Dye>, pack: &Pack, (channel, dye): (usize, Dye)) {
    take(dyes, &pack.index().channel_names, channel);
    dyes.insert(&pack.def().channels[channel].name, dye);
}

fn checked_dye(pack: &Pack, channel: &Name, dye: &Dye) -> Result<(usize, Dye), UnknownName> {
    let channel = pack.index().channel_names.find(channel)?;
    let palette = usize::from(pack.index().channels[channel].palette);
    Ok((channel, pack.def().palettes[palette].dye(pack.index().find_entry(palette, dye)?)))
}

impl Character {
    /// Sets a trait, and returns the items that were worn and no longer fit. They stay in the
    /// state, undrawn, and come back if the trait does.
    pub fn set_trait(
        &mut self,
        pack: &Pack,
        name: impl Into<Name>,
        value: impl Into<Name>,
    ) -> Result<Vec<Name>, WardrobeError> {
        let at = pack.index().trait_names.find(&name.into())?;
        let value = pack.index().traits[at].names.find(&value.into())?;
        let definition = &pack.def().traits[at];
        Ok(self.change(pack, |character| {
            character
                .state_mut()
                .traits
                .insert(&definition.name, definition.values[value].name.clone());
        }))
    }

    /// Dyes a channel of the whole character, by name or position.
    pub fn dye(
        &mut self,
        pack: &Pack,
        channel: impl Into<Name>,
        dye: impl Into<Dye>,
    ) -> Result<(), WardrobeError> {
        let dye = checked_dye(pack, &channel.into(), &dye.into())?;
        set_dye(&mut self.state_mut().dyes, pack, dye);
        Ok(())
    }

    /// Wears an item, and returns those that it displaced.
    pub fn wear(&mut self, pack: &Pack, item: impl Into<Name>) -> Result<Vec<Name>, WardrobeError> {
        self.put_on(pack, pack.index().item_names.find(&item.into())?, None)
    }

    /// Wears an item with its first channel dyed, and returns those that it displaced.
    pub fn wear_dyed(
        &mut self,
        pack: &Pack,
        item: impl Into<Name>,
        dye: impl Into<Dye>,
    ) -> Result<Vec<Name>, WardrobeError> {
        let item = &pack.item(item)?.name;
        let channel =
            pack.channels_of(item)?.next().ok_or_else(|| WardrobeError::Undyeable(item.clone()))?;
        self.dye_item(pack, item, &channel.name, dye)
    }

    /// Dyes one channel of one item, wearing it if need be, and returns those that it displaced.
    pub fn dye_item(
        &mut self,
        pack: &Pack,
        item: impl Into<Name>,
        channel: impl Into<Name>,
        dye: impl Into<Dye>,
    ) -> Result<Vec<Name>, WardrobeError> {
        let (item, channel) = (pack.index().item_names.find(&item.into())?, channel.into());
        let dye = checked_dye(pack, &channel, &dye.into())?;
        if !pack.index().art_of(item).channels.contains(&(dye.0 as u16)) {
            let (kind, name) = (spritedoll_model::Kind::Channel, &pack.def().items[item].name);
            let valid = pack.channels_of(name)?.map(|channel| channel.name.as_str());
            return Err(UnknownName::new(kind, &channel, valid)
                .within(spritedoll_model::Kind::Item, name)
                .into());
        }
        self.put_on(pack, item, Some(dye))
    }

    /// Empties a slot, even of what the template or the pack puts there, and returns what was in it.
    /// A name that is no slot's may be an item's, which is taken off if it is worn.
    pub fn take_off(
        &mut self,
        pack: &Pack,
        slot: impl Into<Name>,
    ) -> Result<Option<Name>, WardrobeError> {
        let filler =
            |character: &Self, slot| character.with_outfit(pack, |outfit| outfit.filler(slot));
        let (index, name) = (pack.index(), slot.into());
        let slot = match (index.slot_names.get(&name), index.item_names.get(&name)) {
            (None, Some(item)) if filler(self, index.items[item].slot) != Some(item) => {
                // It may be in the state all the same, as one that does not fit this body is.
                take(&mut self.state_mut().wear, &index.item_names, item);
                return Ok(None);
            }
            (None, Some(item)) => index.items[item].slot,
            (Some(slot), _) => slot as u16,
            (None, None) => return Err(index.slot_names.unknown(&name).into()),
        };
        let definition = &pack.def().slots[usize::from(slot)];
        if definition.required {
            return Err(WardrobeError::Required(definition.name.clone()));
        }
        let removed = filler(self, slot);
        self.vacate(pack, &[slot]);
        if filler(self, slot).is_some() {
            self.state_mut().bare.push(definition.name.clone());
            spritedoll_model::sort::stably(&mut self.state_mut().bare, Ord::cmp);
        }
        Ok(removed.map(|item| pack.def().items[item].name.clone()))
    }

    /// The dye that a channel has on an item, or with `None`, on the character as a whole.
    pub fn dye_of(
        &self,
        pack: &Pack,
        item: Option<&str>,
        channel: impl Into<Name>,
    ) -> Result<Option<Dye>, UnknownName> {
        let (index, levels) = (pack.index(), Levels::new(pack, self.state()));
        let channel = index.channel_names.find(&channel.into())?;
        let entry = match item {
            Some(item) => levels.item_dye(index.item_names.find(&item.into())?, channel as u16),
            None => levels.character_dye(channel as u16).unwrap_or(index.channels[channel].default),
        };
        let palette = &pack.def().palettes[usize::from(index.channels[channel].palette)];
        Ok((usize::from(entry) < palette.entries.len()).then(|| palette.dye(entry.into())))
    }

    fn put_on(
        &mut self,
        pack: &Pack,
        item: usize,
        dye: Option<(usize, Dye)>,
    ) -> Result<Vec<Name>, WardrobeError> {
        let (index, body) = (pack.index(), Levels::new(pack, self.state()).body());
        if index.barred_by(item, &body).is_some() {
            return Err(WardrobeError::Misfit(misfit(pack, item, &body)));
        }
        Ok(self.change(pack, |character| {
            let mut worn: Worn =
                take(&mut character.state_mut().wear, &index.item_names, item).unwrap_or_default();
            if let Some(dye) = dye {
                set_dye(&mut worn.dyes, pack, dye);
            }
            character.vacate(pack, &index.items[item].fills);
            character.state_mut().wear.insert(&pack.def().items[item].name, worn);
        }))
    }

    /// Removes whatever the state itself says about these slots.
    fn vacate(&mut self, pack: &Pack, slots: &[u16]) {
        let (index, state) = (pack.index(), self.state_mut());
        let is_in_the_way = |name: &Name| {
            index
                .item_names
                .get(name)
                .is_some_and(|item| index.items[item].fills.iter().any(|slot| slots.contains(slot)))
        };
        state.wear.retain(|name, _| !is_in_the_way(name));
        state.bare.retain(|name| {
            index.slot_names.get(name).is_none_or(|slot| !slots.contains(&(slot as u16)))
        });
    }

    /// Makes a change, and returns the items that it left off.
    fn change(&mut self, pack: &Pack, change: impl FnOnce(&mut Self)) -> Vec<Name> {
        let worn = |character: &Self| -> smallvec::SmallVec<[u32; 16]> {
            character
                .with_outfit(pack, |outfit| outfit.pieces.iter().map(|piece| piece.item).collect())
        };
        let before = worn(self);
        change(self);
        let after = worn(self);
        let gone = before.iter().filter(|item| !after.contains(item));
        gone.map(|&item| pack.def().items[item as usize].name.clone()).collect()
    }
}
