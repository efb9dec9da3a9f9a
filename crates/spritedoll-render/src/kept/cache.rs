//! The pictures that have been drawn lately, within a budget.

use spritedoll_kernels::internal::Picture;
use spritedoll_model::internal::KeyMap;

/// A picture is let go after this many draws without it. One renderer may draw four players' views in turn.
const IDLE_DRAWS: u8 = 4;
/// New memory is slow to touch, so a draw takes only this much. A new crowd is kept over several.
const MOST_GROWTH: u64 = 1 << 20;
const SPARE: u8 = u8::MAX;

/// A picture's position in the cache.
pub(super) type Slot = u32;

#[derive(Debug, Default)]
#[repr(align(64))]
pub(super) struct Kept {
    pub(super) picture: Picture,
    /// Its top left, from its figure's origin.
    pub(super) corner: [i32; 2],
}

#[derive(Debug)]
pub(super) struct Cache {
    budget: u64,
    /// Spare pictures count too.
    bytes: u64,
    /// The bytes that this draw has allocated.
    growth: u64,
    slots: KeyMap<Slot>,
    /// By slot. They are apart so that a draw reads little of what it does not need.
    kept: Vec<Kept>,
    keys: Vec<u64>,
    /// 0 for one that this draw's search has found, 1 for one of the last draw's, and so on.
    idle_draws: Vec<u8>,
    /// The slots that were let go, by [`size_class`], so that a warm frame allocates nothing.
    spare: [Vec<Slot>; 32],
}

/// 0 for no room at all.
fn size_class(room: usize) -> usize {
    (usize::BITS - room.leading_zeros()) as usize
}

impl Cache {
    pub(super) fn new(budget: u64) -> Self {
        let (slots, kept, keys, idle_draws, spare) = Default::default();
        Self { budget, bytes: 0, slots, kept, keys, idle_draws, spare, growth: 0 }
    }

    pub(super) fn budget(&self) -> u64 {
        self.budget
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Ends a draw's search, and lets go of the pictures that no longer show.
    pub(super) fn let_go(&mut self) {
        let count = |idle| self.idle_draws.iter().filter(|&&it| it == idle).count();
        // A draw that has most of the last one's pictures is of the same view, so the others have
        // changed. Their memory is still in the processor's cache for those that replace them.
        let is_same_view = count(0) > count(1);
        for (slot, idle) in self.idle_draws.iter_mut().enumerate() {
            if *idle == IDLE_DRAWS || (*idle == 1 && is_same_view) {
                *idle = SPARE;
                self.slots.remove(&self.keys[slot]);
                self.spare[size_class(self.kept[slot].picture.room())].push(slot as Slot);
            }
            *idle = idle.saturating_add(1);
        }
        self.growth = 0;
    }

    /// Finds a picture, which then counts as drawn.
    #[inline]
    pub(super) fn find(&mut self, key: u64) -> Option<Slot> {
        self.slots.get(&key).copied().inspect(|&slot| self.idle_draws[slot as usize] = 0)
    }

    /// Finds a picture that has been [added](Self::add) since the search.
    pub(super) fn find_added(&self, key: u64) -> Option<Slot> {
        self.slots.get(&key).copied()
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> &Kept {
        &self.kept[slot as usize]
    }

    pub(super) fn get_mut(&mut self, slot: Slot) -> &mut Kept {
        &mut self.kept[slot as usize]
    }

    /// After the search, finds room for a new picture of this size, if the budget allows. The caller
    /// must pack it.
    pub(super) fn add(&mut self, key: u64, size: [u32; 2]) -> Option<Slot> {
        let room = Picture::room_for(size);
        let slot = self.spare[size_class(room)].pop().or_else(|| self.allocate(room))?;
        (self.keys[slot as usize], self.idle_draws[slot as usize]) = (key, 1);
        self.slots.insert(key, slot);
        Some(slot)
    }

    fn allocate(&mut self, room: usize) -> Option<Slot> {
        let bytes = |room| (2 * size_of::<Kept>() + Picture::bytes_of(room)) as u64;
        (self.growth < MOST_GROWTH).then_some(())?;
        while self.bytes + bytes(room) > self.budget {
            let slot = self.spare[1..].iter_mut().find_map(Vec::pop)?;
            self.bytes -= bytes(std::mem::take(self.get_mut(slot)).picture.room());
            self.spare[0].push(slot);
        }
        self.bytes += bytes(room);
        self.growth += bytes(room);
        let slot = self.spare[0].pop().unwrap_or_else(|| {
            self.kept.push(Kept::default());
            self.keys.push(0);
            self.idle_draws.push(0);
            self.kept.len() as Slot - 1
        });
        self.get_mut(slot).picture = Picture::with_room(room);
        Some(slot)
    }
}
