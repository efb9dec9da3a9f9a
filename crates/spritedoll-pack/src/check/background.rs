//! Notices art that has a background colour in place of transparency.

/// The colour, as `0xRRGGBB`, that seems to stand for "nothing here" in straight RGBA pixels.
///
/// There is one only if no pixel is transparent, and one colour fills most of the border and a
/// good share of the picture, but not all of it.
pub fn background_color(rgba: &[u8], width: u32) -> Option<u32> {
    let pixels = rgba.as_chunks::<4>().0;
    if width == 0 || pixels.iter().any(|pixel| pixel[3] != 255) {
        return None;
    }
    let rows = || pixels.chunks_exact(width as usize);
    let sides = rows().flat_map(|row| [row[0], row[row.len() - 1]]);
    let border: Vec<[u8; 4]> =
        [rows().next()?, rows().next_back()?].concat().into_iter().chain(sides).collect();
    let mut sorted = border.clone();
    sorted.sort_unstable();
    let color = sorted.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len())?[0];
    let share = |all: &[[u8; 4]]| {
        100 * all.iter().filter(|it| **it == color).count() as u64 / all.len() as u64
    };
    let [red, green, blue, _] = color;
    // Magenta, green and cyan are what artists pick, as nothing is drawn in them.
    let is_customary = matches!([red, green, blue], [255, 0, 255] | [0, 255, 0] | [0, 255, 255]);
    let (of_border, of_picture) = if is_customary { (40, 20) } else { (80, 40) };
    (share(&border) >= of_border && (of_picture..100).contains(&share(pixels)))
        .then(|| u32::from_be_bytes([0, red, green, blue]))
}
