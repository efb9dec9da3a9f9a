//! The `items` table: wardrobe rules for the items that patterns found, and presets.

use serde_json::Value as Json;
use spritedoll_manifest::{Content, NamePattern, Node, fill};
use spritedoll_model::def::{Gap, Item, Substitute};
use spritedoll_model::{Kind, Name, limits};

use super::items::Items;
use crate::build::declare::{Declared, dyes, layer_channels, tracks};
use crate::build::find::{FoundArt, missing_frames};
use crate::build::names::{name_lists, natural_key};
use crate::build::sheets::{Marking, Sheets};
use crate::log::Log;

/// All of a pack's items, by slot and then by name.
pub(crate) fn items(
    declared: &Declared<'_>,
    art: Vec<FoundArt>,
    sheets: &mut Sheets<'_>,
) -> Vec<Item> {
    let (mut items, log) = (Items::gather(declared, art), declared.log);
    add_presets(&mut items, declared);
    for (key, node) in declared.manifest.table("items") {
        for at in matching(&items, key, node, log) {
            let mut substitutes = substitutes(&items, node, log);
            let item = &mut items.all[at];
            log.declare(Kind::Item, &item.name, node);
            describe(item, node);
            item.substitutes.append(&mut substitutes);
            item.occupies.extend(declared.select(Kind::Slot, node, "occupies"));
            item.hides.extend(declared.select(Kind::Slot, node, "hides"));
            item.gaps.extend(node.list("gaps").iter().filter_map(|it| gap(it, declared)));
            apply_to_art(item, node, declared, sheets);
        }
    }
    let slots = &declared.words.slots;
    items.all.sort_by_cached_key(|item| (slots.position(&item.slot), natural_key(&item.name)));
    items.all
}

/// Adds the items that no pattern finds: presets, and those with a slot and no art.
fn add_presets(items: &mut Items, declared: &Declared<'_>) {
    let first = items.all.len();
    for (name, node) in declared.manifest.table("items") {
        if (node.has("from") || node.has("slot")) && !items.places.contains_key(&name.into()) {
            let mut item = Item::new(name, node.name::<Name>("slot").unwrap_or_default());
            item.from = node.name("from");
            items.push(item);
        }
    }
    for at in first..items.all.len() {
        let from = |item: &&Item| Some(&items.all[*items.places.get(item.from.as_ref()?)?]);
        let chain = std::iter::successors(Some(&items.all[at]), from).take(limits::CHAIN);
        let slot = chain.map(|item| &item.slot).find(|slot| !slot.is_empty());
        // With a broken chain any slot will do: the chain is what gets reported.
        items.all[at].slot =
            slot.or(declared.words.slots.names.first()).cloned().unwrap_or_default();
    }
}

/// The positions of the items that a name or a pattern stands for.
fn matching(items: &Items, key: &str, node: &Node, log: &Log) -> Vec<usize> {
    if let Some(&at) = items.places.get(&key.into()) {
        return vec![at];
    }
    let found: Vec<usize> = NamePattern::glob(key).map_or(Vec::new(), |pattern| {
        (0..items.all.len()).filter(|&at| pattern.is_match(&items.all[at].name)).collect()
    });
    if found.is_empty() {
        log.unknown(node, Kind::Item, key, items.all.iter().map(|item| item.name.as_str()));
    }
    if log.has_room(found.len(), node) { found } else { Vec::new() }
}

fn substitutes(items: &Items, node: &Node, log: &Log) -> Vec<Substitute> {
    let mut all = Vec::new();
    for (replaced, with) in node.table("substitutes") {
        let (with, name) = (with.as_str(), |at: usize| Some(items.all[at].name.clone()));
        let names = match replaced {
            "*" if !with.contains('{') => vec![None],
            _ => matching(items, replaced, node, log).into_iter().map(name).collect(),
        };
        for name in names {
            let mut substitute = Substitute::default();
            substitute.with = with.replace("{item}", name.as_deref().unwrap_or_default()).into();
            substitute.item = name;
            // `"*" = "{item} flat"` applies to the items that have such a twin.
            if !with.contains('{') || items.places.contains_key(&substitute.with) {
                all.push(substitute);
            }
        }
    }
    all
}

/// `None` if it excepts every action.
fn gap(written: &Node, declared: &Declared<'_>) -> Option<Gap> {
    let mut gap = Gap::default();
    gap.actions = declared.select(Kind::Action, written, "actions");
    if written.has("except") {
        let kept = declared.select(Kind::Action, written, "except");
        let all = declared.words.actions.names.iter();
        gap.actions.extend(all.filter(|name| !kept.contains(name)).cloned());
        gap.actions.first()?;
    }
    gap.directions = declared.select(Kind::Direction, written, "directions");
    (gap.when, gap.layer) = (written.name_map("when"), written.name("layer"));
    Some(gap)
}

fn apply_to_art(item: &mut Item, node: &Node, declared: &Declared<'_>, sheets: &mut Sheets<'_>) {
    let (manifest, files) = (declared.manifest, sheets.files);
    if let Some(channels) = node.get("channels") {
        let channels = layer_channels(channels, &declared.def, declared.log);
        let drawn = item.layers.iter_mut().filter(|layer| layer.mask.is_none());
        drawn.for_each(|layer| layer.channels.clone_from(&channels));
    }
    if let Some(missing) = missing_frames(node) {
        item.layers.iter_mut().for_each(|layer| layer.missing_frames = missing);
    }
    for main in item.layers.chunk_by_mut(|_, next| next.alternative).take(1).flatten() {
        let of_slot = declared.slot(&item.slot).map(|slot| slot.depth.clone());
        let otherwise = main.depth.clone().or(of_slot).unwrap_or_default();
        main.depth = declared.depth(node, &otherwise).or(main.depth.take());
    }
    for (name, track) in node.table("tracks") {
        item.tracks.splice(..0, tracks(name, track, declared));
    }
    if let Some(written) = node.get("icon") {
        let text = written.as_str();
        let path = fill(text, &vec![("item".to_owned(), item.name.to_string())]);
        // With a placeholder, items that have no such file keep the icon made from their art.
        let file = if path == text { files.file(written, &path) } else { files.try_file(&path) };
        let slot = manifest.named("slots", &item.slot).unwrap_or(manifest);
        let marking = Marking::new(&[slot, manifest], declared.log);
        let image = file.and_then(|file| sheets.image(&file, written, marking));
        item.icon =
            image.map(|image| sheets.whole_cell(image, None, Default::default())).or(item.icon);
    }
}

/// Lists add to what earlier entries said, and single values replace it.
fn describe(item: &mut Item, node: &Node) {
    item.slot = node.name("slot").unwrap_or(item.slot.clone());
    item.label = node.name("label").or(item.label.take());
    item.weight = node.whole("weight").or(item.weight);
    item.unlisted = node.flag("unlisted").unwrap_or(item.unlisted);
    item.lift = node.whole("lift").unwrap_or(item.lift);
    item.aliases.extend(node.names("aliases"));
    item.tags.extend(node.names("tags"));
    item.properties.extend(node.table("properties").map(|(key, it)| (key.into(), json(it))));
    item.dyes.extend(dyes(node.table("dyes")));
    item.plays.extend(node.name_map("plays"));
    item.seats.extend(node.name_map("seats"));
    item.shows.extend(name_lists(node.table("shows")));
    item.only.extend(name_lists(node.table("only")));
}

fn json(node: &Node) -> Json {
    match node.content() {
        Content::Text(text) => text.as_str().into(),
        Content::Whole(number) => (*number).into(),
        Content::Fraction(number) => (*number).into(),
        Content::Flag(flag) => (*flag).into(),
        Content::List(items) => items.iter().map(json).collect(),
        Content::Table(_) => node.entries().map(|(key, node)| (key, json(node))).collect(),
    }
}
