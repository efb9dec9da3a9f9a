//! Templates that hold choices, and seeds that outlive additions to the pack.

use proptest::prelude::*;
use spritedoll::def::{
    Channel, CharacterTemplate, LayerChannel, Palette, PaletteEntry, Pool, Scheme, Trait, With,
};
use spritedoll::prelude::*;
use spritedoll::{CrowdError, Worn, save};
use spritedoll_testkit::{Sketch, repository, seeded};

fn pool(all: &[(&str, u32)]) -> Pool {
    all.iter().copied().collect()
}

fn sketch() -> Sketch {
    let mut sketch = Sketch::default();
    let colors = ["red", "rose", "blue", "gold"].into_iter().zip(1..);
    sketch
        .def
        .palettes
        .push(Palette::new("dyes", colors.map(|(it, hex)| PaletteEntry::new(it, Color::hex(hex)))));
    sketch.def.channels.push(Channel::new("cloth", "dyes").with(|it| it.per_item = true));
    sketch.def.channels.push(Channel::new("trim", "dyes"));
    sketch.def.traits.push(Trait::new("age", ["young", "old", "ancient"]));
    for (slot, items) in [
        ("top", &["coat", "vest"][..]),
        ("hat", &["cap", "helm a", "helm b", "crown"]),
        ("left", &["shield"]),
        ("right", &["sword", "pike"]),
    ] {
        for item in items {
            sketch.plain_item(item, slot).layers[0].channels =
                ["cloth", "trim"].map(LayerChannel::new).into();
        }
    }
    sketch.slot("top").defaults.push("coat".into());
    sketch.def.items[5].unlisted = true;
    sketch.def.items[7].tags.push("blade".into());
    sketch.def.items[8].occupies.push("left".into());
    sketch
}

fn with_faction(change: impl FnOnce(&mut CharacterTemplate)) -> Pack {
    let mut sketch = sketch();
    sketch
        .def
        .templates
        .push(CharacterTemplate::new("guard", CharacterState::default()).with(change));
    sketch.pack()
}

fn many(pack: &Pack, template: &str) -> Vec<Character> {
    let plain = Character::from_template(pack, template).unwrap();
    let all = Vec::from_iter((0..3000).map(|seed| plain.randomized(pack, seed)));
    assert!(all.iter().all(|it| save::validate(pack, it).is_ok()));
    all
}

/// The percentage who wear each item, to the nearest five.
fn shares<const N: usize>(pack: &Pack, all: &[Character], items: [&str; N]) -> [usize; N] {
    items.map(|item| {
        let count =
            all.iter().filter(|it| it.outfit(pack).items().any(|it| it.name == item)).count();
        (count * 20 + all.len() / 2) / all.len() * 5
    })
}

#[test]
fn pools_by_name_pattern_and_tag_keep_to_their_weights_and_chances() {
    let pack = with_faction(|it| {
        it.choices
            .slots
            .insert("hat", pool(&[("*", 1), ("helm*", 2), ("helm b", 0), ("crown", 3)]));
        it.choices.slots.insert("right", pool(&[("tag:Blade", 1)]));
        it.choices.chances = pool(&[("hat", 60), ("top", 20), ("left", 0)]);
        it.choices.traits.insert("age", pool(&[("old", 1), ("a*", 1)]));
    });
    let all = many(&pack, "guard");
    assert_eq!(shares(&pack, &all, ["cap", "helm a", "helm b", "crown"]), [10, 20, 0, 30]);
    assert_eq!(
        shares(&pack, &all, ["sword", "pike", "shield", "coat", "vest"]),
        [100, 0, 0, 10, 10]
    );
    assert!(all.iter().all(|it| *it.state().traits.get("age").unwrap() != "young"));
}

#[test]
fn a_scheme_dyes_its_channels_together_and_a_pool_dyes_each_item() {
    let scheme = |cloth: &str, trim: &str| {
        Scheme::default().with(|it| {
            it.dyes = [("cloth", cloth.into()), ("trim", trim.into())].into_iter().collect()
        })
    };
    let pack = with_faction(|it| {
        it.choices.schemes = [("city", scheme("blue", "gold")), ("keep", scheme("red", "rose"))]
            .into_iter()
            .collect()
    });
    let dye = |pack: &Pack, it: &Character, item, channel| {
        it.dye_of(pack, Some(item), channel).unwrap().unwrap().to_string()
    };
    let worn = many(&pack, "guard")
        .into_iter()
        .map(|it| [dye(&pack, &it, "vest", "cloth"), dye(&pack, &it, "cap", "trim")].join(" "));
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(worn)),
        ["blue gold", "red rose"]
    );

    let pack = with_faction(|it| {
        it.state.wear.insert("vest", Worn::default());
        it.choices.dyes.insert("cloth", pool(&[("r*", 1)]));
    });
    let worn = many(&pack, "guard")
        .into_iter()
        .map(|it| ["vest", "cap"].map(|item| dye(&pack, &it, item, "cloth")).join(" "));
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(worn)),
        ["red red", "red rose", "rose red", "rose rose"]
    );
}

#[test]
fn the_nearest_template_decides_and_the_character_itself_before_any() {
    let pack = with_faction(|it| {
        it.state.wear = [("cap", Worn::default()), ("sword", Worn::default())].into_iter().collect()
    });
    let recruit = CharacterTemplate::new("recruit", CharacterState::default()).with(|it| {
        it.state.template = Some("guard".into());
        it.choices.slots.insert("right", pool(&[("pike", 1)]));
        it.choices.chances = pool(&[("hat", 25), ("left", 0)]);
    });
    let pack = pack.edit(|def| def.templates.push(recruit)).unwrap();
    assert_eq!(
        shares(&pack, &many(&pack, "recruit"), ["cap", "helm a", "pike", "sword"]),
        [25, 0, 100, 0]
    );
    let mut own = Character::from_template(&pack, "recruit").unwrap();
    own.wear(&pack, "sword").unwrap();
    assert_eq!(shares(&pack, &own.variations(&pack, 50, 0).unwrap(), ["sword"]), [100]);
}

#[test]
fn a_crowd_takes_every_look_that_there_is_and_then_says_so() {
    let pack = with_faction(|it| {
        it.state.traits.insert("age", "old".into());
        it.state.dyes = [("cloth", "red".into()), ("trim", "red".into())].into_iter().collect();
        it.choices.chances = pool(&[("left", 0), ("right", 0)]);
    });
    // Two tops, and three hats or none.
    let crowd = Character::crowd(&pack, "guard", 8, 1).unwrap();
    assert!((0..8).all(|at| !crowd[..at].contains(&crowd[at])));
    assert_eq!(Character::crowd(&pack, "guard", 5, 1).unwrap(), crowd[..5]);
    assert!(matches!(
        Character::crowd(&pack, "guard", 9, 1),
        Err(CrowdError::TooFewLooks { found: 8, .. })
    ));
    assert!(matches!(Character::crowd(&pack, "gaurd", 1, 1), Err(CrowdError::Unknown(_))));
}

#[test]
fn a_pool_that_names_the_wrong_thing_is_refused() {
    for (key, said) in [("kap", "did you mean \"cap\""), ("sword", "not in \"hat\"")] {
        let edited = with_faction(|_| {})
            .edit(|def| _ = def.templates[0].choices.slots.insert("hat", pool(&[(key, 1)])));
        assert!(edited.unwrap_err().to_string().contains(said), "{key}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_new_item_changes_only_those_who_now_wear_it(
        slot in 0..4usize, other in proptest::option::of(0..4usize), place in 0..9usize, is_faction: bool, is_for_old: bool,
    ) {
        let mut sketch = sketch();
        sketch.def.templates.push(CharacterTemplate::new("guard", CharacterState::default()));
        if is_faction {
            sketch.def.templates[0].choices.slots.insert("hat", pool(&[("*", 1)]));
        }
        let (before, slots) = (sketch.pack(), ["top", "hat", "left", "right"]);
        let new = sketch.plain_item("new", slots[slot]);
        new.occupies.extend(other.map(|other| slots[other].into()));
        new.only = [("age", vec!["old".into()])].into_iter().filter(|_| is_for_old).collect();
        sketch.def.items[place..].rotate_right(1);
        let (after, plain) = (sketch.pack(), Character::from_template(&before, "guard")?);
        let mut wearers = 0;
        for seed in 0..200 {
            let (then, now) = (plain.randomized(&before, seed), plain.randomized(&after, seed));
            wearers += usize::from(then != now);
            prop_assert!(then == now || now.state().wear.get("new").is_some(), "{then:?} {now:?}");
        }
        prop_assert!(wearers > 0 || other.is_some());
    }
}

#[test]
fn a_new_colour_or_a_renaming_changes_nobody_else() {
    let before = with_faction(|_| {});
    let after = before.edit(|def| {
        def.palettes[0].entries.insert(0, PaletteEntry::new("jade", Color::BLACK));
        (def.items[2].name, def.items[2].aliases) = ("beret".into(), vec!["cap".into()]);
    });
    let after = after.unwrap();
    let saves = (0..200).map(|seed| {
        [&before, &after].map(|pack| save::to_json(&after, &Character::random(pack, seed)))
    });
    let (same, changed): (Vec<_>, Vec<_>) = saves.partition(|[then, now]| then == now);
    assert!(same.iter().any(|[it, _]| it.contains("beret")));
    assert!(!changed.is_empty() && changed.iter().all(|[_, now]| now.contains("jade")));
}

/// A game may have stored only the seed.
#[test]
fn what_a_stable_seed_gives_never_changes() {
    let pack = with_faction(|_| {});
    let all: String =
        (0..100).map(|seed| save::to_json(&pack, &Character::random(&pack, seed))).collect();
    assert_eq!(
        all.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
        2_240_706_826
    );
}

#[test]
fn the_towns_three_factions_each_keep_to_their_colour() {
    let pack = spritedoll::pack::open(repository().join("examples/packs/town")).unwrap();
    for (faction, color) in [("guard", "blue"), ("farmer", "saffron"), ("mage", "red")] {
        for member in Character::crowd(&pack, faction, 200, 0).unwrap() {
            assert_eq!(member.dye_of(&pack, None, "top").unwrap(), Some(color.into()));
            assert_eq!(save::decode(&pack, &save::encode(&pack, &member)).unwrap(), member);
        }
    }
}
