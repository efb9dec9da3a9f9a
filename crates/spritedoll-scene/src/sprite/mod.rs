mod drive;
mod face;
mod facing;
mod riding;
pub use riding::Seat;
mod saved;

pub(crate) use drive::Step;

use crate::Clock;
use facing::{Facing, Heading};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use spritedoll_model::{Name, Pack};
use std::sync::Arc;

/// Where something is, how it moves, which way it faces and what it is playing. How it looks is up
/// to its [`Entity`](crate::Entity).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "saved::Saved", into = "saved::Saved")]
pub struct Sprite {
    position: [f32; 2],
    velocity: [f32; 2],
    elevation: f32,
    clock: Clock,
    /// Boxed, since a sprite out of view does not read them.
    details: Box<Details>,
}

#[derive(Clone, Debug, Default)]
struct Details {
    facing: Facing,
    overlay: Option<Box<Overlay>>,
    told: Option<Box<face::Told>>,
    face_seed: u32,
    sort_layer: i16,
    hidden: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Overlay {
    slots: Arc<[Name]>,
    clock: Clock,
}

impl Sprite {
    /// A sprite that stands still, faces the viewer and plays the pack's default action.
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// The same sprite, playing an action.
    #[must_use]
    pub fn playing(mut self, action: impl Into<Name>) -> Self {
        self.play(action);
        self
    }

    /// The world position of its origin.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position.into()
    }

    /// Moves it. It is drawn on the nearest whole pixel.
    #[inline]
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        self.position = position.into();
    }

    /// Its motion, in pixels a second.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity.into()
    }

    /// Sets its motion, in pixels a second.
    #[inline]
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 2]>) {
        self.velocity = velocity.into();
    }

    /// Its height above the ground.
    #[inline]
    pub fn elevation(&self) -> f32 {
        self.elevation
    }

    /// Lifts it, as in a jump. Its place in the order and its shadow stay where they were.
    pub fn set_elevation(&mut self, elevation: f32) {
        self.elevation = elevation;
    }

    /// Its sort layer.
    pub fn sort_layer(&self) -> i16 {
        self.details.sort_layer
    }

    /// Puts it in front of all sprites of lower sort layers. Within one, greater y is in front.
    pub fn set_sort_layer(&mut self, sort_layer: i16) {
        self.details.sort_layer = sort_layer;
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        !self.details.hidden
    }

    /// Shows or hides it. A hidden sprite still moves and plays.
    pub fn set_visible(&mut self, visible: bool) {
        self.details.hidden = !visible;
    }

    /// Turns it to one of the pack's directions. Its clock runs on.
    pub fn face(&mut self, direction: impl Into<Name>) {
        let heading = Heading::Named(direction.into());
        if heading != *self.details.facing.heading() {
            self.details.facing = Facing::new(heading);
            self.clock.wake();
        }
    }

    /// Turns it to the direction nearest a vector. A zero vector leaves it as it is.
    pub fn face_toward(&mut self, vector: impl Into<[f32; 2]>) {
        let vector = vector.into();
        if vector != [0.0; 2] && Vec2::from(vector).is_finite() {
            self.details.facing = Facing::new(Heading::Toward(vector));
        }
    }

    /// The direction that it faces in a pack.
    pub fn direction<'a>(&self, pack: &'a Pack) -> &'a Name {
        &pack.def().directions[usize::from(self.details.facing.find(pack))].name
    }

    /// Plays an action from its start, unless it is playing already.
    pub fn play(&mut self, action: impl Into<Name>) {
        self.clock.play(action);
    }

    /// Has some slots play another action on a second track, until it finishes or is stopped.
    pub fn play_overlay(
        &mut self,
        action: impl Into<Name>,
        slots: impl IntoIterator<Item: Into<Name>, IntoIter: Clone>,
    ) {
        let slots = slots.into_iter().map(Into::into);
        let idle = || Box::new(Overlay { slots: [].into(), clock: Clock::default() });
        let overlay = self.details.overlay.get_or_insert_with(idle);
        if !slots.clone().eq(overlay.slots.iter().cloned()) {
            overlay.slots = slots.collect();
        }
        overlay.clock.play(action);
        self.clock.wake();
    }

    /// Returns every slot to the main track.
    pub fn stop_overlay(&mut self) {
        self.details.overlay = None;
    }

    /// The second track's clock, while it plays.
    pub fn overlay_clock(&self) -> Option<&Clock> {
        self.details.overlay.as_ref().map(|overlay| &overlay.clock)
    }

    /// The second track's clock, to restart, seek, pause or speed up.
    pub fn overlay_clock_mut(&mut self) -> Option<&mut Clock> {
        self.details.overlay.as_mut().map(|overlay| &mut overlay.clock)
    }

    /// Its clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Its clock, to restart, seek, pause, speed up or replace with a saved one.
    pub fn clock_mut(&mut self) -> &mut Clock {
        self.clock.wake();
        &mut self.clock
    }

    /// The frame that its clock is on.
    pub fn frame(&self) -> u16 {
        self.clock.frame()
    }
}
