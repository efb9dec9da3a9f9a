//! Advances every doll that is playing, at the start of each of Godot's frames.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::SceneTree;
use godot::prelude::*;
use slab::Slab;

use super::act::{SharedAct, Signals};
use crate::service::Service;

/// Most dolls stay on their frame, and that is found without leaving this list.
static PLAYING: Mutex<Slab<Entry>> = Mutex::new(Slab::new());
static TICKER: Service = Service::new();

fn playing() -> MutexGuard<'static, Slab<Entry>> {
    PLAYING.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Entry {
    node: InstanceId,
    act: SharedAct,
    speed: f64,
    /// The seconds that the act has yet to be given, and how many it can go without.
    owed: f64,
    quiet: f64,
}

/// A doll's place among those that are advanced.
pub(super) struct Ticket(usize);

impl Ticket {
    pub(super) fn new(node: InstanceId, act: SharedAct, speed: f64) -> Self {
        Self(playing().insert(Entry { node, act, speed, owed: 0.0, quiet: 0.0 }))
    }

    /// Gives up the place, and returns the seconds that the doll is owed. Nothing happens in those.
    pub(super) fn hand_in(self) -> f64 {
        playing().try_remove(self.0).map_or(0.0, |entry| entry.owed)
    }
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
        for (_, entry) in playing().iter_mut() {
            entry.owed += seconds * entry.speed;
            if (0.0..entry.quiet).contains(&entry.owed) {
                continue;
            }
            let mut act = entry.act.lock();
            let passed = act.advance(std::mem::take(&mut entry.owed));
            let mut news = act.repose();
            (news.passed, entry.quiet) = (passed, act.playhead.quiet_time());
            if !act.is_moving() {
                (entry.speed, entry.quiet) = (0.0, f64::INFINITY);
            }
            all_news.extend((!news.is_empty()).then_some((entry.node, news)));
        }
        // Only now, since those who listen may do anything to any doll.
        for (node, news) in all_news {
            if let Ok(mut node) = Gd::try_from_instance_id(node) {
                news.tell(&mut node, &self.signals);
            }
        }
    }
}
