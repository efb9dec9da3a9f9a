use winit::event::WindowEvent;
use winit::keyboard::PhysicalKey;

use crate::{Control, Device, Input};

impl<A: Clone + Ord> Input<A> {
    /// Takes keys and focus from one of winit's events, and ignores the rest.
    pub fn handle_window_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Focused(focused) => self.set_focused(*focused),
            // Some platforms invent presses for keys that are down when the focus arrives,
            // such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = Control::from_key_code(code)
                {
                    self.set_value(Device::Keyboard, key, f32::from(event.state.is_pressed()));
                }
            }
            _ => {}
        }
    }
}
