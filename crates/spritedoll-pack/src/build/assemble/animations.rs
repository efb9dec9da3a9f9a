//! The looks of plain entities.

use spritedoll_manifest::path::is_document;
use spritedoll_manifest::{Accepts, Node, Pattern, PatternCache, fill, nearest};
use spritedoll_model::def::{AnimationTemplate, Blend, CellRef};
use spritedoll_model::internal::fold;
use spritedoll_model::{Kind, Name};

use crate::build::art_files::ArtFiles;
use crate::build::declare::Declared;
use crate::build::documents::{Cels, Document, Part};
use crate::build::names::take_named;
use crate::build::playback::{apply_playback, default_playback, frames, pick_frames};
use crate::build::sheets::{Marking, Sheets, pivot};
use crate::files::Found;

pub(crate) fn animations(
    declared: &Declared<'_>,

    sheets: &mut Sheets<'_>,
) -> Vec<AnimationTemplate> {
    let (mut all, manifest, log) =
        (declared.def.animations.clone(), declared.manifest, declared.log);
    for (name, node) in manifest.table("animations") {
        let marking = Marking::new(&[node, manifest], log);
        for file in animation_files(name, node, marking, sheets.files).unwrap_or_default() {
            let name = log.declare(Kind::Animation, &fill(name, &file.captures), node);
            let mut animation = AnimationTemplate::new(&name, 0, 1, 1);
            animation.playback = default_playback(manifest);
            animation.directions = declared.select(Kind::Direction, node, "directions");
            animation.frames = frames(node).unwrap_or_default();
            let cut = match is_document(&file.path) {
                true => declared.document(&file, node).and_then(|document| {
                    cut_document(&mut animation, &document, node, marking, sheets)
                }),
                false => cut_grid(&mut animation, &file, node, marking, sheets),
            };
            apply_playback(&mut animation.playback, node);
            if cut.is_some() && log.has_room(animation.frames.len(), node) {
                let (at, _) =
                    take_named(&mut all, declared.def.animations.len(), |it| it.name == name);
                all[at] = animation;
            }
        }
    }
    all
}

fn animation_files(
    name: &str,
    node: &Node,
    marking: Marking<'_>,
    files: &ArtFiles<'_>,
) -> Option<Vec<Found>> {
    let written = files.log.needed(node, "file", "this animation names no file")?;
    if !name.contains('{') {
        return Some(vec![files.file(written, written.as_str())?]);
    }
    let accepts = |placeholder: &str| match fold(name).contains(&format!("{{{placeholder}}}")) {
        true => Ok(Accepts::Anything),
        false => Err(format!("put {{{placeholder}}} in the animation's name as well")),
    };
    let pattern = Pattern::parse(written.as_str(), &accepts, &mut PatternCache::new());
    let mut found = files.find(written, &files.valid(written, pattern)?, true);
    marking.drop_sidecars(&mut found);
    // An animation that is declared by name takes the place of the one that a pattern finds.
    let is_declared = |name: String| files.manifest.named("animations", &name.into()).is_some();
    found.retain(|file| !is_declared(fill(name, &file.captures)));
    Some(found)
}

fn cut_grid(
    animation: &mut AnimationTemplate,
    file: &Found,
    node: &Node,
    marking: Marking<'_>,
    sheets: &mut Sheets<'_>,
) -> Option<()> {
    let size = sheets.files.image_size(file, node)?;
    animation.columns = node.whole("columns").unwrap_or(1);
    animation.rows = node.whole("rows").unwrap_or(animation.directions.len().max(1) as u32);
    let cell = node.pair("cell");
    animation.pivot =
        pivot(&[node], cell.unwrap_or([size[0] / animation.columns, size[1] / animation.rows]));
    if let Some(cell) = cell {
        let (sheet, [columns, rows]) = sheets.grid_sheet(&[node], cell, marking, file)?;
        animation.image = sheets.sheets[sheet as usize].image;
        animation.cells = (0..columns * rows).map(|cell| CellRef { sheet, cell }).collect();
    } else {
        animation.image = sheets.image(file, node, marking)?;
        (animation.outline, animation.companions) = sheets.extras(marking, file);
    }
    let cells = (animation.columns as usize).saturating_mul(animation.rows as usize);
    sheets.files.log.has_room(cells, node).then_some(())
}

fn cut_document(
    animation: &mut AnimationTemplate,
    document: &Document,
    node: &Node,
    marking: Marking<'_>,
    sheets: &mut Sheets<'_>,
) -> Option<()> {
    let (log, wanted) = (sheets.files.log, node.name::<Name>("tag"));
    let tag = match &wanted {
        None => document.whole(),
        Some(wanted) if let Some(tag) = document.tags.iter().find(|it| *wanted == *it.name) => {
            tag.clone()
        }
        Some(wanted) => {
            let message = format!("\"{}\" has no tag \"{wanted}\"", document.file.relative);
            let remedy = nearest(wanted, document.tags.iter().map(|tag| tag.name.as_str()));
            return log.ok(Err(node.error("unknown-name", message, remedy)));
        }
    };

    log.has_room(document.durations.len(), node).then_some(())?;
    let levels = [node];
    let cels = Cels::new(document, marking, &levels, sheets);
    animation.pivot = cels.pivots.origin(0);
    animation.playback = document.playback(&tag, animation.playback.clone());
    if !animation.frames.is_empty() {
        pick_frames(&mut animation.playback, &animation.frames);
    }
    let visible = Vec::from_iter(cels.layers().filter(|&at| document.stack.is_visible(at)));
    log.has_room(visible.len() * tag.frames.len(), node).then_some(())?;
    let whole = Part::new(&visible, Blend::Normal);
    for &step in &tag.frames {
        let cell = cels.layer_cell(&whole, step, sheets);
        animation.cells.push(cell.or_else(|| cels.blank_cell(sheets))?);
    }
    Some(())
}
