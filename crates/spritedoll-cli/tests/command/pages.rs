//! Bakes for engines, and atlases: no image past 4096, and a margin round every frame.

use super::*;

/// One walk of 30 opaque frames, which is more than a page holds.
fn large() -> Desk {
    let desk = Desk::new();
    desk.write("big/pack.toml", "format = 1\nactions = ['walk']\nslots.body = { files = '{action}_{frame}.png', required = true }");
    for frame in 0..30 {
        desk.save(
            &format!("big/walk_{frame}.png"),
            &RgbaImage::from_pixel(768, 768, color(frame).into()),
        );
    }
    desk
}

fn color(frame: u32) -> [u8; 4] {
    [10 + 5 * frame as u8, 200, 40, 255]
}

fn side(value: &Value, key: &str) -> u32 {
    value[key].as_u64().unwrap() as u32
}

fn region(frame: &Value) -> [u32; 4] {
    ["x", "y", "w", "h"].map(|key| side(&frame["frame"], key))
}

#[test]
fn no_image_passes_4096_and_each_frame_is_on_a_page() {
    let desk = large();
    let layered = "--for godot4 --layout layers";
    for (at, options) in
        ["--for godot3", layered, "--for phaser", "--for pixi", "--for tiled", "--layout atlas"]
            .into_iter()
            .enumerate()
    {
        let report = desk.json(&format!("bake big {options} -o {at}/hero.png"));
        let images = list(&report["written"]).iter().map(text).filter(|it| it.ends_with(".png"));
        let sizes =
            Vec::from_iter(images.map(|it| image::image_dimensions(desk.path(it)).unwrap()));
        assert!(
            sizes.len() > 1 && sizes.iter().all(|(x, y)| *x.max(y) <= 4096),
            "{options}: {sizes:?}"
        );
    }
    let frames = desk.text("0/hero.tres");
    assert!(frames.contains("hero-page2.png") && desk.path("0/hero-page2.png.import").exists());
    assert_eq!(
        [1, 2].map(|page| frames.matches(&format!("atlas = ExtResource({page})")).count()),
        [25, 5]
    );

    desk.ok("bake 5/hero.json --action walk -o again.png");
    let again = desk.picture("again.png");
    assert_eq!(again.dimensions(), (30 * 770, 770));
    assert!((0..30).all(|frame| again[(770 * frame + 385, 385)].0 == color(frame)));

    desk.save("huge/body.png", &RgbaImage::from_pixel(4095, 1, color(0).into()));
    desk.write(
        "huge/pack.toml",
        "format = 1\nactions = ['idle']\nslots.body = { files = 'body.png', still = true, required = true }",
    );
    desk.fails("bake huge --for godot4 -o huge.png", &["4097x3", "4096"]);
    desk.ok("bake huge -o huge.png");
}

#[test]
fn tiled_plays_a_walk_that_runs_on_and_one_that_has_an_image_for_each_tile() {
    let Some(rasterizer) = spritedoll_testkit::tool("tmxrasterizer") else { return };
    let desk = large();
    for (frames, images) in [(30, 30), (12, 1)] {
        (frames..30)
            .for_each(|it| _ = std::fs::remove_file(desk.path(&format!("big/walk_{it}.png"))));
        desk.ok(&format!("bake big --for tiled -o {frames}/hero.png"));
        assert_eq!(desk.text(&format!("{frames}/hero.tsx")).matches("<image").count(), images);
        desk.write(
            &format!("{frames}/map.tmx"),
            r#"<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" source="hero.tsx"/><objectgroup><object id="1" gid="1" x="8" y="8"/></objectgroup></map>"#,
        );
        for frame in [0, 7, frames - 1] {
            let mut command = Command::new(&rasterizer);
            command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", desk.path(""));
            command.args([
                "--advance-animations",
                &(100 * frame + 50).to_string(),
                "map.tmx",
                "screen.png",
            ]);
            assert!(
                command
                    .current_dir(desk.path(&frames.to_string()))
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            let screen = desk.picture(&format!("{frames}/screen.png"));
            assert!(screen.pixels().any(|it| it.0 == color(frame)), "frame {frame} of {frames}");
        }
    }
}

/// Asserts that a frame's edge is clear for this far, and that all clear pixels have its colours.
#[track_caller]
fn has_margin(frame: &RgbaImage, margin: u32) {
    let (width, height) = frame.dimensions();
    let drawn = Vec::from_iter(frame.enumerate_pixels().filter(|it| it.2[3] > 0));
    let gap = |&(x, y, _): &(u32, u32, _)| x.min(y).min(width - 1 - x).min(height - 1 - y);
    assert_eq!(drawn.iter().map(gap).min(), Some(margin));
    for (x, y, pixel) in frame.enumerate_pixels().filter(|it| it.2[3] == 0) {
        let distance = |it: &&(u32, u32, _)| it.0.abs_diff(x).max(it.1.abs_diff(y));
        let least = drawn.iter().map(|it| distance(&it)).min();
        let mut nearest = drawn.iter().filter(|it| Some(distance(it)) == least);
        assert!(nearest.any(|it| it.2.0[..3] == pixel.0[..3]), "{x}, {y}");
    }
}

#[test]
fn each_frame_has_a_clear_margin_in_the_colours_beside_it_and_the_grid_has_none() {
    let desk = Desk::new();
    desk.write("w/pack.toml", "format = 1\ncell = 6\nactions = ['walk']\nslots.body = { files = 'body.png', required = true }");
    let pixel = |x: u32, y: u32| {
        if (x + y) % 5 < 3 { [250, 40 * y as u8, 20 * x as u8, 255] } else { [0; 4] }
    };
    let art = RgbaImage::from_fn(12, 6, |x, y| pixel(x, y).into());
    desk.save("w/body.png", &art);
    for (padding, margin) in [("", 1), ("--padding 3", 3)] {
        for options in ["--layout atlas", "--for phaser", "--for pixi"] {
            desk.ok(&format!("bake w {options} {padding} -o a.png"));
            let frames =
                serde_json::from_slice::<Value>(&desk.read("a.json")).unwrap()["frames"].take();
            let frames = frames
                .as_object()
                .map_or_else(|| list(&frames).to_vec(), |it| it.values().cloned().collect());
            assert_eq!(frames.len(), 2);
            frames
                .iter()
                .for_each(|it| has_margin(&crop(&desk.picture("a.png"), region(it)), margin));
        }
        desk.ok(&format!("bake w --for tiled {padding} -o t.png"));
        has_margin(&crop(&desk.picture("t.png"), [0, 0, 6 + 2 * margin, 6 + 2 * margin]), margin);
    }
    desk.ok("bake w -o grid.png");
    assert_eq!(desk.picture("grid.png"), art);
    desk.fails("bake w --padding 2 -o grid.png", &["--padding", "--for"]);
}
