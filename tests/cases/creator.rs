use crate::color::{add_dyed, dyeable};
use crate::stage::*;
use spritedoll::Rect;
use spritedoll::def::Trait;
use spritedoll::prelude::*;

#[test]
fn random_characters_repeat_obey_the_rules_and_follow_the_weights() {
    let mut sketch = dyeable();
    sketch.def.traits.push(Trait::new("gender", ["f", "m"]));
    sketch.plain_item("beard", "chin").only.insert("gender", vec!["m".into()]);
    sketch.plain_item("dagger", "main").weight = Some(3);
    sketch.plain_item("claymore", "main").occupies.push("off".into());
    sketch.plain_item("prop", "main").unlisted = true;
    sketch.plain_item("shield", "off");
    sketch.slot("main").required = true;
    sketch.slot("off").chance = Some(100);
    let pack = sketch.pack();
    let crowd: Vec<_> = (0..2000).map(|seed| Character::random(&pack, seed)).collect();
    assert_eq!(crowd[7], Character::random(&pack, 7));
    assert!(crowd.iter().all(|one| one.misfits(&pack).is_empty()));
    let count = |item| crowd.iter().filter(|one| one.state().wear.get(item).is_some()).count();
    assert!((1420..1580).contains(&count("dagger")) && (430..570).contains(&count("beard")));
    assert_eq!(
        (count("prop"), count("shield"), count("claymore")),
        (0, count("dagger"), 2000 - count("dagger"))
    );

    let mut bearded = Character::new();
    bearded.state_mut().wear.insert("beard", Default::default());
    assert!(
        (0..50).all(|seed| bearded.randomized(&pack, seed).outfit(&pack).item_in("chin").is_some())
    );
}

#[test]
fn portraits_are_cropped_and_icons_are_trimmed_and_dyed() {
    let mut sketch = dyeable();
    add_dyed(&mut sketch, "body", &[BLUE; 4], &[]);
    add_dyed(&mut sketch, "hat", &[0, WHITE, 0, 0], &["cloth"]);
    sketch.def.portrait.rect = Some(Rect::new(-1, 0, 3, 1));
    let (pack, mut renderer) = (sketch.pack(), Renderer::new());
    let mut hero = wearing(&pack, &["body"]);
    hero.dye(&pack, "cloth", "red").unwrap();
    assert_eq!(renderer.icon(&pack, &hero, "hat").unwrap().pixels(), [RED]);
    hero.wear_dyed(&pack, "hat", "green").unwrap();
    assert_eq!(renderer.portrait(&pack, &hero).unwrap().pixels(), [0, BLUE, GREEN]);
    assert_eq!(hero.dye_of(&pack, Some("hat"), "cloth"), Ok(Some("green".into())));
}
