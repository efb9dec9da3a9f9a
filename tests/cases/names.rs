//! Names as different keyboards and file systems spell them.

use crate::stage::*;
use spritedoll::prelude::*;
use spritedoll::save;
use spritedoll_testkit::Sketch;

const COMPOSED: &str = "B\u{E9}ret";
const DECOMPOSED: &str = "Be\u{301}ret";

fn hats(names: &[&str]) -> Pack {
    let mut sketch = Sketch::default();
    for name in names {
        sketch.plain_item(name, "te\u{302}te");
    }
    sketch.pack()
}

#[test]
fn composed_and_decomposed_letters_name_the_same_thing() {
    for (own, typed) in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)] {
        let pack = hats(&[own]);
        let mut hero = wearing(&pack, &[&typed.to_uppercase()]);
        let saved = save::from_json(&format!(r#"{{"version": 1, "wear": {{"{typed}": {{}}}}}}"#));
        assert_eq!(shown(&pack, &saved.unwrap(), &walk(&pack, "down", 0)), [own]);
        assert_eq!(hero.take_off(&pack, "T\u{CA}TE").unwrap().unwrap().as_str(), own);
    }
    let [composed, decomposed] = [COMPOSED, DECOMPOSED].map(Name::new);
    assert!(composed == decomposed && composed.cmp(&decomposed).is_eq() && composed != "Beret");
}

#[test]
fn a_pack_with_both_spellings_still_opens_and_each_finds_its_own() {
    let pack = hats(&[DECOMPOSED, COMPOSED]);
    for name in [COMPOSED, DECOMPOSED] {
        assert_eq!(shown(&pack, &wearing(&pack, &[name]), &walk(&pack, "down", 0)), [name]);
    }
}

#[test]
fn decomposed_names_keep_their_seeds_and_their_fingerprint() {
    let pack = hats(&[DECOMPOSED, "cap", "hood"]);
    let worn = (0..16).map(|seed| {
        let outfit = Character::random(&pack, seed).outfit(&pack);
        outfit.items().next().map_or("-".to_owned(), |item| item.name[..1].to_owned())
    });
    assert_eq!(
        (worn.collect::<String>().as_str(), save::fingerprint(&pack)),
        ("hhch--cB-c--hc-c", 16_535_211_525_405_674_658)
    );
}
