//! The definition of a pack, as plain data. Manifests, bundles and code all produce this.
//!
//! Start each struct from its `new` or `default` and set fields, in place or through [`With`].

mod art;
mod choices;
mod companions;
mod dyes;
mod faces;
mod image_path;
pub(crate) mod maps;
mod motion;
mod wardrobe;

pub use art::{Art, CellRef, Cut, Frames, Grid, Image, OutlineMask, Recoloring, Region, Sheet};
pub use choices::{Choices, Pool, Scheme};
pub use companions::Companions;
pub use dyes::{Channel, LayerChannel, Paint, Palette, PaletteEntry};
pub use faces::{Expression, SlotClock};
pub use image_path::ImagePath;
pub use maps::{DisplacementMap, MapFile};
pub use motion::{
    Action, AnimationTemplate, Direction, DirectionPlayback, FrameEvent, Mark, Mode, Playback,
    Timing, Track,
};
pub use wardrobe::{
    Blend, CharacterTemplate, Depth, DepthRule, Gap, Item, ItemLayer, Mask, MissingFrames, Slot,
    Substitute, Trait, TraitValue,
};

use crate::{Color, Name, Rect};
use serde::{Deserialize, Serialize};

/// A game's own values, which spritedoll carries and never reads.
pub type Properties = serde_json::Map<String, serde_json::Value>;

/// Everything in a pack but its pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PackDef {
    /// The pack's name.
    pub name: String,
    /// The ways a character can face. With none, the pack gets one, named `down`.
    pub directions: Vec<Direction>,
    /// Parameters that select art. Earlier traits matter more when art has to fall back.
    pub traits: Vec<Trait>,
    /// Palettes.
    pub palettes: Vec<Palette>,
    /// Dye inputs.
    pub channels: Vec<Channel>,
    /// What characters do.
    pub actions: Vec<Action>,
    /// Places to wear things. At equal depth, later slots are in front.
    pub slots: Vec<Slot>,
    /// What can be worn.
    pub items: Vec<Item>,
    /// Sockets, hit boxes and the placements of parts.
    pub tracks: Vec<Track>,
    /// Shared characters.
    pub templates: Vec<CharacterTemplate>,
    /// The looks of plain entities.
    pub animations: Vec<AnimationTemplate>,
    /// Images, which sheets refer to by position.
    pub images: Vec<Image>,
    /// Images cut into cells, which art refers to by position.
    pub sheets: Vec<Sheet>,
    /// Authors and licences, which images refer to by position.
    pub credits: Vec<Credit>,
    /// How portraits and icons are taken.
    pub portrait: Portrait,
    /// Clocks that slots follow apart from the action. Where two show an item, the later wins.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<SlotClock>,
    /// What faces can show, whatever is worn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expressions: Vec<Expression>,
    /// The maps that some of its art was made through, kept so that a mod's art can follow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<DisplacementMap>,
    /// If the maps combine in too many ways to make all: the most traits that bend one slot at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maps_at_once: Option<u8>,
    /// For a mod: the things that it holds only because its own refer to them. They stay as the
    /// game has them when it is [laid over](crate::Pack::with_mod) that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited: Vec<Name>,
}

/// What is left at its default is not written, so that a bundle with nothing new stays as it was.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl PackDef {
    /// Adds an image and a sheet that cuts it, and returns the sheet's position.
    pub fn add_sheet(&mut self, image: Image, cut: Cut) -> u32 {
        self.images.push(image);
        self.sheets.push(Sheet::new(self.images.len() as u32 - 1, cut));
        self.sheets.len() as u32 - 1
    }

    /// The channel of this name, or of this earlier name.
    pub fn channel(&self, name: &Name) -> Option<&Channel> {
        self.channels.iter().find(|it| it.name == *name || it.aliases.contains(name))
    }

    /// A layer's channels, each with the colours that the layer is drawn in.
    pub fn sources<'a>(
        &'a self,
        layer: &'a ItemLayer,
    ) -> impl Iterator<Item = (&'a Channel, &'a [Color])> {
        layer.channels.iter().filter_map(|used| {
            let channel = self.channel(&used.channel)?;
            Some((channel, &used.source.as_ref().unwrap_or(&channel.source)[..]))
        })
    }

    /// If a cell is filled in rather than drawn: the frame that it shows, in words.
    pub fn filled_from(&self, cell: CellRef) -> Option<&str> {
        let Cut::Regions(regions) = &self.sheets.get(cell.sheet as usize)?.cut else { return None };
        regions.get(cell.cell as usize)?.filled_from.as_deref()
    }
}

/// Who made some images, and on what terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Credit {
    /// The authors.
    pub authors: Vec<String>,
    /// The licences, of which a user may choose any one.
    pub licenses: Vec<String>,
    /// Where the art was published.
    pub urls: Vec<String>,
    /// Anything else that the credit must say.
    pub notes: String,
}

/// The pose and crop of a portrait.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Portrait {
    /// By default `idle`, or else the first action.
    pub action: Option<Name>,
    /// By default the one that faces the viewer.
    pub direction: Option<Name>,
    /// The frame.
    pub frame: u16,
    /// The crop, from the character's origin. By default, all that is drawn.
    pub rect: Option<Rect>,
}

/// Sets fields within an expression: `Slot::new("hat").with(|slot| slot.required = true)`.
pub trait With: Sized {
    /// Applies `change` and returns the value.
    #[must_use]
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

macro_rules! with {
    ($($name:ty),*) => { $(impl With for $name {})* };
}

with!(Action, AnimationTemplate, Art, Channel, CharacterTemplate, Choices, Credit, Depth);
with!(DepthRule, Direction, Gap, Grid, Image, Item, ItemLayer, LayerChannel, Mark, Mask);
with!(PackDef, Palette, PaletteEntry, Playback, Portrait, Recoloring, Region, Scheme, Sheet);
with!(Expression, SlotClock);
with!(Slot, Substitute, Track, Trait, TraitValue, crate::CharacterState, crate::Worn);
