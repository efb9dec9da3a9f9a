use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

/// An opaque 8-bit sRGB colour. Parses from `#abc` or `#AABBCC`, with or without the `#`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(u32);

impl Color {
    /// Black.
    pub const BLACK: Self = Self(0);
    /// White, which as a tint changes nothing.
    pub const WHITE: Self = Self(0xFF_FFFF);

    /// A colour from its channels.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// A colour from `0xRRGGBB`. The top byte is ignored.
    pub const fn hex(rgb: u32) -> Self {
        Self(rgb & 0xFF_FFFF)
    }

    /// Red, green and blue.
    pub const fn to_array(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// `0x00RRGGBB`.
    pub const fn to_hex(self) -> u32 {
        self.0
    }
}

impl From<[u8; 3]> for Color {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::rgb(red, green, blue)
    }
}

/// Text that is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an opaque colour; write it as #abc or #aabbcc")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let trimmed = text.trim();
        let digits = trimmed.strip_prefix('#').unwrap_or(trimmed);
        let value = digits.chars().try_fold(0u32, |all, c| Some(all << 4 | c.to_digit(16)?));
        let doubled = |rgb: u32| ((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | rgb & 0xF) * 0x11;
        match (digits.len(), value) {
            (3, Some(rgb)) => Ok(Self(doubled(rgb))),
            (4, Some(rgba)) if rgba & 0xF == 0xF => Ok(Self(doubled(rgba >> 4))),
            (6, Some(rgb)) => Ok(Self(rgb)),
            (8, Some(rgba)) if rgba & 0xFF == 0xFF => Ok(Self(rgba >> 8)),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
