use crate::planes::{self, Planes};
use fearless_simd::prelude::*;

const WHITE: u32 = 0xFF_FFFF;

/// How to colour a cell: exact swaps, a multiply for the colours that they leave, then a tint.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// From and to; the first that matches wins.
    pub swaps: Vec<(u32, u32)>,
    /// Multiplies what no swap claims.
    pub rest: u32,
    /// Multiplies everything, last.
    pub tint: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { swaps: Vec::new(), rest: WHITE, tint: WHITE }
    }
}

impl Recipe {
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, source: Planes<S>) -> Planes<S> {
        let simd = source[0].simd;
        let mut result = if self.rest == WHITE { source } else { planes::tint(source, self.rest) };
        for &(from, to) in self.swaps.iter().rev() {
            let (from, to) = (planes::splat(simd, from), planes::splat(simd, to));
            let matches = source[0].simd_eq(from[0])
                & source[1].simd_eq(from[1])
                & source[2].simd_eq(from[2]);
            result = planes::select(matches, [to[0], to[1], to[2], result[3]], result);
        }
        if self.tint == WHITE { result } else { planes::tint(result, self.tint) }
    }
}
