use super::{Art, Image, PackDef};
use crate::Name;
use serde::{Deserialize, Serialize};

/// A map that one value of a trait wears some slots through. Loading a manifest makes the art.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DisplacementMap {
    /// The trait.
    pub name: Name,
    /// Its value.
    pub value: Name,
    /// The slots.
    pub slots: Vec<Name>,
    /// The map's cells, which are chosen among as any layer's are.
    pub art: Vec<Art>,
}

/// The file of a displacement map, which is credited apart from the art that it bends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapFile {
    /// The file, as credits show it.
    pub path: String,
    /// Positions in the pack's credits.
    pub credits: Vec<u32>,
}

/// The trait value that an image of a bundle of version 3 or earlier was displaced for. Those do not
/// list their maps, so only the name of its picture tells: `VALUE NUMBER`.
pub fn displaced_in_version_3<'a>(def: &'a PackDef, image: &Image) -> Option<&'a Name> {
    let (value, number) = image.path.picture()?.rsplit_once(' ')?;
    let mut values = def.traits.iter().flat_map(|it| &it.values).map(|it| &it.name);
    values.find(|it| it.as_str() == value && image.maps.is_empty() && number.parse::<u32>().is_ok())
}
