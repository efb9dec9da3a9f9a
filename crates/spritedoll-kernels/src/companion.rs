use crate::cell::Cell;
use crate::plain;
use crate::planes::LANES;

/// A mask or a map that lies over a [`Cell`]'s drawn pixels, in four planes. Its alpha is
/// [how much of each pixel it covers](plain::over_art).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Companion {
    /// Padded as its cell is, so that one offset finds a row of both.
    pub(crate) data: Box<[u8]>,
}

impl Companion {
    /// `pixel` is asked for points of the untrimmed cell.
    pub fn new(art: &Cell, pixel: impl Fn(i32, i32) -> u32) -> Self {
        let [[left, top], [width, height]] = [art.offset(), art.size()].map(|it| it.map(i32::from));
        let area = width as usize * height as usize;
        let mut data = vec![0; art.start() + 4 * area + LANES];
        let points = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        for (at, (x, y)) in (art.start()..).zip(points) {
            let bytes = plain::over_art(pixel(x, y), art.get(x, y)).to_le_bytes();
            (0..4).for_each(|plane| data[at + plane * area] = bytes[plane]);
        }
        Self { data: data.into() }
    }

    /// Its packed pixels.
    pub fn bytes(&self) -> &[u8] {
        &self.data
    }
}
