use crate::{Color, Dye, Name};
use serde::{Deserialize, Serialize};

/// The dyes that a channel can take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Palette {
    /// The name.
    pub name: Name,
    /// The entries.
    pub entries: Vec<PaletteEntry>,
}

impl Palette {
    /// A palette of these entries.
    pub fn new(name: impl Into<Name>, entries: impl IntoIterator<Item = PaletteEntry>) -> Self {
        Self { name: name.into(), entries: entries.into_iter().collect() }
    }

    /// The sturdiest way to refer to an entry: its name if it has one, else its position.
    pub fn dye(&self, index: usize) -> Dye {
        let name = self.entries.get(index).and_then(|entry| entry.name.clone());
        name.map_or(Dye::Index(index as u32), Dye::Name)
    }
}

/// One dye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PaletteEntry {
    /// The name, which saves hold in place of the position.
    pub name: Option<Name>,
    /// Earlier names, which still find it.
    pub aliases: Vec<Name>,
    /// What it does to art.
    pub paint: Paint,
    /// Its share of random characters; 1 by default.
    pub weight: Option<u32>,
}

impl PaletteEntry {
    /// A named entry.
    pub fn new(name: impl Into<Name>, paint: impl Into<Paint>) -> Self {
        Self { name: Some(name.into()), ..Self::unnamed(paint) }
    }

    /// An entry known only by its position.
    pub fn unnamed(paint: impl Into<Paint>) -> Self {
        Self { paint: paint.into(), ..Self::default() }
    }
}

/// What a dye does to art.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Paint {
    /// Multiplies the channel's source colours; with no source, all that other channels leave.
    Color(Color),
    /// Replaces each of the channel's source colours by the one at the same position.
    Ramp(Vec<Color>),
}

impl Paint {
    /// The colour, or the ramp's colours.
    pub fn colors(&self) -> &[Color] {
        match self {
            Self::Color(color) => std::slice::from_ref(color),
            Self::Ramp(colors) => colors,
        }
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::Color(Color::WHITE)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl From<Vec<Color>> for Paint {
    fn from(ramp: Vec<Color>) -> Self {
        Self::Ramp(ramp)
    }
}

/// A named dye input, such as skin or trim.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Channel {
    /// The name.
    pub name: Name,
    /// Earlier names, which still find it.
    pub aliases: Vec<Name>,
    /// The palette that its dyes come from.
    pub palette: Name,
    /// The colours that the art is drawn in. Empty for greyscale art that is dyed throughout.
    pub source: Vec<Color>,
    /// The dye when nothing gives one. Without it the art stays as drawn.
    pub default: Option<Dye>,
    /// Whether random characters dye each item apart, as for cloth, rather than all alike, as for skin.
    pub per_item: bool,
    /// Whether it also takes colours that are not in its palette. Where it swaps ramps, such a
    /// colour becomes [one like the source](Color::ramp_like); otherwise it multiplies.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub any_color: bool,
    /// How far off a source colour, in each of red, green and blue, a pixel may be and still count
    /// as it. Such pixels are repainted as the art is read.
    #[serde(skip_serializing_if = "super::is_default")]
    pub tolerance: u8,
    /// Whether it maps each pixel's brightness through a gradient, rather than swap exact colours.
    #[serde(skip_serializing_if = "super::is_default")]
    pub painted: bool,
    /// The colour of its region in dye masks. Without one it takes their red, green or blue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask_color: Option<Color>,
    /// Another channel. Unless this one is dyed itself, it takes the dye that has the name of that one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<Name>,
}

impl Channel {
    /// A channel bound to a palette.
    pub fn new(name: impl Into<Name>, palette: impl Into<Name>) -> Self {
        Self { name: name.into(), palette: palette.into(), ..Self::default() }
    }
}

/// A channel as one layer uses it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LayerChannel {
    /// The channel.
    pub channel: Name,
    /// This layer's own source colours, in place of the channel's.
    pub source: Option<Vec<Color>>,
}

impl LayerChannel {
    /// The channel, with its own source colours.
    pub fn new(channel: impl Into<Name>) -> Self {
        Self { channel: channel.into(), source: None }
    }
}
