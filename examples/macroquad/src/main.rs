//! A crowd drawn by macroquad. Click someone to give them new clothes. Given a file name, this
//! saves a screenshot there and stops.

mod backend;

use macroquad::prelude::*;
use spritedoll::{Character, Frame, Map, PassOptions, Renderer, Sprite, SpriteId, View};
use std::time::Duration;

const ZOOM: f32 = 2.0;

#[macroquad::main("spritedoll in macroquad")]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

async fn play() -> Result<(), Box<dyn std::error::Error>> {
    let pack = spritedoll::pack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../packs/town"))?;
    let mut crowd: Vec<_> = (0..60).map(|seed| Character::random(&pack, seed)).collect();
    let mut map = Map::new();
    for at in 0..crowd.len() {
        // macroquad has another version of glam, so positions cross over as plain arrays.
        let mut sprite = Sprite::new([rand::gen_range(20.0, 380.0), rand::gen_range(40.0, 290.0)])
            .playing("walk");
        sprite.set_velocity(
            Vec2::from_angle(rand::gen_range(0.0, std::f32::consts::TAU))
                .to_array()
                .map(|axis| axis * 30.0),
        );
        map.insert(at, sprite);
    }
    let (mut frame, mut renderer, mut backend) =
        (Frame::new(), Renderer::new(), backend::Backend::default());
    for count in 0.. {
        let size = vec2(screen_width(), screen_height());
        for (_, _, sprite) in map.iter_mut() {
            let (place, velocity) = (
                Vec2::from(sprite.position().to_array()),
                Vec2::from(sprite.velocity().to_array()),
            );
            let inward = place.clamp(Vec2::ZERO, size / ZOOM) - place;
            sprite.set_velocity(if inward.dot(velocity) < 0.0 { -velocity } else { velocity });
            sprite.face_toward(sprite.velocity());
        }
        let view = View::new(size.x as u32, size.y as u32).with_zoom(ZOOM);
        map.advance(Duration::from_secs_f32(get_frame_time()), &pack, |&at| crowd.get(at));
        map.pull(view, &pack, |&at| crowd.get(at), &mut frame);

        if is_mouse_button_pressed(MouseButton::Left)
            && let Some(id) = renderer.pick(&frame, Vec2::from(mouse_position()).as_ivec2())
            && let Some(&at) = map.key(SpriteId::from_bits(id))
        {
            crowd[at] = Character::random(&pack, 1000 + count);
        }

        clear_background(Color::from_hex(0x68A05C));
        renderer
            .passes(&frame, PassOptions::new().with_single_pass(true), |pass| backend.draw(pass))?;
        draw_text("Click someone to give them new clothes", 10.0, 22.0, 24.0, WHITE);
        if let Some(path) = std::env::args().nth(1).filter(|_| count == 10) {
            get_screen_data().export_png(&path);
            break;
        }
        next_frame().await;
    }
    Ok(())
}
