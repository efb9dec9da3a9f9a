//! An inn, written from the manual alone against the first release, with the files that release
//! wrote. It stands for users' programs and their data, so neither may ever be edited.

use spritedoll::bundle::{Bundle, BundleError};
use spritedoll::input::{Bindings, Control, Device, Input, Player};
use spritedoll::pack::{Limits, Loader, MemoryFiles};
use spritedoll::prelude::*;
use spritedoll::{Image, WardrobeError, bake, save};
use std::fs::{read, read_to_string};
use std::time::Duration;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const TICK: Duration = Duration::from_millis(50);
const FLOOR: u32 = 0x304050;
const DEEP: u32 = 0x8A5236;
const GINGER: u32 = 0xD96A2B;
const GREEN: u32 = 0x30A040;

enum Thing {
    Guest(Box<Character>, Effects),
    Fire,
}

impl Entity for Thing {
    fn look(&self, _action: &Name) -> Look<'_> {
        match self {
            Self::Guest(who, effects) => Look::character(who).with_effects(*effects),
            Self::Fire => Look::animation("fire"),
        }
    }
}

fn path(name: &str) -> String {
    format!("{}/compat/inn/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn main() -> Outcome {
    let loose = Loader::new(path("art")).check();
    assert_eq!(loose.error_count(), 0);
    let whole = Bundle::read(read(path("inn.sdoll"))?)?;
    let split = spritedoll::pack::open(path("split/inn.sdoll"))?;
    for pack in [loose.pack().ok_or("no pack")?, whole.pack(), &split] {
        let cook = dress(pack)?;
        stroll(pack, &cook)?;
        paint(pack, &cook)?;
        remember(pack, &cook)?;
        blunder(pack, &cook)?;
    }
    refuse_bad_files()?;
    println!("the inn is open");
    Ok(())
}

fn dress(pack: &Pack) -> Outcome<Character> {
    let mut cook = Character::from_template(pack, "cook")?;
    cook.dye(pack, "skin", "deep")?;
    cook.wear(pack, "crop")?;
    assert_eq!(cook.wear_dyed(pack, "bob", "ginger")?, ["crop"]);
    cook.wear_dyed(pack, "apron", 1)?;
    cook.wear(pack, "mug")?;
    assert!(!Renderer::new().portrait(pack, &cook)?.pixels().contains(&(0xFF00_0000 | GINGER)));
    cook.take_off(pack, "hat")?;

    let portrait = Renderer::new().portrait(pack, &cook)?;
    assert_eq!([portrait.width(), portrait.height()], [16, 12]);
    assert_eq!([3, 8, 11].map(|y| portrait.get(8, y) & 0xFF_FFFF), [GINGER, DEEP, GREEN]);
    let outfit = cook.outfit(pack);
    let styles: Vec<_> = outfit.choices("hair")?.map(|item| item.name.as_str()).collect();
    assert_eq!(styles, ["bob", "crop"]);
    assert_eq!(pack.item("mug")?.properties["price"], 3);
    assert_eq!(Character::random(pack, 9), Character::random(pack, 9));
    Ok(cook)
}

/// Holds a key for two seconds, then raises the mug.
fn stroll(pack: &Pack, cook: &Character) -> Outcome {
    let bindings: Bindings<String> = serde_json::from_slice(&read(path("bindings.json"))?)?;
    let mut input = Input::new();
    input.set_bindings(Player::One, bindings);
    input.join(Player::One);
    input.press(Device::Keyboard, Control::KeyD);

    let (mut map, mut camera, mut heard) = (Map::new(), Camera::new(64, 48), Vec::new());
    let hero = map.insert("cook", Sprite::new([20.0, 40.0]));
    camera.set_bounds(Rect::new(0, 0, 200, 48));
    for tick in 0..60 {
        if tick == 40 {
            input.release(Device::Keyboard, Control::KeyD);
            input.press(Device::Keyboard, Control::Space);
        }
        input.begin_frame();
        let (player, sprite) = (input.player(Player::One), &mut map[hero]);
        let heading = Vec2::new(player.value("right".into()), 0.0);
        sprite.set_velocity(heading * 40.0);
        sprite.face_toward(heading);
        if player.pressed("greet".into()) {
            sprite.play("greet");
        } else if heading != Vec2::ZERO {
            sprite.play("walk");
        }
        map.advance(TICK, pack, |_| Some(cook));
        camera.follow([map[hero].position()], TICK);
        heard.extend(map.events().map(|(_, event)| match &event.kind {
            EventKind::Frame(name) => name.to_string(),
            EventKind::Finished => format!("{} ended", event.action),
            other => format!("{other:?}"),
        }));
        if map.events().any(|(_, event)| event.is("clink")) {
            let rim = map[hero].socket(pack, cook, "rim").ok_or("the mug has no rim")?;
            assert_eq!(rim.position, [105, 26]);
        }
    }
    assert_eq!(heard, [&["step"; 8][..], &["clink", "toast ended"]].concat());
    assert!(*map[hero].clock().action() == "idle" && *map[hero].direction(pack) == "right");
    assert!(camera.view().origin()[0] > 36 && camera.view().world_rect().contains([100, 40]));
    Ok(())
}

fn paint(pack: &Pack, cook: &Character) -> Outcome {
    let guest = |effects| Thing::Guest(cook.clone().into(), effects);
    let things = [
        guest(Effects::NONE.with_outline(Outline::new(Color::hex(0xFF00FF)))),
        guest(Effects::NONE.with_opacity(128)),
        Thing::Fire,
    ];
    let (mut map, mut frame, mut renderer) = (Map::new(), Frame::new(), Renderer::new());
    let ids = [0, 1, 2].map(|at| map.insert(at, Sprite::new([10.0 + 20.0 * at as f32, 30.0])));
    frame.set_background(Color::hex(FLOOR));
    map.advance(3 * TICK, pack, |&at| things.get(at));
    map.pull(View::new(64, 32), pack, |&at| things.get(at), &mut frame);
    let mut pixels = vec![0; 64 * 32];
    renderer.draw(&frame, &mut Surface::new(&mut pixels, 64, 32)?)?;

    let at = |x: usize, y: usize| pixels[y * 64 + x] & 0xFF_FFFF;
    assert_eq!([7, 8, 9, 19].map(|y| at(10, y)), [FLOOR, 0xFF00FF, GINGER, GREEN]);
    assert_eq!(at(30, 19), 0x307048, "half apron and half floor, with no skin showing through");
    assert_eq!(at(50, 27), 0xFF8000, "the fire's second frame");
    assert_eq!(renderer.pick(&frame, [50, 27]).map(SpriteId::from_bits), Some(ids[2]));
    assert_eq!(renderer.pick(&frame, [0, 0]), None);

    let (pose, mut alone) = (pack.pose("walk", "down")?, Image::new(16, 24));
    let mut frame = Frame::new();
    frame.begin(View::new(16, 24));
    frame.push(pack, Placement::at([8, 24]), |layers| cook.layers(pack, &pose, layers));
    renderer.draw(&frame, &mut alone.surface())?;
    let sheet = bake::Baker::new(pack).with_actions(["walk"]).grid(cook)?;
    assert_eq!(Image::from_fn(16, 24, |x, y| sheet.image().get(x as i32, y as i32)), alone);
    assert!(bake::Credits::of_characters(pack, [cook]).offenders(&["CC0-1.0"]).is_empty());
    Ok(())
}

fn remember(pack: &Pack, cook: &Character) -> Outcome {
    assert_eq!(save::from_json(&read_to_string(path("cook.json"))?)?, *cook);
    assert_eq!(save::decode(pack, &read(path("cook.wire"))?)?, *cook);
    assert_eq!(save::from_json(&save::to_json(pack, cook))?, *cook);
    save::validate(pack, cook)?;

    // A game's own save, taken 150 ms into a walk and a toast.
    let (who, sprite): (Character, Sprite) = serde_json::from_slice(&read(path("slot.json"))?)?;
    assert!(who == *cook && sprite.elevation() == 2.0 && sprite.sort_layer() == 1);
    let mut map = Map::new();
    let id = map.insert((), sprite);
    map.advance(2 * TICK, pack, |()| Some(&who));
    assert!(map.events().any(|(_, event)| event.is("clink")));
    assert!(map[id].frame() == 2 && *map[id].direction(pack) == "left");
    assert_eq!(map[id].position().round(), Vec2::new(18.0, 40.0));
    Ok(())
}

fn blunder(pack: &Pack, cook: &Character) -> Outcome {
    let mut same = cook.clone();
    let error = same.wear(pack, "mugg").err().ok_or("a typing mistake was worn")?;
    assert!(error.to_string().contains("\"mug\""));
    assert!(same.dye(pack, "skin", "green").is_err());
    assert!(matches!(same.take_off(pack, "body"), Err(WardrobeError::Required { .. })));
    assert_eq!(same, *cook);
    assert_eq!(pack.clip("wlak").err().ok_or("no error")?.nearest(), Some("walk"));

    let old =
        save::from_json(r#"{ "version": 1, "dyes": { "hair": "red" }, "wear": { "cape": {} } }"#)?;
    let written = save::to_json(pack, &old);
    assert!(old.misfits(pack).len() == 1 && written.contains("cape") && written.contains("ginger"));
    assert!(save::decode(pack, b"nonsense").is_err());
    Ok(())
}

fn refuse_bad_files() -> Outcome {
    let files = MemoryFiles::new().with("pack.toml", "format = 1\nactions.walk.fsp = 8");
    let error = Loader::from_files(files, "").load().err().ok_or("a wrong key was taken")?;
    let problem = &error.problems()[0];
    assert_eq!((problem.code, problem.line), ("unknown-key", Some(2)));

    let mut limits = Limits::default();
    limits.image_side = 32;
    let error = Loader::new(path("art")).with_limits(limits).load().err().ok_or("no limit")?;
    assert_eq!(error.problems()[0].code, "limit");
    assert!(matches!(Bundle::read("<!doctype html>"), Err(BundleError::NotABundle)));
    assert!(save::from_json(r#"{ "version": 1000 }"#).is_err());
    Ok(())
}
