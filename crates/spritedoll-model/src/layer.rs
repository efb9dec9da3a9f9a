use crate::def::{Blend, CellRef, Paint};
use crate::hash::mix;
use crate::index::{Dyes, NO_ENTRY};
use crate::{Color, Pack, Pose, Rect, SheetId};

/// One cell to draw, with its place and its actual colours. It belongs to the pack that it was
/// resolved from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Names the dyes' contents.
    dye_key: u64,
    cell: CellRef,
    position: [i16; 2],
    size: [u16; 2],
    dye_set: u32,
    entries: [u16; crate::limits::CHANNELS_PER_LAYER],
    masked_by: u16,
    tint: [u8; 3],
    opacity: u8,
    flags: u8,
    /// One more than its bit in `masked_by`, if it is a mask.
    mask: u8,
}

const FLIP_X: u8 = 1;
const FLIP_Y: u8 = 2;
const MULTIPLY: u8 = 4;
const GROUND: u8 = 8;
const KEEP: u8 = 16;

impl Layer {
    /// An undyed cell, with the point `pivot` of it on the origin; `None` if the pack has no such cell.
    pub fn new(pack: &Pack, cell: CellRef, pivot: [i32; 2]) -> Option<Self> {
        Self::dyed(pack, cell, pivot, &Dyes::NONE)
    }

    #[doc(hidden)]
    #[inline]
    pub fn dyed(pack: &Pack, cell: CellRef, pivot: [i32; 2], dyes: &Dyes) -> Option<Self> {
        let sheet = pack.index().sheets.get(cell.sheet as usize)?;
        let rect = sheet.cell_rect(cell.cell, pivot)?;
        let layer = Self {
            dye_key: dyes.key,
            cell,
            position: [0, 0],
            size: [rect.width as u16, rect.height as u16],
            dye_set: dyes.set,
            entries: dyes.entries,
            masked_by: 0,
            tint: [255; 3],
            opacity: 255,
            flags: 0,
            mask: 0,
        };
        Some(layer.moved([rect.x, rect.y]))
    }

    /// What a plain entity shows in a pose of one of the pack's animations.
    pub fn of_animation(pack: &Pack, pose: &Pose) -> Option<Self> {
        let (clip, direction, frame) = pose.indexes(None);
        let (cell, anchor, mirrored) = pack.index().animation_cell(clip, direction, frame)?;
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
        let flags = self.flags ^ (u8::from(x) * FLIP_X) ^ (u8::from(y) * FLIP_Y);
        Self { position: [0, 0], flags, ..self }.moved([rect.x, rect.y])
    }

    /// Multiplies it by a colour, after its dyes.
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint: tint.to_array(), ..self }
    }

    /// Sets its opacity.
    #[inline]
    #[must_use]
    pub fn with_opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Sets how it meets the layers behind it.
    #[inline]
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        self.with_flag(MULTIPLY, blend == Blend::Multiply)
    }

    /// Sets whether it lies on the ground, outside the figure's elevation and effects.
    #[inline]
    #[must_use]
    pub fn with_ground(self, ground: bool) -> Self {
        self.with_flag(GROUND, ground)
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
        [self.flags & FLIP_X != 0, self.flags & FLIP_Y != 0]
    }

    /// The colour that it is multiplied by after its dyes.
    #[inline]
    pub fn tint(&self) -> Color {
        self.tint.into()
    }

    /// Its opacity.
    #[inline]
    pub fn opacity(&self) -> u8 {
        self.opacity
    }

    /// How it meets the layers behind it.
    #[inline]
    pub fn blend(&self) -> Blend {
        if self.flags & MULTIPLY == 0 { Blend::Normal } else { Blend::Multiply }
    }

    /// Whether it lies on the ground.
    #[inline]
    pub fn is_ground(&self) -> bool {
        self.flags & GROUND != 0
    }

    /// Whether it only masks other layers, and is not drawn itself.
    #[inline]
    pub fn is_mask(&self) -> bool {
        self.mask != 0
    }

    /// Its actual colours. A pixel takes the first that claims it.
    #[inline]
    pub fn recolors<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = Recolor<'a>> + use<'a> {
        let set = pack.index().dye_sets.get(self.dye_set as usize).map_or(&[][..], Vec::as_slice);
        set.iter().zip(self.entries).map(|(channel, entry)| {
            let palette = &pack.def().palettes[usize::from(channel.palette)];
            let entry = palette.entries.get(usize::from(entry)).filter(|_| entry != NO_ENTRY);
            Recolor { source: &channel.source, paint: entry.map(|entry| &entry.paint) }
        })
    }

    /// [`recolors`](Self::recolors) as the kernels take them: the source, the paint, and whether
    /// that is a ramp. An undyed channel is an empty ramp.
    #[doc(hidden)]
    #[inline]
    pub fn hex_recolors<'a>(
        &'a self,
        pack: &'a Pack,
    ) -> impl ExactSizeIterator<Item = (&'a [u32], &'a [u32], bool)> {
        let index = pack.index();
        let set = index.dye_sets.get(self.dye_set as usize).map_or(&[][..], Vec::as_slice);
        set.iter().zip(&self.entries).map(|(channel, &entry)| {
            let paint = index.paints[usize::from(channel.palette)].get(usize::from(entry));
            let &(start, length, is_ramp) = paint.unwrap_or(&(0, 0, true));
            (&channel.source_hex[..], &index.colors[start as usize..][..length.into()], is_ramp)
        })
    }

    /// Names what this layer makes of a cell with the content key `pixels`, wherever it is put.
    #[doc(hidden)]
    #[inline]
    pub fn key(&self, pixels: u64) -> u64 {
        let [red, green, blue] = self.tint;
        let bytes = [red, green, blue, self.opacity, self.flags & !GROUND, self.mask, 0, 0];
        mix(self.dye_key ^ pixels, u64::from_le_bytes(bytes))
    }

    /// Whether it just covers the layers behind it, with no mask, blend mode or opacity.
    #[doc(hidden)]
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.masked_by == 0 && self.mask == 0 && self.opacity == 255 && self.flags & MULTIPLY == 0
    }

    /// Makes it mask number `bit`, which keeps or cuts.
    #[doc(hidden)]
    #[must_use]
    pub fn into_mask(self, bit: u8, keep: bool) -> Self {
        Self { mask: bit + 1, ..self }.with_flag(KEEP, keep)
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with_masks(self, masked_by: u16) -> Self {
        Self { masked_by, ..self }
    }

    #[doc(hidden)]
    #[inline]
    pub fn masks(&self) -> u16 {
        self.masked_by
    }

    /// If `mask` applies to this layer: whether it keeps, rather than cuts.
    #[doc(hidden)]
    pub fn kept_by(&self, mask: &Layer) -> Option<bool> {
        let bit = 1u16.checked_shl(mask.mask.checked_sub(1)?.into())?;
        (self.masked_by & bit != 0).then_some(mask.flags & KEEP != 0)
    }

    #[inline]
    fn with_flag(self, flag: u8, set: bool) -> Self {
        Self { flags: if set { self.flags | flag } else { self.flags & !flag }, ..self }
    }
}

/// What one channel does to a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recolor<'a> {
    /// The colours that it claims; empty for all.
    pub source: &'a [Color],
    /// What it does to them; `None` leaves them as drawn.
    pub paint: Option<&'a Paint>,
}

/// A list of layers, back to front, that the caller owns and reuses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub(crate) all: Vec<Layer>,
    /// A frame keeps every figure's layers in one list, and shows an entity only its own.
    pub(crate) start: usize,
}

impl Layers {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer in front.
    #[inline]
    pub fn push(&mut self, layer: Layer) {
        self.all.push(layer);
    }

    /// Adds layers in front.
    #[inline]
    pub fn extend_from_slice(&mut self, layers: &[Layer]) {
        self.all.extend_from_slice(layers);
    }

    /// Removes every layer, keeping the memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps only this many layers, from the back.
    pub fn truncate(&mut self, length: usize) {
        self.all.truncate(self.start.saturating_add(length));
    }

    /// Removes the layers for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Layer) -> bool) {
        let (start, mut seen) = (self.start, self.start);
        for at in start..self.all.len() {
            if keep(&self.all[at]) {
                self.all.swap(seen, at);
                seen += 1;
            }
        }
        self.all.truncate(seen);
    }

    /// The union of the untrimmed cells drawn.
    pub fn rect(&self) -> Rect {
        let drawn = self.iter().filter(|layer| !layer.is_mask());
        drawn.fold(Rect::default(), |all, layer| all.union(layer.rect()))
    }
}

impl Extend<Layer> for Layers {
    fn extend<I: IntoIterator<Item = Layer>>(&mut self, layers: I) {
        self.all.extend(layers);
    }
}

impl std::ops::Deref for Layers {
    type Target = [Layer];

    #[inline]
    fn deref(&self) -> &[Layer] {
        &self.all[self.start..]
    }
}

impl std::ops::DerefMut for Layers {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Layer] {
        &mut self.all[self.start..]
    }
}
