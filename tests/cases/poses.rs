use crate::stage::*;
use spritedoll::def::{Art, Cut, Frames, ItemLayer, Mark, Region, Track, With};
use spritedoll::prelude::*;
use spritedoll::{Placement, Rect};
use spritedoll_testkit::Sketch;

fn facing(art: Art, direction: &str) -> Art {
    art.with(|art| art.direction = Some(direction.into()))
}

#[test]
fn case_13_mirroring_is_about_the_pivot_and_spares_art_of_its_own() {
    let mut sketch = Sketch::default();
    let [arm, right, left] = ["arm", "right", "left"]
        .map(|name| sketch.still(name, 3, &[RED, GREEN, BLUE]).with(|art| art.pivot = [-2, 0]));
    sketch.item("arm", "arm", [facing(arm, "right")]);
    sketch.item("sword", "hand", [facing(right, "right"), facing(left, "left")]);
    let pack = sketch.pack();
    let (hero, mut frame) = (wearing(&pack, &["arm", "sword"]), Frame::new());
    frame.begin(View::new(10, 1).with_origin([-5, 0]));
    frame.push(&pack, Placement::at([0, 0]), |layers| {
        hero.layers(&pack, &walk(&pack, "left", 0), layers)
    });
    assert_eq!(picture(&frame).pixels(), [BLUE, GREEN, RED, 0, 0, 0, 0, RED, GREEN, BLUE]);
}

#[test]
fn case_14_sockets_and_boxes_follow_every_frame_mirrored_or_not() {
    let mut sketch = Sketch::default();
    let right = |track: Track| track.with(|track| track.direction = Some("right".into()));
    sketch
        .def
        .tracks
        .push(right(Track::new("hand", (0..4).map(|frame| Mark::new([3 + frame, -frame])))));
    sketch
        .def
        .tracks
        .push(right(Track::new("hurt", [Mark::new([2, -9]).with(|mark| mark.size = [3, 9])])));
    let muzzle =
        Track::new("muzzle", [Mark::new([10, -1])]).with(|track| track.at = Some("hand".into()));
    sketch.plain_item("gun", "hand").tracks.push(muzzle);
    // There are no pixels to be had.
    let pack = Pack::new(sketch.def, spritedoll::MemoryImages::new()).unwrap();
    let (hero, mut sprite) = (wearing(&pack, &["gun"]), Sprite::new([100.0, 50.0]).playing("walk"));
    for frame in 0..4 {
        for (direction, sign, left) in [("right", 1, 102), ("left", -1, 95)] {
            sprite.face(direction);
            let mut socket = |name| sprite.socket(&pack, &hero, name).unwrap();
            assert_eq!(socket("hand").position, [100 + sign * (3 + frame), 50 - frame]);
            assert_eq!(socket("muzzle").position, [100 + sign * (13 + frame), 49 - frame]);
            assert_eq!(
                (socket("hurt").rect(), socket("hand").flip),
                (Rect::new(left, 41, 3, 9), [sign < 0, false])
            );
        }
        sprite.advance(ms(100), &pack, &hero, &mut Vec::new());
    }
    assert_eq!(hero.socket(&pack, &walk(&pack, "down", 0), "hand"), None);
}

#[test]
fn swapping_an_item_swaps_its_parts_in_every_pose_among_sheet_layers() {
    let mut sketch = Sketch::default();
    let body = sketch.still("body", 3, &[WHITE; 3]);
    sketch.item("body", "body", [body]);
    let mark = |x, part: &str, depth| {
        Mark::new([x, 0]).with(|mark| (mark.part, mark.depth) = (Some(part.into()), Some(depth)))
    };
    sketch
        .def
        .tracks
        .push(Track::new("arm", [mark(0, "open", 5), mark(2, "fist", 5), mark(2, "fist", -5)]));
    for (name, colors) in [("bare", [RED, GREEN]), ("gloved", [BLUE, BLACK])] {
        let art = sketch
            .still(name, 2, &colors)
            .with(|art| (art.frames, art.at) = (Frames::Parts, Some("arm".into())));
        let region = |x, name: &str| {
            Region::new([x, 0], [1, 1]).with(|region| region.name = Some(name.into()))
        };
        sketch.def.sheets[art.sheet as usize].cut =
            Cut::Regions(vec![region(0, "open"), region(1, "fist")]);
        sketch.item(name, "arms", []).layers = vec![ItemLayer::new([art])];
    }
    let pack = sketch.pack();
    for (item, [open, fist]) in [("bare", [RED, GREEN]), ("gloved", [BLUE, BLACK])] {
        let hero = wearing(&pack, &["body", item]);
        for (at, expected) in [[open, WHITE, WHITE], [WHITE, WHITE, fist], [WHITE; 3], [WHITE; 3]]
            .into_iter()
            .enumerate()
        {
            let mut frame = Frame::new();
            frame.begin(View::new(3, 1));
            frame.push(&pack, Placement::at([0, 0]), |layers| {
                hero.layers(&pack, &walk(&pack, "down", at as u16), layers)
            });
            assert_eq!(picture(&frame).pixels(), expected, "{item}, frame {at}");
        }
    }
}

#[test]
fn a_trimmed_and_turned_region_stands_upright_and_in_place() {
    let mut sketch = Sketch::default();
    let art = sketch.still("packed", 1, &[RED, BLUE]);
    let region = Region::new([0, 0], [2, 1]).with(|region| {
        (region.rotated, region.offset, region.untrimmed) = (true, [1, 0], Some([4, 1]))
    });
    sketch.def.sheets[0].cut = Cut::Regions(vec![region]);
    sketch.item("packed", "body", [art]);
    let pack = sketch.pack();
    assert_eq!(pixels(&pack, &wearing(&pack, &["packed"]), [4, 1]), [0, RED, BLUE, 0]);
}
