//! Advances every doll that is playing, at the start of each of Godot's frames.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::SceneTree;
use godot::prelude::*;
use slab::Slab;

use super::act::{News, SharedAct, Signals};
use crate::service::Service;

/// How many dolls ahead memory is fetched.
const AHEAD: usize = 3;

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
        let ticker = Gd::from_object(DollTicker {
            tree: tree.clone(),
            signals: Signals::default(),
            nodes: Vec::new(),
        });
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
    /// The node last seen at each place of the list, since finding one by its id is slow.
    nodes: Vec<Option<Gd<Node2D>>>,
}

#[godot_api]
impl DollTicker {
    #[func]
    fn tick(&mut self) {
        let seconds = self.tree.get_root().map_or(0.0, |root| root.get_process_delta_time());
        // All are advanced before any is told of, since those who listen may do anything to any doll.
        for (key, id, news) in advance_all(seconds) {
            self.nodes.resize(self.nodes.len().max(key + 1), None);
            let known = &mut self.nodes[key];
            if known.as_ref().is_none_or(|node| node.instance_id_unchecked() != id) {
                *known = Gd::try_from_instance_id(id).ok();
            }
            if let Some(node) = known {
                news.tell(node, &self.signals);
            }
        }
    }
}

fn advance_all(seconds: f64) -> Vec<(usize, InstanceId, News)> {
    let mut playing = playing();
    let due = playing.iter_mut().filter_map(|(key, entry)| {
        entry.owed += seconds * entry.speed;
        (!(0.0..entry.quiet).contains(&entry.owed)).then_some((key, entry))
    });
    let mut due = Vec::from_iter(due);
    let mut all_news = Vec::with_capacity(due.len());
    for at in 0..due.len() {
        due.get(at + AHEAD).inspect(|(_, later)| later.act.prefetch());
        let (key, entry) = &mut due[at];
        let mut act = entry.act.lock();
        let passed = act.advance(std::mem::take(&mut entry.owed));
        let mut news = act.repose();
        (news.passed, entry.quiet) = (passed, act.playhead.quiet_time());
        if !act.is_moving() {
            (entry.speed, entry.quiet) = (0.0, f64::INFINITY);
        }
        all_news.extend((!news.is_empty()).then_some((*key, entry.node, news)));
    }
    all_news
}
