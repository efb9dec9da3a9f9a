//! The sprites of a layered scene. In Godot 4, a script keeps them in step and in order.
//!
//! A layer's place in the order is in its frames' metadata, so it goes wherever they are put.

use std::collections::HashSet;
use std::time::Duration;

use spritedoll_model::def::{Item, Slot};
use spritedoll_resolve::Outfit;

use super::frames::OfLayer;
use super::player::Track;
use super::scene::{Properties, Scene, metadata, property};
use super::syntax::{Syntax, dictionary, quoted};
use super::{by_step, resources, showing};
use crate::export::steps::Animation;
use crate::export::{Files, images, unique_stem};
use crate::layers::file_stem;
use crate::{LayerSheet, Sheet};

pub(super) const NODE: &str = "Layers";
pub(super) const POSE: &str = "pose";
/// How long before the next frame's first key a frame has its second.
const KEY_GAP: Duration = Duration::from_micros(100);

/// They differ where an item has an action play another clip, as a spear thrusts when it attacks.
#[derive(Clone, Copy)]
pub(super) struct Animations<'a> {
    /// The player's.
    pub played: &'a [Animation],
    /// Those of each layer's frames.
    pub drawn: &'a [Animation],
}

pub(super) struct Sprite<'a> {
    pub name: String,
    /// `None` for an empty slot, and for that of an item whose layers all have names.
    pub sheet: Option<&'a Sheet>,
    /// For a slot's own sprite: what is worn there.
    item: Option<&'a Item>,
    slot: &'a Slot,
    slot_index: usize,
    /// For a layer other than its item's main one: the name of the slot's sprite.
    further_of: Option<String>,
}

/// One for each of the pack's slots, and one for each further layer of what is worn.
pub(super) fn sprites<'a>(outfit: &'a Outfit, sheets: &'a [LayerSheet]) -> Vec<Sprite<'a>> {
    let (slots, mut taken, mut all) = (&outfit.pack().def().slots, HashSet::new(), Vec::new());
    let mut name_for = |words: &str| unique_stem(file_stem(words, "layer"), &mut taken);
    // Slots are named first, so that their names are the same whatever is worn.
    let names = Vec::from_iter(slots.iter().map(|slot| name_for(&slot.name)));
    for ((slot_index, slot), name) in slots.iter().enumerate().zip(names) {
        let worn = sheets.iter().filter(|it| it.slot == slot.name);
        let (main, further): (Vec<_>, Vec<_>) = worn.partition(|it| it.layer.is_empty());
        let (sheet, item) = (main.first().map(|it| &it.sheet), outfit.item_in(&slot.name));
        all.push(Sprite { name: name.clone(), sheet, item, slot, slot_index, further_of: None });
        all.extend(further.into_iter().map(|it| Sprite {
            name: name_for(&format!("{} {}", it.slot, it.layer)),
            sheet: Some(&it.sheet),
            item: None,
            slot,
            slot_index,
            further_of: Some(name.clone()),
        }));
    }
    all
}

/// What a layer's files are called, without their extensions.
pub(super) fn layer_stem(stem: &str, sprite: &str) -> String {
    format!("{stem}-{sprite}")
}

/// Adds the sprites to a scene for Godot 4, and gives their files.
pub(super) fn add(
    scene: &mut Scene<'_>,
    sprites: &[Sprite<'_>],
    animations: Animations<'_>,
    shown: &Animation,
) -> Files {
    let (mut files, shares_material) = (Vec::new(), property("use_parent_material", true));
    let script = scene.script(NODE, include_str!("scripts/layers.gd"));
    let (pose, own) = (property(POSE, pose(shown, 0)), metadata(NODE, Vec::new()));
    scene.node(Some("."), NODE, "Node2D", vec![shares_material.clone(), script, pose, own]);
    let drawn = animations.drawn.iter().find(|it| it.name == shown.name);
    let shown = drawn.or(animations.drawn.first()).unwrap_or(shown);
    for sprite in sprites {
        let own_files = sprite.files(scene.stem, sprites, animations)?;
        let mut properties = vec![shares_material.clone()];
        if !own_files.is_empty() {
            properties.extend(showing(scene, &layer_stem(scene.stem, &sprite.name), &shown.name));
        }
        let usual = sprite.place(sprite.slot.ground, sprite.slot.depth.base, 0);
        let slot = sprite.further_of.as_ref().map(|slot| property("slot", quoted(slot)));
        let more = [property("place", usual)].into_iter().chain(slot);
        properties.push(metadata(&sprite.name, more.collect()));
        scene.node(Some(NODE), &sprite.name, scene.syntax.sprite_class(), properties);
        files.extend(own_files);
    }
    Ok(files)
}

impl Sprite<'_> {
    /// A slot's frames name the item's further layers, so one file is enough to swap it in.
    fn files(&self, scene: &str, all: &[Self], animations: Animations<'_>) -> Files {
        let further = all.iter().filter(|it| it.further_of.as_ref() == Some(&self.name));
        let file = |it: &Self| (it.name.clone(), format!("{}.tres", layer_stem(scene, &it.name)));
        let (further, stem) = (Vec::from_iter(further.map(file)), layer_stem(scene, &self.name));
        let (plays, animations) = (self.plays(animations), animations.drawn);
        let is_plain = further.is_empty() && plays.is_empty();
        let mut tables = vec![property("plays", dictionary(plays))];
        let Some(sheet) = self.sheet else {
            if is_plain {
                return Ok(Vec::new());
            }
            let emptied = |it: &Animation| Animation { steps: Vec::new(), ..it.clone() };
            let blank = Vec::from_iter(animations.iter().map(emptied));
            let layer = OfLayer { further, tables };
            return resources(Syntax::Godot4, &Sheet::empty(), &blank, &stem, Some(layer));
        };
        let apart = |it: &Animation, step: usize| sheet.frames[it.steps[step].0].apart;
        let place =
            |it: &_, step| apart(it, step).map(|it| self.place(it.is_ground, it.depth, it.order));
        let multiplies = |it: &_, step| apart(it, step)?.multiplies.then(|| true.to_string());
        tables.extend([
            property("multiplies", by_step(animations, multiplies, "false")),
            property("places", by_step(animations, place, "null")),
        ]);
        let layer = OfLayer { further, tables };
        let frames = resources(Syntax::Godot4, sheet, animations, &stem, Some(layer))?;
        Ok([frames, images(sheet, &stem)?].concat())
    }

    /// Each animation that its item replaces, with the one that it has shown instead.
    fn plays(&self, Animations { played, drawn }: Animations<'_>) -> Properties {
        let replaced = played.iter().filter_map(|asked| {
            let action = self.item?.plays.get(&asked.action)?;
            let other =
                drawn.iter().find(|it| it.action == *action && it.facing == asked.facing)?;
            Some(property(&asked.name, Syntax::Godot4.name(&other.name)))
        });
        replaced.collect()
    }

    /// Sorts as spritedoll orders layers, even among those of other bakes of the pack.
    fn place(&self, is_ground: bool, depth: i32, order: usize) -> String {
        format!("Vector4i({}, {depth}, {}, {order})", u8::from(!is_ground), self.slot_index)
    }
}

fn pose(animation: &Animation, frame: usize) -> String {
    let name = Syntax::Godot4.name(&animation.name);
    dictionary([property("animation", name), property("frame", frame)])
}

/// It is continuous, since a blend may pass over the moment of a discrete key. Each frame has a key
/// at its end too, since Godot takes the key that it passed last, whichever way it plays.
pub(super) fn track(animation: &Animation) -> Track {
    let (mut keys, length) = (Vec::new(), animation.duration());
    for (frame, (start, &(_, duration))) in animation.starts().zip(&animation.steps).enumerate() {
        let gap =
            if start + duration == length { Duration::ZERO } else { KEY_GAP.min(duration / 2) };
        keys.extend([start, start + duration - gap].map(|time| (time, pose(animation, frame))));
    }
    Track::continuous(format!("{NODE}:{POSE}"), keys)
}
