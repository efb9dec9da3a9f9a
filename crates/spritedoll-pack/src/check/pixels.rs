//! Decodes every image once, and compares its colours with the ramps that dye it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use spritedoll_model::def::{Image, Item, ItemLayer, PackDef};
use spritedoll_model::{Color, Kind, Name, PixelSource};

use super::areas::Area;
use super::partly::{self, is_within, ramps_of};
use crate::log::Log;

/// How far off, in each of red, green and blue, a colour may be and still look like a slip.
const NEAR: u8 = 4;

/// `masters` are files whose source ramps their copies have proved, so their other colours are meant.
/// `on_image` is shown each image's pixels, or none if it cannot be decoded.
pub(super) fn check(
    def: &PackDef,
    source: &dyn PixelSource,
    file_of: &dyn Fn(&Image) -> String,
    masters: &HashSet<&str>,
    on_image: &mut dyn FnMut(usize, &[u8]),
    log: &Log,
) {
    let mut wanted = vec![BTreeSet::new(); def.images.len()];
    for item in &def.items {
        let dyed = item.layers.iter().filter(|layer| !ramps(def, layer).is_empty());
        for area in dyed.flat_map(|layer| Area::of_layer(def, item, layer)) {
            wanted[area.image].insert(area);
        }
    }
    let mut colors = BTreeMap::new();
    for (at, (image, areas)) in def.images.iter().zip(wanted).enumerate() {
        let loaded = source.load(image);
        on_image(at, loaded.as_ref().ok().and_then(Option::as_deref).unwrap_or_default());
        match loaded {
            Ok(Some(rgba)) => {
                colors.extend(areas.into_iter().map(|it| (it, it.colors(def, &rgba))))
            }
            Ok(None) => {}
            Err(mut problem) => {
                problem.file = file_of(image);
                log.add(problem);
            }
        }
    }
    let effects = def.items.iter().map(|item| {
        let mut areas = item.layers.iter().flat_map(|layer| Area::of_layer(def, item, layer));
        let is_proved = areas.any(|area| masters.contains(def.images[area.image].file()));
        check_item(def, item, &colors, file_of, (!is_proved).then_some(log))
    });
    let effects: Vec<_> = effects.collect();
    let live: HashSet<&Name> =
        effects.iter().flatten().filter(|(_, is_live)| **is_live).map(|(name, _)| *name).collect();
    for (item, effects) in def.items.iter().zip(&effects) {
        // A slot may offer trim that only some items have, but an item's first channel is its dye.
        let first =
            item.layers.iter().flat_map(|layer| &layer.channels).next().map(|used| &used.channel);
        let matters = |name: &Name| first == Some(name) || !live.contains(name);
        let idle = effects.iter().filter(|&(&name, is_live)| !is_live && matters(name));
        for (channel, _) in idle {
            let message = format!(
                "channel \"{channel}\" changes nothing on item \"{}\", which has none of its source colours",
                item.name
            );
            let remedy = "correct the channel's `source`, or remove it from the item";
            let node = log.place(Kind::Item, &item.name, Some(channel));
            log.warn(&node, "idle-channel", message, remedy);
        }
    }
}

/// The channels of a layer that swap source colours.
fn ramps<'a>(def: &'a PackDef, layer: &'a ItemLayer) -> Vec<(&'a Name, &'a [Color])> {
    def.sources(layer)
        .filter(|it| !it.1.is_empty() && !it.0.painted)
        .map(|it| (&it.0.name, it.1))
        .collect()
}

/// Reports colours just off a ramp or in place of part of one, and gives whether each channel changes anything.
fn check_item<'a>(
    def: &'a PackDef,
    item: &'a Item,
    colors: &BTreeMap<Area, Vec<u32>>,
    file_of: &dyn Fn(&Image) -> String,
    log: Option<&Log>,
) -> BTreeMap<&'a Name, bool> {
    const MOST_SLIPS: usize = 16;
    let mut is_live: BTreeMap<&Name, bool> = BTreeMap::new();
    let mut slips: BTreeMap<u32, (&Name, Color, Vec<usize>)> = BTreeMap::new();
    let mut undyed: BTreeMap<&Name, (usize, Vec<Color>)> = BTreeMap::new();
    for layer in &item.layers {
        let ramps = ramps(def, layer);
        let sources = || {
            ramps.iter().flat_map(|(name, source)| source.iter().map(move |color| (*name, *color)))
        };
        // A channel with no source dyes whatever the others leave.
        let leaves_colors = ramps.len() == layer.channels.len();
        // A colour of another channel's source, such as skin seen through a sleeve, is meant.
        let is_foreign =
            |color| def.channels.iter().any(|channel| channel.source.contains(&Color::hex(color)));
        for area in Area::of_layer(def, item, layer) {
            let Some(colors) = colors.get(&area) else { continue };
            ramps.iter().for_each(|(name, _)| _ = is_live.entry(name).or_default());
            let mut others = Vec::new();
            for &color in colors {
                let is_near = |other: Color| is_within(NEAR, Color::hex(color), other);
                // Where ramps share a colour, only the first dyes it.
                if let Some((name, _)) = sources().find(|(_, source)| source.to_hex() == color) {
                    is_live.insert(name, true);
                } else if let Some((name, near)) = sources().find(|(_, source)| is_near(*source))
                    && leaves_colors
                    && !is_foreign(color)
                    && // Greyscale art is meant to have greys close together.
 ramps_of(def, name).next().is_some()
                {
                    let (.., images) = slips.entry(color).or_insert((name, near, Vec::new()));
                    if !images.contains(&area.image) {
                        images.push(area.image);
                    }
                } else if leaves_colors && !is_foreign(color) {
                    others.push(Color::hex(color));
                }
            }
            for (name, source) in &ramps {
                let found = partly::undyed(def, name, source, colors, &others);
                if found.len() > undyed.get(name).map_or(0, |(_, most)| most.len()) {
                    undyed.insert(name, (area.image, found));
                }
            }
        }
    }
    let Some(log) = log else { return is_live };
    for (color, (channel, near, images)) in slips.into_iter().take(MOST_SLIPS) {
        let (item, color, more) = (&item.name, Color::hex(color), images.len() - 1);
        let others = format!(" (here and in {more} more of its images)");
        let others = if more > 0 { &others } else { "" };
        let message = format!(
            "item \"{item}\" has {color}{others}, just off {near} of channel \"{channel}\", so it is not dyed"
        );
        let remedy = format!(
            "repaint it as {near}, give the channel `tolerance = {NEAR}`, or give the item a source ramp of its own"
        );
        log.warn(&file_of(&def.images[images[0]]), "off-ramp", message, remedy);
    }
    for (channel, (image, colors)) in undyed {
        let listed: Vec<String> = colors.iter().take(6).map(Color::to_string).collect();
        let message = format!(
            "item \"{}\" is only partly in the source ramp of channel \"{channel}\", so {} will not be dyed",
            item.name,
            listed.join(", ")
        );
        let remedy = "repaint it in that ramp, or give the item a source ramp of its own";
        log.warn(&file_of(&def.images[image]), "partly-in-ramp", message, remedy);
    }
    is_live
}
