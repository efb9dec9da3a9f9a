use crate::Image;
use crate::planes::LANES;

/// One bit for each pixel of a rectangle of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitRows {
    width: u32,
    height: u32,
    /// In strips of 32 columns, as a composite is. Bits past the width are clear.
    words: Vec<u32>,
}

impl BitRows {
    /// All clear.
    pub fn new(width: u32, height: u32) -> Self {
        let mut bits = Self::default();
        bits.reset(width, height);
        bits
    }

    /// Clears every bit and changes the size, keeping the memory.
    #[inline]
    pub fn reset(&mut self, width: u32, height: u32) {
        (self.width, self.height) = (width, height);
        self.words.clear();
        self.words.resize((width as usize).div_ceil(LANES) * height as usize, 0);
    }

    /// Whether a bit is set; false outside.
    pub fn get(&self, x: u32, y: u32) -> bool {
        self.word_at(x, y).is_some_and(|at| self.words[at] >> (x % 32) & 1 == 1)
    }

    /// Sets a bit, if it is inside.
    pub fn set(&mut self, x: u32, y: u32) {
        if let Some(at) = self.word_at(x, y) {
            self.words[at] |= 1 << (x % 32);
        }
    }

    /// Writes `pixel` wherever a bit is set and the image has a pixel.
    pub fn paint(&self, image: &mut Image, pixel: u32) {
        for (strip, words) in self.words.chunks(self.height.max(1) as usize).enumerate() {
            for (y, &word) in (0..image.height()).zip(words) {
                let (row, mut word) = (image.row_mut(y), word);
                while word != 0 {
                    if let Some(target) =
                        row.get_mut(strip * LANES + word.trailing_zeros() as usize)
                    {
                        *target = pixel;
                    }
                    word &= word - 1;
                }
            }
        }
    }

    /// Replaces each 32 bits by `combine(own, other's)`, which must work bit by bit. Panics if the
    /// sizes differ.
    #[inline]
    pub fn combine(&mut self, other: &Self, combine: impl Fn(u32, u32) -> u32) {
        assert_eq!([self.width, self.height], [other.width, other.height], "their sizes differ");
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
    }

    /// Sets each bit that is set in `source`, or is beside one that is. The sizes must be equal.
    pub(crate) fn add_grown(&mut self, source: &Self, diagonals: bool, sideways: &mut Vec<u32>) {
        let height = self.height as usize;
        if self.words.is_empty() {
            return;
        }
        sideways.clear();
        sideways.extend(source.words.iter().map(|word| word | word << 1 | word >> 1));
        for (word, left) in sideways[height..].iter_mut().zip(&source.words) {
            *word |= left >> 31;
        }
        for (word, right) in sideways.iter_mut().zip(&source.words[height..]) {
            *word |= right << 31;
        }
        let spare = (32 - self.width % 32) % 32;
        let last_strip = &mut sideways[source.words.len() - height..];
        last_strip.iter_mut().for_each(|word| *word &= u32::MAX >> spare);
        let upright = if diagonals { &*sideways } else { &source.words };
        let strips = sideways.chunks_exact(height).zip(upright.chunks_exact(height));
        for (words, (sideways, upright)) in self.words.chunks_exact_mut(height).zip(strips) {
            words.iter_mut().zip(sideways).for_each(|(word, beside)| *word |= beside);
            words.iter_mut().zip(&upright[1..]).for_each(|(word, below)| *word |= below);
            words[1..].iter_mut().zip(upright).for_each(|(word, above)| *word |= above);
        }
    }

    fn word_at(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height)
            .then(|| x as usize / LANES * self.height as usize + y as usize)
    }

    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    pub(crate) fn strip_mut(&mut self, strip: usize) -> &mut [u32] {
        &mut self.words[strip * self.height as usize..][..self.height as usize]
    }
}
