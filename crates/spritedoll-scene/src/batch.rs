/// Sprites waiting to be visited. Each visit reads memory that is seldom in the cache, and reading
/// it for many sprites at once overlaps the waits.
pub(crate) struct Batch {
    sprites: [u32; Self::ROOM],
    len: usize,
}

impl Batch {
    /// One that is not full has room for 64 more.
    pub(crate) const ROOM: usize = 128;

    pub(crate) fn new() -> Self {
        Self { sprites: [0; Self::ROOM], len: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.len >= 32
    }

    #[inline]
    pub(crate) fn push(&mut self, sprite: usize) {
        self.sprites[self.len] = sprite as u32;
        self.len += 1;
    }

    /// Has `touch` read what each visit will.
    #[inline]
    pub(crate) fn warm(&self, touch: impl Fn(usize) -> u64) {
        let all = self.sprites[..self.len].iter();
        std::hint::black_box(all.fold(0, |read, &at| read ^ touch(at as usize)));
    }

    #[inline]
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = usize> {
        self.sprites[..std::mem::take(&mut self.len)].iter().map(|&at| at as usize)
    }
}
