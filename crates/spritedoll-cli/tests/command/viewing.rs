//! Hot reload, as a library and in the viewer's window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use spritedoll_pack::{Loader, Reloader};
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;
use spritedoll_testkit::tool;

use super::*;

#[track_caller]
pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(30));
    }
}

#[test]
fn a_character_lives_through_edits_and_a_broken_one_keeps_the_last_good_pack() {
    let desk = Desk::new();
    let mut reloader = Reloader::new(Loader::new(desk.path("art"))).unwrap();
    let mut hero = Character::new();
    hero.wear(reloader.pack(), "moss cap").unwrap();
    let mut renderer = Renderer::new();
    let mut shows = |reloader: &Reloader, color: u32| {
        let portrait = renderer.portrait(reloader.pack(), &hero).unwrap();
        (portrait.pixels().contains(&(0xFF00_0000 | color)), renderer.store().sheets_decoded())
    };
    assert_eq!(shows(&reloader, 0x4A7A3C), (true, 2));

    desk.edit("#4A7A3C", "#0000FF");
    wait_until(|| reloader.poll() && reloader.error().is_none());
    assert_eq!(shows(&reloader, 0x0000FF), (true, 2), "unchanged images are not decoded again");

    desk.write("art/hats/cap.png", &desk.read("art/hats/cap.png")[..45]);
    wait_until(|| {
        reloader.poll()
            && reloader.error().is_some_and(|error| error.to_string().contains("cap.png"))
    });
    assert_eq!(shows(&reloader, 0x0000FF), (true, 2));

    // Many editors save to another name and rename.
    RgbaImage::from_pixel(5, 2, [255, 0, 0, 255].into()).save(desk.path("new.png")).unwrap();
    std::fs::rename(desk.path("new.png"), desk.path("art/hats/cap.png")).unwrap();
    wait_until(|| reloader.poll() && reloader.error().is_none());
    assert_eq!(shows(&reloader, 0xFF0000), (true, 3));
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn the_viewer_shows_edits_and_errors_in_a_real_window() {
    let Some(xvfb) = tool("Xvfb") else { return };
    let desk = Desk::new();
    let mut server = Command::new(xvfb);
    server.args(["-displayfd", "1", "-screen", "0", "960x540x24", "-fbdir"]).arg(desk.path(""));
    let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let display = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut viewer = desk.command("view art --template scout");
    let _viewer = Running(
        viewer
            .env("DISPLAY", format!(":{display}"))
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let shows = |color: u32| {
        let screen = desk.read("Xvfb_screen0");
        let pixels = screen[screen.len() - 960 * 540 * 4..].as_chunks().0;
        pixels.iter().filter(|&&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF == color).count() > 100
    };
    wait_until(|| shows(0x4A7A3C));
    desk.edit("#4A7A3C", "#0000FF");
    wait_until(|| shows(0x0000FF) && !shows(0x4A7A3C));
    desk.edit("cell", "sell");
    wait_until(|| shows(0xA02020) && shows(0x0000FF));
}
