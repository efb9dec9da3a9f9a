//! New looks that leave some slots as they are, and everything else as whole as it can be.

use crate::Result;
use spritedoll_model::internal::mix;
use spritedoll_model::{Name, Pack};
use spritedoll_resolve::Character;

use super::controls::{faction_of, own_channels};
use super::kept::{Kept, Traits, body, item_in, traits};

/// How many characters show what a template may put in a slot, and whether it may leave it empty.
const SAMPLES: u64 = 96;

/// A random character of the same faction. If any slots are kept, it has the same traits too.
pub fn reroll(pack: &Pack, character: &Character, kept: &[Name], seed: u64) -> Result<Character> {
    let faction = faction_of(pack, character);
    if kept.is_empty() {
        return Ok(body(faction, &Traits::new()).randomized(pack, seed));
    }
    dressed(body(faction, &traits(pack, character)), &Kept::new(pack, character, kept), true, seed)
}

/// A template, a random member of a faction or the pack's defaults, in what a character has in the
/// kept slots.
pub fn start_from(
    pack: &Pack,
    template: Option<&str>,
    character: &Character,
    kept: &[Name],
    seed: u64,
) -> Result<Character> {
    let start =
        template.map(|it| Character::from_template(pack, it)).transpose()?.unwrap_or_default();
    let is_random = start.has_faction(pack);
    let unkept = if is_random { start.randomized(pack, seed) } else { start.clone() };
    if kept.is_empty() {
        return Ok(unkept);
    }
    let kept = Kept::new(pack, character, kept);
    let free = body(start.state().template.as_ref(), &kept.suited(traits(pack, &unkept)));
    dressed(free, &kept, is_random, seed)
}

/// What a body becomes with the kept slots, and perhaps with all else left to chance.
fn dressed(free: Character, kept: &Kept<'_>, is_random: bool, seed: u64) -> Result<Character> {
    let pack = kept.pack;
    let finish =
        |it: &Character, seed| if is_random { it.randomized(pack, seed) } else { it.clone() };
    let seeds = || (0..SAMPLES).map(|sample| mix(seed, sample));
    let (start, unkept) = (kept.on(free.clone())?, finish(&free, seed));
    let mut character = finish(&start, seed);
    kept.undye(&mut character);
    let naked = body(None, &traits(pack, &character));
    let anyone = kept.on(naked.clone())?;
    for slot in pack.def().slots.iter().filter(|slot| !kept.slots.contains(&slot.name)) {
        let (name, item) = (&slot.name, item_in(pack, &character, &slot.name));
        let is_emptied = item.is_none() && item_in(pack, &unkept, name).is_some();
        let is_covering = match item.filter(|item| item.slot == *name) {
            Some(item) if kept.hidden_on(&character) > 0 => {
                kept.is_covered_by(&item.name, &character)?
            }
            _ => false,
        };
        if !is_covering && !is_emptied
            || refill(&mut character, name, kept, seeds().map(|it| finish(&start, it)))?
        {
            continue;
        }
        if !slot.required && seeds().any(|it| item_in(pack, &finish(&free, it), name).is_none()) {
            character.take_off(pack, name)?;
        } else if is_emptied {
            // A robe that all of a faction wear stays on over kept legs, but a lost weapon is replaced.
            // Random characters go by the pack's weights. After them comes one in each item.
            let outfit = anyone.outfit(pack);
            let each = outfit.choices(name)?.filter_map(|item| {
                let mut wearer = naked.clone();
                wearer.wear(pack, &item.name).ok().map(|_| wearer)
            });
            let anyones = seeds().map(|it| anyone.randomized(pack, it));
            refill(&mut character, name, kept, anyones.chain(each))?;
        }
    }
    Ok(character)
}

/// Wears the first of the others' items for a slot that disturbs nothing, in its own dyes, and says
/// whether there was one.
fn refill(
    character: &mut Character,
    slot: &Name,
    kept: &Kept<'_>,
    others: impl Iterator<Item = Character>,
) -> Result<bool> {
    let (pack, mut tried) = (kept.pack, Vec::new());
    let old = item_in(pack, character, slot).map(|item| &item.name);
    for other in others {
        let item = item_in(pack, &other, slot).filter(|item| item.slot == *slot);
        let Some(item) = item.map(|it| &it.name).filter(|it| !tried.contains(it)) else { continue };
        tried.push(item);
        let mut copy = character.clone();
        let displaces = copy.wear(pack, item)?.iter().any(|other| Some(other) != old);
        if displaces || !kept.is_worn_by(&copy) || kept.is_covered_by(item, character)? {
            continue;
        }
        for channel in own_channels(pack, item) {
            if let Some(dye) = other.dye_of(pack, Some(item), channel)? {
                copy.dye_item(pack, item, channel, dye)?;
            }
        }
        *character = copy;
        return Ok(true);
    }
    Ok(false)
}
