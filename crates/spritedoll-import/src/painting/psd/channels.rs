//! Decodes the channels of a Photoshop layer: raw, run-length, ZIP, and ZIP with prediction.

use std::ops::Range;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::Format;
use super::cursor::damaged;
use crate::Result;
use crate::painting::paint::{faded, fraction};
use crate::painting::{Area, Patch};

/// One channel, as stored.
#[derive(Clone, Debug)]
pub(super) struct Plane {
    format: Format,
    bytes: Range<usize>,
    area: Area,
    /// The merged picture's channels are stored together, one below another.
    index: usize,
    count: usize,
}

/// A layer's pixels.
#[derive(Clone, Debug)]
pub(in crate::painting) struct Channels {
    /// Grey, or red, green and blue.
    pub(super) colors: Vec<Option<Plane>>,
    pub(super) alpha: Option<Plane>,
}

#[derive(Clone, Debug)]
pub(in crate::painting) struct Mask {
    pub(super) plane: Plane,
    /// Its value beyond its own area.
    pub(super) outside: u8,
    /// How much it takes away where it is black.
    pub(super) density: u8,
}

impl Channels {
    pub(in crate::painting) fn decode(&self, area: Area) -> Result<Patch> {
        let mut patch = Patch::filled(area, [0, 0, 0, 255]);
        for (at, plane) in self.colors.iter().enumerate() {
            let plane =
                plane.as_ref().ok_or_else(|| damaged(format!("channel {at} is missing")))?;
            let filled = if self.colors.len() == 1 { 0..3 } else { at..at + 1 };
            patch.combine(&plane.decode()?, |pixel, value| pixel[filled.clone()].fill(value));
        }
        if let Some(alpha) = &self.alpha {
            patch.combine(&alpha.decode()?, |pixel, value| pixel[3] = value);
        }
        Ok(patch)
    }
}

impl Mask {
    /// How much of each pixel of an area shows.
    pub(in crate::painting) fn decode(&self, area: Area) -> Result<Patch<u8>> {
        let mut shares = self.plane.decode()?.on(area, self.outside);
        shares
            .pixels
            .iter_mut()
            .for_each(|it| *it = 255 - faded(255 - *it, fraction(self.density)));
        Ok(shares)
    }
}

impl Plane {
    pub(super) fn new(format: &Format, bytes: Range<usize>, area: Area) -> Self {
        Self { format: format.clone(), bytes, area, index: 0, count: 1 }
    }

    pub(super) fn one_of(self, index: usize, count: usize) -> Self {
        Self { index, count, ..self }
    }

    fn decode(&self) -> Result<Patch<u8>> {
        if self.area.is_empty() {
            return Ok(Patch::filled(self.area, 0));
        }
        let ([width, height], start) = (self.area.size(), self.bytes.start);
        let short = || {
            damaged(format!("the channel at byte {start} does not hold {width}x{height} pixels"))
        };
        let stored = &self.format.file.as_ref()[self.bytes.clone()];
        let (method, data) = stored.split_first_chunk().ok_or_else(short)?;
        let row = width * usize::from(self.format.bits / 8);
        let own = self.index * row * height..(self.index + 1) * row * height;
        let inflated = || {
            // What follows this channel is not wanted, so passing the limit is no fault.
            let all =
                decompress_to_vec_zlib_with_limit(data, own.end).unwrap_or_else(|it| it.output);
            Some(all.get(own.clone())?.to_vec())
        };
        let bytes = match u16::from_be_bytes(*method) {
            0 => data.get(own.clone()).map(<[u8]>::to_vec),
            1 => self.unpack_rows(data, row),
            2 => inflated(),
            3 => inflated().map(|bytes| self.undo_prediction(bytes, row)),
            other => {
                return Err(damaged(format!(
                    "the channel at byte {start} has compression {other}"
                )));
            }
        };
        let bytes = bytes.ok_or_else(short)?;
        let narrowed = |pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(*pair)) + 128) / 257) as u8;
        let pixels = match self.format.bits {
            16 => bytes.as_chunks().0.iter().map(narrowed).collect(),
            _ => bytes,
        };
        Ok(Patch { area: self.area, pixels })
    }

    /// The length of every packed row comes first.
    fn unpack_rows(&self, data: &[u8], row: usize) -> Option<Vec<u8>> {
        let (height, unit) = (self.area.size()[1], if self.format.is_big { 4 } else { 2 });
        let (lengths, mut rest) =
            data.split_at_checked((height * unit).checked_mul(self.count)?)?;
        let mut bytes = Vec::new();
        for (at, length) in lengths.chunks(unit).take((self.index + 1) * height).enumerate() {
            let length = length.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            let packed = rest.split_off(..length)?;
            if at >= self.index * height {
                unpack(packed, row, &mut bytes)?;
            }
        }
        Some(bytes)
    }

    /// Each value is stored as its difference from the one to its left.
    fn undo_prediction(&self, mut bytes: Vec<u8>, row: usize) -> Vec<u8> {
        for row in bytes.chunks_mut(row) {
            if self.format.bits == 16 {
                let mut sum = 0_u16;
                for pair in row.as_chunks_mut().0 {
                    sum = sum.wrapping_add(u16::from_be_bytes(*pair));
                    *pair = sum.to_be_bytes();
                }
            } else {
                (1..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - 1]));
            }
        }
        bytes
    }
}

/// Adds one row that is stored as PackBits.
fn unpack(mut packed: &[u8], length: usize, bytes: &mut Vec<u8>) -> Option<()> {
    let end = bytes.len() + length;
    while bytes.len() < end {
        match usize::from(*packed.split_off_first()?) {
            count @ ..128 => bytes.extend(packed.split_off(..count + 1)?),
            128 => {}
            code => bytes.resize(bytes.len() + 257 - code, *packed.split_off_first()?),
        }
    }
    bytes.truncate(end);
    Some(())
}
