use crate::stage::*;
use spritedoll::def::{
    Action, Art, CharacterTemplate, ItemLayer, LayerChannel, Mask, Substitute, Trait, With,
};
use spritedoll::prelude::*;
use spritedoll::{Misfit, Verdict, WardrobeError, Worn};
use spritedoll_testkit::Sketch;

fn for_age(art: Art, age: &str) -> Art {
    art.with(|art| drop(art.when.insert("age", age.into())))
}

fn names(names: Vec<Name>) -> Vec<String> {
    names.iter().map(Name::to_string).collect()
}

#[test]
fn case_10_a_hat_hides_substitutes_or_masks_the_hair() {
    let mut sketch = crate::color::dyeable();
    let [tall, flat, brim] =
        [("tall", [WHITE; 3]), ("flat", [0, WHITE, 0]), ("brim", [0, 0, BLUE])]
            .map(|(name, row)| sketch.still(name, 3, &row));
    let stencil = sketch.still("stencil", 3, &[BLACK, 0, 0]);
    for (name, art) in [("tall", tall), ("flat", flat)] {
        sketch.item(name, "hair", [art]).layers[0].channels.push(LayerChannel::new("cloth"));
    }
    sketch.item("helm", "hat", [brim.clone()]).hides.push("hair".into());
    sketch
        .item("cap", "hat", [brim.clone()])
        .substitutes
        .push(Substitute::default().with(|rule| rule.with = "flat".into()));
    for (name, keep) in [("band", false), ("hood", true)] {
        let mask =
            Mask::default().with(|mask| (mask.slots, mask.keep) = (vec!["hair".into()], keep));
        let layer = ItemLayer::new([stencil.clone()]).with(|layer| layer.mask = Some(mask));
        sketch.item(name, "hat", [brim.clone()]).layers.push(layer);
    }
    let pack = sketch.pack();
    let mut hero = Character::new();
    hero.wear_dyed(&pack, "tall", "red").unwrap();
    for (hat, expected) in [
        ("helm", [0, 0, BLUE]),
        ("cap", [0, RED, BLUE]),
        ("band", [0, RED, BLUE]),
        ("hood", [RED, 0, BLUE]),
    ] {
        hero.wear(&pack, hat).unwrap();
        assert_eq!(pixels(&pack, &hero, [3, 1]), expected, "{hat}");
    }
    hero.wear(&pack, "helm").unwrap();
    assert_eq!(
        hero.explain(&pack, &walk(&pack, "down", 0))[1].to_string(),
        "tall: not drawn: hidden by \"helm\""
    );
    hero.take_off(&pack, "hat").unwrap();
    assert_eq!(pixels(&pack, &hero, [3, 1]), [RED; 3]);
}

#[test]
fn case_11_a_two_handed_sword_reports_what_it_displaced() {
    let mut sketch = Sketch::default();
    sketch.plain_item("dagger", "main hand");
    sketch.plain_item("shield", "off hand");
    sketch.plain_item("claymore", "main hand").occupies.push("off hand".into());
    let pack = sketch.pack();
    let mut hero = wearing(&pack, &["dagger", "shield"]);
    assert_eq!(names(hero.wear(&pack, "claymore").unwrap()), ["dagger", "shield"]);
    assert_eq!(hero.outfit(&pack).item_in("off hand").unwrap().name, "claymore");
    assert_eq!(names(hero.wear(&pack, "shield").unwrap()), ["claymore"]);
    assert_eq!(shown(&pack, &hero, &walk(&pack, "down", 0)), ["shield"]);
}

fn ages() -> Pack {
    let mut sketch = Sketch::default();
    sketch.def.traits.push(
        Trait::new("age", ["adult", "teen", "child"])
            .with(|age| age.values[1].fallback = Some("adult".into())),
    );
    sketch.def.actions.push(Action::new("run", 6).with(|run| run.fallback = Some("walk".into())));
    sketch.def.actions.push(Action::new("swim", 4));
    let [coat, boots, small] = ["coat", "boots", "teen boots"]
        .map(|name| sketch.strip(name).with(|art| art.action = Some("walk".into())));
    sketch.item("coat", "top", [for_age(coat, "adult")]);
    sketch.item("boots", "feet", [for_age(boots, "adult"), for_age(small, "teen")]);
    sketch.plain_item("beard", "chin").only.insert("age", vec!["adult".into()]);
    sketch.pack()
}

#[test]
fn case_12_art_falls_back_along_the_chain_or_is_a_reported_gap() {
    let pack = ages();
    let mut hero = wearing(&pack, &["coat", "boots"]);
    hero.set_trait(&pack, "age", "teen").unwrap();
    assert_eq!(shown(&pack, &hero, &walk(&pack, "down", 0)), ["coat", "teen boots"]);
    let running = layers(&pack, &hero, &pack.pose("run", "down").unwrap().with_frame(5));
    assert_eq!(running[0].cell().cell, 1, "the fallback's frames repeat");
    let swimming = hero.explain(&pack, &pack.pose("swim", "down").unwrap());
    assert!(swimming.len() == 2 && swimming.iter().all(|layer| layer.verdict == Verdict::NoArt));

    assert_eq!(names(hero.set_trait(&pack, "age", "child").unwrap()), ["coat", "boots"]);
    assert!(shown(&pack, &hero, &walk(&pack, "down", 0)).is_empty());
    assert!(matches!(hero.misfits(&pack)[..], [Misfit::NoArt { .. }, Misfit::NoArt { .. }]));
}

#[test]
fn an_item_limited_to_some_bodies_comes_back_with_the_body() {
    let pack = ages();
    let mut hero = wearing(&pack, &["beard"]);
    assert_eq!(names(hero.set_trait(&pack, "age", "teen").unwrap()), ["beard"]);
    assert!(matches!(hero.wear(&pack, "beard"), Err(WardrobeError::Misfit(Misfit::Barred { .. }))));
    assert_eq!(hero.outfit(&pack).choices("chin").unwrap().count(), 0);
    hero.set_trait(&pack, "age", "adult").unwrap();
    assert_eq!(shown(&pack, &hero, &walk(&pack, "down", 0)), ["beard"]);
}

#[test]
fn state_falls_back_to_its_template_and_then_to_the_slots() {
    let mut sketch = Sketch::default();
    for (name, slot) in
        [("body", "body"), ("shirt", "top"), ("mail", "top"), ("helm", "hat"), ("cap", "hat")]
    {
        sketch.plain_item(name, slot);
    }
    sketch.slot("body").required = true;
    sketch.slot("top").defaults.push("shirt".into());
    let guard = CharacterState::default().with(|state| {
        state.wear = [("mail", Worn::default()), ("helm", Worn::default())].into_iter().collect()
    });
    sketch.def.templates.push(CharacterTemplate::new("guard", guard));
    let pack = sketch.pack();
    let pose = walk(&pack, "down", 0);
    assert_eq!(shown(&pack, &Character::new(), &pose), ["body", "shirt"]);

    let mut guard = Character::from_template(&pack, "guard").unwrap();
    assert_eq!(names(guard.wear(&pack, "cap").unwrap()), ["helm"]);
    assert_eq!(shown(&pack, &guard, &pose), ["body", "mail", "cap"]);
    assert_eq!(guard.take_off(&pack, "top").unwrap().unwrap(), "mail");
    assert_eq!(shown(&pack, &guard, &pose), ["body", "cap"]);
    assert_eq!(guard.take_off(&pack, "body"), Err(WardrobeError::Required("body".into())));
}

#[test]
fn an_item_chooses_the_clip_even_in_mid_action() {
    let mut sketch = Sketch::default();
    sketch.def.actions.extend([Action::new("slash", 2), Action::new("shoot", 3)]);
    sketch.plain_item("sword", "hand").plays.insert("attack", "slash".into());
    sketch.plain_item("bow", "hand").plays.insert("attack", "shoot".into());
    let pack = sketch.pack();
    let (mut hero, mut sprite) = (wearing(&pack, &["sword"]), Sprite::default().playing("attack"));
    let mut playing =
        |hero: &Character| sprite.pose(&pack, hero).unwrap().clip(&pack).unwrap().name().clone();
    assert_eq!(playing(&hero), "slash");
    hero.wear(&pack, "bow").unwrap();
    assert_eq!(playing(&hero), "shoot");
}

#[test]
fn an_action_picks_frames_and_has_only_some_directions() {
    let mut sketch = Sketch::default();
    let art = sketch.strip("body").with(|art| art.action = Some("walk".into()));
    sketch.item("body", "body", [art]);
    sketch.def.actions.push(Action::new("stand", 1).with(|stand| {
        (stand.from, stand.frames, stand.directions) =
            (Some("walk".into()), vec![2], vec!["up".into()]);
    }));
    let pack = sketch.pack();
    let pose = pack.pose("stand", "left").unwrap();
    assert_eq!(*pose.direction(&pack).unwrap(), "up");
    assert_eq!(layers(&pack, &wearing(&pack, &["body"]), &pose)[0].cell().cell, 2);
}

#[test]
fn an_item_can_be_taken_off_by_its_own_name() {
    let mut sketch = Sketch::default();
    sketch.plain_item("cap", "hat");
    sketch.plain_item("crown", "hat");
    let pack = sketch.pack();
    let mut hero = wearing(&pack, &["cap"]);
    assert_eq!(hero.take_off(&pack, "crown"), Ok(None));
    assert_eq!(hero, wearing(&pack, &["cap"]));
    assert_eq!(hero.take_off(&pack, "cap"), Ok(Some("cap".into())));
    assert_eq!(hero, Character::new());
}
