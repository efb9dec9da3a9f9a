use spritedoll_model::internal::{Body, PackExt};
use spritedoll_model::{Name, Pack, UnknownName};

/// Something in a state that the pack cannot show. It stays in the state, and is left undrawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// The pack has no such template, trait, value, channel, dye, slot or item.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The item is limited to other values of a trait.
    #[error("item \"{item}\" cannot be worn when {trait_name} is \"{value}\"; change one of them")]
    #[non_exhaustive]
    Barred {
        /// The item.
        item: Name,
        /// The trait.
        trait_name: Name,
        /// The character's value.
        value: Name,
    },
    /// The item has no art for this body, nor for any that it falls back to.
    #[error("item \"{item}\" has no art for this body; draw some, or declare a fallback")]
    #[non_exhaustive]
    NoArt {
        /// The item.
        item: Name,
    },
    /// Two items need the same slot.
    #[error("item \"{item}\" needs a slot that \"{other}\" fills; take one of them off")]
    #[non_exhaustive]
    Clash {
        /// The item left off.
        item: Name,
        /// The item worn.
        other: Name,
    },
    /// The body has more displacement maps on one slot than the pack has made art for.
    #[error(
        "more than {limit} of this body's traits displace slot \"{slot}\", which is the limit for \
         so many maps; set fewer of them, or give fewer values a map"
    )]
    #[non_exhaustive]
    TooManyMaps {
        /// The slot.
        slot: Name,
        /// How many traits may displace it at once.
        limit: u8,
    },
}

/// The first slot on which a body is past the pack's limit on maps.
pub(crate) fn too_many_maps(pack: &Pack, body: &Body) -> Option<Misfit> {
    let (def, compiled, limit) = (pack.def(), pack.compiled(), pack.def().maps_at_once?);
    let slot = def.slots.iter().find(|slot| {
        let traits = def.maps.iter().filter(|map| map.slots.contains(&slot.name)).map(|map| {
            let of = compiled.trait_names.get(&map.name)?;
            let value = compiled.traits[of].names.get(&map.value)?;
            compiled.distance(&[(of as u16, value as u16)], body).map(|_| 1u32 << of)
        });
        traits.flatten().fold(0, |all, bit| all | bit).count_ones() > limit.into()
    })?;
    Some(Misfit::TooManyMaps { slot: slot.name.clone(), limit })
}

/// Why an item does not fit a body.
pub(crate) fn misfit(pack: &Pack, item: usize, body: &Body) -> Misfit {
    let name = pack.def().items[item].name.clone();
    match pack.compiled().barred_by(item, body) {
        Some(at) => {
            let barring = &pack.def().traits[at];
            let value = barring.values[usize::from(body[at])].name.clone();
            Misfit::Barred { item: name, trait_name: barring.name.clone(), value }
        }
        None => Misfit::NoArt { item: name },
    }
}
