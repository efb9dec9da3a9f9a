//! How the artist marked a sheet's background and outline.

use std::collections::HashSet;

use spritedoll_import::parse_color;
use spritedoll_manifest::Node;
use spritedoll_manifest::path::{child, parent, stem, tidy};
use spritedoll_model::internal::folded_key;

use super::levels::saying;
use crate::files::Found;
use crate::log::Log;
use crate::source::Picture;

/// Which of an image's pixels are not art as they stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marking<'a> {
    pub outline: Option<&'a Node>,
    pub transparent: Option<[u8; 3]>,
    /// Columns at the right, and rows at the bottom, that no cell covers.
    pub slack: [u32; 2],
    /// Rectangles that an atlas stores upside down.
    pub half_turned: &'a [[u32; 4]],
    pub is_premultiplied: bool,
}

impl<'a> Marking<'a> {
    /// What the first of these levels to have each key says.
    pub(crate) fn new(levels: &[&'a Node], log: &Log) -> Self {
        let setting = |key| saying(levels, key)?.get(key);
        let color = |key| setting(key)?.as_text().and_then(parse_color);
        let transparent = color("transparent").map(|[r, g, b, _]| [r, g, b]);
        match saying(levels, "transparent") {
            Some(level) if level.flag("transparent") == Some(true) => {
                let remedy = "write the background's colour, such as \"#FF00FF\"";
                log.error(level, "bad-value", "`transparent` cannot be true", remedy);
            }
            Some(level) if transparent.is_some() && color("outline") == color("transparent") => {
                let message = "`transparent` and `outline` are the same colour";
                log.error(level, "bad-value", message, "set one of them to false here");
            }
            _ => {}
        }
        Self { outline: setting("outline"), transparent, ..Self::default() }
    }

    /// An image's size without its slack.
    pub(crate) fn kept(&self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| size[axis].saturating_sub(self.slack[axis]).max(1))
    }

    /// The whole of a file, to be read with these marks.
    pub(crate) fn picture(&self, file: &Found, size: [u32; 2]) -> Picture {
        Picture {
            file: file.path.clone(),
            version: 0,
            within: None,
            size,
            transparent: self.transparent,
            half_turned: self.half_turned.to_vec(),
            is_premultiplied: self.is_premultiplied,
        }
    }

    /// For a picture from within a file, since a sidecar would be of the whole file.
    pub(crate) fn without_sidecar(self) -> Self {
        let is_key = |node: &&Node| node.as_text().is_some_and(|text| !text.contains("{file}"));
        Self { outline: self.outline.filter(is_key), ..self }
    }

    /// Removes the files that are outline masks of others.
    pub(crate) fn drop_sidecars(&self, files: &mut Vec<Found>) {
        let masks = files.iter().filter_map(|file| self.sidecar(&file.relative));
        let masks: HashSet<u64> = masks.map(|path| folded_key(&path)).collect();
        files.retain(|file| !masks.contains(&folded_key(&file.relative)));
    }

    pub(super) fn sidecar(&self, relative: &str) -> Option<String> {
        let name = self.outline?.as_text().filter(|text| text.contains("{file}"))?;
        Some(tidy(&child(parent(relative), &name.replace("{file}", stem(relative)))))
    }
}
