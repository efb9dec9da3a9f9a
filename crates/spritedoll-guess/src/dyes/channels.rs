//! Channels: one for each palette and each thing that it colours.

use std::collections::BTreeSet;

use spritedoll_manifest::some_of;

use super::model::{Channel, Choice, Dyes, Origin, Use};
use crate::notes::Notes;
use crate::path::fold;
use crate::tally::{Taken, grouped, usual};
use crate::wardrobe::{Dyeing, Novelty, Wardrobe};

pub(super) fn make(dyes: &mut Dyes, wardrobe: &mut Wardrobe, choices: Vec<Choice>) {
    let keyed = choices.into_iter().map(|choice| {
        let item = &wardrobe.items[choice.item];
        // An old save's dyes must not reach an item that they did not colour before.
        let apart = (item.novelty == Novelty::Settled).then_some(choice.item);
        ((choice.palette, Use::of(&wardrobe.slots[item.slot]), apart), choice)
    });
    let mut groups: Vec<_> = grouped(keyed).into_iter().collect();
    let default_of = |item: usize| wardrobe.slots[wardrobe.items[item].slot].defaults.first();
    groups.sort_by_cached_key(|(_, choices)| {
        let has_default = choices.iter().any(|it| default_of(it.item) == Some(&it.item));
        let files = choices.iter().map(|it| wardrobe.items[it.item].sheets().count());
        std::cmp::Reverse((has_default, files.sum::<usize>()))
    });
    let written = dyes.palettes.iter().filter(|it| it.origin == Origin::Manifest);
    let mut palettes: Taken = written.map(|it| &it.name).collect();
    let is_named = |it: &Origin| !matches!(it, Origin::Manifest | Origin::Learned);
    for palette in dyes.palettes.iter_mut().filter(|it| is_named(&it.origin)) {
        palette.name = palettes.take_like(&palette.name);
    }
    let old = dyes.channels.len();
    let mut names: Taken = dyes.channels.iter().map(|channel| &channel.name).collect();
    for ((palette, purpose, apart), choices) in groups {
        let per_item = purpose == Use::Cloth;
        let known = dyes.channels[..old].iter().position(|it| {
            let names = |purpose: Use| fold(&it.name).contains(purpose.name());
            let suits = names(purpose) || ![Use::Skin, Use::Hair, Use::Eyes].into_iter().any(names);
            let is_alike = it.palette == palette && it.per_item == per_item && !it.is_painted;
            apart.is_none() && is_alike && suits
        });
        let channel = known.unwrap_or_else(|| {
            let (own, first) = (&mut dyes.palettes[palette], &wardrobe.items[choices[0].item]);
            let slots: BTreeSet<usize> =
                choices.iter().map(|it| wardrobe.items[it.item].slot).collect();
            let only_slot = slots.first().filter(|_| slots.len() == 1);
            let of_slot = only_slot.map(|&at| wardrobe.slots[at].name.as_str());
            let wanted = match (purpose, choices.len()) {
                _ if own.origin != Origin::Learned && apart.is_none() => {
                    vec![own.name.as_str(), purpose.name()]
                }
                (Use::Cloth, 1) => vec![first.name.as_str()],
                (Use::Cloth, _) => vec![of_slot.unwrap_or(purpose.name())],
                _ => vec![purpose.name()],
            };
            let free = wanted.iter().find(|name| names.take(name)).map(|name| (*name).to_owned());
            let name = free.unwrap_or_else(|| names.take_like(wanted[0]));
            if own.name.is_empty() {
                own.name = palettes.take_like(&name);
            }
            let source =
                usual(choices.iter().map(|choice| &choice.source)).cloned().unwrap_or_default();
            dyes.channels.push(Channel {
                name,
                palette,
                source,
                per_item,
                is_new: true,
                ..Channel::default()
            });
            dyes.channels.len() - 1
        });
        for Choice { item, source, .. } in choices {
            wardrobe.items[item].dyeing = Dyeing::of([(channel, source)]);
        }
    }
}

/// A body that the skin's dye cannot colour would not match its ears, so nobody is dealt one.
pub(super) fn leave_out_undyed_skin(wardrobe: &mut Wardrobe, notes: &mut Notes) {
    let Some(body) = wardrobe.body_slot() else { return };
    let dyeing =
        wardrobe.slots[body].defaults.first().and_then(|&at| wardrobe.items[at].dyeing.clone());
    let slots = &wardrobe.slots;
    let of_skin =
        wardrobe.items.iter_mut().zip(0..).filter(|(it, _)| Use::of(&slots[it.slot]) == Use::Skin);
    let mut of_skin = Vec::from_iter(of_skin);
    let dyed = BTreeSet::from_iter(
        of_skin.iter().filter(|(it, _)| it.dyeing.is_some()).map(|(it, _)| it.slot),
    );
    of_skin.retain(|(it, _)| it.dyeing.is_none() && dyed.contains(&it.slot));
    if dyeing.is_none() || wardrobe.layout.is_still() || dyed.len() < 2 || of_skin.is_empty() {
        return;
    }
    of_skin
        .iter_mut()
        .filter(|(it, at)| !slots[it.slot].defaults.contains(at))
        .for_each(|(it, _)| it.weight = Some(0));
    let names = some_of(Vec::from_iter(of_skin.iter().map(|(it, _)| it.name.as_str())), 3);
    notes.note(format!("No swap of colours gives {names}, so each keeps its own skin and is left out of random characters."));
}
