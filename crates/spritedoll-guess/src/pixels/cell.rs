//! Finds the size of a sheet's cells.
//!
//! Along each axis, the cell is the shortest length that no figure crosses the end of, and after
//! which the picture looks much as it did before.

use super::{Figure, Picture};
use crate::tally::percent;

const SMALLEST: u32 = 4;

/// The cell, or `None` for a picture that is blank or all one colour.
pub(crate) fn measure(picture: &Picture) -> Option<[u32; 2]> {
    let whole = picture.crop([0, 0], picture.size());
    let pixels = whole.size[0] as usize * whole.size[1] as usize;
    if picture.area() == 0 || picture.area() == pixels && picture.colors.len() == 1 {
        return None;
    }
    // Where cells are filled to their edges, only a change of colour shows where one ends.
    let is_filled = percent(picture.area(), pixels) > 70;
    Some([0, 1].map(|axis| period(&whole, axis, is_filled)))
}

fn period(whole: &Figure, axis: usize, is_filled: bool) -> u32 {
    let length = whole.size[axis] as usize;
    // For each line: how many pixels it has, and how many of them go on from the line before.
    let (mut drawn, mut joined) = (vec![0; length], vec![0; length]);
    for (point, color) in whole.drawn() {
        let mut before = point;
        before[axis] -= 1;
        let goes_on = whole.at(before).is_some_and(|other| !is_filled || other == color);
        drawn[point[axis] as usize] += 1;
        joined[point[axis] as usize] += usize::from(goes_on);
    }
    let usual_join = joined.iter().sum::<usize>() / drawn.iter().filter(|it| **it > 0).count();
    let fits = |&cell: &u32| {
        let cell = cell as usize;
        let crossings: usize = joined.iter().step_by(cell).sum();
        let cells = drawn.chunks(cell).filter(|lines| lines.iter().any(|it| *it > 0)).count();
        let pairs = || drawn.iter().zip(&drawn[cell..]);
        let alike: usize = pairs().map(|(one, next)| one.min(next)).sum();
        let either: usize = pairs().map(|(one, next)| one.max(next)).sum();
        crossings * 5 < usual_join * cells.saturating_sub(1) && percent(alike, either) >= 40
    };
    let side = whole.size[axis];
    (SMALLEST..side).filter(|cell| side.is_multiple_of(*cell)).find(fits).unwrap_or(side)
}

/// The cell that the field's conventions give a sheet of this size.
pub(crate) fn by_convention([width, height]: [u32; 2]) -> [u32; 2] {
    let of = |[columns, rows]: [u32; 2]| {
        let cell @ [wide, tall] = [width / columns, height / rows];
        let divides = width.is_multiple_of(columns) && height.is_multiple_of(rows);
        // A character's cell is square, or somewhat taller than it is wide.
        (divides && wide >= 16 && (wide..2 * wide).contains(&tall)).then_some(cell)
    };
    let walks = [[13, 21], [3, 4], [4, 4]].into_iter();
    let square = |rows: u32| Some([width.checked_div(height / rows)?.max(1), rows]);
    let others = [1, 4].into_iter().filter(|_| width != height).filter_map(square);
    let mut cells: Vec<[u32; 2]> = walks.chain(others).filter_map(of).collect();
    cells.sort_by_key(|cell| cell[0] != cell[1]);
    cells.first().copied().unwrap_or([width, height])
}
