//! The entries of a palette's `file`.

use std::collections::{HashMap, HashSet};

use spritedoll_import::{PaletteFormat, parse_color, read_palette};
use spritedoll_manifest::{Node, composed};
use spritedoll_model::def::{Channel, Paint, PaletteEntry};
use spritedoll_model::{Color, Name};

use crate::build::art_files::ArtFiles;
use crate::build::names::unique;

fn opaque([r, g, b, _]: [u8; 4]) -> Color {
    Color::rgb(r, g, b)
}

pub(crate) fn colors(node: &Node) -> Vec<Color> {
    node.items().iter().filter_map(|color| parse_color(color.as_text()?)).map(opaque).collect()
}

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

pub(crate) fn palette_file(
    palette: &Name,
    node: &Node,
    inherited: &[Channel],
    files: &ArtFiles<'_>,
) -> Option<Vec<PaletteEntry>> {
    let (written, log) = (node.get("file")?, files.log);
    let file = files.data_file(written)?;
    let Some(format) = PaletteFormat::of_file(&file.path) else {
        let message = format!("{} is not a kind of palette file", written.shown());
        let remedy = "use .json, .gpl, .pal, .hex, .txt, .ase, .aco, .act, .aseprite or .png";
        return log.ok(Err(written.error("bad-value", message, remedy)));
    };

    let transposed = node.flag("transposed");
    if transposed == Some(true) && format != PaletteFormat::Png {
        let message = format!("{} is not a picture, so it cannot be `transposed`", written.shown());
        log.error(node, "bad-value", message, "remove `transposed`");
    }
    let sources = sources_in(palette, inherited, files.manifest);
    let read = files.parse(&file, |bytes, limits| {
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
        None => Vec::from_iter(read.into_iter().map(|read| {
            let mut entry = PaletteEntry::unnamed(match read.colors[..] {
                [only] => Paint::Color(opaque(only)),
                _ => Paint::Ramp(read.colors.into_iter().map(opaque).collect()),
            });
            // Paint programs let many swatches share a name; in JSON that is a mistake.
            entry.name = read.name.map(|name| match format {
                PaletteFormat::Json => composed(&name).into(),
                _ => unique(&composed(&name), &mut taken),
            });
            entry
        })),
    };
    let names = node.names("names");
    if names.len() > entries.len() {
        let message = format!("there are {} names for {} entries", names.len(), entries.len());
        log.error(node, "bad-value", message, "correct `names` or `ramp`");
    }
    for (entry, name) in entries.iter_mut().zip(names) {
        entry.name = Some(name);
    }
    Some(entries)
}

/// The source ramps that are written out for a palette's channels, wherever those are named.
fn sources_in(palette: &Name, inherited: &[Channel], manifest: &Node) -> Vec<Vec<Color>> {
    let inherited = inherited.iter().filter(|it| it.palette == *palette);
    let of = |name: &str, node: &Node| node.name("palette").unwrap_or_else(|| Name::new(name));
    let declared = manifest.table("channels").filter(|(name, node)| of(name, node) == *palette);
    let mut names = Vec::from_iter(declared.map(|(name, _)| Name::new(name)));
    names.extend(inherited.clone().map(|channel| channel.name.clone()));
    let named = manifest.table("slots").chain(manifest.table("items")).map(|(_, node)| node);
    let holders = named.chain(manifest.list("layers")).chain([manifest]);
    let uses = holders.flat_map(|node| node.table("channels"));
    let own = uses.filter(|(name, _)| names.contains(&Name::new(name)));
    let written = own.filter_map(|(_, node)| node.get("source")).map(colors);
    written.chain(inherited.map(|channel| channel.source.clone())).collect()
}
