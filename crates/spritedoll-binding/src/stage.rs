use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use spritedoll_model::{Effects, Frame, Name, Pack, UnknownName, View};
use spritedoll_resolve::{Character, Socket};
use spritedoll_scene::{Entity, Event, Look, Map, Sprite, SpriteId};

/// Sprites that a script knows by number, each with the look that the script last gave it.
///
/// Nothing here calls back into the script. A method panics if no sprite has the number.
#[derive(Debug, Default)]
pub struct Stage {
    map: Map,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    id: SpriteId,
    shown: Option<(Pack, Subject)>,
    effects: Effects,
}

#[derive(Debug)]
enum Subject {
    Character(Rc<RefCell<Character>>),
    Animation(Name),
}

/// An entry, lent for one call.
struct Lent<'a> {
    pack: &'a Pack,
    character: Option<Ref<'a, Character>>,
    animation: &'a str,
    effects: Effects,
}

impl Entry {
    fn lend(&self) -> Option<Lent<'_>> {
        let (pack, subject) = self.shown.as_ref()?;
        let (character, animation) = match subject {
            Subject::Character(character) => (Some(character.borrow()), ""),
            Subject::Animation(name) => (None, name.as_str()),
        };
        Some(Lent { pack, character, animation, effects: self.effects })
    }
}

impl Entity for Lent<'_> {
    fn look(&self, _: &Name) -> Look<'_> {
        let look =
            self.character.as_deref().map_or(Look::animation(self.animation), Look::character);
        look.with_pack(self.pack).with_effects(self.effects)
    }
}

impl Stage {
    /// Adds a sprite under a number that is free, or is the next.
    pub fn insert(&mut self, at: usize) {
        let id = self.map.insert(at, Sprite::new([0.0, 0.0]));
        let entry = Entry { id, shown: None, effects: Effects::NONE };
        match self.entries.get_mut(at) {
            Some(free) => *free = entry,
            None => self.entries.push(entry),
        }
    }

    /// Takes a sprite out.
    pub fn remove(&mut self, at: usize) {
        self.map.remove(self.entries[at].id);
        self.entries[at].shown = None;
    }

    /// A sprite, to read or change.
    pub fn sprite(&mut self, at: usize) -> &mut Sprite {
        &mut self.map[self.entries[at].id]
    }

    /// The number of the sprite that a figure's id stands for.
    pub fn number(&self, id: u64) -> Option<u32> {
        self.map.key(SpriteId::from_bits(id)).map(|&at| at as u32)
    }

    /// Puts a sprite on a socket of another, and says whether it could.
    pub fn attach(&mut self, rider: usize, mount: usize, socket: &str) -> bool {
        self.map.attach(self.entries[rider].id, self.entries[mount].id, socket)
    }

    /// Sets a rider down.
    pub fn detach(&mut self, rider: usize) {
        self.map.detach(self.entries[rider].id);
    }

    /// The number of the sprite that one rides.
    pub fn mount_of(&self, rider: usize) -> Option<u32> {
        self.number(self.map.mount_of(self.entries[rider].id)?.to_bits())
    }

    /// Has a sprite show a character, and every later change to it.
    pub fn show_character(&mut self, at: usize, pack: &Pack, character: Rc<RefCell<Character>>) {
        self.entries[at].shown = Some((pack.clone(), Subject::Character(character)));
    }

    /// Has a sprite show a plain animation, or nothing.
    pub fn show_animation(
        &mut self,
        at: usize,
        pack: &Pack,
        name: Option<&str>,
    ) -> Result<(), UnknownName> {
        let clip = name.map(|name| pack.animation(name)).transpose()?;
        self.entries[at].shown =
            clip.map(|it| (pack.clone(), Subject::Animation(it.name().clone())));
        Ok(())
    }

    /// Sets a sprite's effects.
    pub fn set_effects(&mut self, at: usize, effects: Effects) {
        self.entries[at].effects = effects;
    }

    /// The direction that a sprite faces. `pack` is for one that shows nothing.
    pub fn direction<'a>(&'a self, at: usize, pack: &'a Pack) -> &'a Name {
        let entry = &self.entries[at];
        self.map[entry.id].direction(entry.shown.as_ref().map_or(pack, |(own, _)| own))
    }

    /// Where a socket or box of a sprite's character is, in the world.
    pub fn socket(&mut self, at: usize, name: &str) -> Option<Socket> {
        let (entry, lent) = (&self.entries[at], self.entries[at].lend()?);
        self.map[entry.id].socket(lent.pack, &lent, name)
    }

    /// Runs every clock, and gives what happened to the sprite of each number.
    pub fn advance(
        &mut self,
        pack: &Pack,
        time: Duration,
    ) -> impl Iterator<Item = (Option<u32>, &Event)> {
        self.map.advance(time, pack, |&at| self.entries[at].lend());
        self.map.events().map(|(id, event)| (self.number(id.to_bits()), event))
    }

    /// Refills a frame with every sprite in view.
    pub fn pull(&mut self, pack: &Pack, view: View, frame: &mut Frame) {
        self.map.pull(view, pack, |&at| self.entries[at].lend(), frame);
    }
}
