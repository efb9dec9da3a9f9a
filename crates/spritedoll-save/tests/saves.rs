//! Saves outlive changes to the pack, and the wire form trusts nothing.

use proptest::prelude::*;
use spritedoll_model::def::{
    Channel, CharacterTemplate, LayerChannel, Palette, PaletteEntry, Trait,
};
use spritedoll_model::{CharacterState, Color, Layers, Pack};
use spritedoll_resolve::{Character, Misfit};
use spritedoll_save::{
    SaveError, WireError, decode, encode, fingerprint, from_json, to_json, validate,
};
use spritedoll_testkit::{Sketch, seeded};

/// These two were written by version 1, and must never be edited.
const SAVE_V1: &str = include_str!("v1/guard.json");
const WIRE_V1: &[u8] = &[1, 64, 2, 233, 57, 1, 1, 0, 1, 1, 0, 2, 2, 1, 1, 0, 0, 0, 0, 1, 2];

const BERET: &str = "Béret, [old]";

fn pack() -> Pack {
    let mut sketch = Sketch::default();
    let entries = [
        PaletteEntry::new("red", Color::hex(0xFF0000)),
        PaletteEntry::new("blue", Color::hex(0xFF)),
        PaletteEntry::unnamed(Color::hex(0xFF00)),
    ];
    sketch.def.palettes.push(Palette::new("dyes", entries));
    sketch.def.channels.push(Channel::new("cloth", "dyes"));
    sketch.def.traits.push(Trait::new("gender", ["f", "m"]));
    sketch.def.templates.push(CharacterTemplate::new("guard", CharacterState::default()));
    for (name, slot) in [("coat", "top"), (BERET, "hat"), ("helm", "hat")] {
        sketch.plain_item(name, slot).layers[0].channels.push(LayerChannel::new("cloth"));
    }
    sketch.plain_item("beard", "chin").only.insert("gender", vec!["m".into()]);
    sketch.pack()
}

fn colors(pack: &Pack, character: &Character) -> Vec<u32> {
    let mut layers = Layers::new();
    character.layers(pack, &pack.pose("walk", "down").unwrap(), &mut layers);
    layers
        .iter()
        .flat_map(|layer| layer.recolors(pack))
        .map(|recolor| recolor.paint.unwrap().colors()[0].to_hex())
        .collect()
}

#[test]
fn version_1_opens_whole_and_is_written_back_the_same() {
    let (pack, guard) = (pack(), from_json(SAVE_V1).unwrap());
    assert_eq!(colors(&pack, &guard), [0xFF00, 0xFF0000]);
    assert_eq!(to_json(&pack, &guard), SAVE_V1.replace('\r', ""));
    assert_eq!(encode(&pack, &guard), WIRE_V1);
    assert_eq!(decode(&pack, WIRE_V1), Ok(guard));
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let save = |version, dye| {
        from_json(&format!(r#"{{"dyes": {{"cloth": {dye}}}, "version": {version}}}"#))
    };
    assert_eq!(save("1.0", "2.0").unwrap(), save("1", "2").unwrap());
    assert_eq!(save("3.0", "2"), Err(SaveError::Version(3)));
    for (version, dye) in [("1.5", "2"), ("-1.0", "2"), ("1", "2.5"), ("1", "-1.0")] {
        assert!(matches!(save(version, dye), Err(SaveError::Malformed(_))), "{version}, {dye}");
    }
}

#[test]
fn case_28_a_save_survives_reordering_renaming_and_removal() {
    let (old, mut hero) = (pack(), Character::new());
    hero.wear_dyed(&old, "coat", 1).unwrap();
    hero.wear_dyed(&old, BERET, 0).unwrap();
    let saved = from_json(&to_json(&old, &hero)).unwrap();

    let changed = old
        .edit(|def| {
            def.palettes[0].entries.reverse();
            (def.items[0].name, def.items[0].aliases) = ("jacket".into(), vec!["coat".into()]);
        })
        .unwrap();
    assert_eq!(colors(&changed, &saved), [0xFF, 0xFF0000]);
    assert!(to_json(&changed, &saved).contains("jacket"));

    let without = old.edit(|def| drop(def.items.remove(1))).unwrap();
    assert!(
        matches!(&saved.misfits(&without)[..], [Misfit::Unknown(unknown)] if unknown.name() == BERET)
    );
    assert_eq!(colors(&without, &saved), [0xFF]);
    assert_eq!(colors(&old, &from_json(&to_json(&without, &saved)).unwrap()), [0xFF, 0xFF0000]);
}

#[test]
fn a_save_reads_the_same_however_an_editor_wrote_it() {
    let typed = format!(
        "\u{FEFF}{}",
        SAVE_V1.replace('\n', "\r\n").replace("Béret", "BÉRET").replace("red", "Red")
    );
    assert_eq!(from_json(&typed), from_json(SAVE_V1));
}

#[test]
fn a_bad_save_says_where_and_why() {
    let error = |text: &str| from_json(text).unwrap_err().to_string();
    assert!(
        error(&SAVE_V1.replace("wear", "wears")).contains("unknown field `wears`, expected one of")
    );
    assert!(error(&SAVE_V1.replace(": 2", ": -2")).contains("line 8"));
    assert!(
        error(r#"{"version":1,"wear":{"hat":{},"HAT":{}}}"#).contains("\"HAT\" is given twice")
    );
    assert_eq!(from_json(r#"{"version":3,"new":[]}"#), Err(SaveError::Version(3)));
    assert!(matches!(from_json(&" ".repeat(1 << 20)), Err(SaveError::TooLarge(_))));
}

#[test]
fn the_wire_form_refuses_other_packs_and_broken_rules() {
    let pack = pack();
    let reskinned = pack.with_paint("dyes", "red", Color::BLACK).unwrap();
    assert_eq!(fingerprint(&reskinned), fingerprint(&pack));
    assert_eq!(
        decode(&pack.edit(|def| def.items.swap(1, 2)).unwrap(), WIRE_V1),
        Err(WireError::OtherPack)
    );
    let message = |body: &[u8]| decode(&pack, &[&WIRE_V1[..5], body].concat());
    assert!(message(&[0, 0, 0, 1, 2, 0, 0]).is_ok());
    assert!(
        matches!(message(&[0, 0, 0, 2, 1, 0, 2, 0, 0]), Err(WireError::Illegal(_))),
        "two hats"
    );
    assert!(
        matches!(message(&[0, 0, 0, 1, 3, 0, 0]), Err(WireError::Illegal(_))),
        "a barred beard"
    );
    assert!((0..WIRE_V1.len()).all(|length| decode(&pack, &WIRE_V1[..length]).is_err()));
    assert!(decode(&pack, &[WIRE_V1, &[0]].concat()).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_character_comes_back_from_both_forms(seed: u64) {
        let pack = pack();
        let character = Character::random(&pack, seed);
        prop_assert_eq!(&from_json(&to_json(&pack, &character))?, &character);
        prop_assert_eq!(&decode(&pack, &encode(&pack, &character))?, &character);
    }

    #[test]
    fn a_damaged_message_is_refused_or_legal(at in 0..WIRE_V1.len(), byte in prop_oneof![0..5u8, any::<u8>()]) {
        let (pack, mut bytes) = (pack(), WIRE_V1.to_vec());
        bytes[at] = byte;
        prop_assert!(decode(&pack, &bytes).map_or(true, |character| validate(&pack, &character).is_ok()));
    }
}
