//! Facts that data beside the art states, or that a tool's way of naming files does.

mod documents;
mod lpc;

use image::imageops::replace;
use serde_json::json;
use spritedoll_model::def::Action;

use super::*;

const RED: [u32; 3] = RAMPS[0].1;
const BLUE: [u32; 3] = RAMPS[1].1;

/// Pictures of one size, so many to a row.
fn tiled(pictures: &[RgbaImage], columns: u32) -> RgbaImage {
    let (width, height) = pictures[0].dimensions();
    let rows = (pictures.len() as u32).div_ceil(columns);
    let mut all = RgbaImage::new(width * columns, height * rows);
    for (picture, at) in pictures.iter().zip(0..) {
        replace(&mut all, picture, (at % columns * width).into(), (at / columns * height).into());
    }
    all
}

fn pose(part: Part, ramp: [u32; 3], way: &str, frame: u32) -> RgbaImage {
    sheet(part, ramp, &[way], frame..frame + 1)
}

/// Writes a guess whose images are not all drawn whole, and proves that its pack is clean.
#[track_caller]
fn guessed(desk: &Desk) -> (Guess, Pack) {
    let guess = guess(&desk.loader(), &options(), |_, _| {}).unwrap();
    desk.write("w/pack.toml", guess.manifest());
    guess.data_files().iter().for_each(|(name, text)| desk.write(&format!("w/{name}"), text));
    let report = desk.check();
    assert!(report.problems().is_empty(), "{:#?}\n{}", report.problems(), guess.manifest());
    (guess, report.pack().unwrap().clone())
}

#[track_caller]
fn reason<'a>(guess: &'a Guess, file: &str) -> &'a str {
    let ImageUse::Skipped(reason) = fate(guess, file) else { panic!("{file} is shown") };
    reason
}

#[track_caller]
fn look<'a>(guess: &'a Guess, file: &str) -> &'a Look {
    let fate = fate(guess, file);
    let ImageUse::Shown(look) = fate else { panic!("{file}: {fate:?}") };
    look
}

fn slots(pack: &Pack) -> Vec<&str> {
    names(pack.def().slots.iter().map(|slot| &slot.name))
}

fn sorted_items(pack: &Pack) -> Vec<&str> {
    let mut all = items(pack);
    all.sort_unstable();
    all
}

#[track_caller]
fn action<'a>(pack: &'a Pack, name: &str) -> &'a Action {
    pack.def().actions.iter().find(|it| it.name == name).unwrap()
}

/// Proves that an item, perhaps written as `item=dye`, shows just these frames in one pose.
#[track_caller]
fn shows(pack: &Pack, item: &str, [action, way]: [&str; 2], wanted: &RgbaImage) {
    let mut baker = Baker::new(pack).with_actions([action]).with_directions([way]);
    let layers = baker.layers(&wearing(pack, &[item])).unwrap();
    let name = item.split('=').next().unwrap();
    let own = &layers.iter().find(|it| it.item == name).unwrap().sheet;
    let cell = [own.cell().width, own.cell().height];
    let pixels = wanted.as_chunks().0.iter().map(|&it| u32::from_be_bytes(it).rotate_right(8));
    let wanted = frames(wanted.width(), &Vec::from_iter(pixels), CELL);
    assert!(
        frames(own.image().width(), own.image().pixels(), cell) == wanted,
        "{item} {action} {way}"
    );
}

const RSI: [&str; 8] =
    ["down", "up", "right", "left", "down-right", "down-left", "up-right", "up-left"];

/// Each state is its name, what it shows, and its numbers of directions and of frames.
fn rsi(desk: &Desk, folder: &str, ramp: [u32; 3], states: &[(&str, Part, usize, u32)]) {
    let listed = states.iter().map(|&(name, part, ways, frames)| {
        // A later frame has another colour, so that it can be told from the first.
        let own = |way| (0..frames).map(move |at| pose(part, if at == 0 { ramp } else { BLUE }, way, 0));
        let cells = Vec::from_iter(RSI[..ways].iter().copied().flat_map(own));
        let columns = (cells.len() as f64).sqrt().ceil() as u32;
        desk.draw(&format!("{folder}/{name}.png"), &tiled(&cells, columns));
        json!({ "name": name, "directions": ways, "delays": vec![vec![0.1; frames as usize]; ways] })
    });
    let meta = json!({ "size": { "x": 24, "y": 32 }, "states": Vec::from_iter(listed) });
    desk.write(&format!("w/{folder}/meta.json"), meta.to_string());
}

fn station(ways: usize) -> Desk {
    let desk = Desk::new();
    rsi(&desk, "Mobs/body.rsi", FAIR, &[("full", Part::Body, ways, 1)]);
    let shirt = [("equipped-INNERCLOTHING", Part::Shirt(8), ways, 1)];
    rsi(&desk, "Uniforms/overall.rsi", RED, &shirt);
    rsi(&desk, "Hats/cap.rsi", RED, &[("equipped-HELMET", Part::Hat, ways, 1)]);
    desk
}

#[test]
fn rsi_states_face_as_the_format_says_in_four_or_eight_directions() {
    for ways in [4, 8] {
        let desk = station(ways);
        let (guess, pack) = desk.init();
        assert_eq!((guess.cell(), guess.rows()), (Some(CELL), &RSI.map(String::from)[..ways]));
        assert_eq!(slots(&pack), ["body", "innerclothing", "helmet"]);
        for way in &RSI[..ways] {
            shows(&pack, "cap", ["idle", way], &pose(Part::Hat, RED, way, 0));
        }
    }
}

#[test]
fn an_animated_rsi_state_shows_its_first_frame_in_each_direction() {
    let desk = station(4);
    rsi(&desk, "Hats/beacon.rsi", RED, &[("equipped-HELMET", Part::Hair(2), 4, 3)]);
    let guess = guess(&desk.loader(), &options(), |_, _| {}).unwrap();
    let pack = guess.loader(&desk.loader(), desk.path("w/pack.toml")).load().unwrap();
    assert!(says(&guess, "first frame: Hats/beacon.rsi/equipped-HELMET.png"));
    for way in &RSI[..4] {
        shows(&pack, "beacon", ["idle", way], &pose(Part::Hair(2), RED, way, 0));
    }
}

#[test]
fn rsi_icons_things_in_hand_and_art_for_other_species_are_left_out_with_reasons() {
    let desk = station(4);
    let states =
        [("equipped-HELMET", 4), ("icon", 1), ("inhand-left", 4), ("equipped-HELMET-vox", 4)];
    rsi(&desk, "Hats/cap.rsi", RED, &states.map(|(name, ways)| (name, Part::Hat, ways, 1)));
    desk.draw("Hats/cap.rsi/old.png", &pose(Part::Hat, RED, "down", 0));
    let (guess, pack) = desk.init();
    let why = |state: &str| reason(&guess, &format!("Hats/cap.rsi/{state}.png"));
    assert!(why("icon").contains("icon") && why("inhand-left").contains("hand"));
    assert!(why("equipped-HELMET-vox").contains("species") && why("old").contains("not list"));
    assert_eq!(items(&pack).len(), 3);
}

#[test]
fn an_rsi_meta_may_have_a_byte_order_mark_and_a_broken_one_is_named() {
    let desk = station(4);
    let cap = "w/Hats/cap.rsi/meta.json";
    desk.write(cap, format!("\u{feff}{}", desk.text(cap)));
    let no_size = r#"{ "size": { "x": 0, "y": 32 }, "states": [] }"#;
    for (name, meta) in [("torn", "{ \"size\": "), ("flat", no_size)] {
        rsi(&desk, &format!("Hats/{name}.rsi"), BLUE, &[("equipped-HELMET", Part::Hair(1), 4, 1)]);
        desk.write(&format!("w/Hats/{name}.rsi/meta.json"), meta);
    }
    let guess = guess(&desk.loader(), &options(), |_, _| {}).unwrap();
    let is_doubted =
        |name| guess.doubts().iter().any(|it| it.contains(&format!("{name}.rsi/meta.json")));
    assert_eq!(["torn", "flat", "cap"].map(is_doubted), [true, true, false]);
    assert_eq!(look(&guess, "Hats/cap.rsi/equipped-HELMET.png").item, "cap");
}

#[test]
fn a_gamemaker_strip_has_the_frames_that_its_name_says() {
    let desk = Desk::new();
    let all =
        [("body/base", Part::Body), ("hair/bob", Part::Hair(4)), ("shirt/tee", Part::Shirt(6))];
    for (name, part) in all {
        for (action, frames) in [("idle", 2), ("walk", 6)] {
            let strip =
                sheet(part, if name == "body/base" { FAIR } else { RED }, &["right"], 0..frames);
            desk.draw(&format!("{name}_{action}_strip{frames}.png"), &strip);
        }
    }
    let (guess, pack) = desk.init();
    assert_eq!((guess.cell(), sorted_items(&pack)), (Some(CELL), vec!["base", "bob", "tee"]));
    assert_eq!(["idle", "walk"].map(|it| action(&pack, it).frames.len()), [2, 6]);
}

#[test]
fn an_rpg_maker_sheet_is_eight_people_unless_its_name_starts_with_a_dollar() {
    let person = |at: u32| sheet(Part::Body, FAIR.map(|it| it - 0x0B0907 * at), &USUAL, 0..3);
    let desk = Desk::new();
    desk.draw("Actor1.png", &tiled(&Vec::from_iter((0..8).map(person)), 4));
    desk.draw("$Mayor.png", &person(8));
    let (guess, pack) = guessed(&desk);
    assert_eq!((guess.cell(), guess.rows()), (Some(CELL), &USUAL.map(String::from)[..]));
    assert_eq!(items(&pack).len(), 9, "{}", guess.manifest());
    let sixth = sheet(Part::Body, FAIR.map(|it| it - 0x0B0907 * 5), &["left"], 0..3);
    shows(&pack, "Actor1 6", ["walk", "left"], &sixth);
    assert!(look(&guess, "$Mayor.png").item.contains("Mayor"));
}

#[test]
fn companions_are_never_items_but_the_third_of_a_lettered_series_is() {
    let desk = Desk::new();
    desk.draw("body/base.png", &walk(Part::Body, FAIR));
    desk.draw("hat/cap.png", &walk(Part::Hat, RED));
    desk.draw("hat/cap_n.png", &walk(Part::Hat, [0x8080FF; 3]));
    desk.draw("hat/cap_c.png", &walk(Part::Hat, [0xFF0000; 3]));
    for (name, length) in [("hair", 8), ("hair_b", 5), ("hair_c", 2)] {
        desk.draw(&format!("hair/{name}.png"), &walk(Part::Hair(length), RED));
    }
    let (guess, pack) = desk.init();
    assert!(reason(&guess, "hat/cap_n.png").contains("normal map"));
    assert!(reason(&guess, "hat/cap_c.png").contains("dye mask"));
    assert_eq!(sorted_items(&pack), ["base", "cap", "hair", "hair_b", "hair_c"]);
}

#[test]
fn numbered_folders_are_slots_in_the_order_of_their_numbers() {
    let desk = Desk::new();
    desk.draw("1-body/base.png", &walk(Part::Body, FAIR));
    desk.draw("2-hat/cap.png", &walk(Part::Hat, RED));
    desk.draw("9-hair/bob.png", &walk(Part::Hair(4), BLUE));
    desk.draw("10-shirt/tee.png", &walk(Part::Shirt(6), RED));
    assert_eq!(slots(&desk.init().1), ["body", "hat", "hair", "shirt"]);
}
