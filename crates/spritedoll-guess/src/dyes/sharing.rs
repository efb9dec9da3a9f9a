//! Puts items' ramps into palettes, sharing one wherever their ramps agree.

use std::collections::{BTreeMap, BTreeSet};

use super::estimates::{self, nearest_free};
use super::model::{Choice, Dyes, Entry, Origin, Palette};
use super::ramps::{Ramp, Ramps};
use super::table::Columns;
use crate::path::fold;
use crate::tally::{commonest_first, grouped};
use crate::wardrobe::{Novelty, Wardrobe};

/// A palette takes no further items once it has this many entries.
pub(super) const MOST_ENTRIES: usize = 256;
/// A ramp that is drawn by hand has about this many steps.
const USUAL_STEPS: usize = 6;
/// Fewer colours than this can agree by chance.
const LEAST_AGREEING: usize = 4;
/// An item is tried in this many palettes: those that have most of its colours.
const MOST_TRIED: usize = 8;
/// Black is in every palette, so a colour votes for no more than this many.
const MOST_HOLDERS: usize = 64;

/// An item whose ramps are in a palette.
pub(super) struct Placed {
    pub item: usize,
    pub palette: usize,
    pub columns: Columns,
    ramps: Ramps,
    /// The entry that its masters are drawn in.
    pub master: usize,
}

pub(super) fn learn(dyes: &mut Dyes, wardrobe: &mut Wardrobe) -> Vec<Placed> {
    let exact = wardrobe.items.iter().enumerate().filter(|(_, item)| item.gradients.is_none());
    let with_copies = exact.filter(|(_, item)| !item.copies.is_empty());
    let mut all: Vec<(usize, Ramps)> =
        with_copies.map(|(at, item)| (at, Ramps::of(item, wardrobe))).collect();
    all.retain(|(_, ramps)| !ramps.source.is_empty());
    // The items with most colours set out the columns, and those with few steps before the painterly.
    all.sort_by_key(|(_, it)| {
        (std::cmp::Reverse(it.all.len()), it.source.len().abs_diff(USUAL_STEPS))
    });
    let mut placed: BTreeMap<usize, Vec<Placed>> = BTreeMap::new();
    let colors = dyes.palettes.iter().enumerate().flat_map(|(at, it)| {
        it.entries.iter().flat_map(Entry::known_colors).map(move |it| (it, at))
    });
    let mut holders = grouped(BTreeSet::from_iter(colors));
    for (at, ramps) in all {
        let colors = BTreeSet::from_iter(
            ramps.all.iter().flat_map(|it| it.colors.iter().flatten().copied()),
        );
        let item = &mut wardrobe.items[at];
        let own = item.dyeing.as_ref().and_then(|dyeing| {
            let column = |color| dyeing.source.iter().position(|own| own == color);
            let columns = ramps.source.iter().map(column).collect::<Option<Columns>>()?;
            Some((dyes.channels[dyeing.channel].palette, columns, dyeing.source.len()))
        });
        let own = own.filter(|_| item.novelty == Novelty::Settled);
        let is_settled = own.is_some();
        let (palette, columns, width) = own.unwrap_or_else(|| {
            let sharing = colors
                .iter()
                .filter_map(|it| holders.get(it))
                .flat_map(|all| all.iter().take(MOST_HOLDERS));
            let likely = commonest_first(sharing.copied()).into_iter().take(MOST_TRIED);
            let (palette, columns) = best_palette(&mut dyes.palettes, likely, &placed, &ramps);
            let width =
                columns.iter().map(|it| it + 1).fold(dyes.palettes[palette].width(), usize::max);
            // A palette file takes one colour alone for a multiply.
            (palette, columns, width.max(2))
        });
        for color in colors {
            let own = holders.entry(color).or_default();
            own.extend((own.len() < MOST_HOLDERS && !own.contains(&palette)).then_some(palette));
        }
        let names = dyes.palettes[palette].add(&ramps, &columns, width, is_settled);
        for (ramp, name) in ramps.all.iter().zip(&names) {
            item.dyes.extend(ramp.sheets.iter().filter_map(|&at| Some((at, name.clone()?))));
        }
        if !is_settled {
            let entries = &dyes.palettes[palette].entries;
            let master = entries.iter().position(|it| Some(&it.name) == names[0].as_ref());
            let master = master.unwrap_or(0);
            placed.entry(palette).or_default().push(Placed {
                item: at,
                palette,
                columns,
                ramps,
                master,
            });
        }
    }
    placed.into_values().flatten().collect()
}

/// Completes the palettes, and gives each item its source.
pub(super) fn choices(dyes: &mut Dyes, placed: &[Placed]) -> Vec<Choice> {
    let users = grouped(placed.iter().map(|it| (it.palette, it)));
    for (at, palette) in dyes.palettes.iter_mut().enumerate() {
        let own = users.get(&at).into_iter().flatten();
        estimates::complete(palette, &own.flat_map(|it| it.ramps.colors()).collect());
    }
    let choices = placed.iter().map(|it| {
        let source = source(&dyes.palettes[it.palette].entries[it.master], &it.columns, &it.ramps);
        Choice { item: it.item, palette: it.palette, source }
    });
    choices.collect()
}

/// The palette that agrees with most of these ramps, or else a new one.
fn best_palette(
    palettes: &mut Vec<Palette>,
    likely: impl DoubleEndedIterator<Item = usize>,
    placed: &BTreeMap<usize, Vec<Placed>>,
    ramps: &Ramps,
) -> (usize, Columns) {
    let fits = likely.filter_map(|at| {
        let palette = &palettes[at];
        let columns = palette.line_up(ramps).filter(|_| palette.entries.len() < MOST_ENTRIES)?;
        let entries: Vec<Option<usize>> =
            ramps.all.iter().map(|it| palette.agreeing(it, &columns)).collect();
        let agreeing = entries.iter().flatten().count();
        let is_named = |ramp: &Ramp| {
            palette.entries.iter().flat_map(Entry::names).any(|it| fold(it) == fold(&ramp.name))
        };
        let paired = ramps.all.iter().zip(&entries);
        let differing = paired.filter(|(ramp, entry)| entry.is_none() && is_named(ramp)).count();
        let added: Vec<usize> =
            (0..columns.len()).filter(|&step| columns[step] >= palette.width()).collect();
        // A new column must not give another item's source a colour that the item already has.
        let spoils = |other: &Placed| {
            let own =
                ramps.all.iter().zip(&entries).filter(|(_, entry)| **entry == Some(other.master));
            let mut colors =
                own.flat_map(|(ramp, _)| added.iter().filter_map(|&step| ramp.colors[step]));
            let source = &palette.entries[other.master].colors;
            colors.any(|color| source.contains(&Some(color)) || other.ramps.others.contains(&color))
        };

        let is_telling = agreeing * (columns.len() - added.len()) >= LEAST_AGREEING;
        let is_harmless = added.is_empty() || !placed.get(&at).into_iter().flatten().any(spoils);
        let suits = is_telling && differing <= agreeing && is_harmless;
        let rank = (agreeing, added.is_empty());
        (suits && palette.shades_alike(ramps, &columns)).then_some((rank, at, columns))
    });
    let best = fits.rev().max_by_key(|(rank, ..)| *rank);
    best.map(|(_, at, columns)| (at, columns)).unwrap_or_else(|| {
        palettes.push(Palette::new(String::new(), Origin::Learned));
        (palettes.len() - 1, (0..ramps.source.len()).collect())
    })
}

/// An item's source ramp, as long as its palette's. A column that it does not use gets a colour
/// that it does not have.
fn source(master: &Entry, columns: &Columns, ramps: &Ramps) -> Vec<u32> {
    let mut used: BTreeSet<u32> = ramps.colors().collect();
    let source = master.known_colors().into_iter().enumerate().map(|(column, color)| {
        let step = columns.iter().position(|own| *own == column);
        step.map_or_else(|| nearest_free(color, |it| used.insert(it)), |step| ramps.source[step])
    });
    source.collect()
}
