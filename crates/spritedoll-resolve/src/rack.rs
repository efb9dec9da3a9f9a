use crate::fit::fits;
use crate::levels::Levels;
use smallvec::{SmallVec, smallvec};
use spritedoll_model::Pack;
use spritedoll_model::index::{Body, Index};

/// Which slots are filled or kept bare, while an outfit is put together.
pub(crate) struct Rack<'a> {
    index: &'a Index,
    closed: SmallVec<[bool; 64]>,
    pub(crate) items: SmallVec<[u32; 16]>,
}

impl<'a> Rack<'a> {
    /// Hangs up what the levels ask for, nearest first.
    pub(crate) fn new(index: &'a Index, levels: &Levels<'_>, body: &Body) -> Self {
        let mut rack =
            Self { index, closed: smallvec![false; index.slots.len()], items: SmallVec::new() };
        for state in &levels.states {
            for item in state.wear.iter().filter_map(|(name, _)| index.item_names.get(name)) {
                rack.hang(item as u32, body);
            }
            for slot in state.bare.iter().filter_map(|name| index.slot_names.get(name)) {
                rack.closed[slot] = true;
            }
        }
        rack
    }

    pub(crate) fn is_open(&self, slot: usize) -> bool {
        !self.closed[slot]
    }

    pub(crate) fn takes(&self, item: u32, body: &Body) -> bool {
        let fills = &self.index.items[item as usize].fills;
        fills.iter().all(|&slot| self.is_open(slot.into())) && fits(self.index, item as usize, body)
    }

    pub(crate) fn hang(&mut self, item: u32, body: &Body) -> bool {
        let taken = self.takes(item, body);
        if taken {
            self.items.push(item);
            for &slot in &self.index.items[item as usize].fills {
                self.closed[usize::from(slot)] = true;
            }
        }
        taken
    }

    pub(crate) fn fill_defaults(&mut self, pack: &Pack, body: &Body) {
        let index = self.index;
        for (at, (slot, def)) in index.slots.iter().zip(&pack.def().slots).enumerate() {
            let fills_it = |item: &u32| index.items[*item as usize].fills.contains(&(at as u16));
            if def.required {
                self.closed[at] = self.items.iter().any(fills_it);
            }
            if self.is_open(at) {
                let listed = |item: &&u32| !pack.def().items[**item as usize].unlisted;
                let any = if def.required { &slot.items[..] } else { &[] };
                slot.defaults
                    .iter()
                    .chain(any.iter().filter(listed))
                    .any(|&item| self.hang(item, body));
            }
        }
    }
}
