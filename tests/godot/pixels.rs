//! What Godot draws, against what `bake` gives.

use image::{Rgb, RgbImage, RgbaImage};
use serde_json::{Value, json};
use spritedoll::bake::Baker;
use spritedoll::pack::Loader;
use spritedoll::{Character, Outline, Pack, bundle, save};
use spritedoll_testkit::{RENDERERS, repository, shared_art};

use crate::cases::{assert_gives, cases};
use crate::project::Project;

/// The grey behind the dolls, and how much their own `modulate` and their parent's fades them. Black
/// and white together show both a pixel's colour and its alpha.
const TAKES: [(u8, f64, f64); 5] =
    [(0, 1.0, 1.0), (255, 1.0, 1.0), (0, 0.5, 1.0), (255, 1.0, 0.5), (128, 0.8, 0.3)];

struct Look {
    pack: (&'static str, Pack),
    character: Character,
    mount: Option<&'static str>,
    is_outlined: bool,
}

/// 24 of the town, and then other kinds of art: marked outlines, a multiplied layer and soft edges.
fn looks(project: &Project) -> Vec<Look> {
    let (town, mut looks) = (project.pack("town"), Vec::new());
    for seed in 0..24 {
        let template = ["guard", "mage", "farmer", "squire", "scout"].get(seed as usize % 8);
        let start = template.map(|it| Character::from_template(&town, *it).unwrap());
        let mut character = start.unwrap_or_default().randomized(&town, seed);
        if seed % 6 == 5 {
            character.set_trait(&town, "species", "dwarf").unwrap();
            character.dye(&town, "hair", "#3FA7D6").unwrap();
            character
                .state_mut()
                .wear
                .retain(|name, _| !["ears", "tail", "fox-body"].contains(&name.as_str()));
        }
        let pack = (if seed % 2 == 0 { "town/pack.toml" } else { "town.sdoll" }, town.clone());
        let mount = (seed % 7 == 3).then_some("horse");
        looks.push(Look { pack, character, mount, is_outlined: seed % 9 == 4 });
    }
    let (examples, inputs) = ("examples/packs", "crates/spritedoll-cli/tests/inputs");
    let own = |folder: &str, name: &str| Loader::new(repository().join(folder).join(name));
    let theirs = |name| Some(own(examples, name).with_art(shared_art(name)?));
    for (file, loader) in [
        ("bruiser.sdoll", Some(own(examples, "bruiser"))),
        ("multiply.sdoll", Some(own(inputs, "godot-layers-multiply/art"))),
        ("classic.sdoll", theirs("lpc-classic")),
        ("revised.sdoll", theirs("lpc-revised")),
    ] {
        let Some(pack) = loader.map(|loader| loader.load().unwrap()) else { continue };
        project.write(file, bundle::write(&pack).unwrap());
        let (character, is_outlined) = (Character::random(&pack, 3), file == "bruiser.sdoll");
        looks.push(Look { pack: (file, pack), character, mount: None, is_outlined });
    }
    looks
}

/// A look's grid, and the shot that puts a doll on each of its cells.
fn baked(look: &Look, name: usize) -> (RgbaImage, Value) {
    let (path, pack) = &look.pack;
    let mount = look.mount.map(|it| Character::from_template(pack, it).unwrap());
    let baker = Baker::new(pack).with_mount(mount);
    let sheet =
        baker.with_outline(look.is_outlined.then_some(Outline::BLACK)).grid(&look.character);
    let (sheet, mut poses) = (sheet.unwrap(), Vec::new());
    let (data, cell) = (serde_json::from_str::<Value>(&sheet.json("")).unwrap(), sheet.cell());
    let rows = pack.def().actions.iter().flat_map(|action| {
        let clip = look.character.clip(pack, &action.name).unwrap();
        pack.directions_of(clip).map(move |direction| (&action.name, direction))
    });
    for ((y, (action, direction)), tag) in
        (0..).zip(rows).zip(data["meta"]["frameTags"].as_array().unwrap())
    {
        for frame in 0..=(tag["to"].as_i64().unwrap() - tag["from"].as_i64().unwrap()) as i32 {
            let at = [frame * cell.width as i32 - cell.x, y * cell.height as i32 - cell.y];
            poses.push(
                json!({ "action": action, "direction": direction, "frame": frame, "at": at }),
            );
        }
    }
    let takes = TAKES.iter().enumerate().map(|(at, (grey, own, parent))| {
        let ground = format!("{grey:02x}").repeat(3);
        json!({ "file": format!("{name}-{at}"), "ground": ground, "own": own, "parent": parent })
    });
    let (width, height) = (sheet.image().width(), sheet.image().height());
    let shot = json!({
        "name": name.to_string(), "pack": format!("res://{path}"), "size": [width, height],
        "save": save::to_json(pack, &look.character), "mount": look.mount, "outlined": look.is_outlined,
        "poses": poses, "takes": Value::from_iter(takes),
    });
    (RgbaImage::from_raw(width, height, sheet.image().to_rgba()).unwrap(), shot)
}

/// Has Godot draw the shots, and gives what it reported in each; `None` with no display.
fn capture(project: &Project, renderer: &str, shots: &[Value]) -> Option<Value> {
    _ = std::fs::remove_dir_all(project.folder.join("shots"));
    project.write("shots/.gdignore", "");
    project.write("plan.json", Value::from(shots).to_string());
    project
        .on_screen(renderer, "--resolution 64x64 --script capture.gd")?
        .assert_quiet_after("captured");
    serde_json::from_slice(&project.read("shots/errors.json")).ok()
}

fn shot(project: &Project, file: &str) -> RgbImage {
    image::open(project.folder.join(format!("shots/{file}.png"))).unwrap().into_rgb8()
}

#[test]
fn every_action_and_direction_equals_the_bake_and_fades_as_one_picture() {
    let Some(project) = Project::of_tests() else { return };
    let looks = looks(&project);
    let (bakes, shots): (Vec<_>, Vec<_>) =
        looks.iter().zip(0..).map(|(it, at)| baked(it, at)).unzip();
    for renderer in RENDERERS {
        let Some(errors) = capture(&project, renderer, &shots) else { return };
        let mut worst = 0.0f64;
        for (name, bake) in bakes.iter().enumerate() {
            assert_eq!(errors[name.to_string()], "", "look {name}");
            assert!(bake.pixels().any(|pixel| pixel[3] == 255), "look {name} is blank");
            for (take, (grey, own, parent)) in TAKES.into_iter().enumerate() {
                let drawn = shot(&project, &format!("{name}-{take}"));
                assert_eq!(drawn.dimensions(), bake.dimensions());
                for ((x, y, found), baked) in drawn.enumerate_pixels().zip(bake.pixels()) {
                    let alpha = f64::from(baked[3]) / 255.0 * own * parent;
                    let wanted =
                        |at: usize| f64::from(baked[at]) * alpha + f64::from(grey) * (1.0 - alpha);
                    worst = (0..3)
                        .map(|at| (wanted(at) - f64::from(found[at])).abs())
                        .fold(worst, f64::max);
                    assert!(
                        worst <= 2.0,
                        "{renderer}, look {name}, take {take}, at {x},{y}: {found:?} for {baked:?}"
                    );
                }
            }
        }
        println!("{renderer}: {} looks differ by {worst:.2} at most", bakes.len());
    }
}

#[test]
fn godot_gives_what_every_binding_does() {
    const SIDE: i32 = 16;
    const GROUND: Rgb<u8> = Rgb([0x12, 0x34, 0x56]);
    let Some(project) = Project::of_tests() else { return };
    let shots = cases().into_iter().enumerate().map(|(at, case)| {
        let (direction, frame) = (&case["direction"], &case["frame"]);
        let pose =
            json!({ "action": "walk", "direction": direction, "frame": frame, "at": [8, 8] });
        let take = json!({ "file": at.to_string(), "ground": "123456", "own": 1, "parent": 1 });
        json!({
            "name": at.to_string(), "pack": "res://bindings/pack.toml", "size": [SIDE, SIDE],
            "dress": case["character"], "mount": case["mount"], "poses": [pose], "takes": [take],
            "expression": case["expression"],
        })
    });
    let Some(errors) = capture(&project, RENDERERS[0], &Vec::from_iter(shots)) else { return };
    for (at, case) in cases().iter().enumerate() {
        let drawn = shot(&project, &at.to_string());
        let rgba =
            drawn.pixels().flat_map(|it| [it[0], it[1], it[2], 255 * u8::from(*it != GROUND)]);
        let said = errors[at.to_string()].as_str().unwrap().to_owned();
        let is_refused = case["error"].is_string() && !said.is_empty();
        assert_gives(case, if is_refused { Err(said) } else { Ok((rgba.collect(), SIDE, [8, 8])) });
    }
}
