//! Points the parts of a definition at images, sheets and credits that have moved.

use crate::def::{AnimationTemplate, Art, Frames, Image, Item, OutlineMask, Sheet};

/// Gives every sheet that an item refers to another position.
pub fn renumber_item(item: &mut Item, sheet: &mut dyn FnMut(u32) -> u32) {
    item.icon.iter_mut().for_each(|icon| icon.sheet = sheet(icon.sheet));
    item.layers.iter_mut().for_each(|layer| renumber_art(&mut layer.art, sheet));
}

/// Gives every sheet that some art refers to another position.
pub fn renumber_art(all: &mut [Art], sheet: &mut dyn FnMut(u32) -> u32) {
    for art in all {
        art.sheet = sheet(art.sheet);
        if let Frames::List(cells) = &mut art.frames {
            cells.iter_mut().flatten().for_each(|cell| cell.sheet = sheet(cell.sheet));
        }
    }
}

/// Gives every image, and with `true` every sheet, that an animation refers to another position.
pub fn renumber_animation(it: &mut AnimationTemplate, place: &mut dyn FnMut(u32, bool) -> u32) {
    it.cells.iter_mut().for_each(|cell| cell.sheet = place(cell.sheet, true));
    it.image = if it.cells.is_empty() { place(it.image, false) } else { 0 };
    if let Some(OutlineMask::Sidecar(mask)) = &mut it.outline {
        *mask = place(*mask, false);
    }
    it.companions = it.companions.renumbered(|image| place(image, false));
}

/// Gives every image that a sheet refers to another position.
pub fn renumber_sheet(sheet: &mut Sheet, image: &mut dyn FnMut(u32) -> u32) {
    sheet.image = image(sheet.image);
    if let Some(OutlineMask::Sidecar(mask)) = &mut sheet.outline {
        *mask = image(*mask);
    }
    sheet.companions = sheet.companions.renumbered(image);
}

/// Gives every credit that an image refers to another position.
pub fn renumber_credits(image: &mut Image, credit: &mut dyn FnMut(u32) -> u32) {
    let of_copies = image.recolorings.iter_mut().flat_map(|copy| &mut copy.credits);
    let of_maps = image.maps.iter_mut().flat_map(|map| &mut map.credits);
    image.credits.iter_mut().chain(of_copies).chain(of_maps).for_each(|at| *at = credit(*at));
}
