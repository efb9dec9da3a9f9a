use crate::seat::Active;
use crate::{Bindings, Control, Device, PadId, Player, PlayerInput};

/// An analogue control goes down at the first and up below the second, so that a trembling
/// stick does not press again and again.
const PRESS_AT: f32 = 0.5;
const RELEASE_BELOW: f32 = 0.35;

/// The input of all local players. `A` is the game's type of action.
#[derive(Clone, Debug)]
pub struct Input<A: Ord> {
    seats: [PlayerInput<A>; 4],
    active: Vec<Active>,
    join_action: Option<A>,
    dead_zone: f32,
    focused: bool,
    coming: Happenings,
    current: Happenings,
}

#[derive(Clone, Debug, Default)]
struct Happenings {
    changes: Vec<SeatChange>,
    first_press: Option<(Device, Control)>,
}

/// A change in who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatChange {
    /// The player joined.
    Joined(Player),
    /// The player left.
    Left(Player),
    /// The player's gamepad was disconnected. The player stays, and is first in line for a pad.
    PadLost(Player),
    /// The player was given a gamepad.
    PadAssigned(Player),
}

impl<A: Clone + Ord> Default for Input<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A: Clone + Ord> Input<A> {
    /// No bindings, and nobody joined.
    pub fn new() -> Self {
        let seats = std::array::from_fn(|_| PlayerInput::new());
        let (active, join_action, coming, current) = Default::default();
        Self { seats, active, join_action, dead_zone: 0.2, focused: true, coming, current }
    }

    /// Lets players join by pressing this action. A key joins the first absent player bound to
    /// it. A spare gamepad goes to a player who lost one, else to the first absent player, else
    /// to the first without one. That press does not also count as the action.
    #[must_use]
    pub fn with_join_action(self, action: A) -> Self {
        Self { join_action: Some(action), ..self }
    }

    /// Sets how much of an analogue control's travel is ignored: 0.2 by default, 0.9 at most.
    #[must_use]
    pub fn with_dead_zone(self, dead_zone: f32) -> Self {
        Self { dead_zone: unit(dead_zone).min(0.9), ..self }
    }

    /// Takes in everything that happened since the last call. Call it once per update; answers
    /// do not change until the next.
    pub fn begin_frame(&mut self) {
        self.seats.iter_mut().for_each(PlayerInput::begin_frame);
        std::mem::swap(&mut self.coming, &mut self.current);
        self.coming.changes.clear();
        self.coming.first_press = None;
    }

    /// What a player asked for in this frame.
    pub fn player(&self, player: Player) -> &PlayerInput<A> {
        &self.seats[player.index()]
    }

    /// The players who have joined.
    pub fn players(&self) -> impl Iterator<Item = (Player, &PlayerInput<A>)> {
        Player::ALL.into_iter().zip(&self.seats).filter(|(_, seat)| seat.joined)
    }

    /// Who came and went since the last frame, in order.
    pub fn changes(&self) -> &[SeatChange] {
        &self.current.changes
    }

    /// The first control pressed since the last frame, bound or not, for "press a key" prompts.
    pub fn first_press(&self) -> Option<(Device, Control)> {
        self.current.first_press
    }

    /// Replaces a player's bindings.
    pub fn set_bindings(&mut self, player: Player, bindings: Bindings<A>) {
        self.seats[player.index()].set_bindings(bindings);
        self.refresh(false);
    }

    /// Changes one of a player's bindings; see [`Bindings::rebind`].
    pub fn rebind(&mut self, player: Player, action: A, control: Control) {
        let mut bindings = self.player(player).bindings.clone();
        bindings.rebind(action, control);
        self.set_bindings(player, bindings);
    }

    /// Brings a player into the game.
    pub fn join(&mut self, player: Player) {
        if !std::mem::replace(&mut self.seats[player.index()].joined, true) {
            self.coming.changes.push(SeatChange::Joined(player));
        }
        self.refresh(false);
    }

    /// Takes a player out of the game, releasing their actions and their gamepad.
    pub fn leave(&mut self, player: Player) {
        let seat = &mut self.seats[player.index()];
        (seat.pad, seat.lost_pad) = (None, false);
        if std::mem::take(&mut seat.joined) {
            self.coming.changes.push(SeatChange::Left(player));
        }
        self.refresh(false);
    }

    /// Gives a player a gamepad, taking it from whoever had it.
    pub fn assign_pad(&mut self, player: Player, pad: PadId) {
        for seat in &mut self.seats {
            seat.pad.take_if(|&mut other| other == pad);
        }
        let seat = &mut self.seats[player.index()];
        (seat.pad, seat.lost_pad) = (Some(pad), false);
        self.coming.changes.push(SeatChange::PadAssigned(player));
        self.refresh(false);
    }

    /// Reports that a key or button went down. A repeat while it is down does nothing.
    pub fn press(&mut self, device: Device, control: Control) {
        self.set_value(device, control, 1.0);
    }

    /// Reports that a key or button came up.
    pub fn release(&mut self, device: Device, control: Control) {
        self.set_value(device, control, 0.0);
    }

    /// Reports how far a trigger, or one direction of a stick, is pushed, from 0 to 1.
    pub fn set_value(&mut self, device: Device, control: Control, travel: f32) {
        if !self.focused {
            return;
        }
        let known = self.active.iter().position(|a| (a.device, a.control) == (device, control));
        let was_down = known.is_some_and(|at| self.active.swap_remove(at).down);
        let value = unit((unit(travel) - self.dead_zone) / (1.0 - self.dead_zone));
        let down = value > 0.0 && travel >= if was_down { RELEASE_BELOW } else { PRESS_AT };
        if value > 0.0 {
            self.active.push(Active { device, control, value, down });
        }
        self.refresh(true);
        if down && !was_down {
            self.coming.first_press.get_or_insert((device, control));
            self.admit(device, control);
        }
    }

    /// Reports that a gamepad is gone.
    pub fn disconnect(&mut self, pad: PadId) {
        self.active.retain(|active| active.device != Device::Pad(pad));
        for (player, seat) in Player::ALL.into_iter().zip(&mut self.seats) {
            if seat.pad.take_if(|&mut other| other == pad).is_some() {
                seat.lost_pad = true;
                self.coming.changes.push(SeatChange::PadLost(player));
            }
        }
        self.refresh(false);
    }

    /// Reports whether the game has the focus. Losing it releases everything, since the real
    /// releases will go elsewhere, and controls are ignored until it returns.
    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.active.clear();
            self.refresh(false);
        }
    }

    fn refresh(&mut self, by_hand: bool) {
        for seat in &mut self.seats {
            seat.refresh(&self.active, by_hand);
        }
    }

    /// Seats whoever pressed this control, if it is the join action's.
    fn admit(&mut self, device: Device, control: Control) {
        let Some(action) = &self.join_action else { return };
        let is_bound =
            |it: &PlayerInput<A>| it.bindings.controls(action.clone()).contains(&control);
        let mut bound = Player::ALL.into_iter().zip(&self.seats).filter(|(_, it)| is_bound(it));
        let chosen = match device {
            Device::Pad(pad) if !self.seats.iter().any(|seat| seat.owns(device)) => {
                let padless = bound.filter(|(_, seat)| seat.pad.is_none());
                let first = padless.min_by_key(|(_, seat)| (!seat.lost_pad, seat.joined));
                first.map(|(player, _)| player).inspect(|&player| self.assign_pad(player, pad))
            }
            _ => {
                bound.find(|(_, seat)| !seat.joined && seat.owns(device)).map(|(player, _)| player)
            }
        };
        if let Some(player) = chosen {
            self.join(player);
        }
    }
}

/// Holds a number between 0 and 1; NaN becomes 0.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
