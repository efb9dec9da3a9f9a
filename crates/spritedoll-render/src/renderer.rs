use crate::atlas::Lister;
use crate::direct::{Painter, Subject};
use crate::kept::{Fresh, Keeper};
use crate::overflow::{Listed, Overflow};
use crate::sheets::Sheets;
#[cfg(feature = "threads")]
use crate::threads;
use crate::{Pages, Pass, PassOptions, UndyedList, reference};
use spritedoll_atlas::internal::is_thrashing;
use spritedoll_atlas::{AtlasCache, AtlasOptions, AtlasStats};
use spritedoll_kernels::{Kernels, Surface};
use spritedoll_model::{Frame, View};
use spritedoll_store::internal::StoreExt;
use spritedoll_store::{ArtError, Status, Store};

/// A way to draw. All give the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest on a CPU.
    #[default]
    Direct,
    /// Through the atlas and its draw list, as canvas and GPU engines do.
    Atlas,
    /// Plain code that dyes every pixel on every draw.
    Reference,
}

/// Draws frames, and owns the caches that make that fast. One serves any number of packs.
#[derive(Debug)]
#[must_use]
pub struct Renderer {
    pub(crate) store: Store,
    sheets: Sheets,
    /// One for each thread; never empty.
    pub(crate) painters: Vec<Painter>,
    keeper: Keeper,
    method: Method,
    #[cfg(feature = "threads")]
    threads: bool,
    atlas: AtlasCache<u64>,
    overflow: Overflow,
    pass: Pass,
    pages: Pages,
    /// Whether the atlas's pixels are in `pages`, rather than with an outside back end.
    holds_pages: bool,
}

impl Default for Renderer {
    fn default() -> Self {
        Self {
            store: Store::new(),
            sheets: Sheets::default(),
            painters: vec![Painter::new(Kernels::detect())],
            keeper: Keeper::new(Keeper::DEFAULT_BUDGET),
            method: Method::Direct,
            #[cfg(feature = "threads")]
            threads: false,
            atlas: AtlasCache::new(AtlasOptions::new()),
            overflow: Overflow::NONE,
            pass: Pass::default(),
            pages: Pages::new(),
            holds_pages: false,
        }
    }
}

impl Renderer {
    /// A renderer that draws directly, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this store, such as one with another budget.
    pub fn with_store(self, store: Store) -> Self {
        Self { store, ..self }
    }

    /// Uses an atlas of this size and policy.
    pub fn with_atlas(self, options: AtlasOptions) -> Self {
        Self { atlas: AtlasCache::new(options), ..self }
    }

    /// Lets direct drawing keep up to this many bytes of the pictures that figures show now, in place
    /// of 64 MiB. What does not fit is flattened on every draw.
    pub fn with_picture_budget(self, bytes: u64) -> Self {
        Self { keeper: Keeper::new(bytes), ..self }
    }

    /// Uses these kernels in place of the fastest.
    pub fn with_kernels(self, kernels: Kernels) -> Self {
        Self { painters: vec![Painter::new(kernels)], ..self }
    }

    /// Draws this way.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Whether direct drawing is shared among the threads of the current rayon pool. To use a pool
    /// of your own, call [`draw`](Self::draw) inside its `install`.
    #[cfg(feature = "threads")]
    pub fn with_threads(self, threads: bool) -> Self {
        Self { threads, ..self }
    }

    /// Changes the way of drawing.
    pub fn set_method(&mut self, method: Method) {
        self.method = method;
    }

    /// The way of drawing.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The store of decoded cells.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The store, to preload and release.
    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.store
    }

    /// The memory that direct drawing holds for pictures, within [its budget](Self::with_picture_budget).
    pub fn picture_bytes(&self) -> u64 {
        self.keeper.bytes()
    }

    /// The atlas's counts and sizes.
    pub fn atlas_stats(&self) -> AtlasStats {
        self.atlas.stats()
    }

    /// The atlas, to show its pages and slots. Its keys mean nothing outside the renderer.
    pub fn atlas(&self) -> &AtlasCache<u64> {
        &self.atlas
    }

    /// The atlas's pixels, once [`Method::Atlas`] has drawn.
    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// Forgets what the atlas holds, so that it is all sent again: for a back end that lost its pages.
    pub fn clear_atlas(&mut self) {
        self.atlas.clear();
    }

    /// Draws a frame onto the top left of a surface, decoding what art it needs.
    ///
    /// A figure whose art has yet to arrive is left out. If an image cannot be read, all else is
    /// drawn, and then the error is returned.
    pub fn draw(&mut self, frame: &Frame, surface: &mut Surface<'_>) -> Result<(), ArtError> {
        let [width, height] = frame.view().size();
        let surface = &mut surface.cropped(width, height);
        if let Some(color) = frame.background().filter(|_| self.method != Method::Direct) {
            surface.fill_rows(0..height, color.to_hex());
        }
        self.with_art(frame, |renderer| match renderer.method {
            Method::Direct => renderer.draw_directly(frame, surface),
            Method::Reference => reference::draw(frame, surface),
            Method::Atlas => {
                let mut pages = std::mem::take(&mut renderer.pages);
                renderer.list(frame, PassOptions::new(), true, &mut |it| pages.draw(it, surface));
                renderer.pages = pages;
            }
        })
    }

    /// Hands a frame to a canvas or GPU back end as one or more passes, the last maybe empty. The
    /// back end fills the background and keeps the pages. Errors are as for [`draw`](Self::draw).
    pub fn passes(
        &mut self,
        frame: &Frame,
        options: PassOptions,
        mut submit: impl FnMut(&Pass),
    ) -> Result<(), ArtError> {
        self.with_art(frame, |renderer| renderer.list(frame, options, false, &mut submit))
    }

    /// Refills a list for a back end that dyes in its shader. Errors are as for [`draw`](Self::draw).
    pub fn list_undyed(&mut self, frame: &Frame, list: &mut UndyedList) -> Result<(), ArtError> {
        self.with_art(frame, |it| list.fill(frame, &it.sheets, &mut it.painters[0].flattener))
    }

    fn list(
        &mut self,
        frame: &Frame,
        options: PassOptions,
        to_pages: bool,
        submit: &mut dyn FnMut(&Pass),
    ) {
        let did_hold = std::mem::replace(&mut self.holds_pages, to_pages);
        let lacks_maps = options.maps && !self.pass.has_maps;
        if (did_hold != to_pages || lacks_maps) && self.atlas.page_count() > 0 {
            self.atlas.clear();
        }
        let is_whole = options.whole_figures || self.overflow.wants_whole_figures();
        let (options, before) = (options.with_whole_figures(is_whole), self.atlas.stats());
        let mut passes = 0;
        let submit = &mut |pass: &Pass| {
            passes += 1;
            submit(pass);
        };
        let (cache, flattener, pass) =
            (&mut self.atlas, &mut self.painters[0].flattener, &mut self.pass);
        let (sheets, area) = (&self.sheets, frame.view().world_rect());
        Lister { cache, flattener, pass, options, submit, sheets, area }.list(frame);
        let after = self.atlas.stats();
        self.overflow = self.overflow.after(Listed {
            figures: frame.figures().len(),
            replaced: (after.misses - before.misses).min(after.evictions - before.evictions),
            is_thrashing: is_thrashing(&self.atlas),
            did_fit: passes == 1 && after.bytes_over_budget == 0,
        });
        if self.overflow.wants_whole_figures() && !is_whole {
            // Quicker than evicting the layers one by one.
            self.atlas.clear();
        }
    }

    /// Holds a frame's art for as long as `work` takes.
    fn with_art(&mut self, frame: &Frame, work: impl FnOnce(&mut Self)) -> Result<(), ArtError> {
        let status = self.store.fetch_figures(frame.sheets(), frame.figures());
        self.sheets.hold(&self.store, frame);
        work(self);
        self.sheets.release();
        match status {
            Status::Failed(error) => Err(error),
            Status::Ready | Status::Pending => Ok(()),
        }
    }

    fn draw_directly(&mut self, frame: &Frame, surface: &mut Surface<'_>) {
        #[cfg(feature = "threads")]
        if let Some(count @ 2..) = self.threads.then(|| threads::worth_using(surface)) {
            while self.painters.len() < count {
                self.painters.push(self.painters[0].clone());
            }
            let (painters, sheets, view) =
                (&mut self.painters[..count], &self.sheets, frame.view());
            let kept = self
                .keeper
                .update(sheets, frame, view, |fresh| threads::make(painters, sheets, frame, fresh));
            let whole = surface.cropped(u32::MAX, u32::MAX);
            return threads::paint(painters, Subject { sheets, frame, view, kept }, whole);
        }
        self.draw_alone(frame, frame.view(), surface);
    }

    fn draw_alone(&mut self, frame: &Frame, view: View, surface: &mut Surface<'_>) {
        let (painter, sheets) = (&mut self.painters[0], &self.sheets);
        let make = |fresh: Fresh<'_>| fresh.make(&mut painter.flattener, sheets, frame);
        let kept = self.keeper.update(sheets, frame, view, make);
        painter.paint(Subject { sheets, frame, view, kept }, surface, 0);
    }
}

/// Draws directly and on one thread, through a view of the same part of the world as the frame's.
/// Unlike [`Renderer::draw`], it links no other way of drawing.
pub fn draw_in_view(
    renderer: &mut Renderer,
    frame: &Frame,
    view: View,
    surface: &mut Surface<'_>,
) -> Result<(), ArtError> {
    renderer.with_art(frame, |it| it.draw_alone(frame, view, surface))
}

/// How many layers direct drawing skipped as wholly hidden, in the last band that each thread drew.
pub fn hidden_layers(renderer: &Renderer) -> usize {
    renderer.painters.iter().map(|painter| painter.occlusion.hidden_layers()).sum()
}

/// How many pictures, of small figures or of slices of large ones, direct drawing last made to keep.
pub fn pictures_made(renderer: &Renderer) -> usize {
    renderer.keeper.made()
}
