//! Which frames each layer in a slot has, and which it lacks.

use spritedoll_model::def::{Frames, Item};
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, NameMap, Pack, Problem};

use crate::bodies::{may_wear, meets, numbered};
use crate::pictures::Pictures;
use crate::place::{Place, layers_of, shown};
use crate::timeline::{Row, Timeline, span};

/// One frame of one layer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    /// A cell, and the form of the layer that shows it.
    Art(Place, u16),
    /// The artist drew nothing here.
    Empty,
    Lacking,
    /// It is flipped, or left out on purpose, so it is neither filled nor used.
    Settled,
}

impl Entry {
    pub fn is_source(self) -> bool {
        matches!(self, Self::Art(..) | Self::Empty)
    }
}

/// One layer of one item on one body.
#[derive(Debug)]
pub struct Chart {
    pub item: usize,
    pub layer: usize,
    /// For each frame of the timeline.
    pub entries: Vec<Entry>,
}

/// The items in a slot that have art of their own.
pub fn items_in(pack: &Pack, slot: usize) -> impl Iterator<Item = (usize, &Item)> {
    let items = pack.compiled().slots[slot].items.iter().map(|&at| at as usize);
    items.map(|at| (at, &pack.def().items[at])).filter(|(_, item)| item.from.is_none())
}

/// The layers of an item that a body shows at all. No pixels are read.
pub fn charts(pack: &Pack, timeline: &Timeline, item: usize, when: &NameMap<Name>) -> Vec<Chart> {
    let (definition, body) = (&pack.def().items[item], numbered(pack, when));
    let chart = |layer: usize| {
        let mut entries = vec![Entry::Lacking; timeline.frame_count()];
        for row in &timeline.rows {
            let Some(shown) = shown(pack, [item, layer], &body, row) else { continue };
            let is_placed = shown.art.at.is_some() || shown.art.frames == Frames::Parts;
            let entries = &mut entries[row.frames.clone()];
            entries.fill(if is_placed { Entry::Settled } else { Entry::Lacking });
            for (entry, place) in entries.iter_mut().zip(shown.frames) {
                *entry = match place {
                    Some(place) if place.flip == [false; 2] => Entry::Art(place, shown.art.layer),
                    None if !is_placed => Entry::Empty,
                    _ => Entry::Settled,
                };
            }
        }
        entries.iter().any(|it| it.is_source()).then_some(Chart { item, layer, entries })
    };
    let layers = layers_of(definition).filter(|_| may_wear(&definition.only, when));
    layers.filter_map(chart).collect()
}

/// In a sheet of all actions, a missing one is blank rows. Marks those of one item as lacking, and
/// says whether there were any. An action with only its first frame drawn lacks the rest.
pub fn find_blanks(
    charts: &mut [Chart],
    timeline: &Timeline,
    pictures: &mut Pictures<'_>,
) -> Result<bool, Problem> {
    let mut has_blanks = false;
    for rows in timeline.actions() {
        let mut drawn = 0;
        for (chart, row) in charts.iter().flat_map(|it| rows.iter().map(move |row| (it, row))) {
            for (at, entry) in chart.entries[row.frames.clone()].iter().enumerate() {
                let is_drawn = match entry {
                    Entry::Art(place, _) => {
                        place.mark.is_some() || !pictures.stamp(place)?.is_blank()
                    }
                    _ => *entry == Entry::Settled,
                };
                drawn = if is_drawn { drawn.max(at + 1) } else { drawn };
            }
        }
        for chart in charts.iter_mut().filter(|_| drawn <= 1) {
            for frame in rows.iter().flat_map(|row| row.frames.clone().skip(drawn)) {
                has_blanks |= chart.entries[frame] != Entry::Lacking;
                chart.entries[frame] = Entry::Lacking;
            }
        }
    }
    Ok(has_blanks)
}

impl Chart {
    /// The frames of an action that it lacks, other than those that its item declares in `gaps`.
    pub fn gaps(&self, pack: &Pack, rows: &[Row], when: &NameMap<Name>) -> Vec<usize> {
        if !self.entries[span(rows)].contains(&Entry::Lacking) {
            return Vec::new();
        }
        let (def, item) = (pack.def(), &pack.def().items[self.item]);
        let layer = Some(&item.layers[self.layer].name);
        let is_intended = |row: &Row| {
            let [action, direction] = row.names(def).map(Some);
            item.gaps.iter().any(|it| it.covers(layer, action, direction) && meets(when, &it.when))
        };
        let frames = rows.iter().filter(|row| !is_intended(row)).flat_map(|row| row.frames.clone());
        frames.filter(|&frame| self.entries[frame] == Entry::Lacking).collect()
    }
}
