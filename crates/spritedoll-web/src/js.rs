//! Values on their way to and from JavaScript. Objects are built directly, which is smaller than
//! going through JSON.

use std::fmt::Display;
use std::time::Duration;

use js_sys::{Array, Object, Reflect, Uint8ClampedArray};
use serde_json::Value;
use spritedoll_kernels::Image;
use spritedoll_model::{Color, Dye, Effects, Name, Outline, Rect, View};
use spritedoll_resolve::Socket;
use wasm_bindgen::prelude::*;

pub(crate) type Result<T = JsValue> = std::result::Result<T, Failure>;

/// Thrown as an `Error` with the library's message.
#[derive(Debug)]
pub struct Failure(JsValue);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(JsError::new(&error.to_string()).into())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Has a panic write its message to the console, before the trap that would hide it. The
/// run-time has no such messages, to be small.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = console)]
        fn error(message: &str);
    }
    if cfg!(feature = "tools") {
        std::panic::set_hook(Box::new(|panic| error(&format!("spritedoll {panic}"))));
    }
}

pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

macro_rules! to_js {
    ($($kind:ty => |$value:ident| $body:expr;)*) => {$(
        impl ToJs for $kind {
            fn to_js(&self) -> JsValue {
                let $value = self;
                $body.into()
            }
        }
    )*};
}

macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::js::from_entries(&[$((stringify!($key), &$value)),*])
    };
}
pub(crate) use object;

to_js! {
    JsValue => |value| value.clone();
    bool => |value| *value;
    u16 => |value| *value;
    u32 => |value| *value;
    i32 => |value| *value;
    f32 => |value| *value;
    f64 => |value| *value;
    str => |text| text;
    String => |text| text.as_str();
    Name => |name| name.as_str();
    Color => |color| color.to_string();
    Duration => |time| time.as_secs_f64() * 1000.0;
    Rect => |rect| object! { x: rect.x, y: rect.y, width: rect.width, height: rect.height };
    Dye => |dye| match dye {
        Dye::Index(index) => index.to_js(),
        named => named.to_string().to_js(),
    };
    serde_json::Map<String, Value> => |table| {
        let entries = table.iter().map(|(key, value)| list([key.to_js(), value.to_js()]));
        Object::from_entries(&list(entries)).unwrap_or_default()
    };
    Value => |value| match value {
        Value::Null => JsValue::NULL,
        Value::Bool(value) => value.to_js(),
        Value::Number(number) => number.as_f64().to_js(),
        Value::String(text) => text.to_js(),
        Value::Array(values) => list(values),
        Value::Object(table) => table.to_js(),
    };
    Socket => |socket| object! {
        x: socket.position[0], y: socket.position[1], width: socket.size[0], height: socket.size[1],
        flipX: socket.flip[0], flipY: socket.flip[1],
    };
    View => |view| object! {
        x: view.origin()[0], y: view.origin()[1], zoom: view.zoom(),
        width: view.size()[0], height: view.size()[1],
    };
}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn to_js(&self) -> JsValue {
        (**self).to_js()
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::UNDEFINED, T::to_js)
    }
}

#[inline(never)]
pub(crate) fn from_entries(entries: &[(&str, &dyn ToJs)]) -> JsValue {
    let object = JsValue::from(Object::new());
    for (key, value) in entries {
        _ = Reflect::set(&object, &key.to_js(), &value.to_js());
    }
    object
}

pub(crate) fn list(items: impl IntoIterator<Item: ToJs>) -> JsValue {
    let array = Array::new();
    for item in items {
        array.push(&item.to_js());
    }
    array.into()
}

pub(crate) fn picture(image: &Image, [x, y]: [i32; 2]) -> JsValue {
    let data = JsValue::from(Uint8ClampedArray::from(&image.to_rgba()[..]));
    object! { x: x, y: y, width: image.width(), height: image.height(), data: data }
}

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
