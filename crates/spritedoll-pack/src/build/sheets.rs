//! Cuts a PNG into the frames of each action and direction.

use spritedoll_model::Name;
use spritedoll_model::def::{Art, CellRef, Cut, Frames, Grid, Region};

use super::Builder;
use super::rules::{Piece, Rule, is_loose};
use super::words::Scope;
use crate::Problem;
use crate::manifest::Node;
use crate::tree::Found;

/// The pivot for cells of a size. A pivot that was given for other cells keeps its distance from
/// the centre, so an oversize weapon lines up; with none given it is the middle of the bottom edge.
pub(super) fn pivot(levels: &[&Node], cell: [u32; 2]) -> [i32; 2] {
    let cell = cell.map(|side| side.min(1 << 20) as i32);
    let given = levels.iter().position(|level| level.get("pivot").is_some());
    let meant_for: Option<[i32; 2]> = match given {
        Some(at) => levels[at..].iter().find_map(|level| level.pair("cell")),
        None => levels.iter().rev().find_map(|level| level.pair("cell")),
    };
    let base = meant_for.unwrap_or(cell);
    let pivot = given.and_then(|at| levels[at].pair("pivot")).unwrap_or([base[0] / 2, base[1]]);
    [0, 1].map(|axis| pivot[axis] + (cell[axis] - base[axis]) / 2)
}

pub(super) fn art(scope: Scope, sheet: u32, frames: Frames, pivot: [i32; 2]) -> Art {
    let mut art = Art::new(sheet, frames, pivot);
    (art.when, art.action, art.direction) = (scope.when, scope.action, scope.direction);
    art
}

/// A grid seen as lines of frames, which are its rows unless it is transposed.
struct Lines {
    sheet: u32,
    count: u32,
    length: u32,
    transposed: bool,
    pivot: [i32; 2],
}

impl Lines {
    fn frames(&self, line: u32, first: u32, count: u32) -> Frames {
        if !self.transposed {
            return Frames::Run { first: line * self.length + first, count };
        }
        let cell = |at: u32| (line + at / self.length) + at % self.length * self.count;
        Frames::List(
            (first..first + count)
                .map(|at| Some(CellRef { sheet: self.sheet, cell: cell(at) }))
                .collect(),
        )
    }
}

impl Builder<'_> {
    /// The grid that these levels give an image, and its columns and rows.
    pub(super) fn grid(
        &mut self,
        levels: &[&Node],
        cell: [u32; 2],
        image: u32,
        file: &Found,
    ) -> Option<(Cut, [u32; 2])> {
        let mut grid = Grid::default();
        grid.cell = cell;
        grid.margin = levels.iter().find_map(|level| level.pair("margin")).unwrap_or_default();
        grid.spacing = levels.iter().find_map(|level| level.pair("spacing")).unwrap_or_default();
        let size @ [width, height] = self.out.def.images[image as usize].size;
        let shape = self.note(grid.shape(size).ok_or_else(|| {
            let (manifest, line) = (&levels[0].file, levels[0].line);
            Problem::error(
                "bad-grid",
                &file.path,
                format!(
                    "it is {width}x{height}, which does not divide into {}x{} cells",
                    cell[0], cell[1]
                ),
                format!(
                    "resize it, or correct `cell`, `margin` or `spacing` for {manifest}:{line}"
                ),
            )
        }))?;
        self.count_cells(u64::from(shape[0]) * u64::from(shape[1]), levels[0])
            .then_some((Cut::Grid(grid), shape))
    }

    pub(super) fn sheet_art(&mut self, rule: &Rule<'_>, file: &Found) -> Option<Piece> {
        let image = self.image(file, rule.node)?;
        let outline = self.outline(rule.setting("outline"), file);
        let scopes = self.words.scopes(&file.captures, rule.scope.clone());
        let size = self.out.def.images[image as usize].size;
        let mut all = Vec::new();
        if is_loose(rule.node) {
            let (cut, frames) = match rule.node.get("parts") {
                Some(parts) => (Cut::Regions(self.regions(parts)?), Frames::Parts),
                None => (Cut::grid(size), Frames::Still(0)),
            };
            let sheet = self.sheet(image, cut, outline);
            let pivot = loose_pivot(rule, size);
            all.extend(scopes.into_iter().map(|scope| art(scope, sheet, frames.clone(), pivot)));
        } else {
            let cell = self.note(
                rule.levels.iter().find_map(|level| level.pair("cell")).ok_or_else(|| {
                    let remedy =
                        "add `cell = [width, height]`, or `still = true` for single pictures";
                    rule.node.error(
                        "missing-key",
                        "nothing says how big these sheets' cells are",
                        remedy,
                    )
                }),
            )?;
            let (cut, [columns, rows]) = self.grid(&rule.levels, cell, image, file)?;
            let transposed =
                rule.levels.iter().find_map(|level| level.flag("transposed")) == Some(true);
            let (count, length) = if transposed { (columns, rows) } else { (rows, columns) };
            let sheet = self.sheet(image, cut, outline);
            let lines =
                Lines { sheet, count, length, transposed, pivot: pivot(&rule.levels, cell) };
            for mut scope in scopes {
                if let (None, [only]) = (&scope.action, &rule.contains[..]) {
                    scope.action = Some(only.clone());
                }
                match scope.action.as_ref().and_then(|action| self.action_at(action)) {
                    Some(action) => self.one_action(rule, &lines, scope, action, &mut all),
                    None => self.all_actions(rule, &lines, &scope, &mut all),
                }
            }
        }
        Some(Piece { captures: file.captures.clone(), layer: None, art: all })
    }

    /// The direction of each line that an action takes. `None` serves any direction.
    fn lines_of(&self, rule: &Rule<'_>, scope: &Scope, action: usize) -> Vec<Option<Name>> {
        if scope.direction.is_some() {
            return vec![scope.direction.clone()];
        }
        let def = &self.out.def;
        let has = |name: &&Name| {
            let own = &def.actions[action].directions;
            own.is_empty() || own.contains(name)
        };
        let drawn = def.directions.iter().filter(|direction| direction.mirror.is_none());
        let names: Vec<&Name> = match (&self.layouts[action].rows, &rule.rows) {
            (Some(rows), _) if rule.node.get("rows").is_none() => rows.iter().collect(),
            (_, Some(rows)) => rows.iter().filter(has).collect(),
            _ => drawn.map(|direction| &direction.name).filter(has).collect(),
        };
        if names.is_empty() { vec![None] } else { names.into_iter().cloned().map(Some).collect() }
    }

    fn one_action(
        &mut self,
        rule: &Rule<'_>,
        lines: &Lines,
        scope: Scope,
        action: usize,
        all: &mut Vec<Art>,
    ) {
        let directions = self.lines_of(rule, &scope, action);
        // With only one direction to hold, a sheet's frames may run on from line to line.
        let runs_on =
            scope.direction.is_some() || self.out.def.directions.len() == 1 || directions == [None];
        let count = if runs_on { lines.length * lines.count } else { lines.length };
        *self.layouts[action].votes.entry(count).or_default() += 1;
        if !runs_on && !lines.transposed && lines.count > directions.len() as u32 {
            self.out.rows_used.insert(lines.sheet, directions.len() as u32);
        }
        for (line, direction) in (0..lines.count).zip(directions) {
            let scope = Scope { direction, ..scope.clone() };
            all.push(art(scope, lines.sheet, lines.frames(line, 0, count), lines.pivot));
        }
    }

    fn all_actions(&mut self, rule: &Rule<'_>, lines: &Lines, scope: &Scope, all: &mut Vec<Art>) {
        let is_whole = rule.contains.is_empty();
        let actions: Vec<usize> = match is_whole {
            true => (0..self.layouts.len())
                .filter(|&at| self.out.def.actions[at].from.is_none())
                .collect(),
            false => rule.contains.iter().filter_map(|name| self.action_at(name)).collect(),
        };
        if let [only] = actions[..]
            && self.layouts[only].row.is_none()
            && self.layouts[only].column == 0
        {
            let scope =
                Scope { action: Some(self.out.def.actions[only].name.clone()), ..scope.clone() };
            return self.one_action(rule, lines, scope, only, all);
        }
        let mut next = 0;
        for at in actions {
            let (action, layout) = (&self.out.def.actions[at], &self.layouts[at]);
            let (first_line, first) =
                if is_whole { (layout.row.unwrap_or(next), layout.column) } else { (next, 0) };
            let room = lines.length.saturating_sub(first);
            let needed = action.frames.iter().max().map_or(room, |&last| u32::from(last) + 1);
            let (name, count) = (action.name.clone(), needed.min(room));
            let directions = self.lines_of(rule, scope, at);
            next = first_line.saturating_add(directions.len() as u32);
            if count == 0
                || !self.count_cells(u64::from(count) * u64::from(lines.transposed), rule.node)
            {
                continue;
            }
            *self.layouts[at].votes.entry(count).or_default() += 1;
            for (line, direction) in (first_line..lines.count).zip(directions) {
                let scope =
                    Scope { when: scope.when.clone(), action: Some(name.clone()), direction };
                all.push(art(scope, lines.sheet, lines.frames(line, first, count), lines.pivot));
            }
        }
    }

    /// The named rectangles that `parts` gives or refers to.
    fn regions(&mut self, parts: &Node) -> Option<Vec<Region>> {
        let shared = || self.root.table("parts");
        let table = match parts.as_text() {
            None if parts.is_table() => Ok(parts),
            None => Err(parts.error(
                "bad-value",
                "a PNG does not name its own parts",
                "list them: `parts = { name = [x, y, width, height] }`",
            )),
            Some(name) => shared()
                .find(|(own, _)| Name::new(own) == name)
                .map(|(_, set)| set)
                .ok_or_else(|| {
                    let remedy = crate::names::nearest(name, shared().map(|(own, _)| own));
                    parts.error("unknown-name", format!("unknown set of parts \"{name}\""), remedy)
                }),
        };
        let table = self.note(table)?;
        let mut regions = Vec::new();
        for (name, node) in table.entries() {
            let numbers: Vec<i32> = node.wholes();
            let (&[x, y, width, height], pivot) = numbers.split_first_chunk()?;
            if x < 0 || y < 0 || width < 1 || height < 1 {
                let remedy = "write [x, y, width, height] within the image";
                self.report(node.error(
                    "out-of-bounds",
                    format!("part \"{name}\" cannot be {}", node.shown()),
                    remedy,
                ));
                continue;
            }
            let mut region =
                Region::new([x, y].map(i32::unsigned_abs), [width, height].map(i32::unsigned_abs));
            (region.name, region.pivot) = (Some(name.into()), pivot.first_chunk().copied());
            regions.push(region);
        }
        self.count_cells(regions.len() as u64, parts).then_some(regions)
    }
}

/// Placed art hangs by its top left corner unless its rule says otherwise.
pub(super) fn loose_pivot(rule: &Rule<'_>, size: [u32; 2]) -> [i32; 2] {
    let usual = || if rule.node.get("at").is_some() { [0, 0] } else { pivot(&rule.levels, size) };
    rule.node.pair("pivot").unwrap_or_else(usual)
}
