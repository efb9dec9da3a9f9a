//! Learning moves, and what the pack draws afterwards.

#[path = "../../../../tests/support/folder.rs"]
mod folder;
#[path = "../../../../tests/support/hats.rs"]
mod hats;
mod real_art;

use folder::Folder as Desk;
use hats::*;
use image::RgbaImage;
use spritedoll_bake::Baker;
use spritedoll_fill::{Fill, fill};
use spritedoll_model::{Pack, PackError};
use spritedoll_pack::Loader;
use spritedoll_resolve::Character;

/// The pack is in the folder `w`.
impl Desk {
    fn with_hats() -> Self {
        let desk = Self::new();
        draw_hats(&desk);
        desk
    }

    fn loader(&self) -> Loader {
        Loader::new(self.path("w"))
    }

    #[track_caller]
    fn fill(&self) -> Fill {
        let fill = fill(&self.loader(), Fill::THRESHOLD, |_, _| {}).unwrap();
        fill.files().iter().for_each(|(name, text)| self.write(&format!("w/{name}"), text));
        fill
    }

    fn baked(&self, item: &str, actions: &[&str]) -> RgbaImage {
        self.baked_on(&[], item, actions)
    }

    fn baked_on(&self, body: &[(&str, &str)], item: &str, actions: &[&str]) -> RgbaImage {
        let (pack, mut character) = (self.loader().load().unwrap(), Character::new());
        body.iter().for_each(|&(name, value)| _ = character.set_trait(&pack, name, value).unwrap());
        character.wear(&pack, item).unwrap();
        let sheet =
            Baker::new(&pack).with_actions(actions.iter().copied()).grid(&character).unwrap();
        self.write("baked.png", sheet.png().unwrap());
        self.picture("baked.png")
    }
}

#[track_caller]
fn assert_says(error: PackError, words: &[&str]) {
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?}: {error}");
}

#[test]
fn moves_follow_edits_and_new_items_and_give_way_to_real_art() {
    let desk = Desk::with_hats();
    desk.fill();
    desk.save("w/hats/fez/idle.png", &sheet(9, &[IDLE; 2]));
    assert_eq!(desk.baked("fez", &["run"]), sheet(9, &[RUN; 2]));
    desk.save("w/hats/crown/idle.png", &sheet(7, &[&IDLE[..1]; 2]));
    assert_eq!(desk.baked("crown", &[]), sheet(7, &[IDLE, IDLE, RUN, RUN]));
    desk.save("w/hats/fez/run.png", &sheet(4, &[RUN; 2]));
    assert_eq!(desk.baked("fez", &["run"]), sheet(4, &[RUN; 2]));
    desk.write("w/pack.toml", desk.text("w/pack.toml") + "[items]\ncrown.gaps = 'run'\n");
    assert!(desk.baked("crown", &["run"]).pixels().all(|pixel| pixel[3] == 0));
}

#[test]
fn blank_rows_in_a_sheet_of_all_actions_are_filled_until_they_are_drawn() {
    let desk = Desk::new();
    desk.write(
        "w/pack.toml",
        MANIFEST.split("body =").next().unwrap().to_owned() + "hat = '{item}.png'",
    );
    let whole = |style| sheet(style, &[IDLE, IDLE, RUN, RUN]);
    desk.save("w/cap.png", &whole(1));
    desk.save("w/fez.png", &sheet(3, &[IDLE, IDLE, &[], &[[9, 9]; 3]]));
    let fill = desk.fill();
    assert!(fill.filled()[0].1.to_string().contains("the only item that has it"));
    assert_eq!(desk.baked("fez", &[]), whole(3));
    let exported = &fill.sheets().unwrap()[0];
    assert_eq!((exported.path.as_str(), &exported.rgba), ("fez.png", whole(3).as_raw()));
    desk.save("w/new.png", &sheet(5, &[&IDLE[..1], &IDLE[..1], &[], &[[9, 9]; 3]]));
    assert_eq!(desk.baked("new", &[]), whole(5));
    let drawn = sheet(3, &[IDLE, IDLE, &[[0, 0]; 3], &[[0, 0]; 3]]);
    desk.save("w/fez.png", &drawn);
    assert_eq!(desk.baked("fez", &[]), drawn);
}

#[test]
fn each_body_has_its_own_moves_and_mirrors_follow() {
    let desk = Desk::new();
    desk.write(
        "w/pack.toml",
        "format = 1\r\ncell = 8\r\ndirections = { right = {}, left.mirror = 'right' }\r\n\
         traits.size = ['tall', 'short']\r\nactions = { idle = 2, run = 3 }\r\n\
         slots.hat = '{size}/{item}-{action}.png'\r\n",
    );
    let stooping: &[[u32; 2]] = &[[0, 4], [1, 5], [2, 6]];
    for (size, run) in [("tall", RUN), ("short", stooping)] {
        desk.save(&format!("w/{size}/cap-idle.png"), &sheet(1, &[IDLE]));
        desk.save(&format!("w/{size}/cap-run.png"), &sheet(1, &[run]));
        desk.save(&format!("w/{size}/fez-idle.png"), &sheet(1, &[IDLE]));
    }
    desk.fill();
    assert!(desk.text("w/pack.toml").ends_with("\r\nmoves = \"moves.toml\"\r\n"));
    for size in ["tall", "short"] {
        let [filled, drawn] = ["fez", "cap"].map(|it| desk.baked_on(&[("size", size)], it, &[]));
        assert_eq!(filled, drawn, "{size}");
    }
}

#[test]
fn wrong_moves_are_refused_with_file_line_and_remedy() {
    let desk = Desk::with_hats();
    desk.fill();
    let moves = |entry: &str| {
        desk.write(
            "w/moves.toml",
            format!("format = 1\n[[moves]]\nslot = 'hat'\naction = 'run'\n{entry}\n"),
        );
    };
    for (entry, words) in [
        (
            "frames.up = [['idle', 2, 0, 0]]",
            ["action \"idle\" has no frame 2 facing up", "use frames 0 to 1"],
        ),
        ("frames.up = [['idle', -1, 0, 0]]", ["has no frame -1", "use frames 0 to 1"]),
        (
            "frames.up = [[], [], [], ['idle', 0, 0, 0]]",
            ["action \"run\" has no frame 3", "0 to 2"],
        ),
        ("frames.up = [['idel', 0, 0, 0]]", ["unknown action \"idel\"", "\"idle\""]),
        (
            "frames.up = [['idle', 'west', 0, 0, 0]]",
            ["unknown direction \"west\"", "`spritedoll fill`"],
        ),
        ("frames.up = [[0, 'idle', 0, 0]]", ["a move cannot be", "frame, right, down"]),
        ("when.size = 'tall'", ["unknown trait \"size\"", "`spritedoll fill`"]),
    ] {
        moves(entry);
        assert_says(desk.loader().load().unwrap_err(), &["w/moves.toml:5", words[0], words[1]]);
    }
    std::fs::remove_file(desk.path("w/moves.toml")).unwrap();
    assert_says(
        desk.loader().load().unwrap_err(),
        &["w/pack.toml:5", "moves.toml", "`spritedoll fill`"],
    );
    desk.fill();
    desk.loader().load().unwrap();
    desk.write("w/pack.toml", MANIFEST.replacen('\n', "\nmoves = '../moves.toml'\n", 1));
    let refusal = |loader: Loader| fill(&loader, Fill::THRESHOLD, |_, _| {}).unwrap_err();
    assert_says(refusal(desk.loader()), &["will not replace"]);
    desk.write("art.sdoll", "");
    assert_says(refusal(Loader::new(desk.path("art.sdoll"))), &["only a manifest"]);
}

#[test]
fn moves_written_by_hand_are_kept_and_come_first() {
    let desk = Desk::with_hats();
    desk.fill();
    let edited = desk.text("w/moves.toml").replace("[1, -1]", "[0, 0]");
    assert_ne!(edited, desk.text("w/moves.toml"));
    desk.write("w/moves.toml", &edited);
    for _ in 0..2 {
        desk.fill();
        assert_eq!(desk.text("w/moves.toml"), edited);
        assert!(desk.text("w/pack.toml").contains("moves = [\"moves.toml\", \"moves-2.toml\"]"));
        assert_eq!(desk.baked("fez", &["run"]), sheet(3, &[&[IDLE[0], RUN[1], RUN[2]][..]; 2]));
    }

    let stale = edited.replace("\"idle\"", "\"stand\"");
    desk.write("w/moves.toml", &stale);
    desk.fill();
    assert_eq!(desk.text("w/moves.toml.bak"), stale);
    assert_eq!(desk.baked("fez", &["run"]), sheet(3, &[RUN; 2]));
}

#[test]
fn its_own_file_is_replaced_when_the_art_changes_whatever_its_line_endings() {
    let desk = Desk::with_hats();
    desk.fill();
    desk.write("w/moves.toml", desk.text("w/moves.toml").replace('\n', "\r\n"));
    let lower: &[[u32; 2]] = &[[3, 4], [4, 5], [1, 3]];
    desk.save("w/hats/cap/run.png", &sheet(1, &[lower; 2]));
    desk.save("w/hats/hood/run.png", &sheet(2, &[lower; 2]));
    assert_eq!(Vec::from_iter(desk.fill().files().iter().map(|it| &it.0)), ["moves.toml"]);
    assert_eq!(desk.baked("fez", &["run"]), sheet(3, &[lower; 2]));
}

#[test]
fn the_pack_loads_afterwards_whatever_form_its_keys_had() {
    let rest = MANIFEST.strip_prefix("format = 1\n").unwrap();
    for start in [
        "format = 1\nmoves = []\n",
        "format = 1\nmoves = [\n  # none yet\n]\n",
        "'moves' = ['mine.toml', # mine\n]\nformat = 1\n",
        "\u{feff}\"format\" = 1 # one\r\nmoves = '''mine.toml'''\r\n",
        "name = \"\"\"\nformat = 1\n\"\"\"\n\tformat=0x1 # hex\n",
    ] {
        let desk = Desk::with_hats();
        desk.write("w/mine.toml", "format = 1");
        desk.write("w/pack.toml", format!("{start}{rest}"));
        desk.fill();
        assert_eq!(desk.baked("fez", &["run"]), sheet(3, &[RUN; 2]), "{start}");
        let manifest = desk.text("w/pack.toml");
        assert!(rest.lines().all(|line| manifest.contains(line)), "{manifest}");
        assert_eq!(manifest.matches('#').count(), start.matches('#').count(), "{manifest}");
        assert_eq!(desk.text("w/mine.toml"), "format = 1");
    }
}
