//! Channels: one for each palette and each thing that it colours.

use std::collections::BTreeSet;

use super::{Channel, Choice, Dyeing, Dyes, Origin};
use spritedoll_manifest::some_of;

use crate::kinds::Kind;
use crate::notes::Notes;
use crate::path::fold;
use crate::tally::{Taken, grouped, usual};
use crate::wardrobe::{Novelty, Wardrobe};

/// What a channel colours. A character has one skin, hair and eye colour, and many of cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Skin,
    Hair,
    Eyes,
    Cloth,
}

impl Use {
    pub(super) fn of(kind: Option<Kind>) -> Self {
        match kind {
            Some(kind) if kind.is_skin() => Self::Skin,
            Some(kind) if kind.is_hair() => Self::Hair,
            Some(Kind::Eyes) => Self::Eyes,
            _ => Self::Cloth,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["skin", "hair", "eyes", "cloth"][self as usize]
    }
}

impl Dyes {
    pub(super) fn make_channels(&mut self, wardrobe: &mut Wardrobe, choices: Vec<Choice>) {
        let keyed = choices.into_iter().map(|choice| {
            let item = &wardrobe.items[choice.item];
            // An old save's dyes must not reach an item that they did not colour before.
            let apart = (item.novelty == Novelty::Settled).then_some(choice.item);
            ((choice.palette, Use::of(wardrobe.slots[item.slot].kind), apart), choice)
        });
        let mut groups: Vec<_> = grouped(keyed).into_iter().collect();
        let default_of = |item: usize| wardrobe.slots[wardrobe.items[item].slot].defaults.first();
        groups.sort_by_cached_key(|(_, choices)| {
            let has_default = choices.iter().any(|it| default_of(it.item) == Some(&it.item));
            let files = choices.iter().map(|it| wardrobe.items[it.item].sheets().count());
            std::cmp::Reverse((has_default, files.sum::<usize>()))
        });
        let written = self.palettes.iter().filter(|it| it.origin == Origin::Manifest);
        let mut palettes: Taken = written.map(|it| &it.name).collect();
        let is_named = |it: &Origin| !matches!(it, Origin::Manifest | Origin::Learned);
        for palette in self.palettes.iter_mut().filter(|it| is_named(&it.origin)) {
            palette.name = palettes.take_like(&palette.name);
        }
        let mut names: Taken = self.channels.iter().map(|channel| &channel.name).collect();
        for ((palette, purpose, apart), choices) in groups {
            let per_item = purpose == Use::Cloth;
            let known = self.channels.iter().position(|it| {
                let names = |purpose: Use| fold(&it.name).contains(purpose.name());
                let suits =
                    names(purpose) || ![Use::Skin, Use::Hair, Use::Eyes].into_iter().any(names);
                let is_alike = it.palette == palette && it.per_item == per_item;
                !it.is_new && apart.is_none() && is_alike && suits
            });
            let channel = known.unwrap_or_else(|| {
                let (own, first) = (&mut self.palettes[palette], &wardrobe.items[choices[0].item]);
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
                let free =
                    wanted.iter().find(|name| names.take(name)).map(|name| (*name).to_owned());
                let name = free.unwrap_or_else(|| names.take_like(wanted[0]));
                if own.name.is_empty() {
                    own.name = palettes.take_like(&name);
                }
                let source =
                    usual(choices.iter().map(|choice| &choice.source)).cloned().unwrap_or_default();
                self.channels.push(Channel { name, palette, source, per_item, is_new: true });
                self.channels.len() - 1
            });
            for Choice { item, source, .. } in choices {
                wardrobe.items[item].dyeing = Some(Dyeing { channel, source });
            }
        }
    }

    /// Says so if a character's skin cannot be set once, for its body and its head alike.
    pub(super) fn report_skin(&self, wardrobe: &Wardrobe, notes: &mut Notes) {
        let is_skin = |slot: usize| wardrobe.slots[slot].kind.is_some_and(Kind::is_skin);
        let of_skin = || wardrobe.items.iter().filter(|it| is_skin(it.slot));
        let channels: BTreeSet<usize> =
            of_skin().filter_map(|it| Some(it.dyeing.as_ref()?.channel)).collect();
        let undyed: Vec<&str> =
            of_skin().filter(|it| it.dyeing.is_none()).map(|it| it.name.as_str()).collect();
        let names: Vec<&str> = channels.iter().map(|&at| self.channels[at].name.as_str()).collect();
        let mut reasons = Vec::new();
        if names.len() > 1 {
            reasons.push(format!("their ramps differ, giving {}", some_of(&names, 3)));
        }
        if !names.is_empty() && !undyed.is_empty() {
            reasons.push(format!("no swap of colours gives {}", some_of(&undyed, 3)));
        }
        if !reasons.is_empty() {
            let reasons = reasons.join("; ");
            notes.note(format!("Skin cannot be one channel across bodies and heads: {reasons}."));
        }
    }
}
