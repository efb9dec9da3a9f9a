use crate::stage::*;
use spritedoll::Placement;
use spritedoll::def::{Channel, Item, LayerChannel, Palette, PaletteEntry, With};
use spritedoll::prelude::*;
use spritedoll_testkit::Sketch;

/// A sketch with a multiplying channel, `cloth`.
pub(crate) fn dyeable() -> Sketch {
    let mut sketch = Sketch::default();
    let entries =
        [("white", WHITE), ("grey", 0x808080), ("red", RED), ("green", GREEN), ("blue", BLUE)];
    sketch.def.palettes.push(Palette::new(
        "dyes",
        entries.map(|(name, color)| PaletteEntry::new(name, Color::hex(color))),
    ));
    sketch.def.channels.push(Channel::new("cloth", "dyes"));
    sketch
}

pub(crate) fn add_dyed(sketch: &mut Sketch, name: &str, row: &[u32], channels: &[&str]) {
    let art = sketch.still(name, row.len() as u32, row);
    sketch.item(name, name, [art]).layers[0].channels =
        channels.iter().copied().map(LayerChannel::new).collect();
}

fn add_ramp(sketch: &mut Sketch, name: &str, from: &[u32], to: &[u32]) {
    let colors = |all: &[u32]| all.iter().copied().map(Color::hex).collect::<Vec<_>>();
    sketch.def.palettes.push(Palette::new(name, [PaletteEntry::unnamed(colors(to))]));
    sketch
        .def
        .channels
        .push(Channel::new(name, name).with(|channel| channel.source = colors(from)));
}

#[test]
fn case_15_a_multiply_rounds_to_nearest_and_leaves_alpha() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "shirt", &[0xFF80_8080, 0x4080_8080], &["cloth"]);
    let (pack, mut hero) = (sketch.pack(), Character::new());
    hero.wear_dyed(&pack, "shirt", "grey").unwrap();
    assert_eq!(pixels(&pack, &hero, [2, 1]), [0xFF40_4040, 0x4040_4040]);
    hero.wear_dyed(&pack, "shirt", 0).unwrap();
    assert_eq!(pixels(&pack, &hero, [2, 1]), [0xFF80_8080, 0x4080_8080]);
}

#[test]
fn case_16_a_ramp_swap_does_not_chain_and_spares_other_colours() {
    let mut sketch = Sketch::default();
    add_ramp(&mut sketch, "skin", &[RED, GREEN], &[GREEN, BLUE]);
    add_dyed(&mut sketch, "body", &[RED, GREEN, WHITE, 0x80FF_0000], &["skin"]);
    let pack = sketch.pack();
    let mut hero = wearing(&pack, &["body"]);
    hero.dye(&pack, "skin", 0).unwrap();
    assert_eq!(pixels(&pack, &hero, [4, 1]), [GREEN, BLUE, WHITE, 0x8000_FF00]);
}

#[test]
fn of_several_channels_the_first_to_claim_a_colour_wins() {
    let mut sketch = dyeable();
    add_ramp(&mut sketch, "trim", &[RED], &[BLACK]);
    add_ramp(&mut sketch, "lining", &[RED, GREEN], &[WHITE, RED]);
    add_dyed(&mut sketch, "coat", &[RED, GREEN, WHITE], &["cloth", "trim", "lining"]);
    let pack = sketch.pack();
    let mut hero = wearing(&pack, &["coat"]);
    hero.dye(&pack, "cloth", "blue").unwrap();
    hero.dye(&pack, "lining", 0).unwrap();
    assert_eq!(
        pixels(&pack, &hero, [3, 1]),
        [RED, RED, BLUE],
        "an undyed channel still claims its colours"
    );
    hero.dye(&pack, "trim", "0").unwrap();
    assert_eq!(pixels(&pack, &hero, [3, 1]), [BLACK, RED, BLUE]);
}

#[test]
fn an_items_dye_overrides_its_preset_which_overrides_the_characters() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "beard", &[WHITE], &["cloth"]);
    sketch.def.items.push(Item::new("green beard", "beard").with(|item| {
        item.from = Some("beard".into());
        item.dyes.insert("cloth", "green".into());
    }));
    let pack = sketch.pack();
    let mut hero = wearing(&pack, &["beard"]);
    hero.dye(&pack, "cloth", "red").unwrap();
    assert_eq!(pixels(&pack, &hero, [1, 1]), [RED]);
    hero.wear(&pack, "green beard").unwrap();
    assert_eq!(pixels(&pack, &hero, [1, 1]), [GREEN]);
    hero.wear_dyed(&pack, "green beard", "blue").unwrap();
    assert_eq!(pixels(&pack, &hero, [1, 1]), [BLUE]);
}

#[test]
fn case_17_translucent_white_has_no_dark_fringe_at_any_zoom() {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "mist", &[0, 0x80FF_FFFF, 0], &[]);
    let pack = sketch.pack();
    for zoom in [1.0, 1.5, 2.0, 3.0, 7.25, 12.0] {
        let view = View::new(40, 1).with_zoom(zoom);
        let mut frame = alone(&pack, &wearing(&pack, &["mist"]), view, Placement::at([0, 0]));
        frame.set_background(Color::BLACK);
        for method in METHODS {
            let mut screen = [u32::MAX; 40];
            renderer(method).draw(&frame, &mut Surface::new(&mut screen, 40, 1).unwrap()).unwrap();
            let expected: Vec<_> = (0..40)
                .map(|x| if view.to_world([x, 0])[0] == 1 { 0x80_8080 } else { 0 })
                .collect();
            assert_eq!(screen[..], expected, "{method:?} at {zoom}");
            assert!(screen.contains(&0x80_8080));
        }
    }
}

#[test]
fn case_19_editing_a_palette_recolours_everyone_on_the_next_frame() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "shirt", &[WHITE], &["cloth"]);
    let pack = sketch.pack();
    let (mut map, mut frame, mut cast) = (Map::new(), Frame::new(), vec![Character::new(); 3]);
    for (at, dye) in ["red", "blue", "red"].into_iter().enumerate() {
        cast[at].wear_dyed(&pack, "shirt", dye).unwrap();
        map.insert(at, Sprite::new([at as f32, 0.0]));
    }
    let edited = pack.with_paint("dyes", "red", Color::hex(GREEN)).unwrap();
    for mut renderer in METHODS.map(renderer) {
        for (pack, expected) in [(&pack, [RED, BLUE, RED]), (&edited, [GREEN, BLUE, GREEN])] {
            map.pull(View::new(3, 1), pack, |&at| cast.get(at), &mut frame);
            assert_eq!(render(&mut renderer, &frame).pixels(), expected);
        }
        assert_eq!(renderer.store().sheets_decoded(), 1, "the edited pack shares its pixels");
    }
}

#[test]
fn colours_parse_however_they_are_typed() {
    for text in ["#abc", "ABC", "#AABBCC", "aabbcc", " #aaBBccFF ", "#abcf"] {
        assert_eq!(text.parse(), Ok(Color::rgb(0xAA, 0xBB, 0xCC)), "{text}");
    }
    for text in ["", "#ab", "#aabbcc80", "red", "#+bc", "#ééé", "#aabbccddeeff"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
}
