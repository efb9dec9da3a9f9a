//! User data, which belongs to whatever the file held just before it.

use std::collections::HashMap;
use std::ops::Range;

use super::Aseprite;
use crate::unread::{Kind, USER_DATA, Unread};

const PROPERTIES: Kind =
    Kind("user data's properties are not read", "give items `properties` in a manifest");

#[derive(Default)]
pub(super) enum Owner {
    /// The sprite, a layer, a slice or a tileset, as a message names it.
    Other(String),
    Cel {
        layer: usize,
        frame: usize,
    },
    /// Each takes the next chunk of user data.
    Tags(Range<usize>),
    #[default]
    Sprite,
}

#[derive(Default)]
pub(super) struct UserData {
    pub owner: Owner,
    /// By layer and frame, for the cels that link to them.
    events: HashMap<(usize, usize), Range<usize>>,
}

impl UserData {
    /// Its colour only marks things in Aseprite's own timeline.
    pub(super) fn read(
        &mut self,
        data: &[u8],
        file: &mut Aseprite,
        unread: &mut Unread,
    ) -> Option<()> {
        let (&[flags, ..], rest) = data.split_first_chunk::<4>()?;
        let text = match flags & 1 {
            0 => "".into(),
            _ => {
                let (length, rest) = rest.split_first_chunk()?;
                String::from_utf8_lossy(rest.get(..u16::from_le_bytes(*length).into())?)
            }
        };
        let tag = if let Owner::Tags(tags) = &mut self.owner { tags.next() } else { None };
        let place = match (&self.owner, tag) {
            (_, Some(tag)) => format!("tag `{}`", file.tags[tag].name),
            (&Owner::Cel { layer, frame }, _) => {
                format!("frame {} of layer `{}`", frame + 1, file.layers.get(layer)?.name)
            }
            (Owner::Other(place), _) => place.clone(),
            _ => "the sprite".to_owned(),
        };
        if flags & 4 != 0 {
            unread.add(PROPERTIES, &place);
        }
        match (&self.owner, tag) {
            (_, Some(tag)) => file.tags[tag].events = unread.events(&text, || place.clone()),
            (&Owner::Cel { layer, frame }, _) => {
                let (first, names) = (file.events.len(), unread.events(&text, || place.clone()));
                file.events.extend(names.into_iter().map(|name| (frame, name)));
                self.events.insert((layer, frame), first..file.events.len());
            }
            _ if text.trim().is_empty() => {}
            _ => unread.add(USER_DATA, place),
        }
        Some(())
    }

    /// A linked cel shares the user data of the one that it links to.
    pub(super) fn link(&self, layer: usize, [from, to]: [usize; 2], file: &mut Aseprite) {
        for at in self.events.get(&(layer, from)).cloned().unwrap_or_default() {
            file.events.push((to, file.events[at].1.clone()));
        }
    }
}
