use std::fmt::Display;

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
