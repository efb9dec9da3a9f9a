//! Text in the viewer's window.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};
use spritedoll_softbuffer::Surface;

/// The height of a line of text.
pub(crate) const LINE: u32 = 14;

/// Writes white text on bars of a colour, wrapping at the edge, and returns where it ends.
pub(crate) fn write_lines(surface: &mut Surface<'_>, mut top: u32, text: &str, bar: u32) -> u32 {
    let columns = (surface.width() as usize / 8).max(2) - 1;
    for line in text.lines() {
        for piece in line.chars().collect::<Vec<_>>().chunks(columns) {
            if top + LINE > surface.height() {
                return top;
            }
            surface.fill_rows(top..top + LINE, bar);
            for (left, &letter) in (4..).step_by(8).zip(piece) {
                let code = letter as usize;
                let glyph =
                    BASIC_LEGACY.get(code).or_else(|| LATIN_LEGACY.get(code.checked_sub(0xA0)?));
                let glyph = glyph.unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
                for (y, bits) in (top as i32 + 3..).zip(glyph) {
                    let columns = (0..8).filter(|x| bits >> x & 1 == 1);
                    columns.for_each(|x| surface.blend_pixel(left + x, y, 0xFFFF_FFFF));
                }
            }
            top += LINE;
        }
    }
    top
}
