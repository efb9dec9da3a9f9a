//! The demo in a browser: a canvas, the page's keys, and local storage.

mod buttons;
mod keys;
mod storage;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use spritedoll_canvas::{Presenter, Route, fit};
use spritedoll_demo::{Demo, Settings};
use spritedoll_input::gilrs::Gilrs;
use spritedoll_kernels::Image;
use spritedoll_render::{Method, Renderer};
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, ImageData, OffscreenCanvas,
    OffscreenCanvasRenderingContext2d, Window,
};

/// Plays the demo on a canvas for as long as the page is open.
#[wasm_bindgen]
pub fn play(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let mut demo = Demo::new(Settings::default()).map_err(JsError::from)?;
    demo.set_seed(window.performance().map_or(0, |clock| clock.time_origin().to_bits()));
    // This help lists keys, which a phone does not have. The page has its own for the buttons.
    demo.set_help(!window.match_media("(pointer: coarse)")?.is_some_and(|query| query.matches()));
    let demo = Rc::new(RefCell::new(demo));
    keys::listen(&window, &demo)?;
    buttons::listen(&window, &demo)?;
    let overlay = OffscreenCanvas::new(1, 1)?.get_context("2d")?;
    let launcher = Launcher {
        context: canvas.get_context("2d")?.ok_or("there is no 2D context")?.unchecked_into(),
        overlay: overlay.ok_or("there is no 2D context")?.unchecked_into(),
        renderer: spritedoll_demo::renderer(),
        presenter: Presenter::new(),
        gamepads: Gilrs::new().ok(),
        last_time: None,
        window,
        canvas,
        demo,
    };
    launcher.ask_for_frame()
}

struct Launcher {
    window: Window,
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// Carries what is drawn on the CPU, since `putImageData` can neither blend nor scale.
    overlay: OffscreenCanvasRenderingContext2d,
    demo: Rc<RefCell<Demo>>,
    renderer: Renderer,
    presenter: Presenter,
    gamepads: Option<Gilrs>,
    last_time: Option<f64>,
}

fn between(start: f64, end: f64) -> Duration {
    Duration::from_secs_f64((end - start).max(0.0) / 1000.0)
}

impl Launcher {
    fn ask_for_frame(mut self) -> Result<(), JsValue> {
        let window = self.window.clone();
        let next = move |time: f64| self.frame(time).and_then(|()| self.ask_for_frame());
        let next = Closure::once_into_js(next);
        window.request_animation_frame(next.unchecked_ref()).map(drop)
    }

    fn frame(&mut self, time: f64) -> Result<(), JsValue> {
        let demo = &mut *self.demo.borrow_mut();
        if let Some(gamepads) = &mut self.gamepads {
            demo.input().poll_gamepads(gamepads);
        }
        let now = || self.window.performance().map_or(0.0, |clock| clock.now());
        let (start, screen) = (now(), fit(&self.canvas));
        // By the shorter side, so that a phone held upright still shows a street.
        let (zoom, hud_scale) =
            demo.scales(screen[0].min(screen[1]), self.window.device_pixel_ratio());
        let [width, height] = screen.map(|side| side.div_ceil(zoom).max(1));
        let elapsed = between(self.last_time.replace(time).unwrap_or(time), time);
        demo.update(elapsed, [width, height], &mut storage::Local(&self.window));

        self.context.set_transform(zoom.into(), 0.0, 0.0, zoom.into(), 0.0, 0.0)?;
        self.context.set_image_smoothing_enabled(false);
        let mut image = Image::new(width, height);
        let route = match demo.method() {
            Method::Direct => Some(Route::Direct),
            Method::Atlas if !demo.shows_atlas() => Some(Route::Atlas),
            _ => None,
        };
        if let Some(route) = route {
            self.presenter.set_route(route);
            let drawn = self.presenter.draw(&mut self.renderer, demo.frame(), &self.context);
            drawn.map_err(JsError::from)?;
        } else {
            self.renderer.set_method(demo.method());
            self.renderer.draw(demo.frame(), &mut image.surface()).map_err(JsError::from)?;
        }
        demo.record_frame_time(between(start, now()));
        demo.draw_hud(&mut self.renderer, &mut image.surface(), hud_scale);
        self.lay_over(&image)
    }

    fn lay_over(&self, image: &Image) -> Result<(), JsValue> {
        let (canvas, rgba) = (self.overlay.canvas(), image.to_rgba());
        if [canvas.width(), canvas.height()] != [image.width(), image.height()] {
            canvas.set_width(image.width());
            canvas.set_height(image.height());
        }
        let pixels = ImageData::new_with_u8_clamped_array(Clamped(&rgba), image.width())?;
        self.overlay.put_image_data(&pixels, Default::default(), Default::default())?;
        self.context.draw_image_with_offscreen_canvas(&canvas, 0.0, 0.0)
    }
}
