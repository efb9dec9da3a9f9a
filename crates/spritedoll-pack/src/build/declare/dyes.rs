//! Palettes and channels.

use std::collections::{HashMap, HashSet};

use spritedoll_manifest::Node;
use spritedoll_model::def::{LayerChannel, PackDef, Paint, Palette, PaletteEntry};
use spritedoll_model::{Color, Dye, Kind, Name, NameMap};

use super::palette_files::{colors, palette_file};
use crate::build::art_files::ArtFiles;
use crate::build::names::take_named;
use crate::log::Log;

pub(crate) fn dyes<'a>(entries: impl Iterator<Item = (&'a str, &'a Node)>) -> NameMap<Dye> {
    entries.filter_map(|(channel, node)| Some((channel, node.as_dye()?))).collect()
}

pub(super) fn add_palettes(def: &mut PackDef, files: &ArtFiles<'_>) {
    let (inherited, log) = (def.palettes.len(), files.log);
    for (name, node) in files.manifest.table("palettes") {
        let name = log.declare(Kind::Palette, name, node);
        let read = palette_file(&name, node, &def.channels, files);
        if read.is_none() && node.has("file") {
            log.mark_broken(Kind::Palette, &name);
        }
        let (at, old) = take_named(&mut def.palettes, inherited, |it| it.name == name);
        def.palettes[at] = Palette::new(name, with_colors(read.unwrap_or(old.entries), node, log));
    }
}

/// A palette's entries, with its `colors` laid over them.
fn with_colors(mut entries: Vec<PaletteEntry>, palette: &Node, log: &Log) -> Vec<PaletteEntry> {
    let names = entries.iter().enumerate().filter_map(|(at, it)| Some((it.name.clone()?, at)));
    let places: HashMap<Name, usize> = names.collect();
    let unnamed = palette.get("colors").filter(|it| it.is_list()).into_iter().flat_map(Node::items);
    let named = palette.table("colors").map(|(name, entry)| (Some(Name::new(name)), entry));
    for (name, written) in named.chain(unnamed.map(|entry| (None, entry))) {
        let at = name.as_ref().and_then(|name| places.get(name).copied()).unwrap_or_else(|| {
            log.needed(written, "color", "this entry has no colour");
            entries.push(PaletteEntry::default());
            entries.len() - 1
        });
        let entry = &mut entries[at];
        if let Some(color) = written.get("color") {
            entry.paint = match &colors(color)[..] {
                [only] if !color.is_list() => Paint::Color(*only),
                ramp => Paint::Ramp(ramp.to_vec()),
            };
        }
        entry.aliases.extend(written.names("aliases"));
        (entry.name, entry.weight) = (name, written.whole("weight").or(entry.weight));
    }
    entries
}

pub(super) fn add_channels(def: &mut PackDef, manifest: &Node, log: &Log) {
    let inherited = def.channels.len();
    for (name, node) in manifest.table("channels") {
        let name = log.declare(Kind::Channel, name, node);
        let (at, mut channel) = take_named(&mut def.channels, inherited, |it| it.name == name);
        let usual = if at < inherited { channel.palette } else { name.clone() };
        (channel.name, channel.palette) = (name, node.name("palette").unwrap_or(usual));
        channel.aliases.extend(node.names("aliases"));
        channel.per_item = node.flag("per_item").unwrap_or(channel.per_item);
        channel.any_color = node.flag("any_color").unwrap_or(channel.any_color);
        channel.tolerance = node.whole("tolerance").unwrap_or(channel.tolerance);
        channel.painted = node.flag("painted").unwrap_or(channel.painted);
        let mask_color = node.get("mask_color").and_then(|it| colors(it).pop());
        channel.mask_color = mask_color.or(channel.mask_color);
        channel.follows = node.name("follows").or(channel.follows);
        let palettes = &mut def.palettes;
        let needs_none = channel.any_color && node.get("palette").is_none();
        if needs_none && palettes.iter().all(|known| known.name != channel.palette) {
            palettes.push(Palette::new(&channel.palette, []));
        }
        channel.default = node.get("default").and_then(Node::as_dye).or(channel.default);
        channel.source = source(node, &channel.palette, def, log).unwrap_or(channel.source);
        def.channels[at] = channel;
    }
}

/// The colours under `source`: an entry of the palette, or written out.
fn source(node: &Node, palette: &Name, def: &PackDef, log: &Log) -> Option<Vec<Color>> {
    let source = node.get("source")?;
    let ramp = source_ramp(source, palette, def, log)?;
    let mut seen = HashSet::new();
    if let Some(color) = ramp.iter().find(|color| !seen.insert(color.to_hex())) {
        let message =
            format!("the source ramp has {color} twice, and only its first place is dyed");
        let remedy = "draw the art in a ramp whose colours all differ";
        log.warn(source, "repeated-color", message, remedy);
    }
    Some(ramp)
}

fn source_ramp(source: &Node, palette: &Name, def: &PackDef, log: &Log) -> Option<Vec<Color>> {
    let Some(wanted) = source.as_dye() else { return Some(colors(source)) };
    // An unknown or unreadable palette is reported in its own place.
    let palette = def.palettes.iter().find(|known| known.name == *palette)?;
    let entry = match &wanted {
        Dye::Index(index) => palette.entries.get(*index as usize),
        _ => palette.entries.iter().find(|entry| {
            entry.name.iter().chain(&entry.aliases).any(|name| Dye::from(name) == wanted)
        }),
    };
    let found = entry.map_or_else(|| colors(source), |entry| entry.paint.colors().to_vec());
    if found.is_empty() && !palette.entries.is_empty() {
        let names = palette.entries.iter().filter_map(|entry| entry.name.as_deref());
        log.unknown(source, Kind::Color, &wanted.to_string(), names);
    }
    Some(found)
}

pub(crate) fn layer_channels(channels: &Node, def: &PackDef, log: &Log) -> Vec<LayerChannel> {
    let mut all = Vec::new();
    for (name, node) in channels.entries() {
        let mut used = LayerChannel::new(name);
        let Some(channel) = def.channel(&used.channel) else {
            log.unknown(node, Kind::Channel, name, def.channels.iter().map(|it| it.name.as_str()));
            continue;
        };
        used.source = source(node, &channel.palette, def, log);
        all.push(used);
    }
    all
}
