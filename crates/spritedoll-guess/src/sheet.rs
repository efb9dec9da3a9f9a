//! One image of a wardrobe, and what has been found out about it.

use std::collections::BTreeMap;
use std::rc::Rc;

use spritedoll_import::Problem;

use crate::path::{ArtPath, Meaning, fold};
use crate::pixels::Picture;
use crate::stated::timeline::{Source, Timeline};

/// The value that art is for, by trait. Both are positions; a trait left out takes any value.
pub(crate) type Body = BTreeMap<usize, usize>;

/// Whether art for one body goes on another, which may leave traits open too.
pub(crate) fn suits(art: &Body, body: &Body) -> bool {
    art.iter().all(|(of, own)| body.get(of).is_none_or(|value| value == own))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// Where its file is, which patterns are made from.
    pub path: ArtPath,
    /// The words that name its item and its colour: its path, unless more is known.
    pub name: ArtPath,
    pub picture: Picture,
    /// The file of the artist's dye mask for it.
    pub dye_mask: Option<String>,
    pub stated: Stated,
    /// The part of its file that it is, if not all.
    pub block: Option<Block>,
    /// Which of the parts that everyone is made of it is. The largest is 0.
    pub body_part: Option<usize>,
    pub body: Body,
    /// Whether its path says that it is for every body.
    pub is_for_all: bool,
    pub layer: Layer,
    /// Whether it is a file for one frame, and not the first.
    pub is_later_frame: bool,
    /// The part of its path that is its slot's folder.
    pub folder: Option<usize>,
    /// A position among the slots.
    pub slot: usize,
    pub cut: Cut,
}

/// What the user, or data beside the art, says of a sheet. None of it is guessed again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stated {
    pub cell: Option<[u32; 2]>,
    /// The directions that it holds, in order.
    pub directions: &'static [&'static str],
    /// How many frames each direction has.
    pub frames: Option<u32>,
    /// Whether each direction's frames follow the last one's, wherever the rows end.
    pub runs_on: bool,
    /// The one action that it holds, where its path does not say.
    pub action: Option<String>,
    pub slot: Option<String>,
    /// Its slot's place, from the back.
    pub order: Option<i64>,
    /// Its item's name and its dye's, where its path does not hold them.
    pub item: Option<(String, String)>,
    /// Each trait's name, and the value that it is for.
    pub traits: Vec<(String, String)>,
    /// The only values of a trait that may wear it, where they all share it.
    pub wearers: Vec<String>,
    /// The percentage of random characters that fill its slot.
    pub chance: Option<u8>,
    /// Whether the user named the body, and it is no part of that.
    pub is_not_body: bool,
    /// Whether it takes the body's colour.
    pub is_skin: bool,
    pub timeline: Option<Rc<Timeline>>,
    pub source: Option<Box<Source>>,
    /// Whether it is a character of its own, even if it has another's shape.
    pub is_someone: bool,
}

/// One of several sheets that lie side by side in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block {
    /// From 1.
    pub number: u32,
    /// The left, top, width and height, in pixels.
    pub rect: [u32; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    #[default]
    Main,
    Behind,
    /// Drawn this many steps over the item's main layer, as its line work is, or under it.
    Tier(i8),
    /// A sheet of larger cells, drawn as well as the item's ordinary one.
    Oversize,
    /// An item's first layer, or a further one, at a depth that is stated.
    Stated {
        number: u32,
        depth: i64,
        /// Whether it is not drawn, but erases the slots behind it, as a peg leg's mask does.
        is_mask: bool,
    },
}

/// How a sheet differs from the wardrobe's layout. Actions are positions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub cell: Option<[u32; 2]>,
    pub still: bool,
    /// Whether it has one frame for each direction, which stands for them all.
    pub holds: bool,
    /// The one action that it holds, where its path does not say.
    pub contains: Option<usize>,
    /// The only actions to take from it, if not all.
    pub actions: Vec<usize>,
    /// How many cells each direction has, where they run on.
    pub run_on: Option<u32>,
}

impl Sheet {
    pub(crate) fn new(path: &str, picture: Picture) -> Self {
        Self { path: ArtPath::new(path), picture, ..Self::default() }
    }

    pub(crate) fn file(&self) -> &str {
        &self.path.text
    }

    /// The images that hold it, or the Aseprite file.
    pub(crate) fn images(&self) -> &[String] {
        self.stated.source.as_ref().map_or(std::slice::from_ref(&self.path.text), |it| &it.images)
    }

    /// Its file, and the pages of an atlas that holds nothing else.
    pub(crate) fn own_files(&self) -> impl Iterator<Item = &str> + Clone {
        let is_whole = self.stated.source.as_ref().is_some_and(|it| it.file == self.file());
        let pages = self.images().iter().filter(move |it| is_whole && *it != self.file());
        std::iter::once(self.file()).chain(pages.map(String::as_str))
    }

    /// Its document and the pattern that finds it there, if it is only a part of one.
    pub(crate) fn inside(&self) -> Option<(&String, &String)> {
        self.stated.source.as_ref().and_then(|it| Some((&it.file, it.inside.as_ref()?)))
    }

    /// Whether it is the layer that shows most of its item.
    pub(crate) fn is_main(&self) -> bool {
        matches!(self.layer, Layer::Main | Layer::Stated { number: 1, .. })
    }

    /// The text of its path that has a meaning, in lower case.
    pub(crate) fn named(&self, meaning: Meaning) -> Option<String> {
        self.path.text_of(meaning).map(fold)
    }

    /// Settles [`Self::name`], once the words of its path have their meanings.
    pub(crate) fn settle_name(&mut self) {
        self.name = match &self.stated.item {
            Some((item, dye)) => ArtPath::of_item(item, dye),
            None => self.path.clone(),
        };
        let meaning = if self.stated.is_someone { Meaning::Plain } else { Meaning::Number };
        self.block.into_iter().for_each(|block| self.name.add_number(block.number, meaning));
    }
}

/// The kinds of companion. The first three are in the order of the manifest's keys.
pub(crate) const KINDS: [&str; 4] = ["dye mask", "normal map", "emission map", "specular map"];
pub(crate) const DYE_MASK: usize = 0;

/// An image that goes with another.
#[derive(Clone, Debug)]
pub(crate) struct Companion {
    pub kind: usize,
    /// The other's file.
    pub of: String,
    /// What finds it from there, in lower case.
    pub pattern: String,
}

/// An image that is left out.
#[derive(Clone, Debug)]
pub(crate) struct Skipped {
    pub file: String,
    pub reason: String,
    /// Whether the manifest should `ignore` it.
    pub needs_ignoring: bool,
    /// Whether no rule could draw it.
    pub is_unreadable: bool,
    /// If it is the mask or a map of another.
    pub companion: Option<Companion>,
    /// Whether the pack draws with it, though it is no layer.
    pub is_used: bool,
}

impl Skipped {
    pub(crate) fn new(file: &str, reason: impl Into<String>) -> Self {
        let (file, reason) = (file.to_owned(), reason.into());
        Self {
            file,
            reason,
            needs_ignoring: true,
            is_unreadable: false,
            companion: None,
            is_used: false,
        }
    }
}

/// A folder's images: those that are art so far, and the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Images {
    /// Sorted by their paths.
    pub sheets: Vec<Sheet>,
    pub skipped: Vec<Skipped>,
}

impl Images {
    pub(crate) fn expect_art(&self) -> Result<(), Problem> {
        if !self.sheets.is_empty() {
            return Ok(());
        }
        let first =
            self.skipped.first().map(|it| format!(" (\"{}\" is left out: {})", it.file, it.reason));
        let message = format!("there is no art in this folder{}", first.unwrap_or_default());
        Err(Problem::new(
            "missing-file",
            message,
            "give a folder of sheets, or of Aseprite, Photoshop or OpenRaster files",
        ))
    }

    /// Leaves out each sheet that there is a reason against.
    pub(crate) fn leave_out(&mut self, mut reason: impl FnMut(&mut Sheet) -> Option<String>) {
        self.sheets.retain_mut(|sheet| {
            reason(sheet).map(|it| self.skipped.push(Skipped::new(sheet.file(), it))).is_none()
        });
        // A file may have been several sheets.
        self.skipped.dedup_by(|one, other| one.file == other.file);
    }
}
