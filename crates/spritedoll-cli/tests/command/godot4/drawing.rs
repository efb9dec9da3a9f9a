//! Every frame of every action and direction, as Godot draws it and as spritedoll does.

use std::time::Duration;

use serde_json::json;
use spritedoll_model::{Color, Effects, Frame, Layers, Pack, Placement, View};
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;
use spritedoll_testkit::RENDERERS;

use super::game::{Game, animation_name, dressed};
use crate::*;

/// As much red as blue, so that it is the same when a material swaps them.
const BACKGROUND: Color = Color::rgb(96, 160, 96);
const TINT: Color = Color::rgb(255, 160, 80);
/// The side of each figure's square, where its feet are in that, and the squares in a row.
const SIDE: u32 = 72;
const FEET: [u32; 2] = [36, 50];
const COLUMNS: u32 = 16;
/// Where the nearer of two sorted figures stands: by less than its count of layers.
const NEARER: [i32; 2] = [3, 1];

/// A scene, brought to each of its frames in one way.
struct Case<'a> {
    name: &'a str,
    /// A function of `draw.gd`.
    way: &'a str,
    scene: &'a str,
    swaps: Value,
    shows: (&'a Pack, &'a Character),
    /// Who was baked, if swapping changes the clips that are played. The scene keeps their timing.
    timed_by: Option<&'a Character>,
    /// The one action and direction that was baked, if not all were.
    only: Option<[&'a str; 2]>,
    is_transparent: bool,
}

/// The middle of one step of an animation.
struct Moment {
    action: String,
    direction: String,
    step: usize,
    frame: u16,
    time: Duration,
}

impl<'a> Case<'a> {
    fn new(name: &'a str, way: &'a str, scene: &'a str, shows: (&'a Pack, &'a Character)) -> Self {
        Self {
            name,
            way,
            scene,
            swaps: json!({}),
            shows,
            timed_by: None,
            only: None,
            is_transparent: false,
        }
    }

    fn swapping(self, swaps: Value) -> Self {
        Self { swaps, ..self }
    }

    fn timed_by(self, (_, baked): (&Pack, &'a Character)) -> Self {
        Self { timed_by: Some(baked), ..self }
    }

    fn moments(&self) -> Vec<Moment> {
        let (def, mut all) = (self.shows.0.def(), Vec::new());
        for action in def.actions.iter().map(|it| it.name.as_str()) {
            for direction in def.directions.iter().map(|it| it.name.as_str()) {
                let mut start = Duration::ZERO;
                let clip = self.timed_by.unwrap_or(self.shows.1).clip(self.shows.0, action);
                for (step, (frame, length)) in clip.unwrap().steps().enumerate() {
                    let (action, direction) = (action.to_owned(), direction.to_owned());
                    all.push(Moment { action, direction, step, frame, time: start + length / 2 });
                    start += length;
                }
            }
        }
        all.retain(|it| self.only.is_none_or(|only| only == [&it.action, &it.direction]));
        all
    }

    fn plan(&self) -> Value {
        let moments = self.moments();
        let has_directions = self.shows.0.def().directions.len() > 1;
        let entries = moments.iter().zip(0..).map(|(it, at)| {
            let [x, y] = corner(at);
            let name = animation_name(&it.action, &it.direction);
            json!({
                "animation": if has_directions { &name } else { &it.action },
                "other": if it.action == "walk" { "idle_up" } else { "walk_up" },
                "step": it.step, "time": it.time.as_secs_f64(), "feet": [x + FEET[0], y + FEET[1]],
            })
        });
        json!({
            "name": self.name, "way": self.way, "scene": format!("{}.tscn", self.scene),
            "swaps": self.swaps, "moments": entries.collect::<Value>(),
            "size": [COLUMNS * SIDE, (moments.len() as u32).div_ceil(COLUMNS) * SIDE],
            "is_transparent": self.is_transparent, "nearer": NEARER, "tint": TINT.to_string(),
        })
    }

    fn expected(&self, moment: &Moment, renderer: &mut Renderer) -> RgbaImage {
        let (pack, character) = self.shows;
        let pose = pack.pose_of(character.clip(pack, &moment.action).unwrap(), &moment.direction);
        let (pose, mut frame) = (pose.unwrap().with_frame(moment.frame), Frame::new());
        frame.begin(View::new(SIDE, SIDE));
        frame.set_background(BACKGROUND);
        let figures = if self.way == "sorted_by_y" { &[[0, 0], NEARER][..] } else { &[[0, 0]] };
        for [x, y] in figures {
            let mut placement = Placement::at([FEET[0] as i32 + x, FEET[1] as i32 + y]);
            if self.way == "tinted" {
                placement = placement.with_effects(Effects::NONE.with_tint(TINT));
            }
            let mut own = Layers::new();
            character.layers(pack, &pose, &mut own);
            let shown = own.iter().filter(|it| !it.is_ground() || self.swaps["shadow"] != false);
            frame.push(pack, placement, |layers| layers.extend(shown.copied()));
        }
        let mut image = spritedoll_kernels::Image::new(SIDE, SIDE);
        renderer.draw(&frame, &mut image.surface()).unwrap();
        let mut image = RgbaImage::from_raw(SIDE, SIDE, image.to_rgba()).unwrap();
        if self.way == "with_a_material" {
            image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        image
    }
}

fn corner(at: u32) -> [u32; 2] {
    [at % COLUMNS * SIDE, at / COLUMNS * SIDE]
}

/// A transparent viewport's pixels, which are premultiplied, over the background.
fn put_on_background(screen: &mut RgbaImage) {
    let [_, behind @ ..] = BACKGROUND.to_hex().to_be_bytes();
    for pixel in screen.pixels_mut() {
        let clear = u32::from(255 - std::mem::replace(&mut pixel[3], 255));
        for (own, behind) in pixel.0.iter_mut().zip(behind) {
            *own = own.saturating_add(((u32::from(behind) * clear + 127) / 255) as u8);
        }
    }
}

fn assert_drawn(game: &Game, cases: &[Case<'_>]) {
    let plans = Value::from_iter(cases.iter().map(Case::plan));
    let plan = json!({ "background": BACKGROUND.to_string(), "cases": plans });
    game.desk.write("game/plan.json", plan.to_string());
    game.desk.write("game/draw.gd", include_str!("draw.gd"));
    game.run("--import");
    let (mut renderer, mut is_right) = (Renderer::new(), true);
    for method in RENDERERS {
        if !game.draw(method, "--script draw.gd") {
            return;
        }
        for case in cases {
            let mut screen = game.desk.picture(&format!("game/{method} {}.png", case.name));
            put_on_background(&mut screen);
            let differences = Vec::from_iter(case.moments().iter().zip(0..).map(|(moment, at)| {
                let [x, y] = corner(at);
                let expected = case.expected(moment, &mut renderer);
                difference(&crop(&screen, [x, y, SIDE, SIDE]), &expected)
            }));
            // Godot rounds in its own way wherever it blends.
            let wrong = differences.iter().filter(|&&it| it > 2).count();
            let (count, most) = (differences.len(), differences.iter().max().unwrap());
            println!(
                "{method}, {}: {wrong} of {count} frames differ; at most by {most}",
                case.name
            );
            is_right &= wrong == 0;
        }
    }
    assert!(is_right, "some frames differ, as listed above");
}

#[test]
fn godot_4_draws_every_frame_as_we_do_however_it_is_played_or_swapped() {
    let Some(game) = Game::new() else { return };
    let (town, art) = (game.pack("town"), game.pack("art"));
    let layers = "--layout layers --template squire";
    game.bake("whole", "--template squire");
    game.bake("squire", layers);
    game.bake("scout", "--layout layers --template scout --wear cape");
    game.bake("unarmed", &format!("{layers} --bare weapon --bare offhand --bare cape"));
    game.bake("herald", &format!("{layers} --wear staff --wear lantern"));
    game.bake("shaded", &format!("{layers} --wear shade --wear gloom"));
    game.bake("walker", &format!("{layers} --wear helmet --action walk"));
    copy_folder(&Desk::of_input("godot-released").path(""), &game.desk.path("game"));
    assert_eq!(game.bake("parts", layers), "");
    game.desk.ok("bake art --for godot4 --layout layers -o game/block.png");

    let squire = dressed(&town, "squire", &[]);
    let scout = dressed(&town, "scout", &["cape"]);
    let herald = dressed(&town, "squire", &["staff", "lantern"]);
    let shaded = dressed(&town, "squire", &["shade", "gloom"]);
    let without = |character: &Character, slot: &str| {
        let mut character = character.clone();
        character.take_off(&town, slot).unwrap();
        character
    };
    let (stripped, plain) = (without(&without(&shaded, "cape"), "torso"), Character::new());
    let unarmed = without(&squire, "weapon");
    let [squire, scout, herald, shaded, stripped, unarmed] =
        [&squire, &scout, &herald, &shaded, &stripped, &unarmed].map(|it| (&town, it));
    let arms = |of: &str| {
        let file = |slot| format!("{of}-{slot}.tres");
        json!({ "weapon": file("weapon"), "offhand": file("offhand"), "cape": file("cape") })
    };
    let shades = json!({ "shade": "shaded-shade.tres", "gloom-glow": "shaded-gloom-glow.tres" });
    let [paused, playing] = ["swapped_while_paused", "swapped_while_playing"];
    let cases = [
        Case::new("whole", "whole", "whole", squire),
        Case::new("squire", "forwards", "squire", squire),
        Case::new("scout", "forwards", "scout", scout),
        Case::new("items of several layers", "forwards", "herald", herald),
        Case::new("baked over a y-sorted scene", "sorted_by_y", "parts", squire),
        Case::new("its material", "with_a_material", "parts", squire),
        Case::new("backwards", "backwards", "squire", squire),
        Case::new("blended", "blended", "squire", squire),
        Case::new("tree", "faded_in_a_tree", "squire", squire),
        Case::new("y-sort", "sorted_by_y", "squire", squire),
        Case::new("material", "with_a_material", "squire", squire),
        Case::new("into empty slots", paused, "unarmed", squire).swapping(arms("squire")),
        Case::new("to more layers", playing, "squire", herald)
            .swapping(arms("herald"))
            .timed_by(squire),
        Case::new("early", "swapped_before_it_is_added", "unarmed", herald)
            .swapping(arms("herald"))
            .timed_by(squire),
        Case::new("to fewer layers", paused, "herald", squire)
            .swapping(arms("squire"))
            .timed_by(herald),
        Case::new("emptied", paused, "herald", unarmed)
            .swapping(json!({ "weapon": null, "offhand": "squire-offhand.tres" }))
            .timed_by(herald),
        Case::new("from a bake that thrusts", paused, "squire", squire)
            .swapping(json!({ "body": "herald-body.tres" })),
        Case {
            only: Some(["attack", "left"]),
            ..Case::new("lacking the action", playing, "squire", squire)
                .swapping(json!({ "hat": "walker-hat.tres" }))
        },
        Case::new("made by hand", "with_hair_made_by_hand", "squire", squire),
        Case::new("multiply", "forwards", "shaded", shaded),
        Case::new("multiply swapped in", paused, "squire", shaded).swapping(shades),
        Case::new("multiply swapped out", paused, "shaded", squire)
            .swapping(json!({ "shade": "squire-cape.tres", "cape": null, "gloom-glow": false })),
        Case::new("multiply hidden", paused, "shaded", squire)
            .swapping(json!({ "shade": false, "gloom-glow": false })),
        Case::new("multiply over less", paused, "shaded", stripped)
            .swapping(json!({ "cape": null, "torso": false })),
        Case {
            is_transparent: true,
            ..Case::new("multiply on nothing", "forwards", "shaded", shaded)
        },
        // Our effects leave a shadow alone, and Godot's do not.
        Case::new("multiply tinted", "tinted", "shaded", shaded)
            .swapping(json!({ "shadow": false })),
        Case::new("multiply alone", "forwards", "block", (&art, &plain)),
    ];
    assert_drawn(&game, &cases);
}
