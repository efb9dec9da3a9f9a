//! Layers that are not art, and frames that were not exported.

mod common;

use common::sprite::Sprite;
use common::*;
use spritedoll_model::Pack;
use spritedoll_pack::MemoryFiles;
use spritedoll_resolve::Character;

fn open(files: MemoryFiles) -> Pack {
    let (pack, warnings) = loader(files).load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    pack
}

fn with_guide(manifest: &str) -> Pack {
    let layers = ["cap", "_guide", "feather"].iter().zip(0..);
    let sprite = layers
        .fold(Sprite::new(&[100]), |it, (name, n)| it.layer(name, 0).cel(0, n, &color(n.into())));
    open(files(&format!("format = 1\n{manifest}"), &[]).with("hats/cap.aseprite", sprite.bytes()))
}

#[test]
fn excluded_layers_are_left_out_of_rules_imports_and_animations() {
    let hat = |keys| {
        format!("slots.hat = {{ files = 'hats/{{item}}.aseprite', required = true, {keys} }}")
    };
    for manifest in [
        hat("exclude = '_*'"),
        hat("inside = '*', exclude = '_guide'"),
        format!("exclude = '_*'\n{}", hat("")),
    ] {
        let pack = with_guide(&format!("actions = ['idle']\n{manifest}"));
        assert_eq!(shown(&pack, &Character::new(), "idle", "down"), "0+2", "{manifest}");
    }
    let pack = with_guide("import = 'hats/cap.aseprite'\nexclude = '_*'");
    assert_eq!(
        (&*shown(&pack, &Character::new(), "timeline", "down"), pack.def().items.len()),
        ("0+2", 2)
    );
    let pack =
        with_guide("animations.a = { file = 'hats/cap.aseprite', exclude = ['_*', 'feather'] }");
    assert_eq!(pack.source().load(&pack.def().images[0]).unwrap().unwrap(), color(0));
}

/// What a body and a hat show, whose files have these numbers and hold their frames.
fn held(action: &str, body: &[u32], hat: &[u32]) -> String {
    let slot = |name| {
        format!("slots.{name} = {{ files = '{name}/{{action}}_{{frame}}.png', required = true }}\n")
    };
    let hat_slot = if hat.is_empty() { String::new() } else { slot("hat") };
    let manifest = format!(
        "format = 1\nmissing_frames = 'hold'\nactions.walk = {{ {action} }}\n{}{hat_slot}",
        slot("body")
    );
    let mut files = files(&manifest, &[]);
    for (name, &n) in body.iter().map(|n| ("body", n)).chain(hat.iter().map(|n| ("hat", n))) {
        files.insert(&format!("{name}/walk_{n:04}.png"), png_from(1, 1, |_, _| color(n)));
    }
    shown(&open(files), &Character::new(), "walk", "down")
}

#[test]
fn a_frame_is_held_until_the_next_file() {
    assert_eq!(held("", &[0, 1, 4, 6], &[]), "0 1 1 1 4 4 6");
    assert_eq!(held("", &[1, 3, 6], &[]), "1 1 3 3 3 6");
    assert_eq!(held("", &[0, 1, 14], &[]), format!("0 {}14", "1 ".repeat(13)));
    assert_eq!(held("frames = 6", &[0, 2, 4], &[]), "0 0 2 2 4 4");
    assert_eq!(held("", &[10, 20, 40], &[]), "10 20 20 40");
}

#[test]
fn held_layers_keep_in_step_whichever_has_more_files() {
    assert_eq!(held("", &[0, 2], &[0, 1, 2, 3]), "0+0 0+1 2+2 2+3");
    assert_eq!(held("", &[0, 1, 2], &[0, 4]), "0+0 1+0 2+0 2+0 2+4");
    assert_eq!(held("", &[0, 1, 2], &[1, 2, 3]), "0+1 1+2 2+3");
}

#[test]
fn a_pattern_that_ends_in_a_star_passes_over_the_paintings_that_sheets_were_made_from() {
    let manifest = "format = 1\ncell = 4\nactions = ['idle']\nslots.hat = 'hats/{item}.*'";
    let all = files(manifest, &[("hats/cap.png", 4, 4)]).with("hats/old.psd", "8BPS");
    assert_eq!(loader(all).load().unwrap().def().items.len(), 1);
}
