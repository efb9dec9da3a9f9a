use crate::cell::BANK_BYTES;
use crate::planes::{self, Planes};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

const WHITE: u32 = 0xFF_FFFF;

/// How to colour a cell: exact swaps, a multiply for the colours that they leave, then a tint.
#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    /// The colours to swap; the first that matches wins. Their top bytes are zero.
    pub from: &'a [u32],
    /// What each becomes.
    pub to: &'a [u32],
    /// Multiplies what no swap claims.
    pub rest: u32,
    /// Multiplies everything, last.
    pub tint: u32,
}

impl Default for Recipe<'_> {
    fn default() -> Self {
        Self { from: &[], to: &[], rest: WHITE, tint: WHITE }
    }
}

impl Recipe<'_> {
    /// Colours whole pixels.
    #[inline(always)]
    pub(crate) fn apply<S: Simd, const N: usize>(&self, source: [u32x8<S>; N]) -> [u32x8<S>; N] {
        let mut result = source;
        multiply(&mut result, self.rest);
        result = self.swap(source, result);
        multiply(&mut result, self.tint);
        result
    }

    /// Puts what each swap makes of `source` into `result`.
    #[inline(always)]
    pub(crate) fn swap<S: Simd, const N: usize>(
        &self,
        source: [u32x8<S>; N],
        mut result: [u32x8<S>; N],
    ) -> [u32x8<S>; N] {
        let simd = source[0].simd;
        for (&from, &to) in self.from.iter().zip(self.to).rev() {
            let (from, to) = (u32x8::splat(simd, from), u32x8::splat(simd, to));
            for at in 0..N {
                result[at] =
                    (source[at] & WHITE).simd_eq(from).select(source[at] & !WHITE | to, result[at]);
            }
        }
        result
    }

    /// Colours sixteen palette entries, as a shuffle table for each channel.
    #[inline(always)]
    pub(crate) fn tables<S: Simd>(&self, simd: S, bank: &[u8; BANK_BYTES]) -> Planes<S> {
        const BY_CHANNEL: [u8; 32] = [
            0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6,
            10, 14, 3, 7, 11, 15,
        ];
        let halves = [
            u8x32::from_slice(simd, &bank[..32]).bitcast(),
            u8x32::from_slice(simd, &bank[32..]).bitcast(),
        ];
        let ([low, high], order) =
            (self.apply::<S, 2>(halves), u8x32::load_array(simd, BY_CHANNEL));
        let (first, second) = low.swizzle_dyn_within_blocks(order).split();
        let (third, fourth) = high.swizzle_dyn_within_blocks(order).split();
        let ((early_bg, early_ra), (late_bg, late_ra)) =
            (first.interleave(third), second.interleave(fourth));
        let ((b, g), (r, a)) = (early_bg.interleave(late_bg), early_ra.interleave(late_ra));
        [
            u8x32::block_splat(b.to_bytes()),
            u8x32::block_splat(g.to_bytes()),
            u8x32::block_splat(r.to_bytes()),
            u8x32::block_splat(a.to_bytes()),
        ]
    }
}

#[inline(always)]
fn multiply<S: Simd, const N: usize>(pixels: &mut [u32x8<S>; N], color: u32) {
    if color != WHITE {
        for eight in pixels {
            let tint = u32x8::splat(eight.simd, color | !WHITE).to_bytes();
            *eight = u32x8::from_bytes(planes::mul(eight.to_bytes(), tint));
        }
    }
}
