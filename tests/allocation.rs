//! With warm caches, on one thread, a frame allocates nothing.

use spritedoll::prelude::*;
use spritedoll::{Method, PassOptions};
use std::time::Duration;

#[test]
fn a_warm_frame_allocates_nothing() {
    let pack = spritedoll::pack::open(spritedoll_testkit::repository().join("examples/packs/town"))
        .unwrap();
    let crowd: Vec<_> = (0..120).map(|seed| Character::random(&pack, seed)).collect();
    let effects = [
        Effects::NONE,
        Effects::NONE.with_outline(Outline::BLACK),
        Effects::NONE.with_opacity(128),
    ];
    let entity = |&at: &usize| {
        Some(
            crowd
                .get(at)
                .map_or(Look::animation("fountain"), Look::character)
                .with_effects(effects[at % 3]),
        )
    };
    for (method, zoom) in [
        (Some(Method::Direct), 1.0),
        (Some(Method::Direct), 2.0),
        (Some(Method::Atlas), 1.0),
        (None, 1.0),
    ] {
        let (mut map, mut frame, mut pixels) = (Map::new(), Frame::new(), vec![0; 320 * 200]);
        let mut renderer = Renderer::new().with_method(method.unwrap_or_default());
        for at in 0..130 {
            map.insert(at, Sprite::new([at as f32 * 1.2, (at * 37 % 100) as f32]));
        }
        // Two rounds of the walk facing each way, with its events, and a game that sets things every frame.
        let mut play = || {
            for update in 0..128 {
                for (_, _, sprite) in map.iter_mut() {
                    sprite.play("walk");
                    sprite.face(["left", "up"][update / 64]);
                }
                map.advance(Duration::from_micros(22_500), &pack, entity);
                map.pull(View::new(320, 200).with_zoom(zoom), &pack, entity, &mut frame);
                match method {
                    Some(_) => renderer
                        .draw(&frame, &mut Surface::new(&mut pixels, 320, 200).unwrap())
                        .unwrap(),
                    None => renderer
                        .passes(&frame, PassOptions::new(), |pass| {
                            assert!(!pass.draws().is_empty())
                        })
                        .unwrap(),
                }
            }
        };
        assert!(
            allocation_counter::measure(&mut play).count_total > 0,
            "the counter sees the caches fill"
        );
        play();
        assert_eq!(
            allocation_counter::measure(&mut play).count_total,
            0,
            "{method:?} at zoom {zoom}"
        );
    }
}
