//! Channels for items whose artist has drawn dye masks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use spritedoll_kernels::plain::{self, MaskRegion, alpha, brightness, to_rgba};
use spritedoll_manifest::some_of;
use spritedoll_model::limits::CHANNELS_PER_LAYER;

use super::found::plain_colors;
use super::model::{Channel, Dyes, Use};
use crate::folder::Folder;
use crate::notes::Notes;
use crate::tally::{Taken, counts, median, percent};
use crate::wardrobe::{Dyeing, Item, Novelty, Wardrobe};

/// A channel that takes any colour counts twice.
const MOST_REGIONS: usize = CHANNELS_PER_LAYER / 2;
/// A colour that has less than this percentage of a mask is only the edge of a region.
const LEAST_SHARE: usize = 1;
/// Red, green and blue are shares of a pixel while they come to no more than this.
const WHOLE: u32 = 270;

/// Gives each region of each new item's mask a painted channel, which items of one use share.
pub(super) fn dye_through_masks(
    dyes: &mut Dyes,
    wardrobe: &mut Wardrobe,
    folder: &Folder<'_>,
    notes: &mut Notes,
) {
    let mut taken: Taken = dyes.channels.iter().map(|it| &it.name).collect();
    let (mut channels, mut crowded) = (BTreeMap::new(), Vec::new());
    for at in 0..wardrobe.items.len() {
        let item = &wardrobe.items[at];
        let pixels = if item.novelty == Novelty::New {
            masked_pixels(wardrobe, item, folder)
        } else {
            continue;
        };
        let (regions, purpose) = (regions(&pixels), Use::of(&wardrobe.slots[item.slot]));
        crowded.extend((regions.len() > MOST_REGIONS).then(|| item.name.clone()));
        let used = regions.into_iter().take(MOST_REGIONS).enumerate().map(|(place, region)| {
            let within = pixels.iter().filter(|it| plain::masked(it.1, region) >= 128);
            let usual = median(within.map(|it| (brightness(it.0), it.0 & 0xFF_FFFF)));
            let source = Vec::from_iter(usual.map(|it| it.1));
            let mask_color = if let MaskRegion::Color(it) = region { Some(it) } else { None };
            let key = (purpose, mask_color.ok_or(place));
            let channel = *channels.entry(key).or_insert_with(|| {
                // What lies within skin or hair, such as a ribbon, is neither.
                let purpose = if place == 0 { purpose } else { Use::Cloth };
                let palette = plain_colors(dyes, purpose, "has dye masks", notes);
                dyes.channels.push(Channel {
                    name: taken.take_like(purpose.name()),
                    palette,
                    source: source.clone(),
                    per_item: purpose == Use::Cloth,
                    is_painted: true,
                    mask_color,
                    is_new: true,
                    ..Channel::default()
                });
                dyes.channels.len() - 1
            });
            (channel, source)
        });
        if let Some(dyeing) = Dyeing::of(used) {
            wardrobe.items[at].dyeing = Some(dyeing);
        }
    }
    if !crowded.is_empty() {
        let items = some_of(&crowded, 3);
        notes.doubt(format!("Only the {MOST_REGIONS} largest regions of a mask get a channel, and those of {items} have more."));
    }
}

/// Each drawn pixel of an item that has a mask, and the mask's pixel over it.
fn masked_pixels(wardrobe: &Wardrobe, item: &Item, folder: &Folder<'_>) -> Vec<(u32, u32)> {
    let images = wardrobe.sheets_of(item).filter_map(|sheet| {
        let mask = folder.image(sheet.dye_mask.as_ref()?)?;
        Some((folder.image(sheet.file())?, mask))
    });
    let mut all = Vec::new();
    for (art, mask) in images {
        let pairs = art.pixels().iter().zip(mask.pixels());
        let pairs = pairs.map(|(&art, &mask)| (art, plain::over_art(mask, art)));
        all.extend(pairs.filter(|it| alpha(it.1) != 0 && it.1 & 0xFF_FFFF != 0));
    }
    all
}

/// A mask is in greys, in shares of red, green and blue, or else in a flat colour for each region.
fn regions(pixels: &[(u32, u32)]) -> Vec<MaskRegion> {
    let colors = counts(pixels.iter().map(|it| it.1 & 0xFF_FFFF));
    let share = |is: &dyn Fn([u8; 4]) -> bool| {
        let own = colors.iter().filter(|it| is(to_rgba(*it.0))).map(|it| it.1);
        percent(own.sum(), pixels.len())
    };
    let primaries = [MaskRegion::Red, MaskRegion::Green, MaskRegion::Blue];
    if pixels.is_empty() {
        return Vec::new();
    }
    if share(&|[red, green, blue, _]| red != green || green != blue) < LEAST_SHARE {
        return primaries[..1].to_vec();
    }
    let is_mixed = |it: [u8; 4]| it[..3].iter().map(|&it| u32::from(it)).sum::<u32>() > WHOLE;
    let is_pure = |it: [u8; 4]| it[..3].iter().filter(|&&it| it > 0).count() == 1;
    if share(&is_mixed) < LEAST_SHARE && share(&is_pure) >= 50 {
        let is_used = |at: &usize| colors.keys().any(|&it| to_rgba(it)[*at] >= 128);
        return primaries[..=(0..3).rfind(is_used).unwrap_or(0)].to_vec();
    }
    let mut flat =
        Vec::from_iter(colors.iter().filter(|it| percent(*it.1, pixels.len()) >= LEAST_SHARE));
    flat.sort_by_key(|it| Reverse(it.1));
    flat.into_iter().map(|it| MaskRegion::Color(*it.0)).collect()
}
