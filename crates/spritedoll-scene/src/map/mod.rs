mod riders;

use crate::sight::Sight;
use crate::sprite::Step;
use crate::{Entity, Event, Sprite};
use riders::Riders;
use serde::{Deserialize, Serialize};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};
use spritedoll_model::{Frame, Pack, View};
use std::ops::{Index, IndexMut};
use std::time::Duration;

/// Names a sprite in its [`Map`]. It finds nothing once that sprite is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SpriteId {
    index: u32,
    generation: u32,
}

impl SpriteId {
    /// The id that its figures have in a frame, which picking and draw lists report.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The sprite that a figure's id stands for.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// Ids are saved, and count from 0. A slot map counts places from 1, and versions by odd numbers.
    #[inline]
    fn from_slot(slot: DefaultKey) -> Self {
        let Self { index, generation } = Self::from_bits(slot.data().as_ffi());
        Self { index: index - 1, generation: generation / 2 }
    }

    #[inline]
    fn slot(self) -> DefaultKey {
        let (index, generation) = (self.index.wrapping_add(1), self.generation << 1 | 1);
        KeyData::from_ffi(Self { index, generation }.to_bits()).into()
    }
}

/// Sprites, each with the key by which the game knows its entity: an index, an ECS id or anything else.
///
/// [`advance`](Self::advance) and [`pull`](Self::pull) take a function from a key to its entity. A
/// sprite whose entity is `None` moves but is not drawn.
#[derive(Clone, Debug)]
pub struct Map<K = usize> {
    sprites: SlotMap<DefaultKey, (K, Sprite)>,
    /// The pack that the clocks were last advanced in.
    pack: u64,
    /// Kept only for its memory.
    in_view: Vec<DefaultKey>,
    events: Vec<Event>,
    event_sprites: Vec<SpriteId>,
    riders: Riders,
}

impl<K> Default for Map<K> {
    fn default() -> Self {
        let (sprites, in_view, events, event_sprites, riders) = Default::default();
        Self { sprites, pack: 0, in_view, events, event_sprites, riders }
    }
}

impl<K> Map<K> {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite for the entity with this key.
    pub fn insert(&mut self, key: K, mut sprite: Sprite) -> SpriteId {
        sprite.clock_mut().wake();
        SpriteId::from_slot(self.sprites.insert_with_key(|slot| {
            if sprite.face_seed() == 0 {
                sprite.set_face_seed(SpriteId::from_slot(slot).index.wrapping_add(1));
            }
            (key, sprite)
        }))
    }

    /// Takes a sprite out.
    pub fn remove(&mut self, id: SpriteId) -> Option<(K, Sprite)> {
        self.detach_all(id);
        self.sprites.remove(id.slot())
    }

    /// A sprite.
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.sprites.get(id.slot()).map(|(_, sprite)| sprite)
    }

    /// A sprite, to change.
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.sprites.get_mut(id.slot()).map(|(_, sprite)| sprite)
    }

    /// The key of a sprite's entity.
    pub fn key(&self, id: SpriteId) -> Option<&K> {
        self.sprites.get(id.slot()).map(|(key, _)| key)
    }

    /// How many sprites there are.
    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every sprite, with its id and key.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, &K, &Sprite)> {
        self.sprites.iter().map(|(slot, (key, sprite))| (SpriteId::from_slot(slot), key, sprite))
    }

    /// Every sprite, to change, with its id and key.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (SpriteId, &K, &mut Sprite)> {
        let all = self.sprites.iter_mut();
        all.map(|(slot, (key, sprite))| (SpriteId::from_slot(slot), &*key, sprite))
    }

    /// Moves every sprite and runs every clock, in view or not. See [`events`](Self::events).
    pub fn advance<E: Entity>(
        &mut self,
        time: Duration,
        pack: &Pack,
        mut entities: impl FnMut(&K) -> Option<E>,
    ) {
        self.events.clear();
        self.event_sprites.clear();
        if std::mem::replace(&mut self.pack, pack.id()) != pack.id() {
            self.iter_mut().for_each(|(_, _, sprite)| sprite.clock_mut().wake());
        }
        let step = Step::new(time);
        for (slot, (key, sprite)) in &mut self.sprites {
            if let Some(before) = sprite.tick(step)
                && let Some(entity) = entities(key)
            {
                sprite.catch_up(before, step, pack, &entity, &mut self.events);
                self.event_sprites.resize(self.events.len(), SpriteId::from_slot(slot));
            }
        }
        self.carry_riders(pack, &mut entities, true);
    }

    /// What happened in the last [`advance`](Self::advance), sprite by sprite and then in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = (SpriteId, &Event)> {
        self.event_sprites.iter().copied().zip(&self.events)
    }

    /// Refills a frame with every sprite in view, back to front. Every entity is asked for its look,
    /// which says how far it reaches; only those in view are asked for layers.
    pub fn pull<E: Entity>(
        &mut self,
        view: View,
        pack: &Pack,
        mut entities: impl FnMut(&K) -> Option<E>,
        frame: &mut Frame,
    ) {
        frame.begin(view);
        self.carry_riders(pack, &mut entities, false);
        let (sight, default_action) = (Sight::new(view.world_rect(), pack), pack.default_action());
        // Most of a large map is out of view, and a loop of its own passes over that faster.
        self.in_view.clear();
        for (slot, (key, sprite)) in &self.sprites {
            let action = sprite.clock().action_or(default_action);
            if entities(key).is_some_and(|entity| sight.may_see(sprite, &entity.look(action))) {
                self.in_view.push(slot);
            }
        }
        if !self.riders.is_empty() {
            self.pull_with_riders(pack, &mut entities, frame);
            return frame.sort();
        }
        for batch in self.in_view.chunks(64) {
            // Reading a batch first waits for all its cache misses at once, and not for each in turn.
            batch.iter().for_each(|&slot| self.sprites[slot].1.warm());
            for &slot in batch {
                let (key, sprite) = &mut self.sprites[slot];
                if let Some(entity) = entities(key) {
                    sprite.pull(pack, &entity, SpriteId::from_slot(slot).to_bits(), frame);
                }
            }
        }
        frame.sort();
    }
}

/// Panics if the sprite has been removed.
impl<K> Index<SpriteId> for Map<K> {
    type Output = Sprite;

    fn index(&self, id: SpriteId) -> &Sprite {
        self.get(id).expect("the sprite is not in this map")
    }
}

impl<K> IndexMut<SpriteId> for Map<K> {
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        self.get_mut(id).expect("the sprite is not in this map")
    }
}
