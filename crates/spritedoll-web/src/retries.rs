//! A pack does not know the renderers that drew it, so they find out about a retry by asking.

use std::cell::Cell;

use spritedoll_render::Renderer;

thread_local! {
    static RETRIES: Cell<u32> = const { Cell::new(0) };
}

/// Has every renderer forget the art that it failed to read.
pub(crate) fn retry() {
    RETRIES.set(RETRIES.get().wrapping_add(1));
}

/// A renderer that heeds [`retry`].
#[derive(Debug, Default)]
pub(crate) struct Retrying {
    renderer: Renderer,
    heeded: u32,
}

impl Retrying {
    pub(crate) fn new(renderer: Renderer) -> Self {
        Self { renderer, heeded: 0 }
    }

    pub(crate) fn get(&mut self) -> &mut Renderer {
        if std::mem::replace(&mut self.heeded, RETRIES.get()) != self.heeded {
            self.renderer.store_mut().retry();
        }
        &mut self.renderer
    }
}
