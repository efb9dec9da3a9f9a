mod playback;
mod sleep;

use serde::{Deserialize, Serialize};
use sleep::Sleep;
use spritedoll_model::internal::ClipExt;
use spritedoll_model::{Clip, Name};
use std::time::Duration;

const NORMAL_SPEED: u32 = 1000;

/// What a sprite is playing and how far it has got, in whole nanoseconds. A saved clock resumes exactly.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    nanos: u64,
    /// In thousandths.
    speed: u32,
    /// Thousandths of a nanosecond left over.
    carry: u16,
    paused: bool,
    #[serde(skip)]
    sleep: Sleep,
    /// Boxed, since most updates do not read it.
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
    clip: Option<Clip>,
    /// Whether an unknown action or animation has been reported.
    #[serde(skip)]
    warned: bool,
    /// What to add to the time since the start, wrapping round, to get all the time that has run.
    #[serde(skip)]
    earlier: u64,
}

impl Default for Clock {
    fn default() -> Self {
        let (sleep, playing) = Default::default();
        Self { nanos: 0, speed: NORMAL_SPEED, carry: 0, paused: false, sleep, playing }
    }
}

impl Clone for Clock {
    /// The copy is awake, since it may be given to another sprite.
    fn clone(&self) -> Self {
        Self { sleep: Sleep::default(), playing: self.playing.clone(), ..*self }
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        let saved =
            |c: &Self| (c.nanos, c.speed, c.carry, c.paused, c.playing.started, c.playing.finished);
        let [own, theirs] = [self, other].map(|it| (&it.playing.action, &it.playing.animation));
        saved(self) == saved(other) && own == theirs
    }
}

impl Clock {
    /// Plays an action from its start, unless it is playing already.
    pub fn play(&mut self, action: impl Into<Name>) {
        let action = action.into();
        if action != self.playing.action {
            self.playing.action = action;
            (self.playing.clip, self.playing.warned) = (None, false);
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
        self.jump_to(time.as_nanos().try_into().unwrap_or(u64::MAX));
        (self.carry, self.playing.started, self.playing.finished) = (0, true, false);
        self.wake();
    }

    /// Sets how fast it runs, from 0, in steps of a thousandth; 1 is normal.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = (speed * NORMAL_SPEED as f32).round() as u32;
    }

    /// Stops or resumes it.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.wake();
    }

    /// The action asked for, or that it led on to; empty for the pack's default.
    #[inline]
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
        self.playing.clip.as_ref()
    }

    /// The frame of that clip.
    pub fn frame(&self) -> u16 {
        self.clip().map_or(0, |clip| clip.frame_span(self.nanos).0)
    }

    #[inline]
    pub(crate) fn action_or<'a>(&'a self, default: Option<&'a Name>) -> &'a Name {
        default.filter(|_| self.action().is_empty()).unwrap_or(self.action())
    }

    /// Brings its boxed part into the processor's cache.
    #[inline]
    pub(crate) fn warm(&self) {
        let Playing { started, clip, animation, earlier, .. } = &*self.playing;
        std::hint::black_box((*started, clip.is_some(), animation.is_some(), *earlier));
    }

    /// Whether time moves it on.
    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        !self.paused && self.speed != 0
    }

    /// All the nanoseconds that it has run, through every action and whatever the jumps.
    #[inline]
    pub(crate) fn lifetime(&self) -> u64 {
        self.playing.earlier.wrapping_add(self.nanos)
    }

    pub(crate) fn set_lifetime(&mut self, nanos: u64) {
        self.playing.earlier = nanos.wrapping_sub(self.nanos);
    }

    /// Changes the time since the start, with none passing.
    fn jump_to(&mut self, nanos: u64) {
        let lifetime = self.lifetime();
        self.nanos = nanos;
        self.set_lifetime(lifetime);
    }

    /// Moves on. If anything may have happened, returns the time that it moved from.
    #[inline]
    pub(crate) fn tick(&mut self, nanos: u64) -> Option<u64> {
        let passed = match (self.paused, self.speed) {
            (true, _) => 0,
            (false, NORMAL_SPEED) => nanos,
            (false, speed) => {
                let scaled = u128::from(nanos) * u128::from(speed) + u128::from(self.carry);
                self.carry = (scaled % u128::from(NORMAL_SPEED)) as u16;
                (scaled / u128::from(NORMAL_SPEED)).try_into().unwrap_or(u64::MAX)
            }
        };
        let before = self.nanos;
        self.nanos = before.saturating_add(passed);
        self.sleep.pass(passed).then_some(before)
    }

    pub(crate) fn wake(&mut self) {
        self.sleep = Sleep::default();
    }
}
