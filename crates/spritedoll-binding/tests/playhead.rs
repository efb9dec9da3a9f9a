//! A playhead, on the town pack.

use spritedoll_binding::{Doll, Moment, Passed, Played, Playhead};
use spritedoll_model::{Name, Pack};
use spritedoll_resolve::Character;
use spritedoll_testkit::repository;

fn town() -> Pack {
    spritedoll_pack::open(repository().join("examples/packs/town")).unwrap()
}

fn playing(played: Played<'_>, action: &str, is_backwards: bool) -> Playhead {
    let mut playhead = Playhead::default();
    playhead.set_action(action.into());
    playhead.play(Some(played), is_backwards);
    playhead
}

fn frame(playhead: &mut Playhead, played: Played<'_>) -> u16 {
    playhead.pose(played).unwrap().frame()
}

#[test]
fn nothing_happens_in_its_quiet_time() {
    // With no blink to wake for, it lasts right up to the next frame.
    let pack = town().edit(|def| def.clocks[0].while_talking = true).unwrap();
    for seed in 0..200 {
        let character = Character::random(&pack, seed);
        let played = Played::Doll(Doll::new(&pack, &character));
        let action = &pack.def().actions[seed as usize % 5].name;
        let (mut playhead, mut passed) = (playing(played, action, false), Vec::new());
        playhead.advance(played, (seed * 37 % 900) as f64 / 1e3, &mut passed);
        let (before, quiet, count) =
            (frame(&mut playhead, played), playhead.quiet_time(), passed.len());
        playhead.advance(played, quiet.min(9.0), &mut passed);
        assert_eq!((frame(&mut playhead, played), passed.len()), (before, count), "{seed}");
        playhead.advance(played, 1e-6, &mut passed);
        let has_moved_on = frame(&mut playhead, played) != before || !playhead.is_playing();
        assert!(
            has_moved_on || playhead.pose(played).unwrap().clip(&pack).unwrap().frame_count() == 1
        );
    }
}

#[test]
fn backwards_it_shows_the_same_frames_and_passes_the_same_events_at_any_step() {
    let (pack, character) = (town(), Character::new());
    let played = Played::Doll(Doll::new(&pack, &character));
    for (action, seconds) in [("attack", 0.48), ("walk", 0.72)] {
        for steps in [1, 3, 7, 48, 500] {
            let [forwards, backwards] = [1.0, -1.0].map(|way| {
                let (mut playhead, mut passed) = (playing(played, action, way < 0.0), Vec::new());
                let mut frames = vec![frame(&mut playhead, played)];
                for _ in 0..steps {
                    playhead.advance(
                        played,
                        way * (seconds - 0.001) / f64::from(steps),
                        &mut passed,
                    );
                    frames.push(frame(&mut playhead, played));
                }
                frames.dedup();
                (frames, passed)
            });
            assert_eq!(forwards.1, backwards.1, "{action} in {steps} steps");
            assert!(!forwards.1.is_empty());
            let reversed = Vec::from_iter(backwards.0.into_iter().rev());
            assert!(steps < 48 || forwards.0 == reversed, "{action} in {steps} steps");
        }
    }
}

#[test]
fn an_action_ends_once_at_either_end_under_the_name_that_was_asked_for() {
    let pack = town();
    let scout = Character::from_template(&pack, "scout").unwrap();
    let played = Played::Doll(Doll::new(&pack, &scout));
    for way in [1.0, -1.0] {
        let (mut playhead, mut passed) = (playing(played, "attack", way < 0.0), Vec::new());
        (0..99).for_each(|_| playhead.advance(played, way * 0.02, &mut passed));
        assert_eq!(passed, [Passed::Event("hit".into()), Passed::End("attack".into())]);
        assert!(!playhead.is_moving());
    }
}

#[test]
fn a_second_track_is_the_riders_and_leaves_the_mount_alone() {
    let pack = town();
    let [squire, horse] =
        ["squire", "horse"].map(|it| Character::from_template(&pack, it).unwrap());
    let doll = Doll { pack: &pack, character: &squire, mount: Some(&horse) };
    let walk = doll.pose(Moment { action: Some("walk"), ..Moment::default() }).unwrap();
    let attack = pack.pose("attack", "down").unwrap().with_frame(3);
    let both = walk.clone().with_overlay([Name::from("body"), "weapon".into()], &attack);
    let cells = |pose, is_mounts| {
        let own = doll.explain(pose).into_iter().filter(|it| it.is_mounts == is_mounts);
        Vec::from_iter(own.filter_map(|it| Some(it.drawn()?.cell())))
    };
    assert_eq!(cells(&walk, true), cells(&both, true));
    assert_ne!(cells(&walk, false), cells(&both, false));
}

#[test]
fn a_face_lives_only_while_its_doll_plays_and_is_never_slept_through() {
    let (pack, hero) = (town(), Character::new());
    let played = Played::Doll(Doll::new(&pack, &hero));
    let rest = pack.pose("idle", "down").unwrap().with_expression(&pack, "cross").unwrap();
    for speed in [1.0, -1.0] {
        let (mut playhead, mut passed) = (Playhead::default(), Vec::new());
        playhead.live_face_mut().set_expression("cross");
        playhead.live_face_mut().set_talking(true);
        playhead.advance(played, 1.0, &mut passed);
        assert_eq!(playhead.pose(played), Some(rest.clone()));

        playhead.play(Some(played), speed < 0.0);
        let mut faces = Vec::new();
        for _ in 0..700 {
            playhead.advance(played, 0.01 * speed, &mut passed);
            let (pose, mut later) = (playhead.pose(played).unwrap(), playhead.clone());
            later.advance(played, playhead.quiet_time(), &mut passed);
            assert_eq!(later.pose(played).as_ref(), Some(&pose));
            faces.extend(Some(pose.with_frame(0)).filter(|face| !faces.contains(face)));
        }
        assert!(faces.len() > 4, "four steps of talk, and a blink");
        playhead.pause();
        assert_eq!(playhead.pose(played).unwrap().with_frame(0), rest);
    }
}
