//! The direct route: a whole frame as one picture.

use spritedoll_kernels::internal::convert_to_rgba;
use spritedoll_kernels::{Image, Surface};
use spritedoll_model::{Frame, Rect, View};
use spritedoll_render::Renderer;
use spritedoll_render::internal::draw_in_view;
use web_sys::CanvasRenderingContext2d as Context;

use crate::error::{CanvasError, Result};
use crate::offscreen::Offscreen;

/// The largest canvas that iOS gives.
const MOST_PIXELS: u64 = 4096 * 4096;
const LONGEST_SIDE: u32 = 8192;

#[derive(Debug, Default)]
pub(crate) struct Picture {
    image: Image,
    /// The same size as `image`.
    carrier: Option<Offscreen>,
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
        context: &Context,
    ) -> Result {
        let (view, scale) = view_to_draw(frame.view());
        let [width, height] = view.size();
        let is_that_size = [self.image.width(), self.image.height()] == [width, height];
        if self.carrier.is_none() || !is_that_size {
            self.carrier = None;
            (self.carrier, self.image) =
                (Offscreen::new(width, height)?, Image::new(width, height));
        }
        let refused = || CanvasError::Browser("it gave no canvas of the view's size".into());
        let carrier = self.carrier.as_ref().ok_or_else(refused)?;
        let surface = &mut if frame.background().is_some() {
            Surface::new(self.image.pixels_mut(), width, height).expect("it has just been sized")
        } else {
            self.image.pixels_mut().fill(0);
            self.image.surface()
        };
        let fetched = draw_in_view(renderer, frame, view, surface);
        convert_to_rgba(surface);
        let whole = Rect::new(0, 0, width, height);
        carrier.put(bytemuck::cast_slice(self.image.pixels()), whole)?;
        carrier.draw(context, [whole, Rect::new(0, 0, width * scale, height * scale)])?;
        Ok(fetched?)
    }
}
