//! Advances every doll that is playing, at the start of each of Godot's frames.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::SceneTree;
use godot::prelude::*;

use super::act::{SharedAct, Signals};
use crate::service::Service;

static PLAYING: Mutex<Vec<(InstanceId, SharedAct)>> = Mutex::new(Vec::new());
static TICKER: Service = Service::new();

fn playing() -> MutexGuard<'static, Vec<(InstanceId, SharedAct)>> {
    PLAYING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn start(tree: Gd<SceneTree>) {
    TICKER.start(|| {
        let ticker =
            Gd::from_object(DollTicker { tree: tree.clone(), signals: Signals::default() });
        tree.upcast::<Object>().connect("process_frame", &ticker.callable("tick"));
        ticker.upcast()
    });
}

pub(crate) fn stop() {
    TICKER.stop();
    playing().clear();
}

/// Takes a doll on, if it has anything to play. It is let go when it no longer has.
pub(super) fn add(node: InstanceId, act: &SharedAct) {
    let mut own = act.lock();
    if own.should_tick() && !std::mem::replace(&mut own.is_ticking, true) {
        drop(own);
        playing().push((node, act.clone()));
    }
}

#[derive(GodotClass)]
#[class(base = Object, tool, internal, no_init)]
struct DollTicker {
    tree: Gd<SceneTree>,
    signals: Signals,
}

#[godot_api]
impl DollTicker {
    #[func]
    fn tick(&self) {
        let seconds = self.tree.get_root().map_or(0.0, |root| root.get_process_delta_time());
        let mut all_news = Vec::new();
        playing().retain(|(node, act)| {
            let mut act = act.lock();
            act.is_ticking = act.should_tick();
            let news = act.is_ticking.then(|| act.advance(seconds)).flatten();
            all_news.extend(news.filter(|news| !news.is_empty()).map(|news| (*node, news)));
            act.is_ticking
        });
        // Only now, since those who listen may do anything to any doll.
        for (node, news) in all_news {
            if let Ok(mut node) = Gd::try_from_instance_id(node) {
                news.tell(&mut node, &self.signals);
            }
        }
    }
}
