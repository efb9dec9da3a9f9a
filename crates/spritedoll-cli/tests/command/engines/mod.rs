//! `bake --for`, played in Godot 3 and in Tiled themselves. The web's tests play the other engines.

use std::time::Duration;

use serde_json::json;
use spritedoll_model::{Color, Frame, Pack, Placement, View};
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;
use spritedoll_testkit::{on_virtual_display, repository, tool};

use super::*;

/// Every way to play, under a name with every mark that a format gives a meaning to.
const ODD: &str = "sway, \"slow\" <&> [1:2]/\\é";
const MORE_ACTIONS: &str = r#"
[actions.'sway, "slow" <&> [1:2]/\é']
from = "attack"
frames = [1, 2, 3]
fps = 7
mode = "ping-pong"
reverse = true
repeat = 2
"#;
const ACTIONS: [&str; 4] = ["idle", "walk", "attack", ODD];
const DIRECTIONS: [&str; 4] = ["down", "left", "right", "up"];
const BACKGROUND: Color = Color::rgb(64, 128, 96);
/// The side of each figure's square on the screen, and where its feet are in that.
const SIDE: u32 = 72;
const FEET: [u32; 2] = [36, 50];

/// A shadow lies under everything, even a cape that has less depth.
pub(crate) fn with_shadow_above_cape(town: &str) -> String {
    assert!(town.contains("ground = true"));
    town.replace("ground = true", "ground = true\ndepth = 15")
}

/// The town with one more action, and its squire, whose layers change places as he attacks.
fn town() -> (Desk, Pack, Character) {
    let desk = Desk::new();
    copy_folder(&repository().join("examples/packs/town"), &desk.path("town"));
    desk.write(
        "town/pack.toml",
        with_shadow_above_cape(&desk.text("town/pack.toml")) + MORE_ACTIONS,
    );
    let pack = spritedoll_pack::open(desk.path("town")).unwrap();
    let squire = Character::from_template(&pack, "squire").unwrap();
    (desk, pack, squire)
}

fn poses() -> impl Iterator<Item = (u32, &'static str, &'static str)> {
    let all =
        ACTIONS.into_iter().flat_map(|action| DIRECTIONS.map(|direction| (action, direction)));
    (0..).zip(all).map(|(at, (action, direction))| (at, action, direction))
}

/// Whether a square of the screen is what spritedoll draws at one of these times.
fn shows(
    square: &RgbaImage,
    (pack, character): (&Pack, &Character),
    [action, direction]: [&str; 2],
    times: &[Duration],
    renderer: &mut Renderer,
) -> bool {
    times.iter().any(|&time| {
        let (pose, mut frame) =
            (pack.pose(action, direction).unwrap().at_time(pack, time), Frame::new());
        frame.begin(View::new(SIDE, SIDE));
        frame.set_background(BACKGROUND);
        frame.push(pack, Placement::at(FEET.map(|it| it as i32)), |layers| {
            character.layers(pack, &pose, layers)
        });
        let mut image = spritedoll_kernels::Image::new(SIDE, SIDE);
        renderer.draw(&frame, &mut image.surface()).unwrap();
        let ours = RgbaImage::from_raw(SIDE, SIDE, image.to_rgba()).unwrap();
        let ours = image::imageops::resize(
            &ours,
            square.width(),
            square.height(),
            image::imageops::Nearest,
        );
        // Only the shadow is translucent, and each engine rounds that in its own way.
        difference(square, &ours) <= 2
    })
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{said}");
    said
}

/// Makes a project of the folder `game`, and plays its `plan.json`. Returns what Godot said.
fn run_godot_3(godot: &Path, desk: &Desk, [width, height]: [u32; 2]) -> String {
    let size = format!("window/size/width={width}\nwindow/size/height={height}");
    desk.write("game/project.godot", format!("config_version=4\n[display]\n{size}\n"));
    desk.write("game/export_presets.cfg", EXPORT_PRESET);
    desk.write("game/play.gd", include_str!("play.gd"));
    let run = |arguments: &str| {
        let mut command = on_virtual_display().unwrap();
        // An error in a script leaves Godot running.
        command.args(["timeout", "300"]).arg(godot);
        command
            .args(["--audio-driver", "Dummy", "--video-driver", "GLES2"])
            .args(arguments.split(' '));
        ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
            .iter()
            .for_each(|it| _ = command.env(it, desk.path("")));
        succeed(command.current_dir(desk.path("game")))
    };
    // Exporting is the one way to have the editor import the images and then stop.
    run("--export-pack game ../game.pck");
    run("--fixed-fps 50 --script play.gd")
}

#[test]
fn godot_3_plays_a_character_whole_and_in_layers_and_swaps_one() {
    const TICK: Duration = Duration::from_millis(20);
    let (Some(godot), Some(_)) = (tool("godot3"), on_virtual_display()) else { return };
    let (desk, pack, squire) = town();
    desk.ok("bake town --template squire --for godot3 -o 'game/my art/whole.png'");
    desk.ok("bake town --template squire --for godot3 --layout layers -o 'game/my art/parts.tscn'");
    desk.ok("bake town --template squire --wear hair004=teal --for godot3 --layout layers -o game/other.png");
    let mut spiky = squire.clone();
    spiky.wear_dyed(&pack, "hair004", "teal").unwrap();

    // Each kind has a block of four squares by four. One is zoomed, to show that it stays sharp.
    let kinds = [
        ("whole", &squire, 2, [0, 0]),
        ("parts", &squire, 1, [8, 0]),
        ("parts", &spiky, 1, [8, 4]),
    ];
    let corner = |at: u32, zoom: u32, block: [u32; 2]| {
        [block[0] + at % 4 * zoom, block[1] + at / 4 * zoom].map(|it| it * SIDE)
    };
    let figures = kinds.iter().flat_map(|&(scene, character, zoom, block)| {
        let is_swapped = *character == spiky;
        poses().map(move |(at, action, direction)| {
            let [x, y] = corner(at, zoom, block);
            let mut figure = json!({
                "scene": format!("res://my art/{scene}.tscn"), "zoom": zoom,
                "x": x + FEET[0] * zoom, "y": y + FEET[1] * zoom,
                "animation": format!("{}_{direction}", action.replace(['/', ':', ',', '['], "_")),
            });
            if is_swapped {
                figure["swap"] = json!(["hair", "res://other-hair.tres"]);
            }
            figure
        })
    });
    let (frames, every) = (156, 4);
    desk.write(
        "game/plan.json",
        json!({ "figures": figures.collect::<Value>(), "frames": frames, "every": every })
            .to_string(),
    );
    let said = run_godot_3(&godot, &desk, [12 * SIDE, 8 * SIDE]);
    assert!(!said.contains("res://") && !said.contains("animation"), "{said}");

    let mut renderer = Renderer::new();
    for frame in (every..=frames).step_by(every as usize) {
        let screen = desk.picture(&format!("game/screen-{frame}.png"));
        // The screen is read a frame after it is drawn, and a player starts on the frame after `play`.
        let times = [0, 1, 2].map(|late| TICK * (frame - late));
        for (&(scene, character, zoom, block), (at, action, direction)) in
            kinds.iter().flat_map(|it| poses().map(move |pose| (it, pose)))
        {
            let [x, y] = corner(at, zoom, block);
            let square = crop(&screen, [x, y, SIDE * zoom, SIDE * zoom]);
            let is_right =
                shows(&square, (&pack, character), [action, direction], &times, &mut renderer);
            assert!(is_right, "{scene} at {block:?}: {action} {direction} on frame {frame}");
        }
    }
}

#[test]
fn godot_3_lights_a_character_from_the_side_that_its_normals_face() {
    let (Some(godot), Some(_)) = (tool("godot3"), on_virtual_display()) else { return };
    let (desk, figures) = lighting::round_a_light("godot3");
    let plan = json!({ "figures": figures, "frames": 4, "every": 4, "light": [64, 64] });
    desk.write("game/plan.json", plan.to_string());
    run_godot_3(&godot, &desk, [128, 128]);
    lighting::assert_lit_where_they_face(&desk.picture("game/screen-4.png"));
}

const EXPORT_PRESET: &str = "[preset.0]\nname=\"game\"\nplatform=\"Linux/X11\"\nrunnable=true\n\
    export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\npatch_list=PoolStringArray()\n\
    [preset.0.options]\nbinary_format/64_bits=true\n";

#[test]
fn tiled_plays_each_animation_with_its_feet_on_the_object() {
    let Some(rasterizer) = tool("tmxrasterizer") else { return };
    let (desk, pack, squire) = town();
    desk.ok("bake town --template squire --for tiled -o 'map/squire & co.tsx'");
    let tileset = String::from_utf8(desk.read("map/squire & co.tsx")).unwrap();
    let objects = poses().map(|(at, action, direction)| {
        let escaped = action
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('"', "&quot;");
        let before = tileset.split_once(&format!("\" type=\"{escaped}_{direction}\"")).unwrap().0;
        let tile: u32 = before.rsplit('"').next().unwrap().parse().unwrap();
        let [x, y] = [at % 4 * SIDE + FEET[0], at / 4 * SIDE + FEET[1]];
        format!(r#"<object id="{}" gid="{}" x="{x}" y="{y}"/>"#, at + 1, tile + 1)
    });
    desk.write(
        "map/map.tmx",
        format!(
            r#"<map version="1.8" orientation="orthogonal" width="4" height="4" tilewidth="{SIDE}" tileheight="{SIDE}">
            <tileset firstgid="1" source="squire &amp; co.tsx"/><objectgroup>{}</objectgroup></map>"#,
            String::from_iter(objects)
        ),
    );
    let mut renderer = Renderer::new();
    for time in [5, 135, 205, 275, 365, 445, 605, 905, 1195, 1965, 2855] {
        let mut command = Command::new(&rasterizer);
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", desk.path(""))
            .current_dir(desk.path("map"));
        succeed(command.args([
            "--no-smoothing",
            "--advance-animations",
            &time.to_string(),
            "map.tmx",
            "screen.png",
        ]));
        let mut screen = RgbaImage::from_pixel(4 * SIDE, 4 * SIDE, [64, 128, 96, 255].into());
        image::imageops::overlay(&mut screen, &desk.picture("map/screen.png"), 0, 0);
        for (at, action, direction) in poses() {
            // Tiled loops whatever it is given, so an action that ends is compared until it does.
            let time = Duration::from_millis(time);
            let is_over = pack.clip(action).unwrap().end().is_some_and(|end| time > end + end / 16);
            let square = crop(&screen, [at % 4 * SIDE, at / 4 * SIDE, SIDE, SIDE]);
            let is_right = is_over
                || shows(&square, (&pack, &squire), [action, direction], &[time], &mut renderer);
            assert!(is_right, "{action} {direction} at {time:?}");
        }
    }
}

#[test]
fn each_engine_gets_its_own_files_and_no_layout_that_it_cannot_take() {
    let desk = Desk::new();
    for (engine, files) in [
        ("godot4", "png tres events.gd sockets.gd tscn"),
        ("Godot3", "png png.import tres tscn"),
        ("phaser", "png json"),
        ("pixi", "png json"),
        ("tiled", "png tsx"),
    ] {
        let report = desk.json(&format!("bake art --for {engine} -o {engine}/hero.png"));
        let endings =
            list(&report["written"]).iter().map(|it| text(it).split_once("hero.").unwrap().1);
        assert_eq!(Vec::from_iter(endings).join(" "), files);
    }
    desk.fails("bake art --for pixi --layout layers -o x.png", &["for Godot, not pixi"]);
    desk.fails("bake art --for tiled --layout atlas -o x.png", &["leave out --layout"]);
    desk.fails("bake art --for godot4 -o x.gif", &[".png", "x.gif"]);
    desk.fails("bake art --for godot4 -o 'a\"b.png'", &["cannot name a file"]);
    assert_eq!(desk.run("bake art --for unity -o x.png").status.code(), Some(2));
    assert!(!desk.path("x.png").exists());
}
