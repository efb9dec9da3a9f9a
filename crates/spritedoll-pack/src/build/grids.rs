//! Lays a grid of cells over an image.

use spritedoll_import::decode_image;
use spritedoll_model::def::{Cut, Grid};

use super::Builder;
use super::marking::Marking;
use crate::Problem;
use crate::manifest::Node;
use crate::source::clear_color;
use crate::tree::Found;

pub(super) fn grid(levels: &[&Node], cell: [u32; 2]) -> Grid {
    let mut grid = Grid::default();
    grid.cell = cell;
    grid.margin = levels.iter().find_map(|level| level.pair("margin")).unwrap_or_default();
    grid.spacing = levels.iter().find_map(|level| level.pair("spacing")).unwrap_or_default();
    grid
}

/// What is left past the last whole cell, along each side that the grid does not divide.
fn slack(grid: &Grid, size: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|axis| {
        let mut one_line = [0, 1].map(|axis| grid.margin[axis] + grid.cell[axis]);
        let past_first = size[axis].saturating_sub(one_line[axis]);
        one_line[axis] = size[axis];
        match grid.shape(one_line) {
            Some(_) => 0,
            None => past_first % (grid.cell[axis] + grid.spacing[axis]),
        }
    })
}

impl Builder<'_> {
    /// The sheet that these levels cut from an image, and its columns and rows.
    pub(super) fn grid_sheet(
        &mut self,
        levels: &[&Node],
        cell: [u32; 2],
        mut marking: Marking<'_>,
        file: &Found,
    ) -> Option<(u32, [u32; 2])> {
        let (node, grid) = (levels[0], grid(levels, cell));
        let size @ [width, height] = self.image_size(file, node)?;
        marking.slack = slack(&grid, size);
        let shape = grid.shape(marking.kept(size));
        let stray = match shape.is_some() && marking.slack != [0, 0] {
            true => self.pixel_in_slack(file, marking)?,
            false => None,
        };
        let shape = shape.filter(|_| stray.is_none()).ok_or_else(|| {
            let mut message = format!(
                "it is {width}x{height}, which does not divide into {}x{} cells",
                cell[0], cell[1]
            );
            message.extend(stray.map(|[x, y]| format!(", and its pixel at {x}, {y} is in none")));
            let (manifest, line) = (&node.file, node.line);
            let remedy = format!(
                "resize it, or correct `cell`, `margin` or `spacing` for {manifest}:{line}"
            );
            Problem::error("bad-grid", &file.path, message, remedy)
        });
        self.cell_uses.add(levels, shape.clone().err());
        let shape = shape.ok()?;
        self.count_cells(u64::from(shape[0]) * u64::from(shape[1]), node).then_some(())?;
        let image = self.image(file, node, marking)?;
        let outline = self.outline(marking, file);
        Some((self.sheet(image, Cut::Grid(grid), outline), shape))
    }

    /// The first drawn pixel that no cell covers. Only the pixels tell padding from a wrong `cell`.
    fn pixel_in_slack(&mut self, file: &Found, marking: Marking<'_>) -> Option<Option<[u32; 2]>> {
        let mut image = self.parse(file, decode_image)?;
        clear_color(&mut image.rgba, marking.transparent);
        let [right, bottom] = marking.kept([image.width, image.height]);
        let mut slack = (0..image.height)
            .flat_map(|y| (if y < bottom { right } else { 0 }..image.width).map(move |x| [x, y]));
        Some(slack.find(|&[x, y]| image.pixel(x, y)[3] != 0))
    }
}
