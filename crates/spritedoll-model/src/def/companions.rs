use crate::LightMap;
use serde::{Deserialize, Serialize};

/// Images that lie over a sheet's own, pixel for pixel, as positions in the pack's images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Companions {
    /// Says which of a layer's channels dyes each pixel, and how much.
    pub dye_mask: Option<u32>,
    /// Says which way each pixel faces.
    pub normal_map: Option<u32>,
    /// Says what light each pixel gives off.
    pub emission_map: Option<u32>,
}

impl Companions {
    /// The image of one of its maps.
    pub fn map(&self, map: LightMap) -> Option<u32> {
        match map {
            LightMap::Normal => self.normal_map,
            LightMap::Emission => self.emission_map,
        }
    }

    /// The dye mask, the normal map and the emission map.
    pub fn to_array(self) -> [Option<u32>; 3] {
        [self.dye_mask, self.normal_map, self.emission_map]
    }

    /// The same companions, at other positions.
    #[must_use]
    pub fn renumbered(self, mut image: impl FnMut(u32) -> u32) -> Self {
        self.to_array().map(|it| it.map(&mut image)).into()
    }
}

impl From<[Option<u32>; 3]> for Companions {
    fn from([dye_mask, normal_map, emission_map]: [Option<u32>; 3]) -> Self {
        Self { dye_mask, normal_map, emission_map }
    }
}
