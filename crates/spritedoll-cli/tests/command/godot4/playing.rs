//! Events, sockets and boxes, as a game in Godot meets them.

use std::time::Duration;

use serde_json::json;
use spritedoll_model::{Name, Pose};
use spritedoll_resolve::{Ride, Socket};

use super::game::{Game, ODD_ACTION, ODD_EVENT, ODD_SOCKET, animation_name, dressed};
use crate::*;

fn places(sockets: impl IntoIterator<Item = (Name, Socket)>, is_flipped: bool) -> Value {
    let all = sockets.into_iter().map(|(name, socket)| {
        let node = if name == ODD_SOCKET { r"a_b_c__d___\é" } else { name.as_str() };
        let rect = socket.rect().flipped([is_flipped, false]);
        let place = [rect.x.into(), rect.y.into(), rect.width.into(), f64::from(rect.height)];
        (node.to_owned(), json!(place))
    });
    Value::Object(all.collect())
}

/// Animations to play one after another, each for so many ticks.
fn run(plays: &[&str], ticks: u32, speed: u32) -> Value {
    json!({ "plays": plays, "ticks": ticks, "speed": speed })
}

#[test]
fn godot_4_fires_each_event_once_and_puts_sockets_and_boxes_where_we_do() {
    let Some(game) = Game::new() else { return };
    game.bake("whole", "--template squire");
    game.bake("parts", "--template squire --layout layers");
    game.bake("mounted", "--template squire --mount horse --action walk --action attack");
    let pack = game.pack("town");
    let [squire, horse] = ["squire", "horse"].map(|it| dressed(&pack, it, &[]).outfit(&pack));

    let (mut poses, mut planned) = (Vec::<Pose>::new(), Vec::new());
    for action in ["walk", "attack"] {
        for direction in ["down", "left", "right", "up"] {
            let mut start = Duration::ZERO;
            for (frame, length) in pack.clip(action).unwrap().steps() {
                let (name, time) = (animation_name(action, direction), start + length / 2);
                planned
                    .push(json!({ "animation": name, "step": frame, "time": time.as_secs_f64() }));
                poses.push(pack.pose(action, direction).unwrap().with_frame(frame));
                start += length;
            }
        }
    }
    let runs = [
        run(&["walk_down"], 140, 1),
        run(&["attack_left", "attack_left", "walk_up"], 60, 1),
        run(&[&animation_name(ODD_ACTION, "up")], 150, 1),
        // Each tick passes over several frames.
        run(&["walk_down"], 7, 20),
    ];
    game.desk.write("game/plan.json", json!({ "poses": planned, "runs": runs }).to_string());
    game.desk.write("game/play.gd", include_str!("play.gd"));
    game.run("--import");
    game.run("--fixed-fps 100 --script play.gd");
    let report = game.report();

    let sockets = |is_flipped| {
        Value::from_iter(poses.iter().map(|it| places(squire.sockets(it), is_flipped)))
    };
    let steps = json!([["step", 0], ["step", 4], ["step", 0], ["step", 4]]);
    let sway = (0..2).flat_map(|round| {
        [(ODD_EVENT, 0), (ODD_EVENT, 1), ("turn", 1), (ODD_EVENT, 3), ("turn", 3)]
            .map(|(event, step)| json!([event, 4 * round + step]))
    });
    let sway = Value::from_iter(sway);
    for kind in ["whole", "parts"] {
        let (report, events) = (&report[kind], list(&report[kind]["events"]));
        assert_eq!(events[0], steps, "{kind}");
        assert_eq!(events[1], json!([["hit", 3], ["hit", 3], ["step", 0], ["step", 4]]), "{kind}");
        assert_eq!(events[2], sway, "{kind}");
        assert_eq!(Vec::from_iter(list(&events[3]).iter().map(|it| text(&it[0]))), ["step"; 4]);
        assert_eq!(report["sockets"], sockets(false), "{kind}");
        assert_eq!(report["struck"], json!([3, 3]), "{kind}");
    }
    assert_eq!(report["flipped"], sockets(true));
    let by_hand = json!({
        "played again": 0, "paused and resumed": 0, "turned": 0, "sought": 0,
        "stopped and played": 1, "assigned": 1, "backwards": [["step", 4], ["step", 0]],
    });
    assert_eq!(report["by_hand"], by_hand);

    let mounted = poses.iter().map(|pose| {
        let ride = Ride::new(&horse, pose, &squire).unwrap();
        let seated = squire.sockets(&ride.rider).into_iter();
        let seated = seated.map(|(name, socket)| (name, socket.moved(ride.seat.position)));
        places(horse.sockets(&ride.mount).into_iter().chain(seated), false)
    });
    assert_eq!(report["mounted"], Value::from_iter(mounted));
    assert_eq!(report["mounted"][0]["saddle"], json!([0.0, -13.0, 0.0, 0.0]));
    assert_eq!(report["mounted"][0]["reach"], json!([-14.0, -21.0, 28.0, 24.0]));
}

#[test]
fn the_manuals_script_strikes_a_body() {
    let Some(game) = Game::new() else { return };
    let page =
        std::fs::read_to_string(spritedoll_testkit::repository().join("docs/baking.md")).unwrap();
    let [_, rest] = Vec::from_iter(page.split("```gdscript\n"))[..] else { panic!("one is run") };
    game.bake("hero", "--template squire --action attack");
    game.desk
        .write("game/level.gd", format!("extends Node2D\n{}", rest.split("```").next().unwrap()));
    game.desk.write("game/manual.gd", include_str!("manual.gd"));
    game.run("--import");
    game.run("--script manual.gd");
}
