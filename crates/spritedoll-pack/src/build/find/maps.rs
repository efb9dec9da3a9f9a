//! The displacement maps that trait values name.

use spritedoll_manifest::{Node, PatternCache};
use spritedoll_model::def::{Art, DisplacementMap, Frames};
use spritedoll_model::{Kind, Name};

use super::frame_files::Source;
use super::numbering::Numberings;
use super::rule::Rule;
use super::sheet_art;
use crate::build::declare::Declared;
use crate::build::sheets::{Marking, Sheets, grid, pivot};
use crate::build::words::Scope;
use crate::files::Found;

/// Each map, and where it is written.
pub(crate) fn find_maps(
    declared: &Declared<'_>,
    sheets: &mut Sheets<'_>,
) -> Vec<(DisplacementMap, Node)> {
    let mut all = Vec::new();
    for (name, values) in declared.manifest.table("traits") {
        for (value, node) in values.entries() {
            for written in node.list("displace") {
                let mut map = DisplacementMap::default();
                (map.name, map.value) = (name.into(), value.into());
                map.slots = declared.select(Kind::Slot, written, "slots");
                map.art = all_art(written, &map.slots, declared, sheets);
                let is_of_use = !map.art.is_empty() && !map.slots.is_empty();
                all.extend(is_of_use.then(|| (map, written.clone())));
            }
        }
    }
    all
}

fn all_art(
    node: &Node,
    slots: &[Name],
    declared: &Declared<'_>,
    sheets: &mut Sheets<'_>,
) -> Vec<Art> {
    let (manifest, files, mut map) = (declared.manifest, sheets.files, Vec::new());
    if node.list("files").is_empty() || node.list("slots").is_empty() {
        let remedy = "write `displace = { files = \"map.png\", slots = [\"torso\"] }`";
        files.log.error(node, "missing-key", "a map needs `files` and `slots`", remedy);
        return map;
    }
    // Where the pack has no one size of cell, the first slot's will do.
    let slot =
        slots.first().and_then(|it| manifest.named("slots", it)).filter(|_| !manifest.has("cell"));
    let rule = Rule { marking: Marking::default(), ..Rule::new(node, None, slot, declared) };
    for written in node.list("files") {
        let Some(pattern) = rule.pattern(written, &mut PatternCache::new()) else { continue };
        for file in files.find(written, &pattern, false) {
            map.extend(file_art(&rule, slots, written, file, sheets).into_iter().flatten());
        }
    }
    let lacks =
        |action: &Name| map.iter().all(|it| it.action.as_ref().is_some_and(|own| own != action));
    for (action, ..) in drawn_actions(declared, &None) {
        if !map.is_empty() && lacks(&action) {
            let message =
                format!("there is no map for action \"{action}\", so its art is not displaced");
            files.log.warn(node, "missing-art", message, "draw one");
        }
    }
    map
}

fn file_art(
    rule: &Rule<'_>,
    slots: &[Name],
    written: &Node,
    file: Found,
    sheets: &mut Sheets<'_>,
) -> Option<Vec<Art>> {
    let def = &rule.declared.def;
    let size = rule.image_size(&file)?;
    let cell = rule.cell().unwrap_or(size);
    let scopes = rule.declared.words.scopes(&file.captures, rule.scope.clone());
    let drawn = rule.declared.drawn_directions();
    let directions = match scopes.first()?.direction.clone() {
        Some(direction) => vec![direction],
        None => rule.rows.clone().unwrap_or_else(|| drawn.map(|it| it.name.clone()).collect()),
    };
    let shape = grid(&rule.levels, cell).shape(size);
    let all = match shape.map(|[columns, rows]| columns as usize * rows as usize) {
        Some(cells) if cells == 1 || cells == directions.len() => {
            let (sheet, _) = sheets.grid_sheet(&rule.levels, cell, rule.marking, &file)?;
            let still = |scope: &Scope, at: usize| {
                let own = (cells > 1).then(|| directions[at].clone());
                let scope = Scope { direction: own.or(scope.direction.clone()), ..scope.clone() };
                scope.art(sheet, Frames::Still(at as u32), pivot(&rule.levels, cell))
            };
            Some(scopes.iter().flat_map(|it| (0..cells).map(|at| still(it, at))).collect())
        }
        Some(cells) => {
            let source = Source::File(file.clone());
            let all = sheet_art::piece(rule, &source, &Numberings::default(), sheets)?.art;
            let layers =
                def.items.iter().filter(|it| slots.contains(&it.slot)).flat_map(|it| &it.layers);
            let mut bent =
                layers.flat_map(|it| &it.art).filter_map(|it| sheets.sheets.get(it.sheet as usize));
            // It has every frame, and either no more or the size of a sheet that it bends.
            let is_like_art = bent.any(|it| sheets.images[it.image as usize].size == size);
            let needed = cells_needed(&all, &scopes[0], rule.declared);
            needed.filter(|&needed| cells <= needed || is_like_art).map(|_| all)
        }
        None => None,
    };
    if all.is_none() {
        let ([width, height], [cell_width, cell_height]) = (size, cell);
        let map = format!("the map \"{}\" is {width}x{height}", file.relative);
        let message = format!("{map}, which fits neither the directions nor the frames");
        let actions = drawn_actions(rule.declared, &scopes[0].action);
        let columns = actions.iter().map(|(_, frames, _)| *frames).max().unwrap_or(1);
        let rows =
            actions.iter().map(|(.., ways)| ways.len().min(directions.len()) as u32).sum::<u32>();
        let least = format!("{cell_width}x{}", cell_height * directions.len() as u32);
        let whole = format!("{}x{}", cell_width * columns, cell_height.saturating_mul(rows));
        let remedy =
            format!("make it {least} for one picture a direction, or {whole} for a whole sheet");
        rule.declared.log.error(written, "bad-grid", message, remedy);
    }
    all
}

/// One action, or all that have art: each with its number of frames and its drawn directions.
fn drawn_actions(declared: &Declared<'_>, only: &Option<Name>) -> Vec<(Name, u32, Vec<Name>)> {
    let actions = declared.def.actions.iter().filter(|it| it.from.is_none());
    let actions = actions.filter(|it| only.as_ref().is_none_or(|only| *only == it.name));
    let described = actions.map(|action| {
        let drawn = declared.drawn_directions().map(|it| it.name.clone());
        let own = drawn.filter(|it| action.directions.is_empty() || action.directions.contains(it));
        let frames = action.frames.iter().max().map_or(0, |&last| u32::from(last) + 1);
        (action.name.clone(), frames, own.collect())
    });
    described.collect()
}

/// The cells of a sheet with a row for each action and direction, if a map has every frame.
fn cells_needed(map: &[Art], scope: &Scope, declared: &Declared<'_>) -> Option<usize> {
    let mut needed = Vec::new();

    for (action, frames, directions) in drawn_actions(declared, &scope.action) {
        let wanted =
            directions.iter().filter(|it| scope.direction.as_ref().is_none_or(|own| own == *it));
        for direction in wanted {
            let own = map.iter().filter(|it| it.action.as_ref() == Some(&action));
            let own = own.filter(|it| it.direction.as_ref().is_none_or(|own| own == direction));
            let count = own.map(|it| match &it.frames {
                Frames::Run { count, .. } => *count,
                Frames::List(cells) => cells.len() as u32,
                _ => 0,
            });
            if count.max() < Some(frames) {
                return None;
            }
            needed.push(frames as usize);
        }
    }
    Some(needed.len() * needed.iter().max().unwrap_or(&0))
}
