//! The looks of plain entities.

use spritedoll_model::Kind;
use spritedoll_model::def::{AnimationTemplate, CellRef};

use super::actions::{apply_playback, frames};
use super::base::take_named;
use super::marking::Marking;
use super::sheets::pivot;
use super::timing::pick_frames;
use super::{Builder, bad_pattern};
use crate::manifest::Node;
use crate::names::{fold, nearest};
use crate::path::is_document;
use crate::pattern::{Accepts, Pattern, fill};
use crate::tree::Found;

/// Where one animation's cells come from.
struct Origin<'a> {
    node: &'a Node,
    file: &'a Found,
    marking: Marking<'a>,
}

impl Builder<'_> {
    pub(super) fn add_animations(&mut self) {
        let inherited = self.out.source.base.as_ref().map_or(0, |it| it.def().animations.len());
        for (name, node) in self.root.table("animations") {
            let marking = self.marking(&[node, self.root]);
            for file in self.animation_files(name, node, marking).unwrap_or_default() {
                let name = self.declare(Kind::Animation, &fill(name, &file.captures), node);
                let mut animation = AnimationTemplate::new(name, 0, 1, 1);
                animation.playback = self.default_playback();
                animation.directions = self.select(Kind::Direction, node, "directions");
                animation.frames = frames(node).unwrap_or_default();
                let origin = Origin { node, file: &file, marking };
                let cut = match is_document(&file.path) {
                    true => self.document_cells(&mut animation, origin),
                    false => self.grid_cells(&mut animation, origin),
                };
                apply_playback(&mut animation.playback, node);
                if cut.is_some() && self.count_cells(animation.frames.len() as u64, node) {
                    let all = &mut self.out.def.animations;
                    let (at, _) = take_named(all, inherited, |it| it.name == animation.name);
                    all[at] = animation;
                }
            }
        }
    }

    fn animation_files(
        &mut self,
        name: &str,
        node: &Node,
        marking: Marking<'_>,
    ) -> Option<Vec<Found>> {
        let missing =
            || node.error("missing-key", "this animation names no file", "give it `file`");
        let written = self.note(node.get("file").ok_or_else(missing))?;
        if !name.contains('{') {
            return Some(vec![self.file(written, written.as_text()?)?]);
        }
        let accepts = |placeholder: &str| match fold(name).contains(&format!("{{{placeholder}}}")) {
            true => Ok(Accepts::Anything),
            false => Err(format!("put {{{placeholder}}} in the animation's name as well")),
        };
        let pattern = Pattern::parse(written.as_text()?, &accepts);
        let pattern = self.note(pattern.map_err(|remedy| bad_pattern(written, remedy)))?;
        let mut files = self.find(written, &pattern);
        if files.is_empty() {
            self.report_no_match(written, true);
        }
        marking.drop_sidecars(&mut files);
        // An animation that is declared by name takes the place of the one that a pattern finds.
        let declared = |file: &Found| {
            self.root
                .table("animations")
                .any(|(other, _)| fold(other) == fold(&fill(name, &file.captures)))
        };
        files.retain(|file| !declared(file));
        Some(files)
    }

    fn grid_cells(
        &mut self,
        animation: &mut AnimationTemplate,
        Origin { node, file, marking }: Origin<'_>,
    ) -> Option<()> {
        let size = self.image_size(file, node)?;
        animation.columns = node.whole("columns").unwrap_or(1);
        animation.rows = node.whole("rows").unwrap_or(animation.directions.len().max(1) as u32);
        let cell = node.pair("cell");
        animation.pivot =
            pivot(&[node], cell.unwrap_or([size[0] / animation.columns, size[1] / animation.rows]));
        if let Some(cell) = cell {
            let (sheet, [columns, rows]) = self.grid_sheet(&[node], cell, marking, file)?;
            animation.image = self.out.def.sheets[sheet as usize].image;
            animation.cells = (0..columns * rows).map(|cell| CellRef { sheet, cell }).collect();
        } else {
            animation.image = self.image(file, node, marking)?;
            animation.outline = self.outline(marking, file);
        }
        self.count_cells(u64::from(animation.columns) * u64::from(animation.rows), node)
            .then_some(())
    }

    fn document_cells(
        &mut self,
        animation: &mut AnimationTemplate,
        Origin { node, file, marking }: Origin<'_>,
    ) -> Option<()> {
        let document = self.document(file, node)?;
        let tag = match node.text("tag") {
            None => document.whole(),
            Some(name) => self.note(
                document.tags.iter().find(|tag| fold(&tag.name) == fold(name)).cloned().ok_or_else(
                    || {
                        let remedy =
                            nearest(name, document.tags.iter().map(|tag| tag.name.as_str()));
                        node.error(
                            "unknown-name",
                            format!("\"{}\" has no tag \"{name}\"", file.relative),
                            remedy,
                        )
                    },
                ),
            )?,
        };
        self.count_cells(document.durations.len() as u64, node).then_some(())?;
        let levels = [node];
        let cels = self.cels(&document, marking, &levels, node.pair("pivot"));
        animation.pivot = cels.origin(0);
        animation.playback = document.playback(&tag, self.default_playback());
        if !animation.frames.is_empty() {
            pick_frames(&mut animation.playback, &animation.frames);
        }
        let visible = Vec::from_iter(cels.layers().filter(|&at| document.stack.is_visible(at)));
        self.count_cells((visible.len() * tag.frames.len()) as u64, node).then_some(())?;
        for &step in &tag.frames {
            let cell = self.layer_cell(&cels, &visible, step);
            animation.cells.push(cell.or_else(|| self.blank_cell(&cels))?);
        }
        Some(())
    }
}
