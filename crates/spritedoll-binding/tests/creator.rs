//! What a creator keeps, and what its controls mean, on the town pack and the cases' pack.

use spritedoll_binding::MisfitLog;
use spritedoll_binding::creator::{
    Setting, dye, faction_of, reroll, set_trait, start_from, swap_in,
};
use spritedoll_model::{Dye, Name, Pack};
use spritedoll_resolve::Character;
use spritedoll_testkit::repository;

fn open(path: &str) -> Pack {
    spritedoll_pack::open(repository().join(path)).unwrap()
}

/// The item in a slot, and its dyes.
fn worn(pack: &Pack, character: &Character, slot: &Name) -> Option<(Name, Vec<Option<Dye>>)> {
    let item = character.outfit(pack).item_in(slot)?.name.clone();
    let dye = |channel: &Name| character.dye_of(pack, Some(&item), channel).unwrap();
    let dyes = pack.channels_of(&item).unwrap().map(|channel| dye(&channel.name)).collect();
    Some((item, dyes))
}

#[test]
fn any_kept_slot_stays_as_it_is_while_the_rest_changes() {
    let (pack, mut changed) = (open("examples/packs/town"), 0);
    for (seed, slot) in (0..).zip(pack.def().slots.iter().cycle().take(60)) {
        let (before, kept) = (Character::random(&pack, seed), [slot.name.clone()]);
        let rerolled = reroll(&pack, &before, &kept, seed + 100).unwrap();
        let guard = start_from(&pack, Some("guard"), &before, &kept, seed).unwrap();
        for after in [&rerolled, &guard] {
            assert_eq!(worn(&pack, after, &slot.name), worn(&pack, &before, &slot.name), "{seed}");
        }
        assert_eq!(faction_of(&pack, &guard), Some(&"guard".into()));
        assert_eq!(reroll(&pack, &before, &kept, seed + 100).unwrap(), rerolled);
        changed += usize::from(rerolled.outfit(&pack).items().ne(before.outfit(&pack).items()));
    }
    assert!(changed > 50, "{changed}");
}

#[test]
fn a_dye_goes_on_the_character_unless_the_channel_is_per_item_and_then_outlasts_a_swap() {
    let whole = open("tests/bindings/art");
    let apart = whole.edit(|def| def.channels[0].per_item = true).unwrap();
    for (pack, on_character) in [(whole, true), (apart, false)] {
        let mut character = Character::new();
        swap_in(&pack, &mut character, "helmet").unwrap();
        dye(&pack, &mut character, "helmet", "paint", "red".into()).unwrap();
        assert_eq!(character.state().dyes.get("paint").is_some(), on_character);
        assert_eq!(swap_in(&pack, &mut character, "hood").unwrap(), [Name::new("helmet")]);
        assert_eq!(character.dye_of(&pack, Some("hood"), "paint"), Ok(Some("red".into())));
    }
}

#[test]
fn a_misfit_is_told_once_and_a_creator_leaves_none() {
    let (pack, mut character) = (open("tests/bindings/art"), Character::new());
    character.set_trait(&pack, "build", "slight").unwrap();
    character.wear(&pack, "tiara").unwrap();
    let (mut in_creator, mut log) = (character.clone(), MisfitLog::default());
    assert_eq!(set_trait(&pack, &mut in_creator, "build", "broad").unwrap(), [Name::new("tiara")]);
    assert_eq!(log.new_ones(&pack, &in_creator), []);
    character.set_trait(&pack, "build", "broad").unwrap();
    assert_eq!([(); 2].map(|()| log.new_ones(&pack, &character).len()), [1, 0]);
    character.state_mut().wear.insert("crown", Default::default());
    assert_eq!(log.new_ones(&pack, &character).len(), 1);
}

#[test]
fn each_choice_of_each_setting_is_then_its_value_and_leaves_a_valid_look() {
    let pack = open("examples/packs/town").edit(|def| def.channels[4].per_item = true).unwrap();
    let (settings, mut item_dyes) = (Setting::all(&pack), 0);
    for seed in 0..12 {
        let before = Character::random(&pack, seed);
        for setting in settings.iter().filter(|it| it.is_offered(&pack, &before)) {
            item_dyes += usize::from(matches!(setting, Setting::ItemDye { .. }));
            for choice in setting.choices(&pack, &before) {
                let mut after = before.clone();
                setting.choose(&pack, &mut after, &choice.value).unwrap();
                assert_eq!(setting.value(&pack, &after), choice.value, "{seed} {setting:?}");
                assert_eq!(after.misfits(&pack), [], "{seed} {setting:?} {choice:?}");
                let once = after.clone();
                setting.choose(&pack, &mut after, &choice.value.to_uppercase()).unwrap();
                assert_eq!(after, once, "{seed} {setting:?} {choice:?}");
            }
        }
    }
    assert!(item_dyes > 0);
}
