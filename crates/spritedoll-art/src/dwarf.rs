//! The displacement map that makes a dwarf of any human, clothes and all.

use image::{Rgba, RgbaImage};

use crate::wardrobe::{CELL, PIVOT};

/// Rows that are left out, from the feet: two of the legs and one of the waist.
const DROPPED_ROWS: [i32; 3] = [-6, -7, -11];

/// One picture for each direction. Red and green, less 128, say where each pixel is read from.
pub(crate) fn map() -> RgbaImage {
    RgbaImage::from_fn(CELL as u32, 4 * CELL as u32, |x, y| {
        let is_side_view = (1..3).contains(&(y as i32 / CELL));
        let (x, y) = (x as i32 - PIVOT.0, y as i32 % CELL - PIVOT.1);
        let from_y = DROPPED_ROWS.iter().fold(y, |from, &row| from - i32::from(from <= row));
        // Reading from nearer the middle widens the figure: at the ribs, or in profile at the spine.
        let spared = if is_side_view { 0 } else { 1 };
        let rightward = i32::from(x < -1 - spared) - i32::from(x > spared);
        Rgba([(128 + rightward) as u8, (128 + from_y - y) as u8, 0, 255])
    })
}
