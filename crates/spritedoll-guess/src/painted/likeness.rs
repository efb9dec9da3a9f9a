//! How alike two paintings are. Each is given as its pixels at the same places.

use rustc_hash::FxHashMap;
use spritedoll_kernels::plain::{alpha, to_rgba};

use crate::tally::percent;

/// A dye gives a copy if the worst channel is off by this much on average,
const MEAN_ERROR: usize = 2;
/// and by more than this in no more than one pixel of a hundred.
const LARGE_ERROR: u8 = 12;
/// In a recolouring, a pixel's old colour tells its new one to within this much on average.
const UNEXPLAINED: f32 = 10.0;
/// Paintings that have this percentage of their pixels in common differ in drawing, and not in colour.
const TWINS: usize = 80;

/// How far off each pixel is that either draws, in its worst channel.
fn errors(one: impl Iterator<Item = u32>, other: &[u32]) -> impl Iterator<Item = u8> {
    one.zip(other).filter_map(|(one, &other)| match [one, other].map(alpha) {
        [0, 0] => None,
        [0, only] | [only, 0] => Some(only),
        _ => to_rgba(one).into_iter().zip(to_rgba(other)).map(|(a, b)| a.abs_diff(b)).max(),
    })
}

/// Whether some dyed pixels are near enough to stand in for a copy.
pub(super) fn stands_in(dyed: impl Iterator<Item = u32>, copy: &[u32]) -> bool {
    let (mut count, mut sum, mut large) = (0, 0, 0);
    for error in errors(dyed, copy) {
        (count, sum) = (count + 1, sum + usize::from(error));
        large += usize::from(error > LARGE_ERROR);
    }
    sum <= MEAN_ERROR * count && 100 * large <= count
}

/// Whether two are the same but for a detail, such as a cuff or a smile.
pub(super) fn are_twins(one: &[u32], other: &[u32]) -> bool {
    let all = Vec::from_iter(errors(one.iter().copied(), other));
    percent(all.iter().filter(|&&error| error <= 1).count(), all.len()) >= TWINS
}

/// How much of a copy the master's colours do not explain, unless it is too much for a recolouring.
/// Without this test, a mask of three regions could turn any picture into any other.
pub(super) fn unexplained(master: &[u32], copy: &[u32]) -> Option<f32> {
    let class = |pixel: u32| pixel & 0xF8_F8F8;
    let mut sums = FxHashMap::<u32, (u64, [u64; 3])>::default();
    for (&own, &other) in master.iter().zip(copy) {
        let (count, sums) = sums.entry(class(own)).or_default();
        *count += 1;
        sums.iter_mut().zip(to_rgba(other)).for_each(|(sum, value)| *sum += u64::from(value));
    }
    let expected = master.iter().map(|&own| {
        let (count, sums) = sums[&class(own)];
        let [red, green, blue] = sums.map(|sum| (sum / count) as u8);
        u32::from_be_bytes([alpha(own), red, green, blue])
    });
    let sum: usize = errors(expected, copy).map(usize::from).sum();
    Some(sum as f32 / master.len().max(1) as f32).filter(|&mean| mean <= UNEXPLAINED)
}
