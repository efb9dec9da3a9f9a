//! A local player's character.

use spritedoll_input::{Player, PlayerInput};
use spritedoll_resolve::Character;
use spritedoll_scene::{Camera, Sprite, SpriteId, Vec2};

use crate::Action;
use crate::actor::Kind;
use crate::packs::Moves;
use crate::world::World;
use spritedoll_binding::creator;

/// In pixels a second.
const SPEED: f32 = 72.0;
const RIDING_SPEED: f32 = 132.0;
const STARTS: [[f32; 2]; 2] = [[604.0, 404.0], [676.0, 404.0]];

#[derive(Debug)]
pub(crate) struct Hero {
    pub(crate) player: Player,
    pub(crate) sprite: SpriteId,
    /// The wardrobe's highlighted row, while it is open.
    pub(crate) cursor: Option<usize>,
    /// Whether anyone has played them, or loaded them from a save.
    pub(crate) is_claimed: bool,
    /// Seconds left of an attack.
    attacking: f32,
    shuffles: u64,
}

impl Hero {
    /// A latecomer starts `beside` someone, so as to be on screen.
    pub(crate) fn new(player: Player, beside: Option<Vec2>, world: &mut World) -> Self {
        let (pack, n) = (&world.packs.people, player.index());
        let shuffles = (n as u64 + 1) << 32;
        let template =
            ["squire", "scout"].get(n).and_then(|&name| Character::from_template(pack, name).ok());
        let character = template.unwrap_or_else(|| Character::random(pack, shuffles));
        let is_near =
            |start: &[f32; 2]| beside.is_none_or(|it| it.distance((*start).into()) < 100.0);
        let at =
            STARTS.get(n).copied().filter(is_near).or(beside.map(Vec2::into)).unwrap_or(STARTS[0]);
        let sprite = world.spawn(Kind::Person(character), Sprite::new(at));
        Self { player, sprite, cursor: None, is_claimed: false, attacking: 0.0, shuffles }
    }

    /// The sprite that the keys move: the player's own, or their mount.
    pub(crate) fn mover(&self, world: &World) -> SpriteId {
        world.map.mount_of(self.sprite).unwrap_or(self.sprite)
    }

    /// Gets on or off a mount. Returns anything worth telling the player.
    pub(crate) fn ride(&self, input: &PlayerInput<Action>, world: &mut World) -> Option<String> {
        let is_asked = input.presses(Action::Ride) % 2 == 1;
        let is_refused = is_asked && !world.dismount(self.sprite) && !world.mount(self.sprite);
        is_refused.then(|| "there is nothing to ride within reach".into())
    }

    /// Opens, works and closes the wardrobe. Returns anything worth telling the player.
    pub(crate) fn dress(
        &mut self,
        input: &PlayerInput<Action>,
        seed: u64,
        world: &mut World,
    ) -> Option<String> {
        if input.pressed(Action::Shuffle) {
            self.shuffles += 1;
            world.dress(self.sprite, Character::random(&world.packs.people, self.shuffles ^ seed));
        }
        if input.presses(Action::Wardrobe) % 2 == 1 {
            self.cursor = self.cursor.xor(Some(0));
        }
        let cursor = self.cursor.as_mut()?;
        let net = |more, less| input.presses(more) as isize - input.presses(less) as isize;
        let (down, right) = (net(Action::Down, Action::Up), net(Action::Right, Action::Left));
        let count = creator::rows(&world.packs.people, world.character(self.sprite)).len();
        *cursor = (*cursor as isize + down).checked_rem_euclid(count as isize)? as usize;

        let mut news = None;
        for _ in 0..right.abs() {
            let (pack, mut character) = (&world.packs.people, world.character(self.sprite).clone());
            let row = creator::rows(pack, &character).into_iter().nth(*cursor)?;
            news = match row.step(right > 0, pack, &mut character) {
                Ok(aside) if aside.is_empty() => None,
                Ok(aside) => {
                    let names = Vec::from_iter(aside.iter().map(|name| name.as_str()));
                    Some(format!("put aside: {}", names.join(", ")))
                }
                Err(error) => Some(error.to_string()),
            };
            world.dress(self.sprite, character);
        }
        news
    }

    pub(crate) fn act(
        &mut self,
        input: &PlayerInput<Action>,
        seconds: f32,
        moves: &Moves,
        camera: &Camera,
        world: &mut World,
    ) {
        use Action::{Attack, Down, Left, Ride, Right, Shuffle, Up, Wardrobe};
        let own = [Left, Right, Up, Down, Attack, Wardrobe, Shuffle, Ride];
        self.is_claimed |= own.into_iter().any(|action| input.pressed(action));
        self.attacking -= seconds;
        if input.pressed(Attack) {
            // A worn item may choose the clip, so ask the character how long it takes.
            let clip = world.character(self.sprite).clip(&world.packs.people, &moves.attack);
            self.attacking = clip.map_or(0.0, |clip| clip.duration().as_secs_f32());
            world.map[self.sprite].play(&moves.attack);
            world.map[self.sprite].clock_mut().restart();
        }
        let seated = world.riding_action(self.sprite).cloned();
        match (&seated, self.attacking > 0.0) {
            (None, true) => return,
            (Some(action), false) => world.map[self.sprite].play(action),
            _ => {}
        }
        let (mover, speed) =
            (self.mover(world), if seated.is_some() { RIDING_SPEED } else { SPEED });
        let heading = match self.cursor {
            None => Vec2::from(input.direction(Left, Right, Up, Down)),
            Some(_) => Vec2::ZERO,
        };
        let sprite = &mut world.map[mover];
        sprite.face_toward(heading);
        sprite.play(if heading == Vec2::ZERO { &moves.idle } else { &moves.walk });
        // Short steps, one axis at a time, slide along walls and pass through no fence.
        let steps = (speed * seconds / 2.0).ceil();
        for axis in Vec2::AXES.into_iter().cycle().take(2 * steps as usize) {
            let wanted = camera.leash(sprite.position() + heading * axis * speed * seconds / steps);
            if world.town.is_free(wanted) {
                sprite.set_position(wanted);
            }
        }
    }
}
