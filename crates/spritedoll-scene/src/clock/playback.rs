//! What a clock's time means in a pack: its clip, its frame and its events.

use super::{Clock, Shown, Sleep};
use crate::entity::Subject;
use crate::{Event, EventKind};
use spritedoll_model::internal::{ClipExt, PackExt};
use spritedoll_model::{Clip, Pack, UnknownName};

/// How long a clock out of view may go without checking which clip its entity wants.
const LONGEST_SLEEP: u64 = 1_000_000_000;

impl Clock {
    /// The clip's position in the pack and its frame, without firing anything.
    #[inline]
    pub(crate) fn show(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<(u32, u16)> {
        if !self.is_settled(pack, subject) {
            self.choose_clip(pack, subject)?;
        }
        let shown = &mut self.playing.shown;
        if self.nanos >= shown.until {
            (shown.frame, shown.until) = shown.clip.as_ref()?.frame_span(self.nanos);
        }
        Some((shown.index, shown.frame))
    }

    #[inline]
    fn is_settled(&self, pack: &Pack, subject: Subject<'_>) -> bool {
        let shown = &self.playing.shown;
        shown.is_settled && shown.pack == pack.id() && !matches!(subject, Subject::Animation(_))
    }

    fn choose_clip(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<()> {
        let found = self.find_clip(pack, subject);
        let (index, shown) =
            (found.or_else(|| default_clip(pack, subject))?, &mut self.playing.shown);
        if shown.pack != pack.id() || shown.index != index as u32 {
            let clip = Some(pack.compiled().clips[index].clip.clone());
            *shown = Shown { pack: pack.id(), index: index as u32, clip, until: 0, ..*shown };
            self.stir();
        }
        // An unknown action has yet to be reported.
        let is_known = found.is_some() || self.playing.action.is_empty();
        self.playing.shown.is_settled = is_known && !may_change(pack, subject);
        Some(())
    }

    fn find_clip(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<usize> {
        let compiled = pack.compiled();
        match subject {
            Subject::Animation(name) => {
                self.follow(name);
                Some(
                    pack.def().actions.len()
                        + compiled.animation_names.get(&self.playing.animation.as_ref()?.1)?,
                )
            }
            Subject::Character(character) if compiled.has_plays => {
                let action = if self.playing.action.is_empty() {
                    pack.default_action()?
                } else {
                    &self.playing.action
                };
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
                self.playing.shown.warned = false;
                self.restart();
            }
            None => self.playing.animation = Some(Box::new((name.into(), name.into()))),
        }
    }

    /// Fires what has happened since `before`, follows clips that lead on, and sleeps again.
    pub(crate) fn settle(
        &mut self,
        before: u64,
        pack: &Pack,
        subject: Subject<'_>,
        events: &mut Vec<Event>,
    ) {
        if self.paused {
            return self.due = u64::MAX;
        }
        let step = self.nanos - before;
        let mut from = before.saturating_add(self.playing.started.into());
        if !self.is_settled(pack, subject) && self.find_clip(pack, subject).is_none() {
            self.warn(pack, subject, events);
        }
        if !self.playing.started {
            // If the entity has just changed its animation, the new one starts with this update.
            (from, self.nanos) = (0, self.nanos.max(step));
        }
        self.playing.started = true;
        let mut lap = Lap::default();
        loop {
            let Some((index, frame)) = self.show(pack, subject) else {
                return self.due = self.nanos.saturating_add(LONGEST_SLEEP / 10);
            };
            let clip = &pack.compiled().clips[index as usize].clip;
            fire(clip, from, self.nanos, events);
            let end = clip.end().map(|end| end.as_nanos() as u64).filter(|&end| end <= self.nanos);
            if !self.playing.finished && end.is_some_and(|end| end >= from) {
                events.push(event(clip, EventKind::Finished, frame, 1));
            }
            self.playing.finished = end.is_some();
            let Some((end, next)) = end.zip(clip.then()) else {
                // A clip that may change is checked at every frame of art.
                let soon = if may_change(pack, subject) {
                    self.playing.shown.until.min(self.nanos.saturating_add(LONGEST_SLEEP / 10))
                } else {
                    u64::MAX
                };
                return self.due = self.next_due(clip).min(soon);
            };
            match (subject, self.playing.animation.as_deref_mut()) {
                (Subject::Animation(_), Some((_, playing))) => *playing = next.clone(),
                _ => self.playing.action = next.clone(),
            }
            from = from.saturating_sub(end);
            self.nanos = lap.skip_whole_laps(index, self.nanos - end, events);
            (self.playing.finished, self.playing.shown.until) = (false, 0);
            self.playing.shown.is_settled = false;
        }
    }

    /// Notes, once it has settled, whether its next waking can be just [`go_round`](Self::go_round).
    pub(crate) fn calm_down(&mut self, pack: &Pack, subject: Subject<'_>) {
        let shown = &self.playing.shown;
        let loops = shown.clip.as_ref().is_some_and(|clip| clip.end().is_none());
        let is_regular = loops && !self.paused && self.is_settled(pack, subject);
        self.sleep = if is_regular { Sleep::looping(shown.index) } else { Sleep::CALM };
    }

    /// Fires a loop's events since `before` and sleeps again, without reading its box.
    pub(crate) fn go_round(&mut self, before: u64, clip: &Clip, events: &mut Vec<Event>) {
        fire(clip, before.saturating_add(1), self.nanos, events);
        self.due = self.next_due(clip);
    }

    fn next_due(&self, clip: &Clip) -> u64 {
        clip.next_due(self.nanos.saturating_add(1)).min(self.nanos.saturating_add(LONGEST_SLEEP))
    }

    fn warn(&mut self, pack: &Pack, subject: Subject<'_>, events: &mut Vec<Event>) {
        let unknown = match subject {
            _ if self.playing.shown.warned => return,
            Subject::Animation(name) => pack.compiled().animation_names.unknown(name),
            _ if self.playing.action.is_empty() => return,
            _ => pack.compiled().action_names.unknown(&self.playing.action),
        };
        self.playing.shown.warned = true;
        events.push(self.unknown(unknown));
    }

    pub(crate) fn unknown(&self, unknown: UnknownName) -> Event {
        Event {
            kind: EventKind::Unknown(unknown.into()),
            action: self.playing.action.clone(),
            frame: 0,
            count: 1,
            overlay: false,
        }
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

fn default_clip(pack: &Pack, subject: Subject<'_>) -> Option<usize> {
    let has_default = !matches!(subject, Subject::Animation(_)) && !pack.def().actions.is_empty();
    has_default.then_some(pack.compiled().default_action)
}

/// Notices clips that lead round in a circle, so that a very long update need not walk it all.
#[derive(Default)]
struct Lap {
    hops: u64,
    /// A clip that finished, the time that was then left, and how many events there were.
    mark: Option<(u32, u64, usize)>,
}

impl Lap {
    fn skip_whole_laps(&mut self, finished: u32, left: u64, events: &mut [Event]) -> u64 {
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
