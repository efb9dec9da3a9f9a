//! Draws a scene: on a canvas, or as passes for another renderer.

use js_sys::{Array, Int32Array, Uint8ClampedArray};
use spritedoll_atlas::AtlasOptions;
use spritedoll_canvas::{Presenter, Route};
use spritedoll_model::{Frame, LightMap};
use spritedoll_render::{Pass, PassOptions, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::error::Result;
use crate::from_js;
use crate::retries::Retrying;
use crate::to_js::{list, object};
use crate::{RawPack, RawScene};

#[wasm_bindgen]
pub fn fit(canvas: &HtmlCanvasElement) {
    spritedoll_canvas::fit(canvas);
}

/// A renderer, with the frame that it last pulled.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawRenderer {
    renderer: Retrying,
    presenter: Presenter,
    options: PassOptions,
    frame: Frame,
    /// Whether the atlas's pixels are with the presenter, rather than with the game.
    is_presenting: bool,
}

fn clamped(rgba: &[u8]) -> JsValue {
    Uint8ClampedArray::from(rgba).into()
}

/// Each draw is 12 numbers, which `passes.ts` names.
fn describe(pass: &Pass, scene: &RawScene) -> JsValue {
    let mut draws = Vec::with_capacity(pass.draws().len() * 12);
    for draw in pass.draws() {
        draws.extend([scene.0.number(draw.id()).unwrap_or(0) as i32, draw.page() as i32]);
        for rect in [draw.source(), pass.on_screen(draw)] {
            draws.extend([rect.x, rect.y, rect.width as i32, rect.height as i32]);
        }
        draws.extend([i32::from(draw.opacity()), draw.is_ground().into()]);
    }
    object! {
        pageCount: pass.page_count() as u32,
        pageSize: pass.page_size(),
        patches: list(pass.patches().map(|patch| object! {
            page: patch.page as u32,
            x: patch.rect.x, y: patch.rect.y, width: patch.rect.width, height: patch.rect.height,
            data: clamped(patch.rgba),
            normals: patch.map(LightMap::Normal).map(clamped),
            emission: patch.map(LightMap::Emission).map(clamped),
        })),
        draws: JsValue::from(Int32Array::from(&draws[..])),
    }
}

#[wasm_bindgen]
impl RawRenderer {
    #[wasm_bindgen(constructor)]
    pub fn new(page_size: u32, budget: f64, whole_figures: bool, is_direct: Option<bool>) -> Self {
        let route =
            is_direct.map_or(Route::Auto, |it| if it { Route::Direct } else { Route::Atlas });
        let atlas = AtlasOptions::new().with_page_size(page_size).with_budget(budget as u64);
        let options = PassOptions::new().with_whole_figures(whole_figures);
        let renderer = Retrying::new(Renderer::new().with_atlas(atlas));
        let presenter = Presenter::new().with_options(options).with_route(route);
        Self { renderer, presenter, options, frame: Frame::new(), is_presenting: false }
    }

    /// Refills the frame for a view of this x, y, width and height.
    pub fn pull(
        &mut self,
        scene: &mut RawScene,
        pack: &RawPack,
        view: &[i32],
        zoom: f32,
        background: Option<String>,
    ) -> Result<()> {
        scene.pull(pack, from_js::view(view, zoom)?, background, &mut self.frame)
    }

    pub fn draw(&mut self, context: &CanvasRenderingContext2d) -> Result<()> {
        if !std::mem::replace(&mut self.is_presenting, true) {
            self.presenter.reset();
        }
        Ok(self.presenter.draw(self.renderer.get(), &self.frame, context)?)
    }

    /// Adds the frame's passes to a list, all of them even if it then throws.
    pub fn passes(
        &mut self,
        scene: &RawScene,
        single_pass: bool,
        maps: bool,
        passes: &Array,
    ) -> Result<()> {
        if std::mem::take(&mut self.is_presenting) {
            self.renderer.get().clear_atlas();
        }
        let options = self.options.with_single_pass(single_pass).with_maps(maps);
        Ok(self.renderer.get().passes(&self.frame, options, |pass| {
            passes.push(&describe(pass, scene));
        })?)
    }

    pub fn pick(&mut self, scene: &RawScene, x: i32, y: i32) -> Option<u32> {
        scene.0.number(self.renderer.get().pick(&self.frame, [x, y])?)
    }

    pub fn clear_atlas(&mut self) {
        self.renderer.get().clear_atlas();
    }

    pub fn stats(&mut self) -> JsValue {
        let stats = self.renderer.get().atlas_stats();
        object! {
            hits: stats.hits as f64, misses: stats.misses as f64, evictions: stats.evictions as f64,
            entries: stats.entries as f64, bytes: stats.bytes as f64,
            bytesOverBudget: stats.bytes_over_budget as f64,
        }
    }
}
