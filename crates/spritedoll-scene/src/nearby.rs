use spritedoll_model::Rect;

/// How far the view can move before the next pull has to look at every sprite.
const MARGIN: u32 = 64;

/// Which sprites may be near the view. Advancing reads every sprite anyway and notes this, which
/// spares pulling a second pass through them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    pub(crate) area: Rect,
    /// A bit for each sprite, clear only if it is certainly outside the area.
    pub(crate) words: Vec<u64>,
}

impl Nearby {
    #[inline]
    pub(crate) fn include(&mut self, sprite: usize) {
        if sprite / 64 == self.words.len() {
            self.words.push(0);
        }
        self.words[sprite / 64] |= 1 << (sprite % 64);
    }

    #[inline]
    pub(crate) fn set(&mut self, sprite: usize, is_near: bool) {
        let word = &mut self.words[sprite / 64];
        *word = *word & !(1 << (sprite % 64)) | u64::from(is_near) << (sprite % 64);
    }

    pub(crate) fn include_all(&mut self) {
        self.words.fill(u64::MAX);
    }

    /// Makes the bits true of a view.
    pub(crate) fn cover(&mut self, view: Rect) {
        if self.area.intersection(view) != view {
            self.area = view.grown(MARGIN);
            self.include_all();
        }
    }
}

#[inline]
pub(crate) fn set_bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
