//! Finds the dye mask and the maps that go with an image.

use spritedoll_manifest::Node;
use spritedoll_manifest::companions::{KEYS, companion_of};
use spritedoll_model::def::Companions;

use super::{Marking, Sheets};
use crate::files::Found;

/// What has come of one of the [`KEYS`].
#[derive(Default)]
pub(super) enum Search {
    #[default]
    Unasked,
    /// With the first value that asked.
    Fruitless(Node),
    Found,
}

impl Sheets<'_> {
    /// The companions of a file. For each kind, the first pattern that gives a file wins.
    pub(crate) fn companions(&mut self, marking: Marking<'_>, file: &Found) -> Companions {
        let (files, of_companion) = (self.files, Marking { transparent: None, ..marking });
        self.find_companions(marking, |sheets, written| {
            let path = companion_of(&file.relative, written.as_str())?;
            sheets.image(&files.try_data_file(written, &path)?, written, of_companion)
        })
    }

    /// Tries each pattern of each kind, until `find` gives an image for it.
    pub(crate) fn find_companions(
        &mut self,
        marking: Marking<'_>,
        mut find: impl FnMut(&mut Self, &Node) -> Option<u32>,
    ) -> Companions {
        let found = std::array::from_fn(|kind| {
            let patterns = marking.companions[kind];
            let image = patterns.iter().find_map(|written| find(self, written));
            match (image, &self.searches[kind], patterns.first()) {
                (Some(_), ..) => self.searches[kind] = Search::Found,
                (None, Search::Unasked, Some(it)) => {
                    self.searches[kind] = Search::Fruitless(it.clone())
                }
                _ => {}
            }
            image
        });
        found.into()
    }

    /// Reports each kind of companion that the manifest asks for and that no image has.
    pub(crate) fn report_missing_companions(&self) {
        for (key, search) in KEYS.iter().zip(&self.searches) {
            if let Search::Fruitless(node) = search {
                let message = format!("`{key}` is {}, and no art has one", node.shown());
                let remedy = "compare it with the files' names, or remove it";
                self.files.log.warn(node, "missing-file", message, remedy);
            }
        }
    }
}
