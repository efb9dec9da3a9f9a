use crate::batch::Batch;
use crate::nearby::{Nearby, set_bits};
use crate::sprite::{Step, edges};
use crate::{Entity, Event, Sprite};
use serde::{Deserialize, Serialize};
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
}

/// Sprites, each with the key by which the game knows its entity: an index, an ECS id or anything else.
///
/// [`advance`](Self::advance) and [`pull`](Self::pull) take a function from a key to its entity. A
/// sprite whose entity is `None` moves but is not drawn.
#[derive(Clone, Debug)]
pub struct Map<K = usize> {
    /// Apart from the keys, since every update runs through all of these.
    sprites: Vec<Sprite>,
    keys: Vec<(u32, Option<K>)>,
    free: Vec<u32>,
    /// The pack that the sprites were last given.
    pack: u64,
    nearby: Nearby,
    events: Vec<Event>,
    event_sprites: Vec<SpriteId>,
}

impl<K> Default for Map<K> {
    fn default() -> Self {
        Self {
            sprites: Vec::new(),
            keys: Vec::new(),
            free: Vec::new(),
            pack: 0,
            nearby: Nearby::default(),
            events: Vec::new(),
            event_sprites: Vec::new(),
        }
    }
}

impl<K> Map<K> {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite for the entity with this key.
    pub fn insert(&mut self, key: K, mut sprite: Sprite) -> SpriteId {
        sprite.forget_pack();
        let index = self.free.pop().unwrap_or_else(|| {
            self.sprites.push(Sprite::default());
            self.keys.push((0, None));
            self.keys.len() as u32 - 1
        });
        self.sprites[index as usize] = sprite;
        self.nearby.include(index as usize);
        self.keys[index as usize].1 = Some(key);
        SpriteId { index, generation: self.keys[index as usize].0 }
    }

    /// Takes a sprite out.
    pub fn remove(&mut self, id: SpriteId) -> Option<(K, Sprite)> {
        let at = self.position(id)?;
        let (generation, key) = &mut self.keys[at];
        *generation = generation.wrapping_add(1);
        self.free.push(id.index);
        self.sprites[at].forget_pack();
        Some((key.take()?, std::mem::take(&mut self.sprites[at])))
    }

    /// A sprite.
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.position(id).map(|at| &self.sprites[at])
    }

    /// A sprite, to change.
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        let at = self.position(id)?;
        self.nearby.include(at);
        Some(&mut self.sprites[at])
    }

    /// The key of a sprite's entity.
    pub fn key(&self, id: SpriteId) -> Option<&K> {
        self.keys[self.position(id)?].1.as_ref()
    }

    /// How many sprites there are.
    pub fn len(&self) -> usize {
        self.keys.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every sprite, with its id and key.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, &K, &Sprite)> {
        self.sprites
            .iter()
            .enumerate()
            .filter_map(|(at, sprite)| entry(&self.keys, at).map(|(id, key)| (id, key, sprite)))
    }

    /// Every sprite, to change, with its id and key.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (SpriteId, &K, &mut Sprite)> {
        self.nearby.include_all();
        let keys = &self.keys;
        self.sprites
            .iter_mut()
            .enumerate()
            .filter_map(|(at, sprite)| entry(keys, at).map(|(id, key)| (id, key, sprite)))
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
        self.notice(pack);
        let (step, near) = (Step::new(time), edges(self.nearby.area));
        let (mut batch, mut befores, last) =
            (Batch::new(), [0; Batch::ROOM], self.nearby.words.len());
        for word in 0..last {
            // The processor's own reading ahead stops at the end of each page of memory.
            std::hint::black_box(self.sprites.get((word + 2) * 64).map(Sprite::position));
            let mut bits = 0;
            for (bit, sprite) in self.sprites[word * 64..].iter_mut().take(64).enumerate() {
                let (before, is_awake) = sprite.tick(step);
                if is_awake {
                    befores[batch.len()] = before;
                    batch.push(word * 64 + bit);
                }
                bits = bits >> 1 | u64::from(is_awake | sprite.reaches(near)) << 63;
            }
            self.nearby.words[word] = bits >> (64 * (word + 1)).saturating_sub(self.sprites.len());
            if !batch.is_full() && word + 1 < last {
                continue;
            }
            batch.warm(|at| self.sprites[at].clock().touch_for_waking() ^ self.touch_key(at));
            for (at, before) in batch.drain().zip(&befores) {
                let Some((id, key)) = entry(&self.keys, at) else { continue };
                let Some(entity) = entities(key) else { continue };
                self.sprites[at].catch_up(*before, step, pack, &entity, &mut self.events);
                self.event_sprites.resize(self.events.len(), id);
                self.nearby.set(at, self.sprites[at].may_meet(near));
            }
        }
    }

    /// What happened in the last [`advance`](Self::advance), sprite by sprite and then in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = (SpriteId, &Event)> {
        self.event_sprites.iter().copied().zip(&self.events)
    }

    /// Refills a frame with every sprite in view, back to front, asking each one's entity how it looks.
    pub fn pull<E: Entity>(
        &mut self,
        view: View,
        pack: &Pack,
        mut entities: impl FnMut(&K) -> Option<E>,
        frame: &mut Frame,
    ) {
        frame.begin(view);
        self.notice(pack);
        self.nearby.cover(view.world_rect());
        let (edges, mut batch, last) =
            (edges(view.world_rect()), Batch::new(), self.nearby.words.len());
        for word in 0..last {
            for at in set_bits(self.nearby.words[word]).map(|bit| word * 64 + bit) {
                if self.sprites.get(at).is_some_and(|sprite| sprite.may_meet(edges)) {
                    batch.push(at);
                }
            }
            if !batch.is_full() && word + 1 < last {
                continue;
            }
            batch.warm(|at| self.sprites[at].touch() ^ self.touch_key(at));
            for at in batch.drain() {
                if let Some((id, key)) = entry(&self.keys, at)
                    && let Some(entity) = entities(key)
                {
                    self.sprites[at].pull_if_seen(edges, pack, &entity, id.to_bits(), frame);
                }
            }
        }
        frame.sort();
    }

    #[inline]
    fn touch_key(&self, at: usize) -> u64 {
        let (generation, key) = &self.keys[at];
        u64::from(*generation) ^ u64::from(key.is_some())
    }

    fn notice(&mut self, pack: &Pack) {
        if std::mem::replace(&mut self.pack, pack.id()) != pack.id() {
            self.sprites.iter_mut().for_each(Sprite::forget_pack);
            self.nearby.include_all();
        }
    }

    fn position(&self, id: SpriteId) -> Option<usize> {
        let (generation, key) = self.keys.get(id.index as usize)?;
        (*generation == id.generation && key.is_some()).then_some(id.index as usize)
    }
}

#[inline]
fn entry<K>(keys: &[(u32, Option<K>)], at: usize) -> Option<(SpriteId, &K)> {
    let (generation, key) = &keys[at];
    Some((SpriteId { index: at as u32, generation: *generation }, key.as_ref()?))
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
