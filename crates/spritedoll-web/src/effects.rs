use spritedoll_binding::options::EffectOptions;
use spritedoll_model::Effects;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::color;

/// Effects whose colours have been read.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEffects(pub(crate) Effects);

#[wasm_bindgen]
impl RawEffects {
    /// Amounts run from 0 to 1.
    #[wasm_bindgen(constructor)]
    pub fn new(
        outline: Option<String>,
        diagonals: bool,
        tint: Option<String>,
        silhouette: Option<String>,
        flash: Option<String>,
        flash_amount: f64,
        opacity: f64,
    ) -> Result<RawEffects> {
        let (outline, tint) = (color(outline)?, color(tint)?);
        let (silhouette, flash) = (color(silhouette)?, color(flash)?);
        let (flash_amount, opacity) = (Some(flash_amount), Some(opacity));
        let all =
            EffectOptions { outline, diagonals, tint, silhouette, flash, flash_amount, opacity };
        Ok(Self(all.into()))
    }
}
