use crate::BitRows;

/// The masks of a figure's parts, summed so that one line goes round the figure and never between
/// its parts. Every mask given must have the sum's size, or the call panics.
///
/// ```
/// use spritedoll_kernels::{BitRows, OutlineSum};
///
/// let mut sum = OutlineSum::new(4, 3);
/// for x in [1, 2] {
///     let mut part = BitRows::new(4, 3);
///     part.set(x, 1);
///     sum.add_derived(&part);
/// }
/// let line = sum.finish(false);
/// assert!(line.get(0, 1) && !line.get(1, 1) && !line.get(2, 1) && line.get(3, 1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct OutlineSum {
    outline: BitRows,
    no_touch: BitRows,
    derived: BitRows,
    scratch: Vec<u32>,
}

impl OutlineSum {
    /// An empty sum.
    pub fn new(width: u32, height: u32) -> Self {
        let mut sum = Self::default();
        sum.reset(width, height);
        sum
    }

    /// Empties it and changes its size, keeping the memory.
    pub fn reset(&mut self, width: u32, height: u32) {
        for bits in [&mut self.outline, &mut self.no_touch, &mut self.derived] {
            bits.reset(width, height);
        }
    }

    /// Adds a part whose outline is the pixels beside those it draws.
    pub fn add_derived(&mut self, drawn: &BitRows) {
        self.derived.combine(drawn, |all, part| all | part);
    }

    /// Adds a part whose outline the artist marked. Its other drawn pixels are no-touch.
    pub fn add_marked(&mut self, drawn: &BitRows, marked: &BitRows) {
        self.outline.combine(marked, |all, part| all | part);
        let parts = drawn.words().iter().zip(marked.words());
        assert_eq!(parts.len(), self.no_touch.words().len(), "bit rows differ in size");
        for (word, (drawn, marked)) in self.no_touch.words_mut().iter_mut().zip(parts) {
            *word |= drawn & !marked;
        }
    }

    /// The pixels to paint: outline, and not no-touch.
    pub fn finish(&mut self, diagonals: bool) -> &BitRows {
        self.outline.add_grown(&self.derived, diagonals, &mut self.scratch);
        self.outline.combine(&self.derived, |outline, drawn| outline & !drawn);
        self.outline.combine(&self.no_touch, |outline, no_touch| outline & !no_touch);
        &self.outline
    }
}
