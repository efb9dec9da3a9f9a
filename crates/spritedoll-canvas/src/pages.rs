//! The atlas's pages, as canvases.

use std::cell::Cell;
use std::rc::Rc;

use spritedoll_render::Pass;
use wasm_bindgen::{JsCast, closure::Closure};

use crate::error::{CanvasError, Result, thrown};
use crate::offscreen::Offscreen;

/// A page's pixels are gone after either. The first must not be cancelled, or the second never comes.
const LOSS_EVENTS: [&str; 2] = ["contextlost", "contextrestored"];

#[derive(Debug, Default)]
pub(crate) struct Pages {
    pages: Vec<Page>,
    /// Whether the pages still hold all that the renderer's atlas says they do.
    are_whole: Rc<Cell<bool>>,
}

#[derive(Debug)]
struct Page {
    pixels: Offscreen,
    on_loss: Closure<dyn Fn()>,
}

impl Pages {
    /// Whether everything has to be uploaded again, as at first. If so, it drops the pages.
    pub(crate) fn take_loss(&mut self) -> bool {
        let is_lost = !self.are_whole.replace(true);
        if is_lost {
            self.pages.clear();
        }
        is_lost
    }

    pub(crate) fn lose(&self) {
        self.are_whole.set(false);
    }

    pub(crate) fn upload(&mut self, pass: &Pass) -> Result {
        self.pages.truncate(pass.page_count());
        while self.pages.len() < pass.page_count() {
            self.pages.push(Page::new(pass.page_size(), self.are_whole.clone())?);
        }
        pass.patches().try_for_each(|it| self.page(it.page).put(it.rgba, it.rect))
    }

    pub(crate) fn page(&self, page: usize) -> &Offscreen {
        &self.pages[page].pixels
    }
}

impl Page {
    fn new(side: u32, are_whole: Rc<Cell<bool>>) -> Result<Self> {
        let pixels = Offscreen::new(side, side)?.ok_or(CanvasError::NoPage(side))?;
        let page = Self { pixels, on_loss: Closure::new(move || are_whole.set(false)) };
        for event in LOSS_EVENTS {
            let listener = page.on_loss.as_ref().unchecked_ref();
            page.pixels.canvas.add_event_listener_with_callback(event, listener).map_err(thrown)?;
        }
        Ok(page)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        for event in LOSS_EVENTS {
            let listener = self.on_loss.as_ref().unchecked_ref();
            _ = self.pixels.canvas.remove_event_listener_with_callback(event, listener);
        }
    }
}
