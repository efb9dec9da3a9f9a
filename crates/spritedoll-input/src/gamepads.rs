use gilrs::{Axis, Button, EventType, Gilrs};

use crate::{Control, Device, Input, PadId};

impl<A: Clone + Ord> Input<A> {
    /// Takes every waiting event from gilrs. Call it just before [`begin_frame`](Self::begin_frame).
    pub fn poll_gamepads(&mut self, gilrs: &mut Gilrs) {
        while let Some(event) = gilrs.next_event() {
            self.handle_gamepad_event(&event);
        }
    }

    /// Takes one of gilrs's events, for games that read them too.
    pub fn handle_gamepad_event(&mut self, event: &gilrs::Event) {
        let pad = PadId(event.id.into());
        match event.event {
            // gilrs sends this with every press and release as well.
            EventType::ButtonChanged(button, travel, _) => {
                if let Some(control) = button_control(button) {
                    self.set_value(Device::Pad(pad), control, travel);
                }
            }
            EventType::AxisChanged(axis, position, _) => self.move_stick(pad, axis, position),
            EventType::Disconnected => self.disconnect(pad),
            _ => {}
        }
    }

    fn move_stick(&mut self, pad: PadId, axis: Axis, position: f32) {
        // In gilrs, y is positive upwards.
        let (negative, positive) = match axis {
            Axis::LeftStickX => (Control::LeftStickLeft, Control::LeftStickRight),
            Axis::LeftStickY => (Control::LeftStickDown, Control::LeftStickUp),
            Axis::RightStickX => (Control::RightStickLeft, Control::RightStickRight),
            Axis::RightStickY => (Control::RightStickDown, Control::RightStickUp),
            Axis::DPadX => (Control::PadLeft, Control::PadRight),
            Axis::DPadY => (Control::PadDown, Control::PadUp),
            _ => return,
        };
        self.set_value(Device::Pad(pad), negative, -position);
        self.set_value(Device::Pad(pad), positive, position);
    }
}

fn button_control(button: Button) -> Option<Control> {
    Some(match button {
        Button::South => Control::PadSouth,
        Button::East => Control::PadEast,
        Button::West => Control::PadWest,
        Button::North => Control::PadNorth,
        Button::DPadUp => Control::PadUp,
        Button::DPadDown => Control::PadDown,
        Button::DPadLeft => Control::PadLeft,
        Button::DPadRight => Control::PadRight,
        Button::Select => Control::PadSelect,
        Button::Start => Control::PadStart,
        Button::Mode => Control::PadMode,
        Button::LeftTrigger => Control::LeftBumper,
        Button::RightTrigger => Control::RightBumper,
        Button::LeftTrigger2 => Control::LeftTrigger,
        Button::RightTrigger2 => Control::RightTrigger,
        Button::LeftThumb => Control::LeftStickPress,
        Button::RightThumb => Control::RightStickPress,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bindings, Player};

    #[test]
    fn pushing_a_stick_away_moves_up_the_screen() {
        let mut input = Input::new();
        let bindings =
            Bindings::new().with('u', [Control::LeftStickUp]).with('d', [Control::LeftStickDown]);
        input.set_bindings(Player::One, bindings);
        input.join(Player::One);
        input.assign_pad(Player::One, PadId(0));
        for (position, y) in [(1.0, -1.0), (-1.0, 1.0), (0.1, 0.0)] {
            input.move_stick(PadId(0), Axis::LeftStickY, position);
            input.begin_frame();
            assert_eq!(input.player(Player::One).direction('l', 'r', 'u', 'd'), [0.0, y]);
        }
    }
}
