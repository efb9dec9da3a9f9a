//! What one renderer measured on one workload of the crowd.

use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Row {
    pub(crate) workload: &'static str,
    pub(crate) characters: usize,
    pub(crate) renderer: &'static str,
    pub(crate) threads: usize,
    /// The instruction set of our kernels. A peer chooses for itself.
    pub(crate) instructions: String,
    pub(crate) median_ms: f64,
    pub(crate) p99_ms: f64,
    pub(crate) first_ms: Option<f64>,
    pub(crate) heap_bytes: Option<usize>,
    /// The median of the workload's guest, if it has one.
    pub(crate) guest_ms: Option<f64>,
    pub(crate) frames: usize,
    pub(crate) texture_bytes: Option<u64>,
    /// Of cells, in a mean frame.
    pub(crate) upload_bytes: Option<usize>,
    /// The share of layers that were skipped as wholly behind others.
    pub(crate) hidden_share: Option<f64>,
    /// Of a battle's first frames: the slowest, and how many passed before everyone had appeared.
    pub(crate) slowest_ms: Option<f64>,
    pub(crate) frames_decoding: Option<usize>,
    /// The part of `first_ms` that opens a bundle, and that bundle's size.
    pub(crate) open_ms: Option<f64>,
    pub(crate) bundle_bytes: Option<usize>,
}

pub(crate) fn find<'a>(rows: &'a [Row], work: Work, by: &str, threads: usize) -> Option<&'a Row> {
    let is_it = |it: &&Row| ((it.workload, it.characters), it.renderer) == (work, by);
    rows.iter().filter(is_it).find(|row| row.threads == threads)
}

/// A workload's name, and how many characters it has.
pub(crate) type Work = (&'static str, usize);
