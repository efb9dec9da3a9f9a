use crate::compile::{Compiled, CompiledDye};
use crate::def::{self, PackDef, Paint};
use crate::internal::{ClipExt, PoseExt, settling_near_misses};
use crate::{Clip, Dye, Kind, Name, PackError, PixelSource, Pose, Problem, Rect, UnknownName};
use std::fmt;
use std::sync::Arc;

/// A validated, immutable definition and the source of its pixels. Cloning shares it.
///
/// An edit or a reload makes a new pack. Decoded cells and atlas entries are keyed by content, so
/// whatever did not change is shared with the old one.
#[derive(Clone)]
pub struct Pack(Arc<Shared>);

struct Shared {
    id: u64,
    def: PackDef,
    compiled: Compiled,
    streams: bool,
    /// As it was given, before near misses are settled.
    given: Arc<dyn PixelSource>,
    source: Arc<dyn PixelSource>,
}

/// One of a pack's sheets: the unit in which pixels are loaded and released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SheetId(pub(crate) u32);

impl SheetId {
    /// Its position among the pack's [`sheets`](Pack::sheets).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Pack {
    /// Validates a definition. No pixels are read.
    pub fn new(def: PackDef, source: impl PixelSource + 'static) -> Result<Self, PackError> {
        Self::sharing(def, Arc::new(source))
    }

    fn sharing(mut def: PackDef, given: Arc<dyn PixelSource>) -> Result<Self, PackError> {
        if def.directions.is_empty() {
            def.directions.push(def::Direction::new("down"));
        }
        let source = settling_near_misses(&def, given.clone());
        let compiled = Compiled::new(&def, &*source)?;
        let (id, streams) = (crate::unique_version(), source.streams());
        Ok(Self(Arc::new(Shared { id, def, compiled, streams, given, source })))
    }

    /// A new pack with a changed definition and the same pixels.
    pub fn edit(&self, change: impl FnOnce(&mut PackDef)) -> Result<Self, PackError> {
        let mut def = self.0.def.clone();
        change(&mut def);
        Self::sharing(def, self.0.given.clone())
    }

    /// A new pack in which one palette entry has other colours.
    pub fn with_paint(
        &self,
        palette: impl Into<Name>,
        entry: impl Into<Dye>,
        paint: impl Into<Paint>,
    ) -> Result<Self, PackError> {
        let name = palette.into();
        let fail = |error| Problem::from(error).about(Kind::Palette, &name);
        let palette = self.compiled().palette_names.find(&name).map_err(fail)?;
        let entry = self.compiled().find_entry(palette, &entry.into()).map_err(fail)?;
        self.edit(|def| def.palettes[palette].entries[entry].paint = paint.into())
    }

    /// The definition.
    #[inline]
    pub fn def(&self) -> &PackDef {
        &self.0.def
    }

    /// Where its pixels come from.
    pub fn source(&self) -> &Arc<dyn PixelSource> {
        &self.0.source
    }

    /// A number that only this pack and its clones have.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The item of this name.
    pub fn item(&self, name: impl Into<Name>) -> Result<&def::Item, UnknownName> {
        Ok(&self.def().items[self.compiled().item_names.find(&name.into())?])
    }

    /// The slot of this name.
    pub fn slot(&self, name: impl Into<Name>) -> Result<&def::Slot, UnknownName> {
        Ok(&self.def().slots[self.compiled().slot_names.find(&name.into())?])
    }

    /// The action of this name.
    pub fn action(&self, name: impl Into<Name>) -> Result<&def::Action, UnknownName> {
        Ok(&self.def().actions[self.compiled().action_names.find(&name.into())?])
    }

    /// The expression of this name.
    pub fn expression(&self, name: impl Into<Name>) -> Result<&def::Expression, UnknownName> {
        Ok(&self.def().expressions[self.compiled().expression_names.find(&name.into())?])
    }

    /// The palette that a channel takes its dyes from.
    pub fn palette_of(&self, channel: impl Into<Name>) -> Result<&def::Palette, UnknownName> {
        let channel = self.compiled().channel_names.find(&channel.into())?;
        Ok(&self.def().palettes[usize::from(self.compiled().channels[channel].palette)])
    }

    /// The channels that dye an item, in the order of its layers.
    pub fn channels_of(
        &self,
        item: impl Into<Name>,
    ) -> Result<impl Iterator<Item = &def::Channel>, UnknownName> {
        let channels =
            &self.compiled().art_of(self.compiled().item_names.find(&item.into())?).channels;
        Ok(channels.iter().map(|&channel| &self.def().channels[usize::from(channel)]))
    }

    /// The timing of an action.
    pub fn clip(&self, action: impl Into<Name>) -> Result<&Clip, UnknownName> {
        Ok(&self.compiled().clips[self.compiled().action_names.find(&action.into())?].clip)
    }

    /// The timing of a plain animation.
    pub fn animation(&self, name: impl Into<Name>) -> Result<&Clip, UnknownName> {
        let animation = self.compiled().animation_names.find(&name.into())?;
        Ok(&self.compiled().clips[self.def().actions.len() + animation].clip)
    }

    /// The directions that a clip has, in the pack's order.
    pub fn directions_of(&self, clip: &Clip) -> impl Iterator<Item = &Name> {
        let entry = self.compiled().clips.get(clip.index() as usize);
        let directions = entry.into_iter().flat_map(|entry| entry.directions.iter());
        directions.map(|&direction| &self.def().directions[usize::from(direction)].name)
    }

    /// The direction that points most nearly along a vector. A tie goes to the more sideways.
    pub fn direction_toward(&self, vector: impl Into<[f32; 2]>) -> &Name {
        let all = 0..self.def().directions.len() as u16;
        &self.def().directions[usize::from(self.compiled().nearest_direction(all, vector.into()))]
            .name
    }

    /// Frame 0 of an action. If the action lacks the direction, the nearest that it has is shown.
    pub fn pose(
        &self,
        action: impl Into<Name>,
        direction: impl Into<Name>,
    ) -> Result<Pose, UnknownName> {
        self.pose_of(self.clip(action)?, direction)
    }

    /// Frame 0 of one of this pack's clips, which may be a plain animation.
    pub fn pose_of(&self, clip: &Clip, direction: impl Into<Name>) -> Result<Pose, UnknownName> {
        let direction = self.compiled().direction_names.find(&direction.into())? as u16;
        Ok(Pose::from_indexes(clip.index(), self.compiled().facing(clip.index(), direction), 0))
    }

    /// The pose of portraits and icons; `None` if the pack has no actions.
    pub fn portrait_pose(&self) -> Option<Pose> {
        let portrait = &self.def().portrait;
        let action = portrait.action.as_ref().or(self.default_action())?;
        let direction = portrait.direction.as_ref().unwrap_or(self.direction_toward([0.0, 1.0]));
        Some(self.pose(action, direction).ok()?.with_frame(portrait.frame))
    }

    /// What a character does until told otherwise: `idle`, or else the first action.
    #[inline]
    pub fn default_action(&self) -> Option<&Name> {
        self.def().actions.get(self.compiled().default_action).map(|action| &action.name)
    }

    /// A rectangle round the origin that holds any character of this pack in any pose.
    #[inline]
    pub fn character_bounds(&self) -> Rect {
        self.compiled().character_bounds
    }

    /// Every sheet, those of plain animations included.
    pub fn sheets(&self) -> impl ExactSizeIterator<Item = SheetId> + use<> {
        (0..self.compiled().sheets.len() as u32).map(SheetId)
    }

    /// The sheets that a plain animation shows.
    pub fn sheets_of(&self, animation: &Clip) -> Vec<SheetId> {
        let entry = self.compiled().clips.get(animation.index() as usize);
        let cells =
            entry.and_then(|entry| entry.animation.as_ref()).into_iter().flat_map(|a| &a.cells);
        let mut sheets: Vec<_> = cells.map(|cell| SheetId(cell.sheet)).collect();
        crate::order::sort_by_number(&mut sheets, |sheet| sheet.0.into());
        sheets.dedup();
        sheets
    }

    /// The images that a sheet is made from: its art, then its outline mask if that is apart.
    pub fn images_of(&self, sheet: SheetId) -> impl Iterator<Item = &def::Image> {
        let images = self.compiled().sheets.get(sheet.index()).into_iter().flat_map(|s| s.images());
        images.map(|image| &self.def().images[image as usize])
    }

    /// Whether a sheet's images have arrived or have failed to. Starts fetching any others.
    #[inline]
    pub fn request(&self, sheet: SheetId) -> bool {
        !self.0.streams || self.images_of(sheet).filter(|i| !self.0.source.request(i)).count() == 0
    }
}

/// What a [`Pack`] shows to the other spritedoll crates.
pub trait PackExt {
    /// Its definition as tables.
    fn compiled(&self) -> &Compiled;
    /// Its source as it was given, before near misses are settled.
    fn given_source(&self) -> &Arc<dyn PixelSource>;
    /// The sturdiest way to refer to a dye of a channel.
    fn dye(&self, channel: usize, dye: CompiledDye) -> Dye;
}

impl PackExt for Pack {
    #[inline]
    fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    fn given_source(&self) -> &Arc<dyn PixelSource> {
        &self.0.given
    }

    fn dye(&self, channel: usize, dye: CompiledDye) -> Dye {
        let palette = usize::from(self.compiled().channels[channel].palette);
        match dye {
            CompiledDye::Entry(entry) => self.def().palettes[palette].dye(entry.into()),
            CompiledDye::Color(color) => color.into(),
        }
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let def = self.def();
        f.debug_struct("Pack")
            .field("name", &def.name)
            .field("items", &def.items.len())
            .field("images", &def.images.len())
            .finish_non_exhaustive()
    }
}
