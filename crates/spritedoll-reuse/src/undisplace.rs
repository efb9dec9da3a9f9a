//! Takes displaced art out of a definition again, so that it can be made afresh.

use spritedoll_model::def::{Image, PackDef};
use spritedoll_model::internal::{renumber_animation, renumber_art, renumber_item, renumber_sheet};

/// Removes the images that `is_made` picks, with their sheets and the art that shows them.
pub fn undisplace(def: &mut PackDef, is_made: impl Fn(&Image) -> bool) {
    let of_images = Vec::from_iter(def.images.iter().map(is_made));
    let of_sheets = Vec::from_iter(def.sheets.iter().map(|it| of_images[it.image as usize]));
    for layer in def.items.iter_mut().flat_map(|item| &mut item.layers) {
        layer.art.retain(|art| of_sheets.get(art.sheet as usize) != Some(&true));
    }
    let (images, sheets) =
        (remove(&mut def.images, &of_images), remove(&mut def.sheets, &of_sheets));
    let mut place = |at: u32, is_sheet: bool| {
        if is_sheet { &sheets } else { &images }.get(at as usize).copied().unwrap_or(u32::MAX)
    };
    def.sheets.iter_mut().for_each(|it| renumber_sheet(it, &mut |at| place(at, false)));
    def.items.iter_mut().for_each(|it| renumber_item(it, &mut |at| place(at, true)));
    def.maps.iter_mut().for_each(|it| renumber_art(&mut it.art, &mut |at| place(at, true)));
    def.animations.iter_mut().for_each(|it| renumber_animation(it, &mut place));
}

/// Gives the new position of each thing that stays.
fn remove<T>(all: &mut Vec<T>, is_removed: &[bool]) -> Vec<u32> {
    let (mut removed, mut next) = (is_removed.iter(), 0..);
    all.retain(|_| removed.next() == Some(&false));
    is_removed.iter().map(|&it| if it { None } else { next.next() }.unwrap_or(u32::MAX)).collect()
}
