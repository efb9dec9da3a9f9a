//! The mounts that stand in the square, and getting on and off them.

use spritedoll_model::{Name, Pack};
use spritedoll_resolve::Character;
use spritedoll_scene::{Sprite, SpriteId, Vec2};

use crate::actor::Kind;
use crate::world::{Mount, World};

/// Where each stands, the way that it faces, and the position in its palettes of its dyes.
const STALLS: [([f32; 2], f32, usize); 2] = [([560.0, 384.0], 1.0, 0), ([720.0, 384.0], -1.0, 1)];

/// How near a player has to be to get on.
const REACH: f32 = 56.0;

/// The first template that has a seat, with that seat.
fn first_mount(pack: &Pack) -> Option<(Character, Name, Name)> {
    pack.def().templates.iter().find_map(|template| {
        let mount = Character::from_template(pack, &template.name).ok()?;
        let outfit = mount.outfit(pack);
        let (socket, action) = outfit.seats().next()?;
        Some((mount, socket.clone(), action.clone()))
    })
}

impl World {
    pub(crate) fn add_mounts(&mut self) {
        let pack = self.packs.people.clone();
        let Some((plain, socket, action)) = first_mount(&pack) else { return };
        for (at, facing, coat) in STALLS {
            let (mut mount, mut sprite) = (plain.clone(), Sprite::new(at));
            // Another pack's mount may have no such channel, and then both look alike.
            _ = mount.dye(&pack, "coat", coat as u32);
            sprite.face_toward(Vec2::X * facing);
            let sprite = self.spawn(Kind::Mount(mount), sprite);
            self.mounts.push(Mount { sprite, socket: socket.clone(), action: action.clone() });
        }
    }

    /// Seats someone on the nearest free mount, if one is within reach.
    pub(crate) fn mount(&mut self, rider: SpriteId) -> bool {
        let here = self.map[rider].position();
        let distance = |mount: &Mount| self.map[mount.sprite].position().distance(here);
        let free = self.mounts.iter().enumerate().filter(|(_, mount)| self.is_free(mount));
        let near = free.filter(|(_, mount)| distance(mount) < REACH);
        let nearest = near.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
        nearest.map(|(at, _)| at).is_some_and(|at| self.seat(rider, at))
    }

    fn is_free(&self, mount: &Mount) -> bool {
        self.map.riders_of(mount.sprite).is_empty()
    }

    /// Seats someone on one of `mounts`, if it is there and free.
    pub(crate) fn seat(&mut self, rider: SpriteId, mount: usize) -> bool {
        let Some(mount) = self.mounts.get(mount).filter(|it| self.is_free(it)) else {
            return false;
        };
        self.map[rider].play(&mount.action);
        self.map.attach(rider, mount.sprite, &mount.socket)
    }

    /// Sets someone down beside their mount, if they have one, and has it stand still.
    pub(crate) fn dismount(&mut self, rider: SpriteId) -> bool {
        let Some(mount) = self.map.detach(rider) else { return false };
        let at = self.map[mount].position();
        let beside = Some(at + Vec2::new(0.0, 8.0)).filter(|&beside| self.town.is_free(beside));
        self.map[rider].set_position(beside.unwrap_or(at));
        self.map[mount].play(Name::default());
        true
    }

    /// What a rider plays when not attacking.
    pub(crate) fn riding_action(&self, rider: SpriteId) -> Option<&Name> {
        let sprite = self.map.mount_of(rider)?;
        self.mounts.iter().find(|mount| mount.sprite == sprite).map(|mount| &mount.action)
    }
}
