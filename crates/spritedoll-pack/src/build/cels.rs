//! Enters the frames of an atlas, and the cels of an Aseprite file, as a pack's cells.

use spritedoll_import::Aseprite;
use spritedoll_model::def::{Blend, CellRef, Cut, Region};

use super::Builder;
use super::document::{Content, Document, frame_name};
use super::marking::Marking;
use crate::Problem;
use crate::manifest::Node;
use crate::source::{Picture, Within};

impl Builder<'_> {
    /// The cell of each of an atlas's frames. Its pivot is the one `given`, else the file's, else
    /// the `usual` one for its size.
    pub(super) fn packed_cells(
        &mut self,
        document: &Document,
        marking: Marking<'_>,
        given: Option<[i32; 2]>,
        usual: &dyn Fn([u32; 2]) -> [i32; 2],
    ) -> Vec<Option<CellRef>> {
        let Content::Pages(pages) = &document.content else { return Vec::new() };
        let (mut cells, of_file) = (Vec::new(), document.pivot());
        for (file, frames) in pages {
            let regions = frames.iter().map(|frame| {
                let mut region = Region::new(frame.position, frame.size);
                region.name = Some(frame_name(frame).into());
                region.rotated = frame.rotated;
                region.offset = frame.offset.map(|at| at.max(0).unsigned_abs());
                // Inner padding can make the packed picture overhang the original.
                let side = |axis: usize| {
                    frame.source_size[axis]
                        .max(region.offset[axis].saturating_add(frame.size[axis]))
                };
                region.untrimmed = Some([side(0), side(1)]);
                let wanted =
                    given.or(frame.pivot).or(of_file).unwrap_or_else(|| usual(frame.source_size));
                region.pivot =
                    Some([0, 1].map(|axis| wanted[axis].saturating_sub(frame.offset[axis].min(0))));
                region
            });
            let Some(image) = self.image(file, self.root, marking) else { continue };
            let outline = self.outline(marking, file);
            let sheet = self.sheet(image, Cut::Regions(regions.collect()), outline);
            cells.extend((0..frames.len() as u32).map(|cell| Some(CellRef { sheet, cell })));
        }
        cells
    }

    /// One frame of some layers of an Aseprite file, as a cell.
    pub(super) fn layer_cell(
        &mut self,
        document: &Document,
        layers: Vec<usize>,
        frame: usize,
        marking: Marking<'_>,
    ) -> Option<CellRef> {
        let Content::Layers(file) = &document.content else { return None };
        let label = match layers[..] {
            [only] => format!("{} {}", only + 1, file.layers[only].name),
            _ => "visible".to_owned(),
        };
        // No file's path holds two slashes together, so readers can find the file again.
        let path = format!("{}//{label}/{}", document.file.relative, frame + 1);
        let picture = Picture {
            file: document.file.path.clone(),
            version: 0,
            within: Some(Within { document: file.clone(), layers, frame }),
            size: file.size,
            transparent: marking.transparent,
        };
        let image = self.enter(&path, file.size, picture);
        let outline = self.outline(marking, &document.file);
        Some(CellRef { sheet: self.sheet(image, Cut::grid(file.size), outline), cell: 0 })
    }

    /// One layer's cell on every frame. Linked cels share one.
    pub(super) fn layer_cells(
        &mut self,
        document: &Document,
        layer: usize,
        marking: Marking<'_>,
    ) -> Vec<Option<CellRef>> {
        let Content::Layers(file) = &document.content else { return Vec::new() };
        // A sidecar would be of the whole picture, not of one layer.
        let is_key = |node: &&Node| node.as_text().is_some_and(|text| !text.contains("{file}"));
        let marking = Marking { outline: marking.outline.filter(is_key), ..marking };
        let cels = &file.layers[layer].cels;
        let cell = |frame: usize| {
            // An empty layer keeps one blank cell, so that it still has the canvas's size.
            let frame =
                cels.get(&frame).map(|cel| cel.source_frame).or(cels.is_empty().then_some(0))?;
            self.layer_cell(document, vec![layer], frame, marking)
        };
        (0..document.durations.len()).map(cell).collect()
    }

    /// How a layer blends. A mode that we do not have is reported by name.
    pub(super) fn blend(&mut self, document: &Document, file: &Aseprite, layer: usize) -> Blend {
        for (level, layer) in file.ancestry(layer).enumerate() {
            let (name, mode) = (&layer.name, layer.blend_mode.as_str());
            if mode != "normal" && (mode != "multiply" || level > 0) {
                let message = format!(
                    "layer \"{name}\" has the blend mode \"{mode}\", and is drawn as normal"
                );
                let remedy =
                    "merge it down; only normal, and multiply on single layers, are honoured";
                self.report(
                    Problem::error("blend-mode", &document.file.path, message, remedy).warning(),
                );
            }
        }
        if file.layers[layer].blend_mode == "multiply" { Blend::Multiply } else { Blend::Normal }
    }
}
