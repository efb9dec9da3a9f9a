//! The demo as a program: in a real window with real key presses, and with no display.

mod desktop;

use std::collections::HashSet;

use desktop::{Desktop, demo, eventually};
use spritedoll_kernels::Image;
use spritedoll_testkit::{repository, shared_art};
use tempfile::TempDir;

/// The tunic's main grey, 217, times the dyes blue (#5c96f0) and violet (#a07cf0).
const BLUE_TUNIC: u32 = 0x4E80CC;
const VIOLET_TUNIC: u32 = 0x886ACC;
/// The second player's, times green (#60c470).
const GREEN_TUNIC: u32 = 0x52A75F;
const FOUNTAIN_WATER: u32 = 0x6BB8E0;

fn places(screen: &Image, color: u32) -> Vec<[u32; 2]> {
    let found = (0..).zip(screen.pixels()).filter(|&(_, &pixel)| pixel == color);
    found.map(|(at, _)| [at % screen.width(), at / screen.width()]).collect()
}

/// The middle of the pixels of a colour; strays elsewhere do not move it.
fn locate(screen: &Image, color: u32) -> Option<[u32; 2]> {
    let mut places = places(screen, color);
    let (middle, y) = (places.len() / 2, places.get(places.len() / 2)?[1]);
    Some([places.select_nth_unstable(middle).1[0], y])
}

#[test]
fn two_players_walk_the_camera_follows_and_a_dye_changes_only_its_pixels() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.launch(desktop.command().args(["--crowd", "0"]));
    let find = |color| eventually("the colour shows", || locate(&desktop.screen(), color));
    let (first, second, fountain) = (find(BLUE_TUNIC), find(GREEN_TUNIC), find(FOUNTAIN_WATER));
    assert!(places(&desktop.screen(), VIOLET_TUNIC).is_empty());

    // From the wardrobe's first row, up past the cloak, leather, metal, trim and bottom dyes.
    desktop.xdotool("key --delay 150 q w w w w w w d q");
    eventually("the tunic is violet, and only the tunic", || {
        let screen = desktop.screen();
        let violet = places(&screen, VIOLET_TUNIC);
        let on_player =
            violet.iter().all(|at| at[0].abs_diff(first[0]) < 24 && at[1].abs_diff(first[1]) < 24);
        let others_kept =
            places(&screen, BLUE_TUNIC).is_empty() && !places(&screen, GREEN_TUNIC).is_empty();
        (violet.len() > 40 && on_player && others_kept).then_some(())
    });

    desktop.xdotool("keydown Right");
    eventually("the second player walks right", || {
        (find(GREEN_TUNIC)[0] > second[0] + 40).then_some(())
    });
    desktop.xdotool("keyup Right keydown a keydown Left");
    eventually("the camera follows to the left", || {
        (find(FOUNTAIN_WATER)[0] > fountain[0] + 100).then_some(())
    });
    desktop.xdotool("keyup a keyup Left key k");
    let text =
        eventually("it saves", || std::fs::read(desktop.file("spritedoll-demo-save.json")).ok());
    let saved: serde_json::Value = serde_json::from_slice(&text).unwrap();
    assert!(saved[0]["position"][0].as_f64().unwrap() < 520.0, "{saved}");
    assert!(saved[1]["position"][0].as_f64().unwrap() < 676.0, "{saved}");
    assert_eq!(saved[0]["character"]["dyes"]["top"], "violet");
    assert!(desktop.quits_cleanly());
}

#[test]
fn the_window_survives_hidpi_resizing_and_hiding() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.launch(desktop.command().env("WINIT_X11_SCALE_FACTOR", "1.5").args(["--crowd", "0"]));
    let window = desktop.window.clone();
    assert!(desktop.xdotool(&format!("getwindowgeometry {window}")).contains("1920x1080"));
    desktop.xdotool(&format!("windowsize --sync {window} 701 403"));
    eventually("the town fills the smaller window, about its centre", || {
        let screen = desktop.screen();
        let centred = locate(&screen, FOUNTAIN_WATER)?[0].abs_diff(350) < 40;
        (centred && screen.get(700, 402) != 0 && screen.get(701, 100) == 0).then_some(())
    });
    // The camera moves to the players if it gets a frame this small, so its centre is not checked again.
    for size in ["1 1", "803 505"] {
        desktop.xdotool(&format!("windowsize --sync {window} {size}"));
    }
    desktop.xdotool(&format!(
        "windowunmap --sync {window} windowmap --sync {window} windowfocus --sync {window}"
    ));
    eventually("the players show in a window that was tiny and then hidden", || {
        let screen = desktop.screen();
        locate(&screen, BLUE_TUNIC)?;
        (screen.get(802, 504) != 0 && screen.get(803, 100) == 0).then_some(())
    });
    assert!(desktop.quits_cleanly());
}

#[test]
fn a_thousand_characters_of_third_party_art_walk_in_a_window() {
    let (Some(art), Some(mut desktop)) = (shared_art("lpc-revised"), Desktop::start()) else {
        return;
    };
    let pack = repository().join("examples/packs/lpc-revised");
    desktop.launch(
        desktop.command().arg("--pack").arg(pack).arg("--art").arg(art).args(["--crowd", "1000"]),
    );
    // The scenery has under two hundred colours, and hardly moves.
    let first = eventually("a dyed crowd shows", || {
        Some(desktop.screen())
            .filter(|screen| HashSet::<&u32>::from_iter(screen.pixels()).len() > 350)
    });
    eventually("a third of the screen has changed", || {
        let changed =
            desktop.screen().pixels().iter().zip(first.pixels()).filter(|(a, b)| a != b).count();
        (changed * 3 > first.pixels().len()).then_some(())
    });
    assert!(desktop.quits_cleanly());
}

#[test]
fn a_missing_keyboard_library_is_named() {
    let Some(desktop) = Desktop::start() else { return };
    // The loader gives up on a library at the first file of its name.
    for name in ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"] {
        std::fs::write(desktop.file(name), "not a library").unwrap();
    }
    let output = desktop.command().env("LD_LIBRARY_PATH", desktop.folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("libxkbcommon-x11-0"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_writes_a_screenshot() {
    let folder = TempDir::new().unwrap();
    let output = demo(&folder).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no display")
    );
    assert!(demo(&folder).args(["--screenshot", "asked.png"]).output().unwrap().status.success());
    let [fallback, asked] = ["spritedoll-demo.png", "asked.png"]
        .map(|name| image::open(folder.path().join(name)).unwrap().into_rgb8());
    assert!(fallback == asked && asked.dimensions() == (1280, 720));
    assert!(asked.pixels().any(|pixel| pixel.0 == BLUE_TUNIC.to_be_bytes()[1..]));
}

#[test]
fn bad_arguments_are_named() {
    let folder = TempDir::new().unwrap();
    for [option, value] in
        [["--pack", "nowhere"], ["--crowd", "999999999"], ["--screenshot", "nowhere/a.png"]]
    {
        let output = demo(&folder).args([option, value]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && said.starts_with("error") && said.contains(value),
            "{said}"
        );
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_recording_is_a_small_looping_animation() {
    let folder = TempDir::new().unwrap();
    assert!(
        demo(&folder).args(["--crowd", "24", "--record", "demo.gif"]).status().unwrap().success()
    );
    let bytes = std::fs::read(folder.path().join("demo.gif")).unwrap();
    let decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    assert!(decoder.into_iter().map(Result::unwrap).count() > 100 && bytes.len() < 1_650_000);
}
