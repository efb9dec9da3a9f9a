//! Palettes and channels.

use spritedoll_import::PaletteEntry;
use spritedoll_manifest::path::stem;

use crate::kinds::Kind;
use crate::pixels::lightness;
use crate::tally::{Taken, percent, usual};
use crate::wardrobe::Slot;

#[derive(Debug, Default)]
pub(crate) struct Dyes {
    pub palettes: Vec<Palette>,
    pub channels: Vec<Channel>,
}

#[derive(Debug)]
pub(crate) struct Palette {
    pub name: String,
    pub origin: Origin,
    pub entries: Vec<Entry>,
    /// Whether it is a picture whose ramps are its columns.
    pub is_transposed: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Learned,
    /// One of ours, for greyscale art that came with none.
    Starter,
    /// A file among the art, at this path.
    File(String),
    /// The manifest that is being updated.
    Manifest,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// For an entry that has none, its position.
    pub name: String,
    /// Other names that copies in these colours have.
    pub aliases: Vec<String>,
    /// Those that the manifest gives it already.
    pub former_aliases: Vec<String>,
    /// As `0xRRGGBB`. `None` where no copy has shown it yet.
    pub colors: Vec<Option<u32>>,
    /// Whether its one colour multiplies, rather than being a ramp.
    pub multiplies: bool,
    /// Whether random characters leave it out.
    pub is_rare: bool,
    pub is_new: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Channel {
    pub name: String,
    pub palette: usize,
    pub source: Vec<u32>,
    pub per_item: bool,
    /// Then it also takes any colour.
    pub is_painted: bool,
    pub mask_color: Option<u32>,
    pub follows: Option<usize>,
    pub is_new: bool,
}

/// What a channel colours. A character has one skin, hair and eye colour, and many of cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Skin,
    Hair,
    Eyes,
    Cloth,
}

impl Use {
    pub(super) fn of(slot: &Slot) -> Self {
        match slot.kind {
            _ if slot.is_skin => Self::Skin,
            kind if kind.is_hair() => Self::Hair,
            Kind::Eyes => Self::Eyes,
            _ => Self::Cloth,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["skin", "hair", "eyes", "cloth"][self as usize]
    }
}

/// An item's palette and source, before it has a channel.
pub(super) struct Choice {
    pub item: usize,
    pub palette: usize,
    pub source: Vec<u32>,
}

impl Entry {
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.aliases.iter().chain(&self.former_aliases).chain([&self.name])
    }

    pub(crate) fn known_colors(&self) -> Vec<u32> {
        self.colors.iter().flatten().copied().collect()
    }
}

impl Palette {
    pub(crate) fn new(name: String, origin: Origin) -> Self {
        Self { name, origin, entries: Vec::new(), is_transposed: false }
    }

    /// A palette that came with the art.
    pub(crate) fn of_file(path: &str, read: Vec<PaletteEntry>) -> Self {
        let hex = |&[r, g, b, _]: &[u8; 4]| Some(u32::from_be_bytes([0, r, g, b]));
        let entries = read.into_iter().enumerate().map(|(at, entry)| Entry {
            name: entry.name.unwrap_or_else(|| at.to_string()),
            multiplies: entry.colors.len() == 1,
            colors: entry.colors.iter().map(hex).collect(),
            ..Entry::default()
        });
        let origin = Origin::File(path.to_owned());
        Self { entries: entries.collect(), ..Self::new(stem(path).to_owned(), origin) }
    }

    /// The percentage of its entries that only get lighter, or only darker.
    pub(crate) fn steadiness(&self) -> usize {
        let steady = self.entries.iter().filter(|entry| {
            let steps = Vec::from_iter(entry.known_colors().into_iter().map(lightness));
            steps.is_sorted() || steps.iter().rev().is_sorted()
        });
        percent(steady.count(), self.entries.len())
    }

    /// The length of its ramps.
    pub(super) fn width(&self) -> usize {
        let ramps = self.entries.iter().filter(|entry| !entry.multiplies);
        usual(ramps.map(|entry| entry.colors.len())).unwrap_or(0)
    }

    pub(super) fn taken(&self) -> Taken {
        self.entries.iter().flat_map(Entry::names).collect()
    }

    /// The entry that has just these colours.
    pub(crate) fn entry_for(&self, source: &[u32]) -> Option<&Entry> {
        self.entries.iter().find(|entry| !entry.multiplies && entry.known_colors() == source)
    }
}
