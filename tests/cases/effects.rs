use crate::color::add_dyed;
use crate::stage::*;
use spritedoll::prelude::*;
use spritedoll::{Placement, Rect};
use spritedoll_testkit::Sketch;

fn shadowed() -> (Pack, Character) {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "shadow", &[0, 0, 0, 0x8000_0000], &[]);
    add_dyed(&mut sketch, "red", &[RED, 0, 0, 0], &[]);
    add_dyed(&mut sketch, "blue", &[BLUE, 0, 0, 0], &[]);
    sketch.slot("shadow").ground = true;
    let pack = sketch.pack();
    let hero = wearing(&pack, &["shadow", "red", "blue"]);
    (pack, hero)
}

#[test]
fn case_18_a_faded_character_is_one_image() {
    let (pack, hero) = shadowed();
    let mut frame = alone(
        &pack,
        &hero,
        View::new(1, 1),
        Placement::at([0, 0]).with_effects(Effects::NONE.with_opacity(128)),
    );
    frame.set_background(Color::BLACK);
    assert_eq!(picture(&frame).pixels(), [0xFF00_0080]);
}

#[test]
fn effects_colour_the_whole_figure_and_never_its_shadow() {
    let (pack, hero) = shadowed();
    for (effects, expected) in [
        (Effects::NONE.with_tint(Color::hex(0x808080)), [0xFF00_0080, 0]),
        (Effects::NONE.with_flash(Color::WHITE, 51), [0xFF33_33FF, 0]),
        (
            Effects::NONE.with_silhouette(Color::hex(GREEN)).with_outline(Outline::BLACK),
            [GREEN, GREEN],
        ),
        (
            Effects::NONE.with_outline(Outline::new(Color::hex(RED))).with_opacity(64),
            [0x4000_00FF, 0x40FF_0000],
        ),
    ] {
        let frame =
            alone(&pack, &hero, View::new(5, 1), Placement::at([0, 0]).with_effects(effects));
        assert_eq!(
            picture(&frame).pixels(),
            [expected[0], expected[1], 0, 0x8000_0000, 0],
            "{effects:?}"
        );
    }
}

#[test]
fn bounds_and_picking_are_exact_and_leave_out_the_shadow() {
    let (pack, hero) = shadowed();
    let placement = Placement::at([2, 4])
        .with_elevation(2)
        .with_id(7)
        .with_effects(Effects::NONE.with_outline(Outline::BLACK));
    let (frame, mut renderer) =
        (alone(&pack, &hero, View::new(16, 16).with_zoom(2.0), placement), Renderer::new());
    assert_eq!(renderer.bounds(&frame.figures().next_back().unwrap()), Ok(Rect::new(1, 1, 3, 3)));
    let image = picture(&frame);
    assert_eq!(image.get(10, 8), 0x8000_0000, "the shadow stays on the ground");
    for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
        assert_eq!(
            renderer.pick(&frame, [x, y]),
            (image.get(x, y) >= BLACK).then_some(7),
            "{x}, {y}"
        );
    }
}
