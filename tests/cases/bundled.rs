//! A bundle hands the store its cells trimmed. They must draw as those cut from whole images do.

use crate::stage::*;
use proptest::prelude::*;
use spritedoll::bundle::{self, Bundle};
use spritedoll::def::{self, CellRef, Cut, PackDef};
use spritedoll::prelude::*;
use spritedoll::{Image, Layer, MemoryImages, Method, Placement};
use spritedoll_testkit::{Dice, seeded};

fn bundled(pack: &Pack) -> Pack {
    Bundle::read(bundle::write(pack).unwrap()).unwrap().pack().clone()
}

/// The cells of a pack's first sheet, so many times over that they hide one another.
fn cells(pack: &Pack, count: u32, method: Method) -> Image {
    let mut frame = Frame::new();
    frame.begin(View::new(160, 24));
    for cell in (0..count).cycle().take(900) {
        let layer = Layer::new(pack, CellRef { sheet: 0, cell }, [0, 0]);
        let at = frame.figures().len() as i32;
        frame.push(pack, Placement::at([at * 37 % 160, at % 13]), |layers| layers.extend(layer));
    }
    render(&mut renderer(method), &frame)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_grid_of_any_colours_draws_alike_even_when_it_is_cut_afresh(
        cell in [1..50u32, 1..12],
        colors in prop_oneof![1..15u32, 15..60u32, 60..300u32],
        is_soft: bool,
        rng in Just(()).prop_perturb(|(), rng| rng),
    ) {
        let (mut dice, size) = (Dice(rng), [4 * cell[0], 2 * cell[1]]);
        let gaps = Vec::from_iter((0..8).map(|_| [1, 2, 9][dice.below(3) as usize]));
        let pixels = (0..size[0] * size[1]).flat_map(|at| {
            let gap = gaps[(at / size[0] / cell[1] * 4 + at % size[0] / cell[0]) as usize];
            let [red, green, blue] = dice.color(colors).to_array();
            if dice.one_in(gap) { [7, 7, 7, 0] } else { [red, green, blue, if is_soft { red | 1 } else { 255 }] }
        });
        let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
        def.add_sheet(def::Image::new("sheet", size), Cut::grid(cell));
        images.insert("sheet", Vec::from_iter(pixels));
        let pack = Pack::new(def, images).unwrap();
        let trimmed = bundled(&pack).source().load_trimmed(&pack.def().images[0]);
        prop_assert!(trimmed.is_some() || colors > 255 || cell[0] * cell[1] < 3);

        let recut = |pack: &Pack| pack.edit(|def| def.sheets[0].cut = Cut::grid([2 * cell[0], cell[1]])).unwrap();
        for method in [Method::Direct, Method::Atlas] {
            prop_assert!(cells(&bundled(&pack), 8, method) == cells(&pack, 8, Method::Reference));
            prop_assert!(cells(&recut(&bundled(&pack)), 4, method) == cells(&recut(&pack), 4, Method::Reference));
        }
    }

    #[test]
    fn a_pack_with_dyes_masks_and_outlines_draws_alike(rng in Just(()).prop_perturb(|(), rng| rng)) {
        let mut dice = Dice(rng);
        let pack = dice.pack();
        let expected = render(&mut renderer(Method::Reference), &Dice(dice.0.clone()).frame(&pack));
        prop_assert!(picture(&dice.frame(&bundled(&pack))) == expected);
    }
}

#[test]
fn a_tolerance_that_is_set_after_bundling_still_settles_near_misses() {
    let mut sketch = spritedoll_testkit::Sketch::default();
    sketch.def.palettes.push(def::Palette::new("dyes", [def::PaletteEntry::unnamed(Color::WHITE)]));
    let mut channel = def::Channel::new("cloth", "dyes");
    channel.source = vec![Color::hex(0x80_8080)];
    sketch.def.channels.push(channel);
    let art = sketch.still("coat", 1, &[0xFF81_8080]);
    sketch.item("coat", "torso", [art]).layers[0].channels = vec![def::LayerChannel::new("cloth")];
    let exact = bundled(&sketch.pack());
    let tolerant = exact.edit(|def| def.channels[0].tolerance = 2).unwrap();
    let shown = |pack: &Pack| pixels(pack, &wearing(pack, &["coat"]), [1, 1])[0];
    assert_eq!(
        [&exact, &tolerant, &bundled(&tolerant)].map(shown),
        [0xFF81_8080, 0xFF80_8080, 0xFF80_8080]
    );
}
