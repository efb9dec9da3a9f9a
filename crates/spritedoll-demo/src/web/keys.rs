//! The keyboard.

use std::cell::RefCell;
use std::rc::Rc;

use spritedoll_demo::{Action, Demo};
use spritedoll_input::{Control, Device, Input};
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, Window};

pub(crate) fn listen(window: &Window, demo: &Rc<RefCell<Demo>>) -> Result<(), JsValue> {
    let names = "keydown keyup focus blur";
    let demo = demo.clone();
    let listener =
        Closure::<dyn Fn(Event)>::new(move |event| handle(&event, demo.borrow_mut().input()));
    let listener = listener.into_js_value();
    let listen = |name| window.add_event_listener_with_callback(name, listener.unchecked_ref());
    names.split(' ').try_for_each(listen)
}

fn handle(event: &Event, input: &mut Input<Action>) {
    let key = event.dyn_ref::<KeyboardEvent>();
    let code = key.map(KeyboardEvent::code).unwrap_or_default();
    // Those are the browser's shortcuts, and macOS sends no release for them.
    let is_shortcut = key.is_some_and(|key| key.ctrl_key() || key.meta_key() || key.alt_key());
    match (event.type_().as_str(), code.parse::<Control>()) {
        (name @ ("focus" | "blur"), _) => input.set_focused(name == "focus"),
        ("keydown", Ok(control)) if !is_shortcut => {
            if code == "Space" || code.starts_with("Arrow") {
                event.prevent_default();
            }
            input.press(Device::Keyboard, control);
        }
        (_, Ok(control)) => input.release(Device::Keyboard, control),
        _ => {}
    }
}
