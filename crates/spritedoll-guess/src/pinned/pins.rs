//! Gives a survey the names, items and dyes that a manifest already has.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use spritedoll_manifest::some_of;
use spritedoll_model::Color;
use spritedoll_model::def::{self, PackDef, Paint};

use super::loaded::Loaded;
use crate::dyes::{Channel, Dyes, Entry, Origin, Palette};
use crate::path::{Meaning, fold};
use crate::sheet::{Sheet, Skipped};
use crate::survey::Survey;
use crate::tally::{Taken, grouped, usual};
use crate::wardrobe::{Dyeing, Item, Novelty, Slot, Wardrobe, variants};

/// For a fresh guess: keeps the names and dyes of the items that it still has, and forgets the
/// copies of the rest. Gives the names that no new item may take.
pub(crate) fn names_and_dyes(survey: &mut Survey, loaded: &mut Loaded) -> Taken {
    traits(&mut survey.wardrobe, loaded);
    items(survey, loaded);
    let wardrobe = &mut survey.wardrobe;
    let masters =
        BTreeSet::from_iter(wardrobe.masters().map(|(_, at)| fold(wardrobe.sheets[at].file())));
    let rows = &mut loaded.learned.rows;
    rows.retain(|row| masters.contains(&fold(&row.master)) || masters.contains(&fold(&row.file)));
    wardrobe.items.iter_mut().for_each(|item| item.novelty = Novelty::Settled);
    let kept = BTreeSet::from_iter(wardrobe.items.iter().map(|item| item.name.as_str()));
    loaded.item_names(|item| item.from.is_some() || kept.contains(item.name.as_str()))
}

/// Renames traits and values as the manifest has them, and gives those that it lacks.
pub(crate) fn traits(wardrobe: &mut Wardrobe, loaded: &Loaded) -> Vec<(usize, Vec<usize>)> {
    let def = &loaded.def;
    let mut lacking = Vec::new();
    for (of, known) in wardrobe.traits.iter_mut().enumerate() {
        let art = |sheet: &Sheet| Some(loaded.use_of(sheet)?.1);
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
                Some(name) => {
                    value.pinned_at =
                        own.and_then(|own| own.values.iter().position(|it| it.name == name));
                    value.spellings.insert(fold(name));
                    value.name = name.into();
                }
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

/// Where the manifest reads an action's name another way, new files of it are left out and old ones
/// count for any pose. To declare it would let the manifest's patterns take old files from their items.
pub(crate) fn actions(survey: &mut Survey, loaded: &Loaded) {
    let Wardrobe { sheets, layout, .. } = &mut survey.wardrobe;
    let is_old = |it: &Sheet| loaded.has_seen(it.file());
    let old = sheets.iter().filter(|it| is_old(it)).filter_map(|it| it.named(Meaning::Action));
    let misread = BTreeSet::from_iter(old.filter(|name| !loaded.has_action(name)));
    let is_misread = |it: &mut Sheet| {
        let is_new = !is_old(it) && loaded.use_of(it).is_none();
        is_new
            && layout
                .action_of(it)
                .is_some_and(|at| misread.contains(&fold(&layout.actions[at].name)))
    };
    let reason = "the manifest has no such action, though older files name it";
    let left_out = sheets.extract_if(.., is_misread);
    survey.skipped.extend(left_out.map(|it| Skipped::new(it.file(), reason)));
    let words = sheets.iter_mut().flat_map(|sheet| &mut sheet.path.words);
    let words =
        words.filter(|word| word.meaning == Meaning::Action && misread.contains(&word.text));
    words.for_each(|word| word.meaning = Meaning::Qualifier);
}

fn hexes(colors: &[Color]) -> Vec<u32> {
    colors.iter().map(|color| color.to_hex()).collect()
}

/// Takes over the manifest's palettes and channels.
fn dyes(dyes: &mut Dyes, loaded: &Loaded) {
    let def: &PackDef = &loaded.def;
    // An update that was cut short may have left palettes that the manifest never got.
    let is_ours = |file: &str| loaded.learned.files.iter().any(|own| file.ends_with(&own.0));
    let is_new = |file: &str| !loaded.used.contains(&fold(file)) && !is_ours(file);
    dyes.palettes.retain(|it| matches!(&it.origin, Origin::File(file) if is_new(file)));
    let palettes = def.palettes.iter().map(|palette| {
        let entries = palette.entries.iter().enumerate().map(|(at, entry)| Entry {
            name: entry.name.as_ref().map_or_else(|| at.to_string(), ToString::to_string),
            former_aliases: entry.aliases.iter().map(ToString::to_string).collect(),
            colors: hexes(entry.paint.colors()).into_iter().map(Some).collect(),
            multiplies: matches!(entry.paint, Paint::Color(_)),
            ..Entry::default()
        });
        Palette {
            entries: entries.collect(),
            ..Palette::new(palette.name.to_string(), Origin::Manifest)
        }
    });
    dyes.palettes.splice(..0, palettes);
    let channels = def.channels.iter().map(|channel| Channel {
        name: channel.name.to_string(),
        palette: def.palettes.iter().position(|it| it.name == channel.palette).unwrap_or(0),
        source: hexes(&channel.source),
        per_item: channel.per_item,
        is_painted: channel.painted,
        ..Channel::default()
    });
    dyes.channels = channels.collect();
}

/// Each guessed slot becomes the one that the manifest puts most of its files in.
pub(crate) fn slots(wardrobe: &mut Wardrobe, loaded: &Loaded) {
    let def = &loaded.def;
    let held = wardrobe
        .sheets
        .iter()
        .filter_map(|it| Some((it.slot, def.items[loaded.use_of(it)?.0].slot.as_str())));
    let mut held = grouped(held);
    for (at, slot) in wardrobe.slots.iter_mut().enumerate() {
        let namesake =
            def.slots.iter().find(|own| own.name == slot.name.as_str()).map(|it| it.name.as_str());
        if let Some(name) = held.remove(&at).and_then(usual).or(namesake) {
            (slot.name, slot.is_pinned) = (name.to_owned(), true);
        }
    }
    for own in &def.slots {
        if !wardrobe.slots.iter().any(|it| it.is_pinned && own.name == it.name.as_str()) {
            wardrobe.slots.push(Slot {
                name: own.name.to_string(),
                is_pinned: true,
                ..Slot::default()
            });
        }
    }
}

fn dyeing(item: &def::Item, def: &PackDef) -> Option<Dyeing> {
    let dyed = item.layers.iter().find(|it| !it.channels.is_empty())?;
    Dyeing::of(def.sources(dyed).filter_map(|(channel, source)| {
        Some((def.channels.iter().position(|it| it.name == channel.name)?, hexes(source)))
    }))
}

/// Whether a dye still makes a master into its copy.
fn gives(master: &Sheet, dyeing: Option<&Dyeing>, dye: &str, copy: &Sheet, dyes: &Dyes) -> bool {
    let entries =
        dyeing.map_or(&[][..], |it| &dyes.palettes[dyes.channels[it.channel].palette].entries);
    let entry = entries.iter().find(|entry| entry.names().any(|name| fold(name) == fold(dye)));
    let dyed =
        |color: &u32| *entry?.colors.get(dyeing?.source.iter().position(|it| it == color)?)?;
    master.picture.swaps_to(&copy.picture).is_some_and(|swaps| {
        let mut pairs = master.picture.colors.iter().zip(swaps);
        pairs.all(|(own, at)| dyed(own).unwrap_or(*own) == copy.picture.colors[usize::from(at)])
    })
}

/// Takes over the manifest's dyes and items. If the slots are not pinned, an item is taken over only
/// where this guess has its files together too, and no other item's with them.
pub(crate) fn items(survey: &mut Survey, loaded: &Loaded) {
    dyes(&mut survey.dyes, loaded);
    let (def, wardrobe) = (&loaded.def, &mut survey.wardrobe);
    let rows: HashMap<_, _> =
        loaded.learned.rows.iter().map(|row| (fold(&row.file), row)).collect();
    let files: HashMap<_, _> = wardrobe.sheets.iter().map(|it| (fold(it.file()), it)).collect();
    let (mut items, mut redrawn) = (BTreeMap::<usize, Item>::new(), Vec::new());
    for (at, sheet) in wardrobe.sheets.iter().enumerate() {
        let (own, row) = (loaded.use_of(sheet), rows.get(&fold(sheet.file())));
        let master = row.and_then(|row| files.get(&fold(&row.master)));
        let Some((owner, _)) = own.or_else(|| loaded.use_of(master?)) else { continue };
        let item = items.entry(owner).or_insert_with(|| {
            let (name, dyeing) =
                (def.items[owner].name.to_string(), dyeing(&def.items[owner], def));
            Item {
                name,
                dyeing,
                slot: sheet.slot,
                novelty: Novelty::FoundByPattern,
                ..Item::default()
            }
        });
        item.masters.extend(own.map(|_| at));
        item.dyes.extend(row.map(|row| (at, row.dye.clone())));
        if row.is_some_and(|row| row.is_approximate) {
            item.gradients.get_or_insert_default();
        }
        item.novelty = if loaded.has_seen(sheet.file()) { Novelty::Settled } else { item.novelty };
        let is_given = |(master, row): (&&Sheet, &&_)| {
            let spritedoll_manifest::copies::CopyRow { dye, is_approximate, .. } = row;
            *is_approximate && master.picture.extent() == sheet.picture.extent()
                || gives(master, item.dyeing.as_ref(), dye, sheet, &survey.dyes)
        };
        redrawn.extend(master.zip(row).is_some_and(|it| !is_given(it)).then(|| sheet.file()));
    }
    if !redrawn.is_empty() {
        let remedy =
            "Old saves name those dyes, so they stay. To use such a file as it is now, rename it";
        survey.notes.doubt(format!("Dyes no longer give {}. {remedy}.", some_of(&redrawn, 12)));
    }
    let key = |&at: &usize| {
        (
            wardrobe.sheets[at].slot,
            variants::words(&wardrobe.sheets[at]),
            wardrobe.sheets[at].body.clone(),
        )
    };
    let owners = grouped(
        items.iter().flat_map(|(owner, it)| it.masters.iter().map(move |at| (key(at), *owner))),
    );
    for (owner, mut item) in items {
        let own = &def.items[owner];
        let slot =
            wardrobe.slots.iter().position(|it| it.is_pinned && own.slot == it.name.as_str());
        let is_alone = item
            .masters
            .iter()
            .all(|at| key(at).0 == item.slot && owners[&key(at)].iter().all(|it| *it == owner));
        let Some(slot) =
            slot.or(is_alone.then_some(item.slot)).filter(|_| !item.masters.is_empty())
        else {
            continue;
        };
        item.slot = slot;
        for (of, known) in wardrobe.traits.iter().enumerate() {
            let is_allowed = |name: &str| {
                own.only.get(known.name.as_str()).is_none_or(|all| all.iter().any(|it| *it == name))
            };
            let drawn = BTreeSet::from_iter(
                item.masters.iter().map(|&at| wardrobe.sheets[at].body.get(&of).copied()),
            );
            let values = (0..known.values.len())
                .filter(|&at| drawn.contains(&None) || drawn.contains(&Some(at)));
            let values = values.filter(|&at| {
                known.values[at].pinned_at.is_some() && is_allowed(&known.values[at].name)
            });
            item.wearers.insert(of, values.collect());
        }
        wardrobe.items.push(item);
    }
    for name in def.slots.iter().flat_map(|slot| &slot.defaults) {
        let at = wardrobe.items.iter().position(|item| *name == item.name.as_str());
        let slot = at.map(|at| &mut wardrobe.slots[wardrobe.items[at].slot]);
        slot.filter(|slot| slot.is_body_part).into_iter().for_each(|slot| slot.defaults.extend(at));
    }
}
