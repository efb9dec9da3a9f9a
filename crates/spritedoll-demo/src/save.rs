//! Saving and loading the players.

use std::io;

use serde::{Deserialize, Serialize};
use spritedoll_input::Player;
use spritedoll_resolve::Character;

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
    character: Character,
}

pub(crate) fn save(
    heroes: &[Hero],
    world: &World,
    storage: &mut dyn Storage,
) -> io::Result<String> {
    let saved = heroes.iter().map(|hero| Saved {
        player: hero.player,
        position: world.map[hero.sprite].position().into(),
        character: world.character(hero.sprite).clone(),
    });
    storage.write(&serde_json::to_string_pretty(&Vec::from_iter(saved))?)?;
    Ok("saved".into())
}

pub(crate) fn load(
    heroes: &[Hero],
    world: &mut World,
    storage: &mut dyn Storage,
) -> io::Result<String> {
    let Some(text) = storage.read()? else { return Ok("nothing is saved yet".into()) };
    let mut news = "loaded".to_owned();
    for saved in serde_json::from_str::<Vec<Saved>>(text.trim_start_matches('\u{feff}'))? {
        let Some(hero) = heroes.iter().find(|hero| hero.player == saved.player) else { continue };
        if let Some(misfit) = saved.character.misfits(&world.packs.people).first() {
            news = format!("loaded, but {misfit}");
        }
        if world.town.is_free(saved.position.into()) {
            world.map[hero.sprite].set_position(saved.position);
        }
        world.dress(hero.sprite, saved.character);
    }
    Ok(news)
}
