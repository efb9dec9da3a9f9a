//! Each target as met or missed.

use crate::bundled;
use crate::crowd::{INDEPENDENT, OVERLAPPED};
use crate::row::{Row, Work, find};

const CROWDS: [Work; 3] = [("crowd", 100), ("crowd", 1000), ("crowd", 10_000)];
const BATTLES: [Work; 3] = [("battle", 200), ("battle", 1000), ("battle", 5000)];

/// How many times as fast as a peer we must be, on how many threads.
const SPEEDS: [(Work, usize, &str, f64); 17] = [
    (CROWDS[0], 1, "sdl2-layers", 1.0),
    (CROWDS[1], 1, "sdl2-layers", 2.0),
    (CROWDS[1], 2, "sdl2-layers", 3.0),
    (CROWDS[2], 1, "sdl2-layers", 4.0),
    (CROWDS[2], 2, "sdl2-layers", 6.5),
    (("zoomed", 1000), 1, "sdl2-layers", 1.5),
    (("soft", 1000), 1, "sdl2-layers", 2.5),
    (("multiply", 1000), 1, "sdl2-layers", 1.5),
    (("churn", 1000), 1, "sdl2-layers", 1.5),
    (("painted", 50), 1, "sdl2-layers", 4.0),
    (BATTLES[1], 1, "sdl2-layers", 3.5),
    (BATTLES[2], 1, "sdl2-layers", 4.0),
    (CROWDS[0], 2, "spritedoll", 1.0),
    (CROWDS[2], 2, "spritedoll", 1.6),
    (BATTLES[2], 2, "spritedoll", 1.6),
    (CROWDS[2], 1, "sdl2-baked", 2.0),
    (CROWDS[2], 2, "sdl2-baked", 1.0),
];

fn line(name: &str, sign: char, goal: f64, measured: f64) -> String {
    let is_met = if sign == '≥' { measured >= goal } else { measured <= goal };
    let verdict = if is_met { "met" } else { "MISSED" };
    format!("| {name} | {sign} {goal} | {measured:.2} | {verdict} |\n")
}

/// A line of a table for each target that these rows bear on.
pub(crate) fn targets(rows: &[Row]) -> String {
    let mut text = String::new();
    for (work @ (name, count), threads, peer, goal) in SPEEDS {
        let both = find(rows, work, peer, 1).zip(find(rows, work, "spritedoll", threads));
        let on = ["one thread", "two threads"][threads - 1];
        let name = format!("{name} of {count}, {on}: times {peer} on one");
        let gain = both.map(|(peer, ours)| peer.median_ms / ours.median_ms);
        text.extend(gain.map(|gain| line(&name, '≥', goal, gain)));
    }

    for work @ (name, count) in [CROWDS[2], BATTLES[2]] {
        let Some(best) = find(rows, work, INDEPENDENT, 2) else { continue };
        for ours in ["spritedoll", OVERLAPPED].iter().filter_map(|by| find(rows, work, by, 2)) {
            let (by, share) = (ours.renderer, best.median_ms / ours.median_ms);
            text += &format!(
                "| {name} of {count}, {by}: share of two independent games' rate | | {share:.2} | |\n"
            );
        }
    }

    type Measure<'a> = &'a dyn Fn(&Row) -> Option<f64>;
    let mut at_most = |goal, work: Work, by: &str, what: &str, measure: Measure<'_>| {
        let name = format!("{} of {}, {by}: {what}", work.0, work.1);
        text.extend(find(rows, work, by, 1).and_then(measure).map(|it| line(&name, '≤', goal, it)));
    };
    let ([_, some, many], [_, battle, war], ours) = (CROWDS, BATTLES, "spritedoll");
    let (list, wgpu, bevy) = ("spritedoll-draw-list", "spritedoll-wgpu", "spritedoll-whole-list");
    let over_plain = |it: &Row| Some(it.median_ms / it.guest_ms?);
    let over_direct = |it: &Row| Some(it.median_ms / find(rows, war, ours, 1)?.median_ms);
    let unsteadiness = |it: &Row| Some(it.p99_ms / it.median_ms);
    let uploaded = |it: &Row| Some(it.upload_bytes? as f64 / 1e6);
    at_most(32.0, many, ours, "heap MB", &|it| Some(it.heap_bytes? as f64 / 1e6));
    at_most(1.25, ("outlined", 1000), ours, "over plain", &over_plain);
    at_most(2.0, ("offscreen", 1000), ours, "over plain", &over_plain);
    let guest = |it: &Row| Some(it.guest_ms? / it.median_ms);
    at_most(1.0, some, "sdl2-layers", "our draw list of 10000, over it", &guest);
    for crowd in CROWDS {
        at_most(2.0, crowd, ours, "p99 over median", &unsteadiness);
        at_most(5.0, crowd, ours, "first over median", &|it| Some(it.first_ms? / it.median_ms));
    }
    let first = |it: &Row| Some(it.first_ms? / it.median_ms);
    at_most(10.0, (bundled::NAME, 1000), ours, "first over median", &first);
    at_most(0.5, war, wgpu, "over direct", &over_direct);
    at_most(16.0, war, wgpu, "texture MB", &|it| Some(it.texture_bytes? as f64 / 1e6));
    at_most(0.1, war, wgpu, "MB uploaded a frame", &uploaded);
    at_most(1.0, battle, bevy, "MB uploaded a frame", &uploaded);
    at_most(1.0, war, list, "over direct", &over_direct);
    at_most(2.0, war, list, "p99 over median", &unsteadiness);
    for (_, count) in BATTLES {
        let what = "slowest of the first 120 frames, over median";
        let slowest = |it: &Row| Some(it.slowest_ms? / it.median_ms);
        at_most(4.0, ("battle-start", count), ours, what, &slowest);
    }
    text
}
