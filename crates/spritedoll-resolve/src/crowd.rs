//! Random characters of whom no two are alike.

use crate::{Character, Outfit};
use spritedoll_model::internal::{KeyMap, mix, mix_all};
use spritedoll_model::{Name, Pack, UnknownName};

/// Why a crowd could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The pack has no such template.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The choices ran out.
    #[error("only {found} different looks were found; ask for fewer, or widen the choices")]
    #[non_exhaustive]
    TooFewLooks {
        /// How many there were.
        found: usize,
    },
}

/// After this many looks in a row that are taken, there is hardly likely to be another.
const TRIES: u64 = 1000;

impl Character {
    /// Random characters of a template, no two alike.
    pub fn crowd(
        pack: &Pack,
        template: impl Into<Name>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Self>, CrowdError> {
        Self::from_template(pack, template)?.variations(pack, count, seed)
    }

    /// This character [`randomized`](Self::randomized) many times over. One who would look like an
    /// earlier one is chosen again. From one seed, a larger crowd starts with a smaller one.
    pub fn variations(
        &self,
        pack: &Pack,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Self>, CrowdError> {
        let (mut all, mut looks) = (Vec::new(), KeyMap::<usize>::default());
        for found in 0..count {
            let seeds = (0..TRIES).map(|again| mix_all(seed, [found as u64, again]));
            let new = seeds.map(|seed| self.randomized(pack, seed)).find(|character| {
                let look = Outfit::new(pack, character.state()).look_key();
                *looks.entry(look).or_insert(found) == found
            });
            all.push(new.ok_or(CrowdError::TooFewLooks { found })?);
        }
        Ok(all)
    }
}

impl Outfit {
    /// Names its body and what is drawn on it. Hidden items and idle dyes make no difference.
    fn look_key(&self) -> u64 {
        let parts = self.parts.iter().map(|part| mix(part.dyes.key, part.art.into()));
        mix_all(mix_all(0, self.body.map(u64::from)), parts)
    }
}
