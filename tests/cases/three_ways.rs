//! Random packs, outfits and effects, drawn every way there is.

use crate::stage::render;
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};
use spritedoll::Method;
use spritedoll::atlas::{AtlasOptions, Policy};
use spritedoll::kernels::Kernels;
use spritedoll::prelude::*;
use spritedoll_render::internal::hidden_layers;
use spritedoll_testkit::{Dice, seeded};
use std::cell::Cell;

/// On a surface with alpha, and on an opaque one inside a wider buffer.
pub(crate) fn both(renderer: &mut Renderer, frame: &Frame) -> (Vec<u32>, Vec<u32>) {
    let [width, height] = frame.view().size();
    let mut screen: Vec<u32> =
        (0..(width + 3) * height).map(|at| at.wrapping_mul(0x9E37_79B9) >> 8).collect();
    renderer
        .draw(
            frame,
            &mut Surface::with_stride(&mut screen, width, height, width as usize + 3).unwrap(),
        )
        .unwrap();
    (render(renderer, frame).pixels().to_vec(), screen)
}

/// Adds to `hidden` the layers that one thread, and then three, found to be behind others.
fn compare_every_way(mut dice: Dice, hidden: &[Cell<usize>; 2]) -> TestCaseResult {
    let pack = dice.pack();
    let atlas =
        |options: AtlasOptions| Renderer::new().with_method(Method::Atlas).with_atlas(options);
    let mut ways = vec![
        ("atlas".to_owned(), atlas(AtlasOptions::new().with_page_size(256))),
        (
            "tiny atlas".into(),
            atlas(AtlasOptions::new().with_budget(8192).with_policy(Policy::EvictLeastRecent)),
        ),
        ("threads".into(), Renderer::new().with_threads(true)),
    ];
    ways.extend(
        Kernels::available()
            .into_iter()
            .map(|kernels| (kernels.name(), Renderer::new().with_kernels(kernels))),
    );
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for _ in 0..3 {
        let frame = dice.frame(&pack);
        let expected = both(&mut Renderer::new().with_method(Method::Reference), &frame);
        for (name, renderer) in &mut ways {
            let drawn = pool.install(|| both(renderer, &frame));
            prop_assert!(drawn == expected, "{} differs in {:?}", name, frame.view());
        }
        // A thinner view is not shared among threads.
        let in_bands = usize::from(frame.view().size()[1] >= 128);
        hidden[0].update(|count| count + hidden_layers(&ways[3].1));
        hidden[1].update(|count| count + hidden_layers(&ways[2].1) * in_bands);
    }
    Ok(())
}

#[test]
fn every_way_of_drawing_gives_the_references_pixels_with_occlusion_at_work() {
    let (dice, hidden) = (Just(()).prop_perturb(|(), rng| rng), Default::default());
    TestRunner::new(seeded(150)).run(&dice, |rng| compare_every_way(Dice(rng), &hidden)).unwrap();
    assert!(hidden.iter().all(|count| count.get() > 100), "too little was hidden: {hidden:?}");
}
