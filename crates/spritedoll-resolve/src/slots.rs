use crate::chain::StateChain;
use smallvec::{SmallVec, smallvec};
use spritedoll_model::internal::{Body, Compiled};
use spritedoll_model::{CharacterState, Pack};

/// Which slots are filled or kept bare, while an outfit is put together.
pub(crate) struct FilledSlots<'a> {
    compiled: &'a Compiled,
    closed: SmallVec<[bool; 64]>,
    /// Slots that are to get no item of their own, though another's may take them up.
    left_empty: SmallVec<[bool; 64]>,
    pub(crate) items: SmallVec<[u32; 16]>,
}

impl<'a> FilledSlots<'a> {
    /// Wears what each state of the chain asks for, nearest first.
    pub(crate) fn new(compiled: &'a Compiled, chain: &StateChain<'_>, body: &Body) -> Self {
        let mut filled = Self::empty(compiled);
        chain.states.iter().for_each(|state| filled.add(state, body));
        filled
    }

    pub(crate) fn empty(compiled: &'a Compiled) -> Self {
        let closed: SmallVec<_> = smallvec![false; compiled.slots.len()];
        Self { compiled, left_empty: closed.clone(), closed, items: SmallVec::new() }
    }

    /// Wears what one state asks for, as far as there is room.
    pub(crate) fn add(&mut self, state: &CharacterState, body: &Body) {
        let compiled = self.compiled;
        for item in state.wear.iter().filter_map(|(name, _)| compiled.item_names.get(name)) {
            self.try_wear(item as u32, body);
        }
        for slot in state.bare.iter().filter_map(|name| compiled.slot_names.get(name)) {
            self.closed[slot] = true;
        }
    }

    pub(crate) fn leave_empty(&mut self, slot: usize) {
        self.left_empty[slot] = true;
    }

    pub(crate) fn is_open(&self, slot: usize) -> bool {
        !self.closed[slot] && !self.left_empty[slot]
    }

    pub(crate) fn can_wear(&self, item: u32, body: &Body) -> bool {
        let fills = &self.compiled.items[item as usize].fills;
        let is_free = fills.iter().all(|&slot| !self.closed[usize::from(slot)]);
        self.is_open(fills[0].into()) && is_free && self.compiled.fits(item as usize, body)
    }

    pub(crate) fn try_wear(&mut self, item: u32, body: &Body) -> bool {
        let taken = self.can_wear(item, body);
        if taken {
            self.items.push(item);
            for &slot in &self.compiled.items[item as usize].fills {
                self.closed[usize::from(slot)] = true;
            }
        }
        taken
    }

    pub(crate) fn fill_defaults(&mut self, pack: &Pack, body: &Body) {
        let compiled = self.compiled;
        for (at, (slot, def)) in compiled.slots.iter().zip(&pack.def().slots).enumerate() {
            let fills_it = |item: &u32| compiled.items[*item as usize].fills.contains(&(at as u16));
            if def.required {
                self.closed[at] = self.items.iter().any(fills_it);
            }
            if self.is_open(at) {
                let listed = |item: &&u32| !pack.def().items[**item as usize].unlisted;
                let any = if def.required { &slot.items[..] } else { &[] };
                let mut choices = slot.defaults.iter().chain(any.iter().filter(listed));
                choices.any(|&item| self.try_wear(item, body));
            }
        }
    }
}
