//! Characters on one another, and items that lift their wearers.

use crate::stage::*;
use spritedoll::def::{ItemLayer, Mark, Mask, Track, With};
use spritedoll::prelude::*;
use spritedoll::{Group, Layer, Pull};
use spritedoll_testkit::Sketch;

/// A horse of a body and a head, and a knight of a far leg and a trunk. Each has a shadow.
fn sketch() -> Sketch {
    let mut sketch = Sketch::default();
    let shadow = sketch.still("shadow", 1, &[BLACK]);
    sketch.item("shadow", "shadow", [shadow]);
    (sketch.slot("shadow").ground, sketch.slot("shadow").required) = (true, true);
    let pieces = [
        ("horse", [("flank", 10, RED), ("head", 30, WHITE)]),
        ("knight", [("far leg", 5, BLUE), ("trunk", 20, GREEN)]),
    ];
    for (item, layers) in pieces {
        let layers = layers.map(|(path, depth, color)| {
            ItemLayer::new([sketch.still(path, 1, &[color])])
                .with(|it| it.depth = Some(depth.into()))
        });
        sketch.item(item, "body", []).layers = layers.into();
    }
    sketch
        .def
        .tracks
        .push(Track::new("saddle", [[1, -2], [1, -3], [1, -2], [1, -1]].map(Mark::new)));
    sketch
}

struct Stable {
    pack: Pack,
    map: Map<usize>,
    characters: Vec<Character>,
    horse: SpriteId,
    knight: SpriteId,
}

impl Stable {
    fn new(pack: Pack) -> Self {
        let mut map = Map::new();
        let knight = map.insert(1, Sprite::new([90.0, 90.0]));
        let horse = map.insert(0, Sprite::new([5.0, 8.0]));
        assert!(map.attach(knight, horse, "saddle"));
        let characters = vec![wearing(&pack, &["horse"]), wearing(&pack, &["knight"])];
        Self { pack, map, characters, horse, knight }
    }

    fn advance(&mut self, millis: u64) {
        self.map.advance(ms(millis), &self.pack, |&at| self.characters.get(at));
    }

    fn pull(&mut self, view: View, effects: Effects) -> Frame {
        let mut frame = Frame::new();
        let look = |&at: &usize| Some(Look::character(&self.characters[at]).with_effects(effects));
        self.map.pull(view, &self.pack, look, &mut frame);
        frame
    }

    fn figures(&mut self) -> Vec<String> {
        let frame = self.pull(View::new(100, 100), Effects::NONE);
        frame.figures().map(|it| paths(it.pack, it.layers).join(", ")).collect()
    }
}

#[test]
fn a_riders_layers_go_between_its_mounts_in_one_figure_with_one_shadow() {
    let mut stable = Stable::new(sketch().pack());
    assert_eq!(stable.figures(), ["shadow", "far leg, flank, trunk, head"]);
    let frame = stable.pull(View::new(10, 10), Effects::NONE);
    assert_eq!(Renderer::new().pick(&frame, [6, 6]), Some(stable.horse.to_bits()));

    stable.map[stable.knight].set_visible(false);
    assert_eq!(stable.figures(), ["shadow", "flank, head"]);
    stable.map[stable.knight].set_visible(true);
    stable.map[stable.horse].set_visible(false);
    assert!(stable.figures().is_empty());
}

#[test]
fn a_socket_with_a_depth_takes_the_whole_rider() {
    let mut sketch = sketch();
    sketch.def.tracks[0].marks[0].as_mut().unwrap().depth = Some(15);
    assert_eq!(Stable::new(sketch.pack()).figures()[1], "flank, far leg, trunk, head");
}

#[test]
fn a_rider_moves_turns_and_jumps_with_its_mount_and_is_set_down() {
    let mut stable = Stable::new(sketch().pack());
    let Stable { horse, knight, .. } = stable;
    stable.map[horse].set_velocity([100.0, 0.0]);
    stable.map[horse].set_elevation(4.0);
    stable.map[horse].face("left");
    stable.advance(100);
    let rider = &stable.map[knight];
    assert_eq!((rider.position().round(), rider.elevation()), (Vec2::new(14.0, 8.0), 7.0));
    assert_eq!(*rider.direction(&stable.pack), "left");
    assert_eq!(
        (stable.map.mount_of(knight), stable.map.riders_of(horse)),
        (Some(horse), &[knight][..])
    );

    stable.map.remove(horse);
    assert_eq!((stable.map.mount_of(knight), stable.map[knight].elevation()), (None, 0.0));
    let other = stable.map.insert(0, Sprite::new([50.0, 50.0]));
    assert!(stable.map.riders_of(other).is_empty() && !stable.map.attach(knight, horse, "saddle"));
    assert_eq!(stable.figures().len(), 4);
}

#[test]
fn the_two_fade_and_are_outlined_as_one() {
    let mut sketch = sketch();
    sketch.def.tracks[0] = Track::new("saddle", [Mark::new([0, -1])]);
    let mut stable = Stable::new(sketch.pack());
    let column = |image: spritedoll::Image| [5, 6, 7, 8, 9].map(|y| image.get(5, y));
    let outlined =
        picture(&stable.pull(View::new(10, 10), Effects::NONE.with_outline(Outline::BLACK)));
    assert_eq!(column(outlined), [0, BLACK, GREEN, WHITE, BLACK]);
    let faded = picture(&stable.pull(View::new(10, 10), Effects::NONE.with_opacity(128)));
    assert_eq!(column(faded)[2], 0x8000_FF00);
}

#[test]
fn a_rider_is_drawn_while_its_mount_is_out_of_view() {
    let mut sketch = sketch();
    sketch.def.tracks[0] = Track::new("saddle", [Mark::new([40, -60])]);
    let frame =
        Stable::new(sketch.pack()).pull(View::new(1, 1).with_origin([45, -52]), Effects::NONE);
    assert_eq!(picture(&frame).pixels(), [GREEN]);
}

#[test]
fn riders_stack_but_never_in_a_circle_or_without_end() {
    let mut stable = Stable::new(sketch().pack());
    let Stable { horse, knight, .. } = stable;
    assert!(
        !stable.map.attach(horse, knight, "saddle") && !stable.map.attach(horse, horse, "saddle")
    );
    let mut top = knight;
    let height = 2
        + (0..100)
            .take_while(|_| {
                let next = stable.map.insert(1, Sprite::new([0.0, 0.0]));
                stable.map.attach(next, std::mem::replace(&mut top, next), "saddle")
            })
            .count();
    assert_eq!(height, spritedoll::limits::CHAIN);
    stable.map.remove(top);
    let frame = stable.pull(View::new(100, 100), Effects::NONE);
    let layers = frame.figures().last().unwrap().layers;
    assert_eq!((layers.len(), layers.iter().map(|it| it.rect().y).min()), (2 * height, Some(-62)));
}

#[test]
fn a_socket_that_the_pack_lacks_is_reported_once() {
    let mut stable = Stable::new(sketch().pack());
    stable.map.attach(stable.knight, stable.horse, "sadle");
    stable.advance(1);
    let events = Vec::from_iter(stable.map.events());
    assert!(
        matches!(&events[..], [(id, it)] if *id == stable.knight && format!("{:?}", it.kind).contains("saddle"))
    );
    stable.advance(1);
    assert_eq!(stable.map.events().len(), 0);
}

#[test]
fn each_keeps_its_masks_to_itself() {
    let mut sketch = sketch();
    sketch.def.tracks[0] = Track::new("saddle", [Mark::new([1, 0])]);
    // Each mask covers the other's pixel, and not its own.
    for (item, x) in [(1, 1), (2, -1)] {
        let art = sketch.still(&format!("mask {item}"), 1, &[WHITE]).with(|it| it.pivot = [-x, 0]);
        let mask = Mask::default().with(|it| it.slots.push("body".into()));
        sketch.def.items[item].layers.push(ItemLayer::new([art]).with(|it| it.mask = Some(mask)));
    }
    let frame = Stable::new(sketch.pack()).pull(View::new(2, 1).with_origin([5, 8]), Effects::NONE);
    assert_eq!(picture(&frame).pixels(), [WHITE, GREEN]);
}

#[test]
fn an_entitys_own_layers_ride_too_and_a_rider_of_another_pack_is_a_figure_of_its_own() {
    struct Tinted<'a>(Look<'a>);
    impl Entity for Tinted<'_> {
        fn look(&self, _: &Name) -> Look<'_> {
            self.0
        }

        fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
            pull.layers(layers);
            layers.iter_mut().for_each(|layer| *layer = layer.with_opacity(9));
        }
    }
    let (Stable { pack, mut map, characters, .. }, mut frame) =
        (Stable::new(sketch().pack()), Frame::new());
    map.pull(
        View::new(99, 99),
        &pack,
        |&at| Some(Tinted(Look::character(&characters[at]))),
        &mut frame,
    );
    let layers = frame.figures().last().unwrap().layers;
    assert_eq!(paths(&pack, layers), ["far leg", "flank", "trunk", "head"]);
    assert!(layers.iter().map(Layer::opacity).all(|it| it == 9));

    let packs = [pack.clone(), sketch().pack()];
    map.pull(
        View::new(10, 10),
        &pack,
        |&at| Some(Look::character(&characters[at]).with_pack(&packs[at])),
        &mut frame,
    );
    assert_eq!((frame.figures().len(), picture(&frame).get(6, 6)), (4, GREEN));
}

#[test]
fn a_group_needs_no_map_and_takes_its_seat_from_the_pack() {
    let mut sketch = sketch();
    sketch.def.items[1].seats.insert("saddle", "walk".into());
    let Stable { pack, characters, .. } = Stable::new(sketch.pack());
    let (pose, mut layers) = (walk(&pack, "down", 1), Layers::new());
    Group::riding(&pack, &characters[0], &pose, &characters[1]).unwrap().layers(&mut layers);
    assert_eq!(paths(&pack, &layers), ["shadow", "far leg", "flank", "trunk", "head"]);
    assert_eq!(layers[1].rect(), Rect::new(1, -3, 1, 1));
    assert!(Group::riding(&pack, &characters[1], &pose, &characters[0]).is_none());
    let wrong = pack.edit(|def| _ = def.items[1].seats.insert("sadle", "walk".into()));
    assert!(wrong.unwrap_err().to_string().contains("did you mean \"saddle\""));
}

#[test]
fn an_item_lifts_its_wearer_and_their_sockets_but_not_itself_or_the_shadow() {
    let mut sketch = sketch();
    sketch.plain_item("cart", "vehicle").lift = 30;
    sketch.plain_item("stilts", "feet").lift = 5;
    sketch.def.portrait.rect = Some(Rect::new(0, 0, 1, 1));
    let pack = sketch.pack();
    let (hero, pose) = (wearing(&pack, &["knight", "cart", "stilts"]), walk(&pack, "down", 0));
    let drawn = layers(&pack, &hero, &pose);
    let heights = paths(&pack, &drawn).into_iter().zip(drawn.iter().map(|it| -it.rect().y));
    let heights = Vec::from_iter(heights.map(|(path, height)| format!("{path} {height}")));
    assert_eq!(heights, ["shadow 0", "far leg 35", "trunk 35", "cart 0", "stilts 30"]);
    assert_eq!(hero.socket(&pack, &pose, "saddle").unwrap().position, [1, -37]);
    assert_eq!(pack.character_bounds().y, -35);
    assert_eq!(Renderer::new().portrait(&pack, &hero).unwrap().pixels(), [GREEN]);
}
