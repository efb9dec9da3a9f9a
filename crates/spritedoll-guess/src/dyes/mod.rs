//! Palettes and channels: learned from copies, found in the folder, or offered for greyscale art.

mod channels;
mod estimates;
mod found;
mod gradients;
mod joining;
mod model;
mod ramps;
mod regions;
mod sharing;
mod table;

use std::collections::HashSet;

pub(crate) use model::{Channel, Dyes, Entry, Origin, Palette};

use crate::folder::Folder;
use crate::notes::Notes;
use crate::wardrobe::{Novelty, Wardrobe};

/// Gives a channel to every item that can have one, and a dye to each of its files.
pub(crate) fn assign(
    dyes: &mut Dyes,
    wardrobe: &mut Wardrobe,
    folder: &Folder<'_>,
    notes: &mut Notes,
) {
    let mut placed = sharing::learn(dyes, wardrobe);
    joining::join(dyes, &mut placed, wardrobe);
    let mut choices = sharing::choices(dyes, &placed);
    let chosen: HashSet<usize> = choices.iter().map(|choice| choice.item).collect();
    let is_open = |at: &usize| {
        let item = &wardrobe.items[*at];
        let is_masked = wardrobe.sheets_of(item).any(|it| it.dye_mask.is_some());
        item.novelty == Novelty::New
            && !chosen.contains(at)
            && item.gradients.is_none()
            && !is_masked
    };
    let others = Vec::from_iter((0..wardrobe.items.len()).filter(is_open));
    choices.extend(found::choose(dyes, wardrobe, &others, &choices, notes));
    channels::make(dyes, wardrobe, choices);
    gradients::add_channels(dyes, wardrobe);
    regions::dye_through_masks(dyes, wardrobe, folder, notes);
    channels::leave_out_undyed_skin(wardrobe, notes);
}
