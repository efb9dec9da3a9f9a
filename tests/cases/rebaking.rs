//! Merging a bake with a file that anything may have happened to.

use proptest::prelude::*;
use spritedoll::Character;
use spritedoll::bake::{BakedFile, Baker, Engine, keep_edits};
use spritedoll_testkit::{Sketch, seeded};

fn bakes() -> Vec<Vec<BakedFile>> {
    let mut sketch = Sketch::default();
    sketch.plain_item("coat", "top");
    sketch.plain_item("cap", "hat");
    let (pack, mut hero) = (sketch.pack(), Character::new());
    ["coat", "cap"].iter().for_each(|item| _ = hero.wear(&pack, *item).unwrap());
    let mut baker = Baker::new(&pack);
    let godots = [Engine::Godot4, Engine::Godot3];
    let whole =
        [godots[0], godots[1], Engine::Tiled].map(|it| baker.export(&hero, it, "h").unwrap());
    [&whole[..], &godots.map(|it| baker.export_layers(&hero, it, "h").unwrap())].concat()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn whatever_a_file_has_become_a_node_of_the_users_is_kept_or_the_file_is_named(
        [old, new] in [0..5usize, 0..5usize],
        cuts in proptest::collection::vec((any::<prop::sample::Index>(), 0..40usize, r#"[\[\]{}()";=:,\\\n é1]{0,3}"#), 0..3),
    ) {
        let bakes = bakes();
        let earlier = |name: &str| {
            let mut bytes = bakes[old].iter().find(|it| it.name == name)?.bytes.clone();
            for (at, length, text) in &cuts {
                let at = at.index(bytes.len().max(1));
                bytes.splice(at.min(bytes.len())..bytes.len().min(at + length), text.bytes());
            }
            let node = b"\n[node name=\"Mine\" type=\"Node\" parent=\".\"]\n";
            Some([&bytes[..], if name == "h.tscn" { node } else { &[] }].concat())
        };
        let mut files = bakes[new].clone();
        let losing = keep_edits(&mut files, earlier);
        if let Some(scene) = files.iter().find(|it| it.name == "h.tscn" && earlier(&it.name).is_some()) {
            let is_kept = String::from_utf8_lossy(&scene.bytes).contains("Mine");
            prop_assert!(is_kept || losing.contains(&scene.name));
            prop_assert!(is_kept || !cuts.is_empty() || old % 3 != new % 3);
        }
    }
}
