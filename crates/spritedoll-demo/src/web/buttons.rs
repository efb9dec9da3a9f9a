//! The page's buttons, which stand in for the first player's keys on a touch screen.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_demo::Demo;
use spritedoll_input::{Control, Device, Player};
use wasm_bindgen::prelude::*;
use web_sys::{Document, PointerEvent, Window};

struct Buttons {
    document: Document,
    /// For each pointer that went down on a button, the key that it holds now.
    held: HashMap<i32, Option<Control>>,
    has_been_touched: bool,
}

pub(crate) fn listen(window: &Window, demo: &Rc<RefCell<Demo>>) -> Result<(), JsValue> {
    let document = window.document().ok_or("there is no document")?;
    let mut buttons = Buttons { document, held: HashMap::new(), has_been_touched: false };
    let demo = demo.clone();
    let listener = Closure::<dyn FnMut(PointerEvent)>::new(move |event| {
        buttons.handle(&event, &mut demo.borrow_mut());
    });
    let listener = listener.into_js_value();
    ["pointerdown", "pointermove", "pointerup", "pointercancel"].iter().try_for_each(|name| {
        window.add_event_listener_with_callback(name, listener.unchecked_ref())
    })
}

impl Buttons {
    fn handle(&mut self, event: &PointerEvent, demo: &mut Demo) {
        let pointer = event.pointer_id();
        let before = self.held.remove(&pointer);
        let now = match (event.type_().as_str(), before) {
            ("pointerdown", _) => self.key_under(event, "[data-key]").map(Some),
            // A thumb may slide onto an arrow, but not onto Load by accident.
            ("pointermove", Some(held)) => {
                let stayed = self.key_under(event, "[data-key]").filter(|&key| Some(key) == held);
                Some(stayed.or_else(|| self.key_under(event, ".arrows [data-key]")))
            }
            _ => None,
        };
        self.held.extend(now.map(|key| (pointer, key)));
        if before.flatten() == now.flatten() {
            return;
        }
        let input = demo.input();
        before.flatten().into_iter().for_each(|key| input.release(Device::Keyboard, key));
        now.flatten().into_iter().for_each(|key| input.press(Device::Keyboard, key));
        // The buttons move only the first player. Enter brings the second back.
        if event.pointer_type() != "mouse" && !std::mem::replace(&mut self.has_been_touched, true) {
            demo.dismiss_if_unplayed(Player::Two);
        }
    }

    /// A touch's events all go to where it began, so the button is found by position.
    fn key_under(&self, event: &PointerEvent, selector: &str) -> Option<Control> {
        let under =
            self.document.element_from_point(event.client_x() as f32, event.client_y() as f32)?;
        under.closest(selector).ok()??.get_attribute("data-key")?.parse().ok()
    }
}
