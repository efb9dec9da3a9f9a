use crate::Character;
use crate::faction::Chooser;
use spritedoll_model::Pack;

impl Character {
    /// A character that obeys the pack's rules, weights and chances. The same pack and seed give
    /// the same character on every platform.
    pub fn random(pack: &Pack, seed: u64) -> Self {
        Self::new().randomized(pack, seed)
    }

    /// This character, with all that neither it nor its template settles chosen at random.
    ///
    /// An item that is added to the pack changes what a seed gives only where it is now worn.
    #[must_use]
    pub fn randomized(&self, pack: &Pack, seed: u64) -> Self {
        Chooser::new(pack, self.state()).choose(seed).into()
    }

    /// Whether it falls back to a template that holds choices.
    pub fn has_faction(&self, pack: &Pack) -> bool {
        Chooser::new(pack, self.state()).has_faction()
    }
}
