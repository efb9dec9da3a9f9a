//! What a frame makes of the layers that it is given.

use crate::stage::*;
use spritedoll::bake::Baker;
use spritedoll::def::{ItemLayer, Mask, With};
use spritedoll::prelude::*;
use spritedoll_testkit::Sketch;

#[test]
fn the_lent_list_is_the_figures_own_to_replace_take_or_compare() {
    let mut sketch = Sketch::default();
    sketch.plain_item("body", "body");
    sketch.plain_item("hat", "hat");
    let pack = sketch.pack();
    let cached = layers(&pack, &wearing(&pack, &["body", "hat"]), &walk(&pack, "down", 1));
    let (mut frame, mut taken) = (Frame::new(), Layers::new());
    frame.begin(View::new(4, 1));
    frame.push(&pack, Placement::at([0, 0]), |layers| *layers = cached.clone());
    frame.push(&pack, Placement::at([1, 0]), |layers| *layers = cached.clone());
    frame.push(&pack, Placement::at([2, 0]), |layers| {
        layers.extend_from_slice(&cached);
        taken = std::mem::take(layers);
    });
    frame.push(&pack, Placement::at([3, 0]), |layers| layers.clone_from(&taken));
    assert_eq!(taken, cached);
    assert_eq!(picture(&frame).pixels(), [0xFF00_0002, 0xFF00_0002, 0, 0xFF00_0002]);
}

/// A shadow under a body, and a stencil of one pixel in `slot` that masks both.
fn masked(slot: &str, keep: bool) -> Pack {
    let mut sketch = Sketch::default();
    let shadow = sketch.still("shadow", 2, &[BLUE, BLUE, 0, 0]);
    let body = sketch.still("body", 2, &[0, 0, RED, RED]);
    let stencil = sketch.still("stencil", 2, &[BLACK, 0, BLACK, 0]);
    sketch.item("shadow", "shadow", [shadow]);
    sketch.item("body", "body", [body]);
    let slots = vec!["shadow".into(), "body".into()];
    let mask = Mask::default().with(|mask| (mask.slots, mask.keep) = (slots, keep));
    sketch.item("stencil", slot, []).layers =
        vec![ItemLayer::new([stencil]).with(|layer| layer.mask = Some(mask))];
    sketch.slot("shadow").ground = true;
    sketch.slot("puddle").ground = true;
    sketch.pack()
}

#[test]
fn a_mask_reaches_across_the_ground_either_way_in_frames_bakes_and_portraits() {
    for slot in ["boat", "puddle"] {
        for (keep, expected) in [(false, [0, BLUE, 0, RED]), (true, [BLUE, 0, RED, 0])] {
            let pack = masked(slot, keep);
            let hero = wearing(&pack, &["shadow", "body", "stencil"]);
            assert_eq!(pixels(&pack, &hero, [2, 2]), expected, "{slot}, keeping: {keep}");
            let sheet = Baker::new(&pack).grid(&hero).unwrap();
            let baked = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, y)| sheet.image().get(x - sheet.cell().x, y - sheet.cell().y));
            assert_eq!(baked, expected, "{slot}, keeping: {keep}");
            assert_eq!(Renderer::new().portrait(&pack, &hero).unwrap().pixels(), [RED]);
        }
    }
}
