mod playback;

use serde::{Deserialize, Serialize};
use spritedoll_model::internal::ClipExt;
use spritedoll_model::{Clip, Name};
use std::time::Duration;

const NORMAL_SPEED: u32 = 1000;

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
    #[serde(skip)]
    pub(crate) sleep: Sleep,
    /// Boxed, so that what every update touches of a sprite is one cache line.
    playing: Box<Playing>,
}

/// How little there is to do when a clock wakes, in the one byte that a sprite has to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sleep(u8);

impl Sleep {
    pub(crate) const RESTLESS: Self = Self(0);
    /// Its sprite has nothing but the clock to see to.
    pub(crate) const CALM: Self = Self(1);

    /// Calm, and going round this clip of the map's pack for ever, so that only events happen.
    fn looping(clip: u32) -> Self {
        clip.saturating_add(2).try_into().map_or(Self::CALM, Self)
    }

    #[inline]
    pub(crate) fn clip(self) -> Option<usize> {
        usize::from(self.0).checked_sub(2)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
// In this order, so that `touch` reads its start, middle and end.
#[repr(C)]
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
#[repr(C)]
struct Shown {
    pack: u64,
    index: u32,
    frame: u16,
    warned: bool,
    /// Whether only another action or pack can change the clip.
    is_settled: bool,
    clip: Option<Clip>,
    until: u64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            nanos: 0,
            due: 0,
            speed: NORMAL_SPEED,
            carry: 0,
            paused: false,
            sleep: Sleep::RESTLESS,
            playing: Box::default(),
        }
    }
}

impl Clone for Clock {
    /// The copy is awake, since it may be given to another sprite.
    fn clone(&self) -> Self {
        Self { due: 0, sleep: Sleep::RESTLESS, playing: self.playing.clone(), ..*self }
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
        self.playing.shown.until = 0;
        self.stir();
    }

    /// Sets how fast it runs, from 0, in steps of a thousandth; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = (speed * NORMAL_SPEED as f32).round() as u32;
    }

    /// Stops or resumes it.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.stir();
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

    /// Moves on. Returns the time that it moved from, and whether anything may have happened.
    #[inline]
    pub(crate) fn tick(&mut self, nanos: u64) -> (u64, bool) {
        let before = self.nanos;
        if self.speed == NORMAL_SPEED && !self.paused {
            self.nanos = before.saturating_add(nanos);
        } else if !self.paused {
            let scaled = u128::from(nanos) * u128::from(self.speed) + u128::from(self.carry);
            self.carry = (scaled % u128::from(NORMAL_SPEED)) as u16;
            self.nanos = before
                .saturating_add((scaled / u128::from(NORMAL_SPEED)).try_into().unwrap_or(u64::MAX));
        }
        (before, self.nanos >= self.due)
    }

    pub(crate) fn wake(&mut self) {
        (self.due, self.sleep) = (0, Sleep::RESTLESS);
    }

    /// Has the next update look at its clip again.
    fn stir(&mut self) {
        (self.due, self.sleep) = (0, self.sleep.min(Sleep::CALM));
    }

    #[inline]
    pub(crate) fn touch_for_waking(&self) -> u64 {
        if self.sleep.clip().is_some() { 0 } else { self.touch() }
    }

    /// Reads its box, so that the wait for memory overlaps those of other sprites.
    #[inline]
    pub(crate) fn touch(&self) -> u64 {
        let Playing { started, action, shown, .. } = &*self.playing;
        action.len() as u64 ^ shown.until ^ u64::from(*started)
    }
}
