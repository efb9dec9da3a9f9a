//! How the artist marked a sheet's background and outline.

use std::collections::HashSet;

use spritedoll_import::parse_color;
use spritedoll_manifest::Node;
use spritedoll_manifest::companions::{KEYS, companion_of};
use spritedoll_model::internal::{fold, folded_key};

use super::levels::saying;
use crate::files::Found;
use crate::log::Log;
use crate::source::Picture;

/// Which of an image's pixels are not art as they stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marking<'a> {
    pub outline: Option<&'a Node>,
    /// The patterns under each of the companions' keys.
    pub companions: [&'a [Node]; 3],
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
        let companions = KEYS.map(|key| saying(levels, key).map_or(&[][..], |it| it.list(key)));
        for written in companions.into_iter().flatten() {
            if companion_of("", written.as_str()).is_none() {
                let message = format!("{} would be the same file for all art", written.shown());
                log.error(written, "bad-value", message, "write one such as \"{file}_n.png\"");
            }
        }
        Self { outline: setting("outline"), companions, transparent, ..Self::default() }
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
        let is_key = |node: &&Node| node.as_text().is_some_and(|it| companion_of("", it).is_none());
        Self { outline: self.outline.filter(is_key), ..self }
    }

    /// Removes the files that are outline masks or companions of others.
    pub(crate) fn drop_sidecars(&self, files: &mut Vec<Found>) {
        let patterns = self.companions.into_iter().flatten().chain(self.outline);
        let patterns = Vec::from_iter(patterns.filter_map(Node::as_text));
        let masks = files
            .iter()
            .flat_map(|file| patterns.iter().filter_map(|it| companion_of(&file.relative, it)));
        let masks: HashSet<u64> = masks.map(|path| folded_key(&path)).collect();
        // Those that are kept in a folder of their own may be matched without their art.
        let folders =
            patterns.iter().filter_map(|it| Some(fold(it.split_once("/{path}")?.0) + "/"));
        let folders = Vec::from_iter(folders);
        let is_apart = |file: &str| folders.iter().any(|it| fold(file).starts_with(it));
        files.retain(|it| !masks.contains(&folded_key(&it.relative)) && !is_apart(&it.relative));
    }

    pub(super) fn sidecar(&self, relative: &str) -> Option<String> {
        companion_of(relative, self.outline?.as_text()?)
    }
}
