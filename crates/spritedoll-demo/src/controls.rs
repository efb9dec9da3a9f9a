use spritedoll_input::Control::*;
use spritedoll_input::{Bindings, Input, Player};

/// What a key or button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the help panel describes them")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Attack,
    Wardrobe,
    Shuffle,
    Ride,
    Leave,
    Outlines,
    CameraZone,
    Exploded,
    Atlas,
    Method,
    Fewer,
    More,
    Zoom,
    Save,
    Load,
    Help,
    Quit,
}

/// Two players on the keyboard. Gamepads bring in two more, and then go to the first two.
pub(crate) fn input() -> Input<Action> {
    use Action::*;
    let pad = Bindings::new()
        .with(Left, [PadLeft, LeftStickLeft])
        .with(Right, [PadRight, LeftStickRight])
        .with(Up, [PadUp, LeftStickUp])
        .with(Down, [PadDown, LeftStickDown])
        .with(Attack, [PadSouth])
        .with(Wardrobe, [PadNorth])
        .with(Shuffle, [PadWest])
        .with(Ride, [PadEast]);
    let with_keys = |keys: [_; 8]| {
        let own = [Up, Left, Down, Right, Attack, Wardrobe, Shuffle, Ride].into_iter().zip(keys);
        let mut bindings = pad.clone();
        own.for_each(|(action, key)| bindings.bind(action, key));
        bindings
    };
    // The keys that belong to nobody are the first player's, who never leaves.
    let first = with_keys([KeyW, KeyA, KeyS, KeyD, Space, KeyQ, KeyE, KeyF])
        .with(Outlines, [Digit1])
        .with(CameraZone, [Digit2])
        .with(Exploded, [Digit3])
        .with(Atlas, [Digit4])
        .with(Method, [Digit5])
        .with(Fewer, [Digit6])
        .with(More, [Digit7])
        .with(Zoom, [Digit8])
        .with(Save, [KeyK])
        .with(Load, [KeyL])
        .with(Help, [KeyH])
        .with(Quit, [Escape]);
    let second = with_keys([ArrowUp, ArrowLeft, ArrowDown, ArrowRight, Enter, KeyO, KeyP, KeyI]);
    let guest = pad.clone().with(Leave, [PadSelect]);

    let mut input = Input::new().with_join_action(Attack);
    for (player, bindings) in Player::ALL.into_iter().zip([first, second, guest.clone(), guest]) {
        input.set_bindings(player, bindings);
    }
    input.join(Player::One);
    input.join(Player::Two);
    input
}
