use crate::DollPack;
use crate::draw::Shown;
use bevy::prelude::*;
use spritedoll::{Character, Clock, Effects};

/// A character and its pack. Changing it is all it takes to re-dress; it derefs to [`Character`].
///
/// The plugin keeps the entity's [`Sprite`] image, rectangle and anchor up to date, with the
/// character's pivot on the entity's origin. The sprite's colour is yours.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Animator, DollEffects, Sprite, Shown)]
#[non_exhaustive]
pub struct Doll {
    /// The pack.
    pub pack: Handle<DollPack>,
    /// What it is and wears.
    #[deref]
    pub character: Character,
}

impl Doll {
    /// A character with the pack's defaults. It appears once the pack has loaded.
    pub fn new(pack: Handle<DollPack>) -> Self {
        Self { pack, character: Character::new() }
    }

    /// Falls back to one of the pack's templates.
    #[must_use]
    pub fn with_template(mut self, template: impl Into<spritedoll::Name>) -> Self {
        self.character.state_mut().template = Some(template.into());
        self
    }

    /// Is this character, such as a saved or a random one.
    #[must_use]
    pub fn with_character(self, character: Character) -> Self {
        Self { character, ..self }
    }
}

/// What a [`Doll`] plays, which way it faces, and what its face does.
#[derive(Component, Clone, Debug, Default)]
pub struct Animator(pub(crate) spritedoll::Sprite);

impl Animator {
    /// Starts on this action.
    pub fn playing(action: impl Into<spritedoll::Name>) -> Self {
        Self(spritedoll::Sprite::default().playing(action))
    }

    /// Plays an action from its start, unless it is playing already.
    pub fn play(&mut self, action: impl Into<spritedoll::Name>) {
        self.0.play(action);
    }

    /// Has some slots play another action, until it finishes or is stopped.
    pub fn play_overlay(&mut self, action: impl Into<spritedoll::Name>, slots: &[&str]) {
        self.0.play_overlay(action, slots.iter().copied());
    }

    /// Returns every slot to the main action.
    pub fn stop_overlay(&mut self) {
        self.0.stop_overlay();
    }

    /// Turns to one of the pack's directions.
    pub fn face(&mut self, direction: impl Into<spritedoll::Name>) {
        self.0.face(direction);
    }

    /// Turns to the direction nearest a vector, with y up. A zero vector changes nothing.
    pub fn face_toward(&mut self, vector: Vec2) {
        self.0.face_toward([vector.x, -vector.y]);
    }

    /// Takes on one of the pack's expressions, or with the empty name, none.
    pub fn set_expression(&mut self, expression: impl Into<spritedoll::Name>) {
        self.0.set_expression(expression);
    }

    /// Its expression.
    pub fn expression(&self) -> Option<&spritedoll::Name> {
        self.0.expression()
    }

    /// Starts or stops talking.
    pub fn set_talking(&mut self, talking: bool) {
        self.0.set_talking(talking);
    }

    /// Whether it talks.
    pub fn is_talking(&self) -> bool {
        self.0.is_talking()
    }

    /// Decides when it blinks. With 0, as at first, its entity does.
    pub fn set_face_seed(&mut self, seed: u32) {
        self.0.set_face_seed(seed);
    }

    /// Lifts the character off its shadow, as in a jump.
    pub fn set_elevation(&mut self, pixels: f32) {
        self.0.set_elevation(pixels);
    }

    /// The clock.
    pub fn clock(&self) -> &Clock {
        self.0.clock()
    }

    /// The clock, to restart, seek, pause or speed up.
    pub fn clock_mut(&mut self) -> &mut Clock {
        self.0.clock_mut()
    }
}

/// The outline, flash and other effects on a [`Doll`] as one image. Opacity sets its sprite's alpha.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct DollEffects(pub Effects);

/// Keeps a child of a [`Doll`] on one of its sockets, mirrored with it, and hidden on frames that
/// lack the socket. Its z is left alone.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
pub struct DollSocket(pub(crate) spritedoll::Name);

impl DollSocket {
    /// Follows the socket of this name; for a box, its centre.
    pub fn new(name: impl Into<spritedoll::Name>) -> Self {
        Self(name.into())
    }
}
