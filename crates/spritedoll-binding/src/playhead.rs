use std::time::Duration;

use spritedoll_model::internal::{ClipExt, PackExt};
use spritedoll_model::{Clip, Layer, Layers, Name, Pack, Pose, UnknownName};
use spritedoll_scene::{Clock, Event, EventKind, Face, Look, Sprite};

use crate::Doll;

/// What a [`Playhead`] plays.
#[derive(Clone, Copy, Debug)]
pub enum Played<'a> {
    /// A character's actions.
    Doll(Doll<'a>),
    /// One of a pack's plain animations.
    Animation(&'a Pack, &'a str),
}

impl<'a> Played<'a> {
    /// Its pack.
    pub fn pack(self) -> &'a Pack {
        match self {
            Self::Doll(doll) => doll.pack,
            Self::Animation(pack, _) => pack,
        }
    }

    /// Adds the layers of a pose to a list, back to front.
    pub fn layers(self, pose: &Pose, layers: &mut Layers) {
        match self {
            // Unlike `layers_on`, this steps on from the frame that it last gave.
            Self::Doll(Doll { pack, character, mount: None }) => {
                character.layers(pack, pose, layers)
            }
            Self::Doll(doll) => doll.character.layers_on(doll.pack, doll.mount, pose, layers),
            Self::Animation(pack, _) => layers.extend(Layer::of_animation(pack, pose)),
        }
    }
}

/// Something that a [`Playhead`] passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passed {
    /// The start of a frame that carries this event.
    Event(Name),
    /// The end of an action on either track, by the name that it was asked for.
    End(Name),
}

/// A sprite as an engine's own animated node behaves: it stands until it is told to play, can be put
/// on any frame, and runs backwards when time does.
#[derive(Clone, Debug, Default)]
pub struct Playhead {
    sprite: Sprite,
    is_playing: bool,
    /// A frame that it was put on, which stands for its time until it next moves.
    put_on: Option<u16>,
    /// The direction that it was given, unless it was last given a vector.
    named: Option<Name>,
    events: Vec<Event>,
    /// Apart from the sprite's, since it lives on while the action runs backwards.
    face: Face,
    /// For how long that stays as it was last posed.
    face_lasts: Duration,
}

impl Playhead {
    /// The action asked for, or that it led on to; empty for the pack's default.
    pub fn action(&self) -> &Name {
        self.sprite.clock().action()
    }

    /// Goes to the start of an action, unless that is its action already.
    pub fn set_action(&mut self, action: Name) {
        if action != *self.action() {
            self.sprite.play(action);
            self.put_on = None;
        }
    }

    /// The direction that it faces in a pack; with none, the one that it was given by name.
    pub fn direction<'a>(&'a self, pack: Option<&'a Pack>) -> Option<&'a Name> {
        pack.map(|pack| self.sprite.direction(pack)).or(self.named.as_ref())
    }

    /// Turns to a direction. The empty name faces the viewer.
    pub fn face(&mut self, direction: Name) {
        if direction.is_empty() {
            return self.face_toward([0.0, 1.0]);
        }
        self.sprite.face(self.named.insert(direction).clone());
    }

    /// Turns to the direction nearest a vector. A zero vector leaves it as it is.
    pub fn face_toward(&mut self, vector: [f32; 2]) {
        self.sprite.face_toward(vector);
        self.named.take_if(|_| vector != [0.0; 2]);
    }

    /// Its expression, and whether it talks. It blinks and talks only while it plays.
    pub fn live_face(&self) -> &Face {
        &self.face
    }

    /// The same, to change.
    pub fn live_face_mut(&mut self) -> &mut Face {
        self.face_lasts = Duration::ZERO;
        &mut self.face
    }

    /// The action, the direction and the expression that it was given, if a pack lacks them.
    pub fn unknown_names(&self, pack: &Pack) -> impl Iterator<Item = UnknownName> + use<> {
        let action = Some(self.action()).filter(|it| !it.is_empty());
        let direction = self.named.as_ref().and_then(|it| check_direction(pack, it).err());
        let action = action.and_then(|it| pack.clip(it).err());
        [action, direction, self.face.check(pack).err()].into_iter().flatten()
    }

    /// The frame that it was put on, until it next moves.
    pub fn frame_put_on(&self) -> Option<u16> {
        self.put_on
    }

    /// Goes to a frame, or to the last if there are fewer. That frame's events do not fire.
    pub fn put_on_frame(&mut self, frame: u16) {
        self.put_on = Some(frame);
    }

    /// Whether its main track is running.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether either track is running.
    pub fn is_moving(&self) -> bool {
        self.is_playing || self.sprite.overlay_clock().is_some()
    }

    /// Runs on from where it is. If that is where it would stop, it starts from the other end.
    pub fn play(&mut self, played: Option<Played<'_>>, is_backwards: bool) {
        self.is_playing = true;
        let Some(clip) = played.and_then(|it| self.settle(it)) else { return };
        let clock = self.sprite.clock_mut();
        if is_backwards && clock.elapsed().is_zero() {
            clock.seek(clip.end().unwrap_or(clip.duration()) - Duration::from_nanos(1));
        } else if !is_backwards && clock.is_finished() {
            clock.restart();
        }
    }

    /// Stays where it is.
    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Goes back to the start and stays there, with no second track.
    pub fn stop(&mut self) {
        (self.is_playing, self.put_on) = (false, None);
        self.sprite.clock_mut().restart();
        self.sprite.stop_overlay();
    }

    /// As [`Sprite::play_overlay`].
    pub fn play_overlay(&mut self, action: Name, slots: &[Name]) {
        self.sprite.play_overlay(action, slots);
    }

    /// Returns every slot to the main track.
    pub fn stop_overlay(&mut self) {
        self.sprite.stop_overlay();
    }

    /// What it shows now; `None` if the pack has nothing to show for it.
    pub fn pose(&mut self, played: Played<'_>) -> Option<Pose> {
        let (pack, look) = (played.pack(), self.timed_by(played));
        let mut pose = self.sprite.pose(pack, &look)?;
        self.face_lasts = Duration::MAX;
        if !pack.compiled().faces.is_empty() && matches!(played, Played::Doll(_)) {
            (pose, self.face_lasts) = match self.is_playing {
                true => (self.face.on(pack, pose), self.face.quiet_time(pack)),
                false => (self.face.resting_on(pack, pose), Duration::MAX),
            };
        }
        let Some(frame) = self.put_on else { return Some(pose) };
        let last = pose.clip(played.pack())?.frame_count() - 1;
        Some(pose.with_frame(frame.min(last)))
    }

    /// For how many seconds forwards it stays as it was last posed, so that it need not be advanced sooner.
    pub fn quiet_time(&self) -> f64 {
        let clock = self.sprite.clock();
        let is_plain = self.put_on.is_none() && self.sprite.overlay_clock().is_none();
        let (now, clip) = (clock.elapsed().as_nanos() as u64, clock.clip().filter(|_| is_plain));
        // Less a nanosecond, since a time is rounded to the nearest.
        let of_frame = clip.map_or(0.0, |clip| (clip.frame_span(now).1 - now - 1) as f64 / 1e9);
        of_frame.min(self.face_lasts.saturating_sub(Duration::from_nanos(1)).as_secs_f64())
    }

    /// Moves by a time, and adds what it passes to a list. The second track always runs forwards.
    pub fn advance(&mut self, played: Played<'_>, seconds: f64, passed: &mut Vec<Passed>) {
        let Ok(time) = Duration::try_from_secs_f64(seconds.abs()) else { return };
        let is_backwards = self.is_playing && seconds < 0.0;
        if self.is_playing {
            self.face.advance(time);
            self.face_lasts = self.face_lasts.saturating_sub(time);
        }
        if self.is_playing && (is_backwards || self.put_on.is_some()) {
            let clip = self.settle(played).filter(|_| is_backwards);
            clip.inspect(|clip| self.rewind(clip, time, passed));
        }
        let look = self.timed_by(played);
        let asked =
            [Some(self.sprite.clock()), self.sprite.overlay_clock()].map(|it| stand_in(it?));
        self.sprite.clock_mut().set_paused(is_backwards || !self.is_playing);
        self.sprite.advance(time, played.pack(), &look, &mut self.events);
        self.is_playing &= !self.sprite.clock().is_finished();
        passed.extend(self.events.drain(..).filter_map(|event| match event.kind {
            EventKind::Frame(name) => Some(Passed::Event(name)),
            EventKind::Finished => Some(Passed::End(match &asked[usize::from(event.overlay)] {
                Some((clip, action)) if *clip == event.action => action.clone(),
                _ => event.action,
            })),
            _ => None,
        }));
    }

    fn timed_by<'a>(&self, played: Played<'a>) -> Look<'a> {
        match played {
            Played::Doll(doll) => Look::character(doll.timekeeper(self.action())),
            Played::Animation(_, name) => Look::animation(name),
        }
    }

    /// Turns any frame that it was put on into a time, and gives its clip.
    fn settle(&mut self, played: Played<'_>) -> Option<Clip> {
        let pose = self.pose(played)?;
        let clip = pose.clip(played.pack())?.clone();
        match self.put_on.take().map(|_| clip.start_of(pose.frame())) {
            Some(Duration::ZERO) => self.sprite.clock_mut().restart(),
            Some(start) => self.sprite.clock_mut().seek(start),
            None => {}
        }
        Some(clip)
    }

    /// Goes back by a round at most, passing the events of each frame that it enters.
    fn rewind(&mut self, clip: &Clip, time: Duration, passed: &mut Vec<Passed>) {
        let (round, elapsed) = (clip.duration(), self.sprite.clock().elapsed());
        let from = match clip.end() {
            Some(end) => elapsed.min(end - Duration::from_nanos(1)),
            None if elapsed < round => elapsed + round,
            None => elapsed,
        };
        let to = from.saturating_sub(time.min(round));
        let [first, left] = [to, from].map(|it| clip.step_start(it.as_nanos() as u64));
        if first < left {
            let earlier = passed.len();
            clip.events(first, left - 1, 1, &mut |_, it, _| passed.push(Passed::Event(it.clone())));
            passed[earlier..].reverse();
        }
        self.sprite.clock_mut().seek(to);
        if to.is_zero() && clip.end().is_some() {
            self.is_playing = false;
            let asked = stand_in(self.sprite.clock()).map(|(_, action)| action);
            passed.push(Passed::End(asked.unwrap_or_else(|| clip.name().clone())));
        }
    }
}

/// The clip that a worn item has a clock play, and the action that it stands in for.
fn stand_in(clock: &Clock) -> Option<(Name, Name)> {
    let (clip, action) = (clock.clip()?.name(), clock.action());
    (!action.is_empty() && clip != action).then(|| (clip.clone(), action.clone()))
}

/// The pack's own spelling of a direction.
pub fn check_direction<'a>(pack: &'a Pack, name: &Name) -> Result<&'a Name, UnknownName> {
    Ok(&pack.def().directions[pack.compiled().direction_names.find(name)?].name)
}
