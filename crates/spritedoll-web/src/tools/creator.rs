//! A character creator's controls.

use spritedoll_binding::creator;
use spritedoll_model::Name;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js;
use crate::to_js::{ToJs, list};
use crate::{RawCharacter, RawPack};

#[wasm_bindgen]
impl RawCharacter {
    pub fn swap_in(&self, pack: &RawPack, item: &str) -> Result {
        Ok(list(creator::swap_in(&pack.pack, &mut self.0.borrow_mut(), item)?))
    }

    pub fn dye_worn(&self, pack: &RawPack, item: &str, channel: &str, dye: &JsValue) -> Result<()> {
        Ok(creator::dye(&pack.pack, &mut self.0.borrow_mut(), item, channel, from_js::dye(dye)?)?)
    }

    pub fn change_trait(&self, pack: &RawPack, name: &str, value: &str) -> Result {
        Ok(list(creator::set_trait(&pack.pack, &mut self.0.borrow_mut(), name, value)?))
    }

    pub fn faction(&self, pack: &RawPack) -> JsValue {
        creator::faction_of(&pack.pack, &self.0.borrow()).to_js()
    }

    pub fn reroll(&self, pack: &RawPack, kept: Vec<String>, seed: u64) -> Result<RawCharacter> {
        let kept = Vec::from_iter(kept.into_iter().map(Name::from));
        Ok(creator::reroll(&pack.pack, &self.0.borrow(), &kept, seed)?.into())
    }

    pub fn start_from(
        &self,
        pack: &RawPack,
        template: Option<String>,
        kept: Vec<String>,
        seed: u64,
    ) -> Result<RawCharacter> {
        let kept = Vec::from_iter(kept.into_iter().map(Name::from));
        Ok(creator::start_from(&pack.pack, template.as_deref(), &self.0.borrow(), &kept, seed)?
            .into())
    }
}
