//! What editors and servers ask for, beyond the run-time's budget.

use spritedoll_kernels::Image;
use spritedoll_model::def::Paint;
use spritedoll_model::{Color, Effects, Layer};
use spritedoll_resolve::Verdict;
use wasm_bindgen::prelude::*;

use crate::js::{Result, dye, list, object, picture};
use crate::pictures::{flatten, unless_pending};
use crate::{RawCharacter, RawPack, RawPose, RawRenderer};

#[wasm_bindgen]
impl RawCharacter {
    /// Reads the compact form.
    pub fn decode(pack: &RawPack, bytes: &[u8]) -> Result<RawCharacter> {
        Ok(spritedoll_save::decode(&pack.pack, bytes)?.into())
    }

    /// Writes the compact form.
    pub fn encode(&self, pack: &RawPack) -> Vec<u8> {
        spritedoll_save::encode(&pack.pack, &self.0.borrow())
    }

    /// Why each layer is drawn or not.
    pub fn explain(&self, pack: &RawPack, pose: &RawPose) -> JsValue {
        list(self.0.borrow().explain(&pack.pack, &pose.0).iter().map(|it| {
            let drawn = matches!(it.verdict, Verdict::Drawn { .. });
            object! { item: it.item, slot: it.slot, layer: it.layer, drawn: drawn, text: it.to_string() }
        }))
    }

    /// Each drawn layer of a pose by itself, with its masks applied, back to front.
    pub fn layers(&self, pack: &RawPack, pose: &RawPose) -> Result {
        let masks =
            Vec::from_iter(self.layers_in(pack, &pose.0).iter().copied().filter(Layer::is_mask));
        let mut all = Vec::new();
        for it in self.0.borrow().explain(&pack.pack, &pose.0) {
            let Verdict::Drawn { layer, .. } = it.verdict else { continue };
            if !layer.is_mask() {
                match flatten(pack, &[&[*layer], &masks[..]].concat(), &Effects::NONE, None) {
                    Ok(picture) => all.push(
                        object! { item: it.item, slot: it.slot, layer: it.layer, picture: picture },
                    ),
                    failed => return unless_pending(failed),
                }
            }
        }
        Ok(list(all))
    }
}

#[wasm_bindgen]
impl RawPack {
    /// A pack in which one palette entry has other colours.
    #[wasm_bindgen(js_name = withPaint)]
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
impl RawRenderer {
    /// Draws the frame on the CPU.
    pub fn image(&mut self) -> Result {
        let [width, height] = self.frame.view().size();
        if u64::from(width) * u64::from(height) > 1 << 26 {
            Err(format!(
                "an image of {width}x{height} is past the limit of 2^26 pixels; ask for less"
            ))?;
        }
        let mut image = Image::new(width, height);
        self.renderer.draw(&self.frame, &mut image.surface())?;
        Ok(picture(&image, self.frame.view().origin()))
    }
}
