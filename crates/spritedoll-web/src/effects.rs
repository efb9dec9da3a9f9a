use spritedoll_model::{Color, Effects};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::{color, outline};

/// Effects whose colours have been read.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEffects(pub(crate) Effects);

#[wasm_bindgen]
impl RawEffects {
    /// Amounts run from 0 to 1.
    #[wasm_bindgen(constructor)]
    pub fn new(
        line: Option<String>,
        diagonals: bool,
        tint: Option<String>,
        silhouette: Option<String>,
        flash: Option<String>,
        flash_amount: f32,
        opacity: f32,
    ) -> Result<RawEffects> {
        let byte = |amount: f32| (amount * 255.0).round() as u8;
        let effects = Effects::NONE
            .with_outline(outline(line, diagonals)?)
            .with_tint(color(tint)?.unwrap_or(Color::WHITE))
            .with_silhouette(color(silhouette)?)
            .with_opacity(byte(opacity));
        Ok(Self(color(flash)?.map_or(effects, |to| effects.with_flash(to, byte(flash_amount)))))
    }
}
