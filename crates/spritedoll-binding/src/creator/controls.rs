use crate::Result;
use spritedoll_model::def::Item;
use spritedoll_model::{Dye, Name, Pack};
use spritedoll_resolve::{Character, Outfit};

/// The worn items that a channel dyes.
pub(super) fn dyed_by<'a>(outfit: &'a Outfit, channel: &Name) -> impl Iterator<Item = &'a Item> {
    let channels = |item: &Item| outfit.pack().channels_of(item.name.clone()).into_iter().flatten();
    outfit.items().filter(move |item| channels(item).any(|it| it.name == *channel))
}

/// Has all that is worn show one dye in a channel, even an item that comes in a dye of its own.
pub(super) fn dye_all(pack: &Pack, wearer: &mut Character, channel: &Name, dye: Dye) -> Result<()> {
    wearer.dye(pack, channel, &dye)?;
    undye(wearer, channel, None);
    for item in dyed_by(&wearer.outfit(pack), channel) {
        if has_own_dye(pack, wearer, &item.name, channel) {
            wearer.dye_item(pack, &item.name, channel, &dye)?;
        }
    }
    Ok(())
}

/// Takes a channel's own dye off one worn item, or off all, which then follow the character's.
pub(super) fn undye(character: &mut Character, channel: &Name, only: Option<&Name>) {
    let wear = &mut character.state_mut().wear;
    let items = Vec::from_iter(wear.iter().map(|(item, _)| item.clone()));
    for item in items.into_iter().filter(|item| only.is_none_or(|only| only == item)) {
        wear.get_mut(item).and_then(|worn| worn.dyes.remove(channel));
    }
}

/// An item's channels that are dyed on each item apart, as cloth is.
pub(super) fn own_channels<'a>(pack: &'a Pack, item: &Name) -> Vec<&'a Name> {
    let channels = pack.channels_of(item).into_iter().flatten();
    channels.filter(|channel| channel.per_item).map(|channel| &channel.name).collect()
}

/// Wears an item in the colours of the one that it replaces, and returns the items displaced.
pub fn swap_in(pack: &Pack, character: &mut Character, item: &str) -> Result<Vec<Name>> {
    let (item, mut carried) = (pack.item(item)?, Vec::new());
    if let Some(old) = character.outfit(pack).item_in(&item.slot) {
        let had = own_channels(pack, &old.name);
        for channel in own_channels(pack, &item.name).into_iter().filter(|it| had.contains(it)) {
            carried
                .extend(character.dye_of(pack, Some(&old.name), channel)?.map(|it| (channel, it)));
        }
    }
    let displaced = character.wear(pack, &item.name)?;
    for (channel, dye) in carried {
        if !has_own_dye(pack, character, &item.name, channel) {
            character.dye_item(pack, &item.name, channel, dye)?;
        }
    }
    Ok(displaced)
}

fn has_own_dye(pack: &Pack, character: &Character, item: &str, channel: &str) -> bool {
    character.dye_of(pack, Some(item), channel) != character.dye_of(pack, None, channel)
}

/// Dyes an item alone if the pack or the item keeps its dye apart, and otherwise the whole character.
pub fn dye(pack: &Pack, wearer: &mut Character, item: &str, channel: &str, dye: Dye) -> Result<()> {
    let is_apart = own_channels(pack, &item.into()).contains(&&channel.into());
    if !is_apart && !has_own_dye(pack, wearer, item, channel) {
        wearer.dye(pack, channel, dye.clone())?;
    }
    // An item may have come in a dye of its own that only happened to be the character's.
    if is_apart || has_own_dye(pack, wearer, item, channel) {
        wearer.dye_item(pack, item, channel, dye)?;
    }
    Ok(())
}

/// Sets a trait and takes off for good what no longer fits, so that the save is valid. Returns those items.
pub fn set_trait(pack: &Pack, wearer: &mut Character, of: &str, value: &str) -> Result<Vec<Name>> {
    let unfit = wearer.set_trait(pack, of, value)?;
    let is_unfit = |name: &Name| pack.item(name).is_ok_and(|item| unfit.contains(&item.name));
    wearer.state_mut().wear.retain(|name, _| !is_unfit(name));
    Ok(unfit)
}

/// A character's template, if that is a faction.
pub fn faction_of<'a>(pack: &Pack, character: &'a Character) -> Option<&'a Name> {
    character.state().template.as_ref().filter(|_| character.has_faction(pack))
}
