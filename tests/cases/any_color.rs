//! Colours of the player's own, and colours just off a ramp.

use crate::stage::*;
use proptest::prelude::*;
use spritedoll::def::{
    Art, Channel, Cut, Frames, LayerChannel, Palette, PaletteEntry, Region, Sheet, With,
};
use spritedoll::prelude::*;
use spritedoll::{Dye, bundle, save};
use spritedoll_testkit::{Sketch, seeded, shared_art};

const BLONDE: [u32; 6] = [0xFDD082, 0xF3C35F, 0xD19428, 0xA16018, 0x794117, 0x442725];
const SKY: Color = Color::hex(0x3FA7D6);

fn opaque(colors: &[u32]) -> Vec<u32> {
    colors.iter().map(|color| BLACK | color).collect()
}

/// A wig of the ramp and one grey pixel, dyed by `hair` and by a catch-all `ribbon`.
fn sketch(drawn: &[u32]) -> Sketch {
    let (mut sketch, source) = (Sketch::default(), BLONDE.map(Color::hex).to_vec());
    sketch.def.palettes = vec![
        Palette::new("hair", [PaletteEntry::new("blue", vec![Color::hex(0xFF); 6])]),
        Palette::new("ribbon", [PaletteEntry::new("#f00", Color::hex(0xFF00))]),
    ];
    sketch.def.channels = vec![
        Channel::new("hair", "hair").with(|it| (it.source, it.any_color) = (source, true)),
        Channel::new("ribbon", "ribbon").with(|it| it.any_color = true),
    ];
    let art = sketch.still("wig", drawn.len() as u32 + 1, &opaque(&[drawn, &[0x808080]].concat()));
    sketch.item("wig", "head", [art]).layers[0].channels =
        ["ribbon", "hair"].map(LayerChannel::new).into();
    sketch
}

#[test]
fn a_ramp_channel_makes_a_ramp_and_a_multiplied_one_takes_the_colour_as_it_is() {
    let pack = sketch(&BLONDE).pack();
    let mut hero = wearing(&pack, &["wig"]);
    hero.dye(&pack, "hair", SKY).unwrap();
    hero.dye_item(&pack, "wig", "ribbon", "#FE0280").unwrap();
    // These are the same on every platform, and the web's tests have them too.
    let expected = [0x99DBFF, 0x67D3FF, 0x3FA7D6, 0x457297, 0x384F70, 0x192C52, 0x7F0140];
    assert_eq!(pixels(&pack, &hero, [7, 1]), opaque(&expected));
    assert_eq!(hero.dye_of(&pack, Some("wig"), "ribbon").unwrap(), Some("#fe0280".into()));

    // An entry that is named like a colour is still that entry, and needs no new version.
    let mut plain = wearing(&pack, &["wig"]);
    plain.dye(&pack, "ribbon", "#F00").unwrap();
    assert_eq!(pixels(&pack, &plain, [7, 1])[6], BLACK | 0x8000);
    assert!(save::to_json(&pack, &plain).contains("\"version\": 1"));
    assert_eq!(save::encode(&pack, &plain)[0], 1);
}

#[test]
fn one_renderer_keeps_colours_apart() {
    let (pack, mut renderers) = (sketch(&BLONDE).pack(), METHODS.map(renderer));
    let mut hero = wearing(&pack, &["wig"]);
    for color in [0x3FA7D6, 0x3FA7D7, 0x3EA7D6, 0xFFFFFF, 0, 0x3FA7D6] {
        hero.dye(&pack, "hair", Color::hex(color)).unwrap();
        let frame = alone(&pack, &hero, View::new(7, 1), Placement::at([0, 0]));
        for renderer in &mut renderers {
            assert_eq!(render(renderer, &frame).pixels()[2], BLACK | color);
        }
    }
}

#[test]
fn saves_and_the_wire_form_carry_a_colour_which_a_server_can_refuse() {
    let pack = sketch(&BLONDE).pack();
    let mut hero = wearing(&pack, &["wig"]);
    hero.dye(&pack, "hair", "#3FA7D6").unwrap();
    hero.dye_item(&pack, "wig", "ribbon", Color::WHITE).unwrap();
    let (json, wire) = (save::to_json(&pack, &hero), save::encode(&pack, &hero));
    // Written by version 2, and never to be edited.
    let saved =
        r##"{"version":2,"dyes":{"hair":"#3fa7d6"},"wear":{"wig":{"dyes":{"ribbon":"#ffffff"}}}}"##;
    assert_eq!(json.replace([' ', '\n'], ""), saved);
    assert_eq!(
        (wire[0], &wire[5..]),
        (2, &[0, 0, 1, 0, 215, 207, 254, 1, 1, 0, 1, 1, 128, 128, 128, 8, 0][..])
    );
    assert_eq!(save::from_json(saved).unwrap(), hero);
    assert_eq!(save::decode(&pack, &wire).unwrap(), hero);
    assert!(save::decode(&pack, &[&[1], &wire[1..]].concat()).is_err());

    let strict = pack.edit(|def| def.channels[0].any_color = false).unwrap();
    let refusal = save::decode(&strict, &wire).unwrap_err().to_string();
    assert!(refusal.contains("#3fa7d6") && refusal.contains("any_color"), "{refusal}");
    assert_eq!(pixels(&strict, &hero, [6, 1]), opaque(&BLONDE));
    assert!(hero.clone().dye(&strict, "hair", SKY).is_err());
    assert!(hero.dye(&pack, "hair", "#3fa7d").is_err());
    assert_eq!(Dye::from("fade").color(), None);
}

#[test]
fn a_channel_of_any_colour_counts_twice_on_a_layer() {
    let with = |count| {
        sketch(&BLONDE)
            .pack()
            .edit(|def| def.items[0].layers[0].channels = vec![LayerChannel::new("hair"); count])
    };
    assert!(with(3).is_ok());
    assert!(with(4).unwrap_err().to_string().contains("counting twice"));
}

fn luma(color: &Color) -> u32 {
    color
        .to_array()
        .into_iter()
        .zip([3, 6, 1])
        .map(|(value, weight)| u32::from(value) * weight)
        .sum()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_made_ramp_holds_its_colour_and_runs_from_light_to_dark(color in 0..1u32 << 24) {
        let (color, mut source) = (Color::hex(color), BLONDE.map(Color::hex));
        let mut ramp = color.ramp_like(&source);
        prop_assert_eq!(ramp[2], color);
        prop_assert!(luma(&ramp[0]) >= luma(&color) && luma(&color) >= luma(&ramp[5]), "{ramp:?}");
        source.reverse();
        ramp.reverse();
        prop_assert_eq!(color.ramp_like(&source), ramp);
    }
}

#[test]
fn the_sources_own_middle_gives_the_source_and_odd_sources_give_something() {
    let source = BLONDE.map(Color::hex);
    assert_eq!(source[2].ramp_like(&source), source);
    assert_eq!(SKY.ramp_like(&[]), []);
    for only in [Color::BLACK, Color::WHITE] {
        assert_eq!(SKY.ramp_like(&[only; 2]), [SKY; 2]);
    }
}

/// The manual's figures: each of the artist's ramps beside the one made from its middle colour.
#[test]
fn made_ramps_are_nearer_the_artists_than_a_multiply_is() {
    let Some(art) = shared_art("lpc-revised") else { return };
    let manifest = spritedoll_testkit::repository().join("examples/packs/lpc-revised");
    let pack = spritedoll::pack::Loader::new(manifest).with_art(art).load().unwrap();
    for channel in ["hair", "clothing"] {
        let source = &pack.def().channels.iter().find(|it| it.name == channel).unwrap().source;
        let (mut made, mut multiplied, mut count) = (0.0, 0.0, 0.0);
        for ramp in pack.palette_of(channel).unwrap().entries.iter().map(|it| it.paint.colors()) {
            for ((ours, artists), from) in ramp[2].ramp_like(source).iter().zip(ramp).zip(source) {
                for at in 0..3 {
                    let value = |color: &Color| f64::from(color.to_array()[at]);
                    let scaled = (value(from) * value(&ramp[2]) / value(&source[2])).min(255.0);
                    made += (value(ours) - value(artists)).abs();
                    multiplied += (scaled - value(artists)).abs();
                    count += 1.0;
                }
            }
        }
        println!("{channel}: made {:.1}, multiplied {:.1}", made / count, multiplied / count);
        assert!(made < multiplied && made / count < 14.0, "{channel}");
    }
}

#[test]
fn near_misses_count_as_on_the_ramp_in_every_way_to_draw_and_in_a_bundle() {
    let drawn = [0xFDD082, 0xFBD384, 0xF3C35A];
    let exact = sketch(&drawn).pack();
    let mut hero = wearing(&exact, &["wig"]);
    hero.dye(&exact, "hair", "blue").unwrap();
    assert_eq!(pixels(&exact, &hero, [3, 1]), opaque(&[0xFF, drawn[1], drawn[2]]));
    let near = exact.edit(|def| def.channels[0].tolerance = 4).unwrap();
    let shipped = bundle::Bundle::read(bundle::write(&near).unwrap()).unwrap();
    for pack in [&near, shipped.pack()] {
        assert_eq!(pixels(pack, &hero, [3, 1]), opaque(&[0xFF, 0xFF, drawn[2]]));
    }
    // A store that has the sheet as it was must not take it for the same.
    let (mut renderer, again) = (Renderer::new(), near.edit(|def| def.channels[0].tolerance = 0));
    let second = [&exact, &near, &again.unwrap()].map(|pack| {
        render(&mut renderer, &alone(pack, &hero, View::new(3, 1), Placement::at([0, 0]))).pixels()
            [1]
    });
    assert_eq!(second[..], opaque(&[drawn[1], 0xFF, drawn[1]]));
}

#[test]
fn near_misses_leave_another_channels_colours_and_another_items_region_alone() {
    let mut sketch = sketch(&[]);
    (sketch.def.channels[0].tolerance, sketch.def.channels[1].source) =
        (4, vec![Color::hex(0xFDD083)]);
    let image = sketch.image("atlas", 3, &opaque(&[0xFDD083, 0xFDD084, 0xFDD084]));
    let regions = vec![Region::new([0, 0], [2, 1]), Region::new([2, 0], [1, 1])];
    sketch.def.sheets.push(Sheet::new(image, Cut::Regions(regions)));
    sketch.def.items[0].layers[0].art = vec![Art::new(1, Frames::Still(0), [0, 0])];
    sketch.item("pin", "chest", [Art::new(1, Frames::Still(1), [-2, 0])]);
    let pack = sketch.pack();
    let shown = pixels(&pack, &wearing(&pack, &["wig", "pin"]), [3, 1]);
    assert_eq!(shown, opaque(&[0xFDD083, 0xFDD082, 0xFDD084]));
}
