//! Finds the move that best gives one frame, from the layers that have it.

use std::collections::{BTreeMap, HashSet};

use spritedoll_reuse::internal::{Move, Stamp};

use crate::overlap::{Comparer, Overlap};

/// Only the frames most alike in size are compared pixel by pixel, each at a few offsets.
const FRAMES_TRIED: usize = 12;
const OFFSETS_TRIED: usize = 4;

/// What one layer draws on each frame of the timeline, where it has art.
pub(crate) type Stamps = Vec<Option<Stamp>>;

pub(crate) struct Found {
    pub best: Move,
    /// For each sibling, by its position: how the move that the others agree on did.
    pub checks: Vec<(usize, Overlap)>,
}

/// `sources` are in order of preference. `None` if no sibling has the frame and one of those.
pub(crate) fn search(
    target: usize,
    sources: &[usize],
    siblings: &[Stamps],
    comparer: &mut Comparer<'_>,
) -> Option<Found> {
    let has_source = |own: &Stamps| sources.iter().any(|&it| own[it].is_some());
    let drawn = siblings.iter().enumerate().filter(|(_, own)| has_source(own));
    let drawn = Vec::from_iter(drawn.filter_map(|(at, own)| Some((at, own, own[target]?))));
    let pairs = |source: usize| drawn.iter().map(move |&(_, own, wanted)| (own[source], wanted));

    let mut seen = HashSet::new();
    let mut likely = sources.to_vec();
    likely.retain(|&source| {
        let shown = Vec::from_iter(pairs(source).map(|(has, _)| has));
        // The same pictures somewhere else would only give the same moves again.
        let [x, y] =
            shown.iter().flatten().find(|it| !it.is_blank()).map_or([0; 2], |it| it.corner);
        let anywhere = |it: Stamp| if it.is_blank() { it } else { it.moved([-x, -y]) };
        shown.iter().any(Option::is_some)
            && seen.insert(Vec::from_iter(shown.iter().map(|it| it.map(anywhere))))
    });
    likely.sort_by_cached_key(|&source| -> u64 {
        let pairs = pairs(source).map(|(has, wanted)| (has.unwrap_or_default(), wanted));
        pairs.map(|(has, wanted)| unlikeness(has, wanted, comparer)).sum()
    });

    let mut tried = Vec::new();
    for &from in likely.iter().take(FRAMES_TRIED) {
        for by in offsets(pairs(from).filter_map(|(has, wanted)| Some((has?, wanted))), comparer) {
            let overlap = |(has, wanted): (Option<Stamp>, Stamp)| {
                comparer.overlap(has.unwrap_or_default().moved(by), wanted)
            };
            let overlaps = Vec::from_iter(pairs(from).map(overlap));
            let total: u64 = overlaps.iter().copied().map(faults).sum();
            tried.push((Move { from, by }, overlaps, total));
        }
    }
    let best = tried.iter().min_by_key(|(.., total)| *total)?.0;
    let check = |(at, &(sibling, own, _)): (usize, &(usize, &Stamps, Stamp))| {
        // A lone sibling has nobody else to be judged by.
        let own_faults = |all: &[Overlap]| if drawn.len() > 1 { faults(all[at]) } else { 0 };
        let (chosen, overlaps, _) =
            tried.iter().min_by_key(|(_, all, total)| total - own_faults(all))?;
        own[chosen.from].map(|_| (sibling, overlaps[at]))
    };
    Some(Found { best, checks: drawn.iter().enumerate().filter_map(check).collect() })
}

/// A pixel outside the silhouette counts twice, and one of the wrong colour once.
fn faults(overlap: Overlap) -> u64 {
    2 * overlap.in_either - overlap.in_both - overlap.same
}

/// A quick estimate of how far apart two pictures are, wherever they lie.
fn unlikeness(a: Stamp, b: Stamp, comparer: &Comparer<'_>) -> u64 {
    let (first, second) = (comparer.pictures.get(a), comparer.pictures.get(b));
    let sides = (0..2).map(|axis| first.size[axis].abs_diff(second.size[axis])).sum::<u32>();
    let is_another = u32::from(a.picture != b.picture);
    u64::from(first.drawn.abs_diff(second.drawn) + 4 * sides + 8 * is_another)
}

/// The offsets that most often line up the corners of each pair.
fn offsets(pairs: impl Iterator<Item = (Stamp, Stamp)>, comparer: &Comparer<'_>) -> Vec<[i32; 2]> {
    let mut votes = BTreeMap::from([([0, 0], 0)]);
    for (has, wanted) in pairs.filter(|(has, wanted)| !has.is_blank() && !wanted.is_blank()) {
        let (from, to) = (comparer.pictures.get(has).size, comparer.pictures.get(wanted).size);
        for far in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let along =
                |at: usize| wanted.corner[at] - has.corner[at] + far[at] * (to[at] - from[at]);
            *votes.entry([along(0), along(1)]).or_insert(0) += 1;
        }
    }
    let mut all = Vec::from_iter(votes);
    all.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    all.into_iter().take(OFFSETS_TRIED).map(|(offset, _)| offset).collect()
}
