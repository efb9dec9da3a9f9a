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
