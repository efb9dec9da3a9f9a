//! What was taken off stays off, whatever a template or a default offers.

use proptest::prelude::*;
use spritedoll::prelude::*;
use spritedoll::save;
use spritedoll_testkit::{repository, seeded};
use std::sync::LazyLock;

static TOWN: LazyLock<Pack> =
    LazyLock::new(|| spritedoll::pack::open(repository().join("examples/packs/town")).unwrap());

/// Each step wears an item or, after a minus, takes off an item or a slot.
fn squire_after(steps: &[&str]) -> Character {
    let mut squire = Character::from_template(&TOWN, "squire").unwrap();
    for step in steps {
        match step.strip_prefix('-') {
            Some(name) => drop(squire.take_off(&TOWN, name).unwrap()),
            None => drop(squire.wear(&TOWN, *step).unwrap()),
        }
    }
    squire
}

fn hands(character: &Character) -> [String; 2] {
    let outfit = character.outfit(&TOWN);
    ["weapon", "offhand"]
        .map(|slot| outfit.item_in(slot).map_or(String::new(), |it| it.name.to_string()))
}

#[test]
fn the_squires_shield_and_sword_do_not_come_back() {
    for (steps, expected) in [
        (&["-shield", "spear", "staff"][..], ["staff", ""]),
        (&["-offhand", "spear", "staff"], ["staff", ""]),
        (&["spear", "-shield", "staff"], ["staff", ""]),
        (&["spear", "-shield"], ["spear", "spear"]),
        (&["spear", "-offhand"], ["", ""]),
        (&["-sword", "spear", "shield"], ["", "shield"]),
        (&["-shield", "shield"], ["sword", "shield"]),
        // The shield was only in the spear's way.
        (&["spear", "staff"], ["staff", "shield"]),
    ] {
        assert_eq!(hands(&squire_after(steps)), expected, "{steps:?}");
    }
}

#[test]
fn a_slot_kept_bare_is_never_filled_at_random() {
    let mut plain = Character::new();
    for slot in ["hair", "offhand", "cape"] {
        plain.keep_bare(&TOWN, slot).unwrap();
    }
    for seed in 0..200 {
        let outfit = plain.randomized(&TOWN, seed).outfit(&TOWN);
        assert!(["hair", "offhand", "cape"].iter().all(|&slot| outfit.item_in(slot).is_none()));
    }
}

const STEPS: [&str; 9] =
    ["sword", "spear", "staff", "shield", "-sword", "-spear", "-shield", "-weapon", "-offhand"];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nothing_that_was_taken_off_returns_until_it_is_put_on(
        steps in prop::collection::vec(prop::sample::select(&STEPS[..]), 1..8),
    ) {
        let mut off = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let [weapon, offhand] = hands(&squire_after(&steps[..at]));
            match step.strip_prefix('-') {
                Some("weapon") => off.push(weapon),
                Some("offhand") => off.push(offhand),
                Some(item) => off.push(item.to_owned()),
                None => off.retain(|item| item != step),
            }
            let squire = squire_after(&steps[..=at]);
            prop_assert!(hands(&squire).iter().all(|item| item.is_empty() || !off.contains(item)));
            let sent = save::decode(&TOWN, &save::encode(&TOWN, &squire)).unwrap();
            prop_assert_eq!(hands(&sent), hands(&squire));
        }
    }
}
