//! Text and boxes, in a font of five-pixel capitals.

use std::collections::HashMap;
use std::sync::LazyLock;

use spritedoll_kernels::{Image, Surface};
use spritedoll_model::Rect;

pub(super) const LINE: i32 = 8;

/// In `font.txt`, a line of characters is followed by the five rows of their glyphs.
static FONT: LazyLock<HashMap<char, [&str; 5]>> = LazyLock::new(|| {
    let lines = Vec::from_iter(
        include_str!("font.txt").lines().map(|line| Vec::from_iter(line.split_whitespace())),
    );
    let mut font = HashMap::new();
    for block in lines.chunks_exact(6) {
        for (n, letter) in block[0].concat().chars().enumerate() {
            font.insert(letter, std::array::from_fn(|row| block[row + 1][n]));
        }
    }
    font.insert(' ', [".."; 5]);
    for (curly, plain) in [('‘', '\''), ('’', '\''), ('“', '"'), ('”', '"')] {
        font.insert(curly, font[&plain]);
    }
    font
});

fn glyph(letter: char) -> &'static [&'static str; 5] {
    FONT.get(&letter.to_ascii_uppercase()).unwrap_or_else(|| &FONT[&'?'])
}

pub(super) fn width_of(text: &str) -> i32 {
    text.chars().map(|letter| glyph(letter)[0].len() as i32 + 1).sum()
}

/// Cuts text short to fit.
pub(super) fn fitted(text: &str, width: i32) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| width_of(&text[..end]) <= width).last().unwrap_or(0)]
}

/// Draws in `0xAARRGGBB`, with each of its pixels `scale` of the surface's wide.
pub(super) struct Pen<'a, 'b> {
    pub(super) surface: &'a mut Surface<'b>,
    pub(super) scale: i32,
}

impl Pen<'_, '_> {
    pub(super) fn size(&self) -> [i32; 2] {
        [self.surface.width(), self.surface.height()].map(|side| side as i32 / self.scale)
    }

    pub(super) fn fill(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], color: u32) {
        let [x, y, right, bottom] = [x, y, x + width, y + height].map(|edge| edge * self.scale);
        let whole = Rect::new(0, 0, self.surface.width(), self.surface.height());
        let area = Rect::from_edges(x, y, right, bottom).intersection(whole);
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.surface.blend_pixel(x, y, color);
            }
        }
    }

    pub(super) fn border(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], color: u32) {
        self.fill([x, y], [width, 1], color);
        self.fill([x, y + height - 1], [width, 1], color);
        self.fill([x, y + 1], [1, height - 2], color);
        self.fill([x + width - 1, y + 1], [1, height - 2], color);
    }

    pub(super) fn panel(&mut self, at: [i32; 2], size: [i32; 2]) {
        self.fill(at, size, 0xDC24_1C30);
        self.border(at, size, 0xFF6B_5B7B);
    }

    pub(super) fn image(&mut self, [left, top]: [i32; 2], image: &Image, zoom: i32) {
        for (y, row) in (0..).zip((0..image.height()).map(|y| image.row(y))) {
            for (x, &pixel) in (0..).zip(row).filter(|&(_, &pixel)| pixel != 0) {
                self.fill([left + x * zoom, top + y * zoom], [zoom; 2], pixel);
            }
        }
    }

    /// Returns where the next text would start.
    pub(super) fn text(&mut self, [mut x, y]: [i32; 2], text: &str, color: u32) -> i32 {
        for rows in text.chars().map(glyph) {
            for (y, row) in (y..).zip(rows) {
                for (x, _) in (x..).zip(row.bytes()).filter(|&(_, mark)| mark == b'#') {
                    self.fill([x, y], [1, 1], color);
                }
            }
            x += rows[0].len() as i32 + 1;
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::glyph;

    #[test]
    fn every_key_of_a_keyboard_has_a_glyph() {
        let missing = (' '..='~').chain(['’']).filter(|&letter| glyph(letter) == glyph('?'));
        assert_eq!(String::from_iter(missing), "?");
    }
}
