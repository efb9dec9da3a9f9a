//! A map of sprites. JavaScript numbers the sprites, polls their entities and passes on changes.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use spritedoll_model::{Effects, Frame, Name, Pack, View};
use spritedoll_resolve::Character;
use spritedoll_scene::{Entity, EventKind, Look, Map, Sprite, SpriteId};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::{color, duration};
use crate::to_js::{ToJs, list, object};
use crate::{RawCharacter, RawEffects, RawPack};

/// Sprites, and how each looked when its entity was last asked.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawScene {
    map: Map,
    entries: Vec<Entry>,
}

/// A number of a sprite. The glue gives TypeScript the same list.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is a documented property in `sprite.ts`")]
pub enum Field {
    X,
    Y,
    VelocityX,
    VelocityY,
    Elevation,
    SortLayer,
    Visible,
    Speed,
    Paused,
    Elapsed,
    Frame,
    Finished,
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

impl RawScene {
    pub(crate) fn pull(
        &mut self,
        pack: &RawPack,
        view: View,
        background: Option<String>,
        frame: &mut Frame,
    ) -> Result<()> {
        frame.set_background(color(background)?);
        self.map.pull(view, &pack.pack, |&at| self.entries[at].lend(), frame);
        Ok(())
    }

    /// The number of the sprite that a figure's id stands for.
    pub(crate) fn number(&self, id: u64) -> Option<u32> {
        self.map.key(SpriteId::from_bits(id)).map(|&at| at as u32)
    }

    fn sprite(&mut self, at: usize) -> &mut Sprite {
        &mut self.map[self.entries[at].id]
    }

    fn pack_of<'a>(entry: &'a Entry, scene: &'a RawPack) -> &'a Pack {
        entry.shown.as_ref().map_or(&scene.pack, |(pack, _)| pack)
    }
}

#[wasm_bindgen]
impl RawScene {
    /// An empty scene.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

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

    /// Puts a sprite on a socket of another, and says whether it could.
    pub fn attach(&mut self, rider: usize, mount: usize, socket: &str) -> bool {
        self.map.attach(self.entries[rider].id, self.entries[mount].id, socket)
    }

    /// Sets a rider down.
    pub fn detach(&mut self, rider: usize) {
        self.map.detach(self.entries[rider].id);
    }

    /// The number of the sprite that one rides.
    #[wasm_bindgen(js_name = mountOf)]
    pub fn mount_of(&self, rider: usize) -> Option<u32> {
        self.number(self.map.mount_of(self.entries[rider].id)?.to_bits())
    }

    /// Has a sprite show a character.
    #[wasm_bindgen(js_name = showCharacter)]
    pub fn show_character(&mut self, at: usize, pack: &RawPack, character: &RawCharacter) {
        self.entries[at].shown = Some((pack.pack.clone(), Subject::Character(character.0.clone())));
    }

    /// Has a sprite show a plain animation, or nothing.
    #[wasm_bindgen(js_name = showAnimation)]
    pub fn show_animation(
        &mut self,
        at: usize,
        pack: &RawPack,
        name: Option<String>,
    ) -> Result<()> {
        let clip = name.map(|name| pack.pack.animation(name.as_str())).transpose()?;
        self.entries[at].shown =
            clip.map(|clip| (pack.pack.clone(), Subject::Animation(clip.name().clone())));
        Ok(())
    }

    /// Sets a sprite's effects.
    #[wasm_bindgen(js_name = setEffects)]
    pub fn set_effects(&mut self, at: usize, effects: &RawEffects) {
        self.entries[at].effects = effects.0;
    }

    /// Reads one of a sprite's numbers.
    pub fn get(&mut self, at: usize, field: Field) -> f64 {
        let sprite = self.sprite(at);
        match field {
            Field::X => sprite.position().x.into(),
            Field::Y => sprite.position().y.into(),
            Field::VelocityX => sprite.velocity().x.into(),
            Field::VelocityY => sprite.velocity().y.into(),
            Field::Elevation => sprite.elevation().into(),
            Field::SortLayer => sprite.sort_layer().into(),
            Field::Visible => sprite.is_visible().into(),
            Field::Speed => sprite.clock().speed().into(),
            Field::Paused => sprite.clock().is_paused().into(),
            Field::Elapsed => sprite.clock().elapsed().as_secs_f64() * 1000.0,
            Field::Frame => sprite.frame().into(),
            Field::Finished => sprite.clock().is_finished().into(),
        }
    }

    /// Writes one of a sprite's numbers.
    pub fn set(&mut self, at: usize, field: Field, value: f64) -> Result<()> {
        let (sprite, number) = (self.sprite(at), value as f32);
        match field {
            Field::X => sprite.set_position(sprite.position().with_x(number)),
            Field::Y => sprite.set_position(sprite.position().with_y(number)),
            Field::VelocityX => sprite.set_velocity(sprite.velocity().with_x(number)),
            Field::VelocityY => sprite.set_velocity(sprite.velocity().with_y(number)),
            Field::Elevation => sprite.set_elevation(number),
            Field::SortLayer => sprite.set_sort_layer(value as i16),
            Field::Visible => sprite.set_visible(value != 0.0),
            Field::Speed => sprite.clock_mut().set_speed(number),
            Field::Paused => sprite.clock_mut().set_paused(value != 0.0),
            Field::Elapsed => sprite.clock_mut().seek(duration(value)?),
            Field::Frame | Field::Finished => Err(format!("{field:?} can only be read"))?,
        }
        Ok(())
    }

    /// The action that a sprite plays; empty for the pack's default.
    pub fn action(&mut self, at: usize) -> String {
        self.sprite(at).clock().action().as_str().into()
    }

    /// Plays an action, unless it is playing already.
    pub fn play(&mut self, at: usize, action: &str) {
        self.sprite(at).play(action);
    }

    /// Goes back to the start of the action.
    pub fn restart(&mut self, at: usize) {
        self.sprite(at).clock_mut().restart();
    }

    /// Has some slots play another action; with no slots, stops that.
    pub fn overlay(&mut self, at: usize, action: &str, slots: Vec<String>) {
        match slots.is_empty() {
            true => self.sprite(at).stop_overlay(),
            false => self.sprite(at).play_overlay(action, &slots),
        }
    }

    /// Turns a sprite to a direction.
    pub fn face(&mut self, at: usize, direction: &str) {
        self.sprite(at).face(direction);
    }

    /// Turns a sprite along a vector.
    #[wasm_bindgen(js_name = faceToward)]
    pub fn face_toward(&mut self, at: usize, x: f32, y: f32) {
        self.sprite(at).face_toward([x, y]);
    }

    /// The direction that a sprite faces.
    pub fn direction(&self, at: usize, pack: &RawPack) -> String {
        let entry = &self.entries[at];
        self.map[entry.id].direction(Self::pack_of(entry, pack)).as_str().into()
    }

    /// Where a socket or box of a sprite's character is, in the world.
    pub fn socket(&mut self, at: usize, name: &str) -> JsValue {
        let entry = &self.entries[at];
        entry.lend().and_then(|lent| self.map[entry.id].socket(lent.pack, &lent, name)).to_js()
    }

    /// Runs every clock, and returns what happened.
    pub fn advance(&mut self, pack: &RawPack, ms: f64) -> Result {
        self.map.advance(duration(ms)?, &pack.pack, |&at| self.entries[at].lend());
        Ok(list(self.map.events().map(|(id, event)| {
            let (kind, name, message) = match &event.kind {
                EventKind::Frame(name) => ("frame", Some(name), None),
                EventKind::Unknown(unknown) => ("unknown", None, Some(unknown.to_string())),
                _ => ("finished", None, None),
            };
            object! {
                sprite: self.number(id.to_bits()), kind: kind, name: name, message: message,
                action: event.action, frame: event.frame, count: event.count as f64,
                overlay: event.overlay,
            }
        })))
    }
}
