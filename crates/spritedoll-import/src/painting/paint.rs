//! Lays pixels on others as painting programs do. The modes' colours are those that Aseprite's
//! layers use. How much of them shows is not: here a mode counts for as much as the back is opaque.

use super::Area;
use crate::blend::{self, Mode};

pub(super) type Pixel = [u8; 4];

/// Straight pixels for an area, with nothing round them.
#[derive(Clone)]
pub(super) struct Patch<T = Pixel> {
    pub area: Area,
    pub pixels: Vec<T>,
}

impl Patch {
    pub(super) fn clear(area: Area) -> Self {
        Self::filled(area, [0; 4])
    }
}

impl<T: Copy> Patch<T> {
    pub(super) fn filled(area: Area, value: T) -> Self {
        Self { area, pixels: vec![value; area.size()[0] * area.size()[1]] }
    }

    /// This one cut or extended to another area.
    pub(super) fn on(&self, area: Area, outside: T) -> Self {
        let mut other = Self::filled(area, outside);
        other.combine(self, |own, pixel| *own = pixel);
        other
    }

    /// Visits each pixel that the other patch has too.
    pub(super) fn combine<U: Copy>(&mut self, other: &Patch<U>, mut visit: impl FnMut(&mut T, U)) {
        let both = self.area.within(other.area);
        for (own, others) in self.area.rows_of(both).zip(other.area.rows_of(both)) {
            let pairs = self.pixels[own].iter_mut().zip(&other.pixels[others]);
            pairs.for_each(|(own, other)| visit(own, *other));
        }
    }
}

/// Which of the front and the back is left, where either or both have pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coverage {
    Over,
    /// The front shows only on the back, which keeps its alpha.
    Atop,
    /// The front rubs the back out.
    Erase,
    /// The back is left only under the front.
    Keep,
    /// The back shows only on the front, which keeps its alpha.
    Behind,
    /// Their light is summed, and so is their alpha.
    Sum,
}

impl Coverage {
    const NAMED: [(&str, Self); 5] = [
        ("src-atop", Self::Atop),
        ("dst-out", Self::Erase),
        ("dst-in", Self::Keep),
        ("dst-atop", Self::Behind),
        ("plus", Self::Sum),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    pub(super) fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|it| it.1 == self).map(|it| it.0)
    }
}

/// How a layer is laid on what is behind it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub mode: &'static str,
    pub coverage: Coverage,
    pub opacity: f32,
    pub fill: f32,
    /// Whether its alpha acts as fill does, as in Clip Studio's glow modes.
    pub alpha_is_fill: bool,
}

impl Default for Paint {
    fn default() -> Self {
        let coverage = Coverage::Over;
        Self { mode: "normal", coverage, opacity: 1.0, fill: 1.0, alpha_is_fill: false }
    }
}

impl Paint {
    /// In these modes, fill moves the layer's colour toward the grey that changes nothing. In the
    /// others it is one more opacity.
    fn neutral(&self) -> Option<f32> {
        match self.mode {
            "colordodge" | "addition" | "difference" => Some(0.0),
            "linearlight" | "vividlight" => Some(128.0),
            "colorburn" | "linearburn" => Some(255.0),
            _ => None,
        }
    }

    pub(super) fn lay(&self, back: &mut Patch, front: &Patch) {
        let (mode, neutral) = (blend::mode(self.mode).unwrap_or(Mode::Normal), self.neutral());
        let clears_round = matches!(self.coverage, Coverage::Keep | Coverage::Behind);
        let extended = clears_round.then(|| front.on(back.area, [0; 4]));
        let is_plain = matches!(mode, Mode::Normal)
            && self.coverage == Coverage::Over
            && self.opacity * self.fill == 1.0;
        back.combine(extended.as_ref().unwrap_or(front), |back, front| match front[3] {
            0 if !clears_round => {}
            _ if is_plain && (front[3] == 255 || back[3] == 0) => *back = front,
            _ => *back = self.pixel(*back, front, mode, neutral),
        });
    }

    fn pixel(&self, back: Pixel, front: Pixel, mode: Mode, neutral: Option<f32>) -> Pixel {
        let ((below, behind), (above, own)) = (split(back), split(front));
        let alpha = fraction(faded(front[3], self.fill * self.opacity));
        let strength = if self.alpha_is_fill { own * self.fill } else { self.fill };
        let (source, reach) = match neutral.filter(|_| strength > 0.0) {
            Some(grey) => (above.map(|it| grey + (it - grey) * strength), alpha / strength),
            None => (above, alpha),
        };
        let mixed = mode.mix(below.map(|it| it as i32), source.map(|it| (it + 0.5) as i32));
        let blended = [0, 1, 2].map(|at| below[at] + (mixed[at] as f32 - below[at]) * reach);
        let alone = alpha * (1.0 - behind);
        match self.coverage {
            Coverage::Over => sum([(blended, behind), (above, alone)]),
            Coverage::Atop => sum([(blended, behind)]),
            Coverage::Erase => sum([(below, behind * (1.0 - alpha))]),
            Coverage::Keep => sum([(below, behind * alpha)]),
            Coverage::Behind => sum([(below, behind * alpha), (above, alone)]),
            Coverage::Sum => sum([(below, behind), (above, alpha)]),
        }
    }
}

/// Whether Aseprite's multiply would be off by more than its rounding, as it can be where the back
/// is partly transparent.
pub(super) fn multiplies_unalike(back: Pixel, front: Pixel) -> bool {
    let Some(mode) = blend::mode("multiply").filter(|_| matches!(back[3], 1..=254)) else {
        return false;
    };
    let own = Paint::default().pixel(back, front, mode, None);
    let other = blend::pixel(back, front, mode, 255);
    (0..3).any(|at| f32::from(own[at].abs_diff(other[at])) * fraction(own[3]) > 1.0)
}

/// So much of the way from one pixel to another.
pub(super) fn between(from: Pixel, to: Pixel, share: f32) -> Pixel {
    let ((from, from_alpha), (to, to_alpha)) = (split(from), split(to));
    sum([(from, from_alpha * (1.0 - share)), (to, to_alpha * share)])
}

/// The pixel of this alpha that turns one pixel into another when it is laid over it.
pub(super) fn laid_between(before: Pixel, after: Pixel, alpha: u8) -> Pixel {
    let ((before, behind), (after, total)) = (split(before), split(after));
    let [r, g, b, _] = sum([(after, total), (before, -behind * (1.0 - fraction(alpha)))]);
    [r, g, b, alpha]
}

pub(super) fn fraction(value: u8) -> f32 {
    f32::from(value) / 255.0
}

/// A value from 0 to 255, times a fraction.
pub(super) fn faded(value: u8, share: f32) -> u8 {
    (f32::from(value) * share + 0.5) as u8
}

fn split([r, g, b, a]: Pixel) -> ([f32; 3], f32) {
    ([r, g, b].map(f32::from), fraction(a))
}

/// The pixel that some colours make, each with the share of it that it covers.
fn sum<const N: usize>(parts: [([f32; 3], f32); N]) -> Pixel {
    let alpha = parts.iter().map(|it| it.1).sum::<f32>().min(1.0);
    let light = |at: usize| parts.iter().map(|(color, share)| color[at] * share).sum::<f32>();
    let [r, g, b] = [0, 1, 2].map(|at| (light(at) / alpha + 0.5) as u8);
    Some([r, g, b, faded(255, alpha)]).filter(|it| it[3] > 0).unwrap_or_default()
}
