//! One image's pixels, before they are compressed. Numbers are little-endian.
//!
//! A piece starts with a `u16`, which says what follows:
//!
//! | It is | Then come |
//! |---|---|
//! | 0 | RGBA pixels |
//! | 1 to 256 | that many RGBA colours, and a byte for each pixel |
//! | 65,535, from version 4 | a grid of trimmed cells |
//!
//! A grid has a cell's width and height and a count of colours, each a `u16`, and that many RGBA
//! colours, of which the first is transparent. Then come the left, top, width and height of each
//! cell's drawn part, each a `u16`. Last is a byte for each pixel of those parts.

use spritedoll_model::internal::{TrimmedCell, TrimmedGrid};

const GRID: u16 = u16::MAX;

/// The most bytes that the piece of an image may have.
pub(crate) fn longest([width, height]: [u32; 2]) -> Option<usize> {
    (width as usize).checked_mul(height as usize)?.checked_mul(4)?.checked_add(2 + 4 * 256)
}

pub(crate) fn is_grid(piece: &[u8]) -> bool {
    piece.starts_with(&GRID.to_le_bytes())
}

/// The piece for an image, as a grid of such cells if it can be. Its transparent pixels must be all zero.
pub(crate) fn encode(rgba: &[u8], size: [u32; 2], cell: Option<[u32; 2]>) -> Vec<u8> {
    let Some((colors, indexes)) = indexed(rgba) else { return [&[0, 0], rgba].concat() };
    let grid = cell.map(|cell| encode_grid(&colors, &indexes, size[0] as usize, cell));
    grid.filter(|grid| Some(grid.len()) <= longest(size)).unwrap_or_else(|| {
        [&(colors.len() as u16).to_le_bytes(), colors.as_flattened(), &indexes].concat()
    })
}

/// An image's colours, and the position of each pixel's; `None` if it has more than 255 that show.
/// They are in order, so that equal cells of different images are mostly equal bytes.
fn indexed(rgba: &[u8]) -> Option<(Vec<[u8; 4]>, Vec<u8>)> {
    let runs = rgba.as_chunks::<4>().0.chunk_by(|a, b| a == b);
    let (mut colors, number) = (vec![[0; 4]], |color: &[u8; 4]| u32::from_le_bytes(*color));
    for run in runs.clone() {
        if let Err(at) = colors.binary_search_by_key(&number(&run[0]), number) {
            (colors.len() < 256).then(|| colors.insert(at, run[0]))?;
        }
    }
    let mut indexes = Vec::with_capacity(rgba.len() / 4);
    for run in runs {
        let at = colors.partition_point(|color| number(color) < number(&run[0]));
        indexes.resize(indexes.len() + run.len(), at as u8);
    }
    Some((colors, indexes))
}

fn encode_grid(colors: &[[u8; 4]], indexes: &[u8], stride: usize, cell: [u32; 2]) -> Vec<u8> {
    let numbers = |numbers: [usize; 4]| numbers.map(|it| (it as u16).to_le_bytes());
    let ([width, height], mut pixels) = (cell.map(|side| side as usize), Vec::new());
    let mut piece =
        [&numbers([GRID.into(), width, height, colors.len()]).concat(), colors.as_flattened()]
            .concat();
    for cells in indexes.chunks(stride * height) {
        for start in (0..stride).step_by(width) {
            let row = |y: usize| &cells[y * stride + start..][..width];
            let [mut left, mut top, mut right, mut bottom] = [width, height, 0, 0];
            for y in 0..height {
                let Some(first) = row(y).iter().position(|&it| it != 0) else { continue };
                let last = row(y).iter().rposition(|&it| it != 0).unwrap_or(first);
                [left, top, right, bottom] =
                    [left.min(first), top.min(y), right.max(last + 1), y + 1];
            }
            let [left, top] = [left.min(right), top.min(bottom)];
            piece.extend(numbers([left, top, right - left, bottom - top]).as_flattened());
            (top..bottom).for_each(|y| pixels.extend_from_slice(&row(y)[left..right]));
        }
    }
    [piece, pixels].concat()
}

/// An image's RGBA bytes; `None` if its piece is damaged.
pub(crate) fn decode(piece: Vec<u8>, size: [u32; 2]) -> Option<Vec<u8>> {
    let ([width, height], (count, rest)) =
        (size.map(|side| side as usize), piece.split_first_chunk()?);
    let count = u16::from_le_bytes(*count);
    if is_grid(&piece) {
        return Some(untrimmed(&decode_grid(piece, size)?, [width, height]));
    }
    let (colors, rest) = rest.split_at_checked(usize::from(count) * 4)?;
    if colors.is_empty() {
        return (rest.len() == width * height * 4).then(|| rest.to_vec());
    }
    let mut table = [[0; 4]; 256];
    table.get_mut(..count.into())?.copy_from_slice(colors.as_chunks().0);
    let rgba = Vec::from_iter(rest.get(..width * height)?.iter().map(|&at| table[usize::from(at)]));
    Some(rgba.into_flattened())
}

/// `None` unless a piece is a sound grid.
pub(crate) fn decode_grid(piece: Vec<u8>, size: [u32; 2]) -> Option<TrimmedGrid> {
    let numbers =
        |bytes: &[u8; 8]| [0, 1, 2, 3].map(|at| u16::from_le_bytes(bytes.as_chunks().0[at]));
    let (head, rest) = piece.split_first_chunk()?;
    let [GRID, width @ (1..), height @ (1..), count @ 1..=256] = numbers(head) else { return None };
    let (cell, (colors, rest)) =
        ([width, height].map(u32::from), rest.split_at_checked(4 * usize::from(count))?);
    let colors = Vec::from_iter(
        colors.as_chunks().0.iter().map(|&it| u32::from_be_bytes(it).rotate_right(8)),
    );
    let [columns, rows] = [0, 1].map(|axis| (size[axis] / cell[axis]) as usize);
    let (places, pixels) = rest.split_at_checked(columns.checked_mul(rows)?.checked_mul(8)?)?;
    let (mut cells, mut end) = (Vec::with_capacity(columns * rows), piece.len() - pixels.len());
    for [left, top, across, down] in places.as_chunks().0.iter().map(numbers) {
        (left.checked_add(across)? <= width && top.checked_add(down)? <= height).then_some(())?;
        let start = end;
        end = start.checked_add(usize::from(across) * usize::from(down))?;
        cells.push(TrimmedCell { offset: [left, top], size: [across, down], pixels: start..end });
    }
    let is_sound = (0..2).all(|axis| size[axis].is_multiple_of(cell[axis]))
        && end == piece.len()
        && colors[0] == 0
        && colors[1..].iter().all(|color| color >> 24 != 0)
        && u16::from(pixels.iter().fold(0, |most, &it| most.max(it))) < count;
    is_sound.then_some(TrimmedGrid { cell, colors, cells, bytes: piece })
}

fn untrimmed(grid: &TrimmedGrid, [width, height]: [usize; 2]) -> Vec<u8> {
    let (mut rgba, [across, down]) =
        (vec![[0; 4]; width * height], grid.cell.map(|side| side as usize));
    for (at, cell) in grid.cells.iter().enumerate() {
        let (left, top) = (at * across % width, at * across / width * down);
        let corner =
            (top + usize::from(cell.offset[1])) * width + left + usize::from(cell.offset[0]);
        for (y, row) in
            grid.bytes[cell.pixels.clone()].chunks(cell.size[0].max(1).into()).enumerate()
        {
            for (pixel, &index) in rgba[corner + y * width..].iter_mut().zip(row) {
                *pixel = grid.colors[usize::from(index)].rotate_left(8).to_be_bytes();
            }
        }
    }
    rgba.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Six cells of 4 by 3: empty, full, and with a pixel at each of some corners.
    fn image() -> Vec<u8> {
        let pixel = |at: u8| match (at % 12, at / 12) {
            (4..8, 0..3) => [at, 1, 2, 255],
            (8, 0) | (3, 5) | (4, 5) | (7, 3) => [9, 9, 9, at],
            _ => [0; 4],
        };
        (0..72).flat_map(pixel).collect()
    }

    #[test]
    fn a_grid_holds_only_what_is_drawn_and_gives_the_image_back() {
        let piece = encode(&image(), [12, 6], Some([4, 3]));
        let grid = decode_grid(piece.clone(), [12, 6]).unwrap();
        let places =
            Vec::from_iter(grid.cells.iter().map(|cell| [cell.offset, cell.size].concat()));
        let expected = [[0; 4], [0, 0, 4, 3], [0, 0, 1, 1], [3, 2, 1, 1], [0, 0, 4, 3], [0; 4]];
        assert_eq!(places, expected);
        assert_eq!(decode(piece, [12, 6]).unwrap(), image());
    }

    /// A checksum is no guard against a piece that was made wrongly.
    #[test]
    fn a_grid_with_any_byte_wrong_is_refused_or_stays_within_its_image() {
        let piece = encode(&image(), [12, 6], Some([4, 3]));
        for at in 0..piece.len() {
            assert_eq!(decode(piece[..at].to_vec(), [12, 6]), None);
            for byte in [0, 1, 2, 5, 17, 255] {
                let mut altered = piece.clone();
                altered[at] = byte;
                assert!(decode(altered, [12, 6]).is_none_or(|rgba| rgba.len() == image().len()));
            }
        }
        assert_eq!(decode(piece, [13, 6]), None);
    }

    #[test]
    fn cells_so_small_that_a_grid_would_pass_the_limit_are_stored_whole() {
        let rgba = [1, 2, 3, 255].repeat(900);
        let piece = encode(&rgba, [30, 30], Some([1, 1]));
        assert!(Some(piece.len()) <= longest([30, 30]));
        assert_eq!(decode(piece, [30, 30]).unwrap(), rgba);
    }
}
