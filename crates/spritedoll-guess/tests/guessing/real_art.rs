use spritedoll_testkit::shared_art;

use super::*;

/// Clears the swatches and signatures that artists leave beside the frames of a universal sheet.
fn keep_lpc_frames(sheet: &mut RgbaImage) {
    let (width, height) = (sheet.width() as usize, sheet.height());
    for (y, row) in sheet.chunks_mut(4 * width).enumerate() {
        let end = match (width, height) {
            (832, _) | (640, 768) => 64 * [7, 8, 9, 6, 13, 6][y / 256],
            _ => width,
        };
        row[4 * end.min(width)..].fill(0);
    }
}

/// Guesses a set with no edits, and bakes every image to compare each frame with the artist's.
fn guessed(set: &str, rows: &[&str], not_exact: &[&str]) -> Option<(Guess, Pack)> {
    let art = shared_art(set)?;
    let guess = guess(&Loader::new(&art), &options(), |_, _| {}).unwrap();
    assert!(guess.doubts().iter().all(|doubt| !doubt.contains("--")), "{:?}", guess.doubts());
    let pack = guess.loader(&Loader::new(&art), art.join("guessed.toml")).load().unwrap();

    assert_eq!(names(pack.def().directions.iter().map(|it| &it.name)), rows);

    fn count_images(folder: &Path) -> usize {
        let all = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        all.map(|it| {
            if it.is_dir() {
                count_images(&it)
            } else {
                it.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")).into()
            }
        })
        .sum()
    }
    let files = guess.images();
    assert_eq!(files.len(), count_images(&art));
    let wrong = wrongly_drawn(&pack, &art, &guess, keep_lpc_frames);
    assert!(
        wrong.iter().all(|file| not_exact.iter().any(|part| file.contains(part))),
        "{wrong:#?}"
    );
    let missed =
        wrong.len() + files.iter().filter(|(_, fate)| matches!(fate, ImageUse::Skipped(_))).count();
    println!(
        "{set}: {} items; {missed} of {} images are not drawn exactly",
        pack.def().items.len(),
        files.len()
    );
    assert!(missed * 100 <= files.len() * 3);

    let is_filled =
        |character: &Character, slot: &str| character.outfit(&pack).item_in(slot).is_some();
    let body = pack.def().slots.iter().find(|slot| slot.required).unwrap();
    assert!(is_filled(&Character::new(), &body.name));
    for character in (0..200).map(|seed| Character::random(&pack, seed)) {
        assert!(
            ["torso", "shirt"].iter().any(|slot| is_filled(&character, slot))
                || is_filled(&character, "body") && is_filled(&character, "base")
        );
        assert!(character.outfit(&pack).items().count() < pack.def().slots.len());
    }
    Some((guess, pack))
}

const LPC: [&str; 4] = ["up", "left", "down", "right"];

#[test]
fn the_universal_set_is_a_few_hundred_items_that_credit_their_copies() {
    // The mace has a seventh picture in one of its rows.
    let Some((guess, pack)) = guessed("lpc-universal", &LPC, &["mace-attack"]) else {
        return;
    };
    assert!(pack.def().items.len() <= 600 && guess.manifest().lines().count() <= 700);
    assert_eq!(
        names(pack.def().traits[0].values.iter().map(|it| &it.name)),
        ["male", "female", "child", "pregnant"]
    );
    let channel = |item| pack.channels_of(item).unwrap().next().unwrap().name.clone();
    assert_eq!([channel("beard"), channel("mohawk")], ["hair"; 2]);
    let credits = Credits::of_characters(&pack, [&wearing(&pack, &["mohawk=raven"])]);
    let files: Vec<&str> = credits.files().iter().map(|it| it.file.as_str()).collect();

    let expected = ["body/male/light.png", "hair/male/mohawk.png", "hair/male/mohawk/raven.png"];
    assert_eq!(files, expected.map(|file| format!("spritesheets/{file}")));
}

#[test]
fn the_intersect_set_is_about_a_hundred_items() {
    let Some((_, pack)) = guessed("intersect", &USUAL, &[]) else { return };
    assert!(pack.def().items.len() <= 120);
    assert_eq!(Character::new().outfit(&pack).item_in("bodies").unwrap().name, "Base");
}

#[test]
fn the_crawl_set_is_single_pictures_with_cloaks_behind_the_body() {
    let Some((_, pack)) = guessed("crawl", &["down"], &[]) else { return };
    let place = |name: &str| pack.def().slots.iter().position(|slot| slot.name == name).unwrap();
    assert!(["cloak", "base", "legs", "torso", "hair", "hand1"].map(place).is_sorted());
    assert_eq!(
        pack.def().actions.iter().map(|action| action.frames.len()).collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn the_revised_set_dyes_each_garment_apart_and_reads_its_credits() {
    // The sword's swing has a seventh frame that no body has.
    let Some((_, pack)) = guessed("lpc-revised", &LPC, &["Legacy - Swing"]) else {
        return;
    };
    let differs = |seed| {
        let character = Character::random(&pack, seed);
        let dye = |slot| {
            character
                .dye_of(
                    &pack,
                    Some(&character.outfit(&pack).item_in(slot).unwrap().name),
                    "clothing",
                )
                .unwrap()
        };
        dye("torso") != dye("legs")
    };
    assert!((0..40).filter(|&seed| differs(seed)).count() > 30);
    let said = Credits::of_characters(&pack, [&wearing(&pack, &["Medium 03 - Idol"])]).text();
    assert!(
        said.contains("Thecilekli") && said.contains("Redshrike") && !said.contains("Wulax"),
        "{said}"
    );
}

#[test]
fn the_classic_set_has_its_named_actions_and_its_oversize_sword() {
    let Some((_, pack)) = guessed("lpc-classic", &LPC, &[]) else { return };
    let actions = ["idle", "spellcast", "thrust", "walk", "slash", "shoot", "hurt"];
    assert_eq!(names(pack.def().actions.iter().map(|action| &action.name)), actions);
    assert_eq!(
        pack.item("longsword_male").unwrap().layers[0].art[0].action.as_deref(),
        Some("slash")
    );
}
