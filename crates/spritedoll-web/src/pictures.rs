//! Single pictures of a character. Each is `undefined` while its art is still on its way.

use spritedoll_model::internal::split_ground;
use spritedoll_model::{Effects, Figure, Layer, Rect};
use spritedoll_render::PictureError;
use spritedoll_render::internal::image_with_ground;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::from_js;
use crate::to_js::{ToJs, picture};
use crate::{RawCharacter, RawEffects, RawPack, RawPose};

type Made = std::result::Result<JsValue, PictureError>;

pub(crate) fn unless_pending(made: Made) -> Result {
    match made {
        Err(PictureError::Pending) => Ok(JsValue::UNDEFINED),
        made => Ok(made?),
    }
}

/// The part within `rect`, by default all that is drawn. What lies on the ground takes no effects.
pub(crate) fn flatten(
    pack: &RawPack,
    layers: &[Layer],
    effects: &Effects,
    rect: Option<Rect>,
) -> Made {
    let mut renderer = pack.renderer.borrow_mut();
    let renderer = renderer.get();
    let figure = Figure::new(&pack.pack, layers, effects);
    let (image, rect) = image_with_ground(renderer, &figure, rect)?;
    Ok(picture(&image, [rect.x, rect.y]))
}

#[wasm_bindgen]
impl RawCharacter {
    /// A pose, within the x, y, width and height given, or else trimmed. It takes the mount over.
    pub fn image(
        &self,
        pack: &RawPack,
        mount: Option<RawCharacter>,
        pose: &RawPose,
        effects: &RawEffects,
        rect: &[i32],
        has_shadow: bool,
    ) -> Result {
        let mut layers = self.with_doll(pack, mount, |doll| doll.layers(&pose.0));
        let first = if has_shadow { 0 } else { split_ground(&mut layers) };
        unless_pending(flatten(pack, &layers[first..], &effects.0, from_js::rect(rect)?))
    }

    /// `room` is a width and a height to fit, or empty.
    pub fn portrait(&self, pack: &RawPack, pose: &RawPose, room: &[u32]) -> Result {
        let (mut renderer, room) = (pack.renderer.borrow_mut(), room.try_into().ok());
        let image = renderer.get().portrait_in(&pack.pack, &self.0.borrow(), &pose.0, room);
        unless_pending(image.map(|image| picture(&image, [0, 0])))
    }

    pub fn icon(&self, pack: &RawPack, item: &str) -> Result {
        let image = pack.renderer.borrow_mut().get().icon(&pack.pack, &self.0.borrow(), item);
        unless_pending(image.map(|image| picture(&image, [0, 0])))
    }

    pub fn cell(&self, pack: &RawPack, action: &str) -> Result {
        Ok(self.with_doll(pack, None, |doll| doll.cell(action))?.to_js())
    }
}
