//! The keys that an update adds, and a sentence for each change.

use std::collections::{BTreeSet, HashSet};

use spritedoll_manifest::{Editor, Keys, Value, count, list, some_of};
use spritedoll_model::def::PackDef;

use super::{Loaded, adopt};
use crate::dyes::Origin;
use crate::kinds::Kind;
use crate::notes::Notes;
use crate::path::fold;
use crate::survey::Survey;
use crate::wardrobe::{Item, Novelty};

use crate::write::{self, items};

/// A list in a sentence names this many.
const MOST_NAMED: usize = 12;

pub(super) struct Additions<'a> {
    pub survey: &'a Survey,
    pub loaded: &'a Loaded,
    /// The pack before this update declared anything.
    pub before: &'a PackDef,
    pub out: Editor,
    pub notes: Notes,
}

impl<'a> Additions<'a> {
    pub(super) fn say(&mut self, what: &str, names: &[&str]) {
        if !names.is_empty() {
            self.notes.note(format!("{what}: {}.", some_of(names, MOST_NAMED)));
        }
    }

    pub(super) fn layers(&mut self) {
        let (wardrobe, uses) = (&self.survey.wardrobe, adopt::uses(&self.loaded.def));
        let is_new = |&(_, sheet): &(usize, usize)| {
            !uses.contains_key(&fold(&wardrobe.sheets[sheet].path.text))
        };
        let masters: Vec<(usize, usize)> = wardrobe.masters().filter(is_new).collect();
        write::write_further_layers(self.survey, &masters, &mut self.out);
    }

    /// A new slot goes last, and says where it lies, so that the others keep their depths.
    pub(super) fn slots(&mut self) {
        let wardrobe = &self.survey.wardrobe;
        let order = items::slot_order(wardrobe);
        let name = |at: &usize| wardrobe.slots[*at].name.as_str();
        let is_written = |at: &&usize| wardrobe.slots[**at].is_written;
        let new = order.iter().enumerate().filter(|(_, at)| !is_written(at));
        let entries = new.map(|(place, at)| {
            let above =
                order[..place].iter().rfind(is_written).map(|it| format!("above {}", name(it)));
            let depth =
                above.or_else(|| Some(format!("behind {}", name(order.iter().find(is_written)?))));
            // Old saves name nothing for it, so it must start empty.
            let keys = items::slot_keys(wardrobe, *at).without("default").without("required");
            let chance = (wardrobe.slots[*at].kind == Some(Kind::Body)).then_some(0);
            (name(at), keys.maybe("chance", chance).maybe("depth", depth))
        });
        let entries = Keys::from_iter(entries);
        self.say("New slots", &entries.names());
        self.out.table("slots", "Back to front.", entries);
    }

    fn is_unseen(&self, seen: &HashSet<String>, sheet: usize) -> bool {
        !seen.contains(&fold(&self.survey.wardrobe.sheets[sheet].path.text))
    }

    pub(super) fn items(&mut self) {
        let (wardrobe, before) = (&self.survey.wardrobe, adopt::uses(self.before));
        let rows = &self.loaded.copies;
        let seen: HashSet<String> = match rows.iter().any(|row| row.master.is_empty()) {
            true => rows.iter().map(|row| fold(&row.file)).collect(),
            false => before.keys().cloned().collect(),
        };
        let (mut entries, mut new, mut grown) = (Keys::default(), Vec::new(), Vec::new());
        let duplicates = self.duplicates();
        for item in &wardrobe.items {
            let is_grown = item.masters.iter().any(|&at| self.is_unseen(&seen, at));
            let keys = match item.novelty {
                _ if item.masters.is_empty() => self.preset_keys(item, &before),
                Novelty::Settled => self.settled_keys(item, &seen),
                _ => self.new_keys(item, duplicates.contains(&item.name.as_str())),
            };
            entries = entries.maybe(&item.name, keys.if_any());
            let list = if item.novelty == Novelty::Settled { &mut grown } else { &mut new };
            list.extend(is_grown.then_some(item.name.as_str()));
        }
        self.say("New items", &new);
        self.say("Left out of random characters, as duplicates", &duplicates);
        self.say("New art for", &grown);
        let settled = wardrobe.items.iter().filter(|it| it.novelty == Novelty::Settled);
        for item in settled.filter(|it| !it.copies.is_empty()) {
            let dyes = item.copies.iter().filter_map(|it| Some(item.dyes.get(&it.sheet)?.as_str()));
            let mut dyes = Vec::from_iter(BTreeSet::from_iter(dyes));
            dyes.extend(dyes.is_empty().then_some("the same"));
            let files = count(item.copies.len(), "pre-coloured file");
            self.say(&format!("Learned {files} of \"{}\"", item.name), &dyes);
        }
        let palettes =
            self.survey.dyes.palettes.iter().filter(|palette| palette.origin != Origin::Manifest);
        self.say("New palettes", &Vec::from_iter(palettes.map(|palette| palette.name.as_str())));
        self.out.table("items", "Who may wear what.", entries);
    }

    fn known(&self, item: &Item) -> Option<&spritedoll_model::def::Item> {
        self.loaded.def.items.iter().find(|own| own.name == item.name.as_str())
    }

    /// The `channels` that dye an item which the manifest's own patterns find, if its copies need any.
    fn channels(&self, item: &Item) -> Option<Value> {
        let is_undyed = self.known(item)?.layers.iter().all(|layer| layer.channels.is_empty());
        let has_learned = item.copies.iter().any(|copy| item.dyes.contains_key(&copy.sheet));
        (has_learned && (is_undyed || item.novelty == Novelty::FoundByPattern))
            .then(|| self.survey.dyes.channels(item.dyeing.as_ref()))
    }

    /// The new items that are drawn exactly as an earlier one of their slot is. Each would draw lots
    /// of its own, and so change who wears what.
    fn duplicates(&self) -> Vec<&'a str> {
        let wardrobe = &self.survey.wardrobe;
        let mut items = Vec::from_iter(wardrobe.items.iter().filter(|it| !it.masters.is_empty()));
        items.sort_by_key(|item| item.novelty != Novelty::Settled);
        let mut seen = HashSet::new();
        items.retain(|item| {
            let pictures = wardrobe.sheets_of(item).map(|sheet| {
                let (picture, body) = (&sheet.picture, &sheet.body);
                // Only a picture of few colours is known exactly.
                picture.swaps_to(picture).map(|_| (body, picture.pattern_id(), &picture.colors))
            });
            let art = pictures.collect::<Option<BTreeSet<_>>>();
            art.is_some_and(|art| !seen.insert((item.slot, art)))
                && item.novelty != Novelty::Settled
        });
        items.into_iter().map(|item| item.name.as_str()).collect()
    }

    fn new_keys(&self, item: &Item, is_duplicate: bool) -> Keys {
        let is_ruled =
            self.known(item).is_some_and(|own| !own.only.is_empty() || own.weight.is_some());
        let mut rules =
            if is_ruled { Keys::default() } else { items::item_keys(&self.survey.wardrobe, item) };
        if is_duplicate && self.known(item).is_none_or(|own| own.weight.is_none()) {
            rules = rules.with("weight", 0);
        }
        rules.maybe("channels", self.channels(item))
    }

    /// An item that is `only` for some bodies is let onto those that it has just been drawn for.
    fn settled_keys(&self, item: &Item, seen: &HashSet<String>) -> Keys {
        let wardrobe = &self.survey.wardrobe;
        let limits = self.known(item).into_iter().flat_map(|own| own.only.iter());
        let widened = limits.filter_map(|(name, values)| {
            let of = wardrobe.traits.iter().position(|known| *name == known.name.as_str())?;
            let new = item.masters.iter().filter(|&&at| self.is_unseen(seen, at));
            let drawn = new.filter_map(|&at| wardrobe.sheets[at].body.get(&of));
            let drawn = drawn.map(|&value| wardrobe.traits[of].values[value].name.as_str());
            let added = BTreeSet::from_iter(drawn.filter(|it| !values.iter().any(|own| own == it)));
            let all = values.iter().map(|value| value.as_str()).chain(added.iter().copied());
            (!added.is_empty()).then(|| (name.as_str(), list(all)))
        });
        let keys = Keys::default().maybe("only", Keys::from_iter(widened).if_any());
        keys.maybe("channels", self.channels(item))
    }

    /// A file that a pattern took for an item is a copy. Saves may name that item, so it stays, dyed.
    fn preset_keys(&self, item: &Item, before: &adopt::Uses<'_>) -> Keys {
        let wardrobe = &self.survey.wardrobe;
        let was_it = |sheet: usize| {
            let own = before.get(&fold(&wardrobe.sheets[sheet].path.text));
            own.is_some_and(|(at, _)| self.before.items[*at].name == item.name.as_str())
        };
        let copy_in = |it: &Item| Some(it.copies.iter().find(|copy| was_it(copy.sheet))?.sheet);
        let copy = wardrobe.items.iter().find_map(|it| Some((it, copy_in(it)?)));
        let Some((master, sheet)) = copy else { return Keys::default() };
        let channel = master.dyeing.as_ref().map(|it| &self.survey.dyes.channels[it.channel].name);
        let dyes = channel.zip(master.dyes.get(&sheet)).map(|it| Keys::from_iter([it]));
        Keys::default().with("from", &master.name).with("unlisted", true).maybe("dyes", dyes)
    }
}
