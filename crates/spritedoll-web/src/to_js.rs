//! Values on their way to JavaScript.

use std::time::Duration;

use js_sys::{Array, Object, Reflect, Uint8ClampedArray};
use serde_json::Value;
use spritedoll_kernels::Image;
use spritedoll_model::{Color, Dye, Name, Rect, View};
use spritedoll_resolve::Socket;
use wasm_bindgen::prelude::*;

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
        $crate::to_js::from_entries(&[$((stringify!($key), &$value)),*])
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
