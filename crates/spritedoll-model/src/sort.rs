//! Sorting in little code. The standard library compiles some kilobytes for every type and key,
//! which on the web have to be downloaded.

use std::cmp::Ordering;

/// Sorts, with equal items in any order. Off the web it allocates nothing.
#[inline]
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    match cfg!(target_family = "wasm") {
        true => stably(items, |a, b| key(a).cmp(&key(b))),
        false => items.sort_unstable_by_key(key),
    }
}

/// Sorts, keeping equal items in order.
pub fn stably<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (at, from) in swaps.into_iter().enumerate() {
        items.swap(at, from);
    }
}

/// For each position in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = sorted(count, compare);
    // Where each item is now, and which item is at each position.
    let (mut places, mut items) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    for (at, wanted) in order.iter_mut().enumerate() {
        let from = places[*wanted];
        items[from] = items[at];
        places[items[at]] = from;
        *wanted = from;
    }
    order
}

/// The positions in order, by merging runs of doubling length.
fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let (mut order, mut run) = (Vec::from_iter(0..count), 1);
    let mut merged = order.clone();
    while run < count {
        for start in (0..count).step_by(2 * run) {
            let (middle, end) = (count.min(start + run), count.min(start + 2 * run));
            let (mut a, mut b) = (start, middle);
            for place in &mut merged[start..end] {
                let is_first = b == end || (a < middle && compare(order[a], order[b]).is_le());
                let next = if is_first { &mut a } else { &mut b };
                *place = order[*next];
                *next += 1;
            }
        }
        (order, merged, run) = (merged, order, 2 * run);
    }
    order
}

#[test]
fn it_agrees_with_the_standard_library() {
    for count in 0..200 {
        let mut ours = Vec::from_iter((0..count).map(|n| (crate::hash::mix(count, n) % 17, n)));
        let mut theirs = ours.clone();
        stably(&mut ours, |a, b| a.0.cmp(&b.0));
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
