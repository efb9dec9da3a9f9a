//! Tiles of 32x32.

use image::RgbaImage;

use super::{Canvas, noise};

const TILE: i32 = 32;

pub(super) fn grass(variant: i32) -> Canvas {
    let mut tile = Canvas { picture: RgbaImage::new(TILE as u32, TILE as u32), origin: (0, 0) };
    let is_lit = |x: i32, y| noise(x / 2 + variant * 16, y).is_multiple_of(23);
    tile.paint(|x, y| Some(if is_lit(x, y) { 'h' } else { 'G' }));
    for n in 0..=variant {
        let at = [1, 2].map(|axis| 4 + (noise(variant * 7 + n, axis) % 24) as i32);
        tile.stamp("tuft", n as usize, at.into());
    }
    tile
}

/// Grass that is paved at some corners: bit 0 is top left, 1 top right, 2 bottom left and
/// 3 bottom right. Stones are laid whole, so the edge is ragged.
pub(super) fn paving(corners: i32) -> Canvas {
    // How paved a point is, from 0 to 1024.
    let cover = |x: i32, y: i32| {
        let (x, y) = (x.clamp(0, TILE), y.clamp(0, TILE));
        let weights = [(TILE - x) * (TILE - y), x * (TILE - y), (TILE - x) * y, x * y];
        (0..4).map(|bit| (corners >> bit & 1) * weights[bit as usize]).sum::<i32>()
    };
    let mut tile = grass(0);
    tile.paint(|x, y| {
        let (row, down) = (y / 8, y % 8);
        // Joints fall differently in each course, and repeat from tile to tile.
        let joints = [[0, 11, 21], [5, 15, 27], [2, 10, 22], [7, 17, 26]][row as usize];
        let across = joints.map(|joint| (x - joint).rem_euclid(TILE)).into_iter().min()?;
        let to_next = joints.map(|joint| (joint - x - 1).rem_euclid(TILE)).into_iter().min()?;
        let stone = noise((x - across).rem_euclid(TILE), row);
        let rough = cover(x, y) + (noise(x / 2, y / 2) % 90) as i32;
        if cover(x + (to_next - across) / 2, row * 8 + 4) < 560 || rough < 440 {
            return match rough {
                470.. => Some(if noise(x, y).is_multiple_of(9) { '4' } else { '3' }),
                420.. => Some('g'),
                _ => None,
            };
        }
        let corner = (across == 1 || to_next == 0) && (down == 0 || down == 6);
        let is_joint = across == 0 || down == 7 || corner;
        let is_shaded = down == 6 || stone.is_multiple_of(4) || noise(x, y).is_multiple_of(19);
        let is_lit = down == 0 || (across == 1 && down < 4);
        let tones = [(is_joint, '4'), (is_lit, '1'), (is_shaded, '3')];
        Some(tones.into_iter().find(|tone| tone.0).map_or('2', |tone| tone.1))
    });
    tile
}
