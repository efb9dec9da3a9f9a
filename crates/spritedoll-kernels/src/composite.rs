use crate::planes::{self, ALPHA, LANES, Row};
use crate::{BitRows, Kernels, plain};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32};

/// A figure being flattened onto transparency. It is planar, in strips 32 pixels wide, so that one
/// vector is one channel of one row; a typical character fits in the first-level cache.
///
/// A pixel whose alpha is 0 may hold any colour.
#[derive(Clone, Debug)]
pub struct Composite {
    pub(crate) level: Level,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Whether any alpha may be neither 0 nor 255.
    pub(crate) soft: bool,
    /// Strip after strip. It never shrinks.
    pub(crate) rows: Vec<Row>,
    /// Whole pixels of one row, before and after zooming.
    pub(crate) lines: [Vec<u32>; 2],
}

/// Runs `$body` on every row, inside the vector dispatch. Values in brackets are copied first, or
/// they would be read again after every store.
macro_rules! each_row {
    ($composite:ident, $([$($copied:ident),*],)? |$simd:ident, $row:ident, $at:pat_param| $body:expr) => {{
        let used = $composite.strips() * $composite.height;
        let rows = &mut $composite.rows[..used];
        dispatch!($composite.level, $simd => {
            $($(let $copied = $copied;)*)?
            for ($at, $row) in rows.iter_mut().enumerate() { $body }
        })
    }};
}

impl Composite {
    /// How many columns one vector holds.
    pub const STRIP_WIDTH: u32 = LANES as u32;

    /// An empty composite.
    pub fn new(kernels: Kernels) -> Self {
        let (rows, lines) = Default::default();
        Self { level: kernels.level, width: 0, height: 0, soft: false, rows, lines }
    }

    /// Makes it transparent, at a new size.
    #[inline]
    pub fn reset(&mut self, width: u32, height: u32) {
        self.resize(width, height);
        self.clear();
    }

    #[inline]
    fn resize(&mut self, width: u32, height: u32) {
        (self.width, self.height, self.soft) = (width as usize, height as usize, false);
        let used = self.strips() * self.height;
        if self.rows.len() < used {
            self.rows.resize(used, Row::default());
        }
    }

    /// Like [`reset`](Self::reset), but primes every pixel with a colour for [`outline`](Self::outline).
    pub fn reset_primed(&mut self, width: u32, height: u32, color: u32) {
        self.resize(width, height);
        each_row!(self, [color], |simd, row, _| row.store(planes::splat(simd, color & 0xFF_FFFF)));
    }

    /// Makes each transparent pixel beside a drawn one opaque, in the colour that it was primed
    /// with. It must be no wider than [`STRIP_WIDTH`](Self::STRIP_WIDTH).
    pub fn outline(&mut self, diagonals: bool) {
        let (rows, width) = (&mut self.rows[..self.height], self.width);
        dispatch!(self.level, simd => match self.soft {
            true => outline_strip::<_, true>(simd, rows, width, diagonals),
            false => outline_strip::<_, false>(simd, rows, width, diagonals),
        });
    }

    fn clear(&mut self) {
        each_row!(self, |simd, row, _| u8x32::splat(simd, 0).store_array(&mut row.0[ALPHA]));
    }

    #[inline]
    pub(crate) fn strips(&self) -> usize {
        self.width.div_ceil(LANES)
    }

    #[inline]
    pub(crate) fn strip_mut(&mut self, strip: usize) -> &mut [Row] {
        &mut self.rows[strip * self.height..][..self.height]
    }

    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    /// One pixel, which must be inside; zero if it is transparent.
    pub fn get(&self, x: u32, y: u32) -> u32 {
        let pixel =
            self.rows[x as usize / LANES * self.height + y as usize].pixel(x as usize % LANES);
        if plain::alpha(pixel) == 0 { 0 } else { pixel }
    }

    /// Multiplies every pixel by a colour.
    pub fn tint(&mut self, color: u32) {
        each_row!(self, [color], |simd, row, _| row.store(planes::tint(row.load(simd), color)));
    }

    /// Moves every pixel `amount`/255 of the way to a colour.
    pub fn mix(&mut self, color: u32, amount: u8) {
        each_row!(self, [color, amount], |simd, row, _| {
            let (color, amount) = (planes::splat(simd, color), u8x32::splat(simd, amount));
            row.store(planes::mix_colors(row.load(simd), color, amount))
        });
    }

    /// Multiplies every alpha by `opacity`.
    pub fn fade(&mut self, opacity: u8) {
        self.soft = true;
        each_row!(self, [opacity], |simd, row, _| {
            planes::mul(row.plane(simd, ALPHA), u8x32::splat(simd, opacity))
                .store_array(&mut row.0[ALPHA])
        });
    }

    /// Blends a composite of the same size over this one.
    pub fn over(&mut self, front: &Self) {
        self.soft |= front.soft;
        each_row!(self, |simd, row, at| row
            .store(planes::over(row.load(simd), front.rows[at].load(simd))));
    }

    /// Blends a composite of the same size over this one, in multiply mode.
    pub fn multiply_over(&mut self, front: &Self) {
        self.soft |= front.soft;
        let used = self.strips() * self.height;
        for (row, front) in self.rows[..used].iter_mut().zip(&front.rows) {
            for lane in (0..LANES).filter(|&lane| front.0[ALPHA][lane] != 0) {
                row.set_pixel(lane, plain::multiply_over(row.pixel(lane), front.pixel(lane)));
            }
        }
    }

    /// Makes `bits` the pixels whose alpha is not 0.
    pub fn drawn(&mut self, bits: &mut BitRows) {
        bits.reset(self.width as u32, self.height as u32);
        let words = bits.words_mut();
        each_row!(self, |simd, row, at| words[at] =
            !(row.plane(simd, ALPHA).simd_eq(0).to_bitmask() as u32));
    }

    /// Erases the pixels that are not set in `bits`, which is the same size.
    pub fn keep(&mut self, bits: &BitRows) {
        let words = bits.words();
        each_row!(self, |simd, row, at| {
            let kept = mask8x32::from_bitmask(simd, words[at].into());
            kept.select(row.plane(simd, ALPHA), u8x32::splat(simd, 0))
                .store_array(&mut row.0[ALPHA])
        });
    }

    /// Erases its outermost pixels. It must not be empty.
    pub fn erase_border(&mut self) {
        let (width, height) = (self.width, self.height);
        for strip in 0..self.strips() {
            [0, height - 1].into_iter().for_each(|y| self.strip_mut(strip)[y].0[ALPHA].fill(0));
        }
        for x in [0, width - 1] {
            self.strip_mut(x / LANES).iter_mut().for_each(|row| row.0[ALPHA][x % LANES] = 0);
        }
    }

    /// Paints an opaque colour on the pixels that are set in `bits`, which is the same size.
    pub fn paint(&mut self, bits: &BitRows, color: u32) {
        let words = bits.words();
        each_row!(self, [color], |simd, row, at| {
            let painted = mask8x32::from_bitmask(simd, words[at].into());
            let color = planes::splat(simd, 0xFF00_0000 | color);
            row.store(planes::select(painted, color, row.load(simd)))
        });
    }
}

/// Unless `SOFT`, every alpha must be 0 or 255.
#[inline(always)]
fn outline_strip<S: Simd, const SOFT: bool>(
    simd: S,
    rows: &mut [Row],
    width: usize,
    diagonals: bool,
) {
    let (none, all) = (u8x32::splat(simd, 0), u8x32::splat(simd, 255));
    let line = mask8x32::from_bitmask(simd, (1 << width) - 1).select(all, none);
    let corners = if diagonals { all } else { none };
    let mut rows = rows.iter_mut();
    let Some(mut row) = rows.next() else { return };
    let (mut above, mut own) = (none, row.plane(simd, ALPHA));
    for next in rows {
        let below = next.plane(simd, ALPHA);
        outlined::<S, SOFT>(own, above | below, corners, line).store_array(&mut row.0[ALPHA]);
        (row, above, own) = (next, own, below);
    }
    outlined::<S, SOFT>(own, above, corners, line).store_array(&mut row.0[ALPHA]);
}

/// A row's alphas with its outline added. `upright` merges the alphas above and below.
#[inline(always)]
fn outlined<S: Simd, const SOFT: bool>(
    own: u8x32<S>,
    upright: u8x32<S>,
    corners: u8x32<S>,
    line: u8x32<S>,
) -> u8x32<S> {
    let spread = own | upright & corners;
    let around = upright | spread.shift_elements_left::<1>(0) | spread.shift_elements_right::<1>(0);
    match SOFT {
        true => (own.simd_eq(0) & !around.simd_eq(0)).select(line, own),
        false => own | around & line,
    }
}
