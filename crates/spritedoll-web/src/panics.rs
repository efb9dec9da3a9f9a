use wasm_bindgen::prelude::*;

/// Has a panic write its message to the console, before the trap that would hide it.
#[wasm_bindgen(start)]
pub fn report_panics() {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = console)]
        fn error(message: &str);
    }
    std::panic::set_hook(Box::new(|panic| error(&format!("spritedoll {panic}"))));
}
