//! A definition with its names turned into positions. Building it is what validates a pack.
//!
//! Shared by the spritedoll crates; not public API.
#![allow(missing_docs, reason = "fields mirror the documented ones in `def`")]

mod clips;
mod dyes;
mod items;
mod names;
mod report;
mod sheets;
mod table;
mod tracks;
mod wardrobe;

pub use clips::{ClipIndex, DirectionIndex, Link};
pub use dyes::{ChannelIndex, DyeChannel, Dyes, NO_ENTRY, PaintIndex};
pub use items::{ArtIndex, DepthIndex, ItemArt, LayerIndex};
pub use names::Names;
pub use sheets::SheetIndex;
pub use table::{Body, Choice, Table};
pub use tracks::{TrackIndex, Tracks};
pub use wardrobe::{ItemIndex, SlotIndex, TraitIndex};

use crate::def::PackDef;
use crate::{Kind, PixelSource, Problem, Rect};
use report::Report;

#[derive(Debug, Default)]
pub struct Index {
    pub direction_names: Names,
    pub trait_names: Names,
    pub palettes: Names,
    pub channel_names: Names,
    pub action_names: Names,
    pub animation_names: Names,
    pub slot_names: Names,
    pub item_names: Names,
    pub template_names: Names,

    pub directions: Vec<DirectionIndex>,
    pub traits: Vec<TraitIndex>,
    pub entry_names: Vec<Names>,
    /// For each palette, its entries.
    pub paints: Vec<Vec<PaintIndex>>,
    pub largest_palette: usize,
    /// The colours of every ramp.
    pub ramps: Vec<u32>,
    pub channels: Vec<ChannelIndex>,
    /// The channels of each dyed layer, those that claim every colour last.
    pub dye_sets: Vec<Vec<DyeChannel>>,
    /// The definition's sheets, then those of its animations.
    pub sheets: Vec<SheetIndex>,
    /// Actions, then animations.
    pub clips: Vec<ClipIndex>,
    pub default_action: usize,
    pub tracks: Tracks,
    pub slots: Vec<SlotIndex>,
    pub items: Vec<ItemIndex>,
    pub item_art: Vec<ItemArt>,
    /// Whether any item chooses a clip.
    pub has_plays: bool,
    pub character_bounds: Rect,
    pub animation_bounds: Rect,
}

impl Index {
    pub(crate) fn new(def: &PackDef, source: &dyn PixelSource) -> Result<Self, Vec<Problem>> {
        let report = &mut Report::default();
        report.about(Kind::Pack, &def.name.as_str().into());
        report.at_most("traits", def.traits.len(), crate::limits::TRAITS);
        for (what, count) in [
            ("directions", def.directions.len()),
            ("palettes", def.palettes.len()),
            ("channels", def.channels.len()),
            ("actions", def.actions.len()),
            ("animations", def.animations.len()),
            ("slots", def.slots.len()),
        ] {
            report.at_most(what, count, crate::limits::COUNT);
        }
        report.finish()?;

        let mut index = Self::default();
        index.add_names(def, report);
        index.add_directions(def, report);
        index.add_traits(def, report);
        index.add_dyes(def, report);
        index.add_sheets(def, source, report);
        index.add_actions(def, report);
        index.add_animations(def, source, report);
        index.tracks = index.build_tracks(&def.tracks, false, report);
        index.add_slots(def, report);
        index.add_items(def, report);
        index.add_item_art(def, report);
        index.check_templates(def, report);
        report.finish().map(|()| index)
    }

    /// The layers and tracks that an item shows, which for a preset are another item's.
    #[inline]
    pub fn art_of(&self, item: usize) -> &ItemArt {
        &self.item_art[self.items[item].art as usize]
    }
}
