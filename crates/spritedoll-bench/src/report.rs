//! The crowd's results as Markdown.

use crate::targets::targets;
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Row {
    pub(crate) workload: &'static str,
    pub(crate) characters: usize,
    pub(crate) renderer: &'static str,
    pub(crate) threads: usize,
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
}

pub(crate) fn find<'a>(
    rows: &'a [Row],
    (workload, characters): (&str, usize),
    renderer: &str,
    threads: usize,
) -> Option<&'a Row> {
    rows.iter().find(|row| {
        (row.workload, row.characters, row.renderer, row.threads)
            == (workload, characters, renderer, threads)
    })
}

pub(crate) fn text(rows: &[Row]) -> String {
    let mut text = "| workload | characters | renderer | threads | median ms | p99 ms | first ms | heap MB | texture MB | upload MB | hidden | times sdl2-layers |\n|---|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n".to_owned();
    let optional = |value: Option<f64>, digits: usize| {
        value.map_or(String::new(), |value| format!("{value:.digits$}"))
    };
    for row in rows {
        let peer = find(rows, (row.workload, row.characters), "sdl2-layers", 1);
        let Row { workload, characters, renderer, threads, median_ms, p99_ms, .. } = row;
        text += &format!(
            "| {workload} | {characters} | {renderer} | {threads} | {median_ms:.2} | {p99_ms:.2} | {} | {} | {} | {} | {} | {} |\n",
            optional(row.first_ms, 2),
            optional(row.heap_bytes.map(|bytes| bytes as f64 / 1e6), 1),
            optional(row.texture_bytes.map(|bytes| bytes as f64 / 1e6), 1),
            optional(row.upload_bytes.map(|bytes| bytes as f64 / 1e6), 3),
            optional(row.hidden_share, 2),
            optional(peer.map(|peer| peer.median_ms / median_ms), 2),
        );
    }
    text + "\n| target | needs | measured | |\n|---|--:|--:|---|\n" + &targets(rows).concat()
}
