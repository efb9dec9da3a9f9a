//! The packer's invariants, and the cache's promises about pinning, budget and misses.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spritedoll_atlas::{AtlasCache, AtlasOptions, InsertError, Packer, Policy, Rect, Slot};

const POLICIES: [Policy; 2] = [Policy::ClearAndRefill, Policy::EvictLeastRecent];

/// A repeatable size between 5 and 64 on each side.
fn size_of(key: u64) -> (u32, u32) {
    let mixed = (key + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (5 + (mixed >> 40) as u32 % 60, 5 + (mixed >> 16) as u32 % 60)
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

fn with_gutter(slot: Slot) -> Rect {
    Rect { x: slot.x - 1, y: slot.y - 1, width: slot.width + 2, height: slot.height + 2 }
}

fn cache(side: u32, pages: u64, policy: Policy) -> AtlasCache<u64> {
    let budget = u64::from(side * side) * 4 * pages;
    AtlasCache::new(
        AtlasOptions::new().with_page_size(side).with_budget(budget).with_policy(policy),
    )
}

/// Looks a key up as a renderer does, and says whether that took a flush.
fn draw(atlas: &mut AtlasCache<u64>, key: u64) -> (Slot, bool) {
    let (w, h) = size_of(key);
    match atlas.get(&key).map_or_else(|| atlas.insert(key, w, h), Ok) {
        Ok(slot) => (slot, false),
        Err(error) => {
            assert_eq!(error, InsertError::Full);
            atlas.next_pass();
            (atlas.insert(key, w, h).expect("a fresh pass always has room"), true)
        }
    }
}

/// Draws a frame and returns its number of passes.
fn frame(atlas: &mut AtlasCache<u64>, keys: impl Iterator<Item = u64>) -> usize {
    atlas.begin_frame();
    1 + keys.filter(|&key| draw(atlas, key).1).count()
}

/// How many images the atlas holds: the largest cycle that clear-and-refill stops missing on.
/// That is more than fit before the first refusal, since refills try other orders.
fn capacity(side: u32, pages: u64) -> u64 {
    let settles = |&keys: &u64| {
        let mut atlas = cache(side, pages, Policy::ClearAndRefill);
        (0..12).any(|_| {
            let misses = atlas.stats().misses;
            frame(&mut atlas, 0..keys);
            atlas.stats().misses == misses
        })
    };
    let sizes = Vec::from_iter(0..u64::from(side * side) * pages / 1000);
    sizes.partition_point(settles) as u64 - 1
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn rectangles_stay_apart_and_in_bounds_and_all_room_comes_back(
        (width, height) in (40..300_u32, 40..300_u32),
        steps in prop::collection::vec((0..3, 0..70_u32, 0..70_u32, any::<usize>()), 0..400),
    ) {
        let mut packer = Packer::new(width, height);
        let mut live: Vec<spritedoll_atlas::Allocation> = Vec::new();
        for (kind, w, h, pick) in steps {
            if kind == 0 && !live.is_empty() {
                let gone = live.swap_remove(pick % live.len());
                prop_assert_eq!(packer.free(gone.id), Some(gone.rect));
            } else if let Ok(new) = packer.allocate(w, h) {
                let r = new.rect;
                prop_assert_eq!((r.width, r.height), (w.max(1), h.max(1)));
                prop_assert!(r.x + r.width <= width && r.y + r.height <= height);
                prop_assert!(live.iter().all(|old| !overlap(old.rect, r)));
                live.push(new);
            }
        }
        for allocation in live {
            packer.free(allocation.id);
        }
        prop_assert!(packer.is_empty() && packer.used_area() == 0);
        prop_assert!(packer.allocate(width, height).is_ok());
    }

    #[test]
    fn pinned_slots_are_never_disturbed_and_the_budget_holds(
        policy in prop::sample::select(&POLICIES[..]),
        steps in prop::collection::vec((0..40, 0..90_u64), 0..600),
    ) {
        let mut atlas = cache(128, 2, policy);
        let mut pinned: Vec<(u64, Slot)> = Vec::new();
        for (kind, key) in steps {
            if kind == 0 {
                atlas.begin_frame();
                pinned.clear();
            }
            let (slot, flushed) = draw(&mut atlas, key);
            if flushed {
                pinned.clear();
            }
            for &(other_key, other) in &pinned {
                let touch = other.page == slot.page && overlap(with_gutter(other), with_gutter(slot));
                prop_assert_eq!(touch, other_key == key);
            }
            pinned.push((key, slot));
            let held = Vec::from_iter(atlas.entries().map(|(&key, slot)| (key, slot)));
            prop_assert_eq!(held.len(), atlas.stats().entries);
            let mut copy = atlas.clone();
            prop_assert!(held.iter().all(|(key, slot)| copy.get(key) == Some(*slot)));
            prop_assert!(atlas.stats().bytes <= 2 * 128 * 128 * 4);
        }
    }
}

#[test]
fn a_freed_id_never_names_a_later_allocation() {
    let mut packer = Packer::new(8, 8);
    let first = packer.allocate(8, 8).unwrap();
    packer.free(first.id);
    let second = packer.allocate(8, 8).unwrap();
    assert_eq!(packer.free(first.id), None);
    packer.clear();
    packer.allocate(8, 8).unwrap();
    assert_eq!(packer.get(second.id), None);
}

#[test]
fn never_fits_is_not_full_now() {
    let mut packer = Packer::new(8, 8);
    packer.allocate(8, 8).unwrap();
    assert_eq!(packer.allocate(1, 1), Err(InsertError::Full));
    assert_eq!(packer.allocate(9, 1), Err(InsertError::TooLarge { size: [9, 1], limit: [8, 8] }));
    let error = cache(64, 1, Policy::default()).insert(0, u32::MAX, 63).unwrap_err();
    assert!(error.to_string().contains("at most 62x62"), "{error}");
}

#[test]
fn small_mixed_sizes_fill_most_of_a_page() {
    let mut packer = Packer::new(2048, 2048);
    (0..).map(size_of).find(|&(w, h)| packer.allocate(w, h).is_err());
    let percent = packer.used_area() * 100 / (2048 * 2048);
    println!("{percent}% full at the first refusal");
    assert!(percent >= 80);
}

#[test]
fn a_budget_below_one_page_shrinks_the_page() {
    assert_eq!(AtlasCache::<u64>::new(AtlasOptions::new().with_budget(1 << 20)).page_size(), 512);
}

#[test]
fn the_least_recently_used_entry_goes_first() {
    let mut atlas = cache(64, 1, Policy::EvictLeastRecent);
    for key in [0, 1, 2, 3, 0, 3, 3, 4] {
        atlas.begin_frame();
        if atlas.get(&key).is_none() {
            atlas.insert(key, 30, 30).unwrap();
        }
    }
    let stats = atlas.stats();
    assert_eq!((stats.hits, stats.misses, stats.evictions), (3, 5, 1));
    assert!(atlas.entries().all(|(&key, _)| key != 1));
}

#[test]
fn a_cycle_slightly_larger_than_the_atlas_does_not_thrash() {
    for (side, pages) in [(512, 1), (1024, 1), (512, 3), (2048, 1)] {
        let keys = capacity(side, pages) * 11 / 10;
        let [clearing, evicting] = POLICIES.map(|policy| {
            let mut atlas = cache(side, pages, policy);
            for _ in 0..60 {
                assert!(frame(&mut atlas, 0..keys) <= 18);
            }
            atlas.stats().misses
        });
        println!("{pages} of {side}: {evicting} misses against {clearing}");
        assert!(evicting * 3 <= clearing);
    }
}

#[test]
fn a_change_of_scene_takes_few_passes_and_then_settles() {
    let mut atlas = cache(1024, 1, Policy::EvictLeastRecent);
    let held = capacity(1024, 1);
    frame(&mut atlas, 0..held);
    let scene = 10_000..10_000 + held / 2;
    assert!(frame(&mut atlas, scene.clone()) <= 10);
    frame(&mut atlas, scene.clone());
    let misses = atlas.stats().misses;
    assert_eq!(frame(&mut atlas, scene), 1);
    assert_eq!(atlas.stats().misses, misses);
}

#[test]
fn pages_past_the_budget_are_reported_kept_while_needed_and_given_back() {
    for policy in POLICIES {
        let mut atlas = cache(256, 1, policy);
        let mut single_pass = |keys: std::ops::Range<u64>| {
            atlas.begin_frame();
            for key in keys {
                let (w, h) = size_of(key);
                atlas.get(&key).unwrap_or_else(|| atlas.insert_over_budget(key, w, h).unwrap());
            }
            atlas.stats()
        };
        let crowded = single_pass(0..150);
        assert!(crowded.bytes_over_budget > 0);
        assert_eq!(single_pass(0..150).misses, crowded.misses);
        single_pass(140..150);
        assert_eq!(single_pass(140..150).bytes, 256 * 256 * 4);
    }
}

#[test]
fn an_animation_slightly_larger_than_the_atlas_does_not_thrash() {
    let keys = capacity(1024, 1) * 11 / 10;
    let [clearing, evicting] = POLICIES.map(|policy| {
        let mut atlas = cache(1024, 1, policy);
        for picture in (0..20).cycle().take(600) {
            frame(&mut atlas, (picture..keys).step_by(20));
        }
        atlas.stats().misses
    });
    assert!(evicting * 3 <= clearing, "{evicting} misses against {clearing}");
}

#[test]
fn age_counts_again_once_a_cycle_is_over() {
    let (mut atlas, keys) = (cache(512, 1, Policy::EvictLeastRecent), capacity(512, 1) * 11 / 10);
    for picture in (0..20).cycle().take(200) {
        frame(&mut atlas, (picture..keys).step_by(20));
    }
    for key in 1000..1000 + 3 * keys {
        frame(&mut atlas, [key].into_iter());
    }
    assert!(atlas.entries().all(|(&key, _)| key >= 1000 + keys));
}
