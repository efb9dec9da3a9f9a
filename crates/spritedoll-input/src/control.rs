use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Where a control is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard, which all players share.
    Keyboard,
    /// A gamepad, which belongs to one player at most.
    Pad(PadId),
}

/// Tells gamepads apart while they are connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PadId(pub usize);

macro_rules! controls {
    (keys: $($key:ident)*; pad: $($pad:ident)*;) => {
        /// A key, a gamepad button, or one direction of a stick.
        ///
        /// Keys are physical positions, named as in a browser's `KeyboardEvent.code`: `KeyW` is
        /// above `KeyS` whatever its cap says. A control is saved as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names are the documentation")]
        pub enum Control { $($key,)* $($pad,)* }

        impl Control {
            const NAMED: &[(&str, Self)] =
                &[$((stringify!($key), Self::$key),)* $((stringify!($pad), Self::$pad),)*];

            /// Whether it is on a keyboard, rather than a gamepad.
            pub const fn is_key(self) -> bool {
                matches!(self, $(Self::$key)|*)
            }

            /// The control for one of winit's physical keys.
            #[cfg(feature = "winit")]
            pub fn from_key_code(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(winit::keyboard::KeyCode::$key => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

controls! {
    keys:
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
        KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown Insert Delete
        Space Enter Escape Tab Backspace CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        IntlBackslash IntlRo IntlYen
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter;
    pad:
        PadSouth PadEast PadWest PadNorth PadUp PadDown PadLeft PadRight PadSelect PadStart PadMode
        LeftBumper RightBumper LeftTrigger RightTrigger LeftStickPress RightStickPress
        LeftStickUp LeftStickDown LeftStickLeft LeftStickRight
        RightStickUp RightStickDown RightStickLeft RightStickRight;
}

impl Control {
    /// Its name, such as `KeyW` or `PadSouth`.
    pub const fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case, and takes `W` for `KeyW`, `1` for `Digit1` and `Up` for `ArrowUp`.
impl FromStr for Control {
    type Err = UnknownControl;

    fn from_str(text: &str) -> Result<Self, UnknownControl> {
        let matches = |name: &str| {
            let mut spellings =
                ["", "Key", "Digit", "Arrow"].iter().filter_map(|p| name.strip_prefix(p));
            spellings.any(|spelling| spelling.eq_ignore_ascii_case(text.trim()))
        };
        let found = Self::NAMED.iter().find(|(name, _)| matches(name));
        let unknown = || UnknownControl(text.chars().take(64).collect());
        found.map(|&(_, control)| control).ok_or_else(unknown)
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A name that no [`Control`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownControl(String);

impl fmt::Display for UnknownControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let typed = self.0.to_lowercase();
        let names = Control::NAMED.iter().map(|&(name, _)| name);
        let nearest = names.min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &typed));
        let (name, nearest) = (&self.0, nearest.unwrap_or_default());
        write!(f, "no key or gamepad control is named {name:?}; the nearest is {nearest:?}")
    }
}

impl std::error::Error for UnknownControl {}
