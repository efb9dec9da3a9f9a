//! The direct route: a whole frame as one picture.

use spritedoll_kernels::internal::convert_to_rgba;
use spritedoll_kernels::{Image, Surface};
use spritedoll_model::{Frame, View};
use spritedoll_render::Renderer;
use spritedoll_render::internal::draw_in_view;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{
    CanvasRenderingContext2d, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d,
};

use crate::error::{CanvasError, thrown};

/// The largest canvas that iOS gives.
const MOST_PIXELS: u64 = 4096 * 4096;
const LONGEST_SIDE: u32 = 8192;

#[derive(Debug, Default)]
pub(crate) struct Picture {
    image: Image,
    /// Carries the pixels, since `putImageData` obeys no transform or clip, and does not blend.
    carrier: Option<OffscreenCanvasRenderingContext2d>,
}

/// The view to compose, and how many times the canvas then enlarges it.
pub(crate) fn view_to_draw(view: View) -> (View, u32) {
    if view.zoom().fract() != 0.0 {
        return (view, 1);
    }
    let world = view.world_rect();
    (View::new(world.width, world.height).with_origin(view.origin()), view.zoom() as u32)
}

impl Picture {
    pub(crate) fn can_hold([width, height]: [u32; 2]) -> bool {
        (1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height)))
            && width.max(height) <= LONGEST_SIDE
    }

    pub(crate) fn draw(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        context: &CanvasRenderingContext2d,
    ) -> Result<(), CanvasError> {
        let (view, scale) = view_to_draw(frame.view());
        let [width, height] = view.size();
        let carrier = self.resize(width, height)?;
        let surface = &mut if frame.background().is_some() {
            Surface::new(self.image.pixels_mut(), width, height).expect("it has just been sized")
        } else {
            self.image.pixels_mut().fill(0);
            self.image.surface()
        };
        let fetched = draw_in_view(renderer, frame, view, surface);
        convert_to_rgba(surface);
        // This views wasm memory, so nothing may allocate before it is put.
        let rgba = Clamped(bytemuck::cast_slice(self.image.pixels()));
        let pixels = ImageData::new_with_u8_clamped_array(rgba, width).map_err(thrown)?;
        carrier.put_image_data(&pixels, Default::default(), Default::default()).map_err(thrown)?;
        let [width, height] = [width, height].map(|side| f64::from(side) * f64::from(scale));
        context
            .draw_image_with_offscreen_canvas_and_dw_and_dh(
                &carrier.canvas(),
                0.0,
                0.0,
                width,
                height,
            )
            .map_err(thrown)?;
        Ok(fetched?)
    }

    fn resize(
        &mut self,
        width: u32,
        height: u32,
    ) -> Result<OffscreenCanvasRenderingContext2d, CanvasError> {
        let is_that_size = [self.image.width(), self.image.height()] == [width, height];
        if let Some(carrier) = self.carrier.clone().filter(|_| is_that_size) {
            return Ok(carrier);
        }
        self.free_carrier();
        let context = OffscreenCanvas::new(width, height).and_then(|it| it.get_context("2d"));
        let refused = || CanvasError::Browser("it gave no canvas of the view's size".into());
        let context = context.map_err(thrown)?.ok_or_else(refused)?;
        self.image = Image::new(width, height);
        Ok(self.carrier.insert(context.unchecked_into()).clone())
    }

    /// Safari counts a canvas against its limit until it is collected.
    fn free_carrier(&mut self) {
        if let Some(carrier) = self.carrier.take() {
            carrier.canvas().set_width(0);
            carrier.canvas().set_height(0);
        }
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.free_carrier();
    }
}
