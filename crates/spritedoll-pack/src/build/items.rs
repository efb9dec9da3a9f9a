//! The `items` table: wardrobe rules for the items that patterns found, and presets.

use serde_json::Value as Json;
use spritedoll_model::def::{CellRef, Cut, Gap, Item, Substitute};
use spritedoll_model::{Kind, Name};

use super::dyes::dyes;
use super::rules::missing_frames;
use super::words::name_map;
use super::{Builder, unknown};
use crate::manifest::{Node, Value};
use crate::names::natural_key;
use crate::pattern::{NamePattern, fill};

fn json(node: &Node) -> Json {
    match &node.value {
        Value::Text(text) => text.as_str().into(),
        Value::Whole(number) => (*number).into(),
        Value::Fraction(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(key, node)| (key.clone(), json(node))).collect()
        }
    }
}

impl Builder<'_> {
    pub(super) fn add_item_rules(&mut self) {
        self.add_presets();
        for (key, node) in self.root.table("items") {
            for at in self.matching_items(key, node) {
                let mut item = std::mem::take(&mut self.out.def.items[at]);
                self.declare(Kind::Item, &item.name, node);
                describe(&mut item, node);
                // The item's place is kept, since its own rules may refer to it.
                self.out.def.items[at] = Item::new(&item.name, &item.slot);
                self.apply_rules(&mut item, node);
                self.apply_to_art(&mut item, node);
                self.out.def.items[at] = item;
            }
        }
        let slots = &self.slot_places;
        self.out
            .def
            .items
            .sort_by_cached_key(|item| (slots.get(&item.slot).copied(), natural_key(&item.name)));
        self.items = self
            .out
            .def
            .items
            .iter()
            .enumerate()
            .map(|(at, item)| (item.name.clone(), at))
            .collect();
    }

    /// Adds the items that no pattern finds: presets, and those with a slot and no art.
    fn add_presets(&mut self) {
        let first = self.out.def.items.len();
        for (name, node) in self.root.table("items") {
            if node.get("from").or(node.get("slot")).is_some()
                && !self.items.contains_key(&name.into())
            {
                let mut item = Item::new(name, node.name("slot").unwrap_or_default());
                item.from = node.name("from");
                self.push_item(item);
            }
        }
        for at in first..self.out.def.items.len() {
            let items = &self.out.def.items;
            let chain = std::iter::successors(Some(&items[at]), |item| {
                Some(&items[*self.items.get(item.from.as_ref()?)?])
            });
            let slot = chain
                .take(spritedoll_model::limits::CHAIN)
                .map(|item| &item.slot)
                .find(|slot| !slot.is_empty());
            // With a broken chain any slot will do: the chain is what gets reported.
            let slot = slot.or(self.words.slots.names.first()).cloned().unwrap_or_default();
            self.out.def.items[at].slot = slot;
        }
    }

    fn matching_items(&mut self, key: &str, node: &Node) -> Vec<usize> {
        if let Some(&at) = self.items.get(&key.into()) {
            return vec![at];
        }
        let items = &self.out.def.items;
        let found: Vec<usize> = NamePattern::glob(key).map_or(Vec::new(), |pattern| {
            (0..items.len()).filter(|&at| pattern.is_match(&items[at].name)).collect()
        });
        if found.is_empty() {
            self.report(unknown(
                node,
                Kind::Item,
                key,
                items.iter().map(|item| item.name.as_str()),
            ));
        }
        let has_room = self.count_cells(found.len() as u64, node);
        if has_room { found } else { Vec::new() }
    }

    fn apply_rules(&mut self, item: &mut Item, node: &Node) {
        item.occupies.extend(self.select(Kind::Slot, node, "occupies"));
        item.hides.extend(self.select(Kind::Slot, node, "hides"));
        for (replaced, with) in node.table("substitutes") {
            let with = with.as_text().unwrap_or_default();
            let names: Vec<Option<Name>> = match replaced {
                "*" if !with.contains('{') => vec![None],
                _ => (self.matching_items(replaced, node).into_iter())
                    .map(|at| Some(self.out.def.items[at].name.clone()))
                    .collect(),
            };
            for name in names {
                let mut substitute = Substitute::default();
                substitute.with =
                    with.replace("{item}", name.as_deref().unwrap_or_default()).into();
                substitute.item = name;
                // `"*" = "{item} flat"` applies to the items that have such a twin.
                if !with.contains('{') || self.items.contains_key(&substitute.with) {
                    item.substitutes.push(substitute);
                }
            }
        }
        for written in node.list("gaps") {
            let mut gap = Gap::default();
            gap.actions = self.select(Kind::Action, written, "actions");
            if written.get("except").is_some() {
                let kept = self.select(Kind::Action, written, "except");
                gap.actions.extend(
                    self.words.actions.names.iter().filter(|name| !kept.contains(name)).cloned(),
                );
                if gap.actions.is_empty() {
                    continue;
                }
            }
            gap.directions = self.select(Kind::Direction, written, "directions");
            (gap.when, gap.layer) = (name_map(written, "when"), written.name("layer"));
            item.gaps.push(gap);
        }
    }

    fn apply_to_art(&mut self, item: &mut Item, node: &Node) {
        if let Some(channels) = node.get("channels") {
            let channels = self.layer_channels(channels);
            let drawn = item.layers.iter_mut().filter(|layer| layer.mask.is_none());
            drawn.for_each(|layer| layer.channels.clone_from(&channels));
        }
        if let Some(missing) = missing_frames(node) {
            item.layers.iter_mut().for_each(|layer| layer.missing_frames = missing);
        }
        for main in item.layers.chunk_by_mut(|_, next| next.alternative).take(1).flatten() {
            let of_slot = self.slot(&item.slot).map(|slot| slot.depth.clone());
            let otherwise = main.depth.clone().or(of_slot).unwrap_or_default();
            main.depth = self.depth(node, &otherwise).or(main.depth.take());
        }
        for (name, track) in node.table("tracks") {
            item.tracks.splice(..0, self.tracks(name, track));
        }
        if let Some(written) = node.get("icon") {
            let text = written.as_text().unwrap_or_default();
            let path = fill(text, &vec![("item".to_owned(), item.name.to_string())]);
            // With a placeholder, items that have no such file keep the icon made from their art.
            let file = if path == text { self.file(written, &path) } else { self.try_file(&path) };
            let slot = self.root.table("slots").find(|(name, _)| item.slot == *name);
            let marking = self.marking(&[slot.map_or(self.root, |(_, slot)| slot), self.root]);
            if let Some(image) = file.and_then(|file| self.image(&file, written, marking)) {
                let cut = Cut::grid(self.out.def.images[image as usize].size);
                item.icon = Some(CellRef { sheet: self.sheet(image, cut, None), cell: 0 });
            }
        }
    }
}

/// Lists add to what earlier entries said, and single values replace it.
fn describe(item: &mut Item, node: &Node) {
    item.slot = node.name("slot").unwrap_or(item.slot.clone());
    item.label = node.string("label").or(item.label.take());
    item.weight = node.whole("weight").or(item.weight);
    item.unlisted = node.flag("unlisted").unwrap_or(item.unlisted);
    item.lift = node.whole("lift").unwrap_or(item.lift);
    item.aliases.extend(node.names("aliases"));
    item.tags.extend(node.names("tags"));
    item.properties
        .extend(node.table("properties").map(|(key, value)| (key.to_owned(), json(value))));
    for (channel, dye) in dyes(node.table("dyes")).iter() {
        item.dyes.insert(channel, dye.clone());
    }
    for (asked, played) in name_map(node, "plays").iter() {
        item.plays.insert(asked, played.clone());
    }
    for (socket, action) in name_map(node, "seats").iter() {
        item.seats.insert(socket, action.clone());
    }
    for (name, values) in node.table("only") {
        item.only
            .insert(name, values.items().iter().filter_map(Node::as_text).map(Name::new).collect());
    }
}
