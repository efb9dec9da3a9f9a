//! A version byte, four bytes of fingerprint, then positions as LEB128 numbers: the template plus
//! one, and counted lists of traits, dyes, items (each with its dyes) and bare slots.
//!
//! A colour of the player's own is `0xRRGGBB` past the end of its palette, and makes it version 2.

use crate::current::with_current_names;
use crate::fingerprint;
use spritedoll_model::def::With;
use spritedoll_model::internal::{CompiledDye, PackExt};
use spritedoll_model::{CharacterState, Color, Dye, Kind, Name, NameMap, Pack, UnknownName, Worn};
use spritedoll_resolve::{Character, WardrobeError};

const VERSION: u8 = 2;
const COLORS: usize = 1 << 24;

/// Why bytes from a peer are not a character.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// A later release wrote them.
    #[error(
        "the message is version {0}, and this release reads up to {VERSION}; update spritedoll"
    )]
    Version(u8),
    /// They were written for a pack with another fingerprint.
    #[error("the message is for another pack; give both ends the same one")]
    OtherPack,
    /// They are cut short, run on, or name a position that the pack lacks, at this byte.
    #[error("the message is damaged at byte {0}; have it sent again")]
    Damaged(usize),
    /// The character breaks the pack's rules.
    #[error(transparent)]
    Illegal(#[from] WardrobeError),
}

/// Checks that the pack knows all of a character and that it breaks no wardrobe rule.
pub fn validate(pack: &Pack, character: &Character) -> Result<(), WardrobeError> {
    if let Some(misfit) = character.misfits(pack).into_iter().next() {
        return Err(WardrobeError::Misfit(misfit));
    }
    for slot in &character.state().bare {
        if pack.slot(slot)?.required {
            return Err(WardrobeError::Required(slot.clone()));
        }
    }
    for (item, worn) in character.state().wear.iter() {
        if let Some((channel, _)) = worn.dyes.iter().find(|it| !takes(pack, item, it.0)) {
            let valid = pack.channels_of(item)?.map(|channel| channel.name.as_str());
            Err(UnknownName::new(Kind::Channel, channel, valid).within(Kind::Item, item))?;
        }
    }
    Ok(())
}

fn takes(pack: &Pack, item: &Name, channel: &Name) -> bool {
    let compiled = pack.compiled();
    let found = compiled.item_names.get(item).zip(compiled.channel_names.get(channel));
    found.is_some_and(|(item, channel)| compiled.art_of(item).channels.contains(&(channel as u16)))
}

fn header(pack: &Pack, version: u8) -> [u8; 5] {
    let [a, b, c, d] = (fingerprint(pack) as u32).to_le_bytes();
    [version, a, b, c, d]
}

/// A character in a few bytes. What the pack cannot show is left out, so [`decode`] accepts it.
pub fn encode(pack: &Pack, character: &Character) -> Vec<u8> {
    let (compiled, state, outfit) =
        (pack.compiled(), with_current_names(pack, character.state()), character.outfit(pack));
    let version = std::cell::Cell::new(1);
    let dyes = |dyes: &NameMap<Dye>, item: Option<&Name>| {
        let taken = dyes.iter().filter(|(name, _)| item.is_none_or(|item| takes(pack, item, name)));
        counted(taken.filter_map(|(name, dye)| {
            let channel = compiled.channel_names.get(name)?;
            let number = match compiled.dye(channel, dye)? {
                CompiledDye::Entry(entry) => entry.into(),
                CompiledDye::Color(color) => {
                    version.set(VERSION);
                    pack.palette_of(name).ok()?.entries.len() + color.to_hex() as usize
                }
            };
            Some(vec![channel, number])
        }))
    };
    let template = state.template.as_ref().and_then(|name| compiled.template_names.get(name));
    let traits = counted(state.traits.iter().filter_map(|(name, value)| {
        let at = compiled.trait_names.get(name)?;
        Some(vec![at, compiled.traits[at].names.get(value)?])
    }));
    let worn = state.wear.iter().filter(|(name, _)| outfit.items().any(|item| item.name == **name));
    let items = counted(worn.filter_map(|(name, worn)| {
        Some([vec![compiled.item_names.get(name)?], dyes(&worn.dyes, Some(name))].concat())
    }));
    let bare = state.bare.iter().filter_map(|name| compiled.slot_names.get(name));
    let bare =
        counted(bare.filter(|&slot| !pack.def().slots[slot].required).map(|slot| vec![slot]));

    let template = vec![template.map_or(0, |at| at + 1)];
    let numbers = [template, traits, dyes(&state.dyes, None), items, bare].concat();
    let mut bytes = header(pack, version.get()).to_vec();
    for mut number in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

fn counted(entries: impl Iterator<Item = Vec<usize>>) -> Vec<usize> {
    entries.fold(vec![0], |mut all, entry| {
        all[0] += 1;
        all.extend(entry);
        all
    })
}

/// Reads what [`encode`] wrote, trusting none of it: the result passes [`validate`].
pub fn decode(pack: &Pack, bytes: &[u8]) -> Result<Character, WireError> {
    let given = bytes.first_chunk::<5>().ok_or(WireError::Damaged(bytes.len()))?;
    let version = given[0];
    if !(1..=VERSION).contains(&version) {
        return Err(WireError::Version(version));
    } else if *given != header(pack, version) {
        return Err(WireError::OtherPack);
    }
    let colors = if version > 1 { COLORS } else { 0 };
    let mut reader = Reader { pack, bytes, at: given.len(), colors };
    let state = reader.state().filter(|_| reader.at == bytes.len());
    let character = state.ok_or(WireError::Damaged(reader.at))?.into();
    validate(pack, &character)?;
    Ok(character)
}

struct Reader<'a> {
    pack: &'a Pack,
    bytes: &'a [u8],
    at: usize,
    /// How many numbers past the end of a palette are colours.
    colors: usize,
}

impl Reader<'_> {
    fn state(&mut self) -> Option<CharacterState> {
        let (def, mut state) = (self.pack.def(), CharacterState::default());
        let template = self.below(def.templates.len() + 1)?.checked_sub(1);
        state.template = template.map(|at| def.templates[at].name.clone());
        state.traits = self.map(def.traits.len(), |reader| {
            let chosen = reader.one_of(&def.traits)?;
            Some((chosen.name.clone(), reader.one_of(&chosen.values)?.name.clone()))
        })?;
        state.dyes = self.dyes()?;
        state.wear = self.map(def.slots.len(), |reader| {
            let (name, dyes) = (reader.one_of(&def.items)?.name.clone(), reader.dyes()?);
            Some((name, Worn::default().with(|worn| worn.dyes = dyes)))
        })?;
        let bare = self
            .map(def.slots.len(), |reader| Some((reader.one_of(&def.slots)?.name.clone(), ())))?;
        state.bare = bare.iter().map(|(name, ())| name.clone()).collect();
        Some(state)
    }

    fn dyes(&mut self) -> Option<NameMap<Dye>> {
        let pack = self.pack;
        self.map(pack.def().channels.len(), |reader| {
            let channel = &reader.one_of(&pack.def().channels)?.name;
            let palette = pack.palette_of(channel).ok()?;
            let number = reader.below(palette.entries.len() + reader.colors)?;
            let color = number.checked_sub(palette.entries.len()).map(|it| Color::hex(it as u32));
            Some((channel.clone(), color.map_or_else(|| palette.dye(number), Dye::from)))
        })
    }

    fn map<V>(
        &mut self,
        most: usize,
        entry: impl Fn(&mut Self) -> Option<(Name, V)>,
    ) -> Option<NameMap<V>> {
        let mut map = NameMap::new();
        for _ in 0..self.below(most + 1)? {
            let (name, value) = entry(self)?;
            map.insert(name, value).is_none().then_some(())?;
        }
        Some(map)
    }

    fn one_of<'a, T>(&mut self, all: &'a [T]) -> Option<&'a T> {
        self.below(all.len()).map(|at| &all[at])
    }

    fn below(&mut self, limit: usize) -> Option<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            number |= usize::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return (number < limit).then_some(number);
            }
        }
        None
    }
}
