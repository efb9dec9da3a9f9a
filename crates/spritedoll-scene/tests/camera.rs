//! The camera: its motion, its bounds and its whole-pixel output.

use spritedoll_model::Rect;
use spritedoll_scene::Camera;
use std::time::Duration;

const TICK: Duration = Duration::from_micros(16_667);

fn centred() -> Camera {
    let mut camera = Camera::new(320, 180);
    camera.jump_to([0.0, 0.0]);
    camera
}

fn on_screen(camera: &Camera, player: [f32; 2]) -> [i32; 2] {
    camera.view().to_screen(player.map(|v| (v + 0.5).floor() as i32))
}

#[test]
fn the_update_rate_moves_it_by_less_than_half_a_pixel() {
    let path = |t: f32| [150.0 * t.min(2.0) - 220.0 * (t - 3.0).max(0.0), 120.0 * (1.3 * t).sin()];
    let [slow, usual, fast] = [30, 60, 144].map(|rate| {
        let mut camera = centred();
        let trail = (1..=5 * rate).map(|n| {
            camera.follow([path(n as f32 / rate as f32)], Duration::from_secs(1) / rate);
            (n % (rate / 6) == 0).then(|| camera.position().to_array())
        });
        Vec::from_iter(trail.flatten().flatten())
    });
    assert!(usual.iter().any(|v| v.abs() > 200.0));
    for ((a, b), c) in slow.iter().zip(usual).zip(fast) {
        assert!(a.max(b).max(c) - a.min(b).min(c) < 0.5, "{a} {b} {c}");
    }
}

#[test]
fn it_does_not_move_at_all_while_players_are_in_the_rectangle() {
    let mut camera = centred();
    let view = camera.view();
    assert_eq!(camera.still_zone(), Rect::new(-48, -27, 96, 54));
    for n in 0..500 {
        let (sin, cos) = (n as f32 / 9.0).sin_cos();
        camera.follow([[47.9 * sin, 26.9 * cos], [-40.0 * cos, 3.3]], TICK);
        assert_eq!((camera.position().into(), camera.view()), ([0.0, 0.0], view));
    }
}

#[test]
fn its_speed_rises_with_the_distance() {
    let speeds = [50.0, 70.0, 90.0, 110.0, 130.0].map(|x| {
        let mut camera = centred();
        camera.follow([[x, 0.0]], Duration::ZERO);
        camera.follow([[x, 0.0]], TICK);
        camera.position()[0]
    });
    assert!(speeds[0] > 0.0 && speeds[4] > 20.0 * speeds[0]);
    assert!(speeds.is_sorted_by(|a, b| a < b), "{speeds:?}");
}

#[test]
fn a_running_player_never_leaves_the_screen_and_nothing_shimmers() {
    for speed in [23.0, 61.7, -90.0, 143.3, -300.0, 5000.0_f32] {
        let (mut camera, mut player) = (centred(), [0.3, 0.0]);
        let (mut screens, mut origins) = (Vec::new(), Vec::new());
        for n in 0..400 {
            // Real frames are uneven.
            let elapsed = TICK + Duration::from_micros(n * 7919 % 3000);
            player[0] += speed * elapsed.as_secs_f32();
            camera.follow([player], elapsed);
            let screen = on_screen(&camera, player);
            assert!(Rect::new(22, 22, 276, 136).contains(screen), "{speed}: {screen:?}");
            screens.push(screen[0] * speed.signum() as i32);
            origins.push(camera.view().origin()[0] * speed.signum() as i32);
        }
        assert!(screens.is_sorted(), "the player steps back at {speed}: {screens:?}");
        assert!(origins.is_sorted(), "the ground steps back at {speed}: {origins:?}");
    }
}

#[test]
fn it_stops_at_the_edges_of_the_map_and_centres_a_small_one() {
    let map = Rect::new(-100, 0, 1001, 100);
    for (width, zoom) in [(320, 1.0), (321, 1.0), (643, 2.0), (500, 1.5)] {
        let mut camera = Camera::new(width, (180.0 * zoom) as u32);
        camera.set_zoom(zoom);
        camera.set_bounds(map);
        camera.follow([[-100.0, 0.0]], TICK);
        assert_eq!(camera.view().origin(), [-100, -40]);
        camera.follow([[900.0, 100.0]], Duration::MAX);
        assert_eq!(camera.view().world_rect().right(), map.right());
    }
}

#[test]
fn players_too_far_apart_are_centred_unless_leashed() {
    let mut camera = centred();
    camera.follow([[-100.0, 0.0], [900.0, 0.0]], TICK);
    assert_eq!((camera.position().into(), camera.fits_all()), ([400.0, 0.0], false));

    let (mut camera, mut players) = (centred(), [[0.0; 2]; 2]);
    for _ in 0..300 {
        players =
            [(0, -3.0), (1, 5.0)].map(|(n, step)| camera.leash([players[n][0] + step, 0.0]).into());
        camera.follow(players, TICK);
        assert!(camera.fits_all());
        assert!(players.iter().all(|&p| (22..298).contains(&on_screen(&camera, p)[0])));
    }
    assert!(players[1][0] - players[0][0] > 270.0);
}

#[test]
fn nonsense_leaves_it_where_it_was() {
    let mut camera = centred().with_speed(f32::NAN).with_still_zone(-1.0, f32::INFINITY);
    camera.follow([[f32::NAN, 5000.0]], TICK);
    camera.follow([[0.0; 2]; 0], TICK);
    camera.set_size(0, 0);
    camera.follow([[0.0, 0.0]], TICK);
    assert_eq!(camera.position().to_array(), [0.0, 0.0]);
}
