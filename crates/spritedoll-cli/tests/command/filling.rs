//! What the command adds to learning moves: its files, its report and its preview.

use super::*;
use crate::hats::*;

impl Desk {
    fn with_hats() -> Self {
        let desk = Self::new();
        draw_hats(&desk);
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
    assert_eq!(
        desk.text("w/pack.toml"),
        MANIFEST.replace("[slots]", "moves = \"moves.toml\"\n[slots]")
    );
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
fn exported_sheets_are_named_and_laid_out_as_the_art_is() {
    let desk = Desk::with_hats();
    desk.ok("fill w --export out --dry-run");
    assert_eq!(desk.picture("out/hats/fez/run.png"), sheet(3, &[RUN; 2]));
    assert!(!desk.path("w/moves.toml").exists());
    desk.save("out/hats/fez/run.png", &sheet(4, &[RUN; 2]));
    desk.fails("fill w --export out", &["out/hats/fez/run.png", "exists already"]);
    assert!(!desk.path("w/moves.toml").exists());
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

#[test]
fn moves_written_by_hand_are_said_to_be_kept() {
    let desk = Desk::of_input("fill-overwrites-hand-moves");
    let files = || ["art/moves.toml", "art/pack.toml"].map(|it| desk.text(it));
    let before = files();
    assert!(desk.ok("fill art").0.contains("kept moves.toml"));
    assert_eq!(files(), before);
}
