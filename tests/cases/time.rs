use crate::stage::*;
use proptest::prelude::*;
use spritedoll::def::{Action, FrameEvent, Mode, Playback, Timing, With};
use spritedoll::prelude::*;
use spritedoll::{Event, EventKind};
use spritedoll_testkit::{Sketch, seeded};
use std::time::Duration;

const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

fn pack_with(change: impl FnOnce(&mut Playback)) -> Pack {
    let mut sketch = Sketch::default();
    sketch.plain_item("body", "body");
    sketch.plain_item("hat", "hat");
    sketch.def.actions.push(Action::new("attack", 3).with(|attack| {
        attack.playback.timing = Timing::Millis(vec![50.0]);
        attack.playback.mode = Mode::Hold;
        attack.playback.events.push(FrameEvent::new(0, "swing"));
    }));
    change(&mut sketch.def.actions[0].playback);
    sketch.pack()
}

fn advance(sprite: &mut Sprite, pack: &Pack, time: Duration) -> Vec<Event> {
    let mut events = Vec::new();
    sprite.advance(time, pack, &Character::new(), &mut events);
    events
}

fn walker() -> Sprite {
    Sprite::default().playing("walk")
}

fn cells(sprite: &mut Sprite, pack: &Pack, character: &Character) -> Vec<u32> {
    layers(pack, character, &sprite.pose(pack, character).unwrap())
        .iter()
        .map(|layer| layer.cell().cell)
        .collect()
}

#[test]
fn case_01_a_new_hat_and_a_turn_keep_every_layer_on_the_same_frame() {
    let (pack, mut sprite) = (pack_with(|_| {}), walker());
    let mut hero = wearing(&pack, &["body"]);
    advance(&mut sprite, &pack, ms(250));
    hero.wear(&pack, "hat").unwrap();
    sprite.face("up");
    assert_eq!(cells(&mut sprite, &pack, &hero), [2, 2]);
}

#[test]
fn case_02_one_long_update_reports_every_event() {
    let pack = pack_with(|walk| {
        walk.events = vec![FrameEvent::new(3, "lift"), FrameEvent::new(2, "step")]
    });
    let mut sprite = walker();
    let events = advance(&mut sprite, &pack, ms(950));
    let frames: Vec<_> =
        events.iter().map(|event| (event.is("step"), event.frame, event.count)).collect();
    assert_eq!(frames, [(true, 2, 1), (false, 3, 1), (true, 2, 1), (false, 3, 1)]);
    assert_eq!(sprite.frame(), 1);

    let events = advance(&mut walker(), &pack, YEAR);
    assert_eq!(events.len() as u64, 2 * (Event::MOST_ROUNDS + 1));
    let steps: u64 = events.iter().filter(|event| event.is("step")).map(|event| event.count).sum();
    assert_eq!(steps, YEAR.as_millis() as u64 / 400);
}

#[test]
fn case_02_a_year_of_clips_that_lead_to_each_other_returns_at_once() {
    let pack = pack_with(|walk| walk.then = Some("attack".into()));
    let pack = pack.edit(|def| def.actions[1].playback.then = Some("walk".into())).unwrap();
    let (mut sprite, laps) = (walker(), 50_000_000);
    let events = advance(&mut sprite, &pack, ms(550 * laps + 460));
    assert!(events.len() < 200);
    assert_eq!(
        events.iter().filter(|event| event.is("swing")).map(|event| event.count).sum::<u64>(),
        laps + 1
    );
    assert_eq!((sprite.clock().action().as_str(), sprite.frame()), ("attack", 1));
}

#[test]
fn case_03_the_update_rate_does_not_change_the_frames() {
    let pack = pack_with(|walk| walk.timing = Timing::Millis(vec![50.0]));
    for rate in [30, 60, 144] {
        let (mut sprite, mut left, mut changes) = (walker(), ms(10_025), 0);
        while !left.is_zero() {
            let (step, before) = (left.min(Duration::from_secs(1) / rate), sprite.frame());
            advance(&mut sprite, &pack, step);
            changes += u32::from(sprite.frame() != before);
            left -= step;
        }
        assert_eq!(changes, 200, "at {rate} Hz");
    }
}

#[test]
fn case_03_twelve_frames_a_second_do_not_drift() {
    let (pack, mut sprite) = (pack_with(|walk| walk.timing = Timing::Fps(12.0)), walker());
    (0..3600 * 50 - 1).for_each(|_| drop(advance(&mut sprite, &pack, ms(20))));
    advance(&mut sprite, &pack, ms(20) - Duration::from_nanos(1));
    let changes =
        |sprite: &Sprite| pack.clip("walk").unwrap().frame_changes(sprite.clock().elapsed());
    assert_eq!((changes(&sprite), sprite.frame()), (43_199, 3));
    advance(&mut sprite, &pack, Duration::from_nanos(1));
    assert_eq!((changes(&sprite), sprite.frame()), (43_200, 0));
}

#[test]
fn case_04_a_held_clip_finishes_once_and_only_restart_restarts_it() {
    let (pack, mut sprite) = (pack_with(|_| {}), Sprite::default().playing("attack"));
    let kinds = |sprite: &mut Sprite| -> Vec<_> {
        (0..30).flat_map(|_| advance(sprite, &pack, ms(100))).map(|event| event.kind).collect()
    };
    let once = [EventKind::Frame("swing".into()), EventKind::Finished];
    assert_eq!(kinds(&mut sprite), once);
    sprite.play("Attack");
    assert_eq!(
        (kinds(&mut sprite), sprite.frame(), sprite.clock().is_finished()),
        (vec![], 2, true)
    );
    sprite.clock_mut().restart();
    assert_eq!(sprite.frame(), 0);
    assert_eq!(kinds(&mut sprite), once);
}

#[test]
fn case_04_seeking_fires_nothing_and_a_saved_clock_resumes_exactly() {
    let (pack, mut sprite) =
        (pack_with(|walk| walk.events.push(FrameEvent::new(2, "step"))), walker());
    sprite.clock_mut().seek(ms(600));
    sprite.clock_mut().set_speed(0.333);
    assert_eq!(
        (advance(&mut sprite, &pack, Duration::from_nanos(1_000_001)), sprite.frame()),
        (vec![], 2)
    );

    let mut resumed = Sprite::default();
    *resumed.clock_mut() =
        serde_json::from_str(&serde_json::to_string(sprite.clock()).unwrap()).unwrap();
    let play = |sprite: &mut Sprite| -> Vec<_> {
        (0..300)
            .map(|_| (advance(sprite, &pack, Duration::from_nanos(16_666_667)), sprite.frame()))
            .collect()
    };
    let played = play(&mut sprite);
    assert_eq!(played.iter().flat_map(|(events, _)| events).count(), 4);
    assert_eq!(play(&mut resumed), played);
    assert_eq!(resumed.clock(), sprite.clock());
}

#[test]
fn case_05_the_arms_attack_while_the_legs_walk() {
    let (pack, mut sprite) = (pack_with(|_| {}), walker());
    let hero = wearing(&pack, &["body", "hat"]);
    advance(&mut sprite, &pack, ms(250));
    sprite.play_overlay("attack", ["hat"]);
    let events = advance(&mut sprite, &pack, ms(60));
    assert!(events[0].is("swing") && events[0].overlay);
    assert_eq!(cells(&mut sprite, &pack, &hero), [3, 1]);
    assert_eq!(advance(&mut sprite, &pack, ms(100))[0].kind, EventKind::Finished);
    assert_eq!(cells(&mut sprite, &pack, &hero), [0, 0]);
}

#[test]
fn modes_play_their_frames_in_order() {
    let frames = |change: fn(&mut Playback)| -> Vec<u16> {
        let pack = pack_with(change);
        (0..9).map(|step| pack.clip("walk").unwrap().frame_at(ms(100 * step))).collect()
    };
    assert_eq!(frames(|play| play.mode = Mode::PingPong), [0, 1, 2, 3, 2, 1, 0, 1, 2]);
    assert_eq!(frames(|play| play.reverse = true), [3, 2, 1, 0, 3, 2, 1, 0, 3]);
    assert_eq!(frames(|play| play.repeat = Some(2)), [0, 1, 2, 3, 0, 1, 2, 3, 3]);
    assert_eq!(
        frames(|play| play.timing = Timing::Millis(vec![200.0, 100.0, 300.0, 100.0])),
        [0, 0, 1, 2, 2, 2, 3, 0, 0]
    );
}

#[test]
fn speed_scales_time_and_pause_stops_it() {
    let (pack, mut sprite) = (pack_with(|_| {}), walker());
    sprite.clock_mut().set_speed(2.5);
    advance(&mut sprite, &pack, ms(100));
    sprite.clock_mut().set_paused(true);
    advance(&mut sprite, &pack, ms(100));
    assert_eq!(sprite.clock().elapsed(), ms(250));
}

#[test]
fn an_unknown_action_or_direction_is_reported_once_with_a_suggestion() {
    let (pack, mut sprite) = (pack_with(|_| {}), Sprite::default().playing("wlak"));
    sprite.face("rigt");
    let events: Vec<_> = (0..5).flat_map(|_| advance(&mut sprite, &pack, ms(900))).collect();
    let nearest = events.iter().map(|event| match &event.kind {
        EventKind::Unknown(unknown) => unknown.nearest(),
        _ => None,
    });
    assert_eq!(nearest.collect::<Vec<_>>(), [Some("walk"), Some("right")]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn however_time_is_divided_the_same_things_happen(
        steps in prop::collection::vec(0u64..150_000_000, 1..12),
        fps in 1u32..30,
        mode in prop::sample::select(vec![Mode::Loop, Mode::Hold, Mode::PingPong]),
        (reverse, leads_on, frame) in (any::<bool>(), any::<bool>(), 0u16..4),
    ) {
        let pack = pack_with(|play| {
            (play.timing, play.mode, play.reverse) = (Timing::Fps(fps.into()), mode, reverse);
            play.then = leads_on.then(|| "attack".into());
            play.events.push(FrameEvent::new(frame, "step"));
        });
        let (mut whole, mut divided) = (walker(), walker());
        let at_once = advance(&mut whole, &pack, Duration::from_nanos(steps.iter().sum()));
        let in_steps: Vec<_> = steps.iter().flat_map(|&step| advance(&mut divided, &pack, Duration::from_nanos(step))).collect();
        prop_assert_eq!(in_steps, at_once);
        prop_assert_eq!((divided.clock(), divided.frame()), (whole.clock(), whole.frame()));
    }
}
