//! Checked changes to a character. One that fails changes nothing.

use crate::chain::StateChain;
use crate::fit::misfit;
use crate::{Character, Misfit};
use spritedoll_model::internal::{Compiled, Names, PackExt};
use spritedoll_model::{Dye, Name, NameMap, Pack, UnknownName, Worn};

type Result<T = (), E = WardrobeError> = std::result::Result<T, E>;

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
    take(dyes, &pack.compiled().channel_names, channel);
    dyes.insert(&pack.def().channels[channel].name, dye);
}

fn checked_dye(pack: &Pack, channel: &Name, dye: &Dye) -> Result<(usize, Dye), UnknownName> {
    let channel = pack.compiled().channel_names.find(channel)?;
    Ok((channel, pack.dye(channel, pack.compiled().find_dye(channel, dye)?)))
}

/// The slot of this name; or else the item of this name, and its slot.
fn find_slot(compiled: &Compiled, name: &Name) -> Result<(u16, Option<usize>), UnknownName> {
    match (compiled.slot_names.get(name), compiled.item_names.get(name)) {
        (Some(slot), _) => Ok((slot as u16, None)),
        (None, Some(item)) => Ok((compiled.items[item].slot, Some(item))),
        (None, None) => Err(compiled.slot_names.unknown(name)),
    }
}

impl Character {
    /// Sets a trait, and returns the items that were worn and no longer fit. They stay in the
    /// state, undrawn, and come back if the trait does.
    pub fn set_trait(
        &mut self,
        pack: &Pack,
        name: impl Into<Name>,
        value: impl Into<Name>,
    ) -> Result<Vec<Name>> {
        let at = pack.compiled().trait_names.find(&name.into())?;
        let value = pack.compiled().traits[at].names.find(&value.into())?;
        let definition = &pack.def().traits[at];
        let (name, value) = (&definition.name, definition.values[value].name.clone());
        Ok(self.change(pack, |character| _ = character.state_mut().traits.insert(name, value)))
    }

    /// Dyes a channel of the whole character, by name or position; or with a
    /// [`Color`](spritedoll_model::Color), if the channel takes any.
    pub fn dye(&mut self, pack: &Pack, channel: impl Into<Name>, dye: impl Into<Dye>) -> Result {
        let dye = checked_dye(pack, &channel.into(), &dye.into())?;
        set_dye(&mut self.state_mut().dyes, pack, dye);
        Ok(())
    }

    /// Wears an item, and returns those that it displaced.
    pub fn wear(&mut self, pack: &Pack, item: impl Into<Name>) -> Result<Vec<Name>> {
        self.put_on(pack, pack.compiled().item_names.find(&item.into())?, None)
    }

    /// Wears an item with its first channel dyed, and returns those that it displaced.
    pub fn wear_dyed(
        &mut self,
        pack: &Pack,
        item: impl Into<Name>,
        dye: impl Into<Dye>,
    ) -> Result<Vec<Name>> {
        let item = &pack.item(item)?.name;
        let channel =
            pack.channels_of(item)?.next().ok_or_else(|| WardrobeError::Undyeable(item.clone()))?;
        self.dye_item(pack, item.as_str(), channel.name.as_str(), dye)
    }

    /// Dyes one channel of one item, wearing it if need be, and returns those that it displaced.
    pub fn dye_item(
        &mut self,
        pack: &Pack,
        item: impl Into<Name>,
        channel: impl Into<Name>,
        dye: impl Into<Dye>,
    ) -> Result<Vec<Name>> {
        let (item, channel) = (pack.compiled().item_names.find(&item.into())?, channel.into());
        let dye = checked_dye(pack, &channel, &dye.into())?;
        if !pack.compiled().art_of(item).channels.contains(&(dye.0 as u16)) {
            let (kind, name) = (spritedoll_model::Kind::Channel, &pack.def().items[item].name);
            let valid = pack.channels_of(name)?.map(|channel| channel.name.as_str());
            let unknown = UnknownName::new(kind, &channel, valid);
            return Err(unknown.within(spritedoll_model::Kind::Item, name).into());
        }
        self.put_on(pack, item, Some(dye))
    }

    /// Empties a slot, even of what the template or the pack puts there, and returns what was in it.
    /// A name that is no slot's may be an item's, which is taken off if it is worn.
    pub fn take_off(&mut self, pack: &Pack, slot: impl Into<Name>) -> Result<Option<Name>> {
        let (compiled, name) = (pack.compiled(), slot.into());
        let (slot, item) = find_slot(compiled, &name)?;
        let removed = self.with_outfit(pack, |outfit| outfit.filler(slot));
        if let Some(item) = item.filter(|&item| removed != Some(item)) {
            // It may not fit this body, or another item may stand in its way for now.
            take(&mut self.state_mut().wear, &compiled.item_names, item);
            let own = || self.state().wear.iter().filter_map(|(it, _)| compiled.item_names.get(it));
            let is_own = |other| own().any(|item| item == other);
            if removed.is_none_or(is_own) && self.inherited(pack).contains(&item) {
                self.mark_bare(pack, slot);
            }
            return Ok(None);
        }
        let definition = &pack.def().slots[usize::from(slot)];
        if definition.required {
            return Err(WardrobeError::Required(definition.name.clone()));
        }
        self.vacate(pack, slot, &[slot]);
        let is_filled = self.with_outfit(pack, |outfit| outfit.filler(slot)).is_some();
        if is_filled || self.inherits(pack, slot) {
            self.mark_bare(pack, slot);
        }
        Ok(removed.map(|item| pack.def().items[item].name.clone()))
    }

    /// As [`take_off`](Self::take_off), and settles that the slot is empty, so that
    /// [`randomized`](Self::randomized) leaves it so. An item's name stands for its slot, unless
    /// something else is worn there.
    pub fn keep_bare(&mut self, pack: &Pack, slot: impl Into<Name>) -> Result<Option<Name>> {
        let name = slot.into();
        let (removed, (slot, _)) =
            (self.take_off(pack, name.as_str())?, find_slot(pack.compiled(), &name)?);
        if self.with_outfit(pack, |outfit| outfit.filler(slot)).is_none() {
            self.mark_bare(pack, slot);
        }
        Ok(removed)
    }

    /// The dye that a channel has on an item, or with `None`, on the character as a whole.
    pub fn dye_of(
        &self,
        pack: &Pack,
        item: Option<&str>,
        channel: impl Into<Name>,
    ) -> Result<Option<Dye>, UnknownName> {
        let (compiled, chain) = (pack.compiled(), StateChain::new(pack, self.state()));
        let channel = compiled.channel_names.find(&channel.into())?;
        let item = item.map(|item| compiled.item_names.find(&item.into())).transpose()?;
        Ok(chain.dye_on(item, channel as u16).map(|dye| pack.dye(channel, dye)))
    }

    fn put_on(&mut self, pack: &Pack, item: usize, dye: Option<(usize, Dye)>) -> Result<Vec<Name>> {
        let (compiled, body) = (pack.compiled(), StateChain::new(pack, self.state()).body());
        if compiled.barred_by(item, &body).is_some() {
            return Err(WardrobeError::Misfit(misfit(pack, item, &body)));
        }
        Ok(self.change(pack, |character| {
            let mut worn: Worn = take(&mut character.state_mut().wear, &compiled.item_names, item)
                .unwrap_or_default();
            if let Some(dye) = dye {
                set_dye(&mut worn.dyes, pack, dye);
            }
            character.vacate(pack, compiled.items[item].slot, &compiled.items[item].fills);
            character.state_mut().wear.insert(&pack.def().items[item].name, worn);
        }))
    }

    /// Removes what the state itself says about `slot`, and its items that fill any of `needed`.
    /// What one of those had replaced in another slot stays off.
    fn vacate(&mut self, pack: &Pack, slot: u16, needed: &[u16]) {
        let (compiled, state, mut emptied) = (pack.compiled(), self.state_mut(), Vec::new());
        state.wear.retain(|name, _| {
            let item = compiled.item_names.get(name).map(|item| &compiled.items[item]);
            let in_the_way = item.filter(|item| item.fills.iter().any(|it| needed.contains(it)));
            emptied.extend(in_the_way.map(|item| item.slot).filter(|&other| other != slot));
            in_the_way.is_none()
        });
        state.bare.retain(|name| compiled.slot_names.get(name) != Some(slot.into()));
        emptied.retain(|&slot| self.inherits(pack, slot));
        emptied.into_iter().for_each(|slot| self.mark_bare(pack, slot));
    }

    /// The items that its templates and the pack's defaults offer, whether or not they are worn.
    fn inherited(&self, pack: &Pack) -> Vec<usize> {
        let (compiled, chain) = (pack.compiled(), StateChain::new(pack, self.state()));
        let named = chain.states[1..].iter().flat_map(|template| template.wear.iter());
        let defaults = compiled.slots.iter().flat_map(|slot| &slot.defaults).map(|&it| it as usize);
        named.filter_map(|(name, _)| compiled.item_names.get(name)).chain(defaults).collect()
    }

    fn inherits(&self, pack: &Pack, slot: u16) -> bool {
        self.inherited(pack).iter().any(|&item| pack.compiled().items[item].slot == slot)
    }

    fn mark_bare(&mut self, pack: &Pack, slot: u16) {
        let (slot, bare) = (&pack.def().slots[usize::from(slot)], &mut self.state_mut().bare);
        if !slot.required && !bare.contains(&slot.name) {
            bare.push(slot.name.clone());
            spritedoll_model::internal::sort_names(bare);
        }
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
