use crate::color::add_dyed;
use crate::stage::*;
use spritedoll::atlas::{AtlasOptions, Policy};
use spritedoll::def::{Cut, Frames, With};
use spritedoll::prelude::*;
use spritedoll::{Image, Method, Pages, PassOptions, Placement};
use spritedoll_testkit::Sketch;

const MIB: u64 = 1 << 20;

/// A white square in each of these tints, in rows of 100.
fn tinted(pack: &Pack, tints: std::ops::Range<u32>) -> Frame {
    let square = layers(pack, &wearing(pack, &["square"]), &walk(pack, "down", 0))[0];
    let mut frame = Frame::new();
    frame.begin(View::new(800, tints.len() as u32 / 100 * 8));
    for (at, tint) in (0..).zip(tints) {
        frame.push(pack, Placement::at([at % 100 * 8, at / 100 * 8]), |layers| {
            layers.push(square.with_tint(Color::hex(tint * 1601)))
        });
    }
    frame
}

fn square() -> Pack {
    let mut sketch = Sketch::default();
    let art = sketch.still("square", 8, &[WHITE; 64]);
    sketch.item("square", "body", [art]);
    sketch.pack()
}

#[test]
fn case_22_ten_thousand_tints_stay_within_the_budget_and_are_right() {
    let pack = square();
    for policy in [Policy::ClearAndRefill, Policy::EvictLeastRecent] {
        let mut atlas = Renderer::new()
            .with_method(Method::Atlas)
            .with_atlas(AtlasOptions::new().with_budget(MIB).with_policy(policy));
        // The last frame needs nearly four times the whole atlas.
        for tints in (0..10).map(|at| at * 1000..at * 1000 + 1000).chain(Some(0..10_000)) {
            let frame = tinted(&pack, tints);
            assert!(render(&mut atlas, &frame) == render(&mut renderer(Method::Reference), &frame));
            assert!(
                atlas
                    .pages()
                    .images()
                    .iter()
                    .map(|page| page.pixels().len() as u64 * 4)
                    .sum::<u64>()
                    <= MIB
            );
        }
        let stats = atlas.atlas_stats();
        assert!(
            stats.bytes <= MIB && stats.misses >= 10_000 && stats.evictions + stats.clears > 0,
            "{stats:?}"
        );
    }
}

#[test]
fn a_back_end_that_cannot_flush_gets_one_pass_and_is_told_the_cost() {
    let (frame, mut pages, mut passes) = (tinted(&square(), 0..10_000), Pages::new(), 0);
    let (mut atlas, mut image) =
        (Renderer::new().with_atlas(AtlasOptions::new().with_budget(MIB)), Image::new(800, 800));
    atlas
        .passes(&frame, PassOptions::new().with_single_pass(true), |pass| {
            passes += 1;
            pages.draw(pass, &mut image.surface());
        })
        .unwrap();
    assert!(passes == 1 && atlas.atlas_stats().bytes_over_budget > 0);
    assert!(image == render(&mut Renderer::new(), &frame));
}

#[test]
fn case_23_images_of_one_name_and_size_never_share_pixels() {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "shirt", &[RED], &[]);
    let (first, mut reloaded, mut other) = (sketch.pack(), sketch.clone(), Sketch::default());
    reloaded.images.insert("shirt", [0, 255, 0, 255]);
    add_dyed(&mut other, "shirt", &[BLUE], &[]);
    let (hero, mut frame) = (wearing(&first, &["shirt"]), Frame::new());
    frame.begin(View::new(3, 1));
    for (x, pack) in (0..).zip([first, reloaded.pack(), other.pack()]) {
        frame.push(&pack, Placement::at([x, 0]), |layers| {
            hero.layers(&pack, &walk(&pack, "down", 0), layers)
        });
    }
    assert_eq!(picture(&frame).pixels(), [RED, GREEN, BLUE]);
}

#[test]
fn case_24_no_neighbouring_cell_shows_at_fractional_zoom() {
    let mut sketch = Sketch::default();
    let sheet: Vec<_> =
        (0..81).map(|at| if at % 9 / 3 == 1 && at / 27 == 1 { BLUE } else { RED }).collect();
    let art = sketch.still("sheet", 9, &sheet).with(|art| art.frames = Frames::Still(4));
    sketch.def.sheets[0].cut = Cut::grid([3, 3]);
    sketch.item("middle", "body", [art]);
    let pack = sketch.pack();
    for zoom in [0.7, 1.1, 1.5, 2.37, 3.999] {
        let view = View::new(24, 24).with_origin([-1, -2]).with_zoom(zoom);
        let image =
            picture(&alone(&pack, &wearing(&pack, &["middle"]), view, Placement::at([0, 0])));
        let area = view.rect_to_screen(spritedoll::Rect::new(0, 0, 3, 3));
        assert!(
            !area.is_empty()
                && image
                    == Image::from_fn(24, 24, |x, y| if area.contains([x as i32, y as i32]) {
                        BLUE
                    } else {
                        0
                    })
        );
    }
}

#[test]
fn every_patch_clears_a_gutter_round_its_cell() {
    let mut patches = 0;
    Renderer::new()
        .passes(&tinted(&square(), 100..200), PassOptions::new(), |pass| {
            for patch in pass.patches() {
                let image =
                    Image::from_rgba(patch.rect.width, patch.rect.height, patch.rgba).unwrap();
                assert!(
                    image
                        == Image::from_fn(10, 10, |x, y| if x % 9 == 0 || y % 9 == 0 {
                            0
                        } else {
                            image.get(1, 1) | BLACK
                        })
                );
                patches += 1;
            }
        })
        .unwrap();
    assert_eq!(patches, 100);
}

#[test]
fn a_crowd_whose_layers_keep_evicting_each_other_is_composed_whole_until_it_halves() {
    let pack = spritedoll::pack::open(spritedoll_testkit::repository().join("examples/packs/town"))
        .unwrap();
    let people = Vec::from_iter((0..40).map(|seed| Character::random(&pack, seed)));
    let mut renderer = Renderer::new().with_atlas(AtlasOptions::new().with_budget(1_000_000));
    let mut draws_a_figure = |count: usize, at: usize| {
        let mut frame = Frame::new();
        frame.begin(View::new(64, 64));
        for (n, person) in people[..count].iter().enumerate() {
            let direction = ["down", "left", "up", "right"][(at / 8 + n) % 4];
            let pose = pack.pose("walk", direction).unwrap().with_frame((at % 8) as u16);
            frame
                .push(&pack, Placement::at([32, 46]), |layers| person.layers(&pack, &pose, layers));
        }
        let mut draws = 0;
        renderer.passes(&frame, PassOptions::new(), |pass| draws += pass.draws().len()).unwrap();
        draws as f32 / frame.figures().len() as f32
    };
    let crowded = Vec::from_iter((0..110).map(|at| draws_a_figure(40, at)));
    assert!(crowded[0] > 1.5 && crowded[109] == 1.0, "{crowded:?}");
    assert!([0, 1].map(|at| draws_a_figure(20, at))[1] > 1.5);
}
