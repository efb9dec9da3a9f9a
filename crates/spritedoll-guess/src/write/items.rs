//! Traits, slots and items' rules, as the manifest says them.

use std::collections::BTreeMap;

use super::rules::Rule;
use super::toml::{key, quoted, strings, table};
use crate::names::traits::Value;
use crate::pixels::facing::UP;
use crate::survey::Survey;
use crate::tally::grouped;
use crate::wardrobe::kinds::Kind;
use crate::wardrobe::{Item, Wardrobe};

/// The longest key that names several items.
const LONGEST_KEY: usize = 90;

pub(crate) fn values<'a>(all: impl Iterator<Item = &'a Value>) -> String {
    let entries = all.map(|value| {
        let others: Vec<&String> = value.spellings.iter().filter(|it| **it != value.name).collect();
        let keys = [
            (!others.is_empty()).then(|| format!("spelled = {}", strings(others))),
            value.is_rare.then(|| "weight = 0".to_owned()),
        ];
        format!("{} = {}", key(&value.name), table(&keys.into_iter().flatten().collect::<Vec<_>>()))
    });
    table(&entries.collect::<Vec<_>>())
}

/// The slots that have items, from the back.
pub(crate) fn slot_order(wardrobe: &Wardrobe) -> Vec<usize> {
    let mut order: Vec<usize> =
        (0..wardrobe.slots.len()).filter(|&at| wardrobe.items_in(at).next().is_some()).collect();
    order
        .sort_by_key(|&at| (wardrobe.slots[at].rank, std::cmp::Reverse(wardrobe.slots[at].chance)));
    order
}

/// A slot's keys, but for those that find its items.
pub(crate) fn slot_keys(wardrobe: &Wardrobe, at: usize) -> Vec<String> {
    let (slot, order) = (&wardrobe.slots[at], slot_order(wardrobe));
    let up = wardrobe.layout.directions.iter().filter(|direction| direction.vector[1] == UP[1]);
    let up: Vec<&String> = up.map(|direction| &direction.name).collect();
    let clothes = order.iter().rfind(|&&at| {
        wardrobe.slots[at].kind.is_some_and(|it| (Kind::Body..Kind::Tail).contains(&it))
    });
    let turned = clothes.filter(|_| slot.is_on_back && !up.is_empty()).map(|&at| {
        let depth = quoted(&format!("above {}", wardrobe.slots[at].name));
        format!("depth_when = {{ directions = {}, depth = {depth} }}", strings(up))
    });
    let keys = [
        Some(if slot.kind == Some(Kind::Body) {
            "required = true".to_owned()
        } else {
            format!("chance = {}", slot.chance)
        }),
        (!slot.defaults.is_empty()).then(|| {
            format!(
                "default = {}",
                strings(slot.defaults.iter().map(|&at| &wardrobe.items[at].name))
            )
        }),
        (slot.kind == Some(Kind::Shadow)).then(|| "ground = true".to_owned()),
        turned,
    ];
    keys.into_iter().flatten().collect()
}

pub(super) fn slots(survey: &Survey, rules: &[Rule]) -> Vec<(String, String)> {
    let entries = slot_order(&survey.wardrobe).into_iter().map(|at| {
        let own: Vec<&Rule> =
            rules.iter().filter(|rule| rule.is_slots_own && rule.settings.slot == at).collect();
        let dyeing = own.first().and_then(|rule| rule.settings.dyeing.as_ref());
        let mut keys: Vec<String> = Vec::new();
        keys.extend(
            (!own.is_empty())
                .then(|| format!("files = {}", strings(own.iter().map(|rule| &rule.pattern)))),
        );
        keys.extend(dyeing.map(|dyeing| survey.dyes.channels_key(Some(dyeing))));
        keys.extend(slot_keys(&survey.wardrobe, at));
        (survey.wardrobe.slots[at].name.clone(), table(&keys))
    });
    entries.collect()
}

pub(crate) fn only_key(wardrobe: &Wardrobe, only: &BTreeMap<usize, Vec<usize>>) -> Option<String> {
    let traits = only.iter().map(|(&of, values)| {
        let known = &wardrobe.traits[of];
        format!(
            "{} = {}",
            key(&known.name),
            strings(values.iter().map(|&at| &known.values[at].name))
        )
    });
    (!only.is_empty()).then(|| format!("only = {}", table(&traits.collect::<Vec<_>>())))
}

pub(crate) fn item_keys(wardrobe: &Wardrobe, item: &Item) -> Vec<String> {
    only_key(wardrobe, &item.only)
        .into_iter()
        .chain(item.weight.map(|weight| format!("weight = {weight}")))
        .collect()
}

/// The entries of `items`: those of one slot that have the same rules share a line.
pub(super) fn items(wardrobe: &Wardrobe) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    for slot in slot_order(wardrobe) {
        let ruled = wardrobe
            .items_in(slot)
            .map(|(_, item)| (item_keys(wardrobe, item), item.name.as_str()));
        for (keys, mut names) in grouped(ruled.filter(|(keys, _)| !keys.is_empty())) {
            names.sort_unstable();
            let mut lines: Vec<Vec<&str>> = Vec::new();
            for name in names {
                match lines.last_mut().filter(|line| line.concat().len() + name.len() < LONGEST_KEY)
                {
                    Some(line) => line.push(name),
                    None => lines.push(vec![name]),
                }
            }
            let name = |line: Vec<&str>| {
                if let [only] = line[..] {
                    only.to_owned()
                } else {
                    format!("{{{}}}", line.join("|"))
                }
            };
            entries.extend(lines.into_iter().map(|line| (name(line), table(&keys))));
        }
    }
    entries
}
