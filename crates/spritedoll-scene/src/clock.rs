use crate::entity::Subject;
use crate::{Event, EventKind};
use serde::{Deserialize, Serialize};
use spritedoll_model::{Clip, Name, Pack, UnknownName};
use std::time::Duration;

const NORMAL_SPEED: u32 = 1000;
/// How long a clock out of view may go without checking which clip its entity wants.
const LONGEST_SLEEP: u64 = 1_000_000_000;

/// What a sprite is playing and how far it has got, in whole nanoseconds. A saved clock resumes exactly.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    nanos: u64,
    /// Until this time nothing can happen, so advancing is one addition.
    #[serde(skip)]
    due: u64,
    /// In thousandths.
    speed: u32,
    /// Thousandths of a nanosecond left over.
    carry: u16,
    paused: bool,
    /// Whether its sprite has nothing else to see to when it wakes.
    #[serde(skip)]
    pub(crate) calm: bool,
    /// Boxed, so that what every update touches of a sprite is one cache line.
    playing: Box<Playing>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Playing {
    /// Whether the events at the present time have fired.
    started: bool,
    finished: bool,
    /// Empty for the pack's default.
    action: Name,
    /// The animation that the entity asked for, and the one that it has led on to.
    #[serde(skip_serializing_if = "Option::is_none")]
    animation: Option<Box<(Name, Name)>>,
    #[serde(skip)]
    shown: Shown,
}

/// The clip and frame, as last worked out.
#[derive(Clone, Debug, Default)]
struct Shown {
    pack: u64,
    index: u32,
    frame: u16,
    warned: bool,
    until: u64,
    clip: Option<Clip>,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            nanos: 0,
            due: 0,
            speed: NORMAL_SPEED,
            carry: 0,
            paused: false,
            calm: false,
            playing: Box::default(),
        }
    }
}

impl Clone for Clock {
    /// The copy is awake, since it may be given to another sprite.
    fn clone(&self) -> Self {
        Self { due: 0, calm: false, playing: self.playing.clone(), ..*self }
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        let saved =
            |c: &Self| (c.nanos, c.speed, c.carry, c.paused, c.playing.started, c.playing.finished);
        saved(self) == saved(other)
            && self.playing.action == other.playing.action
            && self.playing.animation == other.playing.animation
    }
}

impl Clock {
    /// Plays an action from its start, unless it is playing already.
    pub fn play(&mut self, action: impl Into<Name>) {
        let action = action.into();
        if action != self.playing.action {
            self.playing.action = action;
            self.playing.shown = Shown::default();
            self.restart();
        }
    }

    /// Goes back to the start, whose events fire again.
    pub fn restart(&mut self) {
        self.seek(Duration::ZERO);
        (self.playing.started, self.playing.finished) = (false, false);
        if let Some((asked, playing)) = self.playing.animation.as_deref_mut() {
            *playing = asked.clone();
        }
    }

    /// Jumps to a time since the start, firing no events.
    pub fn seek(&mut self, time: Duration) {
        self.nanos = time.as_nanos().try_into().unwrap_or(u64::MAX);
        (self.carry, self.playing.started, self.playing.finished) = (0, true, false);
        (self.due, self.playing.shown.until) = (0, 0);
    }

    /// Sets how fast it runs, from 0, in steps of a thousandth; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = (speed * NORMAL_SPEED as f32).round() as u32;
    }

    /// Stops or resumes it.
    pub fn set_paused(&mut self, paused: bool) {
        (self.paused, self.due) = (paused, 0);
    }

    /// The action asked for, or that it led on to; empty for the pack's default.
    pub fn action(&self) -> &Name {
        &self.playing.action
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.nanos)
    }

    /// How fast it runs.
    pub fn speed(&self) -> f32 {
        self.speed as f32 / NORMAL_SPEED as f32
    }

    /// Whether it is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether it has reached the end of a clip that holds.
    pub fn is_finished(&self) -> bool {
        self.playing.finished
    }

    /// The clip that was playing when its sprite was last advanced or pulled.
    pub fn clip(&self) -> Option<&Clip> {
        self.playing.shown.clip.as_ref()
    }

    /// The frame of that clip.
    pub fn frame(&self) -> u16 {
        self.clip().map_or(0, |clip| clip.frame_span(self.nanos).0)
    }

    /// Moves on, and if anything may have happened, returns the time it moved from.
    #[inline]
    pub(crate) fn tick(&mut self, nanos: u64) -> Option<u64> {
        let before = self.nanos;
        if self.speed == NORMAL_SPEED && !self.paused {
            self.nanos = before.saturating_add(nanos);
        } else if !self.paused {
            let scaled = u128::from(nanos) * u128::from(self.speed) + u128::from(self.carry);
            self.carry = (scaled % u128::from(NORMAL_SPEED)) as u16;
            self.nanos = before
                .saturating_add((scaled / u128::from(NORMAL_SPEED)).try_into().unwrap_or(u64::MAX));
        }
        (self.nanos >= self.due).then_some(before)
    }

    pub(crate) fn wake(&mut self) {
        (self.due, self.calm) = (0, false);
    }

    /// Reads its box, so that the wait for memory overlaps those of other sprites.
    #[inline]
    pub(crate) fn touch(&self) -> u64 {
        self.playing.action.key() ^ self.playing.shown.until
    }

    /// The clip's position in the pack and its frame, without firing anything.
    #[inline]
    pub(crate) fn show(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<(u32, u16)> {
        let index = self.find_clip(pack, subject).or_else(|| default_clip(pack, subject))?;
        if self.playing.shown.pack != pack.id() || self.playing.shown.index != index as u32 {
            let clip = Some(pack.index().clips[index].clip.clone());
            self.playing.shown = Shown {
                pack: pack.id(),
                index: index as u32,
                clip,
                until: 0,
                ..self.playing.shown
            };
            self.due = 0;
        }
        if self.nanos >= self.playing.shown.until {
            (self.playing.shown.frame, self.playing.shown.until) =
                self.playing.shown.clip.as_ref()?.frame_span(self.nanos);
        }
        Some((self.playing.shown.index, self.playing.shown.frame))
    }

    #[inline]
    fn find_clip(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<usize> {
        let index = pack.index();
        match subject {
            Subject::Animation(name) => {
                self.follow(name);
                Some(
                    pack.def().actions.len()
                        + index.animation_names.get(&self.playing.animation.as_ref()?.1)?,
                )
            }
            Subject::Character(character) if index.has_plays => {
                let action = if self.playing.action.is_empty() {
                    pack.default_action()?
                } else {
                    &self.playing.action
                };
                let chosen = character.chosen_clip(pack, action).map(|clip| clip.index() as usize);
                chosen.or_else(|| index.action_names.get(action))
            }
            _ => index.action_names.get(&self.playing.action),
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
        if self.find_clip(pack, subject).is_none() {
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
            let clip = &pack.index().clips[index as usize].clip;
            let event = |kind, frame, count| Event {
                kind,
                action: clip.name().clone(),
                frame,
                count,
                overlay: false,
            };
            clip.events(from, self.nanos, Event::MOST_ROUNDS, &mut |frame, name, count| {
                events.push(event(EventKind::Frame(name.clone()), frame, count));
            });
            let end = clip.end().map(|end| end.as_nanos() as u64).filter(|&end| end <= self.nanos);
            if !self.playing.finished && end.is_some_and(|end| end >= from) {
                events.push(event(EventKind::Finished, frame, 1));
            }
            self.playing.finished = end.is_some();
            let Some((end, next)) = end.zip(clip.then()) else {
                // An entity can change these clips without a word, so check at every frame of art.
                let may_change = pack.index().has_plays || matches!(subject, Subject::Animation(_));
                let soon = if may_change {
                    self.playing.shown.until.min(self.nanos.saturating_add(LONGEST_SLEEP / 10))
                } else {
                    u64::MAX
                };
                return self.due = clip
                    .next_due(self.nanos.saturating_add(1))
                    .min(soon)
                    .min(self.nanos.saturating_add(LONGEST_SLEEP));
            };
            match (subject, self.playing.animation.as_deref_mut()) {
                (Subject::Animation(_), Some((_, playing))) => *playing = next.clone(),
                _ => self.playing.action = next.clone(),
            }
            from = from.saturating_sub(end);
            self.nanos = lap.skip_whole_laps(index, self.nanos - end, events);
            (self.playing.finished, self.playing.shown.until) = (false, 0);
        }
    }

    fn warn(&mut self, pack: &Pack, subject: Subject<'_>, events: &mut Vec<Event>) {
        let unknown = match subject {
            _ if self.playing.shown.warned => return,
            Subject::Animation(name) => pack.index().animation_names.unknown(name),
            _ if self.playing.action.is_empty() => return,
            _ => pack.index().action_names.unknown(&self.playing.action),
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

fn default_clip(pack: &Pack, subject: Subject<'_>) -> Option<usize> {
    let has_default = !matches!(subject, Subject::Animation(_)) && !pack.def().actions.is_empty();
    has_default.then_some(pack.index().default_action)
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
