//! Fits gradients, and a mask that they share, to the copies of one painting.
//!
//! With the mask held, the best gradients are a least-squares solution. With those held, each pixel
//! of the mask is one too. A few rounds of both settle.

use spritedoll_kernels::plain::{self, alpha, brightness, to_rgba};

use super::likeness::stands_in;
use super::solve::{eliminate, shares};
use crate::tally::median;

/// A mask has red, green and blue.
pub(super) const MOST_REGIONS: usize = 3;
/// A gradient has this many stops on each side of the usual brightness, which any colour then takes.
const STOPS_A_SIDE: i32 = 6;
/// Gradients are fitted to about this many pixels, and then tested on all.
const SAMPLES: usize = 12_000;
const ROUNDS: usize = 8;
/// Draws neighbouring stops together, which settles those that no pixel is near.
const SMOOTHING: f64 = 0.01;

/// Gradients, and perhaps a mask.
#[derive(Debug)]
pub(super) struct Fit {
    pub source: Vec<u32>,
    /// Each copy that it gives, by its position, with a ramp for each region.
    pub ramps: Vec<(usize, Vec<Vec<u32>>)>,
    /// For each pixel, how much of it each region has.
    pub mask: Option<Vec<[u8; 3]>>,
}

pub(super) struct Fitter<'a> {
    master: &'a [u32],
    copies: &'a [&'a [u32]],
    /// From dark to light.
    source: Vec<u32>,
    /// For each brightness: the stop at or below it, and how far on it is to the next.
    places: [(usize, f64); 256],
    /// Positions among the pixels, each with its shares.
    samples: Vec<(usize, [f64; 3])>,
    /// 0 while there is one gradient and no mask.
    regions: usize,
    /// For each stop of each region in turn: the red, green and blue of each copy.
    stops: Vec<Vec<f64>>,
}

fn rgb(pixel: u32) -> impl Iterator<Item = f64> {
    to_rgba(pixel).into_iter().take(3).map(f64::from)
}

fn color(rgb: impl IntoIterator<Item = f64>) -> u32 {
    rgb.into_iter().fold(0, |all, it| all << 8 | u32::from(it.round() as u8))
}

/// Colours of a painting from its darkest to its lightest, with its usual one in the middle.
fn source_of(master: &[u32]) -> Vec<u32> {
    let drawn = || master.iter().copied().filter(|&it| alpha(it) != 0);
    let mut sums = [(0.0, [0.0; 3]); 256];
    for pixel in drawn() {
        let (count, sums) = &mut sums[usize::from(brightness(pixel))];
        *count += 1.0;
        sums.iter_mut().zip(rgb(pixel)).for_each(|(sum, value)| *sum += value);
    }
    let levels = Vec::from_iter((0..256).filter(|&it| sums[it as usize].0 > 0.0));
    let usual = median(drawn().map(brightness)).map_or(0, i32::from);
    let [dark, light] = [levels.first(), levels.last()].map(|it| (it.unwrap_or(&0) - usual).abs());
    let stops = (-STOPS_A_SIDE..=STOPS_A_SIDE).filter_map(|step| {
        let reach = if step < 0 { dark } else { light };
        let level = usual + step * reach.max(STOPS_A_SIDE) / STOPS_A_SIDE;
        let nearest = *levels.iter().min_by_key(|it| it.abs_diff(level))?;
        let (count, sums) = sums[nearest as usize];
        Some(color(sums.map(|sum| sum / count + f64::from(level - nearest))))
    });
    let mut stops = Vec::from_iter(stops);
    stops.sort_by_key(|&it| brightness(it));
    stops.dedup_by_key(|it| brightness(*it));
    stops
}

impl<'a> Fitter<'a> {
    /// Starts with a gradient for each copy. The master must draw something.
    pub(super) fn new(master: &'a [u32], copies: &'a [&'a [u32]]) -> Self {
        let source = source_of(master);
        let levels = Vec::from_iter(source.iter().map(|&it| f64::from(brightness(it))));
        let places = std::array::from_fn(|level| {
            let level = level as f64;
            let below = levels.partition_point(|it| *it <= level).clamp(1, levels.len() - 1) - 1;
            let along = (level - levels[below]) / (levels[below + 1] - levels[below]);
            (below, along.clamp(0.0, 1.0))
        });
        let drawn = (0..master.len()).filter(|&at| alpha(master[at]) != 0);
        let samples = drawn.step_by(master.len().div_ceil(SAMPLES)).map(|at| (at, [1.0, 0.0, 0.0]));
        let (samples, stops) = (samples.collect(), Vec::new());
        let mut fitter = Self { master, copies, source, places, samples, regions: 0, stops };
        fitter.fit_gradients();
        fitter
    }

    /// Gives the mask another region. The first is all but what stays as drawn.
    pub(super) fn add_region(&mut self) {
        if self.regions > 0 {
            self.split();
        }
        self.regions += 1;
        let mut changes = self.blank_changes();
        for _ in 0..ROUNDS {
            self.fit_gradients();
            for sample in 0..self.samples.len() {
                self.samples[sample].1 = self.shares(self.samples[sample].0, &mut changes);
            }
        }
        self.fit_gradients();
    }

    /// What it has so far, as the renderer would draw it.
    pub(super) fn fit(&self) -> Fit {
        let mut changes = self.blank_changes();
        let mask = (self.regions > 0).then(|| {
            let shares = (0..self.master.len()).map(|at| self.shares(at, &mut changes));
            Vec::from_iter(shares.map(|all| all.map(|it| (255.0 * it).round() as u8)))
        });
        let ramps = self.copies.iter().enumerate().filter_map(|(at, copy)| {
            let ramp = |stops: &[Vec<f64>]| {
                Vec::from_iter(stops.iter().map(|it| color(it[3 * at..][..3].iter().copied())))
            };
            let ramps = Vec::from_iter(self.stops.chunks(self.source.len()).map(ramp));
            let table = |ramp: &Vec<u32>| {
                Vec::from_iter((0..=255).map(|level| plain::gradient(&self.source, ramp, level)))
            };
            let tables = Vec::from_iter(ramps.iter().map(table));
            let dyed = self.master.iter().enumerate().map(|(place, &pixel)| {
                let colors = tables.iter().map(|table| table[usize::from(brightness(pixel))]);
                plain::shared(pixel, colors.zip(mask.as_ref().map_or([255, 0, 0], |it| it[place])))
            });
            stands_in(dyed, copy).then_some((at, ramps))
        });
        Fit { source: self.source.clone(), ramps: ramps.collect(), mask }
    }

    /// How each copy differs from the master at a pixel.
    fn wanted(&self, at: usize) -> impl Iterator<Item = f64> {
        let own = self.master[at];
        let pixels =
            self.copies.iter().map(move |it| if alpha(it[at]) == 0 { own } else { it[at] });
        pixels.flat_map(rgb).zip(self.repeated(at)).map(|(copy, own)| copy - own)
    }

    /// A pixel of the master, once for each copy.
    fn repeated(&self, at: usize) -> impl Iterator<Item = f64> {
        std::iter::repeat_n(self.master[at], self.copies.len()).flat_map(rgb)
    }

    fn blank_changes(&self) -> Vec<Vec<f64>> {
        vec![Vec::new(); self.regions]
    }

    /// How each region's gradients would change a pixel.
    fn find_changes(&self, at: usize, changes: &mut [Vec<f64>]) {
        let (below, along) = self.places[usize::from(brightness(self.master[at]))];
        for (change, stops) in changes.iter_mut().zip(self.stops.chunks(self.source.len())) {
            let colors = stops[below].iter().zip(&stops[below + 1]).zip(self.repeated(at));
            change.clear();
            change.extend(colors.map(|((low, high), own)| low + (high - low) * along - own));
        }
    }

    fn shares(&self, at: usize, changes: &mut [Vec<f64>]) -> [f64; 3] {
        self.find_changes(at, changes);
        shares(changes, &Vec::from_iter(self.wanted(at)))
    }

    fn fit_gradients(&mut self) {
        let (length, regions) = (self.source.len(), self.regions.max(1));
        let count = length * regions;
        let mut matrix = vec![vec![0.0; count]; count];
        let mut right = vec![vec![0.0; 3 * self.copies.len()]; count];
        for &(at, shares) in &self.samples {
            let (below, along) = self.places[usize::from(brightness(self.master[at]))];
            let terms = (0..regions).filter(|&it| shares[it] > 0.0).flat_map(|region| {
                let (first, share) = (region * length + below, shares[region]);
                [(first, share * (1.0 - along)), (first + 1, share * along)]
            });
            let dyed: f64 = shares.iter().sum();
            for (row, weight) in terms.clone() {
                terms.clone().for_each(|(column, other)| matrix[row][column] += weight * other);
                let values = self.wanted(at).zip(self.repeated(at));
                let sums = right[row].iter_mut().zip(values);
                sums.for_each(|(sum, (wanted, own))| *sum += weight * (wanted + dyed * own));
            }
        }
        for stop in (0..count).filter(|it| it % length > 0) {
            for (row, column) in [(stop, stop - 1), (stop - 1, stop)] {
                // A region may have no pixels at all.
                matrix[row][row] += SMOOTHING + 1e-9;
                matrix[row][column] -= SMOOTHING;
            }
        }
        eliminate(&mut matrix, &mut right);
        right.iter_mut().flatten().for_each(|it| *it = it.clamp(0.0, 255.0));
        self.stops = right;
    }

    /// Starts a new region with the pixels that are most wrong, and wrong in the same way.
    fn split(&mut self) {
        let mut changes = self.blank_changes();
        let errors = Vec::from_iter(self.samples.iter().map(|&(at, shares)| {
            self.find_changes(at, &mut changes);
            let made =
                |value| changes.iter().zip(shares).map(|(it, by)| by * it[value]).sum::<f64>();
            Vec::from_iter(self.wanted(at).enumerate().map(|(value, it)| it - made(value)))
        }));
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let worst = errors.iter().max_by(|a, b| dot(a, a).total_cmp(&dot(b, b)));
        let mut way = worst.cloned().unwrap_or_default();
        // Power iteration turns it toward the way in which the errors vary most.
        for _ in 0..4 {
            let mut next = vec![0.0; way.len()];
            for error in &errors {
                let along = dot(error, &way);
                next.iter_mut().zip(error).for_each(|(it, value)| *it += along * value);
            }
            let size = next.iter().map(|it| it.abs()).sum::<f64>() + 1.0;
            way = next.iter().map(|it| it / size).collect();
        }
        let along = Vec::from_iter(errors.iter().map(|error| dot(error, &way)));
        let sign = along.iter().map(|it| it * it * it).sum::<f64>().signum();
        let variance = dot(&along, &along) / along.len() as f64;
        for ((_, shares), along) in self.samples.iter_mut().zip(along) {
            if sign * along > 0.0 && 4.0 * along * along > variance {
                *shares = std::array::from_fn(|at| f64::from(at == self.regions));
            }
        }
    }
}
