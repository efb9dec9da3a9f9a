//! The townsfolk, who wander, and the bruiser, who trains.

use spritedoll_resolve::Character;
use spritedoll_scene::{Sprite, SpriteId, Vec2};

use crate::actor::Kind;
use crate::dice::Dice;
use crate::packs::Moves;
use crate::world::World;

/// From this size on nobody stops to rest, since a large crowd is there to be seen walking.
const RESTLESS: usize = 500;

/// How near a small crowd comes to the players, so as not to hide them.
const ELBOW_ROOM: f32 = 40.0;

#[derive(Debug)]
pub(crate) struct Crowd {
    /// Each wanderer, and the seconds until their next whim.
    wanderers: Vec<(SpriteId, f32)>,
    /// One for each of the pack's factions, or else a plain character.
    factions: Vec<Character>,
    dice: Dice,
    bruiser: SpriteId,
    /// Seconds into the bruiser's routine.
    routine: f32,
}

const RING: Vec2 = Vec2::new(766.0, 448.0);

impl Crowd {
    pub(crate) fn new(world: &mut World) -> Self {
        let mut character = Character::new();
        character.state_mut().wear.insert("gloves", Default::default());
        let bruiser = world.spawn(Kind::Bruiser(character), Sprite::new(RING));
        let pack = &world.packs.people;
        let all =
            pack.def().templates.iter().flat_map(|it| Character::from_template(pack, &it.name));
        let mut factions: Vec<_> = all.filter(|character| character.has_faction(pack)).collect();
        factions.resize_with(factions.len().max(1), Character::new);
        Self { wanderers: Vec::new(), factions, dice: Dice(3), bruiser, routine: 0.0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.wanderers.len()
    }

    pub(crate) fn resize(&mut self, size: usize, world: &mut World) {
        for (id, _) in self.wanderers.drain(size.min(self.wanderers.len())..) {
            world.despawn(id);
        }
        for seed in self.wanderers.len()..size {
            let mut at = world.town.somewhere(&mut self.dice);
            // Some start round the square, so that a small crowd is still seen.
            let is_near = |at: Vec2| (90.0..210.0).contains(&at.distance(Vec2::new(640.0, 390.0)));
            while seed < size / 3 && size < RESTLESS && !is_near(at) {
                at = world.town.somewhere(&mut self.dice);
            }
            let mut sprite = Sprite::new(at);
            // Differing paces keep them out of step.
            sprite.clock_mut().set_speed(0.7 + self.dice.below(40) as f32 / 100.0);
            let faction = &self.factions[seed % self.factions.len()];
            let character = faction.randomized(&world.packs.people, seed as u64);
            self.wanderers.push((world.spawn(Kind::Person(character), sprite), 0.0));
        }
    }

    pub(crate) fn steer(&mut self, time: f32, moves: &Moves, players: &[Vec2], world: &mut World) {
        let is_small = self.len() < RESTLESS;
        let choices = if is_small { 7 } else { 4 };
        let bruiser = [world.map[self.bruiser].position()];
        for (id, patience) in &mut self.wanderers {
            let sprite = &mut world.map[*id];
            let is_blocked = |sprite: &Sprite| {
                let (here, next) =
                    (sprite.position(), sprite.position() + sprite.velocity() * time);
                let crowds =
                    |&other: &Vec2| next.distance(other) < here.distance(other).min(ELBOW_ROOM);
                !world.town.is_free(next)
                    || (is_small && players.iter().chain(&bruiser).any(crowds))
            };
            *patience -= time;
            if *patience > 0.0 && !is_blocked(sprite) {
                continue;
            }
            let headings = [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y];
            let heading = headings.get(self.dice.below(choices) as usize).copied();
            *patience = 1.0 + self.dice.below(250) as f32 / 100.0;
            sprite.set_velocity(heading.unwrap_or_default() * 32.0 * sprite.clock().speed());
            sprite.face_toward(sprite.velocity());
            sprite.play(if heading.is_some() { &moves.walk } else { &moves.idle });
            if is_blocked(sprite) {
                sprite.set_velocity(Vec2::ZERO);
                *patience = 0.0;
            }
        }
        self.train(time, &mut world.map[self.bruiser]);
    }

    /// Punches one dummy, walks to the other, punches that, and walks back.
    fn train(&mut self, seconds: f32, bruiser: &mut Sprite) {
        const HALF: f32 = 4.0;
        const STROLL: f32 = 26.0;
        self.routine = (self.routine + seconds) % (2.0 * HALF);
        let (toward, time) =
            if self.routine < HALF { (1.0, self.routine) } else { (-1.0, self.routine - HALF) };
        let walked = (time - (HALF - 1.0)).max(0.0);
        bruiser.set_position(RING - Vec2::X * STROLL * (0.5 + toward * (walked - 0.5)));
        bruiser.face_toward(Vec2::X * if walked > 0.0 { -toward } else { toward });
        bruiser.play(match time {
            0.7..1.3 | 1.6..2.2 => "attack",
            _ if walked > 0.0 => "walk",
            _ => "idle",
        });
    }
}
