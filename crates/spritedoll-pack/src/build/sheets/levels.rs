//! How art is cut is said on *levels*: a rule, then its slot, then the top of the manifest.

use spritedoll_manifest::Node;
use spritedoll_model::def::Grid;

/// The first level that has a key.
pub(crate) fn saying<'a>(levels: &[&'a Node], key: &str) -> Option<&'a Node> {
    levels.iter().copied().find(|level| level.has(key))
}

/// Whether a rule's files are pictures or parts rather than grids of frames.
pub(crate) fn is_loose(node: &Node) -> bool {
    node.flag("still") == Some(true) || node.has("parts") && node.flag("parts") != Some(false)
}

pub(crate) fn grid(levels: &[&Node], cell: [u32; 2]) -> Grid {
    let mut grid = Grid::default();
    grid.cell = cell;
    grid.margin = levels.iter().find_map(|level| level.pair("margin")).unwrap_or_default();
    grid.spacing = levels.iter().find_map(|level| level.pair("spacing")).unwrap_or_default();
    grid
}

/// The pivot for cells of a size. A pivot that was given for other cells keeps its distance from
/// the centre, so an oversize weapon lines up; with none given it is the middle of the bottom edge.
pub(crate) fn pivot(levels: &[&Node], cell: [u32; 2]) -> [i32; 2] {
    let cell = cell.map(|side| side.min(1 << 20) as i32);
    let given = levels.iter().position(|level| level.has("pivot"));
    let meant_for: Option<[i32; 2]> = match given {
        Some(at) => levels[at..].iter().find_map(|level| level.pair("cell")),
        None => levels.iter().rev().find_map(|level| level.pair("cell")),
    };
    let base = meant_for.unwrap_or(cell);
    let pivot = given.and_then(|at| levels[at].pair("pivot")).unwrap_or([base[0] / 2, base[1]]);
    [0, 1].map(|axis| pivot[axis] + (cell[axis] - base[axis]) / 2)
}
