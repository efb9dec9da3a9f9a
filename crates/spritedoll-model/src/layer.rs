use crate::compile::{Compiled, CompiledDye, CompiledPaint, DyeChannel, Dyes, PAINTED};
use crate::def::{Blend, CellRef, Paint};
use crate::internal::{PackExt, PoseExt};
use crate::ramp::{Shadows, make_ramp};
use crate::{Color, LightMap, Pack, Pose, Rect, SheetId};
use std::borrow::Cow;

/// One cell to draw, with its place and its actual colours. It belongs to the pack that it was
/// resolved from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Without padding, since a crowd has two copies of each of its layers.
#[repr(Rust, packed(4))]
pub struct Layer {
    /// Names the dyes' contents.
    dye_key: u64,
    cell: CellRef,
    position: [i16; 2],
    size: [u16; 2],
    dye_set: u32,
    entries: [u16; crate::limits::CHANNELS_PER_LAYER],
    /// The fields below, in one word so that a crowd's layers are quick to test and to hash.
    style: u64,
    depth: i32,
}

/// The depth of a layer that was given none.
const NO_DEPTH: i32 = i32::MIN;

/// In place of a dye set, for a layer that shows a map.
const MAP_SETS: [u32; 2] = [u32::MAX - 1, u32::MAX];

const FLIP_X: u64 = 1;
const FLIP_Y: u64 = 2;
const MULTIPLY: u64 = 4;
const GROUND: u64 = 8;
const KEEP: u64 = 16;
/// One more than its bit in [`MASKED_BY`], if it is a mask.
const MASK: u64 = 0x1F << 5;
/// Which character of a figure its masks are numbered for, since each has numbers of its own.
const MASK_OWNER: u64 = 0x3F << 10;
const MASKED_BY: u64 = 0xFFFF << 16;
const TINT: u64 = 0xFF_FFFF << 32;
const OPACITY: u64 = 0xFF << 56;

impl Layer {
    /// An undyed cell, with the point `pivot` of it on the origin; `None` if the pack has no such cell.
    pub fn new(pack: &Pack, cell: CellRef, pivot: [i32; 2]) -> Option<Self> {
        Self::dyed(pack, cell, pivot, &Dyes::NONE)
    }

    /// What a plain entity shows in a pose of one of the pack's animations.
    pub fn of_animation(pack: &Pack, pose: &Pose) -> Option<Self> {
        let (clip, direction, frame) = pose.indexes(None);
        let (cell, anchor, mirrored) = pack.compiled().animation_cell(clip, direction, frame)?;
        Some(Self::new(pack, cell, anchor)?.flipped([mirrored, false]))
    }

    /// Moved by `[x, y]`.
    #[inline]
    #[must_use]
    pub fn moved(self, by: [i32; 2]) -> Self {
        let rect = self.rect().moved(by);
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { position: [narrow(rect.x), narrow(rect.y)], ..self }
    }

    /// Mirrored about the origin: left to right if `x`, top to bottom if `y`.
    #[inline]
    #[must_use]
    pub fn flipped(self, [x, y]: [bool; 2]) -> Self {
        let rect = self.rect().flipped([x, y]);
        let style = self.style ^ (u64::from(x) * FLIP_X) ^ (u64::from(y) * FLIP_Y);
        Self { position: [0, 0], style, ..self }.moved([rect.x, rect.y])
    }

    /// Multiplies it by a colour, after its dyes.
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        self.with(TINT, tint.to_hex())
    }

    /// Sets its opacity.
    #[inline]
    #[must_use]
    pub fn with_opacity(self, opacity: u8) -> Self {
        self.with(OPACITY, opacity)
    }

    /// Sets how it meets the layers behind it.
    #[inline]
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        self.with(MULTIPLY, blend == Blend::Multiply)
    }

    /// Sets whether it lies on the ground, outside the figure's elevation and effects.
    #[inline]
    #[must_use]
    pub fn with_ground(self, ground: bool) -> Self {
        self.with(GROUND, ground)
    }

    /// Sets the depth by which it goes between the layers of a mount or a rider.
    #[inline]
    #[must_use]
    pub fn with_depth(self, depth: i32) -> Self {
        Self { depth: depth.max(NO_DEPTH + 1), ..self }
    }

    /// Its depth in its pose. Greater is nearer. A layer that you made has none until you give it one.
    #[inline]
    pub fn depth(&self) -> Option<i32> {
        Some(self.depth).filter(|&depth| depth != NO_DEPTH)
    }

    /// The cell.
    #[inline]
    pub fn cell(&self) -> CellRef {
        self.cell
    }

    /// The cell's sheet.
    #[inline]
    pub fn sheet(&self) -> SheetId {
        SheetId(self.cell.sheet)
    }

    /// Where the untrimmed cell lies, from the character's origin.
    #[inline]
    pub fn rect(&self) -> Rect {
        let ([x, y], [width, height]) = (self.position, self.size);
        Rect::new(x.into(), y.into(), width.into(), height.into())
    }

    /// Whether the cell is mirrored left to right, and top to bottom.
    #[inline]
    pub fn flip(&self) -> [bool; 2] {
        [self.style & FLIP_X != 0, self.style & FLIP_Y != 0]
    }

    /// The colour that it is multiplied by after its dyes.
    #[inline]
    pub fn tint(&self) -> Color {
        Color::hex(self.field(TINT) as u32)
    }

    /// Its opacity.
    #[inline]
    pub fn opacity(&self) -> u8 {
        self.field(OPACITY) as u8
    }

    /// How it meets the layers behind it.
    #[inline]
    pub fn blend(&self) -> Blend {
        if self.style & MULTIPLY == 0 { Blend::Normal } else { Blend::Multiply }
    }

    /// Whether it lies on the ground.
    #[inline]
    pub fn is_ground(&self) -> bool {
        self.style & GROUND != 0
    }

    /// Whether it only masks other layers, and is not drawn itself.
    #[inline]
    pub fn is_mask(&self) -> bool {
        self.style & MASK != 0
    }

    /// Its actual colours. A pixel takes the first that claims it.
    #[inline]
    pub fn recolors<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = Recolor<'a>> + use<'a> {
        let entries = self.entries;
        self.channels(pack.compiled()).iter().enumerate().map(move |(at, channel)| {
            let palette = &pack.def().palettes[usize::from(channel.palette)];
            let (entry, color) = match channel.dye(&entries, at) {
                Some(CompiledDye::Entry(entry)) => (palette.entries.get(usize::from(entry)), None),
                Some(CompiledDye::Color(color)) => (None, Some(color)),
                None => (None, None),
            };
            let (paint, makes_ramp) = (entry.map(|entry| &entry.paint), channel.makes_ramps);
            let &DyeChannel { ref source, is_painted, mask_color, position, .. } = channel;
            Recolor { source, paint, color, makes_ramp, is_painted, mask_color, position }
        })
    }

    /// Its [`rect`](Self::rect) as one number.
    #[inline]
    pub(crate) fn place(&self) -> u64 {
        let ([x, y], [width, height]) = (self.position.map(i16::cast_unsigned), self.size);
        u64::from(x) | u64::from(y) << 16 | u64::from(width) << 32 | u64::from(height) << 48
    }

    #[inline]
    fn channels<'a>(&self, compiled: &'a Compiled) -> &'a [DyeChannel] {
        compiled.dye_channels(self.dye_set)
    }

    #[inline]
    fn field(&self, bits: u64) -> u64 {
        (self.style & bits) >> bits.trailing_zeros()
    }

    #[inline]
    fn with(self, bits: u64, value: impl Into<u64>) -> Self {
        Self { style: self.style & !bits | value.into() << bits.trailing_zeros(), ..self }
    }
}

type Painted<'a> = (&'a [u32], Option<&'a CompiledPaint>);

/// What a [`Layer`] shows to the other spritedoll crates.
pub trait LayerExt: Sized {
    /// As [`Layer::new`], in these dyes.
    fn dyed(pack: &Pack, cell: CellRef, pivot: [i32; 2], dyes: &Dyes) -> Option<Self>;
    /// [`recolors`](Layer::recolors) as the kernels take them: each source, and its entry.
    fn paints<'a>(&'a self, compiled: &'a Compiled) -> impl ExactSizeIterator<Item = Painted<'a>>;
    /// The channel at this place among its paints, if that has a colour of the player's own.
    fn own_color<'a>(&self, compiled: &'a Compiled, at: usize) -> Option<(&'a DyeChannel, Color)>;
    /// Whether it has a painted channel, or shows a map.
    fn is_painted(&self) -> bool;
    /// Names the contents of its dyes.
    fn dye_key(&self) -> u64;
    /// See [`LightMap::layer`].
    #[must_use]
    fn showing(self, map: LightMap) -> Self;
    /// The map that it shows in place of its colours.
    fn shown_map(&self) -> Option<LightMap>;
    /// With a later or earlier cell of the same grid.
    #[must_use]
    fn stepped(self, by: i32) -> Self;
    /// Names what this layer makes of a cell with the well-mixed content key `pixels`, wherever it is put.
    fn key(&self, pixels: u64) -> u64;
    /// Names, within its pack, what it draws and where.
    fn key_in_place(&self) -> u64;
    /// Makes it mask number `bit`, which keeps or cuts.
    #[must_use]
    fn into_mask(self, bit: u8, keep: bool) -> Self;
    /// Sets the masks that apply to it, a bit for each.
    #[must_use]
    fn with_masks(self, masked_by: u16) -> Self;
    /// The masks that apply to it.
    fn masks(&self) -> u16;
    /// One more than the number of its character, if it is a mask or is masked; otherwise 0.
    fn mask_owners(&self) -> u8;
    /// As it is when joined to the layers of this many characters that have masks. Past the most
    /// that a figure can tell apart, it shares the last one's.
    #[must_use]
    fn after_mask_owners(self, earlier: u8) -> Self;
    /// If `mask` applies to this layer: whether it keeps, rather than cuts.
    fn kept_by(&self, mask: &Layer) -> Option<bool>;
}

impl LayerExt for Layer {
    #[inline]
    fn dyed(pack: &Pack, cell: CellRef, pivot: [i32; 2], dyes: &Dyes) -> Option<Self> {
        let sheet = pack.compiled().sheets.get(cell.sheet as usize)?;
        let rect = sheet.cell_rect(cell.cell, pivot)?;
        let layer = Self {
            dye_key: dyes.key,
            cell,
            position: [0, 0],
            size: [rect.width as u16, rect.height as u16],
            dye_set: dyes.set,
            entries: dyes.entries,
            style: TINT | OPACITY,
            depth: NO_DEPTH,
        };
        Some(layer.moved([rect.x, rect.y]))
    }

    #[inline]
    fn paints<'a>(&'a self, compiled: &'a Compiled) -> impl ExactSizeIterator<Item = Painted<'a>> {
        self.channels(compiled).iter().zip(&self.entries).map(|(channel, &entry)| {
            let paints = &compiled.paints[usize::from(channel.palette)];
            (&channel.source_hex[..], paints.get(usize::from(entry)))
        })
    }

    #[inline]
    fn own_color<'a>(&self, compiled: &'a Compiled, at: usize) -> Option<(&'a DyeChannel, Color)> {
        let channel = self.channels(compiled).get(at)?;
        match channel.dye(&self.entries, at)? {
            CompiledDye::Color(color) => Some((channel, color)),
            CompiledDye::Entry(_) => None,
        }
    }

    #[inline]
    fn is_painted(&self) -> bool {
        self.dye_set & PAINTED != 0
    }

    fn dye_key(&self) -> u64 {
        self.dye_key
    }

    fn showing(self, map: LightMap) -> Self {
        let dye_set = MAP_SETS[map as usize];
        let dye_key = crate::hash::mix(0, dye_set.into());
        // A multiplied layer only shades what is behind it, and has no surface of its own.
        let opacity = if self.blend() == Blend::Multiply { 0 } else { self.opacity() };
        Self { dye_key, dye_set, entries: Dyes::NONE.entries, ..self }
            .with_tint(Color::WHITE)
            .with_blend(Blend::Normal)
            .with_opacity(opacity)
    }

    fn shown_map(&self) -> Option<LightMap> {
        LightMap::ALL.into_iter().find(|&map| MAP_SETS[map as usize] == { self.dye_set })
    }

    #[inline]
    fn stepped(mut self, by: i32) -> Self {
        self.cell.cell = self.cell.cell.wrapping_add_signed(by);
        self
    }

    #[inline]
    fn key(&self, pixels: u64) -> u64 {
        // The other two are well mixed already, so the style only has to stay distinct.
        self.dye_key ^ pixels ^ (self.style & !GROUND)
    }

    #[inline]
    fn key_in_place(&self) -> u64 {
        let CellRef { sheet, cell } = self.cell;
        let place = u64::from(self.place() as u32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        crate::hash::mix(self.key(place), u64::from(sheet) | u64::from(cell) << 32)
    }

    fn into_mask(self, bit: u8, keep: bool) -> Self {
        self.with(MASK, bit + 1).with(KEEP, keep)
    }

    #[inline]
    fn with_masks(self, masked_by: u16) -> Self {
        self.with(MASKED_BY, masked_by)
    }

    fn masks(&self) -> u16 {
        self.field(MASKED_BY) as u16
    }

    fn mask_owners(&self) -> u8 {
        if self.style & (MASK | MASKED_BY) == 0 { 0 } else { self.field(MASK_OWNER) as u8 + 1 }
    }

    fn after_mask_owners(self, earlier: u8) -> Self {
        match self.mask_owners() {
            0 => self,
            own => self.with(MASK_OWNER, (own - 1).saturating_add(earlier).min(0x3F)),
        }
    }

    fn kept_by(&self, mask: &Layer) -> Option<bool> {
        let bit = 1u64.checked_shl(mask.field(MASK).checked_sub(1)? as u32)?;
        let is_own = (self.style ^ mask.style) & MASK_OWNER == 0;
        (is_own && self.field(MASKED_BY) & bit != 0).then_some(mask.style & KEEP != 0)
    }
}

/// What one channel does to a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recolor<'a> {
    /// The colours that it claims; empty for all. If it is painted, the stops of its gradient.
    pub source: &'a [Color],
    /// What its palette entry does to them; `None` if it has no entry.
    pub paint: Option<&'a Paint>,
    /// Its colour of the player's own, in place of an entry.
    pub color: Option<Color>,
    makes_ramp: bool,
    /// Whether it claims all colours, and maps their brightness through a gradient.
    pub is_painted: bool,
    /// The colour of its region in a dye mask.
    pub mask_color: Option<Color>,
    /// Its place among the layer's channels, as they were listed.
    pub position: u8,
}

impl<'a> Recolor<'a> {
    /// What it does to its colours, whichever kind of dye it has; `None` leaves them as drawn.
    /// That of a painted channel is always a ramp.
    pub fn to_paint(&self) -> Option<Cow<'a, Paint>> {
        let own = self.color.map(|color| match self.makes_ramp && !self.is_painted {
            true => Paint::Ramp(color.ramp_like(self.source)),
            false => Paint::Color(color),
        });
        let paint = own.map(Cow::Owned).or(self.paint.map(Cow::Borrowed))?;
        if !self.is_painted {
            return Some(paint);
        }
        let mut ramp = Vec::new();
        match *paint {
            Paint::Color(color) if !self.source.is_empty() => {
                make_ramp(color, self.source, Shadows::InProportion, &mut |it| ramp.push(it));
            }
            _ => ramp.extend(paint.colors()),
        }
        // A gradient keeps only brightness, so even the source's own would change the art.
        (ramp != self.source && !ramp.is_empty()).then_some(Cow::Owned(Paint::Ramp(ramp)))
    }
}
