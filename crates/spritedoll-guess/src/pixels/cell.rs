//! Finds the size of a sheet's cells.
//!
//! Along each axis, the cell is the shortest length that no figure crosses the end of, and after
//! which the picture looks much as it did before.

use super::Picture;
use crate::tally::percent;

const SMALLEST: u32 = 4;

/// The cell, or `None` for a picture that is blank or all one colour.
pub(crate) fn measure(picture: &Picture) -> Option<[u32; 2]> {
    let pixels = picture.size()[0] as usize * picture.size()[1] as usize;
    if picture.area() == 0 || picture.area() == pixels && picture.colors.len() == 1 {
        return None;
    }
    // Where cells are filled to their edges, only a change of colour shows where one ends.
    let is_filled = percent(picture.area(), pixels) > 70;
    Some(profiles(picture, is_filled).map(period))
}

/// For each line: how many pixels it has, and how many of them go on from the line before.
struct Profile {
    drawn: Vec<usize>,
    joined: Vec<usize>,
}

/// Of the columns, and of the rows.
fn profiles(picture: &Picture, is_filled: bool) -> [Profile; 2] {
    let size = picture.size().map(|side| side as usize);
    let [mut columns, mut rows] =
        size.map(|side| Profile { drawn: vec![0; side], joined: vec![0; side] });
    // For each column, the row below its last pixel so far, and that pixel's colour.
    let mut above = vec![(usize::MAX, 0); size[0]];
    for ([left, y], colors) in picture.runs() {
        let mut joined_above = 0;
        for at in 0..colors.len() {
            let (x, color) = (left + at, colors[at]);
            columns.drawn[x] += 1;
            columns.joined[x] += usize::from(at > 0 && (!is_filled || colors[at - 1] == color));
            joined_above += usize::from(above[x].0 == y && (!is_filled || above[x].1 == color));
            above[x] = (y + 1, color);
        }
        rows.drawn[y] += colors.len();
        rows.joined[y] += joined_above;
    }
    [columns, rows]
}

fn period(Profile { drawn, joined }: Profile) -> u32 {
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
    let side = drawn.len() as u32;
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
