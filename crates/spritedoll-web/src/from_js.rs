//! Arguments on their way from JavaScript.

use std::time::Duration;

use spritedoll_model::{Color, Dye, Outline, Rect, View};
use wasm_bindgen::JsValue;

use crate::error::Result;

pub(crate) fn dye(value: &JsValue) -> Result<Dye> {
    match (value.as_string(), value.as_f64()) {
        (Some(name), _) => Ok(name.as_str().into()),
        (_, Some(index)) if f64::from(index as u32) == index => Ok((index as u32).into()),
        _ => Err("a dye is the name of a palette's entry, or its index from 0".into()),
    }
}

pub(crate) fn color(text: Option<String>) -> Result<Option<Color>> {
    Ok(text.map(|text| text.parse()).transpose()?)
}

pub(crate) fn outline(text: Option<String>, diagonals: bool) -> Result<Option<Outline>> {
    Ok(color(text)?.map(|color| Outline::new(color).with_diagonals(diagonals)))
}

/// From x, y, width and height, or from nothing.
pub(crate) fn rect(sides: &[i32]) -> Result<Option<Rect>> {
    let &[x, y, width, height] = sides else { return Ok(None) };
    match width.min(height) >= 0 {
        true => Ok(Some(Rect::new(x, y, width as u32, height as u32))),
        false => {
            Err(format!("a size of {width}x{height} is not possible; give sides from 0").into())
        }
    }
}

/// A time in milliseconds.
pub(crate) fn duration(ms: f64) -> Result<Duration> {
    match ms >= 0.0 && ms.is_finite() {
        true => Ok(Duration::from_nanos((ms * 1e6).round() as u64)),
        false => Err("a time must be a finite number of milliseconds, from 0".into()),
    }
}

/// From x, y, width and height.
pub(crate) fn view(sides: &[i32], zoom: f32) -> Result<View> {
    let Rect { x, y, width, height } = rect(sides)?.unwrap_or_default();
    Ok(View::new(width, height).with_origin([x, y]).with_zoom(zoom))
}
