//! Files the art that was found under its item and layer.

use std::collections::{HashMap, HashSet};

use spritedoll_model::def::{Item, ItemLayer};
use spritedoll_model::{Kind, Name};

use crate::build::declare::Declared;
use crate::build::find::FoundArt;
use crate::build::words::Scope;

/// Items, in a list and by name.
pub(super) struct Items {
    pub all: Vec<Item>,
    pub places: HashMap<Name, usize>,
}

impl Items {
    /// The items of a bundle and of imports, and those that the art is for.
    pub(super) fn gather(declared: &Declared<'_>, art: Vec<FoundArt>) -> Self {
        let (all, log) = (declared.def.items.clone(), declared.log);
        let mut items =
            Self { places: all.iter().map(|it| it.name.clone()).zip(0..).collect(), all };
        let inherited = items.all.iter_mut().take(declared.inherited);
        let inherited: Vec<_> = inherited.map(|item| std::mem::take(&mut item.layers)).collect();
        let mut respelled = HashSet::new();
        for FoundArt { item: written, slot, layers, tracks, rule, file, .. } in art {
            let name = log.declare(Kind::Item, &written, &rule);
            let at = items.places.get(&name).copied();
            let at = at.unwrap_or_else(|| items.push(Item::new(&name, &slot)));
            let item = &mut items.all[at];
            if item.slot != slot {
                let other = &item.slot;
                let slots = format!("both slot \"{other}\" and slot \"{slot}\"");
                let message = format!("item \"{name}\" is found in {slots}");
                let remedy = "narrow a pattern, use `exclude`, or name them apart with `item = \"{item} hat\"`";
                log.error(&rule, "name-collision", message, remedy);
                continue;
            }
            if item.name.as_str() != written && respelled.insert(name) {
                let other = &item.name;
                let message = format!(
                    "\"{written}\" in \"{file}\" and \"{other}\" differ only in letter case, so they are one item"
                );
                log.warn(&rule, "name-collision", message, "spell them alike, or rename one");
            }
            item.tracks.extend(tracks);
            layers.into_iter().for_each(|layer| add_layer(&mut item.layers, layer));
        }
        items.all.iter_mut().for_each(|item| item.layers.sort_by_key(|it| !it.name.is_empty()));
        // For an item of the bundle, the new art goes ahead of what it has.
        for (item, old) in items.all.iter_mut().zip(inherited) {
            let mut new = std::mem::take(&mut item.layers);
            for forms in old.chunk_by(|_, next| next.alternative) {
                let over: Vec<_> = new.extract_if(.., |it| it.name == forms[0].name).collect();
                item.layers.extend(joined(over, forms));
            }
            item.layers.append(&mut new);
        }
        items
    }

    pub(super) fn push(&mut self, item: Item) -> usize {
        self.places.insert(item.name.clone(), self.all.len());
        self.all.push(item);
        self.all.len() - 1
    }
}

/// Adds art to the layer of its name. Where a rule draws a known layer differently, as with another
/// source ramp, that is a further form of it.
fn add_layer(layers: &mut Vec<ItemLayer>, mut layer: ItemLayer) {
    let Some(last) = layers.iter().rposition(|known| known.name == layer.name) else {
        return layers.push(layer);
    };
    let known = &mut layers[last];
    if layer.channels.is_empty() && layer.mask.is_none() {
        layer.channels.clone_from(&known.channels);
    }
    if (&known.channels, &known.depth, &known.mask, known.opacity, known.blend)
        == (&layer.channels, &layer.depth, &layer.mask, layer.opacity, layer.blend)
        && known.missing_frames == layer.missing_frames
    {
        return known.art.append(&mut layer.art);
    }
    layer.alternative = true;
    layers.insert(last + 1, layer);
}

/// The forms of one layer: the mod's, then the bundle's less the art that those replace.
fn joined(mut over: Vec<ItemLayer>, forms: &[ItemLayer]) -> Vec<ItemLayer> {
    let drawn: Vec<Scope> = over.iter().flat_map(|layer| &layer.art).map(Scope::of_art).collect();
    for layer in over.iter_mut().filter(|layer| layer.depth.is_none()) {
        layer.depth.clone_from(&forms[0].depth);
    }
    for mut form in forms.iter().cloned() {
        form.art.retain(|art| !drawn.iter().any(|new| new.holds(&Scope::of_art(art))));
        form.alternative = !over.is_empty();
        over.extend((!form.art.is_empty() || drawn.is_empty()).then_some(form));
    }
    over
}
