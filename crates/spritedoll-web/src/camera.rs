use spritedoll_scene::Camera;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::{duration, rect};
use crate::to_js::{ToJs, object};

/// Follows the local players.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawCamera(Camera);

#[wasm_bindgen]
impl RawCamera {
    /// What is left out keeps the library's default.
    #[wasm_bindgen(constructor)]
    pub fn new(still_zone: &[f32], margin: Option<f32>, speed: Option<f32>) -> Self {
        let mut camera = Camera::new(0, 0);
        if let &[width, height] = still_zone {
            camera = camera.with_still_zone(width, height);
        }
        camera = margin.into_iter().fold(camera, Camera::with_margin);
        Self(speed.into_iter().fold(camera, Camera::with_speed))
    }

    /// Sets the screen, and the x, y, width and height of the world if it has bounds.
    pub fn frame(&mut self, width: u32, height: u32, zoom: f32, bounds: &[i32]) -> Result<()> {
        self.0.set_size(width, height);
        self.0.set_zoom(zoom);
        self.0.set_bounds(rect(bounds)?);
        Ok(())
    }

    pub fn jump_to(&mut self, x: f32, y: f32) {
        self.0.jump_to([x, y]);
    }

    /// Follows players, given as x and y in turn.
    pub fn follow(&mut self, players: &[f32], ms: f64) -> Result<()> {
        self.0.follow(players.as_chunks::<2>().0.iter().copied(), duration(ms)?);
        Ok(())
    }

    pub fn leash(&self, x: f32, y: f32) -> JsValue {
        let [x, y] = self.0.leash([x, y]).into();
        object! { x: x, y: y }
    }

    pub fn view(&self) -> JsValue {
        self.0.view().to_js()
    }
}
