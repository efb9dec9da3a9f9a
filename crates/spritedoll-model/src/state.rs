use crate::{Color, Name, NameMap};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// What sets one character apart. Whatever it leaves out falls back to its template, then to the
/// pack's defaults.
///
/// It holds names and no reference to a pack, so it outlives any edit or reload. Names that the
/// pack lacks are kept and left undrawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CharacterState {
    /// The pack's template to fall back to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<Name>,
    /// The value of each trait.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub traits: NameMap<Name>,
    /// The dye of each channel.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub dyes: NameMap<Dye>,
    /// The items worn.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub wear: NameMap<Worn>,
    /// Slots kept empty, although the template or the pack would fill them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bare: Vec<Name>,
}

/// How one item is worn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Worn {
    /// Dyes for this item alone, by channel.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub dyes: NameMap<Dye>,
}

/// An entry of a palette, or a colour of the player's own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Dye {
    /// By position, from 0.
    Index(u32),
    /// By name. Digits that name no entry are read as a position, and `#3fa7d6` as that colour,
    /// on a channel that takes [any](crate::def::Channel::any_color).
    Name(Name),
}

impl Dye {
    /// The colour that it spells, if it does.
    pub fn color(&self) -> Option<Color> {
        match self {
            Self::Name(name) if name.starts_with('#') => name.parse().ok(),
            _ => None,
        }
    }
}

impl From<Color> for Dye {
    fn from(color: Color) -> Self {
        Self::Name(color.to_string().into())
    }
}

impl From<u32> for Dye {
    fn from(index: u32) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for Dye {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<Name> for Dye {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

impl From<&Name> for Dye {
    fn from(name: &Name) -> Self {
        Self::Name(name.clone())
    }
}

impl From<&Dye> for Dye {
    fn from(dye: &Dye) -> Self {
        dye.clone()
    }
}

impl fmt::Display for Dye {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Dye {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::{Error, Unexpected, Visitor};
        struct NameOrIndex;
        impl Visitor<'_> for NameOrIndex {
            type Value = Dye;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a palette entry, or its position from 0")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Dye, E> {
                Ok(name.into())
            }

            fn visit_u64<E: Error>(self, index: u64) -> Result<Dye, E> {
                let invalid = |_| E::invalid_value(Unexpected::Unsigned(index), &self);
                index.try_into().map(Dye::Index).map_err(invalid)
            }

            /// Some JSON writers, such as Godot's, know only fractional numbers.
            fn visit_f64<E: Error>(self, index: f64) -> Result<Dye, E> {
                let whole = (f64::from(index as u32) == index).then_some(Dye::Index(index as u32));
                whole.ok_or_else(|| E::invalid_value(Unexpected::Float(index), &self))
            }

            fn visit_i64<E: Error>(self, index: i64) -> Result<Dye, E> {
                let invalid = |_| E::invalid_value(Unexpected::Signed(index), &self);
                index.try_into().map(Dye::Index).map_err(invalid)
            }
        }
        deserializer.deserialize_any(NameOrIndex)
    }
}
