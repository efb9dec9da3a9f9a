//! A canvas out of sight, which pixels are put on and then drawn from. `putImageData` obeys no
//! transform or clip and does not blend, so pixels never go straight to the game's canvas.

use wasm_bindgen::{Clamped, JsCast};
use web_sys::CanvasRenderingContext2d as Context;
use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

use crate::error::{Result, thrown};
use spritedoll_model::Rect;

#[derive(Debug)]
pub(crate) struct Offscreen {
    pub(crate) canvas: OffscreenCanvas,
    context: OffscreenCanvasRenderingContext2d,
}

impl Offscreen {
    /// `None` if the browser has no canvas of that size to give.
    pub(crate) fn new(width: u32, height: u32) -> Result<Option<Self>> {
        let canvas = OffscreenCanvas::new(width, height).map_err(thrown)?;
        let context = canvas.get_context("2d").map_err(thrown)?;
        Ok(context.map(|context| Self { canvas, context: context.unchecked_into() }))
    }

    pub(crate) fn put(&self, rgba: &[u8], at: Rect) -> Result {
        // This views wasm memory, so nothing may allocate before it is put.
        let pixels = ImageData::new_with_u8_clamped_array(Clamped(rgba), at.width);
        // The coordinates are f64, or i32 under `web_sys_unstable_apis`.
        pixels.and_then(|it| self.context.put_image_data(&it, at.x as _, at.y as _)).map_err(thrown)
    }

    pub(crate) fn draw(&self, onto: &Context, [from, to]: [Rect; 2]) -> Result {
        let sides = |it: Rect| [it.x.into(), it.y.into(), it.width.into(), it.height.into()];
        let ([x, y, width, height], [left, top, wide, high]) = (sides(from), sides(to));
        let draw =
            Context::draw_image_with_offscreen_canvas_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh;
        draw(onto, &self.canvas, x, y, width, height, left, top, wide, high).map_err(thrown)
    }
}

/// Safari counts a canvas against its limit until it is collected.
impl Drop for Offscreen {
    fn drop(&mut self) {
        self.canvas.set_width(0);
        self.canvas.set_height(0);
    }
}
