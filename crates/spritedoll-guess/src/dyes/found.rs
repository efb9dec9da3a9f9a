//! Dyes for items that have no copies: the ramp that each is drawn in, or a multiply for greys.

use std::collections::BTreeSet;

use super::model::{Choice, Dyes, Entry, Origin, Palette, Use};
use crate::kinds::Kind;
use crate::notes::Notes;
use crate::path::fold;
use crate::pixels::Picture;
use crate::tally::{Taken, commonest_first, grouped, percent, usual};
use crate::wardrobe::Wardrobe;

/// A learned ramp may match by chance. An item is drawn in one only if it has this many of its
/// colours, and they are these percentages of the item's own and of the ramp.
const LEAST_SHARED: usize = 3;
const MOSTLY: usize = 75;
const MOST_OF_THE_RAMP: usize = 60;
/// A palette that the artist made is meant for the art, so fewer will do.
const LEAST_OF_THE_ARTISTS: usize = 2;
/// How many of a slot's commonest palettes are tried.
const MOST_TRIED: usize = 16;

const SKINS: [(&str, u32); 5] = [
    ("fair", 0xFFDFC4),
    ("peach", 0xF3BE96),
    ("olive", 0xD2A273),
    ("tan", 0xB47B52),
    ("deep", 0x7D4F35),
];
const HAIRS: [(&str, u32); 6] = [
    ("blonde", 0xF2D06B),
    ("ginger", 0xD9702F),
    ("brown", 0x7A4F30),
    ("black", 0x3A3644),
    ("gray", 0xB9BCC6),
    ("white", 0xFFFFFF),
];
const CLOTHS: [(&str, u32); 8] = [
    ("white", 0xFFFFFF),
    ("red", 0xC8493F),
    ("orange", 0xE08A3C),
    ("yellow", 0xE8CB58),
    ("green", 0x5C9A52),
    ("blue", 0x4F78C4),
    ("purple", 0x8A5CB5),
    ("brown", 0x8A6240),
];

/// How many of an entry's colours an item has, if that is enough to say that it is drawn in them.
fn matches(entry: &Entry, colors: &BTreeSet<u32>, is_learned: bool) -> Option<usize> {
    let own = entry.known_colors();
    let found = own.iter().filter(|color| colors.contains(color)).count();

    let is_enough = match is_learned {
        true => {
            found >= LEAST_SHARED
                && percent(found, colors.len()) >= MOSTLY
                && percent(found, own.len()) >= MOST_OF_THE_RAMP
        }
        false => found >= LEAST_OF_THE_ARTISTS,
    };
    (is_enough && !entry.multiplies && own.iter().collect::<BTreeSet<_>>().len() == own.len())
        .then_some(found)
}

pub(super) fn choose(
    dyes: &mut Dyes,
    wardrobe: &Wardrobe,
    items: &[usize],
    learned: &[Choice],
    notes: &mut Notes,
) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (slot, items) in grouped(items.iter().map(|&at| (wardrobe.items[at].slot, at))) {
        let (kind, purpose) = (wardrobe.slots[slot].kind, Use::of(&wardrobe.slots[slot]));
        let name = purpose.name();
        let pictures = |at: usize| wardrobe.sheets_of(&wardrobe.items[at]).map(|it| &it.picture);
        let colors_of = |&at: &usize| pictures(at).flat_map(|it| &it.colors).copied().collect();
        let colors: Vec<BTreeSet<u32>> = items.iter().map(colors_of).collect();
        let is_learned = |palette: &Palette| palette.origin == Origin::Learned;
        // Only palettes that the slot's other items use can be told from a chance likeness.
        let dyeings = wardrobe.items_in(slot).filter_map(|(_, it)| it.dyeing.as_ref());
        let settled = dyeings.map(|dyeing| dyes.channels[dyeing.channel].palette);
        let of_slot =
            learned.iter().filter(|it| wardrobe.items[it.item].slot == slot).map(|it| it.palette);
        let of_files = (0..dyes.palettes.len())
            .filter(|&at| matches!(dyes.palettes[at].origin, Origin::File(_)));
        let likely = commonest_first(of_slot.chain(settled)).into_iter().take(MOST_TRIED);
        let likely = Vec::from_iter(likely.chain(of_files));
        let best = |colors: &BTreeSet<u32>| {
            let palettes = likely.iter().map(|&at| (at, &dyes.palettes[at]));
            let entries = palettes.flat_map(|(at, palette)| {
                palette.entries.iter().enumerate().filter_map(move |(entry, own)| {
                    let found = matches(own, colors, is_learned(palette))?;
                    // Of equal matches, one named like the slot wins, then the more particular.
                    let particular = std::cmp::Reverse((palette.entries.len(), entry));
                    Some(((found, fold(&palette.name).contains(name), particular), (at, entry)))
                })
            });
            entries.max_by_key(|(rank, _)| *rank).map(|(_, best)| best)
        };
        let bests: Vec<Option<(usize, usize)>> = colors.iter().map(best).collect();
        let usual = usual(bests.iter().flatten().copied());
        let is_grey = |&at: &usize| {
            pictures(at).all(|it| it.is_grey(matches!(purpose, Use::Skin | Use::Hair)))
                && pictures(at).any(Picture::takes_tint)
        };
        // A small part of a grey body may be all outline.
        let judged = wardrobe
            .body_slot()
            .filter(|_| purpose == Use::Skin && wardrobe.slots[slot].is_body_part);
        let peers = Vec::from_iter(wardrobe.items_in(judged.unwrap_or(slot)).map(|(at, _)| at));
        let greys = peers.iter().filter(|at| is_grey(at)).count();
        let is_grey_slot = match kind {
            // Eyes and teeth are often black and white, and meant to stay so.
            Kind::Eyes | Kind::Mouth => greys == peers.len(),
            _ => kind > Kind::Shadow && greys * 2 > peers.len(),
        };
        for ((&item, colors), best) in items.iter().zip(&colors).zip(bests) {
            let suits = |&(at, entry): &(usize, usize)| {
                matches(&dyes.palettes[at].entries[entry], colors, is_learned(&dyes.palettes[at]))
                    .is_some()
            };
            if let Some((palette, entry)) = usual.filter(suits).or(best) {
                let source = dyes.palettes[palette].entries[entry].known_colors();
                choices.push(Choice { item, palette, source });
            } else if is_grey_slot && (is_grey(&item) || judged.is_some()) {
                let palette = plain_colors(dyes, purpose, "is greyscale", notes);
                choices.push(Choice { item, palette, source: Vec::new() });
            }
        }
    }
    choices
}

/// A palette of plain colours: the artist's if there is one, or else one to start from.
pub(super) fn plain_colors(dyes: &mut Dyes, purpose: Use, why: &str, notes: &mut Notes) -> usize {
    let is_named_for =
        |palette: &Palette, purpose: Use| fold(&palette.name).contains(purpose.name());
    let plain = dyes.palettes.iter().enumerate().filter(|(_, palette)| {
        let is_general = !is_named_for(palette, Use::Skin) && !is_named_for(palette, Use::Hair);
        let suits =
            is_named_for(palette, purpose) || is_general && palette.origin != Origin::Starter;
        suits && !palette.entries.is_empty() && palette.entries.iter().all(|entry| entry.multiplies)
    });
    let found = plain.min_by_key(|(_, palette)| !is_named_for(palette, purpose));
    found.map(|(at, _)| at).unwrap_or_else(|| {
        let colors: &[(&str, u32)] = match purpose {
            Use::Skin => &SKINS,
            Use::Hair => &HAIRS,
            Use::Eyes | Use::Cloth => &CLOTHS,
        };
        let entries = colors.iter().map(|&(name, color)| Entry {
            name: name.to_owned(),
            colors: vec![Some(color)],
            multiplies: true,
            is_new: true,
            ..Entry::default()
        });
        notes.note(format!(
            "Some art {why} and came with no palette, so it has a few colours to start from."
        ));
        let name =
            Taken::from_iter(dyes.palettes.iter().map(|it| &it.name)).take_like(purpose.name());
        dyes.palettes
            .push(Palette { entries: entries.collect(), ..Palette::new(name, Origin::Starter) });
        dyes.palettes.len() - 1
    })
}
