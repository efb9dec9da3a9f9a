//! Direct drawing keeps pictures from frame to frame. None may outlive what it shows.

use crate::color::add_dyed;
use crate::stage::*;
use crate::three_ways::both;
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};
use spritedoll::def;
use spritedoll::kernels::Kernels;
use spritedoll::prelude::*;
use spritedoll::{Image, Layer, MemoryImages, Method, PixelSource, Placement, Problem};
use spritedoll_render::internal::pictures_made;
use spritedoll_testkit::{Dice, Sketch, seeded};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

type Person = ([i32; 2], Effects, Vec<Layer>);

const TIGHT_BUDGET: u64 = 30_000;

fn frame_of(pack: &Pack, view: View, people: &[Person]) -> Frame {
    let mut frame = Frame::new();
    frame.begin(view);
    for (position, effects, own) in people {
        frame.push(pack, Placement::at(*position).with_effects(*effects), |layers| {
            layers.extend_from_slice(own)
        });
    }
    frame
}

/// People whose layers lie together, or so far apart that they are kept in slices.
fn people(dice: &mut Dice, pack: &Pack) -> Vec<Person> {
    let person = |_| {
        let (character, pose) = (Character::random(pack, dice.0.next_u64()), walk(pack, "left", 1));
        let (mut own, reach) =
            (layers(pack, &character, &pose).to_vec(), [0, 70, 300][dice.below(3) as usize]);
        own.extend(own.clone().iter().map(|layer| layer.moved(dice.near(reach))));
        (dice.near(90), dice.effects(), own)
    };
    (0..6).map(person).collect()
}

/// Changes one thing that a picture depends on, or one that it does not.
fn change(dice: &mut Dice, (position, effects, layers): &mut Person) {
    let [at, other] = [(); 2].map(|()| dice.below(layers.len().max(1) as u32) as usize);
    let Some(&layer) = layers.get(at) else { return };
    match dice.below(8) {
        0 => *position = dice.near(90),
        1 => *effects = dice.effects(),
        2 => layers[at] = layer.moved(dice.near(1)),
        3 => layers[at] = layer.flipped([dice.one_in(2), dice.one_in(2)]),
        4 => layers[at] = layer.with_tint(dice.color(9)),
        5 => layers[at] = layer.with_opacity(dice.below(256) as u8),
        6 => layers.swap(at, other),
        _ => _ = layers.remove(at),
    }
}

/// Adds to `made` the pictures that were made for the first frame, and then for all the others.
fn play(mut dice: Dice, pool: &rayon::ThreadPool, made: &[Cell<usize>; 2]) -> TestCaseResult {
    let (pack, view) = (dice.pack(), View::new(200, 190).with_origin([-100, -95]));
    let mut people = people(&mut dice, &pack);
    let mut ways =
        vec![Renderer::new().with_picture_budget(TIGHT_BUDGET), Renderer::new().with_threads(true)];
    ways.extend(Kernels::available().into_iter().map(|it| Renderer::new().with_kernels(it)));
    for update in 0..8 {
        let mut frame = frame_of(&pack, view, &people);
        frame.set_background(dice.one_in(2).then(|| dice.color(99)));
        let expected = both(&mut renderer(Method::Reference), &frame);
        render(&mut ways[2], &frame);
        made[update.min(1)].update(|count| count + pictures_made(&ways[2]));
        for (way, renderer) in ways.iter_mut().enumerate() {
            let drawn = pool.install(|| both(renderer, &frame));
            prop_assert!(drawn == expected, "way {} differs on update {}", way, update);
        }
        prop_assert!(ways[0].picture_bytes() <= TIGHT_BUDGET);
        let who = dice.below(6) as usize;
        change(&mut dice, &mut people[who]);
    }
    Ok(())
}

#[test]
fn whatever_changes_from_frame_to_frame_the_pixels_are_the_references() {
    let (dice, made) = (Just(()).prop_perturb(|(), rng| rng), Default::default());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    TestRunner::new(seeded(40)).run(&dice, |rng| play(Dice(rng), &pool, &made)).unwrap();
    let [first, later] = made.map(Cell::into_inner);
    assert!(first > 200 && later > 100 && later < 2 * first, "{first} and then {later} were made");
}

/// A pack, with the layers of a tall body and of a small eye.
fn doll() -> (Pack, Layer, Layer) {
    let mut sketch = Sketch::default();
    let arts = [sketch.still("body", 40, &[RED; 40 * 320]), sketch.still("eye", 2, &[BLUE; 4])];
    sketch.item("doll", "body", []).layers = arts.map(|art| def::ItemLayer::new([art])).into();
    let pack = sketch.pack();
    let both = layers(&pack, &wearing(&pack, &["doll"]), &walk(&pack, "down", 0));
    (pack, both[0], both[1])
}

fn made_for(renderer: &mut Renderer, pack: &Pack, people: &[Person]) -> usize {
    render(renderer, &frame_of(pack, View::new(100, 400), people));
    pictures_made(renderer)
}

#[test]
fn moving_makes_nothing_again_and_a_blink_makes_one_slice() {
    let ((pack, body, eye), mut renderer) = (doll(), Renderer::new());
    let at = |x, layers: &[Layer]| ([x, 10], Effects::NONE, layers.to_vec());
    assert_eq!(made_for(&mut renderer, &pack, &[at(0, &[body, eye])]), 320 / 64);
    assert_eq!(made_for(&mut renderer, &pack, &[at(1, &[body, eye]), at(50, &[body, eye])]), 0);
    assert_eq!(made_for(&mut renderer, &pack, &[at(2, &[body]), at(50, &[body, eye])]), 1);
}

#[test]
fn four_views_drawn_in_turn_keep_their_pictures() {
    let ((pack, _, eye), mut renderer) = (doll(), Renderer::new());
    let view = |player: u32| [([0, 0], Effects::NONE, vec![eye.with_tint(Color::hex(player))])];
    let made = (0..12).map(|turn| made_for(&mut renderer, &pack, &view(turn % 4)));
    assert_eq!(Vec::from_iter(made), [1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn only_what_shows_now_is_kept_and_nothing_without_a_budget() {
    let (pack, body, _) = doll();
    let tinted = |tint| [([0, 0], Effects::NONE, vec![body.with_tint(Color::hex(tint))])];
    let mut renderer = Renderer::new();
    let bytes = Vec::from_iter((0..40).map(|update| {
        made_for(&mut renderer, &pack, &tinted(update / 2));
        renderer.picture_bytes()
    }));
    assert!(bytes[0] >= 40 * 320 * 4 && bytes[39] <= 4 * bytes[0], "{bytes:?}");

    let mut renderer = Renderer::new().with_picture_budget(0);
    assert_eq!((made_for(&mut renderer, &pack, &tinted(0)), renderer.picture_bytes()), (0, 0));
}

#[test]
fn keeping_pauses_while_all_changes_on_every_draw_and_then_comes_back() {
    let ((pack, _, eye), mut renderer) = (doll(), Renderer::new());
    let mut draw = |tint| {
        made_for(
            &mut renderer,
            &pack,
            &[([0, 0], Effects::NONE, vec![eye.with_tint(Color::hex(tint))])],
        )
    };
    assert_eq!((0..100).map(&mut draw).sum::<usize>(), 8);
    assert_eq!([500; 100].map(draw).iter().sum::<usize>(), 1);
}

/// Its hat cannot be read until it is mended.
struct Flaky(MemoryImages, AtomicBool);

impl PixelSource for Flaky {
    fn version(&self, image: &def::Image) -> u64 {
        self.0.version(image)
    }

    fn load(&self, image: &def::Image) -> Result<Option<Vec<u8>>, Problem> {
        match image.file() == "hat" && !self.1.load(Relaxed) {
            true => Err(Problem::new("missing-file", "it is not there", "wait")),
            false => self.0.load(image),
        }
    }
}

#[test]
fn a_layer_that_failed_appears_once_it_is_tried_again() {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "body", &[RED], &[]);
    add_dyed(&mut sketch, "hat", &[BLUE], &[]);
    let source = Arc::new(Flaky(sketch.images.clone(), false.into()));
    let pack = Pack::new(sketch.def, source.clone()).unwrap();
    let hero = wearing(&pack, &["body", "hat"]);
    let frame = alone(&pack, &hero, View::new(1, 1), Placement::at([0, 0]));
    let (mut renderer, mut image) = (Renderer::new(), Image::new(1, 1));
    renderer.draw(&frame, &mut image.surface()).unwrap_err();
    assert_eq!((image.pixels(), pictures_made(&renderer)), (&[RED][..], 1));

    source.1.store(true, Relaxed);
    renderer.store_mut().retry();
    assert_eq!(render(&mut renderer, &frame).pixels(), [BLUE]);
}
