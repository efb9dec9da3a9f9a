//! All of a doll that changes as time passes.
//!
//! It is apart from the node, because each call from Godot into a node takes gdext's locks, which cost
//! several times what a doll's frame does. The ticker reaches it directly.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;
use spritedoll::{Character, Name, Pack, Pose};
use spritedoll_binding::{Doll, Passed, Played, Playhead};

use super::drawing::Drawn;

#[derive(Clone, Default)]
pub(super) struct SharedAct(Arc<Mutex<Act>>);

impl SharedAct {
    /// Starts bringing it into the cache.
    pub(super) fn prefetch(&self) {
        spritedoll_kernels::internal::prefetch(std::slice::from_ref(&*self.0));
    }

    /// Let go of it before anything that can run a script.
    #[inline]
    pub(super) fn lock(&self) -> MutexGuard<'_, Act> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(super) struct Act {
    pub(super) playhead: Playhead,
    pub(super) cast: Option<Cast>,
    pub(super) pose: Option<Pose>,
    /// The action that was last told of.
    told: Name,
    pub(super) drawn: Drawn,
    /// The sockets and boxes that keep to it.
    pub(super) followers: Vec<InstanceId>,
}

/// A copy of what a doll shows.
pub(super) struct Cast {
    pub(super) pack: Pack,
    pub(super) character: Character,
    pub(super) steed: Option<Character>,
    /// A plain animation in place of the character, unless it is empty.
    pub(super) prop: Name,
}

impl Cast {
    pub(super) fn played(&self) -> Played<'_> {
        let Self { pack, character, steed, prop } = self;
        match prop.is_empty() {
            true => Played::Doll(Doll { pack, character, mount: steed.as_ref() }),
            false => Played::Animation(pack, prop),
        }
    }
}

/// What a doll's node has to be told, and to tell.
#[derive(Default)]
pub(super) struct News {
    pub(super) needs_redraw: bool,
    /// The followers, if the pose is new.
    pub(super) followers: Vec<InstanceId>,
    is_new_action: bool,
    is_new_frame: bool,
    pub(super) passed: Vec<Passed>,
}

impl Act {
    /// What it shows, and in which pose.
    pub(super) fn shown(&self) -> Option<(Played<'_>, &Pose)> {
        Some((self.cast.as_ref()?.played(), self.pose.as_ref()?))
    }

    pub(super) fn action(&self) -> &Name {
        let (own, default) = (self.playhead.action(), self.cast.as_ref());
        default.and_then(|it| it.pack.default_action()).filter(|_| own.is_empty()).unwrap_or(own)
    }

    pub(super) fn frame_count(&self) -> u16 {
        let clip = self.shown().and_then(|(played, pose)| pose.clip(played.pack()));
        clip.map_or(0, |clip| clip.frame_count())
    }

    pub(super) fn is_moving(&self) -> bool {
        self.playhead.is_moving() && self.cast.is_some()
    }

    pub(super) fn advance(&mut self, seconds: f64) -> Vec<Passed> {
        let mut passed = Vec::new();
        if let Some(cast) = &self.cast {
            self.playhead.advance(cast.played(), seconds, &mut passed);
        }
        passed
    }

    /// Takes up the playhead's pose.
    pub(super) fn repose(&mut self) -> News {
        let pose = self.cast.as_ref().and_then(|cast| self.playhead.pose(cast.played()));
        let is_new_action = *self.action() != self.told;
        if is_new_action {
            self.told = self.action().clone();
        }
        if pose == self.pose {
            return News { is_new_action, ..News::default() };
        }
        let old = std::mem::replace(&mut self.pose, pose);
        let [before, now] = [&old, &self.pose].map(|it| it.as_ref().map_or(0, Pose::frame));
        let is_same_row = old.map(|old| old.with_frame(now)) == self.pose;
        let needs_redraw = match self.cast.as_ref().zip(self.pose.as_ref()) {
            Some((cast, pose)) => self.drawn.show(cast.played(), pose, is_same_row),
            None => self.drawn.outdate(),
        };
        News {
            needs_redraw,
            followers: self.followers.clone(),
            is_new_action,
            is_new_frame: before != now,
            passed: Vec::new(),
        }
    }
}

/// The names of the signals that a crowd sends on every frame, which take time to look up.
pub(super) struct Signals {
    frame_changed: StringName,
    event_fired: StringName,
}

impl Default for Signals {
    fn default() -> Self {
        Self { frame_changed: "frame_changed".into(), event_fired: "event_fired".into() }
    }
}

impl News {
    pub(super) fn is_empty(&self) -> bool {
        let is_new = self.needs_redraw || self.is_new_frame || self.is_new_action;
        !is_new && self.followers.is_empty() && self.passed.is_empty()
    }

    /// The followers come first, so that whoever hears of an event finds the boxes in place.
    pub(super) fn tell(self, node: &mut Gd<Node2D>, signals: &Signals) {
        if self.needs_redraw && node.is_instance_valid() {
            node.queue_redraw();
        }
        let mut emit = |signal: &StringName, name: Option<&Name>| {
            // Whoever heard the last one may have freed it.
            if node.is_instance_valid() {
                let name = name.map(|name| crate::convert::string_name(name).to_variant());
                node.emit_signal(signal, name.as_slice());
            }
        };
        for mut follower in self.followers.into_iter().flat_map(Gd::<Object>::try_from_instance_id)
        {
            follower.call("_follow", &[]);
        }
        if self.is_new_action {
            emit(&"action_changed".into(), None);
        }
        if self.is_new_frame {
            emit(&signals.frame_changed, None);
        }
        for passed in &self.passed {
            match passed {
                Passed::Event(event) => emit(&signals.event_fired, Some(event)),
                Passed::End(action) => emit(&"action_finished".into(), Some(action)),
            }
        }
    }
}
