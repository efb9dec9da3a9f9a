//! Slots with clocks of their own, expressions, and portraits that show them.

use crate::stage::{BLUE, RED, WHITE, layers, ms, paths, shown, walk, wearing};
use proptest::prelude::*;
use spritedoll::def::{Action, Expression, Image, Item, Mark, Mode, SlotClock, Track, With};
use spritedoll::prelude::*;
use spritedoll::{Face, Outfit, PixelSource, Pose, Problem};
use spritedoll_testkit::{Sketch, repository, seeded};
use std::collections::BTreeSet;
use std::time::Duration;

fn names(all: &[&str]) -> Vec<Name> {
    all.iter().copied().map(Name::new).collect()
}

/// A blink is 40 ms half shut and 60 ms shut, every 1 to 3 seconds. The mouth is empty at rest.
fn sketch() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.def.actions.push(Action::new("wave", 2).with(|wave| {
        (wave.playback.mode, wave.playback.then) = (Mode::Hold, Some("walk".into()));
    }));
    sketch.plain_item("body", "body");
    for name in ["round", "round half", "round cross", "round cross half", "narrow", "shut"] {
        sketch.plain_item(name, "eyes");
    }
    sketch.plain_item("glad", "eyes").shows.insert("blink", Vec::new());
    for name in ["open", "grin"] {
        sketch.plain_item(name, "mouth").unlisted = true;
    }
    sketch.plain_item("blush", "cheeks");
    sketch.plain_item("visor", "hat").hides = names(&["eyes", "mouth"]);
    sketch.plain_item("muzzle", "hat").occupies = names(&["mouth"]);
    sketch.def.tracks.push(Track::new("hand", (0..4).map(|x| Mark::new([x, 0]))));
    let held = sketch.strip("torch").with(|art| art.at = Some("hand".into()));
    sketch.item("torch", "hand", [held]);
    sketch.def.clocks.push(SlotClock::new("blink", 0).with(|blink| {
        blink.shows.insert("eyes", names(&["{item} half", "shut"]));
        (blink.millis, blink.every) = (vec![40, 60], Some([1000, 3000]));
    }));
    sketch.def.clocks.push(SlotClock::new("talk", 100).with(|talk| {
        talk.shows.insert("mouth", names(&["open", "{item}"]));
        talk.while_talking = true;
    }));
    for (name, shows) in [
        ("happy", [("eyes", &["glad"][..]), ("mouth", &["grin"]), ("cheeks", &["blush"])]),
        ("cross", [("eyes", &["{item} cross"]), ("mouth", &[]), ("cheeks", &[])]),
    ] {
        let shows = shows.map(|(slot, items)| (slot, names(items)));
        sketch.def.expressions.push(Expression::new(name).with(|it| it.shows.extend(shows)));
    }
    sketch
}

fn seen(pack: &Pack, character: &Character, face: &Face) -> String {
    shown(pack, character, &face.on(pack, walk(pack, "down", 0))).join(", ")
}

/// Each look that a face has in some seconds, with the millisecond at which it begins.
fn changes(pack: &Pack, character: &Character, mut face: Face, seconds: u64) -> Vec<(u64, String)> {
    let mut all: Vec<(u64, String)> = Vec::new();
    for at in 0..seconds * 1000 {
        let now = seen(pack, character, &face);
        if all.last().is_none_or(|last| last.1 != now) {
            all.push((at, now));
        }
        face.advance(ms(1));
    }
    all
}

fn looks(pack: &Pack, worn: &[&str], expression: &str, talking: bool) -> Vec<String> {
    let mut face = Face::new(1);
    face.set_expression(expression);
    face.set_talking(talking);
    let all = changes(pack, &wearing(pack, worn), face, 4).into_iter().map(|it| it.1);
    Vec::from_iter(BTreeSet::from_iter(all))
}

#[test]
fn eyes_blink_through_their_steps_at_uneven_times_within_the_range() {
    let pack = sketch().pack();
    for seed in 0..4 {
        let all = changes(&pack, &wearing(&pack, &["round"]), Face::new(seed), 40);
        assert_eq!(all[0], (0, "round".into()));
        let blinks = all[1..].as_chunks::<3>().0;
        for [half, shut, open] in blinks {
            assert_eq!([&half.1, &shut.1, &open.1], ["round half", "shut", "round"]);
            assert_eq!([shut.0 - half.0, open.0 - shut.0], [40, 60]);
        }
        let gaps = BTreeSet::from_iter(blinks.windows(2).map(|two| two[1][0].0 - two[0][0].0));
        assert!(gaps.len() >= 15 && gaps.iter().all(|gap| (1000..=3000).contains(gap)), "{gaps:?}");
    }
}

/// Replays and lockstep games depend on these.
#[test]
fn a_seed_blinks_at_the_same_times_everywhere() {
    let pack = sketch().pack();
    let all = changes(&pack, &wearing(&pack, &["narrow"]), Face::new(7), 8);
    let shut = Vec::from_iter(all.iter().filter(|it| it.1 == "shut").map(|it| it.0));
    assert_eq!(shut, [2384, 4740, 6534]);
}

#[test]
fn what_a_clock_shows_depends_on_what_is_worn() {
    let pack = sketch().pack();
    assert_eq!(looks(&pack, &["narrow"], "", false), ["narrow", "shut"], "it has no half");
    assert_eq!(looks(&pack, &["glad"], "", false), ["glad"]);
    assert_eq!(looks(&pack, &["body"], "", false), ["body"], "no eyes are worn");
    assert_eq!(looks(&pack, &["body"], "", true), ["body", "body, open"]);
    assert_eq!(looks(&pack, &["round", "visor"], "happy", true), ["blush, visor"]);
    assert_eq!(looks(&pack, &["muzzle"], "happy", true), ["glad, blush, muzzle"]);

    let mut sketch = sketch();
    sketch.def.items.push(Item::new("green", "eyes").with(|it| it.from = Some("round".into())));
    assert_eq!(looks(&sketch.pack(), &["green"], "", false), ["round", "round half", "shut"]);
    sketch.def.items[7].shows.insert("blink", names(&["narrow", "{item}"]));
    assert_eq!(looks(&sketch.pack(), &["glad"], "", false), ["glad", "narrow"]);
}

#[test]
fn a_step_with_no_art_for_the_action_leaves_the_eyes_as_they_are() {
    let mut sketch = sketch();
    sketch.def.items[6].layers[0].art[0].action = Some("wave".into());
    assert_eq!(looks(&sketch.pack(), &["round"], "", false), ["round", "round half"]);
}

#[test]
fn an_expression_sets_several_slots_and_keeps_blinking() {
    let pack = sketch().pack();
    assert_eq!(looks(&pack, &["round"], "happy", true), ["glad, grin, blush", "glad, open, blush"]);
    let cross = looks(&pack, &["round", "blush"], "cross", false);
    assert_eq!(cross, ["round cross", "round cross half", "shut"]);
    assert_eq!(looks(&pack, &["narrow"], "cross", false), ["narrow", "shut"]);

    let unknown = walk(&pack, "down", 0).with_expression(&pack, "hapy").unwrap_err();
    assert_eq!(unknown.to_string(), "unknown expression \"hapy\"; did you mean \"happy\"?");
    let (hero, pose) = (wearing(&pack, &["round"]), walk(&pack, "down", 0));
    let why = hero.explain(&pack, &pose.with_expression(&pack, "cross").unwrap());
    assert_eq!(why[0].substitute, Some(("round cross".into(), "cross".into())));
}

#[test]
fn a_mouth_starts_with_the_talking_and_stops_with_it() {
    let (pack, mut face) = (sketch().pack(), Face::new(0));
    let hero = wearing(&pack, &["body"]);
    face.advance(ms(12_345));
    for (talking, wait, wanted) in [
        (true, 0, "body, open"),
        (true, 99, "body, open"),
        (true, 1, "body"),
        (true, 100, "body, open"),
        (false, 0, "body"),
    ] {
        face.set_talking(talking);
        face.advance(ms(wait));
        assert_eq!(seen(&pack, &hero, &face), wanted);
    }
}

fn pulled(pack: &Pack, sprite: &mut Sprite, hero: &Character) -> String {
    paths(pack, &layers(pack, hero, &sprite.pose(pack, hero).unwrap())).join(", ")
}

#[test]
fn a_paused_sprite_keeps_its_expression_and_rests_its_clocks() {
    let (pack, mut sprite, mut events) = (sketch().pack(), Sprite::default(), Vec::new());
    let hero = wearing(&pack, &["round"]);
    sprite.set_expression("happy");
    sprite.set_talking(true);
    assert_eq!(pulled(&pack, &mut sprite, &hero), "glad, open, blush");
    sprite.clock_mut().set_paused(true);
    assert_eq!(pulled(&pack, &mut sprite, &hero), "glad, grin, blush");

    sprite.set_expression("smug");
    (0..3).for_each(|_| sprite.advance(ms(10), &pack, &hero, &mut events));
    assert!(matches!(&events[..], [one] if matches!(one.kind, EventKind::Unknown(_))));
    assert_eq!(pulled(&pack, &mut sprite, &hero), "round");
}

/// Art that is fetched on demand, of which one image never arrives.
struct Lacking(&'static str);

impl PixelSource for Lacking {
    fn version(&self, _: &Image) -> u64 {
        1
    }

    fn load(&self, _: &Image) -> Result<Option<Vec<u8>>, Problem> {
        Ok(None)
    }

    fn streams(&self) -> bool {
        true
    }

    fn request(&self, image: &Image) -> bool {
        image.file() != self.0
    }
}

#[test]
fn the_body_plays_on_while_the_art_of_a_face_is_on_its_way() {
    for (lacking, wanted) in [("open", "glad, grin, blush"), ("glad", "round")] {
        let (pack, mut face) = (Pack::new(sketch().def, Lacking(lacking)).unwrap(), Face::new(0));
        let hero = wearing(&pack, &["round"]);
        face.set_expression("happy");
        face.set_talking(true);
        for frame in 0..3 {
            let drawn = layers(&pack, &hero, &face.on(&pack, walk(&pack, "down", frame)));
            assert_eq!(paths(&pack, &drawn).join(", "), wanted);
            assert_eq!(drawn[0].cell().cell, u32::from(frame));
        }
    }
}

fn town() -> Pack {
    spritedoll::pack::open(repository().join("examples/packs/town")).unwrap()
}

#[test]
fn the_towns_people_all_blink_and_not_in_step() {
    let (pack, mut map, mut frame) = (town(), Map::new(), Frame::new());
    let crowd = Vec::from_iter((0..60).map(|seed| Character::random(&pack, seed)));
    (0..60).for_each(|at| _ = map.insert(at, Sprite::new([40.0, 60.0]).playing("walk")));
    let (mut blinked, mut most) = (BTreeSet::new(), 0);
    for _ in 0..160 {
        map.advance(ms(50), &pack, |&at| crowd.get(at));
        map.pull(View::new(80, 80), &pack, |&at| crowd.get(at), &mut frame);
        let is_shut = |layers| paths(&pack, layers).iter().any(|it| it.contains("-blink-"));
        let shut = Vec::from_iter(frame.figures().filter(|it| is_shut(it.layers)).map(|it| it.id));
        most = most.max(shut.len());
        blinked.extend(shut);
    }
    assert_eq!(blinked.len(), 60);
    assert!(most <= 8, "{most} blinked at once");
}

#[test]
fn a_rider_has_the_face_and_what_it_shows_is_preloaded_and_dyed() {
    let pack = town();
    let [fox, horse] = ["scout", "horse"].map(|it| Character::from_template(&pack, it).unwrap());
    let (pose, mut both) =
        (walk(&pack, "left", 1).with_expression(&pack, "happy").unwrap(), Layers::new());
    fox.layers_on(&pack, Some(&horse), &pose, &mut both);
    let faces =
        Vec::from_iter(paths(&pack, &both).into_iter().filter(|it| it.starts_with("faces")));
    assert_eq!(faces, ["faces/fox-glad-ride.png", "faces/fox-grin-ride.png"]);
    let sheets = fox.outfit(&pack).sheets();
    let own = layers(&pack, &fox, &pose);
    assert!(own.iter().all(|layer| sheets.contains(&layer.sheet())));
    let glad = fox.explain(&pack, &pose).into_iter().find(|it| it.item == "glad").unwrap();
    assert!(glad.to_string().ends_with("fur = red"), "{glad}");
}

#[test]
fn a_portrait_with_no_crop_holds_still_and_is_scaled_without_a_fringe() {
    let mut sketch = Sketch::default();
    let head = sketch.still("head", 3, &[0, WHITE, 0, WHITE, WHITE, WHITE]);
    let tongue = sketch.still("tongue", 1, &[0, 0, RED, BLUE]);
    sketch.item("head", "head", [head]);
    sketch.item("tongue", "mouth", [tongue]).unlisted = true;
    sketch.def.clocks.push(SlotClock::new("talk", 100).with(|talk| {
        talk.shows.insert("mouth", names(&["tongue"]));
        talk.while_talking = true;
    }));
    let (pack, mut renderer, mut face) = (sketch.pack(), Renderer::new(), Face::new(0));
    let (hero, rest) = (wearing(&pack, &["head"]), pack.portrait_pose().unwrap());
    face.set_talking(true);
    let mut take = |pose: &Pose, room| renderer.portrait_in(&pack, &hero, pose, room).unwrap();
    let (silent, talking) = (take(&rest, None), take(&face.on(&pack, rest.clone()), None));
    assert_eq!([silent.height(), talking.height()], [4, 4]);
    assert_eq!([silent.get(0, 2), talking.get(0, 2)], [0, RED]);

    let large = take(&rest, Some([100, 40]));
    assert_eq!([large.width(), large.height()], [30, 40]);
    assert!(large.pixels().iter().all(|&it| it == 0 || it & 0xFF_FFFF == 0xFF_FFFF));
    assert!(BTreeSet::from_iter(large.pixels()).len() > 20, "its edge is soft");
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The sprite's face is fed through its clock, with all that can befall that.
    #[test]
    fn a_sprites_face_depends_only_on_its_seed_and_the_time_that_has_passed(
        seed in 1..1000_u32,
        updates in prop::collection::vec((0..400_000_u64, 0..12_u8), 150),
    ) {
        let pack = sketch().pack();
        let hero = wearing(&pack, &["round", "torch"]);
        let (mut map, mut passed, mut talking_since) = (Map::new(), Duration::ZERO, None);
        let id = map.insert(0, Sprite::default());
        map[id].set_face_seed(seed);
        for (micros, deed) in updates {
            match deed {
                0 => map[id].play("wave"),
                1 => map[id].clock_mut().seek(ms(micros)),
                2 => map[id].clock_mut().restart(),
                3 => map[id] = serde_json::from_str(&serde_json::to_string(&map[id]).unwrap()).unwrap(),
                4 => {
                    talking_since = talking_since.xor(Some(passed));
                    map[id].set_talking(talking_since.is_some());
                }
                _ => {}
            }
            map.advance(Duration::from_micros(micros), &pack, |_| Some(&hero));
            passed += Duration::from_micros(micros);
            let mut face = Face::new(seed);
            face.advance(talking_since.unwrap_or_default());
            face.set_talking(talking_since.is_some());
            face.advance(passed - talking_since.unwrap_or_default());
            prop_assert_eq!(pulled(&pack, &mut map[id], &hero), seen(&pack, &hero, &face));
        }
    }

    #[test]
    fn neither_a_characters_cache_nor_a_faces_quiet_time_changes_an_answer(
        worn in prop::sample::subsequence(&["body", "round", "blush", "torch"][..], 1..=4),
        updates in prop::collection::vec((0..130_u64, 0..4_u16, 0..30_usize), 200),
    ) {
        let (pack, mut face) = (sketch().pack(), Face::new(3));
        let hero = wearing(&pack, &worn);
        for (wait, frame, deed) in updates {
            match deed {
                0..3 => face.set_expression(["", "happy", "cross"][deed]),
                3..5 => face.set_talking(deed == 3),
                _ => face.advance(ms(wait)),
            }
            let (pose, mut fresh) = (face.on(&pack, walk(&pack, "down", frame)), Layers::new());
            Outfit::new(&pack, hero.state()).layers(&pose, &mut fresh);
            prop_assert_eq!(layers(&pack, &hero, &pose), fresh);
            let mut later = face.clone();
            later.advance(face.quiet_time(&pack) - Duration::from_nanos(1));
            prop_assert_eq!(later.on(&pack, pose.clone()), pose);
        }
    }
}
