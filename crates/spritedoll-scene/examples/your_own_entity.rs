//! A game's own type as an entity: a mimic that is a chest until it is touched.

use spritedoll_model::def::{
    Action, AnimationTemplate, Art, Cut, Frames, Image, Item, ItemLayer, PackDef, Slot, With,
};
use spritedoll_model::{Color, Frame, Layers, MemoryImages, Name, Pack, View};
use spritedoll_resolve::Character;
use spritedoll_scene::{Entity, Look, Map, Pull, Sprite};
use std::time::Duration;

struct Mimic {
    is_awake: bool,
    monster: Character,
}

impl Entity for Mimic {
    fn look(&self, _action: &Name) -> Look<'_> {
        if self.is_awake { Look::character(&self.monster) } else { Look::animation("chest") }
    }

    fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
        pull.layers(layers);
        if self.is_awake {
            layers.iter_mut().for_each(|layer| *layer = layer.with_tint(Color::hex(0xFF8080)));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut def = PackDef::default();
    let sheet = def.add_sheet(Image::new("mimic.png", [64, 16]), Cut::grid([16, 16]));
    let layer = ItemLayer::new([Art::new(sheet, Frames::Run { first: 0, count: 4 }, [8, 16])]);
    def.actions.push(Action::new("idle", 4));
    def.slots.push(Slot::new("body").with(|body| body.required = true));
    def.items.push(Item::new("teeth", "body").with(|teeth| teeth.layers.push(layer)));
    def.images.push(Image::new("chest.png", [16, 16]));
    def.animations.push(AnimationTemplate::new("chest", 1, 1, 1));
    let pack = Pack::new(def, MemoryImages::new())?;

    let mut mimic = Mimic { is_awake: false, monster: Character::new() };
    let (mut map, mut frame) = (Map::new(), Frame::new());
    map.insert((), Sprite::new([50.0, 50.0]));
    for turn in 0..4 {
        // Nothing is told of the change: the sprite asks again every frame.
        mimic.is_awake = turn >= 2;
        map.advance(Duration::from_millis(100), &pack, |()| Some(&mimic));
        map.pull(View::new(100, 100), &pack, |()| Some(&mimic), &mut frame);
        for layer in frame.figures().flat_map(|figure| figure.layers) {
            for image in pack.images_of(layer.sheet()) {
                println!(
                    "turn {turn}: cell {} of {}, tinted {}",
                    layer.cell().cell,
                    image.path,
                    layer.tint()
                );
            }
        }
    }
    Ok(())
}
