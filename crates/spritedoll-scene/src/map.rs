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
    events: Vec<Event>,
    event_sprites: Vec<SpriteId>,
}

impl<K> Default for Map<K> {
    fn default() -> Self {
        Self {
            sprites: Vec::new(),
            keys: Vec::new(),
            free: Vec::new(),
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
    pub fn insert(&mut self, key: K, sprite: Sprite) -> SpriteId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.sprites.push(Sprite::default());
            self.keys.push((0, None));
            self.keys.len() as u32 - 1
        });
        self.sprites[index as usize] = sprite;
        self.keys[index as usize].1 = Some(key);
        SpriteId { index, generation: self.keys[index as usize].0 }
    }

    /// Takes a sprite out.
    pub fn remove(&mut self, id: SpriteId) -> Option<(K, Sprite)> {
        let at = self.position(id)?;
        let (generation, key) = &mut self.keys[at];
        *generation = generation.wrapping_add(1);
        self.free.push(id.index);
        Some((key.take()?, std::mem::take(&mut self.sprites[at])))
    }

    /// A sprite.
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.position(id).map(|at| &self.sprites[at])
    }

    /// A sprite, to change.
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.position(id).map(|at| &mut self.sprites[at])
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
        let step = Step::new(time, pack);
        for (at, sprite) in self.sprites.iter_mut().enumerate() {
            sprite.advance_lazily(
                step,
                pack,
                || entities(self.keys[at].1.as_ref()?),
                &mut self.events,
            );
            if self.events.len() > self.event_sprites.len() {
                self.event_sprites.resize(
                    self.events.len(),
                    SpriteId { index: at as u32, generation: self.keys[at].0 },
                );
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
        let (edges, pack_id) = (edges(view.world_rect()), pack.id());
        for (at, sprite) in self.sprites.iter_mut().enumerate() {
            if sprite.may_meet(edges, pack_id)
                && let Some((id, key)) = entry(&self.keys, at)
                && let Some(entity) = entities(key)
            {
                sprite.pull_if_seen(edges, pack, &entity, id.to_bits(), frame);
            }
        }
        frame.sort();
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
