//! Gradients and dye masks.

use crate::stage::*;
use spritedoll::def::{Channel, LayerChannel, Paint, Palette, PaletteEntry, With};
use spritedoll::prelude::*;
use spritedoll_testkit::Sketch;

fn ramp(colors: &[u32]) -> Paint {
    Paint::Ramp(colors.iter().copied().map(Color::hex).collect())
}

fn painted(name: &str, source: &[u32]) -> Channel {
    Channel::new(name, name).with(|it| {
        (it.source, it.painted, it.any_color) = (ramp(source).colors().to_vec(), true, true);
    })
}

/// A coat of one row of pixels, which these channels dye, each with the same palette.
fn coat(art: &[u32], mask: &[u32], channels: Vec<Channel>, dyes: &[(&str, Paint)]) -> Sketch {
    let (mut sketch, width) = (Sketch::default(), art.len() as u32);
    let art = sketch.still("coat", width, art);
    let mask = (!mask.is_empty()).then(|| sketch.image("mask", width, mask));
    sketch.def.sheets[0].companions.dye_mask = mask;
    let used = channels.iter().map(|it| LayerChannel::new(&it.name)).collect();
    sketch.item("coat", "torso", [art]).layers[0].channels = used;
    let entries = || dyes.iter().map(|(name, paint)| PaletteEntry::new(*name, paint.clone()));
    sketch.def.palettes = channels.iter().map(|it| Palette::new(&it.name, entries())).collect();
    sketch.def.channels = channels;
    sketch
}

fn dyed(sketch: &Sketch, dyes: &[(&str, &str)]) -> Vec<u32> {
    let pack = sketch.pack();
    let mut character = wearing(&pack, &["coat"]);
    dyes.iter().for_each(|&(channel, dye)| character.dye(&pack, channel, dye).unwrap());
    pixels(&pack, &character, pack.def().images[0].size)
}

#[test]
fn a_pixel_halfway_to_a_black_line_takes_half_the_dye_and_alpha_stays() {
    let art = [0xFFF0_C8A0, 0xFF78_6450, BLACK, 0x8078_6450, WHITE];
    let dyes = [("blue", ramp(&[0x20_40A0])), ("pale", ramp(&[0xF0_C8A0]))];
    let sketch = coat(&art, &[], vec![painted("skin", &[0xF0_C8A0])], &dyes);
    let blue = [0xFF20_40A0, 0xFF10_2050, BLACK, 0x8010_2050, 0xFF4F_6FCF];
    assert_eq!(dyed(&sketch, &[("skin", "blue")]), blue);
    assert_eq!(dyed(&sketch, &[("skin", "#2040A0")]), blue);
    assert_eq!(dyed(&sketch, &[("skin", "pale")]), art, "its own colours change nothing");
    assert_eq!(dyed(&sketch, &[]), art);
}

#[test]
fn with_no_source_a_ramp_runs_from_black_to_white_and_a_colour_takes_mid_grey() {
    let art = [BLACK, 0xFF40_4040, 0xFF80_8080, WHITE];
    let dyes = [("heat", ramp(&[0x00_00FF, 0xFF_0000])), ("red", Color::hex(0xC8_0000).into())];
    let sketch = coat(&art, &[], vec![painted("cloth", &[])], &dyes);
    assert_eq!(dyed(&sketch, &[("cloth", "heat")]), [BLUE, 0xFF40_00BF, 0xFF80_007F, RED]);
    assert_eq!(dyed(&sketch, &[("cloth", "red")]), [BLACK, 0xFF64_0000, 0xFFC8_0000, 0xFFFF_7F7F]);
}

#[test]
fn any_colour_keeps_the_order_of_shades_and_keeps_line_work_dark() {
    let source = [0x24_1D19, 0x58_4A3B, 0xA0_9380];
    let art = source.map(|it| 0xFF00_0000 | it);
    let sketch = coat(&art, &[], vec![painted("hair", &source)], &[]);
    for color in [0xF2_D06B, 0x3F_A7D6, 0xC8_302F, 0xE0_E0E5, 0x25_252C] {
        let shades = dyed(&sketch, &[("hair", &format!("#{color:06x}"))]);
        let [line, own, light] =
            [0, 1, 2].map(|at| spritedoll::kernels::plain::brightness(shades[at]));
        assert_eq!(shades[1] & 0xFF_FFFF, color);
        assert!(u32::from(line) * 5 < u32::from(own) * 3 && own < light, "{shades:x?}");
    }
}

#[test]
fn a_mask_shares_each_pixel_among_the_channels_in_their_order() {
    const GREY: u32 = 0xFF80_8080;
    let mask = [RED, GREEN, BLACK, 0, 0xFF80_0000, 0xFF80_7F00, WHITE, 0x80FF_0000];
    let mut art = [GREY; 8];
    // A mask that is as soft as its art covers it wholly.
    art[7] = 0x8080_8080;
    let channels = vec![painted("cloth", &[]), Channel::new("buttons", "buttons")];
    let dyes = [("red", Color::hex(0xFE_0000).into()), ("green", Color::hex(0xFF00).into())];
    let sketch = coat(&art, &mask, channels, &dyes);
    let wanted =
        [0xFFFE_0000, 0xFF00_8000, GREY, GREY, 0xFFBF_4040, 0xFF7F_4000, 0xFFFE_0000, 0x80FE_0000];
    assert_eq!(dyed(&sketch, &[("cloth", "red"), ("buttons", "green")]), wanted);
}

#[test]
fn a_channel_with_a_mask_colour_takes_only_the_pixels_of_that_colour() {
    let mask = [0xFFFC_CB0A, 0xFFAE_8682, 0xFFFC_CB0B];
    let of = |name, color| painted(name, &[]).with(|it| it.mask_color = Some(Color::hex(color)));
    let channels = vec![of("ribbon", 0xAE_8682), of("hair", 0xFC_CB0A)];
    let sketch = coat(&[0xFF80_8080; 3], &mask, channels, &[]);
    assert_eq!(dyed(&sketch, &[("hair", "#f00"), ("ribbon", "#00f")]), [RED, BLUE, 0xFF80_8080]);
}

#[test]
fn a_channel_follows_another_by_name_until_it_is_dyed_itself() {
    let follower = painted("trim", &[]).with(|it| it.follows = Some("cloth".into()));
    let dyes = [("gala", ramp(&[0xFF_0000])), ("plain", ramp(&[0xFF_FFFF]))];
    let mut sketch =
        coat(&[0xFF80_8080; 2], &[RED, GREEN], vec![painted("cloth", &[]), follower], &dyes);
    sketch.def.palettes[1].entries =
        vec![PaletteEntry::new("other", ramp(&[0])), PaletteEntry::new("gala", ramp(&[0xFF]))];
    assert_eq!(dyed(&sketch, &[("cloth", "gala")]), [RED, BLUE]);
    assert_eq!(dyed(&sketch, &[("cloth", "gala"), ("trim", "other")]), [RED, BLACK]);
    assert_eq!(dyed(&sketch, &[("cloth", "plain")]), [WHITE, 0xFF80_8080]);
    assert_eq!(dyed(&sketch, &[("cloth", "#0f0")]), [GREEN, GREEN]);
    let pack = sketch.pack();
    for seed in 0..20 {
        let state = Character::random(&pack, seed).state().clone();
        assert!(state.dyes.get("cloth").is_some() && state.dyes.get("trim").is_none());
    }
    let error = pack.edit(|def| def.channels[0].follows = Some("trim".into())).unwrap_err();
    assert!(error.to_string().contains("go round in a circle"), "{error}");
}

#[test]
fn a_bundle_keeps_gradients_and_masks_and_says_that_it_needs_version_4() {
    let sketch = coat(&[0xFF80_8080; 2], &[RED, BLACK], vec![painted("cloth", &[])], &[]);
    let bytes = spritedoll::bundle::write(&sketch.pack()).unwrap();
    assert_eq!(bytes[8], 4);
    let pack = spritedoll::bundle::Bundle::read(bytes).unwrap().pack().clone();
    let mut character = wearing(&pack, &["coat"]);
    character.dye(&pack, "cloth", "#00f").unwrap();
    assert_eq!(pixels(&pack, &character, [2, 1]), [BLUE, 0xFF80_8080]);
}
