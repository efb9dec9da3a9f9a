//! What editors and servers ask for, beyond the run-time's budget.

use spritedoll_binding::ExplainedLayer;
use spritedoll_kernels::Image;
use spritedoll_model::def::Paint;
use spritedoll_model::{Color, Effects, Frame};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::{self, dye};
use crate::pictures::{flatten, unless_pending};
use crate::to_js::{ToJs, list, object, picture};
use crate::{RawCharacter, RawPack, RawPose, RawScene};

#[wasm_bindgen]
impl RawCharacter {
    /// Why each layer is drawn or not. It takes the mount over.
    pub fn explain(&self, pack: &RawPack, mount: Option<RawCharacter>, pose: &RawPose) -> JsValue {
        let all = self.with_doll(pack, mount, |doll| doll.explain(&pose.0));
        list(all.iter().map(|layer @ ExplainedLayer { why: it, is_mounts }| {
            object! {
                item: it.item, slot: it.slot, layer: it.layer, isMounts: is_mounts,
                drawn: layer.drawn().is_some(), filled: it.filled_from.is_some(),
                replacedBecauseOf: it.substitute.as_ref().map(|(_, by)| by),
                reason: it.verdict.to_string(), message: it.to_string(),
            }
        }))
    }

    pub fn portrait_crop(&self, pack: &RawPack) -> JsValue {
        self.0.borrow().outfit(&pack.pack).portrait_crop().to_js()
    }

    /// Each drawn layer of a pose by itself, with its masks applied, back to front. It takes the
    /// mount over.
    pub fn layers(&self, pack: &RawPack, mount: Option<RawCharacter>, pose: &RawPose) -> Result {
        let (layers, mut all) =
            (self.with_doll(pack, mount, |doll| doll.layers_apart(&pose.0)), Vec::new());
        for (ExplainedLayer { why: it, is_mounts }, layers) in layers {
            match flatten(pack, &layers, &Effects::NONE, None) {
                Ok(picture) => all.push(object! {
                    item: it.item, slot: it.slot, layer: it.layer, isMounts: is_mounts,
                    picture: picture,
                }),
                failed => return unless_pending(failed),
            }
        }
        Ok(list(all))
    }
}

#[wasm_bindgen]
impl RawPack {
    pub fn portrait_pose(&self) -> JsValue {
        let portrait = &self.pack.def().portrait;
        object! { action: portrait.action, direction: portrait.direction, frame: portrait.frame }
    }

    pub fn with_paint(
        &self,
        palette: &str,
        entry: &JsValue,
        colors: Vec<String>,
        is_ramp: bool,
    ) -> Result<RawPack> {
        let colors: Vec<Color> =
            colors.iter().map(|text| Ok(text.parse()?)).collect::<Result<_>>()?;
        let paint = match colors[..] {
            [color] if !is_ramp => Paint::Color(color),
            _ => Paint::Ramp(colors),
        };
        Ok(Self::of(self.pack.with_paint(palette, dye(entry)?, paint)?, self.bundle.clone()))
    }
}

#[wasm_bindgen]
impl RawScene {
    /// Draws a view of this x, y, width and height on the CPU.
    pub fn image(
        &mut self,
        pack: &RawPack,
        view: &[i32],
        zoom: f32,
        background: Option<String>,
    ) -> Result {
        let (view, mut frame) = (from_js::view(view, zoom)?, Frame::new());
        let [width, height] = view.size();
        if u64::from(width) * u64::from(height) > 1 << 26 {
            let size = format!("an image of {width}x{height}");
            Err(format!("{size} is past the limit of 2^26 pixels; ask for less"))?;
        }
        self.pull(pack, view, background, &mut frame)?;
        let mut image = Image::new(width, height);
        pack.renderer.borrow_mut().get().draw(&frame, &mut image.surface())?;
        Ok(picture(&image, view.origin()))
    }
}
