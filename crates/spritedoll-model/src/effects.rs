use crate::Color;
use serde::{Deserialize, Serialize};

/// What is done to a character as one image, after its layers are flattened.
///
/// They apply in this order: outline, tint, silhouette, flash, opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[repr(align(8))]
#[must_use]
pub struct Effects {
    outline: Option<Outline>,
    tint: Color,
    silhouette: Option<Color>,
    flash: (Color, u8),
    opacity: u8,
}

impl Effects {
    /// No effect.
    pub const NONE: Self = Self {
        outline: None,
        tint: Color::WHITE,
        silhouette: None,
        flash: (Color::WHITE, 0),
        opacity: 255,
    };

    /// Draws a line round the figure.
    pub fn with_outline(self, outline: impl Into<Option<Outline>>) -> Self {
        Self { outline: outline.into(), ..self }
    }

    /// Multiplies every pixel by a colour.
    pub const fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Paints every pixel one colour, keeping its alpha.
    pub fn with_silhouette(self, color: impl Into<Option<Color>>) -> Self {
        Self { silhouette: color.into(), ..self }
    }

    /// Moves every pixel `amount`/255 of the way to a colour.
    pub const fn with_flash(self, color: Color, amount: u8) -> Self {
        Self { flash: (if amount == 0 { Color::WHITE } else { color }, amount), ..self }
    }

    /// Fades the figure: 0 is invisible and 255 solid.
    pub const fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// The outline.
    pub const fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// The tint.
    pub const fn tint(&self) -> Color {
        self.tint
    }

    /// The silhouette's colour.
    pub const fn silhouette(&self) -> Option<Color> {
        self.silhouette
    }

    /// The flash's colour and amount.
    pub const fn flash(&self) -> (Color, u8) {
        self.flash
    }

    /// The opacity.
    pub const fn opacity(&self) -> u8 {
        self.opacity
    }
}

impl Default for Effects {
    fn default() -> Self {
        Self::NONE
    }
}

/// A one-pixel line round a whole figure, never between its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Outline {
    color: Color,
    diagonals: bool,
}

impl Outline {
    /// A black line.
    pub const BLACK: Self = Self::new(Color::BLACK);

    /// A line of this colour.
    pub const fn new(color: Color) -> Self {
        Self { color, diagonals: false }
    }

    /// Whether an outline derived from alpha also fills the pixels that touch only at a corner.
    pub const fn with_diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// The colour.
    pub const fn color(&self) -> Color {
        self.color
    }

    /// Whether corners are filled.
    pub const fn diagonals(&self) -> bool {
        self.diagonals
    }
}
