//! How a painting's groups and layers become slots and items.

use spritedoll_pack::{Loader, Reloader};

use super::*;
use crate::viewing::wait_until;

const DARK_RED: Pixel = [128, 0, 0, 255];

/// Each as `slot/item`.
fn items(desk: &Desk, pack: &str) -> String {
    let all = desk.json(&format!("list {pack} items"));
    let named = |it: &Value| format!("{}/{}", text(&it["slot"]), text(&it["name"]));
    Vec::from_iter(list(&all["items"]).iter().map(named)).join(" ")
}

fn choice(name: &str, [shown, hidden]: [Layer; 2]) -> Layer {
    group(name, [shown, hidden.hidden()])
}

#[test]
fn groups_are_slots_and_subgroups_are_items_even_if_hidden() {
    let desk = Desk::of_file("hero.PSD", hero());
    assert_eq!(items(&desk, "hero.PSD"), "Body/Body Hair/Long Hair/Short Short/sketch");
    assert_eq!(desk.baked_row("hero.PSD"), (vec![WHITE, DARK_RED, RED], String::new()));
    assert_eq!(desk.baked_row("hero.PSD --wear short").0, [WHITE, BLUE, WHITE]);
}

#[test]
fn a_group_round_the_whole_character_keeps_the_choices_within_it() {
    let eyes = choice("目", [layer("開", &[CLEAR, RED]), layer("閉 😴", &[CLEAR, BLUE])]);
    let face = group("Face", [layer("skin", &[WHITE; 2]), layer("blush", &[RED]).hidden(), eyes]);
    let arm = group("Arm", [layer("fill", &[]), layer("line", &[])]);
    let desk = Desk::of_file("a.psd", psd(2, &[group("All", [arm, face]).mode(b"norm")]));
    assert_eq!(items(&desk, "a.psd"), "Arm/Arm skin/skin blush/blush 目/閉 😴 目/開");
    assert_eq!(desk.baked_row("a.psd --wear blush --wear '閉 😴'").0, [RED, BLUE]);
}

#[test]
fn a_layer_that_is_clipped_to_a_slot_shades_each_of_its_items() {
    let hair = choice("Hair", [layer("long", &[RED; 2]), layer("short", &[WHITE, CLEAR])]);
    let shade = layer("shade", &[GREY; 2]).mode(b"mul ").clipped();
    let desk = Desk::of_file("a.psd", psd(2, &[hair, shade]));
    assert_eq!(desk.baked_row("a.psd"), (vec![DARK_RED; 2], String::new()));
    assert_eq!(desk.baked_row("a.psd --wear short").0, [GREY, CLEAR]);
}

#[test]
fn a_hidden_clipped_layer_is_worn_with_its_base_and_keeps_to_it() {
    let face = [
        layer("skin", &[WHITE, WHITE, CLEAR]),
        layer("blush", &[CLEAR, RED, RED]).clipped().hidden(),
    ];
    let desk = Desk::of_file("a.psd", psd(3, &[group("Face", face)]));
    assert_eq!(desk.baked_row("a.psd --wear blush").0, [WHITE, RED, CLEAR]);
}

#[test]
fn a_shadow_within_an_item_multiplies_whatever_is_worn_behind_it() {
    let body = choice("Body", [layer("red", &[RED; 2]), layer("white", &[WHITE; 2])]);
    let cap = group("Cap", [layer("shadow", &[GREY]).mode(b"mul "), layer("felt", &[CLEAR, BLUE])]);
    let desk = Desk::of_file("a.psd", psd(2, &[body, group("Hat", [cap])]));
    assert_eq!(desk.baked_row("a.psd"), (vec![DARK_RED, BLUE], String::new()));
    assert_eq!(desk.baked_row("a.psd --wear white").0, [GREY, BLUE]);
}

#[test]
fn what_cannot_hold_between_items_is_reported_by_name() {
    let body = |color| choice("Body", [layer("a", &[color]), layer("b", &[WHITE])]);
    let shade = || layer("Shade", &[GREY]).mode(b"mul ");
    let cases = [
        (vec![body(RED), layer("Light", &[BLUE]).mode(b"scrn")], "\"Light\" has the blend mode"),
        (vec![body(faint(RED, 128)), shade()], "\"Shade\" multiplies the soft edges"),
        (
            vec![layer("sky", &[BLUE]), group("All", [body(RED), shade()]).mode(b"norm")],
            "\"Shade\" multiplies the items behind its group",
        ),
        (
            vec![group("All", [layer("c", &[RED]), body(RED)]).opacity(9)],
            "\"All\" is several items",
        ),
        (vec![layer("c", &[RED]), body(RED).clipped()], "\"Body\" is clipped to another item"),
    ];
    for (layers, words) in cases {
        let (_, warnings) = Desk::of_file("a.psd", psd(1, &layers)).baked_row("a.psd");
        assert_eq!(warnings.matches(words).count(), 1, "{words}: {warnings}");
    }
}

#[test]
fn a_mode_between_items_still_gives_the_picture_that_was_saved() {
    let layers = [layer("a", &[RED, CLEAR]), layer("Light", &[BLUE; 2]).mode(b"scrn")];
    let desk = Desk::of_file("a.psd", psd(2, &layers));
    assert_eq!(items(&desk, "a.psd"), "a/a Light/Light");
    assert_eq!(desk.baked_row("a.psd").0, [[255, 0, 255, 255], BLUE]);
}

#[test]
fn a_manifest_picks_layers_by_pattern() {
    let desk = Desk::of_file("hero.psd", hero());
    let rules = "actions = ['idle']\nslots.hair = { files = 'hero.psd', inside = 'Hair/{item}' }";
    desk.write("pack.toml", format!("format = 1\n{rules}"));
    assert_eq!(items(&desk, "."), "hair/Long hair/Short");
    assert_eq!(desk.baked_row(". --wear long").0, [CLEAR, DARK_RED, RED]);
    assert_eq!(desk.baked_row(". --wear short").0, [CLEAR, BLUE, CLEAR]);
    desk.write("pack.toml", "format = 1\nimport = 'hero.psd'\nexclude = ['shade', 'Body']");
    assert_eq!(desk.baked_row(".").0, [CLEAR, RED, RED]);
}

#[test]
fn a_rule_takes_a_clipped_layer_with_its_base_rather_than_as_an_item() {
    let layers = [layer("coat", &[RED, CLEAR]), layer("trim", &[BLUE; 2]).clipped()];
    let desk = Desk::of_file("a.psd", psd(2, &layers));
    for inside in ["{item}", "c{item}"] {
        let rule =
            format!("slots.top = {{ files = 'a.psd', inside = '{inside}', required = true }}");
        desk.write("pack.toml", format!("format = 1\nactions = ['idle']\n{rule}"));
        assert_eq!(items(&desk, ".").split(' ').count(), 1);
        assert_eq!(desk.baked_row(".").0, [BLUE, CLEAR]);
    }
}

#[test]
fn init_imports_a_painting_and_passes_over_one_among_its_exports() {
    let desk = Desk::of_file("art/hero.psd", hero());
    assert_eq!(items(&desk, "art"), items(&desk, "art/hero.psd"));
    desk.ok("init art");
    assert!(desk.text("art/pack.toml").contains("import = \"hero.psd\""));
    assert_eq!(desk.baked_row("art --wear short").0, [WHITE, BLUE, WHITE]);

    let desk = Desk::new();
    std::fs::remove_file(desk.path("art/pack.toml")).unwrap();
    desk.write("art/source.psd", hero());
    desk.ok("init art");
    let manifest = desk.text("art/pack.toml");
    assert!(manifest.contains("*.psd") && !manifest.contains("import"), "{manifest}");
}

#[test]
fn init_names_the_layers_that_are_not_drawn() {
    let layers = [layer("a", &[RED]), layer("Warmer", &[]).with(b"curv", &[0; 4])];
    let guess = Desk::of_file("art/a.psd", psd(1, &layers)).json("init art");
    assert!(guess["unsure"].to_string().contains("`Warmer`"), "{guess}");
}

#[test]
fn saving_a_painting_reloads_it_and_a_half_saved_one_changes_nothing() {
    let file = |color| psd(1, &[layer("a", &[color])]);
    for opened in ["art/a.psd", "art"] {
        let desk = Desk::of_file("art/a.psd", file(RED));
        desk.write("art/pack.toml", "format = 1\nimport = 'a.psd'");
        let mut reloader = Reloader::new(Loader::new(desk.path(opened))).unwrap();
        let shown = |reloader: &Reloader| {
            let (source, image) = (reloader.pack().source(), &reloader.pack().def().images[0]);
            (source.load(image).unwrap().unwrap(), source.version(image))
        };
        let first = shown(&reloader);
        desk.write("art/a.psd", &file(BLUE)[..60]);
        wait_until(|| reloader.poll() && reloader.error().is_some());
        assert_eq!(shown(&reloader), first);
        desk.write("art/a.psd", file(BLUE));
        wait_until(|| reloader.poll() && shown(&reloader).0 == BLUE);
        assert_ne!(shown(&reloader).1, first.1, "the old pixels would stay in every cache");
    }
}
