//! How the artist marked a sheet's background and outline.

use std::collections::HashSet;

use spritedoll_import::parse_color;
use spritedoll_model::Color;
use spritedoll_model::def::OutlineMask;
use spritedoll_model::internal::folded_key;

use super::Builder;
use crate::manifest::Node;
use crate::path::{child, parent, stem, tidy};
use crate::source::Picture;
use crate::tree::Found;

/// Which of an image's pixels are not art as they stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Marking<'a> {
    pub outline: Option<&'a Node>,
    pub transparent: Option<[u8; 3]>,
    /// Columns at the right, and rows at the bottom, that no cell covers.
    pub slack: [u32; 2],
    /// Rectangles that an atlas stores upside down.
    pub half_turned: &'a [[u32; 4]],
    pub is_premultiplied: bool,
}

impl Marking<'_> {
    /// An image's size without its slack.
    pub(super) fn kept(&self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| size[axis].saturating_sub(self.slack[axis]).max(1))
    }

    /// The whole of a file, to be read with these marks.
    pub(super) fn picture(&self, file: &Found, size: [u32; 2]) -> Picture {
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

    /// Removes the files that are outline masks of others.
    pub(super) fn drop_sidecars(&self, files: &mut Vec<Found>) {
        let masks = files.iter().filter_map(|file| self.sidecar(&file.relative));
        let masks: HashSet<u64> = masks.map(|path| folded_key(&path)).collect();
        files.retain(|file| !masks.contains(&folded_key(&file.relative)));
    }

    fn sidecar(&self, relative: &str) -> Option<String> {
        let name = self.outline?.as_text().filter(|text| text.contains("{file}"))?;
        Some(tidy(&child(parent(relative), &name.replace("{file}", stem(relative)))))
    }
}

impl Builder<'_> {
    /// What the first of these levels to have each key says.
    pub(super) fn marking<'n>(&mut self, levels: &[&'n Node]) -> Marking<'n> {
        let setting = |key| levels.iter().find_map(|level| level.get(key));
        let level = levels.iter().find(|level| level.get("transparent").is_some());
        if let Some(level) = level.filter(|level| level.flag("transparent") == Some(true)) {
            let remedy = "write the background's colour, such as \"#FF00FF\"";
            self.report(level.error("bad-value", "`transparent` cannot be true", remedy));
        }
        let color = |key| setting(key)?.as_text().and_then(parse_color);
        let transparent = color("transparent").map(|[r, g, b, _]| [r, g, b]);
        if let Some(level) = level.filter(|_| transparent.is_some())
            && color("outline") == color("transparent")
        {
            let message = "`transparent` and `outline` are the same colour";
            self.report(level.error("bad-value", message, "set one of them to false here"));
        }
        Marking { outline: setting("outline"), transparent, ..Marking::default() }
    }

    /// The mask that `outline` gives a file. A file without its sidecar has none.
    pub(super) fn outline(&mut self, marking: Marking<'_>, file: &Found) -> Option<OutlineMask> {
        let node = marking.outline?;
        if let Some([r, g, b, _]) = parse_color(node.as_text()?) {
            return Some(OutlineMask::Key(Color::rgb(r, g, b)));
        }
        let Some(sidecar) = marking.sidecar(&file.relative) else {
            let message = format!("`outline` cannot be {}", node.shown());
            let remedy =
                "write a key colour such as \"#FF00FF\", or a name such as \"{file}-mask.png\"";
            self.report(node.error("bad-value", message, remedy));
            return None;
        };
        let mask = self.try_file(&sidecar)?;
        self.image(&mask, node, marking).map(OutlineMask::Sidecar)
    }
}
