//! Joins painted items that are one another in other colours.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use spritedoll_kernels::Image;
use spritedoll_kernels::plain::{alpha, brightness};

use super::fit::{Fit, Fitter, MOST_REGIONS};
use super::likeness::{are_twins, unexplained};
use crate::folder::Folder;
use crate::path::Meaning;
use crate::sheet::Sheet;
use crate::tally::grouped;
use crate::wardrobe::{Copied, Gradients, Novelty, Wardrobe, variants};

/// So many items of one outline are compared at once, while they have no more pixels than this.
const MOST_COMPARED: usize = 64;
const MOST_PIXELS: usize = 1 << 26;
/// How many of them are tried as the master, from the one with the widest range of brightness.
const MOST_CONTENDERS: usize = 3;

/// An item that may be a master or a copy.
struct Painting {
    item: usize,
    /// In the same order for all that are compared.
    sheets: Vec<usize>,
    /// Of each sheet in turn, at the places where any of those draws.
    pixels: Vec<u32>,
}

/// For each sheet, whether each of its pixels is among a painting's.
type Places = Vec<Vec<bool>>;

/// Makes a dye of each new item that a gradient of another gives. Without `learns_masks`, a copy
/// that needs a mask stays an item.
pub(crate) fn gather(wardrobe: &mut Wardrobe, folder: &Folder<'_>, learns_masks: bool) {
    let is_plain_file = |it: &Sheet| {
        let is_whole = it.block.is_none() && it.stated.source.is_none();
        is_whole
            && it.picture.background.is_none()
            && it.dye_mask.is_none()
            && !it.stated.is_someone
    };
    let open = wardrobe.items.iter().enumerate().filter(|(_, item)| {
        let is_new = item.novelty != Novelty::Settled && item.copies.is_empty();
        is_new && wardrobe.sheets_of(item).all(is_plain_file)
    });
    let alike = grouped(open.map(|(at, item)| {
        let outline = |&at: &usize| {
            let it = &wardrobe.sheets[at];
            (variants::part(it), it.body.clone(), it.picture.size(), it.picture.extent())
        };
        let mut sheets = item.masters.clone();
        sheets.sort_by_cached_key(outline);
        ((item.slot, Vec::from_iter(sheets.iter().map(outline))), (at, sheets))
    }));
    for items in alike.into_values() {
        let pictures = || items.iter().flat_map(|it| &it.1).map(|&at| &wardrobe.sheets[at].picture);
        if !pictures().any(|it| it.is_painted()) {
            continue;
        }
        let area = pictures().map(|it| it.area()).sum::<usize>().div_ceil(items.len());
        let at_once = (MOST_PIXELS / area).clamp(2, MOST_COMPARED);
        for some in items.chunks(at_once).filter(|it| it.len() > 1) {
            let Some((all, places)) = read(some, &wardrobe.sheets, folder) else { continue };
            join(wardrobe, all, &places, if learns_masks { MOST_REGIONS } else { 0 });
        }
    }
    // One that a manifest's pattern has found stays as a preset, since saves may name it.
    wardrobe.items.retain(|it| !it.masters.is_empty() || it.novelty != Novelty::New);
}

fn read(
    items: &[(usize, Vec<usize>)],
    sheets: &[Sheet],
    folder: &Folder<'_>,
) -> Option<(Vec<Painting>, Places)> {
    let blank = |(item, own): &(usize, Vec<usize>)| Painting {
        item: *item,
        sheets: own.clone(),
        pixels: Vec::new(),
    };
    let (mut all, mut places) = (Vec::from_iter(items.iter().map(blank)), Places::new());
    for part in 0..items[0].1.len() {
        let [width, height] = sheets[items[0].1[part]].picture.size().map(|it| it as usize);
        let mut is_drawn = vec![false; width * height];
        for (_, own) in items {
            sheets[own[part]].picture.drawn_spans().for_each(|span| is_drawn[span].fill(true));
        }
        for painting in &mut all {
            let image = folder.image(sheets[painting.sheets[part]].file())?;
            // Gaps between cells may have been closed up, and then the places are not the file's.
            (image.pixels().len() == is_drawn.len()).then_some(())?;
            painting
                .pixels
                .extend(image.pixels().iter().zip(&is_drawn).filter(|it| *it.1).map(|it| it.0));
        }
        places.push(is_drawn);
    }
    Some((all, places))
}

/// How far its brightness strays from the mean, in all. A dark copy has lost shades that a light one has.
fn spread(pixels: &[u32]) -> usize {
    let levels =
        || pixels.iter().filter(|&&it| alpha(it) != 0).map(|&it| usize::from(brightness(it)));
    let mean = levels().sum::<usize>() / levels().count().max(1);
    levels().map(|it| it.abs_diff(mean)).sum()
}

fn join(wardrobe: &mut Wardrobe, mut all: Vec<Painting>, places: &Places, most_regions: usize) {
    all.sort_by_cached_key(|it| Reverse(spread(&it.pixels)));
    let is_painted =
        |it: &Painting| it.sheets.iter().any(|&at| wardrobe.sheets[at].picture.is_painted());
    let mut contenders = Vec::from_iter((0..all.len()).filter(|&at| is_painted(&all[at])));
    let mut open = BTreeSet::from_iter(0..all.len());
    while !contenders.is_empty() {
        let tried = contenders.len().min(MOST_CONTENDERS);
        let Some((master, fit)) = best_fit(&all, &contenders[..tried], &open, most_regions) else {
            contenders.drain(..tried);
            continue;
        };
        open.retain(|&at| at != master && fit.ramps.iter().all(|it| it.0 != at));
        contenders.retain(|at| open.contains(at));
        take_copies(wardrobe, &all, master, fit, places);
    }
}

/// The recolourings of a master. Of twins only the nearest counts, or a mask would draw the detail
/// that sets the others apart, and a cuff would pass for a colour.
fn recolorings(all: &[Painting], master: usize, open: &BTreeSet<usize>) -> Vec<usize> {
    let others = open.iter().copied().filter(|&at| at != master);
    let likely =
        others.filter_map(|at| Some((unexplained(&all[master].pixels, &all[at].pixels)?, at)));
    let (mut likely, mut kept) = (Vec::from_iter(likely), vec![master]);
    likely.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, at) in likely {
        if !kept.iter().any(|&other| are_twins(&all[other].pixels, &all[at].pixels)) {
            kept.push(at);
        }
    }
    kept.remove(0);
    kept.sort_unstable();
    kept
}

/// The master and the fit that give most copies, with the fewest regions that do.
fn best_fit(
    all: &[Painting],
    masters: &[usize],
    open: &BTreeSet<usize>,
    most_regions: usize,
) -> Option<(usize, Fit)> {
    let tried = masters.iter().map(|&master| {
        let copies = recolorings(all, master, open);
        (master, Vec::from_iter(copies.iter().map(|&at| &all[at].pixels[..])), copies)
    });
    let tried = Vec::from_iter(tried.filter(|it| !it.2.is_empty()));
    let fitters = tried.iter().map(|(master, pixels, _)| Fitter::new(&all[*master].pixels, pixels));
    let (mut fitters, mut best) = (Vec::from_iter(fitters), None::<(usize, Fit)>);
    for regions in 0..=most_regions {
        for (fitter, (master, _, copies)) in fitters.iter_mut().zip(&tried) {
            let most = best.as_ref().map_or(0, |it| it.1.ramps.len());
            if copies.len() <= most {
                continue;
            }
            if regions > 0 {
                fitter.add_region();
            }
            let mut fit = fitter.fit();
            fit.ramps.iter_mut().for_each(|it| it.0 = copies[it.0]);
            best = Some((*master, fit)).filter(|it| it.1.ramps.len() > most).or(best);
        }
    }
    best
}

fn take_copies(
    wardrobe: &mut Wardrobe,
    all: &[Painting],
    master: usize,
    fit: Fit,
    places: &Places,
) {
    let (own, Fit { source, ramps, mask }) = (&all[master], fit);
    let mut gradients = Gradients { source, ..Gradients::default() };
    for (copy, ramps) in ramps {
        let pairs = all[copy].sheets.iter().zip(&own.sheets);
        let copies = pairs.map(|(&sheet, &master)| Copied { sheet, master, swaps: Vec::new() });
        wardrobe.items[own.item].copies.extend(copies);
        wardrobe.items[all[copy].item].masters.clear();
        gradients.copies.push((all[copy].sheets.clone(), ramps));
    }
    if let Some(mut shares) = mask.map(Vec::into_iter) {
        for (&sheet, is_drawn) in own.sheets.iter().zip(places) {
            let [width, height] = wardrobe.sheets[sheet].picture.size();
            let mut mask = Image::new(width, height);
            let drawn = mask.pixels_mut().iter_mut().zip(is_drawn).filter(|it| *it.1);
            for ((pixel, _), [red, green, blue]) in drawn.zip(&mut shares) {
                *pixel = u32::from_be_bytes([255, red, green, blue]);
            }
            gradients.masks.push((sheet, mask));
        }
    }
    wardrobe.items[own.item].gradients = Some(gradients);
    // Whatever words tell the copies apart are their colours.
    let sheets = Vec::from_iter(wardrobe.items[own.item].sheets());
    let words = sheets.iter().map(|&at| BTreeSet::from_iter(variants::words(&wardrobe.sheets[at])));
    let shared = words.reduce(|a, b| &a & &b).unwrap_or_default();
    for at in sheets {
        let words = wardrobe.sheets[at].name.words.iter_mut();
        let own = words.filter(|it| it.meaning == Meaning::Plain && !shared.contains(&it.text));
        own.for_each(|word| word.meaning = Meaning::Color);
    }
}
