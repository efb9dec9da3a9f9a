//! Gives a fresh survey the names, items and dyes that the manifest already has.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use spritedoll_model::Color;
use spritedoll_model::def::{self, Frames, PackDef, Paint};

use super::Loaded;
use crate::dyes::{Channel, Dyeing, Entry, Origin, Palette};
use crate::folder::Skipped;
use crate::path::fold;
use crate::sheet::Sheet;
use crate::survey::Survey;
use crate::tally::usual;
use crate::wardrobe::{Item, Novelty, Slot, Wardrobe};

/// For each file that a pack's items draw: the item's position, and one use of it.
pub(super) type Uses<'a> = HashMap<String, (usize, &'a def::Art)>;

pub(super) fn uses(def: &PackDef) -> Uses<'_> {
    let mut uses = HashMap::new();
    for (at, item) in def.items.iter().enumerate() {
        for art in item.layers.iter().flat_map(|layer| &layer.art) {
            let listed = if let Frames::List(cells) = &art.frames { &cells[..] } else { &[] };
            let sheets = listed.iter().flatten().map(|cell| cell.sheet).chain([art.sheet]);
            for sheet in sheets.filter_map(|sheet| def.sheets.get(sheet as usize)) {
                uses.entry(fold(def.images[sheet.image as usize].file())).or_insert((at, art));
            }
        }
    }
    uses
}

/// Renames traits and values as the manifest has them, and gives those that it lacks.
pub(super) fn rename_traits(wardrobe: &mut Wardrobe, def: &PackDef) -> Vec<(usize, Vec<usize>)> {
    let uses = uses(def);
    let mut lacking = Vec::new();
    for (of, known) in wardrobe.traits.iter_mut().enumerate() {
        let art = |sheet: &Sheet| Some(uses.get(&fold(&sheet.path.text))?.1);
        let drawn = wardrobe.sheets.iter().filter_map(|it| Some((*it.body.get(&of)?, art(it)?)));
        let mut conditions = BTreeSet::new();
        for (at, art) in drawn.clone() {
            conditions.extend(art.when.iter().map(|(of, it)| (at, of.as_str(), it.as_str())));
        }
        let is_value = |own: &def::TraitValue, name: &str| {
            own.name == name || own.aliases.iter().any(|it| *it == name)
        };
        // A trait is the same one if its values sort the files in the same way.
        let sorts_alike = |own: &&def::Trait| {
            let pairs: Vec<_> = conditions.iter().filter(|it| own.name == it.1).collect();
            pairs.len() > 1 && pairs.windows(2).all(|two| two[0].0 != two[1].0)
        };
        let is_known = |own| known.values.iter().any(|it| is_value(own, &it.name));
        let by_value = def.traits.iter().find(|own| own.values.iter().any(is_known));
        let namesake = def.traits.iter().find(|it| it.name == known.name.as_str());
        let own = by_value.or_else(|| def.traits.iter().find(sorts_alike)).or(namesake);
        known.name = own.map_or(known.name.clone(), |own| own.name.to_string());
        let mut new = Vec::new();
        for (at, value) in known.values.iter_mut().enumerate() {
            let named = own.and_then(|own| own.values.iter().find(|it| is_value(it, &value.name)));
            let named = named.map(|it| it.name.as_str());
            let drawn = conditions.iter().find(|it| it.0 == at && fold(it.1) == fold(&known.name));
            match named.or(drawn.map(|it| it.2)) {
                Some(name) => (value.name, value.spellings) = (name.into(), [fold(name)].into()),
                None => new.push(at),
            }
        }
        // A new trait's default is the body that saves have drawn so far.
        let former = usual(drawn.map(|(at, _)| at));
        new.sort_by_key(|at| Some(*at) != former);
        lacking.extend((!new.is_empty()).then_some((of, new)));
    }
    lacking
}

fn hexes(colors: &[Color]) -> Vec<u32> {
    colors.iter().map(|color| color.to_hex()).collect()
}

impl Survey {
    /// Takes over the manifest's palettes, channels, slots and items.
    pub(super) fn adopt(&mut self, loaded: &Loaded) {
        let (def, uses) = (&loaded.def, uses(&loaded.def));
        let files: HashSet<String> = loaded.used.iter().map(|file| fold(file)).collect();
        let ignored: HashSet<String> = loaded.ignored.iter().map(|file| fold(file)).collect();
        // Outline masks, icons and plain animations are the manifest's own business.
        let is_other = |file: &str| files.contains(&fold(file)) && !uses.contains_key(&fold(file));
        let copies = loaded.copies.iter().filter(|it| !it.master.is_empty());
        let copies: HashSet<String> = copies.map(|it| fold(&it.file)).collect();
        let reason = |file: &str| match ignored.contains(&fold(file)) {
            true => Some("the manifest ignores it"),
            false => (is_other(file) && !copies.contains(&fold(file)))
                .then_some("the manifest uses it, but not as an item"),
        };
        self.wardrobe.sheets.retain(|Sheet { path, .. }| {
            let skipped = reason(&path.text).map(|reason| Skipped::new(&path.text, reason));
            skipped.map(|it| self.skipped.push(it)).is_none()
        });
        for skipped in &mut self.skipped {
            let file = fold(&skipped.file);
            let is_new = loaded.copies.iter().all(|row| fold(&row.file) != file);
            skipped.needs_ignoring &= !ignored.contains(&file)
                && (!files.contains(&file) || skipped.is_unreadable && is_new);
        }
        self.sources.retain(|file| !ignored.contains(&fold(file)) && !files.contains(&fold(file)));
        self.adopt_dyes(def, &files);
        self.wardrobe.adopt_slots(def, &uses);
        self.adopt_items(loaded, &uses);
    }

    fn adopt_dyes(&mut self, def: &PackDef, files: &HashSet<String>) {
        let is_new = |it: &Origin| matches!(it, Origin::File(it) if !files.contains(&fold(it)));
        self.dyes.palettes.retain(|palette| is_new(&palette.origin));
        let palettes = def.palettes.iter().map(|palette| {
            let entries = palette.entries.iter().enumerate().map(|(at, entry)| Entry {
                name: entry.name.as_ref().map_or_else(|| at.to_string(), ToString::to_string),
                former_aliases: entry.aliases.iter().map(ToString::to_string).collect(),
                colors: hexes(entry.paint.colors()).into_iter().map(Some).collect(),
                multiplies: matches!(entry.paint, Paint::Color(_)),
                ..Entry::default()
            });
            let name = palette.name.to_string();
            Palette { name, origin: Origin::Manifest, entries: entries.collect() }
        });
        self.dyes.palettes.splice(..0, palettes);
        let channels = def.channels.iter().map(|channel| Channel {
            name: channel.name.to_string(),
            palette: def.palettes.iter().position(|it| it.name == channel.palette).unwrap_or(0),
            source: hexes(&channel.source),
            per_item: channel.per_item,
            is_new: false,
        });
        self.dyes.channels = channels.collect();
    }

    fn adopt_items(&mut self, loaded: &Loaded, uses: &Uses<'_>) {
        let (def, wardrobe) = (&loaded.def, &mut self.wardrobe);
        let rows: HashMap<String, _> =
            loaded.copies.iter().map(|row| (fold(&row.file), row)).collect();
        let lists_masters = rows.values().any(|row| row.master.is_empty());
        let mut items: BTreeMap<usize, Item> = BTreeMap::new();
        for (at, sheet) in wardrobe.sheets.iter().enumerate() {
            let file = fold(&sheet.path.text);
            let (row, is_master) = (rows.get(&file), uses.contains_key(&file));
            let Some((own, _)) = uses.get(&file).or_else(|| uses.get(&fold(&row?.master))) else {
                continue;
            };
            let found = || Item { novelty: Novelty::FoundByPattern, ..Item::default() };
            let item = items.entry(*own).or_insert_with(found);
            item.masters.extend(is_master.then_some(at));
            item.dyes.extend(row.map(|row| (at, row.dye.clone())));
            if row.is_some() || !lists_masters {
                item.novelty = Novelty::Settled;
            }
        }
        for (own, mut item) in items.into_iter().map(|(at, item)| (&def.items[at], item)) {
            item.name = own.name.to_string();
            let slots = &mut wardrobe.slots;
            let written = slots.iter().position(|it| it.is_written && own.slot == it.name.as_str());
            item.slot = written.unwrap_or_else(|| {
                let name = own.slot.to_string();
                slots.push(Slot { name, is_written: true, ..Slot::default() });
                slots.len() - 1
            });
            let used = own.layers.iter().flat_map(|layer| &layer.channels).next();
            item.dyeing = used.and_then(|def::LayerChannel { channel: name, source, .. }| {
                let is_it = |it: &def::Channel| it.name == *name || it.aliases.contains(name);
                let channel = def.channels.iter().position(is_it)?;
                let source = hexes(source.as_ref().unwrap_or(&def.channels[channel].source));
                Some(Dyeing { channel, source })
            });
            wardrobe.items.push(item);
        }
    }
}

impl Wardrobe {
    /// Each guessed slot becomes the one that the manifest puts most of its files in.
    fn adopt_slots(&mut self, def: &PackDef, uses: &Uses<'_>) {
        for (at, slot) in self.slots.iter_mut().enumerate() {
            let own = self.sheets.iter().filter(|sheet| sheet.slot == at);
            let used = own.filter_map(|sheet| uses.get(&fold(&sheet.path.text)));
            let held = used.map(|&(item, _)| def.items[item].slot.as_str());
            let namesake = def.slots.iter().find(|own| own.name == slot.name.as_str());
            let named = namesake.map(|own| own.name.as_str());
            if let Some(name) = usual(held).or(named) {
                (slot.name, slot.is_written) = (name.to_owned(), true);
            }
        }
    }
}
