use crate::stage::*;
use spritedoll::def::{DepthRule, ItemLayer, With};
use spritedoll::prelude::*;
use spritedoll_testkit::Sketch;

fn wardrobe() -> Pack {
    let mut sketch = Sketch::default();
    for name in ["body", "hoodie", "hair", "shield", "sword"] {
        sketch.plain_item(name, name);
    }
    let hood = ItemLayer::new([sketch.strip("hood")]).with(|hood| hood.depth = Some(25.into()));
    sketch.def.items[1].layers.insert(0, hood);
    let behind = DepthRule::default().with(|rule| rule.depth = -1);
    sketch
        .slot("shield")
        .depth
        .rules
        .push(behind.clone().with(|rule| rule.directions.push("up".into())));
    sketch
        .slot("sword")
        .depth
        .rules
        .push(behind.with(|rule| (rule.actions, rule.frames) = (vec!["walk".into()], vec![2, 3])));
    sketch.pack()
}

#[test]
fn case_06_depth_follows_direction_and_frame() {
    let pack = wardrobe();
    let (guard, fencer) = (wearing(&pack, &["body", "shield"]), wearing(&pack, &["body", "sword"]));
    assert_eq!(shown(&pack, &guard, &walk(&pack, "down", 0)), ["body", "shield"]);
    assert_eq!(shown(&pack, &guard, &walk(&pack, "up", 0)), ["shield", "body"]);
    assert_eq!(shown(&pack, &fencer, &walk(&pack, "down", 1)), ["body", "sword"]);
    assert_eq!(shown(&pack, &fencer, &walk(&pack, "down", 2)), ["sword", "body"]);
}

#[test]
fn case_07_one_item_lies_on_both_sides_of_another() {
    let pack = wardrobe();
    assert_eq!(
        shown(&pack, &wearing(&pack, &["hair", "hoodie"]), &walk(&pack, "down", 0)),
        ["hoodie", "hair", "hood"]
    );
}

#[test]
fn case_08_the_order_of_equipping_never_shows() {
    let pack = wardrobe();
    let mut items = ["body", "hoodie", "hair", "shield", "sword"];
    // Facing up on frame 2, the shield and the sword are at the same depth.
    let (first, pose) = (wearing(&pack, &items), walk(&pack, "up", 2));
    for turn in 0..20 {
        items.swap(turn % 5, turn * turn % 4);
        let other = wearing(&pack, &items);
        assert_eq!(
            shown(&pack, &other, &pose),
            ["shield", "sword", "body", "hoodie", "hair", "hood"]
        );
        assert_eq!(other, first);
    }
}

#[test]
fn case_09_characters_never_interleave_and_ties_never_flicker() {
    let mut sketch = Sketch::default();
    for (name, slot, color) in [("red", "low", RED), ("blue", "high", BLUE)] {
        let art = sketch.still(name, 1, &[color]);
        sketch.item(name, slot, [art]);
    }
    let pack = sketch.pack();
    let cast = [wearing(&pack, &["blue"]), wearing(&pack, &["red"])];
    let (mut map, mut frame) = (Map::new(), Frame::new());
    map.insert(0, Sprite::new([0.0, 0.2]));
    map.insert(1, Sprite::new([0.0, 0.0]));
    for round in 0..30 {
        let passer = map.insert(0, Sprite::new([5.0, (round % 3 - 1) as f32]));
        map.pull(View::new(1, 1), &pack, |&at| cast.get(at), &mut frame);
        assert_eq!(
            picture(&frame).pixels(),
            [RED],
            "the later sprite's low layer covers the other's high one"
        );
        if round % 2 == 0 {
            map.remove(passer);
        }
    }
}
