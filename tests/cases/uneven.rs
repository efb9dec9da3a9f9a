//! Art with fewer frames or directions than the body under it.

use crate::stage::*;
use spritedoll::def::{DepthRule, Direction, Frames, MissingFrames, With};
use spritedoll_testkit::Sketch;

#[test]
fn short_art_is_blank_holds_or_loops() {
    let ways = [
        (MissingFrames::Blank, 3, "0 1 2 ."),
        (MissingFrames::Hold, 3, "0 1 2 2"),
        (MissingFrames::Loop, 3, "0 1 2 0"),
        (MissingFrames::Loop, 1, "0 0 0 0"),
    ];
    for (missing, count, expected) in ways {
        let mut sketch = Sketch::default();
        let layer = &mut sketch.plain_item("coat", "top").layers[0];
        (layer.missing_frames, layer.art[0].frames) = (missing, Frames::Run { first: 0, count });
        let pack = sketch.pack();
        let hero = wearing(&pack, &["coat"]);
        let cell = |frame| {
            layers(&pack, &hero, &walk(&pack, "down", frame))
                .first()
                .map_or(".".into(), |it| it.cell().cell.to_string())
        };
        assert_eq!([0, 1, 2, 3].map(cell).join(" "), expected);
    }
}

#[test]
fn a_direction_falls_back_unmirrored_or_through_its_mirror_and_takes_that_ones_depth() {
    let mut sketch = Sketch::default();
    sketch.def.directions.extend([
        Direction::new("up-right").with(|it| it.fallback = Some("right".into())),
        Direction::new("up-left").with(|it| it.mirror = Some("up-right".into())),
        Direction::new("down-left").with(|it| it.fallback = Some("left".into())),
    ]);
    for (item, directions) in
        [("body", &["right", "up-right", "down-left"][..]), ("coat", &["right"])]
    {
        let art = Vec::from_iter(directions.iter().map(|&way| {
            sketch.strip(&format!("{item} {way}")).with(|art| art.direction = Some(way.into()))
        }));
        sketch.item(item, item, art);
    }
    let behind =
        DepthRule::default().with(|it| (it.directions, it.depth) = (vec!["right".into()], -1));
    sketch.slot("coat").depth.rules.push(behind);
    let pack = sketch.pack();
    let hero = wearing(&pack, &["body", "coat"]);
    for (way, body, flips) in [
        ("up-right", "up-right", [false; 2]),
        ("up-left", "up-right", [true; 2]),
        ("down-left", "down-left", [true, false]),
    ] {
        let drawn = layers(&pack, &hero, &walk(&pack, way, 0));
        assert_eq!(paths(&pack, &drawn), ["coat right".into(), format!("body {body}")]);
        assert_eq!([drawn[0].flip()[0], drawn[1].flip()[0]], flips, "{way}");
    }
    let circle = pack.edit(|def| def.directions[2].fallback = Some("up-right".into()));
    assert!(circle.unwrap_err().to_string().contains("cycle"));
}
