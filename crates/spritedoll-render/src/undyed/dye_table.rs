use crate::dyes::Swaps;
use spritedoll_kernels::internal::Recipe;
use spritedoll_model::internal::{KeyMap, LayerExt};
use spritedoll_model::{Layer, Pack};

/// The dyes that one frame uses, each once.
#[derive(Debug, Default)]
pub(super) struct DyeTable {
    words: Vec<u32>,
    starts: KeyMap<u32>,
}

impl DyeTable {
    /// Where the dye that changes nothing starts.
    pub(super) const UNDYED: u32 = 0;

    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.starts.clear();
        append(&mut self.words, &Recipe::default());
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.words
    }

    /// Where a layer's dye starts.
    #[inline]
    pub(super) fn start_of(&mut self, pack: &Pack, layer: &Layer, swaps: &mut Swaps) -> u32 {
        let add = || append(&mut self.words, &swaps.recipe(pack, layer));
        *self.starts.entry(layer.key(0)).or_insert_with(add)
    }
}

/// Adds a dye, and gives where it starts.
#[cold]
fn append(words: &mut Vec<u32>, recipe: &Recipe<'_>) -> u32 {
    let (start, swaps) = (words.len() as u32, recipe.from.iter().zip(recipe.to));
    words.extend([swaps.len() as u32, recipe.rest, recipe.tint]);
    words.extend(swaps.flat_map(|(&from, &to)| [from, to]));
    start
}
