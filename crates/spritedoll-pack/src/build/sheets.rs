//! Cuts an image into the frames of each action and direction.

use spritedoll_model::Name;
use spritedoll_model::def::{Art, CellRef, Cut, Frames, Region};

use super::Builder;
use super::frame_files::Source;
use super::rules::{Piece, Rule, is_loose};
use super::words::Scope;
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

/// Cells seen as lines of frames.
pub(super) struct Lines {
    pub sheet: u32,
    pub cells: Cells,
    pub count: u32,
    pub length: u32,
    pub pivot: [i32; 2],
}

/// What the lines are.
#[derive(PartialEq)]
pub(super) enum Cells {
    Rows,
    Columns,
    /// Rows across these sheets, each of which is one cell wide.
    Files(Vec<Option<u32>>),
}

impl Lines {
    fn total(&self) -> u32 {
        self.count.saturating_mul(self.length)
    }

    /// The frames from a place that is counted along each line in turn.
    fn frames(&self, first: u32, count: u32) -> Frames {
        let cell = |at: u32| {
            let (line, along) = (at / self.length, at % self.length);
            Some(match &self.cells {
                Cells::Files(sheets) => CellRef { sheet: sheets[along as usize]?, cell: line },
                _ => CellRef { sheet: self.sheet, cell: line + along * self.count },
            })
        };
        match self.cells {
            Cells::Rows => Frames::Run { first, count },
            _ => Frames::List((first..first + count).map(cell).collect()),
        }
    }
}

/// Where an action's frames are among some [`Lines`].
struct Span {
    action: usize,
    /// The place of the first direction's first frame.
    first: u32,
    count: u32,
    /// From one direction's first frame to the next one's.
    pitch: u32,
}

impl Builder<'_> {
    pub(super) fn sheet_art(&mut self, rule: &Rule<'_>, source: &Source) -> Option<Piece> {
        let file = source.first();
        let scopes = self.words.scopes(&file.captures, rule.scope.clone());
        let mut all = Vec::new();
        if is_loose(rule.node) {
            let image = self.image(file, rule.node, rule.marking)?;
            let outline = self.outline(rule.marking, file);
            let size = self.out.def.images[image as usize].size;
            let (cut, frames) = match rule.node.get("parts") {
                Some(parts) => (Cut::Regions(self.regions(parts)?), Frames::Parts),
                None => (Cut::grid(size), Frames::Still(0)),
            };
            let sheet = self.sheet(image, cut, outline);
            let pivot = loose_pivot(rule, size);
            all.extend(scopes.into_iter().map(|scope| art(scope, sheet, frames.clone(), pivot)));
        } else {
            let lines = match source {
                Source::File(file) => self.grid_lines(rule, file)?,
                Source::Frames(frames) => self.file_lines(rule, frames)?,
            };
            for scope in scopes {
                for span in self.spans(rule, &lines, &scope) {
                    self.span_art(rule, &lines, &scope, span, &mut all);
                }
            }
        }
        Some(Piece { captures: file.captures.clone(), layer: None, art: all, tracks: Vec::new() })
    }

    fn grid_lines(&mut self, rule: &Rule<'_>, file: &Found) -> Option<Lines> {
        self.image_size(file, rule.node)?;
        let cell = self.note(rule.cell().ok_or_else(|| {
            let remedy = "add `cell = [width, height]`, or `still = true` for single pictures";
            rule.node.error("missing-key", "nothing says how big these sheets' cells are", remedy)
        }))?;
        let (sheet, [columns, rows]) = self.grid_sheet(&rule.levels, cell, rule.marking, file)?;
        let (cells, count, length) =
            match rule.levels.iter().find_map(|level| level.flag("transposed")) {
                Some(true) => (Cells::Columns, columns, rows),
                _ => (Cells::Rows, rows, columns),
            };
        Some(Lines { sheet, cells, count, length, pivot: pivot(&rule.levels, cell) })
    }

    /// The direction of each line that an action takes. `None` serves any direction.
    fn lines_of(
        &self,
        rule: &Rule<'_>,
        lines: &Lines,
        scope: &Scope,
        action: usize,
    ) -> Vec<Option<Name>> {
        if scope.direction.is_some() {
            return vec![scope.direction.clone()];
        }
        let def = &self.out.def;
        let has = |name: &&Name| {
            let own = &def.actions[action].directions;
            own.is_empty() || own.contains(name)
        };
        let drawn = def.directions.iter().filter(|direction| direction.mirror.is_none());
        let main = drawn.clone().filter(|direction| direction.fallback.is_none());
        let main: Vec<&Name> = main.map(|direction| &direction.name).filter(has).collect();
        let names: Vec<&Name> = match (&self.layouts[action].rows, &rule.rows) {
            (Some(rows), _) if rule.node.get("rows").is_none() => rows.iter().collect(),
            (_, Some(rows)) => rows.iter().filter(has).collect(),
            // A four-way sheet in an eight-way pack.
            _ if scope.action.is_some() && lines.count as usize == main.len() => main,
            _ => drawn.map(|direction| &direction.name).filter(has).collect(),
        };
        if names.is_empty() { vec![None] } else { names.into_iter().cloned().map(Some).collect() }
    }

    /// The actions that a sheet holds, and where.
    fn spans(&mut self, rule: &Rule<'_>, lines: &Lines, scope: &Scope) -> Vec<Span> {
        let named = if scope.action.is_some() { scope.action.as_slice() } else { &rule.contains };
        let is_whole = named.is_empty();
        let actions: Vec<usize> = match is_whole {
            true => (0..self.layouts.len())
                .filter(|&at| self.out.def.actions[at].from.is_none())
                .collect(),
            false => named.iter().filter_map(|name| self.action_at(name)).collect(),
        };
        let place = |at: usize| {
            let layout = &self.layouts[at];
            if is_whole { (layout.row, layout.column) } else { (None, 0) }
        };
        let directions = |at: usize| self.lines_of(rule, lines, scope, at).len() as u32;
        let needed =
            |at: usize| Some(u32::from(*self.out.def.actions[at].frames.iter().max()?) + 1);
        let run_on = rule.levels.iter().find(|level| level.get("run_on").is_some());
        let run_on = run_on.filter(|level| level.flag("run_on") != Some(false));
        if let (&[action], None) = (&actions[..], run_on)
            && place(action) == (None, 0)
        {
            // With only one direction to hold, a sheet's frames may run on from line to line.
            let is_alone = scope.direction.is_some()
                || self.out.def.directions.len() == 1
                || self.lines_of(rule, lines, scope, action) == [None];
            if !is_alone && lines.cells == Cells::Rows && lines.count > directions(action) {
                self.out.rows_used.insert(lines.sheet, directions(action));
            }
            let count = if is_alone { lines.total() } else { lines.length };
            return vec![Span { action, first: 0, count, pitch: count }];
        }
        let share = lines.total() / actions.iter().map(|&at| directions(at)).sum::<u32>().max(1);
        let mut next = 0;
        let span = |&action: &usize| {
            let (row, column) = place(action);
            let start = row.map_or(next, |row| row.saturating_mul(lines.length));
            let (count, pitch) = match run_on {
                Some(level) => {
                    let count = level.whole("run_on").or(needed(action)).unwrap_or(share.max(1));
                    (count, count)
                }
                None => {
                    let room = lines.length.saturating_sub(column);
                    (needed(action).unwrap_or(room).min(room), lines.length)
                }
            };
            let first = start.saturating_add(column);
            let from = if run_on.is_some() { first } else { start };
            next = from.saturating_add(pitch.saturating_mul(directions(action)));
            Span { action, first, count, pitch }
        };
        actions.iter().map(span).collect()
    }

    fn span_art(
        &mut self,
        rule: &Rule<'_>,
        lines: &Lines,
        scope: &Scope,
        Span { action, first, count, pitch }: Span,
        all: &mut Vec<Art>,
    ) {
        let name = self.out.def.actions[action].name.clone();
        let scope = Scope { action: Some(name), ..scope.clone() };
        if count == 0 || !rule.allows(&scope) {
            return;
        }
        self.layouts[action].evidence.count(&scope.direction, count);
        let firsts = (first..lines.total()).step_by(pitch as usize);
        for (first, direction) in firsts.zip(self.lines_of(rule, lines, &scope, action)) {
            let count = count.min(lines.total() - first);
            if lines.cells != Cells::Rows && !self.count_cells(count.into(), rule.node) {
                return;
            }
            let scope = Scope { direction, ..scope.clone() };
            all.push(art(scope, lines.sheet, lines.frames(first, count), lines.pivot));
        }
    }

    /// The named rectangles that `parts` gives or refers to.
    fn regions(&mut self, parts: &Node) -> Option<Vec<Region>> {
        let shared = || self.root.table("parts");
        let table = match parts.as_text() {
            None if parts.is_table() => Ok(parts),
            None => Err(parts.error(
                "bad-value",
                "an image does not name its own parts",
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
fn loose_pivot(rule: &Rule<'_>, size: [u32; 2]) -> [i32; 2] {
    let usual = || if rule.node.get("at").is_some() { [0, 0] } else { pivot(&rule.levels, size) };
    rule.node.pair("pivot").unwrap_or_else(usual)
}
