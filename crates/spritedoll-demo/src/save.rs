//! Saving and loading the players.

use std::io;

use serde::{Deserialize, Serialize};
use spritedoll_input::Player;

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

#[derive(Serialize, Deserialize)]
struct Saved {
    player: Player,
    position: [f32; 2],
    /// A save as `spritedoll_save` writes it, which carries its own version.
    character: serde_json::Value,
    /// Players may be further apart than the other zoom can show.
    #[serde(default)]
    is_rezoomed: bool,
}

pub(crate) fn save(
    heroes: &[Hero],
    is_rezoomed: bool,
    world: &World,
    storage: &mut dyn Storage,
) -> io::Result<String> {
    let mut saved = Vec::new();
    for hero in heroes {
        let character = spritedoll_save::to_json(&world.packs.people, world.character(hero.sprite));
        saved.push(Saved {
            player: hero.player,
            position: world.map[hero.mover(world)].position().into(),
            character: serde_json::from_str(&character)?,
            is_rezoomed,
        });
    }
    storage.write(&serde_json::to_string_pretty(&saved)?)?;
    Ok("saved".into())
}

pub(crate) fn load(
    heroes: &[Hero],
    is_rezoomed: &mut bool,
    world: &mut World,
    storage: &mut dyn Storage,
) -> io::Result<String> {
    let Some(text) = storage.read()? else { return Ok("nothing is saved yet".into()) };
    let mut news = "loaded".to_owned();
    let saved: Vec<Saved> = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    // All are read before any is applied, so that a bad one changes nothing.
    let characters =
        saved.iter().map(|saved| spritedoll_save::from_json(&saved.character.to_string()));
    let characters: Vec<_> = characters.collect::<Result<_, _>>().map_err(io::Error::other)?;
    for (saved, character) in saved.iter().zip(characters) {
        let Some(hero) = heroes.iter().find(|hero| hero.player == saved.player) else { continue };
        if let Some(misfit) = character.misfits(&world.packs.people).first() {
            news = format!("loaded, but {misfit}");
        }
        world.dismount(hero.sprite);
        if world.town.is_free(saved.position.into()) {
            world.map[hero.sprite].set_position(saved.position);
        }
        *is_rezoomed = saved.is_rezoomed;
        world.dress(hero.sprite, character);
    }
    Ok(news)
}
