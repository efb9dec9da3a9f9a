use crate::color::add_dyed;
use crate::stage::*;
use spritedoll::def::{AnimationTemplate, FrameEvent, With};
use spritedoll::prelude::*;
use spritedoll::{EventKind, Pull};
use spritedoll_testkit::Sketch;
use std::cell::Cell;

fn town() -> Pack {
    let mut sketch = Sketch::default();
    add_dyed(&mut sketch, "body", &[WHITE], &[]);
    sketch.def.actions[0].playback.events.push(FrameEvent::new(2, "step"));
    let image = sketch.image("chest", 3, &[RED, GREEN, BLUE]);
    for (name, frames, then) in [
        ("shut", vec![0], None),
        ("opening", vec![0, 1], Some("open".into())),
        ("open", vec![2], None),
    ] {
        let chest = AnimationTemplate::new(name, image, 1, 3);
        sketch
            .def
            .animations
            .push(chest.with(|chest| (chest.frames, chest.playback.then) = (frames, then)));
    }
    sketch.pack()
}

struct Mimic {
    disguise: Option<&'static str>,
    monster: Character,
    polls: Cell<u32>,
}

impl Entity for Mimic {
    fn look(&self, _: &Name) -> Look<'_> {
        self.disguise.map_or(Look::character(&self.monster), Look::animation)
    }

    fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
        self.polls.set(self.polls.get() + 1);
        pull.layers(layers);
    }
}

fn mimic(pack: &Pack, disguise: Option<&'static str>) -> Mimic {
    Mimic { disguise, monster: wearing(pack, &["body"]), polls: Cell::new(0) }
}

#[test]
fn a_games_own_type_is_an_animation_or_a_character_and_announces_nothing() {
    let (pack, mut map, mut frame) = (town(), Map::new(), Frame::new());
    let mut chest = mimic(&pack, None);
    map.insert((), Sprite::default());
    for (disguise, millis, expected) in [
        (Some("shut"), 950, RED),
        (Some("opening"), 50, RED),
        (Some("opening"), 60, GREEN),
        (Some("opening"), 900, BLUE),
        (None, 0, WHITE),
    ] {
        chest.disguise = disguise;
        map.advance(ms(millis), &pack, |()| Some(&chest));
        map.pull(View::new(1, 1), &pack, |()| Some(&chest), &mut frame);
        assert_eq!(picture(&frame).pixels(), [expected], "{disguise:?} after {millis} ms");
    }
}

#[test]
fn sprites_out_of_view_keep_time_but_are_not_asked_for_layers() {
    let (pack, mut map, mut frame) = (town(), Map::new(), Frame::new());
    let cast = [mimic(&pack, None), mimic(&pack, None)];
    map.insert(0, Sprite::new([5.0, 5.0]));
    let far = map.insert(1, Sprite::new([500.0, 5.0]));
    map[far].set_velocity([-100.0, 0.0]);
    let mut steps = 0;
    for _ in 0..40 {
        map.advance(ms(100), &pack, |&at| cast.get(at));
        steps += map
            .events()
            .filter(|(id, event)| *id == far && event.kind == EventKind::Frame("step".into()))
            .count();
        map.pull(View::new(10, 10), &pack, |&at| cast.get(at), &mut frame);
    }
    assert_eq!(
        (cast[0].polls.get(), cast[1].polls.get(), steps, map[far].position().x),
        (40, 0, 10, 100.0)
    );
}

#[test]
fn a_jump_keeps_its_place_in_the_order_and_can_rise_into_view() {
    let (pack, mut map, mut frame) = (town(), Map::new(), Frame::new());
    let jumper = map.insert("shut", Sprite::new([0.0, 90.0]));
    let other = map.insert("open", Sprite::new([0.0, 0.0]));
    let mut top = |map: &mut Map<&'static str>| {
        map.pull(View::new(1, 1), &pack, |name| Some(Look::animation(name)), &mut frame);
        picture(&frame).pixels()[0]
    };
    assert_eq!(top(&mut map), BLUE);
    map[jumper].set_elevation(90.0);
    assert_eq!(top(&mut map), RED);
    map[other].set_sort_layer(1);
    assert_eq!(top(&mut map), BLUE);
    map[other].set_visible(false);
    assert_eq!(top(&mut map), RED);
}

#[test]
fn a_removed_sprites_id_finds_nothing_even_once_its_place_is_reused() {
    let mut map = Map::new();
    let old = map.insert('a', Sprite::default());
    assert_eq!(map.remove(old).unwrap().0, 'a');
    let new = map.insert('b', Sprite::default());
    assert_eq!(
        (map.key(old), map.key(SpriteId::from_bits(new.to_bits())), map.len()),
        (None, Some(&'b'), 1)
    );
    assert_eq!([old, new].map(SpriteId::to_bits), [0, 1 << 32], "games save ids");
}

#[test]
fn a_look_can_be_sampled_with_no_sprite() {
    let mut sketch = Sketch::default();
    sketch.plain_item("body", "body");
    let (pack, mut layers) = (sketch.pack(), Layers::new());
    wearing(&pack, &["body"]).outfit(&pack).sample("walk", "left", ms(750), &mut layers).unwrap();
    assert_eq!((layers.len(), layers[0].cell().cell, layers[0].flip()), (1, 3, [true, false]));
}

#[test]
fn sprites_at_absurd_positions_draw_nothing() {
    let (pack, mut map, mut frame) = (town(), Map::new(), Frame::new());
    for value in [f32::NAN, f32::INFINITY, f32::MIN, 3e9] {
        let id = map.insert((), Sprite::new([value, -value]));
        map[id].set_elevation(value);
    }
    map.advance(std::time::Duration::MAX, &pack, |()| Some(Look::animation("shut")));
    map.pull(View::new(2, 1), &pack, |()| Some(Look::animation("shut")), &mut frame);
    assert_eq!(picture(&frame).pixels(), [0, 0]);
}

#[test]
fn a_look_out_of_view_that_grows_is_drawn_on_that_frame_even_when_paused() {
    let (small, mut sketch) = (town(), Sketch::default());
    let wide = sketch.still("wide", 300, &[GREEN; 300]);
    sketch.item("body", "body", [wide]);
    let (large, hero) = (sketch.pack(), wearing(&small, &["body"]));
    let look = Look::character(&hero);
    for (is_paused, before) in [(false, look), (true, look), (true, look.with_pack(&small))] {
        let (mut map, mut frame) = (Map::new(), Frame::new());
        let id = map.insert((), Sprite::new([-200.0, 0.0]));
        map[id].clock_mut().set_paused(is_paused);
        for (look, expected) in
            [(before, 0), (before, 0), (look.with_pack(&large), GREEN), (before, 0)]
        {
            map.advance(ms(16), &small, |()| Some(look));
            map.pull(View::new(1, 1), &small, |()| Some(look), &mut frame);
            assert_eq!(picture(&frame).pixels(), [expected]);
        }
    }
}

#[test]
fn a_sprite_with_numbers_that_json_lacks_opens_again() {
    let mut sprite = Sprite::new([f32::NAN, 2.5]).playing("walk");
    sprite.set_velocity([3.0, f32::INFINITY]);
    sprite.set_elevation(f32::NEG_INFINITY);
    let opened: Sprite = serde_json::from_str(&serde_json::to_string(&sprite).unwrap()).unwrap();
    assert_eq!(
        (opened.position().y, opened.velocity().x, opened.clock()),
        (2.5, 3.0, sprite.clock())
    );
    assert!(
        [opened.position().x, opened.velocity().y, opened.elevation()].iter().all(|it| it.is_nan())
    );
    assert!(serde_json::from_str::<Sprite>(r#"{"position": ["1", 2]}"#).is_err());
}
