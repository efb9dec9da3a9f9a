//! Actions whose timing differs by direction.

use std::time::Duration;

use spritedoll_model::Pack;
use spritedoll_model::def::{DirectionPlayback, FrameEvent, Mode, With};
use spritedoll_resolve::Character;
use spritedoll_scene::{EventKind, Sprite};
use spritedoll_testkit::Sketch;

/// `walk` has four frames of 100 ms; facing up it has two, and an event on the second.
fn pack(mode: Mode) -> Pack {
    let mut sketch = Sketch::default();
    sketch.plain_item("body", "body");
    let walk = &mut sketch.def.actions[0];
    walk.playback.mode = mode;
    let up = walk.playback.clone().with(|up| up.events.push(FrameEvent::new(1, "step")));
    walk.by_direction.push(DirectionPlayback::new("up", 2, up));
    sketch.pack()
}

fn advance(sprite: &mut Sprite, pack: &Pack, millis: u64) -> Vec<EventKind> {
    let mut events = Vec::new();
    sprite.advance(Duration::from_millis(millis), pack, &Character::new(), &mut events);
    events.into_iter().map(|event| event.kind).collect()
}

#[test]
fn a_sprite_loops_the_frames_of_the_way_that_it_faces() {
    let (pack, mut sprite) = (pack(Mode::Loop), Sprite::default().playing("walk"));
    assert_eq!(advance(&mut sprite, &pack, 250), []);
    assert_eq!(sprite.pose(&pack, &Character::new()).unwrap().frame(), 2);
    sprite.face_toward([0.0, -1.0]);
    assert_eq!(sprite.pose(&pack, &Character::new()).unwrap().frame(), 0);
    assert_eq!(advance(&mut sprite, &pack, 60), [EventKind::Frame("step".into())]);
    assert_eq!(pack.clip("walk").unwrap().frame_count(), 4);
}

#[test]
fn an_action_finishes_once_however_its_sprite_turns() {
    let (pack, mut sprite) = (pack(Mode::Hold), Sprite::default().playing("walk"));
    let mut finishes = 0;
    for (way, millis) in [("down", 250), ("up", 10), ("up", 10), ("down", 10), ("down", 500)] {
        sprite.face(way);
        let events = advance(&mut sprite, &pack, millis);
        finishes += events.iter().filter(|kind| **kind == EventKind::Finished).count();
        assert_eq!(sprite.clock().is_finished(), finishes == 1);
    }
    assert_eq!(finishes, 1);
}
