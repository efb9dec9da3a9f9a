//! Thirty-two pixels at once, with each of blue, green, red and alpha in a vector of its own.

use crate::plain;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u16x16, u32x8};

pub(crate) const LANES: usize = 32;
pub(crate) const ALPHA: usize = 3;

pub(crate) type Planes<S> = [u8x32<S>; 4];

/// [`Planes`] in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [[u8; LANES]; 4]);

impl Row {
    #[inline(always)]
    pub(crate) fn plane<S: Simd>(&self, simd: S, plane: usize) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.0[plane])
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Planes<S> {
        [self.plane(simd, 0), self.plane(simd, 1), self.plane(simd, 2), self.plane(simd, 3)]
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, [b, g, r, a]: Planes<S>) {
        self.0 = [b.to_array(), g.to_array(), r.to_array(), a.to_array()];
    }

    #[inline]
    pub(crate) fn pixel(&self, lane: usize) -> u32 {
        u32::from_le_bytes([self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]])
    }

    #[inline]
    pub(crate) fn set_pixel(&mut self, lane: usize, pixel: u32) {
        for (plane, byte) in self.0.iter_mut().zip(pixel.to_le_bytes()) {
            plane[lane] = byte;
        }
    }
}

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, pixel: u32) -> Planes<S> {
    let [b, g, r, a] = pixel.to_le_bytes();
    [u8x32::splat(simd, b), u8x32::splat(simd, g), u8x32::splat(simd, r), u8x32::splat(simd, a)]
}

#[inline(always)]
pub(crate) fn select<S: Simd>(mask: mask8x32<S>, yes: Planes<S>, no: Planes<S>) -> Planes<S> {
    [
        mask.select(yes[0], no[0]),
        mask.select(yes[1], no[1]),
        mask.select(yes[2], no[2]),
        mask.select(yes[3], no[3]),
    ]
}

/// The even and the odd bytes, widened where they lie so that nothing crosses a lane.
#[inline(always)]
fn widen<S: Simd>(bytes: u8x32<S>) -> (u16x16<S>, u16x16<S>) {
    let words = u16x16::from_bytes(bytes);
    (words & 255, words >> 8)
}

/// Divides by 255, rounding to nearest, and undoes [`widen`].
#[inline(always)]
fn narrow<S: Simd>(even: u16x16<S>, odd: u16x16<S>) -> u8x32<S> {
    let (even, odd) = (even + 128, odd + 128);
    ((even + (even >> 8)) >> 8 | (odd + (odd >> 8)) & 0xFF00).to_bytes()
}

#[inline(always)]
pub(crate) fn mul<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    let (a, b) = (widen(a), widen(b));
    narrow(a.0 * b.0, a.1 * b.1)
}

#[inline(always)]
pub(crate) fn mix<S: Simd>(from: u8x32<S>, to: u8x32<S>, amount: u8x32<S>) -> u8x32<S> {
    let (from, to, rest, amount) = (widen(from), widen(to), widen(!amount), widen(amount));
    narrow(from.0 * rest.0 + to.0 * amount.0, from.1 * rest.1 + to.1 * amount.1)
}

/// [`mix`], where each two bytes share an amount.
#[inline(always)]
pub(crate) fn mix_in_pairs<S: Simd>(from: u8x32<S>, to: u8x32<S>, amount: u16x16<S>) -> u8x32<S> {
    let (from, to, rest) = (widen(from), widen(to), amount ^ 255);
    narrow(from.0 * rest + to.0 * amount, from.1 * rest + to.1 * amount)
}

#[inline(always)]
pub(crate) fn tint<S: Simd>([b, g, r, a]: Planes<S>, color: u32) -> Planes<S> {
    let by = splat(a.simd, color);
    [mul(b, by[0]), mul(g, by[1]), mul(r, by[2]), a]
}

/// Moves colours toward those of `to`, keeping alpha.
#[inline(always)]
pub(crate) fn mix_colors<S: Simd>(
    [b, g, r, a]: Planes<S>,
    to: Planes<S>,
    amount: u8x32<S>,
) -> Planes<S> {
    [mix(b, to[0], amount), mix(g, to[1], amount), mix(r, to[2], amount), a]
}

/// Whether every lane is 0. With `all_true`, LLVM can fail to compile this for WebAssembly.
#[inline(always)]
pub(crate) fn is_zero<S: Simd>(plane: u8x32<S>) -> bool {
    plane.simd_eq(0).to_bitmask() as u32 == u32::MAX
}

/// [`plain::brightness`].
#[inline(always)]
pub(crate) fn brightness<S: Simd>([b, g, r, _]: Planes<S>) -> u8x32<S> {
    let ([red, green, blue], b, g, r) = (plain::BRIGHTNESS, widen(b), widen(g), widen(r));
    let even = r.0 * red + g.0 * green + b.0 * blue + 128;
    let odd = r.1 * red + g.1 * green + b.1 * blue + 128;
    (even >> 8 | odd & 0xFF00).to_bytes()
}

/// Colours, each times an amount. The amounts must add up to 255.
pub(crate) struct Sum<S: Simd>([(u16x16<S>, u16x16<S>); 3]);

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self([widen(u8x32::splat(simd, 0)); 3])
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, colors: Planes<S>, amount: u8x32<S>) {
        let amount = widen(amount);
        for (sum, color) in self.0.iter_mut().zip(colors) {
            let color = widen(color);
            *sum = (sum.0 + color.0 * amount.0, sum.1 + color.1 * amount.1);
        }
    }

    /// Its alpha means nothing.
    #[inline(always)]
    pub(crate) fn finish(self) -> Planes<S> {
        let [b, g, r] = self.0;
        let blue = narrow(b.0, b.1);
        [blue, narrow(g.0, g.1), narrow(r.0, r.1), blue]
    }
}

/// [`plain::over`], but for the colour of pixels that stay fully transparent.
#[inline(always)]
pub(crate) fn over<S: Simd>(back: Planes<S>, front: Planes<S>) -> Planes<S> {
    let (clear, solid) = (front[ALPHA].simd_eq(0), front[ALPHA].simd_eq(255));
    let replaced = select(clear, back, front);
    let blended = !(clear | solid | back[ALPHA].simd_eq(0));
    if blended.all_false() {
        return replaced;
    }
    let mut result = Row::default();
    result.store(select(blended, mix_colors(back, front, front[ALPHA]), replaced));
    // Only translucent over translucent needs a true division, and it is rare.
    let mut divided = (blended & !back[ALPHA].simd_eq(255)).to_bitmask();
    while divided != 0 {
        let lane = divided.trailing_zeros() as usize % LANES;
        divided &= divided - 1;
        let pixel =
            |p: &Planes<S>| u32::from_le_bytes([p[0][lane], p[1][lane], p[2][lane], p[3][lane]]);
        result.set_pixel(lane, plain::over(pixel(&back), pixel(&front)));
    }
    result.load(back[0].simd)
}

#[inline(always)]
pub(crate) fn join<S: Simd>([b, g, r, a]: Planes<S>) -> [u32x8<S>; 4] {
    let ((low_bg, high_bg), (low_ra, high_ra)) = (b.interleave(g), r.interleave(a));
    let (first, second) = u16x16::from_bytes(low_bg).interleave(u16x16::from_bytes(low_ra));
    let (third, fourth) = u16x16::from_bytes(high_bg).interleave(u16x16::from_bytes(high_ra));
    [first.bitcast(), second.bitcast(), third.bitcast(), fourth.bitcast()]
}

/// Writes whole pixels, the fully transparent ones as zero.
#[inline(always)]
pub(crate) fn join_into<S: Simd>(planes: Planes<S>, pixels: &mut [u32; LANES]) {
    let planes = select(planes[ALPHA].simd_eq(0), splat(planes[0].simd, 0), planes);
    for (eight, vector) in pixels.as_chunks_mut().0.iter_mut().zip(join(planes)) {
        vector.store_array(eight);
    }
}

#[inline(always)]
pub(crate) fn split<S: Simd>(simd: S, pixels: &[u32; LANES]) -> Planes<S> {
    let eights = pixels.as_chunks().0;
    unjoin([
        u32x8::load_array(simd, eights[0]),
        u32x8::load_array(simd, eights[1]),
        u32x8::load_array(simd, eights[2]),
        u32x8::load_array(simd, eights[3]),
    ])
}

#[inline(always)]
pub(crate) fn unjoin<S: Simd>([first, second, third, fourth]: [u32x8<S>; 4]) -> Planes<S> {
    let (low_bg, low_ra) = first.bitcast::<u16x16<S>>().deinterleave(second.bitcast::<u16x16<S>>());
    let (high_bg, high_ra) =
        third.bitcast::<u16x16<S>>().deinterleave(fourth.bitcast::<u16x16<S>>());
    let (b, g) = low_bg.to_bytes().deinterleave(high_bg.to_bytes());
    let (r, a) = low_ra.to_bytes().deinterleave(high_ra.to_bytes());
    [b, g, r, a]
}
