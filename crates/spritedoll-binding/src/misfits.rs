use spritedoll_model::Pack;
use spritedoll_resolve::{Character, Misfit};

/// Tells of each of one character's misfits once, for as long as it lasts.
#[derive(Clone, Debug, Default)]
pub struct MisfitLog(Vec<Misfit>);

impl MisfitLog {
    /// Those that the character did not have when this was last asked.
    pub fn new_ones(&mut self, pack: &Pack, character: &Character) -> Vec<Misfit> {
        let old = std::mem::replace(&mut self.0, character.misfits(pack));
        self.0.iter().filter(|misfit| !old.contains(misfit)).cloned().collect()
    }
}
