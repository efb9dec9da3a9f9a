//! The map, and the actors that the demo owns and lends to it.

use std::time::Duration;

use spritedoll_model::{Frame, Name, View};
use spritedoll_resolve::Character;
use spritedoll_scene::{Map, Sprite, SpriteId};

use crate::actor::{Actor, HURT_TIME, Kind, Lent};
use crate::packs::Packs;

use crate::town::{Town, pixel};

#[derive(Debug)]
pub(crate) struct World {
    pub(crate) packs: Packs,
    pub(crate) town: Town,
    /// A sprite's key is its actor's position in `actors`.
    pub(crate) map: Map,
    pub(crate) outlines: bool,
    pub(crate) mounts: Vec<Mount>,
    actors: Vec<Actor>,
    vacant: Vec<usize>,
    reeling: Vec<SpriteId>,
}

/// A mount's sprite, its socket, and what its rider plays.
#[derive(Debug)]
pub(crate) struct Mount {
    pub(crate) sprite: SpriteId,
    pub(crate) socket: Name,
    pub(crate) action: Name,
}

impl World {
    pub(crate) fn new(packs: Packs, outlines: bool) -> Self {
        let mut scenery = Vec::new();
        let town = Town::build(|kind, at| scenery.push((kind, Sprite::new(at))));
        let (mounts, actors, vacant, reeling) = Default::default();
        let mut world =
            Self { packs, town, map: Map::new(), outlines, mounts, actors, vacant, reeling };
        for (n, (kind, mut sprite)) in scenery.into_iter().enumerate() {
            match kind {
                Kind::Tile(..) => {
                    sprite.set_sort_layer(-1);
                    sprite.clock_mut().set_paused(true);
                }
                _ => sprite.clock_mut().set_speed(0.8 + (n % 5) as f32 / 10.0),
            }
            world.spawn(kind, sprite);
        }

        world
    }

    pub(crate) fn spawn(&mut self, kind: Kind, sprite: Sprite) -> SpriteId {
        let (key, actor) =
            (self.vacant.pop().unwrap_or(self.actors.len()), Actor { kind, hurt: 0.0 });
        match self.actors.get_mut(key) {
            Some(place) => *place = actor,
            None => self.actors.push(actor),
        }
        self.map.insert(key, sprite)
    }

    pub(crate) fn despawn(&mut self, id: SpriteId) {
        self.dismount(id);
        self.vacant.extend(self.map.remove(id).map(|(key, _)| key));
    }

    /// Panics unless the sprite is a person's.
    pub(crate) fn character(&self, id: SpriteId) -> &Character {
        match self.map.key(id).map(|&key| &self.actors[key].kind) {
            Some(Kind::Person(character)) => character,
            _ => unreachable!("the sprite is not a person's"),
        }
    }

    /// Changes a person's look. Nothing else need be told.
    pub(crate) fn dress(&mut self, id: SpriteId, character: Character) {
        if let Some(&key) = self.map.key(id) {
            self.actors[key].kind = Kind::Person(character);
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        let (packs, outlines) = (&self.packs, self.outlines);
        let lend = |&key: &usize| Some(Lent { actor: &self.actors[key], packs, outlines });
        self.map.advance(elapsed, &packs.people, lend);
        let blows = self.map.events().filter(|(_, event)| event.is("hit"));
        for attacker in Vec::from_iter(blows.map(|(id, _)| id)) {
            self.strike(attacker);
        }
        self.reeling.retain(|&id| {
            let Some(actor) = self.map.key(id).map(|&key| &mut self.actors[key]) else {
                return false;
            };
            actor.hurt = (actor.hurt - elapsed.as_secs_f32()).max(0.0);
            if !matches!(actor.kind, Kind::Prop(_)) {
                let flight = actor.hurt / HURT_TIME;
                self.map[id].set_elevation(32.0 * flight * (1.0 - flight));
            }
            actor.hurt > 0.0
        });
    }

    pub(crate) fn pull(&mut self, view: View, frame: &mut Frame) {
        let (packs, outlines) = (&self.packs, self.outlines);
        let lend = |&key: &usize| Some(Lent { actor: &self.actors[key], packs, outlines });
        self.map.pull(view, &packs.people, lend, frame);
    }

    /// Hurts whoever stands in the attacker's hit box.
    fn strike(&mut self, attacker: SpriteId) {
        let Some(&key) = self.map.key(attacker) else { return };
        let lent = Lent { actor: &self.actors[key], packs: &self.packs, outlines: false };
        let Some(reach) = self.map[attacker].socket(&self.packs.people, &lent, "reach") else {
            return;
        };
        // A rider strikes at the ground.
        let reach = reach.moved([0, self.map[attacker].elevation() as i32]);
        for (id, &key, sprite) in self.map.iter() {
            let (actor, feet) = (&mut self.actors[key], pixel(sprite.position()));
            let is_exposed =
                self.map.mount_of(id).is_none() && actor.can_be_hit() && actor.hurt == 0.0;
            if id != attacker && is_exposed && reach.rect().grown(4).contains(feet) {
                actor.hurt = HURT_TIME;
                self.reeling.push(id);
            }
        }
    }
}
