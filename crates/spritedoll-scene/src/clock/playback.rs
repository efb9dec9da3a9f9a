//! What a clock's time means in a pack: its clip, its frame and its events.

use super::{Clock, Sleep};
use crate::entity::Subject;
use crate::{Event, EventKind};
use spritedoll_model::internal::{ClipExt, PackExt};
use spritedoll_model::{Clip, Pack, UnknownName};

/// How long a clock sleeps at most while its entity can change its clip without a word.
const SHORT_SLEEP: u64 = 100_000_000;

impl Clock {
    /// The clip that it plays now and its frame. Nothing is fired.
    #[inline]
    pub(crate) fn show<'a>(
        &mut self,
        pack: &'a Pack,
        subject: Subject<'_>,
        direction: u16,
    ) -> Option<(&'a Clip, u16)> {
        let at = self.find_clip(pack, subject).or_else(|| default_clip(pack, subject))?;
        let clip = pack.compiled().timing(at as u32, direction)?;
        if !self.playing.clip.as_ref().is_some_and(|last| last.is(clip)) {
            let last = self.playing.clip.replace(clip.clone());
            if turns_matter(pack, clip) && last.is_some_and(|last| last.name() == clip.name()) {
                self.keep_ending(clip);
            }
            self.wake();
        }
        Some((clip, clip.frame_span(self.nanos).0))
    }

    /// Turning to a direction of another length neither skips an action's end nor brings it again.
    fn keep_ending(&mut self, clip: &Clip) {
        let Some(end) = clip.end().map(|end| end.as_nanos() as u64) else { return };
        self.jump_to(if self.playing.finished {
            self.nanos.max(end)
        } else {
            self.nanos.min(end - 1)
        });
    }

    #[inline]
    fn find_clip(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<usize> {
        let compiled = pack.compiled();
        match subject {
            Subject::Animation(name) => {
                self.follow(name);
                let playing = &self.playing.animation.as_ref()?.1;
                Some(pack.def().actions.len() + compiled.animation_names.get(playing)?)
            }
            Subject::Character(character) if compiled.has_plays => {
                let action = self.action_or(pack.default_action());
                let chosen = spritedoll_resolve::internal::chosen_clip(character, pack, action)
                    .map(|clip| clip.index() as usize);
                chosen.or_else(|| compiled.action_names.get(action))
            }
            _ => compiled.action_names.get(&self.playing.action),
        }
    }

    /// Starts an animation afresh when the entity's answer changes.
    fn follow(&mut self, name: &str) {
        match self.playing.animation.as_deref_mut() {
            Some((asked, _)) if *asked == name => {}
            Some((asked, _)) => {
                *asked = name.into();
                self.playing.warned = false;
                self.restart();
            }
            None => self.playing.animation = Some(Box::new((name.into(), name.into()))),
        }
    }

    /// Fires what has happened since `before`, follows clips that lead on, and sleeps again.
    pub(crate) fn catch_up(
        &mut self,
        before: u64,
        pack: &Pack,
        subject: Subject<'_>,
        direction: u16,
        events: &mut Vec<Event>,
    ) {
        if self.paused {
            return self.sleep = Sleep::lasting(u64::MAX);
        }
        let step = self.nanos - before;
        let mut from = before.saturating_add(self.playing.started.into());
        if self.find_clip(pack, subject).is_none() {
            self.warn(pack, subject, events);
        }
        if !self.playing.started {
            // If the entity has just changed its animation, the new one starts with this update.
            from = 0;
            self.jump_to(self.nanos.max(step));
        }
        self.playing.started = true;
        let mut cycle = CycleDetector::default();
        loop {
            let Some((clip, frame)) = self.show(pack, subject, direction) else {
                return self.sleep = Sleep::lasting(SHORT_SLEEP);
            };
            fire(clip, from, self.nanos, events);
            let end = clip.end().map(|end| end.as_nanos() as u64).filter(|&end| end <= self.nanos);
            if !self.playing.finished && end.is_some_and(|end| end >= from) {
                events.push(event(clip, EventKind::Finished, frame, 1));
            }
            self.playing.finished = end.is_some();
            let Some((end, next)) = end.zip(clip.then()) else {
                let mut quiet =
                    if turns_matter(pack, clip) { 0 } else { self.time_to_next_event(clip) };
                if may_change(pack, subject) {
                    // It is checked at every frame of art.
                    quiet = quiet
                        .min(clip.frame_span(self.nanos).1.saturating_sub(self.nanos))
                        .min(SHORT_SLEEP);
                }
                return self.sleep = Sleep::lasting(quiet);
            };
            match (subject, self.playing.animation.as_deref_mut()) {
                (Subject::Animation(_), Some((_, playing))) => *playing = next.clone(),
                _ => self.playing.action = next.clone(),
            }
            from = from.saturating_sub(end);
            self.jump_to(cycle.skip_whole_cycles(clip.index(), self.nanos - end, events));
            self.playing.finished = false;
        }
    }

    /// Once it has caught up in the map's pack: notes if it is in a loop, where only events happen.
    pub(crate) fn note_loop(&mut self, pack: &Pack, subject: Subject<'_>) {
        let Some(clip) = self.clip().filter(|clip| clip.end().is_none()) else { return };
        let is_known = self.action().is_empty() || self.action() == clip.name();
        if is_known && !self.paused && !may_change(pack, subject) && !turns_matter(pack, clip) {
            self.sleep = self.sleep.in_loop(clip.index());
        }
    }

    /// The clip that it was noted to loop.
    #[inline]
    pub(crate) fn known_loop<'a>(&self, pack: &'a Pack) -> Option<&'a Clip> {
        Some(&pack.compiled().clips.get(self.sleep.looping()?)?.clip)
    }

    /// All that [`catch_up`](Self::catch_up) would do in its known loop, without reading its box.
    pub(crate) fn catch_up_in_loop(&mut self, before: u64, clip: &Clip, events: &mut Vec<Event>) {
        fire(clip, before.saturating_add(1), self.nanos, events);
        self.sleep = Sleep::lasting(self.time_to_next_event(clip)).in_loop(clip.index());
    }

    fn time_to_next_event(&self, clip: &Clip) -> u64 {
        clip.next_due(self.nanos.saturating_add(1)).saturating_sub(self.nanos)
    }

    fn warn(&mut self, pack: &Pack, subject: Subject<'_>, events: &mut Vec<Event>) {
        let unknown = match subject {
            _ if self.playing.warned => return,
            Subject::Animation(name) => pack.compiled().animation_names.unknown(name),
            _ if self.playing.action.is_empty() => return,
            _ => pack.compiled().action_names.unknown(&self.playing.action),
        };
        self.playing.warned = true;
        events.push(self.unknown(unknown));
    }

    pub(crate) fn unknown(&self, unknown: UnknownName) -> Event {
        let (kind, action) = (EventKind::Unknown(unknown.into()), self.playing.action.clone());
        Event { kind, action, frame: 0, count: 1, overlay: false }
    }
}

fn event(clip: &Clip, kind: EventKind, frame: u16, count: u64) -> Event {
    Event { kind, action: clip.name().clone(), frame, count, overlay: false }
}

fn fire(clip: &Clip, from: u64, to: u64, events: &mut Vec<Event>) {
    clip.events(from, to, Event::MOST_ROUNDS, &mut |frame, name, count| {
        events.push(event(clip, EventKind::Frame(name.clone()), frame, count));
    });
}

/// Whether an entity can change its clip without a word.
fn may_change(pack: &Pack, subject: Subject<'_>) -> bool {
    pack.compiled().has_plays || matches!(subject, Subject::Animation(_))
}

/// Whether a clip's timing differs by direction. Turning wakes no clock, so then none sleeps.
fn turns_matter(pack: &Pack, clip: &Clip) -> bool {
    pack.compiled().clips.get(clip.index() as usize).is_some_and(|it| !it.by_direction.is_empty())
}

fn default_clip(pack: &Pack, subject: Subject<'_>) -> Option<usize> {
    let has_default = !matches!(subject, Subject::Animation(_)) && !pack.def().actions.is_empty();
    has_default.then_some(pack.compiled().default_action)
}

/// Notices clips that lead to one another in a cycle, so that a very long update need not walk it all.
#[derive(Default)]
struct CycleDetector {
    hops: u64,
    /// A clip that finished, the time that was then left, and how many events there were.
    mark: Option<(u32, u64, usize)>,
}

impl CycleDetector {
    fn skip_whole_cycles(&mut self, finished: u32, left: u64, events: &mut [Event]) -> u64 {
        self.hops += 1;
        if let Some((_, left_then, first)) = self.mark.filter(|mark| mark.0 == finished) {
            let length = left_then - left;
            events[first..].iter_mut().for_each(|event| event.count *= 1 + left / length);
            self.mark = None;
            return left % length;
        }
        if self.hops >= Event::MOST_ROUNDS && self.hops.is_power_of_two() {
            self.mark = Some((finished, left, events.len()));
        }
        left
    }
}
