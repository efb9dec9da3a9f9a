//! What characters, clocks and maps remember for speed never changes an answer.

use crate::stage::{layers, ms, wearing};
use proptest::prelude::*;
use spritedoll::def::{Action, DepthRule, Frames, Mark, Timing, Track, With};
use spritedoll::prelude::*;
use spritedoll::{Event, Layer, Outfit};
use spritedoll_testkit::{Sketch, repository, seeded};

const ITEMS: [&str; 8] =
    ["run", "still", "short", "listed", "tracked", "ducking", "sideways", "walk only"];

/// An item for each way that a layer can depend on the frame.
fn varied() -> Pack {
    let mut sketch = Sketch::default();
    for (name, frames) in [("later", [1, 2, 3]), ("backward", [3, 2, 0])] {
        let picked = |action: &mut Action| {
            (action.from, action.frames) = (Some("walk".into()), frames.into())
        };
        sketch.def.actions.push(Action::new(name, 3).with(picked));
    }
    sketch
        .def
        .actions
        .push(Action::new("long", 6).with(|long| long.fallback = Some("walk".into())));
    sketch.def.tracks.push(Track::new(
        "hand",
        (0..4).map(|x| Mark::new([x, 0]).with(|mark| mark.depth = (x == 3).then_some(-1))),
    ));
    for name in ITEMS {
        let mut art = sketch.strip(name);
        let cell = |cell| Some(spritedoll::def::CellRef { sheet: art.sheet, cell });
        match name {
            "still" => art.frames = Frames::Still(2),
            "short" => art.frames = Frames::Run { first: 1, count: 3 },
            "listed" => art.frames = Frames::List(vec![cell(2), None, cell(0), cell(1)]),
            "tracked" => art.at = Some("hand".into()),
            "sideways" => art.direction = Some("right".into()),
            "walk only" => art.action = Some("walk".into()),
            _ => {}
        }
        sketch.item(name, name, [art]);
    }
    let behind = || DepthRule::default().with(|rule| rule.depth = -1);
    sketch.slot("ducking").depth.rules.push(behind().with(|rule| rule.frames = vec![2]));
    sketch
        .slot("still")
        .depth
        .rules
        .push(behind().with(|rule| rule.directions = vec!["up".into()]));
    sketch.pack()
}

fn figures(frame: &Frame) -> Vec<(u64, [i32; 2], Vec<Layer>)> {
    frame.figures().map(|figure| (figure.id, figure.position, figure.layers.to_vec())).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_character_answers_as_a_fresh_outfit_does(
        worn in prop::sample::subsequence(&ITEMS[..], 1..4),
        runs in prop::collection::vec((0..4_usize, 0..4_usize, prop::collection::vec(0..7_u16, 1..6)), 8),
    ) {
        let pack = varied();
        let hero = wearing(&pack, &worn);
        for (action, direction, frames) in runs {
            let (action, direction) = (&pack.def().actions[action], &pack.def().directions[direction]);
            for frame in frames {
                let pose = pack.pose(&action.name, &direction.name).unwrap().with_frame(frame);
                let mut fresh = Layers::new();
                Outfit::new(&pack, hero.state()).layers(&pose, &mut fresh);
                prop_assert_eq!(layers(&pack, &hero, &pose), fresh, "{:?}", pose);
            }
        }
    }
}

/// A pack, and the same with its clips and directions in another order and at another speed.
fn pack_and_swap(name: &str) -> [Pack; 2] {
    let pack = spritedoll::pack::open(repository().join("examples/packs").join(name)).unwrap();
    let swap = pack.edit(|def| {
        def.actions.rotate_left(1);
        def.directions.rotate_left(1);
        def.actions.iter_mut().for_each(|action| action.playback.timing = Timing::Fps(23.0));
    });
    [pack, swap.unwrap()]
}

proptest! {
    #![proptest_config(seeded(10))]

    /// The twins are saved and loaded before every update, so they remember nothing.
    #[test]
    fn a_map_plays_as_sprites_that_remember_nothing_do(
        name in prop::sample::select(&["town", "bruiser"][..]),
        updates in prop::collection::vec(
            (1..200_u64, -300..300, 0..8, prop::collection::vec((0..150_usize, 0..13, 0..99_usize), 0..30)),
            40,
        ),
    ) {
        let (mut packs, mut map) = (pack_and_swap(name), Map::new());
        let crowd = Vec::from_iter((0..150).map(|seed| Character::random(&packs[0], seed)));
        let mut twins = Vec::from_iter((0..150).map(|at| Sprite::new([at as f32 * 7.0 - 400.0, (at % 9 * 30) as f32])));
        let mut ids = Vec::from_iter(twins.iter().enumerate().map(|(at, twin)| map.insert(at, twin.clone())));
        twins.iter_mut().zip(&ids).for_each(|(twin, &id)| twin.set_face_seed(map[id].face_seed()));
        let (mut frame, mut expected, mut drawn, mut overlaid) = (Frame::new(), Frame::new(), 0, 0);
        for (millis, left, swap, changes) in updates {
            if swap == 0 {
                packs.swap(0, 1);
            }
            let (pack, def) = (packs[0].clone(), packs[0].def());
            for (who, kind, pick) in changes {
                let action = &def.actions[pick % def.actions.len()].name;
                if kind == 0 {
                    // Each goes into the other's place.
                    let [first, second] = [who, (who + 1 + pick) % 150].map(|at| map.remove(ids[at]).unwrap());
                    for (at, sprite) in [first, second] {
                        prop_assert!(map.get(ids[at]).is_none());
                        ids[at] = map.insert(at, sprite);
                    }
                    continue;
                }
                for sprite in [&mut map[ids[who]], &mut twins[who]] {
                    match kind {
                        1 => sprite.face_toward([pick as f32 - 50.0, 9.0]),
                        2 => sprite.set_velocity([pick as f32 * 8.0 - 400.0, 0.0]),
                        3 => sprite.clock_mut().set_paused(pick % 2 == 0),
                        4 => sprite.clock_mut().seek(ms(pick as u64 * 10)),
                        5 => sprite.clock_mut().set_speed(pick as f32 / 40.0),
                        6 => sprite.face(&def.directions[pick % def.directions.len()].name),
                        7 => sprite.set_elevation(pick as f32 * 3.0 - 90.0),
                        8 => sprite.play_overlay(action, [&def.slots[pick % def.slots.len()].name]),
                        9 => sprite.stop_overlay(),
                        10 => sprite.overlay_clock_mut().into_iter().for_each(|it| it.restart()),
                        _ => sprite.play(action),
                    }
                }
            }
            let view = View::new(200, 100).with_origin([left / 100 * 40, 0]);
            map.advance(ms(millis), &pack, |&at| crowd.get(at));
            map.pull(view, &pack, |&at| crowd.get(at), &mut frame);

            let mut events: Vec<Event> = Vec::new();
            expected.begin(view);
            for (id, &at, _) in map.iter() {
                let (twin, character) = (&mut twins[at], &crowd[at]);
                *twin = serde_json::from_str(&serde_json::to_string(twin).unwrap()).unwrap();
                twin.advance(ms(millis), &pack, character, &mut events);
                twin.pull(&pack, &character.clone(), id.to_bits(), &mut expected);
            }
            expected.sort();
            prop_assert!(map.events().map(|(_, event)| event).eq(&events));
            let in_view = |frame| {
                let is_in_view = |(_, at, layers): &(u64, [i32; 2], Vec<Layer>)| {
                    layers.iter().any(|layer| !layer.rect().moved(*at).intersection(view.world_rect()).is_empty())
                };
                Vec::from_iter(figures(frame).into_iter().filter(is_in_view))
            };
            prop_assert_eq!(in_view(&frame), in_view(&expected));
            overlaid += events.iter().filter(|event| event.overlay).count();
            drawn += in_view(&frame).len();
        }
        prop_assert!(drawn > 100 && overlaid > 0);
    }
}
