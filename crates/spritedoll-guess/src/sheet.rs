//! One image of a wardrobe, and what has been found out about it.

use std::collections::BTreeMap;

use crate::kinds::Kind;
use crate::path::{ArtPath, Meaning, fold};
use crate::pixels::Picture;

/// The value that art is for, by trait. Both are positions; a trait left out takes any value.
pub(crate) type Body = BTreeMap<usize, usize>;

/// Whether art for one body goes on another, which may leave traits open too.
pub(crate) fn suits(art: &Body, body: &Body) -> bool {
    art.iter().all(|(of, own)| body.get(of).is_none_or(|value| value == own))
}

#[derive(Debug)]
pub(crate) struct Sheet {
    pub path: ArtPath,
    pub picture: Picture,
    pub body: Body,
    /// Whether its path says that it is for every body.
    pub is_for_all: bool,
    pub layer: Layer,
    /// Whether it is a file for one frame, and not the first.
    pub is_later_frame: bool,
    /// The kind of slot that its path suggests, before slots are made.
    pub kind: Option<Kind>,
    /// A position among the slots.
    pub slot: usize,
    pub cut: Cut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    #[default]
    Main,
    Behind,
    /// A sheet of larger cells, drawn as well as the item's ordinary one.
    Oversize,
}

/// How a sheet differs from the wardrobe's layout. Actions are positions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub cell: Option<[u32; 2]>,
    pub still: bool,
    /// The one action that it holds, where its path does not say.
    pub contains: Option<usize>,
    /// The only actions to take from it, if not all.
    pub actions: Vec<usize>,
}

impl Sheet {
    pub(crate) fn new(path: &str, picture: Picture) -> Self {
        let (body, is_for_all, layer, is_later_frame, kind, slot, cut) = Default::default();
        let path = ArtPath::new(path);
        Self { path, picture, body, is_for_all, layer, is_later_frame, kind, slot, cut }
    }

    pub(crate) fn is_body(&self) -> bool {
        self.kind == Some(Kind::Body)
    }

    /// The text of its path that has a meaning, in lower case.
    pub(crate) fn named(&self, meaning: Meaning) -> Option<String> {
        self.path.text_of(meaning).map(fold)
    }
}
