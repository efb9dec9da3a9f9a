//! Saving and loading the players and the mounts.

use std::io;

use serde::{Deserialize, Serialize};
use spritedoll_input::Player;
use spritedoll_resolve::Character;
use spritedoll_scene::SpriteId;

use crate::Demo;
use crate::player::Hero;
use crate::world::World;

/// Somewhere to keep one saved game, such as a file or a browser's local storage.
pub trait Storage {
    /// The text last written, if any.
    fn read(&mut self) -> io::Result<Option<String>>;

    /// Replaces the text.
    fn write(&mut self, text: &str) -> io::Result<()>;
}

/// Keeps it in memory.
impl Storage for Option<String> {
    fn read(&mut self) -> io::Result<Option<String>> {
        Ok(self.clone())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        *self = Some(text.into());
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Place {
    position: [f32; 2],
    direction: Option<String>,
}

impl Place {
    fn of(sprite: SpriteId, world: &World) -> Self {
        let sprite = &world.map[sprite];
        let direction = Some(sprite.direction(&world.packs.people).to_string());
        Self { position: sprite.position().into(), direction }
    }

    fn put(&self, sprite: SpriteId, world: &mut World) {
        if world.town.is_free(self.position.into()) {
            world.map[sprite].set_position(self.position);
        }
        if let Some(direction) = &self.direction {
            world.map[sprite].face(direction.as_str());
        }
    }
}

/// One player. A saved game is a list of these, of which the first speaks for what they share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) player: Player,
    #[serde(flatten)]
    place: Place,
    /// A save as `spritedoll_save` writes it, which carries its own version.
    character: serde_json::Value,
    /// A position in `mounts`.
    riding: Option<usize>,
    /// Whether they were out of the game, and are only kept for when they come back.
    #[serde(default)]
    is_away: bool,
    /// Players may be further apart than the other zoom can show.
    #[serde(default)]
    is_rezoomed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mounts: Vec<Place>,
}

impl Saved {
    pub(crate) fn of(hero: &Hero, world: &World) -> io::Result<Self> {
        let character = spritedoll_save::to_json(&world.packs.people, world.character(hero.sprite));
        let mover = hero.mover(world);
        Ok(Self {
            player: hero.player,
            place: Place::of(mover, world),
            character: serde_json::from_str(&character)?,
            riding: world.mounts.iter().position(|mount| mount.sprite == mover),
            is_away: false,
            is_rezoomed: false,
            mounts: Vec::new(),
        })
    }

    pub(crate) fn character(&self) -> io::Result<Character> {
        spritedoll_save::from_json(&self.character.to_string()).map_err(io::Error::other)
    }
}

fn read(storage: &mut dyn Storage) -> io::Result<Option<Vec<Saved>>> {
    let text = storage.read()?;
    Ok(text.map(|text| serde_json::from_str(text.trim_start_matches('\u{feff}'))).transpose()?)
}

impl Demo {
    pub(crate) fn save(&self, storage: &mut dyn Storage) -> io::Result<String> {
        let present = self.heroes.iter().map(|hero| Saved::of(hero, &self.world));
        let mut all: Vec<Saved> = present.collect::<io::Result<_>>()?;
        // A save that cannot be read has nobody to keep, and must not stop a new one.
        let stored = read(storage).ok().flatten().unwrap_or_default();
        for saved in self.away.iter().cloned().chain(stored) {
            if all.iter().all(|known| known.player != saved.player) {
                all.push(Saved { is_away: true, riding: None, mounts: Vec::new(), ..saved });
            }
        }
        if let Some(first) = all.first_mut() {
            first.is_rezoomed = self.is_rezoomed;
            let mounts = self.world.mounts.iter();
            first.mounts.extend(mounts.map(|it| Place::of(it.sprite, &self.world)));
        }
        storage.write(&serde_json::to_string_pretty(&all)?)?;
        Ok("saved".into())
    }

    pub(crate) fn load(&mut self, storage: &mut dyn Storage) -> io::Result<String> {
        let Some(all) = read(storage)? else { return Ok("nothing is saved yet".into()) };
        // All are read before any is applied, so that a bad one changes nothing.
        let characters: Vec<_> = all.iter().map(Saved::character).collect::<io::Result<_>>()?;
        let (world, mut news) = (&mut self.world, "loaded".to_owned());
        self.heroes.iter().for_each(|hero| _ = world.dismount(hero.sprite));
        if let Some(first) = all.first() {
            self.is_rezoomed = first.is_rezoomed;
            let mounts = Vec::from_iter(world.mounts.iter().map(|mount| mount.sprite));
            first.mounts.iter().zip(mounts).for_each(|(place, mount)| place.put(mount, world));
        }
        self.away.clear();
        for (saved, character) in all.iter().zip(characters) {
            let Some(hero) = self.heroes.iter_mut().find(|hero| hero.player == saved.player) else {
                self.away.push(saved.clone());
                continue;
            };
            if let Some(misfit) = character.misfits(&world.packs.people).first() {
                news = format!("loaded, but {misfit}");
            }
            hero.is_claimed = true;
            world.dress(hero.sprite, character);
            // The others have walked on since someone who was away left.
            let place = if saved.is_away { &all[0].place } else { &saved.place };
            place.put(hero.sprite, world);
            saved.riding.into_iter().for_each(|mount| _ = world.seat(hero.sprite, mount));
        }
        Ok(news)
    }
}
