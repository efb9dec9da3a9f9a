//! Compiles a definition into tables, with its names turned into positions. That is also what
//! validates a pack.
#![allow(missing_docs, reason = "fields mirror the documented ones in `def`")]

mod choices;
mod clips;
mod dyes;
mod faces;
mod items;
mod names;
mod report;
mod sheets;
mod table;
mod tracks;
mod wardrobe;

pub use choices::{CompiledChoices, CompiledPool, is_pool_pattern, pool_key_finds};
pub use clips::{CompiledClip, CompiledDirection, Link};
pub(crate) use dyes::PAINTED;
pub use dyes::{CompiledChannel, CompiledDye, CompiledPaint, DyeChannel, Dyes};
pub use faces::{CompiledClock, Faces, SlotShows, StandIn};
pub use items::{CompiledArt, CompiledDepth, CompiledLayer, ItemArt};
pub use names::Names;
pub use sheets::CompiledSheet;
pub use table::{Body, Choice, Moment, Table};
pub use tracks::{CompiledTrack, Tracks};
pub use wardrobe::{CompiledItem, CompiledSlot, CompiledTrait};

use crate::def::PackDef;
use crate::{Kind, LightMap, PixelSource, Problem, Rect};
use report::Report;

/// A pack's tables. Each list is in the order of its definition.
#[derive(Debug, Default)]
pub struct Compiled {
    pub direction_names: Names,
    pub trait_names: Names,
    pub palette_names: Names,
    pub channel_names: Names,
    pub action_names: Names,
    pub animation_names: Names,
    pub slot_names: Names,
    pub item_names: Names,
    pub template_names: Names,
    pub clock_names: Names,
    pub expression_names: Names,

    pub directions: Vec<CompiledDirection>,
    pub traits: Vec<CompiledTrait>,
    pub entry_names: Vec<Names>,
    /// For each palette, its entries.
    pub paints: Vec<Vec<CompiledPaint>>,
    /// The colours of every ramp.
    pub ramps: Vec<u32>,
    pub channels: Vec<CompiledChannel>,
    /// The channels of each dyed layer, those that claim every colour last.
    dye_sets: Vec<Vec<DyeChannel>>,
    /// Of each image's pixels.
    versions: Vec<u64>,
    /// The definition's sheets, then those of its animations.
    pub sheets: Vec<CompiledSheet>,
    /// Actions, then animations.
    pub clips: Vec<CompiledClip>,
    pub default_action: usize,
    pub tracks: Tracks,
    pub slots: Vec<CompiledSlot>,
    pub items: Vec<CompiledItem>,
    pub item_art: Vec<ItemArt>,
    /// For each template, what it chooses among if it is a faction.
    pub choices: Vec<Option<CompiledChoices>>,
    pub faces: Faces,
    /// Whether any item chooses a clip.
    pub has_plays: bool,
    /// Whether any sheet has each [`LightMap`].
    pub has_maps: [bool; 2],
    pub character_bounds: Rect,
    pub animation_bounds: Rect,
}

impl Compiled {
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
            ("expressions", def.expressions.len()),
        ] {
            report.at_most(what, count, crate::limits::COUNT);
        }
        report.finish()?;

        let versions = def.images.iter().map(|image| source.version(image)).collect();
        let mut compiled = Self { versions, ..Self::default() };
        compiled.add_names(def, report);
        compiled.add_directions(def, report);
        compiled.add_traits(def, report);
        compiled.add_dyes(def, report);
        compiled.add_sheets(def, report);
        compiled.add_actions(def, report);
        compiled.add_animations(def, report);
        compiled.has_maps = LightMap::ALL
            .map(|map| compiled.sheets.iter().any(|it| it.sheet.companions.map(map).is_some()));
        compiled.tracks = compiled.build_tracks(&def.tracks, false, report);
        compiled.add_slots(def, report);
        compiled.add_items(def, report);
        compiled.add_item_art(def, report);
        compiled.add_faces(def, report);
        compiled.check_templates(def, report);
        compiled.add_choices(def, report);
        report.finish().map(|()| compiled)
    }

    /// The layers and tracks that an item shows, which for a preset are another item's.
    #[inline]
    pub fn art_of(&self, item: usize) -> &ItemArt {
        &self.item_art[self.items[item].art as usize]
    }
}
