//! Palettes and channels: learned from copies, found in the folder, or offered for greyscale art.

mod channels;
pub(crate) mod found;
mod ramps;
mod sharing;

use crate::notes::Notes;
use crate::tally::Taken;
use crate::wardrobe::{Novelty, Wardrobe};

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
    pub is_new: bool,
}

#[derive(Debug)]
pub(crate) struct Channel {
    pub name: String,
    pub palette: usize,
    pub source: Vec<u32>,
    pub per_item: bool,
    pub is_new: bool,
}

/// How an item is dyed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dyeing {
    pub channel: usize,
    /// Empty for greyscale art.
    pub source: Vec<u32>,
}

/// An item's palette and source, before it has a channel.
struct Choice {
    item: usize,
    palette: usize,
    source: Vec<u32>,
}

impl Entry {
    fn names(&self) -> impl Iterator<Item = &String> {
        self.aliases.iter().chain(&self.former_aliases).chain([&self.name])
    }

    pub(crate) fn known_colors(&self) -> Vec<u32> {
        self.colors.iter().flatten().copied().collect()
    }
}

impl Palette {
    /// The length of its ramps.
    fn width(&self) -> usize {
        let ramps = self.entries.iter().filter(|entry| !entry.multiplies);
        crate::tally::usual(ramps.map(|entry| entry.colors.len())).unwrap_or(0)
    }

    fn taken(&self) -> Taken {
        self.entries.iter().flat_map(Entry::names).collect()
    }

    /// The entry that has just these colours.
    pub(crate) fn entry_for(&self, source: &[u32]) -> Option<&Entry> {
        self.entries.iter().find(|entry| !entry.multiplies && entry.known_colors() == source)
    }
}

impl Dyes {
    /// Gives a channel to every item that can have one, and a dye to each of its files.
    pub(crate) fn assign(&mut self, wardrobe: &mut Wardrobe, notes: &mut Notes) {
        let mut choices = sharing::learn(self, wardrobe);
        let is_open = |&at: &usize| {
            wardrobe.items[at].novelty == Novelty::New && choices.iter().all(|it| it.item != at)
        };
        let others: Vec<usize> = (0..wardrobe.items.len()).filter(is_open).collect();
        let found = found::choose(self, wardrobe, &others, &choices, notes);
        choices.extend(found);
        self.make_channels(wardrobe, choices);
        self.report_skin(wardrobe, notes);
    }
}
