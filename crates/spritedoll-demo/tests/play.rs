//! Plays the demo with no window, as any launcher would.

use std::time::Duration;

use spritedoll_demo::{Demo, Settings};
use spritedoll_input::Control::{self, *};
use spritedoll_input::{Device, PadId, Player};
use spritedoll_kernels::Image;
use spritedoll_model::Pack;
use spritedoll_render::{Method, Renderer};

struct Session {
    demo: Demo,
    renderer: Renderer,
    saved: Option<String>,
    size: [u32; 2],
}

impl Session {
    fn new(pack: Option<Pack>, crowd: usize) -> Self {
        let demo = Demo::new(Settings { pack, crowd }).unwrap();
        let mut session =
            Self { demo, renderer: spritedoll_demo::renderer(), saved: None, size: [640, 360] };
        session.tap(&[]);
        session
    }

    /// Taps keys one after another, with time standing still.
    fn tap(&mut self, keys: &[Control]) {
        self.demo.update(Duration::ZERO, self.size, &mut self.saved);
        for &key in keys {
            self.demo.input().press(Device::Keyboard, key);
            self.demo.input().release(Device::Keyboard, key);
            self.demo.update(Duration::ZERO, self.size, &mut self.saved);
        }
    }

    fn hold(&mut self, keys: &[Control], frames: u32) {
        keys.iter().for_each(|&key| self.demo.input().press(Device::Keyboard, key));
        (0..frames)
            .for_each(|_| self.demo.update(Duration::from_millis(20), self.size, &mut self.saved));
        keys.iter().for_each(|&key| self.demo.input().release(Device::Keyboard, key));
    }

    fn picture(&mut self, with_hud: bool) -> Vec<u32> {
        let mut image = Image::new(self.size[0], self.size[1]);
        self.renderer.set_method(self.demo.method());
        self.renderer.draw(self.demo.frame(), &mut image.surface()).unwrap();
        if with_hud {
            self.demo.draw_hud(&mut self.renderer, &mut image.surface(), 1);
        }
        image.pixels().to_vec()
    }

    fn players(&mut self) -> Vec<serde_json::Value> {
        self.tap(&[KeyK]);
        self.stored().into_iter().filter(|player| player["is_away"] == false).collect()
    }

    fn stored(&self) -> Vec<serde_json::Value> {
        serde_json::from_str(self.saved.as_ref().unwrap()).unwrap()
    }
}

#[test]
fn the_three_ways_to_draw_show_the_same_town() {
    let mut session = Session::new(None, 200);
    session.hold(&[], 50);
    let direct = session.picture(false);
    for method in [Method::Atlas, Method::Reference] {
        session.tap(&[Digit5]);
        assert_eq!(session.demo.method(), method);
        assert!(session.picture(false) == direct, "{method:?}");
    }
}

#[test]
fn each_toggle_changes_the_screen_and_changes_it_back() {
    let mut session = Session::new(None, 12);
    session.tap(&[Digit5]);
    let plain = session.picture(true);
    for key in [Digit1, Digit2, Digit3, Digit4, KeyH, KeyQ, KeyO] {
        session.tap(&[key]);
        assert!(session.picture(true) != plain, "{key}");
        session.tap(&[key]);
        assert!(session.picture(true) == plain, "{key}");
    }
}

#[test]
fn no_panel_lies_over_another() {
    let mut session = Session::new(None, 12);
    for pad in [PadId(0), PadId(1)].map(Device::Pad) {
        for button in [PadSouth, PadNorth] {
            session.demo.input().press(pad, button);
            session.tap(&[]);
        }
    }
    assert_eq!(session.players().len(), 4);
    // Each key adds a panel, after the news of the save and the gamepads' two wardrobes.
    for key in [Digit4, Digit3, KeyQ, KeyO] {
        for size in [[640, 360], [390, 700], [960, 540], [300, 120]] {
            session.size = size;
            session.tap(if size == [640, 360] { std::slice::from_ref(&key) } else { &[] });
            session.picture(false);
            let mut hud = Image::new(size[0], size[1]);
            session.demo.draw_hud(&mut session.renderer, &mut hud.surface(), 1);
            // A panel lets a seventh of the town through, so two let a fiftieth.
            let count = |alphas: std::ops::Range<u32>| {
                hud.pixels().iter().filter(|&pixel| alphas.contains(&(pixel >> 24))).count()
            };
            assert!(count(0xDC..0xDD) > 5000, "{key} {size:?}");
            assert_eq!(count(0xF8..0xFF), 0, "{key} {size:?}");
        }
    }
}

#[test]
fn loading_brings_back_the_saved_looks_and_a_bad_save_changes_nothing() {
    let mut session = Session::new(None, 0);
    session.tap(&[KeyE, KeyK]);
    let saved = session.picture(false);
    session.tap(&[KeyE, KeyP]);
    assert!(session.picture(false) != saved);
    session.tap(&[KeyL]);
    assert!(session.picture(false) == saved);
    session.saved = Some("[{".into());
    session.tap(&[KeyL]);
    assert!(session.picture(false) == saved);
}

#[test]
fn an_attack_makes_its_target_flash() {
    let mut session = Session::new(None, 0);
    let flashing = |session: &Session| {
        session.demo.frame().figures().filter(|f| f.effects.flash().1 > 0).count()
    };
    session.hold(&[KeyD, ArrowLeft], 18);
    session.hold(&[Space], 5);
    assert_eq!(flashing(&session), 0);
    session.hold(&[], 8);
    assert_eq!(flashing(&session), 1);
}

#[test]
fn a_gamepad_joins_and_leaves() {
    let mut session = Session::new(None, 0);
    session.demo.input().press(Device::Pad(PadId(0)), PadSouth);
    assert_eq!(session.players().len(), 3);
    session.demo.input().press(Device::Pad(PadId(0)), PadSelect);
    assert_eq!(session.players().len(), 2);
}

#[test]
fn players_who_part_ways_stay_on_screen() {
    let mut session = Session::new(None, 0);
    session.hold(&[KeyA, ArrowRight], 600);
    let xs =
        Vec::from_iter(session.players().iter().map(|p| p["position"][0].as_f64().unwrap() as i32));
    let screen = session.demo.frame().view().world_rect();
    assert!(xs[1] - xs[0] > 500 && screen.x < xs[0] && xs[1] < screen.right(), "{xs:?} {screen:?}");
}

#[test]
fn every_wardrobe_row_works_for_any_pack_on_any_screen() {
    let bruiser =
        spritedoll_pack::open(spritedoll_testkit::repository().join("examples/packs/bruiser"));
    for pack in [None, Some(bruiser.unwrap())] {
        let mut session = Session::new(pack, 12);
        session.tap(&[KeyQ, KeyO, Digit2, Digit3, Digit4]);
        for _ in 0..24 {
            let before = session.picture(true);
            session.tap(&[KeyD]);
            assert!(session.picture(true) != before);
            session.tap(&[KeyS]);
        }
        for size in [[1, 1], [40, 900], [900, 20]] {
            session.size = size;
            session.hold(&[KeyW], 2);
            assert!(session.picture(true).iter().all(|pixel| pixel >> 24 == 255));
        }
    }
}

#[test]
fn the_example_packs_pass_the_check_without_a_warning() {
    for name in ["town", "bruiser"] {
        let folder = spritedoll_testkit::repository().join("examples/packs").join(name);
        let report = spritedoll_pack::Loader::new(folder).check();
        assert!(report.problems().is_empty(), "{report:#?}");
    }
}

impl Session {
    /// Takes the size that a launcher would give a window of 1280x720, as it does each frame.
    fn settle(&mut self) {
        self.settle_in([1280, 720]);
    }

    fn settle_in(&mut self, window: [u32; 2]) {
        for _ in 0..5 {
            self.size = window.map(|side| side / self.demo.scales(window[1], 1.0).0);
            self.tap(&[]);
        }
    }

    fn shows_all_players(&mut self) -> bool {
        let screen = self.demo.frame().view().world_rect();
        let x = |player: &serde_json::Value| player["position"][0].as_f64().unwrap() as i32;
        self.players().iter().all(|player| (screen.x..screen.right()).contains(&x(player)))
    }
}

#[test]
fn players_who_were_saved_far_apart_load_on_screen() {
    let mut far = Session::new(None, 0);
    far.tap(&[Digit8]);
    far.settle();
    far.hold(&[KeyA, ArrowRight], 600);
    let saved = far.players();
    let mut close = Session::new(None, 0);
    close.saved = far.saved;
    close.tap(&[KeyL]);
    close.settle();
    assert!(close.shows_all_players() && close.players() == saved);
    close.size = [400, 300];
    close.hold(&[], 3);
    assert!(close.shows_all_players());
}

#[test]
fn the_zoom_goes_out_in_any_window_and_letters_stay_legible() {
    for (height, density) in [(200, 1.0), (619, 1.0), (720, 1.0), (544, 2.0), (1170, 3.0)] {
        let mut session = Session::new(None, 0);
        let before = session.demo.scales(height, density);
        session.tap(&[Digit8]);
        let after = session.demo.scales(height, density);
        assert!(before.0 > after.0, "{height}");
        assert!([before, after].iter().all(|(zoom, hud)| f64::from(zoom * hud) >= 1.5 * density));
    }
}

#[test]
fn the_seed_chooses_the_random_looks() {
    let [a, b, again] = [1, 1 << 20, 1].map(|seed| {
        let mut session = Session::new(None, 0);
        session.demo.set_seed(seed);
        session.tap(&[KeyE]);
        session.players()
    });
    assert!(a != b && a == again);
}

#[test]
fn a_player_mounts_rides_faster_and_gets_off() {
    let x = |session: &mut Session| session.players()[0]["position"][0].as_f64().unwrap();
    let figures = |session: &Session| session.demo.frame().figures().len();
    let mut session = Session::new(None, 0);
    let (start, apart) = (x(&mut session), figures(&session));
    session.tap(&[KeyF]);
    // The rider's figure and shadow are no longer their own.
    assert_eq!(figures(&session), apart - 2);
    let mounted = x(&mut session);
    assert!(mounted < start - 20.0);
    session.hold(&[KeyA], 25);
    let ridden = x(&mut session);
    assert!(mounted - ridden > 60.0, "{mounted} {ridden}");
    session.tap(&[KeyF]);
    session.hold(&[KeyA], 50);
    let walked = x(&mut session);
    assert!((60.0..80.0).contains(&(ridden - walked)), "{ridden} {walked}");
    session.tap(&[KeyF]);
    assert_eq!(x(&mut session), walked, "the horse is out of reach");
}

#[test]
fn neither_zooming_nor_a_smaller_window_moves_players_who_can_be_shown() {
    let positions = |session: &mut Session| {
        Vec::from_iter(session.players().iter().map(|it| it["position"].clone()))
    };
    let mut session = Session::new(None, 0);
    session.settle();
    session.hold(&[KeyA, ArrowRight], 600);
    let apart = positions(&mut session);
    for keys in [&[][..], &[Digit8], &[Digit8]] {
        session.tap(keys);
        session.settle_in([800, 600]);
        assert!(session.shows_all_players() && positions(&mut session) == apart);
    }
    session.hold(&[KeyD, ArrowLeft], 130);
    session.tap(&[Digit8]);
    session.settle_in([800, 600]);
    assert_eq!(session.size, [400, 300]);
}

#[test]
fn the_horses_and_who_rides_them_are_saved() {
    let mut first = Session::new(None, 0);
    first.tap(&[KeyF, KeyI]);
    first.hold(&[KeyA, ArrowDown], 20);
    first.tap(&[KeyI]);
    let saved = first.players();
    assert!(saved[0]["riding"] == 0 && saved[1]["riding"].is_null());
    let mut second = Session::new(None, 0);
    assert_ne!(second.players()[0]["mounts"][1], saved[0]["mounts"][1]);
    second.tap(&[KeyI]);
    second.saved = first.saved;
    second.tap(&[KeyL]);
    assert_eq!(second.players(), saved);
}

#[test]
fn a_save_that_says_nothing_of_horses_loads() {
    let mut session = Session::new(None, 0);
    session.tap(&[KeyE]);
    let own = session.players().remove(0);
    let (player, character) = (&own["player"], &own["character"]);
    let saved = serde_json::json!([{ "player": player, "position": [600.0, 410.0], "character": character }]);
    session.saved = Some(saved.to_string());
    session.tap(&[KeyE, KeyF, KeyL]);
    let loaded = session.players().remove(0);
    assert!(
        ["position", "character"].iter().all(|key| loaded[key] == saved[0][key])
            && loaded["riding"].is_null()
    );
}

#[test]
fn a_player_who_is_out_stays_in_the_save_and_comes_back_as_they_were() {
    let mut first = Session::new(None, 0);
    first.tap(&[KeyP]);
    first.demo.dismiss_if_unplayed(Player::Two);
    let look = first.players()[1]["character"].clone();
    let mut second = Session::new(None, 0);
    second.saved = first.saved;
    second.demo.dismiss_if_unplayed(Player::Two);
    assert!(second.players().len() == 1 && second.stored()[1]["character"] == look);
    second.tap(&[KeyL, Enter]);
    assert_eq!(second.players()[1]["character"], look);
}

#[test]
fn the_help_never_lies_over_a_player() {
    for size in [[640, 360], [320, 180], [240, 300]] {
        let mut session = Session::new(None, 0);
        session.size = size;
        let mut times_shown = 0;
        for keys in [[KeyS, ArrowDown]; 12].iter().chain(&[[KeyW, ArrowDown]; 12]) {
            session.hold(keys, 20);
            let mut hud = Image::new(size[0], size[1]);
            session.demo.draw_hud(&mut session.renderer, &mut hud.surface(), 1);
            // Only the help runs to the screen's edge.
            let is_help = |y: i32| hud.get(0, y) != 0;
            times_shown += usize::from((0..size[1] as i32).any(is_help));
            for player in session.players() {
                let feet = [0, 1].map(|axis| player["position"][axis].as_f64().unwrap() as i32);
                let [_, y] = session.demo.frame().view().to_screen(feet);
                assert!(!(y - 36..=y).any(is_help), "{size:?} at {y}");
            }
        }
        assert!(times_shown >= 10, "{size:?}: {times_shown}");
    }
}
