//! Each target as met or missed.

use crate::report::{Row, find};

pub(crate) fn targets(rows: &[Row]) -> Vec<String> {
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
    let [skirmish, battle, war] = [200, 1000, 5000].map(|characters| ("battle", characters));
    let variations = [("zoomed", 1.5), ("soft", 2.5), ("multiply", 1.5), ("churn", 1.5)]
        .map(|(name, goal)| ((name, 1000), 1, goal));
    let speeds = [(few, 1, 1.0), (some, 1, 2.0), (some, 2, 3.0), (many, 1, 4.0), (many, 2, 6.5)]
        .into_iter()
        .chain(variations)
        .chain([(battle, 1, 2.5), (war, 1, 4.0)]);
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
            "crowd of 10000, one thread: times sdl2-baked".into(),
            '≥',
            1.5,
            gain(many, "sdl2-baked", 1),
        ),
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
    let [wgpu, list] =
        ["spritedoll-wgpu", "spritedoll-draw-list"].map(|name| find(rows, war, name, 1));
    let over_direct = |row: Option<&Row>| Some(row?.median_ms / ours(war, 1)?.median_ms);
    let uploaded = |row: Option<&Row>| Some(row?.upload_bytes? as f64 / 1e6);
    let routes = [
        ("wgpu, battle of 5000: over direct", 0.5, over_direct(wgpu)),
        (
            "wgpu, battle of 5000: texture MB",
            16.0,
            wgpu.and_then(|row| Some(row.texture_bytes? as f64 / 1e6)),
        ),
        ("wgpu, battle of 5000: MB uploaded a frame", 0.1, uploaded(wgpu)),
        (
            "Bevy's list, battle of 1000: MB uploaded a frame",
            1.0,
            uploaded(find(rows, battle, "spritedoll-whole-list", 1)),
        ),
        ("draw list, battle of 5000: over direct", 1.0, over_direct(list)),
        (
            "draw list, battle of 5000: p99 over median",
            2.0,
            list.map(|row| row.p99_ms / row.median_ms),
        ),
    ];
    let routes = routes.map(|(name, goal, measured)| line(name.into(), '≤', goal, measured));
    let starts = [skirmish, battle, war].map(|(_, characters)| {
        let row = ours(("battle-start", characters), 1);
        let name = format!("battle of {characters}: slowest of the first 120 frames, over median");
        line(name, '≤', 4.0, row.and_then(|row| Some(row.slowest_ms? / row.median_ms)))
    });
    speeds.chain(others).chain(steadiness).chain(routes).chain(starts).flatten().collect()
}
