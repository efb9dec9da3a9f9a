use crate::Result;
use spritedoll_model::{Dye, Name, Pack};
use spritedoll_resolve::Character;

/// Changes to a character. They are made in the order of these fields, however they were given.
#[derive(Clone, Debug, Default)]
pub struct Dress {
    /// The value of each trait.
    pub traits: Vec<(Name, Name)>,
    /// The dye of each channel.
    pub dyes: Vec<(Name, Dye)>,
    /// Slots to leave empty, even in random characters.
    pub bare: Vec<Name>,
    /// Items, each perhaps with the dye of its first channel.
    pub wear: Vec<(Name, Option<Dye>)>,
}

/// Two things that a [`Dress`] asks for, of which only the item can be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    /// An item, and an earlier one.
    #[error("\"{0}\" takes the place of \"{1}\"")]
    Displaces(Name, Name),
    /// An item, and a slot that was to be bare.
    #[error("\"{0}\" is worn, so slot \"{1}\" is not bare")]
    Fills(Name, Name),
}

impl Dress {
    /// Makes the changes, as far as the first that fails.
    pub fn put_on(&self, pack: &Pack, character: &mut Character) -> Result<Vec<Clash>> {
        // Given as text, as bindings give names, so that the web's download has one copy of each.
        for (name, value) in &self.traits {
            character.set_trait(pack, name.as_str(), value.as_str())?;
        }
        for (channel, dye) in &self.dyes {
            character.dye(pack, channel.as_str(), dye.clone())?;
        }
        for slot in &self.bare {
            character.keep_bare(pack, slot.as_str())?;
        }
        let (mut asked, mut clashes) = (Vec::new(), Vec::new());
        for (name, dye) in &self.wear {
            let item = pack.item(name)?;
            let displaced = match dye {
                Some(dye) => character.wear_dyed(pack, name.as_str(), dye.clone())?,
                None => character.wear(pack, name.as_str())?,
            };
            for other in displaced.into_iter().filter(|other| asked.contains(&other)) {
                clashes.push(Clash::Displaces(item.name.clone(), other));
            }
            if self.bare.contains(&item.slot) {
                clashes.push(Clash::Fills(item.name.clone(), item.slot.clone()));
            }
            asked.push(&item.name);
        }
        Ok(clashes)
    }
}
