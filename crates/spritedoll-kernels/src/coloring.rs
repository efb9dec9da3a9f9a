//! Colouring that goes pixel by pixel, since no palette can hold it: gradients, dye masks and maps.

use crate::companion::Companion;
use crate::plain::{self, MaskRegion};
use crate::planes::{self, ALPHA, LANES, Planes};
use crate::recipe::Recipe;
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

/// Exact swaps, and what happens to the colours that they leave.
#[derive(Clone, Debug)]
pub struct Dye {
    /// The colours to swap; the first that matches wins.
    pub from: Vec<u32>,
    /// What each becomes.
    pub to: Vec<u32>,
    /// What becomes of the others.
    pub rest: Rest,
}

/// What a [`Dye`] does to the colours that it does not swap.
#[derive(Clone, Debug)]
pub enum Rest {
    /// Multiplies them by a colour.
    Multiply(u32),
    /// Gives them the colour for their brightness.
    Gradient(Box<[u32; 256]>),
}

impl Rest {
    /// [`plain::gradient`] as a table.
    pub fn gradient(source: &[u32], ramp: &[u32]) -> Self {
        let at = |brightness: usize| plain::gradient(source, ramp, brightness as u8);
        Self::Gradient(Box::new(std::array::from_fn(at)))
    }
}

/// How to colour each pixel of a cell.
#[derive(Clone, Copy, Debug)]
pub enum Coloring<'a> {
    /// With one dye throughout.
    Dyed(&'a Dye),
    /// With each dye as far as a mask says.
    Masked(&'a Companion, &'a [(MaskRegion, Dye)]),
    /// With the colours of a map.
    Map {
        /// The map, if the cell has one.
        map: Option<&'a Companion>,
        /// The colour where it has none.
        blank: u32,
        /// The bits of the map's colours to invert.
        inverted: u32,
    },
}

impl<'a> Coloring<'a> {
    pub(crate) fn companion(&self) -> Option<&'a Companion> {
        match *self {
            Self::Dyed(_) => None,
            Self::Masked(mask, _) => Some(mask),
            Self::Map { map, .. } => map,
        }
    }

    /// `over` is the same pixels of the companion, or zeros.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, art: Planes<S>, over: Planes<S>) -> Planes<S> {
        let simd = art[0].simd;
        let [b, g, r, _] = match *self {
            Self::Dyed(dye) => dye.apply(art),
            Self::Masked(_, dyes) => masked(art, over, dyes),
            Self::Map { blank, inverted, .. } => {
                let bits = planes::splat(simd, inverted);
                let map = [over[0] ^ bits[0], over[1] ^ bits[1], over[2] ^ bits[2], over[ALPHA]];
                planes::mix_colors(planes::splat(simd, blank), map, over[ALPHA])
            }
        };
        [b, g, r, art[ALPHA]]
    }
}

impl Dye {
    /// The alpha that it gives means nothing.
    #[inline(always)]
    fn apply<S: Simd>(&self, art: Planes<S>) -> Planes<S> {
        let rest = match &self.rest {
            Rest::Multiply(color) => planes::tint(art, *color),
            Rest::Gradient(table) => {
                let (brightness, mut pixels) = (planes::brightness(art).to_array(), [0; LANES]);
                for (pixel, brightness) in pixels.iter_mut().zip(brightness) {
                    *pixel = table[usize::from(brightness)];
                }
                planes::split(art[0].simd, &pixels)
            }
        };
        if self.from.is_empty() {
            return rest;
        }
        let swaps = Recipe { from: &self.from, to: &self.to, ..Recipe::default() };
        planes::unjoin(swaps.swap(planes::join(art), planes::join(rest)))
    }
}

/// [`plain::shared`] among the dyes, by [`plain::masked`].
#[inline(always)]
fn masked<S: Simd>(art: Planes<S>, mask: Planes<S>, dyes: &[(MaskRegion, Dye)]) -> Planes<S> {
    let simd = art[0].simd;
    let (mut left, mut sum) = (u8x32::splat(simd, 255), planes::Sum::new(simd));
    for (region, dye) in dyes {
        let amount = match *region {
            MaskRegion::Nowhere => continue,
            MaskRegion::Red => planes::mul(mask[2], mask[ALPHA]),
            MaskRegion::Green => planes::mul(mask[1], mask[ALPHA]),
            MaskRegion::Blue => planes::mul(mask[0], mask[ALPHA]),
            MaskRegion::Color(color) => {
                let [b, g, r, _] = planes::splat(simd, color);
                let is_own = mask[0].simd_eq(b) & mask[1].simd_eq(g) & mask[2].simd_eq(r);
                is_own.select(mask[ALPHA], u8x32::splat(simd, 0))
            }
        };
        let amount = amount.simd_lt(left).select(amount, left);
        if !planes::is_zero(amount) {
            sum.add(dye.apply(art), amount);
            left -= amount;
        }
    }
    sum.add(art, left);
    sum.finish()
}
