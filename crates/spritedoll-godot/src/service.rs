use std::sync::{Mutex, PoisonError};

use godot::prelude::*;

/// One object that listens to Godot on the whole add-on's behalf, until the library is unloaded.
#[derive(Debug, Default)]
pub struct Service(Mutex<Option<InstanceId>>);

impl Service {
    /// One that has not started.
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Makes the object, unless there is one.
    pub fn start(&self, make: impl FnOnce() -> Gd<Object>) {
        let mut own = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        own.get_or_insert_with(|| make().instance_id());
    }

    /// Frees it, which disconnects it.
    pub fn stop(&self) {
        let id = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(Ok(object)) = id.map(Gd::<Object>::try_from_instance_id) {
            object.free();
        }
    }
}
