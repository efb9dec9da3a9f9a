//! A doll's face, as its portraits and its bakes see it.

use std::sync::atomic::{AtomicU32, Ordering};

use spritedoll::Face;

use super::Doll2D;

/// Another on each call, so that a crowd is not in step. They count down, clear of those that games
/// choose.
pub(crate) fn fresh_seed() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(u32::MAX);
    NEXT.fetch_sub(1, Ordering::Relaxed)
}

impl Doll2D {
    pub(crate) fn live_face(&self) -> Face {
        self.act.lock().playhead.live_face().clone()
    }
}
