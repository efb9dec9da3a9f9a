//! When a slot's clock runs. It depends on nothing but the seed and the time, so it is the same on
//! every platform, however that time was cut into updates.

use spritedoll_model::internal::{CompiledClock, mix};

/// The step that a clock is on after `time` nanoseconds, unless it rests, and for how many more.
#[inline]
pub(super) fn step_at(clock: &CompiledClock, seed: u32, time: u64) -> (Option<usize>, u64) {
    let (luck, run) = (mix(clock.key, seed.into()), clock.ends[clock.ends.len() - 1]);
    let Some([least, most]) = clock.every else {
        // A mouth starts with its first step. Other loops start anywhere, to be out of step.
        let head_start = if clock.while_talking { 0 } else { below(run, luck) };
        return step_of_run(clock, (time % run + head_start) % run);
    };
    // Each period holds one run, put off by up to half the range. So two runs start from `least`
    // to `most` apart, and the one at any time is found without counting those before it.
    let (period, slack) = (least.midpoint(most), (most - least) / 2);
    let lead = if clock.while_talking { 0 } else { least / 2 + below(period, luck) };
    let Some(time) = time.checked_sub(lead) else { return (None, lead - time) };
    let (count, within) = (time / period, time % period);
    let start = if count == 0 { 0 } else { below(slack + 1, mix(luck, count)) };
    match within.checked_sub(start) {
        None => (None, start - within),
        Some(into) if into < run => step_of_run(clock, into),
        Some(_) => (None, period - within),
    }
}

fn step_of_run(clock: &CompiledClock, into: u64) -> (Option<usize>, u64) {
    let step = clock.ends.partition_point(|&end| end <= into);
    (Some(step), clock.ends[step] - into)
}

/// A number below `limit`, from one of any size.
#[inline]
fn below(limit: u64, luck: u64) -> u64 {
    ((u128::from(luck) * u128::from(limit)) >> 64) as u64
}
