//! What can be told about dyes without looking at pixels.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use spritedoll_model::def::{Channel, PackDef, Paint, Palette};
use spritedoll_model::{Color, Kind, Name};

use crate::Problem;
use crate::build::Places;

pub(super) fn check(def: &PackDef, places: &Places, problems: &mut Vec<Problem>) {
    let mut warn = |kind, name: &Name, code, message: String, remedy: &str| {
        problems.push(
            places
                .of(kind, name, None)
                .error(code, format!("{kind} \"{name}\": {message}"), remedy)
                .warning(),
        );
    };
    for palette in &def.palettes {
        let unnamed = palette.entries.iter().filter(|entry| entry.name.is_none()).count();
        if unnamed > 0 {
            let message = format!(
                "{unnamed} entries have no name, so saves hold their position and change if the palette is reordered"
            );
            warn(
                Kind::Palette,
                &palette.name,
                "unnamed-colors",
                message,
                "name them, in the file or with `names`",
            );
        }
        let Some(usual) = usual_length(palette) else { continue };
        for (at, entry) in palette.entries.iter().enumerate() {
            if let Paint::Ramp(ramp) = &entry.paint
                && ramp.len() != usual
            {
                let message = format!(
                    "ramp \"{}\" has {} colours, where most have {usual}",
                    palette.dye(at),
                    ramp.len()
                );
                warn(
                    Kind::Palette,
                    &palette.name,
                    "ramp-length",
                    message,
                    "give every ramp the same length",
                );
            }
        }
    }
    let mut uses: HashMap<&Name, Vec<Option<&Vec<Color>>>> = HashMap::new();
    for used in def.items.iter().flat_map(|item| &item.layers).flat_map(|layer| &layer.channels) {
        uses.entry(&used.channel).or_default().push(used.source.as_ref());
    }
    for channel in &def.channels {
        let Some(palette) = def.palettes.iter().find(|palette| palette.name == channel.palette)
        else {
            continue;
        };
        let sources = channel
            .aliases
            .iter()
            .chain([&channel.name])
            .filter_map(|name| uses.get(name))
            .flatten();
        let lengths: BTreeSet<usize> =
            sources.map(|own| own.unwrap_or(&channel.source).len()).collect();
        if lengths.is_empty() {
            let remedy = "add it to a slot's `channels`, or remove it";
            warn(
                Kind::Channel,
                &channel.name,
                "idle-channel",
                "no art uses it, so it changes nothing".into(),
                remedy,
            );
        } else if changes_nothing(channel, palette)
            && !places.unread_palettes.contains(&palette.name)
        {
            let message =
                "every dye of its palette leaves the art as drawn, so it changes nothing".into();
            warn(
                Kind::Channel,
                &channel.name,
                "idle-channel",
                message,
                "add colours to the palette",
            );
        }
        for length in lengths {
            match usual_length(palette) {
                Some(_) if length == 0 => {
                    let message =
                        "its dyes are ramps and it has no source to swap, so they change nothing"
                            .into();
                    warn(
                        Kind::Channel,
                        &channel.name,
                        "idle-channel",
                        message,
                        "set `source` to the ramp that the art is drawn in",
                    );
                }
                Some(usual) if usual != length => {
                    let message = format!(
                        "its source has {length} colours, where its palette's ramps have {usual}"
                    );
                    warn(
                        Kind::Channel,
                        &channel.name,
                        "ramp-length",
                        message,
                        "give both the same length",
                    );
                }
                _ => {}
            }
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
            paint => paint.colors() == [Color::WHITE],
        })
}
