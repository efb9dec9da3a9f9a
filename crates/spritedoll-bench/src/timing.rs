use anyhow::Result;
use std::time::Instant;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// How many milliseconds `work` takes.
pub(crate) fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The sample that this share of the samples do not exceed.
pub(crate) fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
}

pub(crate) fn median(samples: &[f64]) -> f64 {
    percentile(samples, 0.5)
}

/// Runs each rival in turn, round after round, and gives the median that each reports.
pub(crate) fn interleaved<const N: usize>(
    rounds: usize,
    mut rivals: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let samples: Vec<[f64; N]> =
        (0..rounds).map(|_| rivals.each_mut().map(|rival| rival())).collect();
    std::array::from_fn(|at| median(&samples.iter().map(|round| round[at]).collect::<Vec<_>>()))
}

/// What `work` gives, and the most that it adds to the heap meanwhile.
pub(crate) fn peak_heap<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, usize)> {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    Ok((work()?, HEAP.peak_usage() - before))
}
