use spritedoll_model::{LightMap, Rect, View};

/// What a back end can and cannot do with a draw list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassOptions {
    pub(crate) single_pass: bool,
    pub(crate) whole_figures: bool,
    pub(crate) maps: bool,
}

impl PassOptions {
    /// Any number of passes, with figures drawn layer by layer where that is exact, for as long as
    /// the atlas holds the layers that a crowd keeps coming back to.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a back end that cannot flush between passes. A frame that needs more than the atlas
    /// holds then takes it past its budget, which its `bytes_over_budget` reports.
    #[must_use]
    pub fn with_single_pass(self, single_pass: bool) -> Self {
        Self { single_pass, ..self }
    }

    /// Composes every figure into one cell, for an engine that sorts or fades sprites itself.
    #[must_use]
    pub fn with_whole_figures(self, whole_figures: bool) -> Self {
        Self { whole_figures, ..self }
    }

    /// Gives each patch its [maps](Patch::map), for pages of their own that the same draws read.
    #[must_use]
    pub fn with_maps(self, maps: bool) -> Self {
        Self { maps, ..self }
    }
}

/// Work for a back end: upload every patch, then issue every draw in order. The next pass may
/// overwrite what this one draws from.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    pub(crate) view: View,
    pub(crate) page_count: usize,
    pub(crate) page_size: u32,
    /// The page, the rectangle, and where its pixels start.
    pub(crate) patches: Vec<(u32, Rect, usize)>,
    /// With `has_maps`, each patch's are followed by those of its maps.
    pub(crate) pixels: Vec<u32>,
    pub(crate) has_maps: bool,
    pub(crate) draws: Vec<Draw>,
}

/// Pixels to write into a page, replacing what is there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Patch<'a> {
    /// The page.
    pub page: usize,
    /// Where they go. It includes a transparent gutter round the cell.
    pub rect: Rect,
    /// Straight RGBA bytes, row by row.
    pub rgba: &'a [u8],
    maps: Option<[&'a [u8]; 2]>,
}

impl<'a> Patch<'a> {
    /// The same rectangle of a map, if the pass was listed [with maps](PassOptions::with_maps).
    pub fn map(&self, map: LightMap) -> Option<&'a [u8]> {
        self.maps.map(|maps| maps[map as usize])
    }
}

/// One rectangle of a page to blend onto the screen, with nearest-neighbour sampling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub(crate) id: u64,
    pub(crate) position: [i32; 2],
    pub(crate) source: [u16; 4],
    pub(crate) page: u32,
    pub(crate) opacity: u8,
    pub(crate) is_ground: bool,
}

impl Draw {
    /// The id of the figure that it belongs to.
    #[inline]
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The page.
    #[inline]
    pub fn page(&self) -> usize {
        self.page as usize
    }

    /// The rectangle of the page. It is already dyed and mirrored.
    #[inline]
    pub fn source(&self) -> Rect {
        let [x, y, width, height] = self.source;
        Rect::new(x.into(), y.into(), width.into(), height.into())
    }

    /// Where it goes in the world; [`Pass::on_screen`] says where on the screen.
    #[inline]
    pub fn world(&self) -> Rect {
        Rect { x: self.position[0], y: self.position[1], ..self.source() }
    }

    /// What to multiply its alpha by, out of 255.
    #[inline]
    pub fn opacity(&self) -> u8 {
        self.opacity
    }

    /// Whether it is of what a character leaves on the ground, such as its shadow.
    #[inline]
    pub fn is_ground(&self) -> bool {
        self.is_ground
    }
}

impl Pass {
    /// How many pages the back end needs. Any beyond that can be freed.
    pub fn page_count(&self) -> usize {
        self.page_count
    }

    /// The side of each page.
    pub fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The uploads.
    pub fn patches(&self) -> impl ExactSizeIterator<Item = Patch<'_>> {
        self.patches.iter().map(|&(page, rect, start)| {
            let area = (rect.width * rect.height) as usize;
            let part = |at: usize| bytemuck::cast_slice(&self.pixels[start + at * area..][..area]);
            let maps = self.has_maps.then(|| [part(1), part(2)]);
            Patch { page: page as usize, rect, rgba: part(0), maps }
        })
    }

    /// The draws, back to front.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The screen pixels that a draw covers.
    #[inline]
    pub fn on_screen(&self, draw: &Draw) -> Rect {
        self.view.rect_to_screen(draw.world())
    }

    pub(crate) fn clear(&mut self) {
        self.patches.clear();
        self.pixels.clear();
        self.draws.clear();
    }
}
