//! Players' actions, from events fed in by hand.

use serde::{Deserialize, Serialize};
use spritedoll_input::Control::*;
use spritedoll_input::Device::{Keyboard, Pad};
use spritedoll_input::{Bindings, Input, PadId, Player, SeatChange};

use Action::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
}

fn game() -> Input<Action> {
    let mut input = Input::new().with_join_action(Jump);
    let first =
        Bindings::new().with(Jump, [Space, KeyF, PadSouth]).with(Right, [KeyD, LeftStickRight]);
    input.set_bindings(Player::One, first.with(Down, [KeyS]));
    input.set_bindings(Player::Two, Bindings::new().with(Jump, [Enter, PadSouth]));
    input.join(Player::One);
    input.begin_frame();
    input
}

/// Begins a frame, and gives held, presses and released.
fn next(input: &mut Input<Action>, player: Player, action: Action) -> (bool, u32, bool) {
    input.begin_frame();
    let player = input.player(player);
    (player.held(action), player.presses(action), player.released(action))
}

#[test]
fn a_press_lasts_one_frame_and_key_repeat_is_not_another() {
    let mut input = game();
    input.press(Keyboard, Space);
    assert!(!input.player(Player::One).held(Jump), "answers hold still within a frame");
    assert_eq!(next(&mut input, Player::One, Jump), (true, 1, false));
    input.press(Keyboard, Space);
    assert_eq!(next(&mut input, Player::One, Jump), (true, 0, false));
    input.release(Keyboard, Space);
    assert_eq!(next(&mut input, Player::One, Jump), (false, 0, true));
    assert_eq!(next(&mut input, Player::One, Jump), (false, 0, false));
}

#[test]
fn no_tap_is_lost_between_frames() {
    let mut input = game();
    for _ in 0..2 {
        input.press(Keyboard, KeyD);
        input.release(Keyboard, KeyD);
    }
    assert_eq!(next(&mut input, Player::One, Right), (true, 2, true));
    assert_eq!(input.player(Player::One).direction(Left, Right, Up, Down), [1.0, 0.0]);
    assert_eq!(next(&mut input, Player::One, Right), (false, 0, false));
}

#[test]
fn an_action_is_held_until_its_last_control_is_released() {
    let mut input = game();
    input.press(Keyboard, Space);
    input.press(Keyboard, KeyF);
    input.release(Keyboard, Space);
    assert_eq!(next(&mut input, Player::One, Jump), (true, 1, false));
}

#[test]
fn diagonals_are_no_faster() {
    let mut input = game();
    input.press(Keyboard, KeyD);
    input.press(Keyboard, KeyS);
    input.begin_frame();
    let [x, y] = input.player(Player::One).direction(Left, Right, Up, Down);
    assert!(x == y && (x.hypot(y) - 1.0).abs() < 1e-6);
}

#[test]
fn losing_focus_releases_everything() {
    let mut input = game();
    input.press(Keyboard, Space);
    input.begin_frame();
    input.set_focused(false);
    input.press(Keyboard, KeyF);
    assert_eq!(next(&mut input, Player::One, Jump), (false, 0, true));
    input.set_focused(true);
    input.press(Keyboard, Space);
    assert_eq!(next(&mut input, Player::One, Jump), (true, 1, false));
}

#[test]
fn a_player_joins_without_jumping_and_leaves_with_nothing_held() {
    let mut input = game();
    input.press(Keyboard, Enter);
    assert_eq!(next(&mut input, Player::Two, Jump), (true, 0, false));
    assert_eq!(input.changes(), [SeatChange::Joined(Player::Two)]);
    assert!(!input.player(Player::One).held(Jump));
    input.leave(Player::Two);
    assert_eq!(next(&mut input, Player::Two, Jump), (false, 0, true));
    assert_eq!(input.changes(), [SeatChange::Left(Player::Two)]);
    assert_eq!(input.players().count(), 1);
}

#[test]
fn a_pad_serves_one_player_and_a_lost_one_is_replaced_first() {
    let mut input = game();
    input.assign_pad(Player::One, PadId(7));
    input.press(Pad(PadId(7)), PadSouth);
    assert_eq!(next(&mut input, Player::One, Jump), (true, 1, false));
    assert!(!input.player(Player::Two).is_joined());
    input.disconnect(PadId(7));
    assert_eq!(next(&mut input, Player::One, Jump), (false, 0, true));
    assert_eq!(input.changes(), [SeatChange::PadLost(Player::One)]);
    for pad in [8, 9, 10] {
        input.press(Pad(PadId(pad)), PadSouth);
    }
    let pads = Vec::from_iter(input.players().map(|(_, player)| player.pad()));
    assert_eq!(pads, [Some(PadId(8)), Some(PadId(9))]);
}

#[test]
fn a_stick_has_a_dead_zone_and_does_not_chatter() {
    let mut input = game();
    input.assign_pad(Player::One, PadId(0));
    let mut push = |travels: &[f32]| {
        travels.iter().for_each(|&travel| input.set_value(Pad(PadId(0)), LeftStickRight, travel));
        (next(&mut input, Player::One, Right).1, input.player(Player::One).value(Right))
    };
    assert_eq!(push(&[f32::NAN, 0.15]), (0, 0.0));
    assert_eq!(push(&[0.51, 0.49, 0.52, 0.48, 7.0]), (1, 1.0));
}

#[test]
fn rebinding_moves_a_key_keeps_the_pad_and_fires_nothing() {
    let mut input = game();
    input.press(Keyboard, KeyD);
    input.begin_frame();
    let (_, key) = input.first_press().unwrap();
    input.rebind(Player::One, Jump, key);
    assert_eq!(next(&mut input, Player::One, Jump).1, 0);
    let bindings = input.player(Player::One).bindings();
    assert_eq!(bindings.controls(Jump), [PadSouth, KeyD]);
    assert_eq!(bindings.controls(Right), [LeftStickRight]);
}

#[test]
fn bindings_are_saved_by_name_and_read_as_people_type_them() {
    let bindings = Bindings::new().with(Up, [KeyW, ArrowUp, Digit1, PadUp]);
    let read = serde_json::from_str::<Bindings<Action>>;
    assert_eq!(
        serde_json::to_string(&bindings).unwrap(),
        r#"{"Up":["KeyW","ArrowUp","Digit1","PadUp"]}"#
    );
    assert_eq!(read(r#"{"Up":["w","UP","1","padup"]}"#).unwrap(), bindings);
    let error = read(r#"{"Up":["Sapce"]}"#).unwrap_err().to_string();
    assert!(error.contains("\"Sapce\"") && error.contains("\"Space\""), "{error}");
}
