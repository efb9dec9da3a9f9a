//! The pictures that a game lights a figure by.

use crate::internal::{LayerExt, PackExt};
use crate::{Color, Effects, Layer, Outline, Pack};

/// A picture of a figure that holds something other than its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightMap {
    /// Which way each pixel faces: red is rightward, green upward and blue toward the viewer.
    Normal,
    /// The light that each pixel gives off.
    Emission,
}

impl LightMap {
    /// Both maps.
    pub const ALL: [Self; 2] = [Self::Normal, Self::Emission];

    /// What art shows that has no such map: flat, or dark.
    pub const fn blank(self) -> Color {
        match self {
            Self::Normal => Color::hex(0x80_80FF),
            Self::Emission => Color::BLACK,
        }
    }

    /// The bits of a pixel that are inverted when its layer is flipped so.
    pub const fn inverted_by(self, [x, y]: [bool; 2]) -> u32 {
        match self {
            Self::Normal => (x as u32 * 0xFF_0000) | (y as u32 * 0xFF00),
            Self::Emission => 0,
        }
    }

    /// A layer that draws this map in place of its colours.
    #[must_use]
    pub fn layer(self, layer: Layer) -> Layer {
        layer.showing(self)
    }

    /// Whether a layer's art has this map.
    pub fn is_on(self, pack: &Pack, layer: &Layer) -> bool {
        let sheet = pack.compiled().sheets.get(layer.sheet().index());
        sheet.is_some_and(|it| it.sheet.companions.map(self).is_some())
    }

    /// The effects for this map: the same shape and opacity, and no colour.
    pub fn effects(self, effects: &Effects) -> Effects {
        let blank = |it: Outline| Outline::new(self.blank()).with_diagonals(it.diagonals());
        Effects::NONE.with_outline(effects.outline().map(blank)).with_opacity(effects.opacity())
    }
}

impl Pack {
    /// Whether any of its art has a map.
    pub fn has_map(&self, map: LightMap) -> bool {
        self.compiled().has_maps[map as usize]
    }

    /// The maps that some of its art has.
    pub fn light_maps(&self) -> impl Iterator<Item = LightMap> + Clone {
        LightMap::ALL.into_iter().filter(|&map| self.has_map(map))
    }
}
