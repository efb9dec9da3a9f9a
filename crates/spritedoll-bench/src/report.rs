//! The crowd's results as Markdown, and each target as met or missed.

use serde::Serialize;

#[derive(Serialize)]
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
    let mut text = "| workload | characters | renderer | threads | median ms | p99 ms | first ms | heap MB | times sdl2-layers |\n|---|--:|---|--:|--:|--:|--:|--:|--:|\n".to_owned();
    let optional = |value: Option<f64>, digits: usize| {
        value.map_or(String::new(), |value| format!("{value:.digits$}"))
    };
    for row in rows {
        let peer = find(rows, (row.workload, row.characters), "sdl2-layers", 1);
        let Row { workload, characters, renderer, threads, median_ms, p99_ms, .. } = row;
        text += &format!(
            "| {workload} | {characters} | {renderer} | {threads} | {median_ms:.2} | {p99_ms:.2} | {} | {} | {} |\n",
            optional(row.first_ms, 2),
            optional(row.heap_bytes.map(|bytes| bytes as f64 / 1e6), 1),
            optional(peer.map(|peer| peer.median_ms / median_ms), 2),
        );
    }
    text + "\n| target | needs | measured | |\n|---|--:|--:|---|\n" + &targets(rows).concat()
}

fn targets(rows: &[Row]) -> Vec<String> {
    let [few, some, many] = [100, 1000, 10_000].map(|characters| ("crowd", characters));
    let ours = |workload, threads| find(rows, workload, "spritedoll", threads);
    let ms = |workload, renderer, threads| Some(find(rows, workload, renderer, threads)?.median_ms);
    let gain = |workload, peer, threads| {
        Some(ms(workload, peer, 1)? / ms(workload, "spritedoll", threads)?)
    };
    let line = |name: String, sign: char, goal: f64, measured: Option<f64>| {
        let measured = measured?;
        let is_met = if sign == '≥' { measured >= goal } else { measured <= goal };
        Some(format!(
            "| {name} | {sign} {goal} | {measured:.2} | {} |\n",
            if is_met { "met" } else { "MISSED" }
        ))
    };
    let variations = ["zoomed", "soft", "multiply", "churn"].map(|name| ((name, 1000), 1, 1.5));
    let speeds = [(few, 1, 1.0), (some, 1, 2.0), (some, 2, 3.0), (many, 1, 4.0), (many, 2, 6.5)]
        .into_iter()
        .chain(variations);
    let speeds = speeds.map(|(workload, threads, goal)| {
        let name = format!(
            "{} of {}, {}: times sdl2-layers",
            workload.0,
            workload.1,
            ["one thread", "two threads"][threads - 1]
        );
        line(name, '≥', goal, gain(workload, "sdl2-layers", threads))
    });
    let over_plain =
        |name| ours((name, 1000), 1).and_then(|row| Some(row.median_ms / row.guest_ms?));
    let others = [
        line("crowd of 100: two threads, times one".into(), '≥', 1.0, gain(few, "spritedoll", 2)),
        line(
            "crowd of 10000, two threads: times sdl2-baked".into(),
            '≥',
            1.0,
            gain(many, "sdl2-baked", 2),
        ),
        line(
            "crowd of 10000: heap MB".into(),
            '≤',
            32.0,
            ours(many, 1).and_then(|row| Some(row.heap_bytes? as f64 / 1e6)),
        ),
        line("outlined, over plain".into(), '≤', 1.25, over_plain("outlined")),
        line("99000 off screen, over plain".into(), '≤', 2.0, over_plain("offscreen")),
        line(
            "draw list of 10000, over sdl2-layers of 1000".into(),
            '≤',
            1.0,
            find(rows, some, "sdl2-layers", 1).and_then(|row| Some(row.guest_ms? / row.median_ms)),
        ),
    ];
    let steadiness = [few, some, many].into_iter().flat_map(|workload| {
        let row = ours(workload, 1);
        [
            line(
                format!("crowd of {}: p99 over median", workload.1),
                '≤',
                2.0,
                row.map(|row| row.p99_ms / row.median_ms),
            ),
            line(
                format!("crowd of {}: first over median", workload.1),
                '≤',
                5.0,
                row.and_then(|row| Some(row.first_ms? / row.median_ms)),
            ),
        ]
    });
    speeds.chain(others).chain(steadiness).flatten().collect()
}
