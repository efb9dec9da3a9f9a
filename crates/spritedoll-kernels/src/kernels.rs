use crate::{BitRows, Image, OutlineSum, rows};
use fearless_simd::{Level, Simd, dispatch};

/// The kernels, for one instruction set.
#[derive(Clone, Copy, Debug)]
pub struct Kernels {
    pub(crate) level: Level,
}

impl Default for Kernels {
    fn default() -> Self {
        Self::detect()
    }
}

impl Kernels {
    /// The fastest that this processor can run.
    pub fn detect() -> Self {
        Self { level: Level::new() }
    }

    /// Every instruction set that this processor can run, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lesser = [
            best.as_avx2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_sse2().map(Simd::level),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lesser = [dispatch!(best, simd => Some(Simd::level(simd)))];
        let levels = [best].into_iter().chain(lesser.into_iter().flatten());
        let mut all: Vec<_> = levels.map(|level| Self { level }).collect();
        all.dedup_by_key(|kernels| kernels.name());
        all
    }

    /// The instruction set's name, such as `Avx2`.
    pub fn name(self) -> String {
        format!("{:?}", self.level).chars().take_while(|&c| c != '(').collect()
    }

    /// Multiplies pixels by a colour.
    pub fn tint(self, pixels: &mut [u32], color: u32) {
        dispatch!(self.level, simd => rows::tint(simd, pixels, color));
    }

    /// Replaces each pixel's colour by the one that it is first paired with, if any.
    pub fn swap(self, pixels: &mut [u32], pairs: &[(u32, u32)]) {
        dispatch!(self.level, simd => rows::swap(simd, pixels, pairs));
    }

    /// Blends pixels over as many opaque `0x00RRGGBB` ones.
    pub fn over_opaque(self, back: &mut [u32], front: &[u32]) {
        dispatch!(self.level, simd => rows::over_opaque::<_, true>(simd, back, front));
    }

    /// Blends pixels over as many with straight alpha.
    pub fn over(self, back: &mut [u32], front: &[u32]) {
        dispatch!(self.level, simd => rows::over(simd, back, front));
    }

    /// Mirrors an image left to right.
    pub fn flip(self, image: &mut Image) {
        dispatch!(self.level, simd => (0..image.height()).for_each(|y| rows::flip(simd, image.row_mut(y))));
    }

    /// An image with each pixel `factor` times as wide and high.
    pub fn zoom(self, image: &Image, factor: u32) -> Image {
        let mut zoomed = Image::new(image.width() * factor, image.height() * factor);
        let width = zoomed.width() as usize;
        let edges: Vec<i32> = (0..=image.width()).map(|x| (x * factor) as i32).collect();
        let mut line = vec![0; width + rows::SLACK];
        for y in 0..image.height() {
            dispatch!(self.level, simd => rows::stretch(simd, image.row(y), &edges, &mut line));
            for copy in 0..factor {
                zoomed.row_mut(y * factor + copy).copy_from_slice(&line[..width]);
            }
        }
        zoomed
    }

    /// An image one pixel larger on every side, with `color` on each empty pixel beside a drawn one.
    /// For a figure of several parts with masks of their own, see [`OutlineSum`].
    pub fn outline(self, image: &Image, color: u32, diagonals: bool) -> Image {
        let mut outlined = Image::new(image.width() + 2, image.height() + 2);
        for y in 0..image.height() {
            outlined.row_mut(y + 1)[1..=image.width() as usize].copy_from_slice(image.row(y));
        }
        let mut sum = OutlineSum::new(outlined.width(), outlined.height());
        sum.add_derived(&self.drawn(&outlined));
        sum.finish(diagonals).paint(&mut outlined, 0xFF00_0000 | color);
        outlined
    }

    /// The pixels of an image whose alpha is not 0.
    pub fn drawn(self, image: &Image) -> BitRows {
        let mut bits = BitRows::new(image.width(), image.height());
        dispatch!(self.level, simd => rows::drawn(simd, image, &mut bits));
        bits
    }
}
