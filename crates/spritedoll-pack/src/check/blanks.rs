//! What is, or should be, empty: blank frames at the end of an action, and background colours.

use std::collections::{BTreeMap, HashMap, HashSet};

use spritedoll_model::def::{Cut, Frames, PackDef};
use spritedoll_model::{Color, Kind, Name};

use super::background::background_color;
use crate::log::Log;

/// For each action, how many of its frames any layer has been seen to draw.
pub(super) struct Blanks<'a> {
    def: &'a PackDef,
    drawn: BTreeMap<&'a Name, u32>,
    /// For each image, the runs of cells that actions take from it.
    runs: HashMap<usize, Vec<(&'a Name, u32, u32, u32)>>,
    backgrounds: BTreeMap<u32, Vec<usize>>,
}

impl<'a> Blanks<'a> {
    pub(super) fn new(def: &'a PackDef) -> Self {
        let (mut drawn, mut runs) = (BTreeMap::new(), HashMap::<_, Vec<_>>::new());
        for art in def.items.iter().flat_map(|item| &item.layers).flat_map(|layer| &layer.art) {
            let Some(action) = &art.action else { continue };
            let Some(sheet) = def.sheets.get(art.sheet as usize) else { continue };
            let known = drawn.entry(action).or_insert(0);
            match (&art.frames, &sheet.cut) {
                (&Frames::Run { first, count }, Cut::Grid(_)) => {
                    let of_image = runs.entry(sheet.image as usize).or_default();
                    of_image.push((action, art.sheet, first, count));
                }
                // A frame that is listed, or a picture for every frame, is meant.
                _ => *known = u32::MAX,
            }
        }
        Self { def, drawn, runs, backgrounds: BTreeMap::new() }
    }

    pub(super) fn look_at(&mut self, image: usize, rgba: &[u8]) {
        let size = self.def.images[image].size;
        let Some(runs) = self.runs.get(&image).filter(|_| !rgba.is_empty()) else { return };
        if let Some(color) = background_color(rgba, size[0]) {
            self.backgrounds.entry(color).or_default().push(image);
        }
        for &(action, sheet, first, count) in runs {
            let Cut::Grid(grid) = &self.def.sheets[sheet as usize].cut else { continue };
            let Some([columns, _]) = grid.shape(size) else { continue };
            let is_drawn = |frame: &u32| {
                let place = [(first + frame) % columns, (first + frame) / columns];
                let [left, top] = [0, 1].map(|it| {
                    (grid.margin[it] + place[it] * (grid.cell[it] + grid.spacing[it])) as usize
                });
                let rows = rgba.chunks_exact(4 * size[0] as usize).skip(top);
                let mut rows = rows.take(grid.cell[1] as usize).map(|row| row.chunks(4).skip(left));
                rows.any(|row| row.take(grid.cell[0] as usize).any(|pixel| pixel[3] != 0))
            };
            let known = self.drawn.entry(action).or_insert(0);
            *known = (*known..count).rfind(is_drawn).map_or(*known, |last| last + 1);
        }
    }

    /// `counted` are the actions whose number of frames is stated, and not taken from their art.
    pub(super) fn report(
        self,
        counted: &HashSet<Name>,
        file_of: &dyn Fn(usize) -> String,
        log: &Log,
    ) {
        for action in self.def.actions.iter().filter(|action| !counted.contains(&action.name)) {
            let drawn = self.drawn.get(&action.name).map_or(0, |drawn| *drawn as usize);
            if (1..action.frames.len()).contains(&drawn) {
                let (name, all) = (&action.name, action.frames.len());
                let message = format!(
                    "action \"{name}\" has {all} frames, and those after the first {drawn} are blank in every layer"
                );
                let remedy =
                    format!("give it `frames = {drawn}`; or `frames = {all}` if they are meant");
                log.warn(&log.place(Kind::Action, name, None), "blank-frames", message, remedy);
            }
        }
        for (color, images) in self.backgrounds {
            let (color, others) = (Color::hex(color), images.len() - 1);
            let others =
                if others > 0 { format!(" (as have {others} more images)") } else { String::new() };
            let message = format!(
                "it has no transparency and a background of {color}{others}, which is drawn as a box"
            );
            let remedy = format!("add `transparent = \"{color}\"` to the manifest");
            log.warn(&file_of(images[0]), "background-color", message, remedy);
        }
    }
}
