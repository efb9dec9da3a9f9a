pub(crate) const BYTES_PER_PIXEL: u64 = 4;
const MAX_PAGE_SIZE: u32 = 32_768;

/// What an [`AtlasCache`](crate::AtlasCache) does when its budget is spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// Forget everything, and refill from what is drawn next.
    ClearAndRefill,
    /// Forget what was used longest ago, among entries unused in this frame and the last.
    /// When frames need more than the atlas holds there are none; then what this frame has
    /// already drawn goes first, since it is needed again last. And while what was forgotten keeps
    /// being asked for again, as in an animation a little too large, age is ignored, since the
    /// oldest is then the next needed.
    #[default]
    EvictLeastRecent,
}

/// The size and behaviour of an [`AtlasCache`](crate::AtlasCache).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct AtlasOptions {
    page_size: u32,
    budget: u64,
    pub(crate) gutter: u32,
    pub(crate) policy: Policy,
}

impl Default for AtlasOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl AtlasOptions {
    /// Pages of 2048x2048, a budget of 64 MiB (four pages), a 1 px gutter and
    /// [`Policy::EvictLeastRecent`].
    pub const fn new() -> Self {
        Self { page_size: 2048, budget: 64 << 20, gutter: 1, policy: Policy::EvictLeastRecent }
    }

    /// Sets the side of the square pages, which is held between 1 and 32,768.
    pub const fn with_page_size(mut self, pixels: u32) -> Self {
        self.page_size = pixels;
        self
    }

    /// Sets how many bytes the pages may take, at four bytes a pixel. Pages are added as they
    /// are needed. A budget below one page shrinks the page.
    pub const fn with_budget(mut self, bytes: u64) -> Self {
        self.budget = bytes;
        self
    }

    /// Sets the margin that each slot owns on all four sides. Clear it when uploading, so that
    /// filtering never samples a neighbour or an earlier tenant.
    pub const fn with_gutter(mut self, pixels: u32) -> Self {
        self.gutter = pixels;
        self
    }

    /// Sets what happens when the budget is spent.
    pub const fn with_policy(mut self, policy: Policy) -> Self {
        self.policy = policy;
        self
    }

    /// Shrinks the pages and the budget, if need be, so that all fit one square texture of this side.
    pub fn within_texture(self, side: u32) -> Self {
        let (page_size, _) = self.with_page_size(self.page_size.min(side)).layout();
        let used = u64::from(side / page_size * page_size);
        let budget = self.budget.min(used.pow(2).saturating_mul(BYTES_PER_PIXEL));
        Self { page_size, budget, ..self }
    }

    /// The side of a page, and how many pages the budget allows.
    pub(crate) fn layout(&self) -> (u32, usize) {
        let pixels = self.budget / BYTES_PER_PIXEL;
        let side = u64::from(self.page_size.min(MAX_PAGE_SIZE)).min(pixels.isqrt()).max(1);
        let pages = (pixels / (side * side)).clamp(1, u64::from(u32::MAX));
        (side as u32, pages as usize)
    }
}
