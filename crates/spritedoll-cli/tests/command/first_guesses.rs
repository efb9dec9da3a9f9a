//! Kinds of wardrobe that `init` once misread.

use spritedoll_model::Pack;
use spritedoll_resolve::Character;

use super::*;

/// The report of a first guess, and its pack. The options that it gives for each file must work.
fn guessed(input: &str) -> (Value, Pack) {
    let desk = Desk::of_input(input);
    let report = desk.json("init art");
    for options in list(&report["files"]).iter().filter_map(|it| it["options"].as_array()) {
        let options = shlex::try_join(options.iter().map(text)).unwrap();
        desk.ok(&format!("bake art {options} -o out.png"));
    }
    (report, spritedoll_pack::open(desk.path("art")).unwrap())
}

fn items(pack: &Pack) -> Vec<&str> {
    let mut names = Vec::from_iter(pack.def().items.iter().map(|it| it.name.as_str()));
    names.sort_unstable();
    names
}

fn frames(pack: &Pack, action: &str) -> u16 {
    pack.clip(action).unwrap().frame_count()
}

#[test]
fn a_sprite_with_palette_in_its_path_is_art() {
    let (report, pack) = guessed("init-sprite-taken-for-palette");
    assert_eq!(list(&report["files"]).iter().filter(|it| it["options"].is_array()).count(), 6);
    assert!(items(&pack).contains(&"palette"));
}

#[test]
fn a_shadow_elf_is_a_body() {
    let (_, pack) = guessed("init-shadow-elf");
    let slot = |item: &str| &pack.item(item).unwrap().slot;
    assert_eq!(slot("shadow_elf"), slot("human"));
    assert_eq!(Character::new().outfit(&pack).items().count(), 1);
}

#[test]
fn one_row_in_profile_faces_right_or_is_asked_about() {
    let (report, pack) = guessed("init-side-view-faces-down");
    let ways = pack.def().directions.iter().map(|it| (it.name.as_str(), it.mirror.as_deref()));
    let is_right = ways.eq([("right", None), ("left", Some("right"))]);
    assert!(is_right || list(&report["questions"]).iter().any(|it| it["topic"] == "directions"));
}

#[test]
fn a_strip_suffix_counts_frames_and_is_no_part_of_a_name() {
    let (_, pack) = guessed("strip-suffix");
    assert_eq!(items(&pack), ["base", "longhair", "shorthair"]);
    assert_eq!(["idle", "run", "walk"].map(|it| frames(&pack, it)), [9, 6, 8]);
    for item in &pack.def().items {
        let arts = item.layers.iter().flat_map(|layer| &layer.art);
        let actions = std::collections::BTreeSet::from_iter(arts.map(|art| &art.action));
        assert_eq!(actions.len(), 3, "{}", item.name);
    }
}

#[test]
fn a_sheet_of_eight_is_eight_people_who_walk() {
    let (_, pack) = guessed("eight-per-sheet");
    assert_eq!(items(&pack).len(), 8);
    assert_eq!(pack.action("walk").unwrap().frames, [0, 1, 2, 1]);
    assert_eq!(pack.def().directions.len(), 4);
}

#[test]
fn companions_are_named_and_are_not_items() {
    for (input, ending, kind) in
        [("normal-maps", "_n.png", "normal map"), ("colour-masks", "_c.png", "dye mask")]
    {
        let (report, pack) = guessed(input);
        assert_eq!((items(&pack).len(), list(&report["files"]).len()), (4, 8));
        let has_one = |it: &spritedoll_model::def::Sheet| it.companions != Default::default();
        assert!(pack.def().sheets.iter().all(has_one), "{input}");
        for file in list(&report["files"]) {
            assert_eq!(
                text(&file["file"]).ends_with(ending),
                text(&file["skipped"]).contains(kind)
            );
        }
    }
}
