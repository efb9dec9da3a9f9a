//! Sorts items into slots by the words in their names and folders.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use super::naming::{Sheet, Survey, words};
use super::{Guess, key, literal, quoted, strings};
use crate::names::fold;

/// Back to front, each with the words that suggest it.
const SLOTS: [(&str, &str); 21] = [
    ("shadow", "shadow"),
    ("back", "quiver backpack cape cloak tail"),
    ("body", "body base"),
    ("socks", "socks"),
    ("legs", "legs pants trousers shorts skirt bottom"),
    ("shoes", "feet shoes boots sandals"),
    ("torso", "torso shirt top tunic dress robe armor armour chest"),
    ("coat", "sweater jacket coat vest suspenders apron tabard"),
    ("belt", "belt"),
    ("hands", "hands gloves"),
    ("neck", "neck neckwear necklace scarf"),
    ("head", "head face"),
    ("eyes", "eyes"),
    ("eyebrows", "eyebrows"),
    ("beard", "facial beard mustache moustache"),
    ("hair", "hair"),
    ("hat", "hat hats helm helms helmet hood hoods cap caps crown"),
    ("plume", "plumage plume"),
    ("wings", "wings"),
    ("shield", "shield shields"),
    ("weapon", "weapon weapons sword bow spear staff axe dagger"),
];

/// Words that outweigh the one that a name starts with, as in `Head Overlay - Eyes`.
const TELLING: [&str; 2] = ["eyes", "plumage"];

pub(super) struct Slot<'a> {
    pub name: String,
    pub sheets: Vec<&'a Sheet<'a>>,
}

fn slot_of(sheet: &Sheet<'_>, survey: &Survey<'_>) -> (usize, String) {
    let find = |word: String| {
        SLOTS.iter().position(|(_, hints)| hints.split(' ').any(|hint| hint == word))
    };
    // As a folder `top` holds shirts, but in a name it is as likely a haircut.
    let own = || words(sheet.item()).filter(|word| !matches!(word.as_str(), "top" | "bottom"));
    let telling = own().filter(|word| TELLING.contains(&word.as_str()));
    let hints = telling.chain(own()).chain(sheet.context().flat_map(words));
    match hints.into_iter().find_map(find) {
        Some(at) => (at, SLOTS[at].0.to_owned()),
        None => {
            let holder = sheet.context().next().filter(|part| !survey.is_value(part));
            let name = holder.map(fold).or(own().next()).filter(|name| !name.is_empty());
            (SLOTS.len(), name.unwrap_or_else(|| "other".to_owned()))
        }
    }
}

pub(super) fn sort<'a>(survey: &'a Survey<'a>) -> Vec<Slot<'a>> {
    let mut slots: BTreeMap<(usize, String), Vec<&Sheet<'_>>> = BTreeMap::new();
    survey
        .sheets
        .iter()
        .for_each(|sheet| slots.entry(slot_of(sheet, survey)).or_default().push(sheet));
    slots.into_iter().map(|((_, name), sheets)| Slot { name, sheets }).collect()
}

/// The fewest patterns that find these sheets and no other slot's.
fn patterns(
    sheets: &[&Sheet<'_>],
    slot: &str,
    items: &BTreeMap<String, BTreeSet<(&str, &str)>>,
    survey: &Survey<'_>,
) -> Vec<String> {
    let shapes: BTreeMap<String, &Sheet<'_>> =
        sheets.iter().map(|sheet| (survey.pattern(sheet, "{item}"), *sheet)).collect();
    let patterns = shapes.into_iter().map(|(shape, sheet)| {
        let (own, others): (Vec<_>, Vec<_>) = items[&shape].iter().partition(|(of, _)| *of == slot);
        if others.is_empty() {
            return shape;
        }
        let choices = own.into_iter().map(|(_, item): (&str, &str)| {
            let ends = item
                .match_indices(|c: char| !c.is_alphabetic())
                .flat_map(|(at, mark)| [at, at + mark.len()]);
            let is_own = |start: &&str| {
                !start.is_empty()
                    && others.iter().all(|(_, other)| !fold(other).starts_with(&fold(start)))
            };
            ends.map(|end| &item[..end])
                .find(is_own)
                .map_or_else(|| literal(item), |start| format!("{}*", literal(start)))
        });
        let choices: Vec<String> = choices.collect::<BTreeSet<_>>().into_iter().collect();
        survey.pattern(sheet, &format!("{{item:{}}}", choices.join("|")))
    });
    patterns.collect()
}

pub(super) fn write(
    slots: &[Slot<'_>],
    channels: &[Option<String>],
    grid: &Grid,
    survey: &Survey<'_>,
    guess: &mut Guess,
) {
    let mut items: BTreeMap<String, BTreeSet<(&str, &str)>> = BTreeMap::new();
    let mut slots_of: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (slot, sheet) in
        slots.iter().flat_map(|slot| slot.sheets.iter().map(move |sheet| (slot, sheet)))
    {
        items
            .entry(survey.pattern(sheet, "{item}"))
            .or_default()
            .insert((&slot.name, sheet.item()));
        slots_of.entry(fold(sheet.item())).or_default().insert(&slot.name);
    }
    let names: Vec<&str> = slots.iter().map(|slot| slot.name.as_str()).collect();
    guess.note(format!("Slots, back to front, are guessed from names: {}.", names.join(", ")));
    guess.line("[slots]");
    let (mut layers, mut rules) = (Vec::new(), BTreeSet::new());
    let base = names.iter().position(|name| *name == "body").unwrap_or(0);
    for (at, (slot, channel)) in slots.iter().zip(channels).enumerate() {
        let (behind, main): (Vec<&Sheet<'_>>, Vec<_>) =
            slot.sheets.iter().partition(|sheet| sheet.is_behind);
        let files =
            |sheets| format!("files = {}", strings(&patterns(sheets, &slot.name, &items, survey)));
        // Slots whose items share names, such as `hair/1` and `hat/1`, must name them apart.
        let is_shared = slot.sheets.iter().any(|sheet| slots_of[&fold(sheet.item())].len() > 1);
        let renamed =
            is_shared.then(|| format!("item = {}", quoted(&format!("{} {{item}}", slot.name))));
        let mut keys: Vec<String> =
            (!main.is_empty()).then(|| files(&main)).into_iter().chain(renamed.clone()).collect();
        keys.extend(channel.iter().map(|channel| format!("channels = {}", quoted(channel))));
        keys.extend(grid.own_cell(&slot.sheets));
        keys.extend((at == base).then(|| "required = true".to_owned()));
        keys.extend((slot.name == "shadow").then(|| "ground = true".to_owned()));
        keys.extend(
            ["legs", "torso", "head", "hair"]
                .contains(&slot.name.as_str())
                .then(|| "chance = 100".to_owned()),
        );
        guess.line(format!("{} = {{ {} }}", key(&slot.name), keys.join(", ")));
        if !behind.is_empty() {
            let renamed = renamed.map(|item| item + "\n").unwrap_or_default();
            layers.push(format!(
                "slot = {}\nname = \"behind\"\n{renamed}{}",
                quoted(&slot.name),
                files(&behind)
            ));
        }
        if at == base && !is_shared {
            rules.extend(
                main.iter()
                    .filter_map(|sheet| Some((sheet.item(), survey.value_in(sheet.item())?))),
            );
        }
    }
    for (at, layer) in layers.iter().enumerate() {
        if at == 0 {
            guess.note("Some items have a second layer, which is put behind the body.");
        }
        guess.line(format!("[[layers]]\n{layer}\ndepth = -{}\n", at + 1));
    }
    for (at, (item, only)) in rules.iter().enumerate() {
        if at == 0 {
            guess.note("Bodies named for a trait's value are limited to it.");
            guess.line("[items]");
        }
        guess.line(format!("{} = {{ only = {{ {only} }} }}", key(item)));
    }
}
