//! What can be told about dyes without looking at pixels.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_model::def::{Channel, PackDef, Paint, Palette};
use spritedoll_model::{Color, Kind, Name};

use crate::log::Log;

pub(super) fn check(def: &PackDef, log: &Log) {
    def.palettes.iter().for_each(|palette| check_palette(palette, log));
    let layers = def.items.iter().flat_map(|item| &item.layers);
    let uses = Vec::from_iter(layers.flat_map(|layer| def.sources(layer)));
    for channel in &def.channels {
        let Some(palette) = def.palettes.iter().find(|it| it.name == channel.palette) else {
            continue;
        };
        let lengths =
            uses.iter().filter(|it| it.0.name == channel.name).map(|it| it.1.len()).collect();
        check_channel(channel, palette, lengths, log);
    }
}

fn warner(log: &Log, kind: Kind, name: &Name) -> impl Fn(&'static str, &str, &str) {
    move |code, message, remedy| {
        let message = format!("{kind} \"{name}\": {message}");
        log.warn(&log.place(kind, name, None), code, message, remedy);
    }
}

fn check_palette(palette: &Palette, log: &Log) {
    let warn = warner(log, Kind::Palette, &palette.name);
    let unnamed = palette.entries.iter().filter(|entry| entry.name.is_none()).count();
    if unnamed > 0 {
        let message = format!(
            "{unnamed} entries have no name, so saves hold their position and change if the palette is reordered"
        );
        warn("unnamed-colors", &message, "name them, in the file or with `names`");
    }
    let Some(usual) = usual_length(palette) else { return };
    for (at, entry) in palette.entries.iter().enumerate() {
        if let Paint::Ramp(ramp) = &entry.paint
            && ramp.len() != usual
        {
            let (dye, length) = (palette.dye(at), ramp.len());
            let message = format!("ramp \"{dye}\" has {length} colours, where most have {usual}");
            warn("ramp-length", &message, "give every ramp the same length");
        }
    }
}

/// `lengths` are those of the source ramps of the art that it dyes.
fn check_channel(channel: &Channel, palette: &Palette, lengths: BTreeSet<usize>, log: &Log) {
    let warn = warner(log, Kind::Channel, &channel.name);
    if lengths.is_empty() {
        let remedy = "add it to a slot's `channels`, or remove it";
        warn("idle-channel", "no art uses it, so it changes nothing", remedy);
    } else if changes_nothing(channel, palette) && !log.is_broken(Kind::Palette, &palette.name) {
        let message = "every dye of its palette leaves the art as drawn, so it changes nothing";
        warn("idle-channel", message, "add colours to the palette");
    }
    let Some(usual) = usual_length(palette) else { return };
    // A gradient needs no source.
    for length in lengths.into_iter().filter(|&length| length > 0 || !channel.painted) {
        if length == 0 {
            let message = "its dyes are ramps and it has no source to swap, so they change nothing";
            warn("idle-channel", message, "set `source` to the ramp that the art is drawn in");
        } else if length != usual {
            let message =
                format!("its source has {length} colours, where its palette's ramps have {usual}");
            warn("ramp-length", &message, "give both the same length");
        }
    }
}

fn usual_length(palette: &Palette) -> Option<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for entry in &palette.entries {
        if let Paint::Ramp(ramp) = &entry.paint {
            *counts.entry(ramp.len()).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(length, _)| length)
}

fn changes_nothing(channel: &Channel, palette: &Palette) -> bool {
    !channel.any_color
        && palette.entries.iter().all(|entry| match &entry.paint {
            Paint::Ramp(ramp) => *ramp == channel.source,
            paint if channel.painted => paint.colors() == channel.source,
            paint => paint.colors() == [Color::WHITE],
        })
}
