//! What a Photoshop file stores of one layer, field by field.

use std::ops::Range;

use super::cursor::{Cursor, Key};
use crate::painting::Area;
use crate::{Limits, Result};

pub(super) const ALPHA: i16 = -1;
const MASK: i16 = -2;
/// The painted mask of a layer whose first mask is a picture of its vector mask.
const SECOND_MASK: i16 = -3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Layer,
    Group,
    /// The bottom of a group, which is no layer.
    GroupEnd,
}

pub(super) struct Record<'a> {
    pub name: String,
    pub area: Area,
    pub mode: Key,
    pub opacity: u8,
    pub is_clipped: bool,
    pub is_hidden: bool,
    /// Whether its picture follows from its settings, and its pixels are at most a copy of that.
    pub is_generated: bool,
    pub has_blend_ranges: bool,
    pub masks: Vec<MaskRecord>,
    /// The id and the length of each.
    lengths: Vec<(i16, u64)>,
    channels: Vec<(i16, Range<usize>)>,
    blocks: Vec<(Key, Cursor<'a>)>,
}

pub(super) struct MaskRecord {
    pub channel: i16,
    pub area: Area,
    pub outside: u8,
    pub density: u8,
    pub is_feathered: bool,
    pub is_disabled: bool,
    /// Whether it is a picture of the layer's vector mask.
    pub is_vector: bool,
}

impl<'a> Record<'a> {
    pub(super) fn read(list: &mut Cursor<'a>, is_big: bool) -> Result<Self> {
        let (area, count) = (list.area()?, list.u16()?);
        let lengths = (0..count).map(|_| Ok((list.u16()?.cast_signed(), list.length(is_big)?)));
        let lengths = lengths.collect::<Result<Vec<_>>>()?;
        if !list.is_at_block() {
            return Err(list.unexpected("a layer's blend mode"));
        }
        list.take(4)?;
        let (mode, [opacity, clipping, flags, _]) = (list.array()?, list.array()?);
        let mut extra = list.section("a layer", false)?;
        let has_two_masks = lengths.iter().any(|it| it.0 == SECOND_MASK);
        let masks = masks(extra.section("a layer's mask", false)?, has_two_masks)?;
        let ranges = extra.section("a layer's blending ranges", false)?.rest();
        let length = extra.u8()?;
        let old_name = extra.take(length.into())?;
        let mut record = Self {
            name: String::new(),
            area,
            mode,
            opacity,
            is_clipped: clipping != 0,
            is_hidden: flags & 2 != 0,
            is_generated: flags & 0x18 == 0x18,
            has_blend_ranges: ranges.as_chunks().0.iter().any(|it| *it != [0, 0, 255, 255]),
            masks,
            lengths,
            channels: Vec::new(),
            blocks: extra.blocks(is_big)?,
        };
        record.name = record.unicode_name().unwrap_or_else(|| name_from_bytes(old_name));
        Ok(record)
    }

    /// All layers' pixels follow all their records.
    pub(super) fn take_channels(&mut self, list: &mut Cursor<'_>) -> Result<()> {
        for &(id, length) in &self.lengths {
            self.channels.push((id, list.part("a layer's pixels", length)?.range()));
        }
        Ok(())
    }

    pub(super) fn check(&self, limits: &Limits) -> Result<()> {
        self.masks.iter().map(|it| it.area).chain([self.area]).try_for_each(|it| it.check(limits))
    }

    pub(super) fn channel(&self, id: i16) -> Option<Range<usize>> {
        self.channels.iter().find(|it| it.0 == id).map(|it| it.1.clone())
    }

    /// The block of the first of these keys that it has.
    pub(super) fn block(&self, keys: &[&Key]) -> Option<&'a [u8]> {
        keys.iter().find_map(|key| Some(self.blocks.iter().find(|it| it.0 == **key)?.1.rest()))
    }

    /// A block that is one byte.
    pub(super) fn setting(&self, key: &Key) -> Option<u8> {
        self.block(&[key])?.first().copied()
    }

    pub(super) fn divider(&self) -> &'a [u8] {
        self.block(&[b"lsdk", b"lsct"]).unwrap_or_default()
    }

    pub(super) fn role(&self) -> Role {
        match self.divider() {
            [0, 0, 0, 1 | 2, ..] => Role::Group,
            [0, 0, 0, 3, ..] => Role::GroupEnd,
            _ => Role::Layer,
        }
    }

    fn unicode_name(&self) -> Option<String> {
        let (length, units) = self.block(&[b"luni"])?.split_first_chunk()?;
        let units = units.as_chunks().0.iter().take(u32::from_be_bytes(*length) as usize);
        let units = units.map(|it| u16::from_be_bytes(*it)).take_while(|&it| it != 0);
        Some(String::from_utf16_lossy(&Vec::from_iter(units)))
    }
}

/// The file does not say how its old names are encoded.
fn name_from_bytes(bytes: &[u8]) -> String {
    let as_latin = |_| bytes.iter().map(|&it| char::from(it)).collect();
    std::str::from_utf8(bytes).map_or_else(as_latin, str::to_owned)
}

fn masks(mut data: Cursor<'_>, has_two: bool) -> Result<Vec<MaskRecord>> {
    if data.is_empty() {
        return Ok(Vec::new());
    }
    let mask = |channel, area, outside, flags: u8| MaskRecord {
        channel,
        area,
        outside,
        density: 255,
        is_feathered: false,
        is_disabled: flags & 2 != 0,
        is_vector: channel == MASK && flags & 8 != 0,
    };
    let (area, [outside, flags]) = (data.area()?, data.array()?);
    let mut all = vec![mask(MASK, area, outside, flags)];
    if has_two && data.rest().len() >= 18 {
        let ([flags, outside], area) = (data.array()?, data.area()?);
        all.push(mask(SECOND_MASK, area, outside, flags));
    }
    let given = if flags & 16 != 0 { data.u8()? } else { 0 };
    for (is_vector, given) in [(false, given), (true, given >> 2)] {
        let density = if given & 1 != 0 { data.u8()? } else { 255 };
        let is_feathered = given & 2 != 0 && f64::from_be_bytes(data.array()?) > 0.0;
        for mask in all.iter_mut().filter(|it| it.is_vector == is_vector) {
            (mask.density, mask.is_feathered) = (density, is_feathered);
        }
    }
    Ok(all)
}
