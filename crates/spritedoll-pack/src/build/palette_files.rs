//! The entries of a palette's `file`.

use std::collections::{HashMap, HashSet};

use spritedoll_import::{PaletteFormat, read_palette};
use spritedoll_model::def::{Paint, PaletteEntry};
use spritedoll_model::{Color, Name};

use super::Builder;
use super::dyes::{colors, opaque};
use crate::manifest::Node;
use crate::names::unique;

/// How many colours of these sources lie together in one ramp, where most of a source's do.
fn found_in(ramps: &[spritedoll_import::PaletteEntry], sources: &[Vec<Color>]) -> usize {
    let set = |ramp: &spritedoll_import::PaletteEntry| {
        HashSet::from_iter(ramp.colors.iter().map(|&color| opaque(color).to_hex()))
    };
    let ramps: Vec<HashSet<u32>> = ramps.iter().map(set).collect();
    let found = |source: &Vec<Color>| {
        let shared =
            |ramp: &HashSet<u32>| source.iter().filter(|it| ramp.contains(&it.to_hex())).count();
        ramps.iter().map(shared).max().filter(|&count| 2 * count > source.len())
    };
    sources.iter().filter_map(found).sum()
}

impl Builder<'_> {
    pub(super) fn palette_file(
        &mut self,
        palette: &Name,
        node: &Node,
    ) -> Option<Vec<PaletteEntry>> {
        let written = node.get("file")?;
        let file = self.data_file(written, written.as_text()?)?;
        let format = self.note(PaletteFormat::of_file(&file.path).ok_or_else(|| {
            let message = format!("{} is not a kind of palette file", written.shown());
            written.error(
                "bad-value",
                message,
                "use .json, .gpl, .pal, .hex, .txt, .ase, .aco, .act, .aseprite or .png",
            )
        }))?;
        let transposed = node.flag("transposed");
        if transposed == Some(true) && format != PaletteFormat::Png {
            let message =
                format!("{} is not a picture, so it cannot be `transposed`", written.shown());
            self.report(node.error("bad-value", message, "remove `transposed`"));
        }
        let sources =
            if format == PaletteFormat::Png { self.sources_in(palette) } else { Vec::new() };
        let read = self.parse(&file, |bytes, limits| {
            let rows = read_palette(bytes, format, limits)?;
            // Columns cost a second decoding, so they are read only where they could be chosen.
            if format != PaletteFormat::Png || !transposed.unwrap_or(!sources.is_empty()) {
                return Ok(rows);
            }
            let columns = read_palette(bytes, PaletteFormat::PngColumns, limits)?;
            let suits_columns = || found_in(&columns, &sources) > found_in(&rows, &sources);
            Ok(if transposed.unwrap_or_else(suits_columns) { columns } else { rows })
        })?;
        let mut taken = HashMap::new();
        let mut entries: Vec<PaletteEntry> = match node.whole::<usize>("ramp") {
            Some(length) => {
                let all: Vec<Color> = read.into_iter().flat_map(|e| e.colors).map(opaque).collect();
                all.chunks(length).map(|ramp| PaletteEntry::unnamed(ramp.to_vec())).collect()
            }
            None => (read.into_iter())
                .map(|read| {
                    let mut entry = PaletteEntry::unnamed(match read.colors[..] {
                        [only] => Paint::Color(opaque(only)),
                        _ => Paint::Ramp(read.colors.into_iter().map(opaque).collect()),
                    });
                    // Paint programs let many swatches share a name; in JSON that is a mistake.
                    entry.name = read.name.map(|name| match format {
                        PaletteFormat::Json => super::composed(&name).into(),
                        _ => unique(&super::composed(&name), &mut taken),
                    });
                    entry
                })
                .collect(),
        };
        let names = node.names("names");
        if names.len() > entries.len() {
            let message = format!("there are {} names for {} entries", names.len(), entries.len());
            self.report(node.error("bad-value", message, "correct `names` or `ramp`"));
        }
        for (entry, name) in entries.iter_mut().zip(names) {
            entry.name = Some(name);
        }
        Some(entries)
    }

    /// The source ramps that are written out for a palette's channels, wherever those are named.
    fn sources_in(&self, palette: &Name) -> Vec<Vec<Color>> {
        let inherited = self.out.def.channels.iter().filter(|it| it.palette == *palette);
        let declared = self.root.table("channels").filter(|(name, node)| {
            node.name("palette").unwrap_or_else(|| Name::new(name)) == *palette
        });
        let mut names = Vec::from_iter(declared.map(|(name, _)| Name::new(name)));
        names.extend(inherited.clone().map(|channel| channel.name.clone()));
        let named = self.root.table("slots").chain(self.root.table("items")).map(|(_, node)| node);
        let holders = named.chain(self.root.list("layers")).chain([self.root]);
        let uses = holders.flat_map(|node| node.table("channels"));
        let own = uses.filter(|(name, _)| names.contains(&Name::new(name)));
        let written = own.filter_map(|(_, node)| node.get("source")).map(colors);
        written.chain(inherited.map(|channel| channel.source.clone())).collect()
    }
}
