//! Arguments on their way from JavaScript.

use spritedoll_binding::options::dye_at;
pub(crate) use spritedoll_binding::options::{duration, rect};
use spritedoll_model::{Color, Dye, Rect, View};
use wasm_bindgen::JsValue;

use crate::error::Result;

pub(crate) fn dye(value: &JsValue) -> Result<Dye> {
    let by_index = || dye_at(value.as_f64().unwrap_or(f64::NAN));
    Ok(value.as_string().map_or_else(by_index, |name| Ok(name.as_str().into()))?)
}

pub(crate) fn color(text: Option<String>) -> Result<Option<Color>> {
    Ok(text.map(|text| text.parse()).transpose()?)
}

/// From x, y, width and height.
pub(crate) fn view(sides: &[i32], zoom: f32) -> Result<View> {
    let Rect { x, y, width, height } = rect(sides)?.unwrap_or_default();
    Ok(View::new(width, height).with_origin([x, y]).with_zoom(zoom))
}
