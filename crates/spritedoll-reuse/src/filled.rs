//! Says which of a pack's frames are filled in.

use std::iter::repeat;

use spritedoll_model::def::{Art, Frames};
use spritedoll_model::{Name, NameMap, Pack};

/// The frames of one action that are filled in for one layer of an item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filled {
    /// The item's slot.
    pub slot: Name,
    /// The item.
    pub item: Name,
    /// Its layer; empty for the main one.
    pub layer: Name,
    /// The value of each trait that matters to the slot.
    pub body: NameMap<Name>,
    /// The action.
    pub action: Name,
    /// Each direction, and its frames that are filled in.
    pub frames: Vec<(Name, Vec<u16>)>,
}

impl Filled {
    /// How many frames that is.
    pub fn frame_count(&self) -> usize {
        self.frames.iter().map(|(_, frames)| frames.len()).sum()
    }
}

/// The art that moves have added to a pack, or to the pack that a bundle was made from.
pub fn filled(pack: &Pack) -> Vec<Filled> {
    let def = pack.def();
    let frames_of = |art: &Art| {
        let Frames::List(cells) = &art.frames else { return Vec::new() };
        let is_filled =
            |at: &u16| cells[usize::from(*at)].is_some_and(|it| def.filled_from(it).is_some());
        (0..cells.len() as u16).filter(is_filled).collect()
    };
    let mut all: Vec<Filled> = Vec::new();
    for (item, layer) in def.items.iter().flat_map(|it| repeat(it).zip(&it.layers)) {
        // Each piece was put in front of the last.
        for art in layer.art.iter().rev() {
            let (Some(action), Some(direction)) = (&art.action, &art.direction) else { continue };
            let frames = frames_of(art);
            let is_same = |it: &&mut Filled| {
                (&it.item, &it.layer, &it.body, &it.action)
                    == (&item.name, &layer.name, &art.when, action)
            };
            match all.last_mut().filter(is_same) {
                _ if frames.is_empty() => {}
                Some(last) => last.frames.push((direction.clone(), frames)),
                None => all.push(Filled {
                    slot: item.slot.clone(),
                    item: item.name.clone(),
                    layer: layer.name.clone(),
                    body: art.when.clone(),
                    action: action.clone(),
                    frames: vec![(direction.clone(), frames)],
                }),
            }
        }
    }
    all
}
