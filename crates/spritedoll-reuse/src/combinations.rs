//! The ways in which the maps of several traits can meet on one slot.

use spritedoll_model::{Name, NameMap, Pack};

use crate::chart::items_in;

/// Every combination is made if no slot has more than this many, and they come to no more frames.
const MOST_FOR_ALL: (u64, u64) = (4096, 1 << 22);
/// Otherwise, as many maps are combined at once as keep the pack quick to open.
const MOST_FOR_SOME: (u64, u64) = (4096, 1 << 18);

/// Each trait that has a map on a slot, with the values that have one.
pub(crate) fn displacing<'a>(pack: &'a Pack, slot: &Name) -> Vec<(&'a Name, Vec<&'a Name>)> {
    let def = pack.def();
    let traits = def.traits.iter().map(|of| {
        let maps = || def.maps.iter().filter(|it| it.name == of.name && it.slots.contains(slot));
        let has_map = |value: &&Name| maps().any(|it| it.value == **value);
        (&of.name, Vec::from_iter(of.values.iter().map(|it| &it.name).filter(has_map)))
    });
    traits.filter(|(_, values)| !values.is_empty()).collect()
}

/// How many traits may displace one slot at once, if not all of them. Each item has `frames`.
pub(crate) fn maps_at_once(pack: &Pack, frames: usize) -> Option<u8> {
    let slots = Vec::from_iter(pack.def().slots.iter().enumerate().map(|(at, slot)| {
        // The number of ways to choose none of its traits, one, two and so on.
        let mut ways = vec![1u64];
        for (_, values) in displacing(pack, &slot.name) {
            ways.push(0);
            for count in (1..ways.len()).rev() {
                let more = ways[count - 1].saturating_mul(values.len() as u64);
                ways[count] = ways[count].saturating_add(more);
            }
        }
        let layers: usize = items_in(pack, at).map(|(_, item)| item.layers.len()).sum();
        (ways, (layers * frames) as u64)
    }));
    let fits = |at_once: usize, (most_ways, most_frames): (u64, u64)| {
        let total = slots.iter().try_fold(0u64, |total, (ways, frames)| {
            let ways =
                ways.iter().skip(1).take(at_once).fold(0u64, |sum, it| sum.saturating_add(*it));
            (ways <= most_ways).then(|| total.saturating_add(ways * frames))
        });
        total.is_some_and(|total| total <= most_frames)
    };
    let all = slots.iter().map(|(ways, _)| ways.len() - 1).max().unwrap_or(0);
    let some = || (2..all).take_while(|&at_once| fits(at_once, MOST_FOR_SOME)).last().unwrap_or(1);
    (all > 1 && !fits(all, MOST_FOR_ALL)).then(|| some() as u8)
}

/// A body with each choice of up to `at_once` of these values, no two of one trait.
pub(crate) fn combinations(
    body: NameMap<Name>,
    traits: &[(&Name, Vec<&Name>)],
    at_once: Option<u8>,
) -> Vec<NameMap<Name>> {
    let mut all = vec![(body, 0)];
    for (name, values) in traits {
        for at in 0..all.len() {
            let (body, count) = all[at].clone();
            for value in values.iter().filter(|_| at_once.is_none_or(|most| count < most)) {
                let mut body = body.clone();
                body.insert(*name, (*value).clone());
                all.push((body, count + 1));
            }
        }
    }
    all.into_iter().map(|(body, _)| body).collect()
}
