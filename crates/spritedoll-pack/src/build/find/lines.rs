//! A sheet's cells, or a run of files, seen as lines of frames.

use spritedoll_model::def::{CellRef, Frames, MissingFrames};

use super::numbering::Numberings;
use super::rule::Rule;
use crate::build::sheets::{Sheets, grid, pivot};
use crate::files::Found;

pub(crate) struct Lines {
    pub sheet: u32,
    pub cells: Cells,
    pub count: u32,
    pub length: u32,
    pub pivot: [i32; 2],
}

/// What the lines are.
#[derive(PartialEq)]
pub(crate) enum Cells {
    Rows,
    Columns,
    /// Some of the cells: the first, and how far it is from one to the next along a line and
    /// across the lines.
    Block {
        first: u32,
        steps: [u32; 2],
    },
    /// Rows across these sheets, each of which is one cell wide.
    Files(Vec<Option<u32>>),
}

impl Lines {
    pub(super) fn total(&self) -> u32 {
        self.count.saturating_mul(self.length)
    }

    /// The frames from a place that is counted along each line in turn.
    pub(super) fn frames(&self, first: u32, count: u32) -> Frames {
        let cell = |at: u32| {
            let (line, along) = (at / self.length, at % self.length);
            Some(match &self.cells {
                Cells::Files(sheets) => CellRef { sheet: sheets[along as usize]?, cell: line },
                Cells::Block { first, steps } => {
                    CellRef { sheet: self.sheet, cell: first + along * steps[0] + line * steps[1] }
                }
                _ => CellRef { sheet: self.sheet, cell: line + along * self.count },
            })
        };
        match self.cells {
            Cells::Rows => Frames::Run { first, count },
            _ => Frames::List((first..first + count).map(cell).collect()),
        }
    }
}

pub(super) fn grid_lines(rule: &Rule<'_>, file: &Found, sheets: &mut Sheets<'_>) -> Option<Lines> {
    rule.image_size(file)?;
    let cell = rule.declared.log.ok(rule.cell().ok_or_else(|| {
        let remedy = "add `cell = [width, height]`, or `still = true` for single pictures";
        rule.node.error("missing-key", "nothing says how big these sheets' cells are", remedy)
    }))?;
    let (sheet, [columns, rows]) = sheets.grid_sheet(&rule.levels, cell, rule.marking, file)?;
    let is_transposed = rule.levels.iter().find_map(|level| level.flag("transposed")) == Some(true);
    let block: Option<Vec<u32>> = rule.node.get("block").map(|node| node.wholes());
    let (cells, count, length) = match (block.as_deref(), is_transposed) {
        (Some(&[column, row, wide, tall]), _) => {
            if wide.min(tall) == 0 || column + wide > columns || row + tall > rows {
                let message = format!(
                    "it has {columns} columns and {rows} rows, so it has no block [{column}, {row}, {wide}, {tall}]"
                );
                let remedy = format!("correct `block` for {}:{}", rule.node.file, rule.node.line);
                rule.declared.log.error(&file.path, "bad-grid", message, remedy);
                return None;
            }
            let (steps, count, length) =
                if is_transposed { ([columns, 1], wide, tall) } else { ([1, columns], tall, wide) };
            (Cells::Block { first: row * columns + column, steps }, count, length)
        }
        (_, true) => (Cells::Columns, columns, rows),
        (_, false) => (Cells::Rows, rows, columns),
    };
    Some(Lines { sheet, cells, count, length, pivot: pivot(&rule.levels, cell) })
}

/// The files side by side. Each is one cell, or a column of them with a row for each direction.
pub(crate) fn file_lines(
    rule: &Rule<'_>,
    frames: &[(u64, Found)],
    numberings: &Numberings,
    sheets: &mut Sheets<'_>,
) -> Option<Lines> {
    let first = &frames[0].1;
    let size = rule.image_size(first)?;
    let is_column = |&cell: &[u32; 2]| matches!(grid(&rule.levels, cell).shape(size), Some([1, _]));
    let cell = rule.cell().filter(is_column);
    let numbers = numberings.numbering(rule, frames);
    rule.has_room(numbers.len()).then_some(())?;
    let (mut files, mut count) = (vec![None; numbers.len()], u32::MAX);
    for (number, file) in frames {
        let cut = match cell {
            Some(cell) if rule.image_size(file) == Some(size) => {
                sheets.grid_sheet(&rule.levels, cell, rule.marking, file)
            }
            _ => whole_sheet(rule, file, sheets).map(|sheet| (sheet, [1, 1])),
        };
        if let (Some((sheet, [_, rows])), Ok(at)) = (cut, numbers.binary_search(number)) {
            (files[at], count) = (Some(sheet), count.min(rows));
        }
    }
    if rule.layer.missing_frames == MissingFrames::Hold {
        (1..files.len()).for_each(|at| files[at] = files[at].or(files[at - 1]));
    }
    let sheet = *files.iter().flatten().next()?;
    let (length, pivot) = (files.len() as u32, pivot(&rule.levels, cell.unwrap_or(size)));
    Some(Lines { sheet, cells: Cells::Files(files), count, length, pivot })
}

/// One cell with a pivot of its own, since frames may differ in size.
fn whole_sheet(rule: &Rule<'_>, file: &Found, sheets: &mut Sheets<'_>) -> Option<u32> {
    let image = sheets.image(file, rule.node, rule.marking)?;
    let pivot = pivot(&rule.levels, sheets.images[image as usize].size);
    let extras = sheets.extras(rule.marking, file);
    Some(sheets.whole_cell(image, Some(pivot), extras).sheet)
}
