//! Normal and emission maps.

use crate::stage::*;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use spritedoll::def::{Blend, Mask, With};
use spritedoll::prelude::*;
use spritedoll::{Image, LightMap, PassOptions, Placement};
use spritedoll_testkit::{Dice, Sketch, seeded};

const FLAT: u32 = 0xFF80_80FF;
const LEFTWARD: u32 = 0xFF20_90E0;
const RIGHTWARD: u32 = 0xFFDF_90E0;

/// A body of three pixels that has both maps, and a hat on its last that has none.
fn lit() -> Sketch {
    let mut sketch = Sketch::default();
    let body = sketch.still("body", 3, &[RED; 3]).with(|it| it.direction = Some("right".into()));
    let normals = sketch.image("normals", 3, &[LEFTWARD, 0, LEFTWARD]);
    let glow = sketch.image("glow", 3, &[0x80FF_FF00, GREEN, GREEN]);
    sketch.def.sheets[0].companions = [None, Some(normals), Some(glow)].into();
    let hat = sketch.still("hat", 3, &[0, 0, BLUE]).with(|it| it.direction = Some("right".into()));
    sketch.item("body", "body", [body]);
    sketch.item("hat", "hat", [hat]);
    sketch
}

/// The three pixels of a map that the figure stands on, and one on each side.
fn map_of(pack: &Pack, map: LightMap, direction: &str, effects: Effects) -> Vec<u32> {
    let (character, mut frame) = (wearing(pack, &["body", "hat"]), Frame::new());
    frame.begin(View::new(5, 1));
    let placement =
        Placement::at([if direction == "left" { 4 } else { 1 }, 0]).with_effects(effects);
    frame.push(pack, placement, |layers| character.layers(pack, &walk(pack, direction, 0), layers));
    frame.show_map(map);
    picture(&frame).pixels().to_vec()
}

#[test]
fn a_layer_with_no_map_is_flat_and_dark_and_a_mirror_turns_x_round() {
    let pack = lit().pack();
    let of = |map, direction| map_of(&pack, map, direction, Effects::NONE);
    assert_eq!(of(LightMap::Normal, "right"), [0, LEFTWARD, FLAT, FLAT, 0]);
    assert_eq!(of(LightMap::Normal, "left"), [0, FLAT, FLAT, RIGHTWARD, 0]);
    assert_eq!(of(LightMap::Emission, "left"), [0, BLACK, GREEN, 0xFF80_8000, 0]);
}

#[test]
fn maps_take_masks_and_outlines_but_no_colour_and_no_shading() {
    let effects = Effects::NONE.with_outline(Outline::BLACK).with_flash(Color::WHITE, 200);
    let outlined = map_of(&lit().pack(), LightMap::Normal, "right", effects);
    assert_eq!(outlined, [FLAT, LEFTWARD, FLAT, FLAT, FLAT]);
    let [mut shaded, mut cut] = [lit(), lit()];
    shaded.def.items[1].layers[0].blend = Blend::Multiply;
    cut.def.items[1].layers[0].mask =
        Some(Mask::default().with(|it| it.slots = vec!["body".into()]));
    let last = |it: Sketch| map_of(&it.pack(), LightMap::Normal, "right", Effects::NONE)[3];
    assert_eq!([last(shaded), last(cut)], [LEFTWARD, 0]);
}

#[test]
fn a_pack_says_which_maps_it_has() {
    let pack = lit().pack();
    assert_eq!(Vec::from_iter(pack.light_maps()), LightMap::ALL);
    let dark = pack.edit(|def| def.sheets[0].companions.emission_map = None).unwrap();
    assert_eq!(Vec::from_iter(dark.light_maps()), [LightMap::Normal]);
}

/// What a back end draws from its pages of one map.
fn through_patches(renderer: &mut Renderer, frame: &Frame, map: LightMap) -> Image {
    let ([width, height], mut texels) = (frame.view().size(), std::collections::HashMap::new());
    let mut screen = Image::new(width, height);
    let points = |it: spritedoll::Rect| {
        (it.y..it.bottom()).flat_map(move |y| (it.x..it.right()).map(move |x| [x, y]))
    };
    let submit = |pass: &spritedoll::Pass| {
        for patch in pass.patches() {
            let image =
                Image::from_rgba(patch.rect.width, patch.rect.height, patch.map(map).unwrap());
            let places = points(patch.rect).map(|it| (patch.page, it));
            texels.extend(places.zip(image.unwrap().pixels().iter().copied()));
        }
        for draw in pass.draws() {
            let shown =
                pass.on_screen(draw).intersection(spritedoll::Rect::new(0, 0, width, height));
            for [x, y] in points(shown) {
                let [across, down] = frame.view().to_world([x, y]);
                let (source, world) = (draw.source(), draw.world());
                let texel = texels
                    [&(draw.page(), [source.x + across - world.x, source.y + down - world.y])];
                screen.surface().blend_pixel(
                    x,
                    y,
                    spritedoll::kernels::plain::fade(texel, draw.opacity()),
                );
            }
        }
    };
    renderer.passes(frame, PassOptions::new().with_maps(true), submit).unwrap();
    screen
}

#[test]
fn a_draw_lists_maps_are_the_references_even_after_a_frame_without_them() {
    let compare = |rng| {
        let mut dice = Dice(rng);
        let pack = dice.pack();
        let mut frame = dice.frame(&pack);
        frame.set_background(None);
        for map in LightMap::ALL {
            let (mut renderer, mut of_map) = (Renderer::new(), frame.clone());
            renderer.passes(&frame, PassOptions::new(), |_| {}).unwrap();
            of_map.show_map(map);
            let wanted =
                render(&mut Renderer::new().with_method(spritedoll::Method::Reference), &of_map);
            prop_assert!(through_patches(&mut renderer, &frame, map) == wanted, "{:?}", map);
        }
        Ok(())
    };
    TestRunner::new(seeded(20)).run(&Just(()).prop_perturb(|(), rng| rng), compare).unwrap();
}
