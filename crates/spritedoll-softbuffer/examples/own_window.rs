//! Draws in a window that the program opens and drives itself.

use std::rc::Rc;

use spritedoll_softbuffer::Presenter;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App(Option<Presenter<Rc<Window>>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = event_loop.create_window(Window::default_attributes()).expect("a window");
        self.0 = Some(Presenter::new(Rc::new(window)).expect("a surface"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Some(presenter)) => {
                let size = presenter.window().inner_size();
                let drawn = presenter.present(size, 4, |surface| {
                    for y in 0..surface.height() {
                        surface.fill_rows(y..y + 1, 0x20_4000 + y % 256);
                    }
                });
                drawn.expect("a frame");
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut App(None))
}
