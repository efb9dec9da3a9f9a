//! The demo's entities. Each is asked how it looks in every frame, and announces nothing.

use spritedoll_model::{Color, Effects, Layer, Layers, Name, Outline, Rect};
use spritedoll_resolve::Character;
use spritedoll_scene::{Entity, Look, Pull};

use crate::packs::Packs;

/// The side of a [`Kind::Tile`].
pub(crate) const TILE: u32 = 32;

const INK: Outline = Outline::new(Color::hex(0x2E222F));

/// How long a hit shows, in seconds.
pub(crate) const HURT_TIME: f32 = 0.35;

#[derive(Debug)]
pub(crate) struct Actor {
    pub(crate) kind: Kind,
    /// Seconds left of reeling from a hit.
    pub(crate) hurt: f32,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// One cell of a tile sheet.
    Tile(&'static str, u16),
    Prop(&'static str),
    Person(Character),
    Mount(Character),
    Bruiser(Character),
}

impl Actor {
    pub(crate) fn can_be_hit(&self) -> bool {
        matches!(self.kind, Kind::Person(_) | Kind::Bruiser(_) | Kind::Prop("dummy"))
    }
}

/// An actor as it is lent to the map for one frame.
pub(crate) struct Lent<'a> {
    pub(crate) actor: &'a Actor,
    pub(crate) packs: &'a Packs,
    pub(crate) outlines: bool,
}

impl Entity for Lent<'_> {
    fn look(&self, _: &Name) -> Look<'_> {
        // Three steps of flash, so that a hit adds few pictures to the atlas.
        let flash = (self.actor.hurt / HURT_TIME * 3.0).ceil() as u8 * 80;
        let effects = Effects::NONE.with_flash(Color::WHITE, flash);
        let outlined = effects.with_outline(self.outlines.then_some(INK));
        match &self.actor.kind {
            Kind::Tile(sheet, _) => Look::animation(sheet)
                .with_pack(&self.packs.town)
                .with_bounds(Rect::new(0, 0, TILE, TILE)),
            Kind::Prop(name) => {
                Look::animation(name).with_pack(&self.packs.town).with_effects(effects)
            }
            Kind::Person(character) | Kind::Mount(character) => {
                Look::character(character).with_effects(outlined)
            }
            Kind::Bruiser(character) => {
                Look::character(character).with_pack(&self.packs.bruiser).with_effects(outlined)
            }
        }
    }

    fn layers(&self, pull: &Pull<'_>, layers: &mut Layers) {
        match self.actor.kind {
            Kind::Tile(_, cell) => layers
                .extend(Layer::of_animation(pull.pack(), &pull.pose().clone().with_frame(cell))),
            // A shadow of its own, on the ground, stays dark when the dummy flashes.
            Kind::Prop("dummy") => {
                let pack = pull.pack();
                let pose = pack.animation("shadow").and_then(|clip| pack.pose_of(clip, "down"));
                let shadow = pose.ok().and_then(|pose| Layer::of_animation(pack, &pose));
                layers.extend(shadow.map(|layer| layer.with_ground(true)));
                pull.layers(layers);
            }
            _ => pull.layers(layers),
        }
    }
}
