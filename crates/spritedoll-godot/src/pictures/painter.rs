//! Paints what has changed, once, just before Godot draws a frame.

use godot::classes::RenderingServer;
use godot::prelude::*;

use super::atlas;
use crate::{Service, report};

static PAINTER: Service = Service::new();

pub(super) fn start() {
    PAINTER.start(|| {
        let painter = DollPainter::new_alloc();
        RenderingServer::singleton().connect("frame_pre_draw", &painter.callable("paint"));
        painter.upcast()
    });
}

pub(super) fn stop() {
    PAINTER.stop();
}

#[derive(GodotClass)]
#[class(base = Object, tool, internal, init)]
struct DollPainter {
    base: Base<Object>,
}

#[godot_api]
impl DollPainter {
    #[func]
    fn paint(&mut self) {
        let errors = atlas().paint();
        errors.into_iter().for_each(report::error_once);
        if atlas().is_wasteful() {
            // It is too late in this frame for nodes to be drawn again.
            self.base_mut().call_deferred("repack", &[]);
        }
    }

    #[func]
    fn repack(&self) {
        atlas().repack();
    }
}
