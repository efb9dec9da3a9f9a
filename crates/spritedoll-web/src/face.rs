//! A face with no sprite, for single pictures.

use spritedoll_scene::Face;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js::duration;
use crate::{RawPack, RawPose};

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawFace(Face);

#[wasm_bindgen]
impl RawFace {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self(Face::new(seed))
    }

    /// Empty for none.
    pub fn expression(&self) -> String {
        self.0.expression().map_or("", |name| name.as_str()).into()
    }

    pub fn set_expression(&mut self, expression: &str) {
        self.0.set_expression(expression);
    }

    pub fn is_talking(&self) -> bool {
        self.0.is_talking()
    }

    pub fn set_talking(&mut self, talking: bool) {
        self.0.set_talking(talking);
    }

    pub fn advance(&mut self, ms: f64) -> Result<()> {
        self.0.advance(duration(ms)?);
        Ok(())
    }

    pub fn quiet_time(&self, pack: &RawPack) -> f64 {
        self.0.quiet_time(&pack.pack).as_secs_f64() * 1000.0
    }

    pub fn put_on(&self, pack: &RawPack, pose: &mut RawPose) -> Result<()> {
        self.0.check(&pack.pack)?;
        pose.0 = self.0.on(&pack.pack, pose.0.clone());
        Ok(())
    }
}
