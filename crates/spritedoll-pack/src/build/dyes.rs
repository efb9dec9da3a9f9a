use std::collections::{HashMap, HashSet};

use spritedoll_import::parse_color;
use spritedoll_model::def::{LayerChannel, Paint, Palette, PaletteEntry};
use spritedoll_model::{Color, Dye, Kind, Name, NameMap};

use super::base::take_named;
use super::{Builder, unknown};
use crate::manifest::Node;

pub(super) fn opaque([r, g, b, _]: [u8; 4]) -> Color {
    Color::rgb(r, g, b)
}

pub(super) fn colors(node: &Node) -> Vec<Color> {
    node.items().iter().filter_map(|color| parse_color(color.as_text()?)).map(opaque).collect()
}

pub(super) fn dye(node: &Node) -> Option<Dye> {
    node.as_text().map(Dye::from).or_else(|| Some(Dye::Index(node.as_whole()?.try_into().ok()?)))
}

pub(super) fn dyes<'a>(entries: impl Iterator<Item = (&'a str, &'a Node)>) -> NameMap<Dye> {
    entries.filter_map(|(channel, node)| Some((channel, dye(node)?))).collect()
}

impl Builder<'_> {
    pub(super) fn add_palettes(&mut self) {
        let inherited = self.out.def.palettes.len();
        for (name, node) in self.root.table("palettes") {
            let name = self.declare(Kind::Palette, name, node);
            self.out.palette_files.extend(node.string("file").map(|file| (name.to_string(), file)));
            let read = self.palette_file(&name, node);
            if read.is_none() && node.get("file").is_some() {
                self.out.places.unread_palettes.push(name.clone());
            }
            let (place, old) =
                take_named(&mut self.out.def.palettes, inherited, |it| it.name == name);
            let mut entries = read.unwrap_or(old.entries);
            let places: HashMap<Name, usize> = entries
                .iter()
                .enumerate()
                .filter_map(|(at, e)| Some((e.name.clone()?, at)))
                .collect();
            let unnamed = node
                .list("colors")
                .iter()
                .filter(|_| node.get("colors").is_some_and(Node::is_list));
            let named = node.table("colors").map(|(name, entry)| (Some(Name::new(name)), entry));
            for (name, written) in named.chain(unnamed.map(|entry| (None, entry))) {
                let known = name.as_ref().and_then(|name| places.get(name).copied());
                let paint = written.get("color").map(|color| match &colors(color)[..] {
                    [only] if !color.is_list() => Paint::Color(*only),
                    ramp => Paint::Ramp(ramp.to_vec()),
                });
                if known.is_none() && paint.is_none() {
                    self.report(written.error(
                        "missing-key",
                        "this entry has no colour",
                        "give it `color`",
                    ));
                }
                let at = known.unwrap_or_else(|| {
                    entries.push(PaletteEntry::default());
                    entries.len() - 1
                });
                let entry = &mut entries[at];
                entry.paint = paint.unwrap_or(entry.paint.clone());
                entry.aliases.extend(written.names("aliases"));
                (entry.name, entry.weight) = (name, written.whole("weight").or(entry.weight));
            }
            self.out.def.palettes[place] = Palette::new(name, entries);
        }
    }

    pub(super) fn add_channels(&mut self) {
        let inherited = self.out.def.channels.len();
        for (name, node) in self.root.table("channels") {
            let name = self.declare(Kind::Channel, name, node);
            let (at, mut channel) =
                take_named(&mut self.out.def.channels, inherited, |it| it.name == name);
            let usual = if at < inherited { channel.palette } else { name.clone() };
            (channel.name, channel.palette) = (name, node.name("palette").unwrap_or(usual));
            channel.aliases.extend(node.names("aliases"));
            channel.per_item = node.flag("per_item").unwrap_or(channel.per_item);
            channel.any_color = node.flag("any_color").unwrap_or(channel.any_color);
            channel.tolerance = node.whole("tolerance").unwrap_or(channel.tolerance);
            let palettes = &mut self.out.def.palettes;
            let needs_none = channel.any_color && node.get("palette").is_none();
            if needs_none && palettes.iter().all(|known| known.name != channel.palette) {
                palettes.push(Palette::new(&channel.palette, []));
            }
            channel.default = node.get("default").and_then(dye).or(channel.default);
            channel.source = self.source(node, &channel.palette).unwrap_or(channel.source);
            self.out.def.channels[at] = channel;
        }
    }

    /// The colours under `source`: an entry of the palette, or written out.
    fn source(&mut self, node: &Node, palette: &Name) -> Option<Vec<Color>> {
        let source = node.get("source")?;
        let ramp = self.source_ramp(source, palette)?;
        let mut seen = HashSet::new();
        if let Some(color) = ramp.iter().find(|color| !seen.insert(color.to_hex())) {
            let message =
                format!("the source ramp has {color} twice, and only its first place is dyed");
            let remedy = "draw the art in a ramp whose colours all differ";
            self.report(source.error("repeated-color", message, remedy).warning());
        }
        Some(ramp)
    }

    fn source_ramp(&mut self, source: &Node, palette: &Name) -> Option<Vec<Color>> {
        let Some(wanted) = dye(source) else { return Some(colors(source)) };
        // An unknown or unreadable palette is reported in its own place.
        let palette = self.out.def.palettes.iter().find(|known| known.name == *palette)?;
        let entry = match &wanted {
            Dye::Index(index) => palette.entries.get(*index as usize),
            _ => palette.entries.iter().find(|entry| {
                entry.name.iter().chain(&entry.aliases).any(|name| Dye::from(name) == wanted)
            }),
        };
        let found = entry.map_or_else(|| colors(source), |entry| entry.paint.colors().to_vec());
        if found.is_empty() && !palette.entries.is_empty() {
            let names = palette.entries.iter().filter_map(|entry| entry.name.as_deref());
            self.report(unknown(source, Kind::Color, &wanted.to_string(), names));
        }
        Some(found)
    }

    pub(super) fn layer_channels(&mut self, channels: &Node) -> Vec<LayerChannel> {
        let mut all = Vec::new();
        for (name, node) in channels.entries() {
            let mut used = LayerChannel::new(name);
            let known = self.out.def.channels.iter();
            let Some(channel) =
                known.clone().find(|c| c.name == name || c.aliases.contains(&used.channel))
            else {
                self.report(unknown(node, Kind::Channel, name, known.map(|c| c.name.as_str())));
                continue;
            };
            used.source = self.source(node, &channel.palette.clone());
            all.push(used);
        }
        all
    }
}
