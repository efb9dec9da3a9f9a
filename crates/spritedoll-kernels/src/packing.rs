//! Laying out the bytes of a [`Cell`](crate::internal::Cell).

use crate::cell::{BANK_BYTES, COLORS_PER_BANK, MOST_BANKS, TALLEST_MASKED};
use crate::plain;
use crate::planes::LANES;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

const MOST_COLORS: usize = COLORS_PER_BANK * MOST_BANKS;
/// Room for the padding and masks of a usual cell.
const SPARE: usize = 256;

/// A cell's palette and pixels, and the fields that describe them.
pub(crate) struct Packed {
    pub(crate) data: Vec<u8>,
    pub(crate) banks: u8,
    pub(crate) last_simple: u8,
    pub(crate) soft: bool,
}

fn is_soft(pixel: u32) -> bool {
    !matches!(plain::alpha(pixel), 0 | 255)
}

/// The colours of some pixels, with transparency first, and the position of each pixel's; `None` if
/// there are too many.
pub(crate) fn indexed(pixels: &[u32]) -> Option<(Vec<u32>, Vec<u8>)> {
    let (mut colors, mut indexes) = (vec![0], Vec::with_capacity(pixels.len()));
    for &pixel in pixels {
        let pixel = if plain::alpha(pixel) == 0 { 0 } else { pixel };
        let at = colors.iter().position(|&color| color == pixel).unwrap_or(colors.len());
        if at == colors.len() {
            (at <= MOST_COLORS).then(|| colors.push(pixel))?;
        }
        indexes.push(at as u8);
    }
    Some((colors, indexes))
}

impl Packed {
    /// As they are, if the colours are all opaque and fit one bank.
    pub(crate) fn simple(colors: &[u32], indexes: &[u8]) -> Option<Self> {
        let last_simple = colors.len() - 1;
        (last_simple <= COLORS_PER_BANK && !colors.iter().copied().any(is_soft)).then_some(())?;
        let mut data = Vec::with_capacity(BANK_BYTES + indexes.len() + SPARE);
        data.extend(colors.iter().flat_map(|color| color.to_le_bytes()));
        data.resize(BANK_BYTES, 0);
        data.extend_from_slice(indexes);
        Some(Self { data, banks: 1, last_simple: last_simple as u8, soft: false })
    }

    /// With only the colours that are used. Opaque ones come first and the commonest first of those,
    /// so that most rows need only the first bank.
    pub(crate) fn ranked(colors: &[u32], indexes: &[u8]) -> Self {
        let mut counts = [0u32; 256];
        indexes.iter().for_each(|&at| counts[usize::from(at)] += 1);
        let used = Vec::from_iter((1..colors.len()).filter(|&at| counts[at] > 0));
        if used.len() > MOST_COLORS {
            return Self::planar(&Vec::from_iter(
                indexes.iter().map(|&at| colors[usize::from(at)]),
            ));
        }
        let standing = |at: usize| {
            u64::from(!is_soft(colors[at])) << 40 | u64::from(counts[at]) << 8 | at as u64
        };
        let standings = Vec::from_iter(used.iter().map(|&at| standing(at)));
        let banks = used.len().div_ceil(COLORS_PER_BANK).max(1);
        let (mut data, mut renumbered) =
            (Vec::with_capacity(banks * BANK_BYTES + indexes.len() + SPARE), [0; 256]);
        data.resize(banks * BANK_BYTES, 0);
        for (&at, own) in used.iter().zip(&standings) {
            let rank = standings.iter().filter(|&other| other > own).count();
            let index = rank / COLORS_PER_BANK * 16 + rank % COLORS_PER_BANK + 1;
            data[index * 4..][..4].copy_from_slice(&colors[at].to_le_bytes());
            renumbered[at] = index as u8;
        }
        data.extend(indexes.iter().map(|&at| renumbered[usize::from(at)]));
        let opaque = used.iter().filter(|&&at| !is_soft(colors[at])).count();
        Self {
            data,
            banks: banks as u8,
            last_simple: opaque.min(COLORS_PER_BANK) as u8,
            soft: opaque < used.len(),
        }
    }

    pub(crate) fn planar(pixels: &[u32]) -> Self {
        let mut data = vec![0; BANK_BYTES];
        for plane in 0..4 {
            let byte = |&it: &u32| if plain::alpha(it) == 0 { 0 } else { it.to_le_bytes()[plane] };
            data.extend(pixels.iter().map(byte));
        }
        Self { data, banks: 0, last_simple: 0, soft: pixels.iter().copied().any(is_soft) }
    }
}

/// Adds a bit for each drawn pixel. The data must end in indexes or alphas, and then their padding.
pub(crate) fn add_masks(data: &mut Vec<u8>, [width, height]: [usize; 2]) {
    let first = data.len() - LANES - width * height;
    for left in (0..width).step_by(LANES).filter(|_| height <= TALLEST_MASKED) {
        let (start, columns) = (data.len(), u32::MAX >> (LANES - LANES.min(width - left)));
        data.resize(start + 4 * height.next_multiple_of(8), 0);
        let (pixels, masks) = data.split_at_mut(start);
        dispatch!(Level::baseline(), simd => for (y, mask) in masks.as_chunks_mut().0[..height].iter_mut().enumerate() {
            let row = u8x32::from_slice(simd, &pixels[first + y * width + left..][..LANES]);
            *mask = (!(row.simd_eq(0).to_bitmask() as u32) & columns).to_le_bytes();
        });
    }
}
