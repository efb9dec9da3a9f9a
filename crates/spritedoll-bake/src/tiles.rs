//! Frames as equal tiles, for an editor that takes no trimmed ones.

use std::collections::HashMap;

use spritedoll_kernels::Image;
use spritedoll_model::Rect;
use spritedoll_resolve::Character;

use crate::cutouts::{Cutouts, LONGEST_SIDE, bleed, check_side};
use crate::pixels::{check_area, paste};
use crate::sheet::BakedFrame;
use crate::{Baker, Result, Sheet};

impl Baker {
    /// A grid with a row for each animation, if a page holds that; or else one whose rows run on;
    /// or else a page for each distinct frame.
    pub(crate) fn tiles(&mut self, character: &Character) -> Result<Sheet> {
        let plan = self.plan(character)?;
        let Cutouts { pictures, frames, cell } = self.cutouts(&plan)?;
        check_side(cell)?;
        let Rect { width, height, .. } = cell;
        let [columns, rows] = [LONGEST_SIDE / width, LONGEST_SIDE / height];
        let lengths = Vec::from_iter(plan.rows.iter().map(|row| row.frames.len() as u32));
        let by_row = (0..).zip(&lengths).flat_map(|(y, &length)| (0..length).map(move |x| [x, y]));
        let run_on = (0..frames.len() as u32).map(|at| [at % columns, at / columns]);
        let fits = |all: &Vec<[u32; 2]>| all.iter().all(|&[x, y]| x < columns && y < rows);
        let grid = [by_row.collect(), run_on.collect()].into_iter().find(fits);
        let mut pages = Vec::from_iter(grid.iter().map(|grid| {
            let count = |axis: usize| grid.iter().map(|it| it[axis] + 1).max().unwrap_or(1);
            Image::new(count(0) * width, count(1) * height)
        }));
        let (mut placed, mut known) = (Vec::new(), HashMap::new());
        for (at, (picture, frame)) in frames.into_iter().enumerate() {
            let tile = || {
                let mut tile = Image::new(width, height);
                paste(&mut tile, &pictures[picture], [frame.trim.x as u32, frame.trim.y as u32]);
                bleed(&mut tile);
                tile
            };
            let position = grid.as_ref().map(|grid| [grid[at][0] * width, grid[at][1] * height]);
            position.into_iter().for_each(|corner| paste(&mut pages[0], &tile(), corner));
            let own_page = || {
                *known.entry((picture, frame.trim)).or_insert_with(|| {
                    pages.push(tile());
                    pages.len() - 1
                })
            };
            let page = position.is_none().then(own_page).unwrap_or(0);
            check_area(pages.len() as u64 * u64::from(width * height))?;
            let (position, trim) = (position.unwrap_or_default(), Rect::new(0, 0, width, height));
            placed.push(BakedFrame { page, position, trim, ..frame });
        }
        self.with_maps(&plan, Sheet { cell, ..plan.sheet(pages, placed) }, bleed)
    }
}
