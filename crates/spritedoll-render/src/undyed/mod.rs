//! A frame as undyed cells and a table of dyes, for a back end that dyes in its shader.

mod draw;
mod dye_table;
mod lister;

pub use draw::UndyedDraw;

use crate::atlas::Lister;
use crate::flatten::Flattener;
use crate::sheets::Sheets;
use crate::stages::Stages;
use crate::{Pass, PassOptions, Patch};
use dye_table::DyeTable;
use lister::UndyedLister;
use spritedoll_atlas::{AtlasCache, AtlasOptions, AtlasStats};
use spritedoll_model::Frame;

/// Work for a back end that dyes in its shader: upload every patch and the dyes, then issue every
/// draw in order. [`Renderer::list_undyed`](crate::Renderer::list_undyed) refills it.
///
/// It remembers what its pages hold, so keep one for each set of pages and show it every frame that
/// it lists. A cell is sent once however many looks use it. A figure with effects, masks, a
/// multiplied layer or a painted one is composed first, and arrives as a picture. So is a map.
/// [`UndyedDraw`] says how to read both.
#[derive(Debug)]
pub struct UndyedList {
    options: AtlasOptions,
    atlas: AtlasCache<u64>,
    /// Holds the patches, and the draws of a composed figure until they are moved to `draws`.
    pass: Pass,
    draws: Vec<[u32; 8]>,
    dyes: DyeTable,
}

impl Default for UndyedList {
    fn default() -> Self {
        Self::with_atlas(AtlasOptions::new().with_page_size(1024))
    }
}

impl UndyedList {
    /// An empty list, with up to 64 MiB of 1024x1024 pages.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty list with pages of this size and budget, which only a frame that needs more passes.
    /// There is no gutter, since texels are read by position and never filtered.
    pub fn with_atlas(options: AtlasOptions) -> Self {
        let (pass, draws, dyes) = Default::default();
        Self { options, atlas: AtlasCache::new(options.with_gutter(0)), pass, draws, dyes }
    }

    /// How many pages the back end needs. Any beyond that can be freed.
    pub fn page_count(&self) -> usize {
        self.atlas.page_count()
    }

    /// The side of each page, in texels of four bytes.
    pub fn page_size(&self) -> u32 {
        self.atlas.page_size()
    }

    /// The uploads. Their bytes may be indexes, so a page must be read with no filter or conversion.
    pub fn patches(&self) -> impl ExactSizeIterator<Item = Patch<'_>> {
        self.pass.patches()
    }

    /// The draws, back to front.
    pub fn draws(&self) -> impl ExactSizeIterator<Item = UndyedDraw> {
        self.draws.iter().map(|&words| UndyedDraw(words))
    }

    /// The draws as [words](UndyedDraw#words), to copy into an instance buffer.
    pub fn draw_words(&self) -> &[[u32; 8]] {
        &self.draws
    }

    /// This frame's dyes. From a draw's [`dye`](UndyedDraw::dye) on are the number of swaps; a colour
    /// that multiplies what no swap claims; one that then multiplies everything; and for each swap,
    /// a colour and what it becomes. The first swap that matches wins, and alpha is never changed.
    /// Colours are `0xRRGGBB`, and a product of two channels is `(a * b + 127) / 255`.
    pub fn dyes(&self) -> &[u32] {
        self.dyes.words()
    }

    /// The pages' counts and sizes.
    pub fn atlas_stats(&self) -> AtlasStats {
        self.atlas.stats()
    }

    /// Forgets the pages, so that all is sent again: for a back end that lost them.
    pub fn clear_atlas(&mut self) {
        *self = Self::with_atlas(self.options);
    }

    pub(crate) fn fill(&mut self, frame: &Frame, sheets: &Sheets, flattener: &mut Flattener) {
        let Self { atlas: cache, pass, draws, dyes, .. } = self;
        draws.clear();
        dyes.clear();
        let options = PassOptions::new().with_single_pass(true).with_whole_figures(true);
        let (submit, area) = (&mut |_: &Pass| {}, frame.view().world_rect());
        let mut composer = Lister { cache, flattener, pass, options, submit, sheets, area };
        composer.begin(frame);
        UndyedLister { composer, draws, dyes }.run(frame.figures());
    }
}
