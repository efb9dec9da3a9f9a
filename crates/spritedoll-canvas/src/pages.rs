//! The atlas's pages, as canvases.

use std::cell::Cell;
use std::rc::Rc;

use spritedoll_render::Pass;
use wasm_bindgen::{Clamped, JsCast, closure::Closure};
use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use crate::error::{CanvasError, thrown};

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
    canvas: OffscreenCanvas,
    context: OffscreenCanvasRenderingContext2d,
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

    pub(crate) fn upload(&mut self, pass: &Pass) -> Result<(), CanvasError> {
        self.pages.truncate(pass.page_count());
        while self.pages.len() < pass.page_count() {
            self.pages.push(Page::new(pass.page_size(), self.are_whole.clone())?);
        }
        for patch in pass.patches() {
            // This views wasm memory, so nothing may allocate before it is put.
            let pixels =
                ImageData::new_with_u8_clamped_array(Clamped(patch.rgba), patch.rect.width);
            // The coordinates are f64, or i32 under `web_sys_unstable_apis`.
            let (x, y) = (patch.rect.x as _, patch.rect.y as _);
            let context = &self.pages[patch.page].context;
            pixels.and_then(|pixels| context.put_image_data(&pixels, x, y)).map_err(thrown)?;
        }
        Ok(())
    }

    pub(crate) fn canvas(&self, page: usize) -> &OffscreenCanvas {
        &self.pages[page].canvas
    }
}

impl Page {
    fn new(side: u32, are_whole: Rc<Cell<bool>>) -> Result<Self, CanvasError> {
        let canvas = OffscreenCanvas::new(side, side).map_err(thrown)?;
        let context = canvas.get_context("2d").map_err(thrown)?.ok_or(CanvasError::NoPage(side))?;
        let on_loss = Closure::new(move || are_whole.set(false));
        let page = Self { canvas, context: context.unchecked_into(), on_loss };
        for event in LOSS_EVENTS {
            let listener = page.on_loss.as_ref().unchecked_ref();
            page.canvas.add_event_listener_with_callback(event, listener).map_err(thrown)?;
        }
        Ok(page)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        for event in LOSS_EVENTS {
            let listener = self.on_loss.as_ref().unchecked_ref();
            _ = self.canvas.remove_event_listener_with_callback(event, listener);
        }
        // Safari counts a canvas against its limit until it is collected.
        self.canvas.set_width(0);
        self.canvas.set_height(0);
    }
}
