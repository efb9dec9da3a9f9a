//! The crowd's results as Markdown.

use crate::row::{Row, find};
use crate::targets::targets;

pub(crate) fn text(rows: &[Row]) -> String {
    let mut text = "| workload | characters | renderer | threads | instructions | median ms | p99 ms | first ms | heap MB | texture MB | upload MB | hidden | times sdl2-layers |\n|---|--:|---|--:|---|--:|--:|--:|--:|--:|--:|--:|--:|\n".to_owned();
    let optional = |value: Option<f64>, digits: usize| {
        value.map_or(String::new(), |value| format!("{value:.digits$}"))
    };
    for row in rows {
        let peer = find(rows, (row.workload, row.characters), "sdl2-layers", 1);
        let Row {
            workload, characters, renderer, threads, instructions, median_ms, p99_ms, ..
        } = row;
        text += &format!(
            "| {workload} | {characters} | {renderer} | {threads} | {instructions} | {median_ms:.2} | {p99_ms:.2} | {} | {} | {} | {} | {} | {} |\n",
            optional(row.first_ms, 2),
            optional(row.heap_bytes.map(|bytes| bytes as f64 / 1e6), 1),
            optional(row.texture_bytes.map(|bytes| bytes as f64 / 1e6), 1),
            optional(row.upload_bytes.map(|bytes| bytes as f64 / 1e6), 3),
            optional(row.hidden_share, 2),
            optional(peer.map(|peer| peer.median_ms / median_ms), 2),
        );
    }
    text + "\n| target | needs | measured | |\n|---|--:|--:|---|\n" + &targets(rows)
}
