use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Bindings, Control, Device, PadId};

/// One of the four local players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names are the documentation")]
pub enum Player {
    One,
    Two,
    Three,
    Four,
}

impl Player {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// Its position in [`Player::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// What one player asked for in this frame. All is at rest for a player who has not joined.
#[derive(Clone, Debug)]
pub struct PlayerInput<A: Ord> {
    pub(crate) bindings: Bindings<A>,
    pub(crate) joined: bool,
    pub(crate) pad: Option<PadId>,
    pub(crate) lost_pad: bool,
    actions: BTreeMap<A, Track>,
}

/// A control that is away from rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active {
    pub(crate) device: Device,
    pub(crate) control: Control,
    pub(crate) value: f32,
    pub(crate) down: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Track {
    /// Gathers events until the next frame begins.
    coming: Reading,
    current: Reading,
}

#[derive(Clone, Copy, Debug, Default)]
struct Reading {
    value: f32,
    /// The value at the latest press, which stands in when the press is already over.
    tap: f32,
    down: bool,
    presses: u32,
    released: bool,
}

impl<A: Clone + Ord> PlayerInput<A> {
    /// Whether the action is down, or was tapped since the last frame.
    pub fn held(&self, action: A) -> bool {
        let reading = self.reading(action);
        reading.down || reading.presses > 0
    }

    /// Whether the action went down since the last frame.
    pub fn pressed(&self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// How many times the action went down since the last frame.
    pub fn presses(&self, action: A) -> u32 {
        self.reading(action).presses
    }

    /// Whether the action came up since the last frame.
    pub fn released(&self, action: A) -> bool {
        self.reading(action).released
    }

    /// How far the action is pushed, from 0 to 1: the furthest of its controls.
    pub fn value(&self, action: A) -> f32 {
        let reading = self.reading(action);
        if reading.down { reading.value } else { reading.value.max(reading.tap) }
    }

    /// Four actions as a vector no longer than 1, with x right and y down.
    pub fn direction(&self, left: A, right: A, up: A, down: A) -> [f32; 2] {
        let (x, y) = (self.value(right) - self.value(left), self.value(down) - self.value(up));
        let length = (x * x + y * y).sqrt().max(1.0);
        [x / length, y / length]
    }

    /// Whether the player is in the game.
    pub fn is_joined(&self) -> bool {
        self.joined
    }

    /// The player's gamepad.
    pub fn pad(&self) -> Option<PadId> {
        self.pad
    }

    /// The player's bindings.
    pub fn bindings(&self) -> &Bindings<A> {
        &self.bindings
    }

    pub(crate) fn new() -> Self {
        let (bindings, actions) = Default::default();
        Self { bindings, joined: false, pad: None, lost_pad: false, actions }
    }

    pub(crate) fn set_bindings(&mut self, bindings: Bindings<A>) {
        for (action, _) in bindings.iter() {
            self.actions.entry(action.clone()).or_default();
        }
        self.bindings = bindings;
    }

    pub(crate) fn owns(&self, device: Device) -> bool {
        device == Device::Keyboard || self.pad.map(Device::Pad) == Some(device)
    }

    /// Brings every action in line with the controls. An action goes down with a press only if
    /// `by_hand`: the key that has just joined the game or been bound must not also fire.
    pub(crate) fn refresh(&mut self, active: &[Active], by_hand: bool) {
        let (joined, pad) = (self.joined, self.pad.map(Device::Pad));
        let is_own = |device| device == Device::Keyboard || Some(device) == pad;
        let own = active.iter().filter(|it| joined && is_own(it.device));
        for (action, Track { coming, .. }) in &mut self.actions {
            let controls = self.bindings.controls(action.clone());
            let bound = own.clone().filter(|a| controls.contains(&a.control));
            let (value, down) =
                bound.fold((0.0, false), |(value, down), a| (a.value.max(value), down || a.down));
            if down && !coming.down && by_hand {
                coming.presses = coming.presses.saturating_add(1);
                coming.tap = value;
            }
            coming.released |= coming.down && !down;
            (coming.value, coming.down) = (value, down);
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        for Track { coming, current } in self.actions.values_mut() {
            *current = *coming;
            *coming = Reading { value: coming.value, down: coming.down, ..Reading::default() };
        }
    }

    fn reading(&self, action: A) -> Reading {
        self.actions.get(&action).map(|track| track.current).unwrap_or_default()
    }
}
