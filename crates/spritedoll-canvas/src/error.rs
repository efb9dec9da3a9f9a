use spritedoll_store::ArtError;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys;

/// Why a frame was not drawn whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanvasError {
    /// An image could not be read. All else was drawn.
    #[error(transparent)]
    Art(#[from] ArtError),
    /// The browser would not make an atlas page of this size.
    #[error("the browser gave no {0}x{0} canvas for the atlas; lower its page size or its budget")]
    NoPage(u32),
    /// A call to the browser threw this.
    #[error("the browser refused to draw: {0}")]
    Browser(String),
}

pub(crate) fn thrown(error: JsValue) -> CanvasError {
    CanvasError::Browser(match error.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => error.as_string().unwrap_or_default(),
    })
}

pub(crate) type Result<T = ()> = std::result::Result<T, CanvasError>;
