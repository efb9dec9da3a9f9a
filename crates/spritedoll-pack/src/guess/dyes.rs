//! Finds palettes, and which of their ramps each slot is drawn in.

use std::collections::{BTreeSet, HashMap};

use spritedoll_import::{PaletteEntry, PaletteFormat, decode_png, read_palette};

use super::slots::Slot;
use super::{Guess, key, quoted, usual};
use crate::colors::colors_in;
use crate::names::{fold, unique};
use crate::path::stem;
use crate::tree::{Found, Tree};

/// How many of a slot's sheets are looked at.
const SAMPLES: usize = 6;

pub(super) struct Palette {
    pub file: String,
    name: String,
    entries: Vec<PaletteEntry>,
}

pub(super) fn palettes(tree: &Tree, files: &[Found]) -> Vec<Palette> {
    let mut taken = HashMap::new();
    let read = |file: &Found| {
        let format = PaletteFormat::of_file(&file.path)?;
        (format != PaletteFormat::Png || fold(&file.relative).contains("palette")).then_some(())?;
        let entries = tree
            .reader
            .parse(&file.path, |bytes, limits| read_palette(bytes, format, limits))
            .ok()?;
        Some(Palette {
            file: file.relative.clone(),
            name: unique(stem(&file.relative), &mut taken).to_string(),
            entries,
        })
    };
    files.iter().filter_map(read).collect()
}

/// The palette that dyes a sheet, and the entry that it is drawn in unless it is greyscale.
fn best(palettes: &[Palette], slot: &str, colors: &[u32]) -> Option<(usize, Option<usize>)> {
    let has =
        |&[r, g, b, _]: &[u8; 4]| colors.binary_search(&u32::from_be_bytes([0, r, g, b])).is_ok();
    let entries = palettes
        .iter()
        .enumerate()
        .flat_map(|(at, palette)| palette.entries.iter().enumerate().map(move |entry| (at, entry)));
    let scored = entries.map(|(at, (entry, own))| {
        let found = own.colors.iter().filter(|color| has(color)).count();
        // Of equal matches, one named like the slot wins, then the more particular palette.
        (
            (
                found,
                slot.contains(&fold(&palettes[at].name)),
                std::cmp::Reverse((palettes[at].entries.len(), entry)),
            ),
            (at, Some(entry)),
        )
    });
    let ramp = scored.filter(|((found, ..), _)| *found >= 2).max_by_key(|(score, _)| *score);
    let is_grey =
        colors.iter().all(|color| color & 0xFF == color >> 16 && color & 0xFF == color >> 8 & 0xFF);
    let plain = (0..palettes.len())
        .filter(|&at| is_grey && palettes[at].entries.iter().all(|entry| entry.colors.len() == 1));
    let wanted = if matches!(slot, "body" | "head") { "skin" } else { slot };
    let rank = |at: &usize| {
        let name = fold(&palettes[*at].name);
        (!name.contains(wanted), name.contains("skin") || name.contains("hair"))
    };
    ramp.map(|(_, best)| best).or_else(|| Some((plain.min_by_key(rank)?, None)))
}

/// Writes palettes and channels, and gives each slot's channel.
pub(super) fn write(
    tree: &Tree,
    palettes: &[Palette],
    slots: &[Slot<'_>],
    guess: &mut Guess,
) -> Vec<Option<String>> {
    if palettes.is_empty() {
        guess.note(
            "No palette was found, so nothing is dyed yet. Add [palettes] and [channels] for that.",
        );
        return vec![None; slots.len()];
    }

    let of_slot = |slot: &Slot<'_>| {
        let samples = slot.sheets.iter().step_by(slot.sheets.len().div_ceil(SAMPLES));
        usual(samples.filter_map(|sheet| {
            let image = tree.reader.parse(&sheet.file.path, decode_png).ok()?;
            best(palettes, &slot.name, &colors_in(&image.rgba))
        }))
    };
    let found: Vec<Option<(usize, Option<usize>)>> = slots.iter().map(of_slot).collect();
    guess.note(format!("{} palettes were found.", palettes.len()));
    guess.line("[palettes]");
    palettes.iter().for_each(|palette| {
        guess.line(format!("{} = {}", key(&palette.name), quoted(&palette.file)))
    });
    guess.note("Each slot's channel, and the ramp that it is drawn in, come from the colours of a few of its sheets.");
    guess.line("[channels]");
    for at in found.iter().flatten().map(|(at, _)| *at).collect::<BTreeSet<_>>() {
        let source = usual(
            found.iter().flatten().filter(|(own, _)| *own == at).filter_map(|(_, entry)| *entry),
        );
        let setting = source.map_or("default = 0".to_owned(), |entry| {
            format!(
                "source = {}",
                palettes[at].entries[entry].name.as_deref().map_or(entry.to_string(), quoted)
            )
        });
        guess.line(format!("{} = {{ {setting} }}", key(&palettes[at].name)));
    }
    found.into_iter().map(|found| Some(palettes[found?.0].name.clone())).collect()
}
