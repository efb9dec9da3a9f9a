//! A map of sprites. JavaScript numbers the sprites, polls their entities and passes on changes.

use spritedoll_binding::Stage;
use spritedoll_model::{Frame, View};
use spritedoll_scene::EventKind;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::{color, duration};
use crate::to_js::{ToJs, list, object};
use crate::{RawCharacter, RawEffects, RawPack};

/// Sprites, and how each looked when its entity was last asked.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawScene(pub(crate) Stage);

/// A number of a sprite. The glue gives TypeScript the same list.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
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
    Talking,
    FaceSeed,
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
        self.0.pull(&pack.pack, view, frame);
        Ok(())
    }
}

#[wasm_bindgen]
impl RawScene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite under a number that is free, or is the next.
    pub fn insert(&mut self, at: usize) {
        self.0.insert(at);
    }

    pub fn remove(&mut self, at: usize) {
        self.0.remove(at);
    }

    pub fn attach(&mut self, rider: usize, mount: usize, socket: &str) -> bool {
        self.0.attach(rider, mount, socket)
    }

    pub fn detach(&mut self, rider: usize) {
        self.0.detach(rider);
    }

    pub fn mount_of(&self, rider: usize) -> Option<u32> {
        self.0.mount_of(rider)
    }

    pub fn show_character(&mut self, at: usize, pack: &RawPack, character: &RawCharacter) {
        self.0.show_character(at, &pack.pack, character.0.clone());
    }

    pub fn show_animation(
        &mut self,
        at: usize,
        pack: &RawPack,
        name: Option<String>,
    ) -> Result<()> {
        Ok(self.0.show_animation(at, &pack.pack, name.as_deref())?)
    }

    pub fn set_effects(&mut self, at: usize, effects: &RawEffects) {
        self.0.set_effects(at, effects.0);
    }

    pub fn get(&mut self, at: usize, field: Field) -> f64 {
        let sprite = self.0.sprite(at);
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
            Field::Talking => sprite.is_talking().into(),
            Field::FaceSeed => sprite.face_seed().into(),
            Field::Finished => sprite.clock().is_finished().into(),
        }
    }

    pub fn set(&mut self, at: usize, field: Field, value: f64) -> Result<()> {
        let (sprite, number) = (self.0.sprite(at), value as f32);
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
            Field::Talking => sprite.set_talking(value != 0.0),
            Field::FaceSeed => sprite.set_face_seed(value as u32),
            Field::Frame | Field::Finished => Err(format!("{field:?} can only be read"))?,
        }
        Ok(())
    }

    /// The action that a sprite plays; empty for the pack's default.
    pub fn action(&mut self, at: usize) -> String {
        self.0.sprite(at).clock().action().as_str().into()
    }

    pub fn play(&mut self, at: usize, action: &str) {
        self.0.sprite(at).play(action);
    }

    /// Empty for none.
    pub fn expression(&mut self, at: usize) -> String {
        self.0.sprite(at).expression().map_or("", |name| name.as_str()).into()
    }

    pub fn set_expression(&mut self, at: usize, expression: &str) {
        self.0.sprite(at).set_expression(expression);
    }

    pub fn restart(&mut self, at: usize) {
        self.0.sprite(at).clock_mut().restart();
    }

    /// Has some slots play another action; with no slots, stops that.
    pub fn overlay(&mut self, at: usize, action: &str, slots: Vec<String>) {
        match slots.is_empty() {
            true => self.0.sprite(at).stop_overlay(),
            false => self.0.sprite(at).play_overlay(action, &slots),
        }
    }

    pub fn face(&mut self, at: usize, direction: &str) {
        self.0.sprite(at).face(direction);
    }

    pub fn face_toward(&mut self, at: usize, x: f32, y: f32) {
        self.0.sprite(at).face_toward([x, y]);
    }

    pub fn direction(&self, at: usize, pack: &RawPack) -> String {
        self.0.direction(at, &pack.pack).as_str().into()
    }

    pub fn socket(&mut self, at: usize, name: &str) -> JsValue {
        self.0.socket(at, name).to_js()
    }

    pub fn advance(&mut self, pack: &RawPack, ms: f64) -> Result {
        Ok(list(self.0.advance(&pack.pack, duration(ms)?).map(|(sprite, event)| {
            let (kind, name, message) = match &event.kind {
                EventKind::Frame(name) => ("frame", Some(name), None),
                EventKind::Unknown(unknown) => ("unknown", None, Some(unknown.to_string())),
                _ => ("finished", None, None),
            };
            object! {
                sprite: sprite, kind: kind, name: name, message: message,
                action: event.action, frame: event.frame, count: event.count as f64,
                overlay: event.overlay,
            }
        })))
    }
}
