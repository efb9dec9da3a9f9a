//! A figure changes far less often than it is drawn, so its flattened picture is kept while it shows.
//!
//! A draw has three steps: plan which pictures it needs, make those that are new, and paint them
//! all. Threads can share the last two.

mod cache;
mod make;
mod paint;
mod pause;
mod plan;

use crate::occlusion::is_dense;
use crate::sheets::Sheets;
use cache::{Cache, Kept, Slot};
pub(crate) use make::Fresh;
use pause::Pause;
use plan::Plan;
use spritedoll_model::internal::FrameExt;
use spritedoll_model::{Frame, Rect, View};

/// About 2,000 cells of 64 by 64. The pictures of more would not stay in the processor's cache, and
/// a small figure is quicker to flatten again than to read from memory.
const MOST_SMALL_AREA: u64 = 8 << 20;

/// A small figure, or one slice of a large one.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// Names its picture.
    key: u64,
    /// `None` if its picture is not in the cache.
    slot: Option<Slot>,
    /// Its figure's position in the frame, and in the world.
    figure: u32,
    origin: [i32; 2],
    /// What it shows, from that origin. For a small figure whose picture was found, it is
    /// just the frame's bounds.
    window: Rect,
}

#[derive(Debug)]
pub(crate) struct Keeper {
    cache: Cache,
    pause: Pause,
    plan: Plan,
    /// The pieces that the last draw made, and their pictures while it did. Those are borrowed from
    /// the cache, so that threads can make them side by side.
    new_pieces: Vec<Piece>,
    new_pictures: Vec<Kept>,
}

impl Keeper {
    pub(crate) const DEFAULT_BUDGET: u64 = 64 << 20;

    pub(crate) fn new(budget: u64) -> Self {
        let (pause, plan, new_pieces, new_pictures) = Default::default();
        Self { cache: Cache::new(budget), pause, plan, new_pieces, new_pictures }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.cache.bytes()
    }

    /// How many pictures the last draw made.
    pub(crate) fn made(&self) -> usize {
        self.new_pieces.len()
    }

    /// Gets ready to paint a frame, and has `make` make the pictures that are new. `None` if the frame
    /// is not one for kept pictures: it is zoomed, is a large or dense crowd, or changes too fast.
    pub(crate) fn update(
        &mut self,
        sheets: &Sheets,
        frame: &Frame,
        view: View,
        make: impl FnOnce(Fresh<'_>),
    ) -> Option<&Self> {
        let Self { cache, pause, plan, new_pieces, new_pictures } = self;
        new_pieces.clear();
        let is_crowd = frame.small_area() > MOST_SMALL_AREA || is_dense(frame);
        if cache.budget() == 0 || view.zoom() != 1.0 || is_crowd || pause.begin_draw() {
            return None;
        }
        plan.list(cache, sheets, frame, view.world_rect());
        cache.let_go();
        for piece in plan.pieces.iter_mut().filter(|piece| piece.slot.is_none()) {
            piece.slot = cache.find_added(piece.key).or_else(|| {
                // With room for the border that an outline is flattened in.
                let Rect { width, height, .. } = piece.window.grown(1);
                let slot = cache.add(piece.key, [width, height])?;
                new_pieces.push(Piece { slot: Some(slot), ..*piece });
                new_pictures.push(std::mem::take(cache.get_mut(slot)));
                Some(slot)
            });
        }
        make(Fresh { pieces: new_pieces, pictures: new_pictures });
        let slots = new_pieces.iter().filter_map(|piece| piece.slot);
        slots.zip(new_pictures.drain(..)).for_each(|(slot, kept)| *cache.get_mut(slot) = kept);
        pause.end_draw(new_pieces.len(), plan.pieces.len());
        Some(self)
    }
}
