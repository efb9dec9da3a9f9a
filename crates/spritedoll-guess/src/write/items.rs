//! Traits, slots and items' rules, as the manifest says them.

use spritedoll_manifest::{Keys, one_or_list};

use super::rules::Rule;

use crate::kinds::Kind;
use crate::names::traits::Value;
use crate::pixels::facing::UP;
use crate::survey::Survey;
use crate::tally::grouped;
use crate::wardrobe::{Item, Wardrobe};

/// The longest key that names several items.
const LONGEST_KEY: usize = 90;

pub(crate) fn values<'a>(all: impl Iterator<Item = &'a Value>) -> Keys {
    let entries = all.map(|value| {
        let others = value.spellings.iter().filter(|it| **it != value.name);
        let keys = Keys::default().maybe("spelled", one_or_list(others));
        (&value.name, keys.maybe("weight", value.is_rare.then_some(0)))
    });
    entries.collect()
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
pub(crate) fn slot_keys(wardrobe: &Wardrobe, at: usize) -> Keys {
    let (slot, order) = (&wardrobe.slots[at], slot_order(wardrobe));
    let up = wardrobe.layout.directions.iter().filter(|direction| direction.vector[1] == UP[1]);
    let up = one_or_list(up.map(|direction| &direction.name)).filter(|_| slot.is_on_back);
    let is_clothing = |kind: Kind| (Kind::Body..Kind::Tail).contains(&kind);
    let clothes = order.iter().rfind(|&&at| wardrobe.slots[at].kind.is_some_and(is_clothing));
    let turned = up.zip(clothes).map(|(up, &at)| {
        let depth = format!("above {}", wardrobe.slots[at].name);
        Keys::default().with("directions", up).with("depth", depth)
    });
    let is_body = slot.kind == Some(Kind::Body);
    Keys::default()
        .maybe("required", is_body.then_some(true))
        .maybe("chance", (!is_body).then_some(slot.chance as i64))
        .maybe("default", one_or_list(slot.defaults.iter().map(|&at| &wardrobe.items[at].name)))
        .maybe("ground", (slot.kind == Some(Kind::Shadow)).then_some(true))
        .maybe("depth_when", turned)
}

pub(super) fn slots(survey: &Survey, rules: &[Rule]) -> Keys {
    let entries = slot_order(&survey.wardrobe).into_iter().map(|at| {
        let own = || rules.iter().filter(|rule| rule.is_slots_own && rule.settings.slot == at);
        let dyeing = own().next().and_then(|rule| rule.settings.dyeing.as_ref());
        let keys = Keys::default()
            .maybe("files", one_or_list(own().map(|rule| &rule.pattern)))
            .maybe("channels", dyeing.map(|dyeing| survey.dyes.channels(Some(dyeing))));
        (&survey.wardrobe.slots[at].name, keys.and(slot_keys(&survey.wardrobe, at)))
    });
    entries.collect()
}

pub(crate) fn item_keys(wardrobe: &Wardrobe, item: &Item) -> Keys {
    let only = item.only.iter().filter_map(|(&of, values)| {
        let known = &wardrobe.traits[of];
        Some((&known.name, one_or_list(values.iter().map(|&at| &known.values[at].name))?))
    });
    let keys = Keys::default().maybe("only", Keys::from_iter(only).if_any());
    keys.maybe("weight", item.weight.map(|weight| weight as i64))
}

/// The entries of `items`: those of one slot that have the same rules share a line.
pub(super) fn items(wardrobe: &Wardrobe) -> Keys {
    let mut entries = Keys::default();
    for slot in slot_order(wardrobe) {
        let items = wardrobe.items_in(slot).map(|(_, item)| ((&item.only, item.weight), item));
        for (_, mut alike) in grouped(items) {
            alike.sort_unstable_by_key(|item| &item.name);
            let mut lines: Vec<Vec<&str>> = Vec::new();
            for name in alike.iter().map(|item| item.name.as_str()) {
                match lines.last_mut().filter(|it| it.concat().len() + name.len() < LONGEST_KEY) {
                    Some(line) => line.push(name),
                    None => lines.push(vec![name]),
                }
            }
            for line in lines {
                let names = line.join("|");
                let key = if line.len() == 1 { names } else { format!("{{{names}}}") };
                entries = entries.maybe(&key, item_keys(wardrobe, alike[0]).if_any());
            }
        }
    }
    entries
}
