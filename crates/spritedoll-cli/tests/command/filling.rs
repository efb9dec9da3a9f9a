//! `fill`, on a small wardrobe in which everything on the head follows the head.

use super::*;

const MANIFEST: &str = "format = 1\ncell = 8\ndirections = ['down', 'up']\n\
    actions = { idle = 2, run = 3 }\n[slots]\n\
    body = { files = 'body/{action}.png', required = true }\n\
    hat = 'hats/{item}/{action}.png'\nshirt = 'shirts/{item}/{action}.png'\n";

/// Where the head is on each frame.
const IDLE: &[[u32; 2]] = &[[2, 2], [2, 3]];
const RUN: &[[u32; 2]] = &[[3, 1], [4, 2], [1, 0]];

/// Rows of 8x8 cells, each with a 3x2 picture that is its own for each `style` and row.
fn sheet(style: u32, rows: &[&[[u32; 2]]]) -> RgbaImage {
    let columns = rows.iter().map(|row| row.len()).max().unwrap() as u32;
    RgbaImage::from_fn(8 * columns, 8 * rows.len() as u32, |x, y| {
        let place = rows[y as usize / 8].get(x as usize / 8);
        match place.map(|[left, top]| [(x % 8).wrapping_sub(*left), (y % 8).wrapping_sub(*top)]) {
            Some([dx @ 0..3, dy @ 0..2]) => [style * 20, y / 8 % 2 * 99, dx * 60 + dy * 9, 255],
            _ => [0; 4],
        }
        .map(|channel| channel as u8)
        .into()
    })
}

impl Desk {
    /// Two hats have both actions and a third only stands. Shirts change as they run.
    fn with_hats() -> Self {
        let desk = Self::new();
        desk.write("w/pack.toml", MANIFEST);
        desk.save("w/body/idle.png", &RgbaImage::new(16, 16));
        desk.save("w/body/run.png", &RgbaImage::new(24, 16));
        for (style, name) in (1..).zip(["cap", "hood", "fez"]) {
            desk.save(&format!("w/hats/{name}/idle.png"), &sheet(style, &[IDLE; 2]));
            desk.save(&format!("w/shirts/{name} shirt/idle.png"), &sheet(style, &[IDLE; 2]));
            if name != "fez" {
                desk.save(&format!("w/hats/{name}/run.png"), &sheet(style, &[RUN; 2]));
                desk.save(&format!("w/shirts/{name} shirt/run.png"), &sheet(style + 5, &[RUN; 2]));
            }
        }
        desk
    }

    #[track_caller]
    fn baked(&self, pack: &str, options: &str) -> RgbaImage {
        self.ok(&format!("bake {pack} {options} -o baked.png"));
        self.picture("baked.png")
    }
}

#[test]
fn a_hat_gets_the_action_that_it_lacks_and_a_shirt_is_declined() {
    let desk = Desk::with_hats();
    let (said, _) = desk.ok("fill w --preview before-and-after.png");
    assert!(
        said.contains("filled in hat: fez\n  run: moves match 100% of the pixels of 2 items"),
        "{said}"
    );
    assert!(said.contains("declined in shirt: fez shirt\n  run: moves match only 0%"), "{said}");
    assert_eq!(desk.text("w/pack.toml"), MANIFEST.replacen('\n', "\nmoves = \"moves.toml\"\n", 1));
    assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(3, &[RUN; 2]));
    assert!(desk.picture("before-and-after.png").pixels().any(|pixel| pixel.0 == [60, 0, 69, 255]));

    let report = desk.json("check w");
    assert_eq!(list(&report["problems"]).len(), 1, "only the shirt's gap is left: {report}");
    assert_eq!(
        report["filled"][0]["frames"],
        serde_json::json!({ "down": [0, 1, 2], "up": [0, 1, 2] })
    );
    desk.ok("bundle w -o w.sdoll");
    for pack in ["w", "w.sdoll"] {
        assert!(
            desk.ok(&format!("check {pack}")).0.contains("filled in: 6 frames of \"run\", for fez")
        );
        let (said, _) = desk.ok(&format!("explain {pack} --wear fez --action run --direction up"));
        assert!(said.contains("filled in from frame 0 of \"idle\" facing up"), "{said}");
    }
    assert_eq!(desk.baked("w.sdoll", "--wear fez --action run"), sheet(3, &[RUN; 2]));

    let moves = desk.read("w/moves.toml");
    desk.ok("fill w");
    assert_eq!(desk.read("w/moves.toml"), moves, "it does not learn from its own guesses");
    assert_eq!(list(&desk.json("fill w --threshold 0 --dry-run")["declined"]).len(), 0);
    assert_eq!(desk.read("w/moves.toml"), moves);
}

#[test]
fn moves_follow_edits_and_new_items_and_give_way_to_real_art() {
    let desk = Desk::with_hats();
    desk.ok("fill w");
    desk.save("w/hats/fez/idle.png", &sheet(9, &[IDLE; 2]));
    assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(9, &[RUN; 2]));
    desk.save("w/hats/crown/idle.png", &sheet(7, &[&IDLE[..1]; 2]));
    assert_eq!(desk.baked("w", "--wear crown"), sheet(7, &[IDLE, IDLE, RUN, RUN]));
    desk.save("w/hats/fez/run.png", &sheet(4, &[RUN; 2]));
    assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(4, &[RUN; 2]));
    desk.write("w/pack.toml", desk.text("w/pack.toml") + "[items]\ncrown.gaps = 'run'\n");
    assert!(desk.baked("w", "--wear crown --action run").pixels().all(|pixel| pixel[3] == 0));
}

#[test]
fn exported_sheets_are_named_and_laid_out_as_the_art_is() {
    let desk = Desk::with_hats();
    desk.ok("fill w --export out --dry-run");
    assert_eq!(desk.picture("out/hats/fez/run.png"), sheet(3, &[RUN; 2]));
    assert!(!desk.path("w/moves.toml").exists());
    desk.save("out/hats/fez/run.png", &sheet(4, &[RUN; 2]));
    desk.fails("fill w --export out", &["out/hats/fez/run.png", "exists already"]);
    assert!(!desk.path("w/moves.toml").exists());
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
    assert!(desk.ok("fill w --export out").0.contains("the only item that has it"));
    assert_eq!(desk.baked("w", "--wear fez"), whole(3));
    assert_eq!(desk.picture("out/fez.png"), whole(3));
    desk.save("w/new.png", &sheet(5, &[&IDLE[..1], &IDLE[..1], &[], &[[9, 9]; 3]]));
    assert_eq!(desk.baked("w", "--wear new"), whole(5));
    let drawn = sheet(3, &[IDLE, IDLE, &[[0, 0]; 3], &[[0, 0]; 3]]);
    desk.save("w/fez.png", &drawn);
    assert_eq!(desk.baked("w", "--wear fez"), drawn);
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
    desk.ok("fill w");
    assert!(desk.text("w/pack.toml").starts_with("format = 1\r\nmoves = \"moves.toml\"\r\n"));
    for size in ["tall", "short"] {
        let [filled, drawn] =
            ["fez", "cap"].map(|it| desk.baked("w", &format!("--trait size={size} --wear {it}")));
        assert_eq!(filled, drawn, "{size}");
    }
}

#[test]
fn wrong_moves_are_refused_with_file_line_and_remedy() {
    let desk = Desk::with_hats();
    desk.ok("fill w");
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
        desk.fails("check w", &["w/moves.toml:5", words[0], words[1]]);
        desk.fails("bake w -o x.png", &["w/moves.toml:5"]);
    }
    std::fs::remove_file(desk.path("w/moves.toml")).unwrap();
    desk.fails("check w", &["w/pack.toml:2", "moves.toml", "`spritedoll fill`"]);
    desk.ok("fill w");
    desk.ok("check w");
    desk.write("w/pack.toml", MANIFEST.replacen('\n', "\nmoves = '../moves.toml'\n", 1));
    desk.fails("fill w", &["will not replace"]);
    desk.ok("bundle art -o art.sdoll");
    desk.fails("fill art.sdoll", &["only a manifest"]);
}

#[test]
fn moves_written_by_hand_are_kept_and_come_first() {
    let desk = Desk::of_input("fill-overwrites-hand-moves");
    let files = || ["art/moves.toml", "art/pack.toml"].map(|it| desk.text(it));
    let before = files();
    assert!(desk.ok("fill art").0.contains("kept moves.toml"));
    assert_eq!(files(), before);

    let desk = Desk::with_hats();
    desk.ok("fill w");
    let edited = desk.text("w/moves.toml").replace("[1, -1]", "[0, 0]");
    assert_ne!(edited, desk.text("w/moves.toml"));
    desk.write("w/moves.toml", &edited);
    for _ in 0..2 {
        desk.ok("fill w");
        assert_eq!(desk.text("w/moves.toml"), edited);
        assert!(desk.text("w/pack.toml").contains("moves = [\"moves.toml\", \"moves-2.toml\"]"));
        assert_eq!(
            desk.baked("w", "--wear fez --action run"),
            sheet(3, &[&[IDLE[0], RUN[1], RUN[2]][..]; 2])
        );
    }

    let stale = edited.replace("\"idle\"", "\"stand\"");
    desk.write("w/moves.toml", &stale);
    desk.ok("fill w");
    assert_eq!(desk.text("w/moves.toml.bak"), stale);
    assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(3, &[RUN; 2]));
}

#[test]
fn its_own_file_is_replaced_when_the_art_changes_whatever_its_line_endings() {
    let desk = Desk::with_hats();
    desk.ok("fill w");
    desk.write("w/moves.toml", desk.text("w/moves.toml").replace('\n', "\r\n"));
    let lower: &[[u32; 2]] = &[[3, 4], [4, 5], [1, 3]];
    desk.save("w/hats/cap/run.png", &sheet(1, &[lower; 2]));
    desk.save("w/hats/hood/run.png", &sheet(2, &[lower; 2]));
    assert_eq!(desk.json("fill w")["written"], serde_json::json!(["w/moves.toml"]));
    assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(3, &[lower; 2]));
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
        desk.ok("fill w");
        assert_eq!(desk.baked("w", "--wear fez --action run"), sheet(3, &[RUN; 2]), "{start}");
        let manifest = desk.text("w/pack.toml");
        assert!(
            manifest.ends_with(rest) && manifest.matches('#').count() == start.matches('#').count()
        );
        assert_eq!(desk.text("w/mine.toml"), "format = 1");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_manifest_is_written_through() {
    let desk = Desk::with_hats();
    std::fs::rename(desk.path("w/pack.toml"), desk.path("real.toml")).unwrap();
    std::os::unix::fs::symlink("../real.toml", desk.path("w/pack.toml")).unwrap();
    desk.ok("fill w/pack.toml");
    assert!(desk.path("w/pack.toml").is_symlink() && desk.text("real.toml").contains("moves.toml"));
    assert_eq!(desk.baked("w/pack.toml", "--wear fez --action run"), sheet(3, &[RUN; 2]));
}

#[test]
fn a_mod_or_a_preview_on_the_art_is_refused() {
    let desk = Desk::with_hats();
    desk.fails("fill w --dry-run --mod no-such-file.sdoll", &["no-such-file.sdoll", "--mod"]);
    desk.fails("fill w --preview w/hats/cap/run.png", &["w/hats/cap/run.png", "reads"]);
    assert_eq!(desk.text("w/pack.toml"), MANIFEST);
}

#[test]
fn the_manuals_page_runs() {
    let desk = Desk::with_hats();
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    std::fs::rename(desk.path("w"), desk.path("art")).unwrap();
    super::manual::run_all(&desk, "draw-it-once.md");
    let blocks = super::manual::blocks("draw-it-once.md", "toml");
    desk.write("art/moves.toml", &blocks[0]);
    let mut expected = sheet(3, &[&[RUN[0], [9, 9], [9, 9]], &[]]);
    image::imageops::overlay(&mut expected, &crop(&sheet(3, &[RUN; 2]), [8, 8, 8, 8]), 8, 0);
    assert_eq!(desk.baked("art", "--wear fez --action run"), expected);
    desk.write("art/pack.toml", &blocks[1]);
    desk.save("art/maps/stout.png", &RgbaImage::from_pixel(8, 8, [129, 127, 0, 255].into()));
    let moved = sheet(1, &[&[[1, 3], [1, 4]][..]; 2]);
    assert_eq!(desk.baked("art", "--trait build=stout --wear cap --action idle"), moved);
}
