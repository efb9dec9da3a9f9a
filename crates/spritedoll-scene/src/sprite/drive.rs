//! Advancing a sprite and pulling from its entity.

use super::{Details, Sprite};
use crate::entity::Subject;
use crate::{Entity, Event, EventKind, Pull};
use spritedoll_model::internal::{ClipExt, PackExt, PoseExt};
use spritedoll_model::{Clip, Effects, Frame, Name, Pack, Placement, Pose};
use spritedoll_resolve::Socket;
use std::hint::black_box;
use std::mem::discriminant;
use std::time::Duration;

impl Sprite {
    /// Moves it and runs its clocks, adding what happens to `events`. A [`Map`](crate::Map) does
    /// this for all its sprites.
    pub fn advance(
        &mut self,
        time: Duration,
        pack: &Pack,
        entity: &impl Entity,
        events: &mut Vec<Event>,
    ) {
        self.clock.wake();
        let step = Step::new(time);
        if let Some(before) = self.tick(step) {
            self.catch_up(before, step, pack, entity, events);
        }
    }

    /// What it shows now; `None` if the pack has nothing to show for it.
    pub fn pose(&mut self, pack: &Pack, entity: &impl Entity) -> Option<Pose> {
        let look = entity.look(self.action(pack));
        self.pose_of(look.pack.unwrap_or(pack), look.subject)
    }

    /// Where a socket or hit box of its character is now, in the world.
    pub fn socket(
        &mut self,
        pack: &Pack,
        entity: &impl Entity,
        name: impl Into<Name>,
    ) -> Option<Socket> {
        let look = entity.look(self.action(pack));
        let (character, pack) = (look.subject.character()?, look.pack.unwrap_or(pack));
        let socket = character.socket(pack, &self.pose_of(pack, look.subject)?, name)?;
        Some(socket.moved(self.position.map(nearest_pixel)).moved([0, self.lift()]))
    }

    /// Asks its entity how it looks, and adds that to a frame under this id.
    #[inline]
    pub fn pull(&mut self, pack: &Pack, entity: &impl Entity, id: u64, frame: &mut Frame) {
        let look = entity.look(self.action(pack));
        let (pack, subject) = (look.pack.unwrap_or(pack), look.subject);
        let Some(pose) = self.pose_of(pack, subject).filter(|_| !self.details.hidden) else {
            return;
        };
        let pull = Pull { subject, pack, pose: &pose };
        frame.push(pack, self.placed(look.effects, id), |layers| entity.layers(&pull, layers));
    }

    /// Brings the boxed parts that a pull reads into the processor's cache.
    #[inline]
    pub(crate) fn warm(&self) {
        let Details { facing, hidden, overlay, .. } = &*self.details;
        // Nothing here branches on what it reads, so that no read waits for another.
        black_box((discriminant(facing.heading()), *hidden, overlay.is_some()));
        self.clock.warm();
    }

    #[inline]
    pub(super) fn placed(&self, effects: Effects, id: u64) -> Placement {
        Placement::at(self.position.map(nearest_pixel))
            .with_elevation(self.lift().saturating_neg())
            .with_sort_layer(self.details.sort_layer)
            .with_effects(effects)
            .with_id(id)
    }

    /// Moves it and its clock. If anything may have happened, returns the clock's time before.
    #[inline]
    pub(crate) fn tick(&mut self, step: Step) -> Option<u64> {
        self.position = [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * step.seconds);
        self.clock.tick(step.nanos)
    }

    pub(crate) fn catch_up(
        &mut self,
        before: u64,
        step: Step,
        pack: &Pack,
        entity: &impl Entity,
        events: &mut Vec<Event>,
    ) {
        let known_loop = self.clock.known_loop(pack);
        let look = entity.look(known_loop.map_or_else(|| self.action(pack), Clip::name));
        let is_maps_pack = look.pack.is_none_or(|own| own.id() == pack.id());
        if let Some(clip) = known_loop
            && is_maps_pack
            && !matches!(look.subject, Subject::Animation(_))
        {
            return self.clock.catch_up_in_loop(before, clip, events);
        }
        let pack = look.pack.unwrap_or(pack);
        let direction = self.details.facing.direction(pack);
        self.clock.catch_up(before, pack, look.subject, direction, events);
        events.extend(self.details.facing.take_warning(pack).map(|it| self.clock.unknown(it)));
        events.extend(self.take_face_warning(pack).map(|it| self.clock.unknown(it)));
        let Some(overlay) = &mut self.details.overlay else {
            if is_maps_pack {
                self.clock.note_loop(pack, look.subject);
            }
            return;
        };
        // Neither track sleeps while there are two.
        self.clock.wake();
        overlay.clock.wake();
        let first = events.len();
        if let Some(before) = overlay.clock.tick(step.nanos) {
            overlay.clock.catch_up(before, pack, look.subject, direction, events);
        }
        events[first..].iter_mut().for_each(|event| event.overlay = true);
        if let Some(end) = events[first..].iter().position(|it| it.kind == EventKind::Finished) {
            events.truncate(first + end + 1);
            self.details.overlay = None;
        }
    }

    /// How far down the screen its elevation moves it.
    #[inline]
    fn lift(&self) -> i32 {
        if self.elevation == 0.0 { 0 } else { nearest_pixel(-self.elevation) }
    }

    #[inline]
    pub(super) fn action<'a>(&'a self, pack: &'a Pack) -> &'a Name {
        self.clock.action_or(pack.default_action())
    }

    #[inline]
    pub(super) fn pose_of(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<Pose> {
        let wanted = self.details.facing.direction(pack);
        let (clip, frame) = self.clock.show(pack, subject, wanted)?;
        let direction = pack.compiled().facing(clip.index(), wanted);
        let mut pose = Pose::from_indexes(clip.index(), direction, frame);
        if !pack.compiled().faces.is_empty() && subject.character().is_some() {
            pose = pose.with_face_key(self.face_key(pack));
        }
        let Some(overlay) = &mut self.details.overlay else { return Some(pose) };
        let (clip, frame) = overlay.clock.show(pack, subject, direction)?;
        Some(pose.with_overlay(overlay.slots.clone(), &Pose::from_indexes(clip.index(), 0, frame)))
    }
}

/// One update, in the units that each sprite needs.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    nanos: u64,
    seconds: f32,
}

impl Step {
    pub(crate) fn new(time: Duration) -> Self {
        Self { nanos: time.as_nanos().try_into().unwrap_or(u64::MAX), seconds: time.as_secs_f32() }
    }
}

/// Rounds halves up, without the call to `floor` that baseline x86-64 would make.
#[inline]
fn nearest_pixel(value: f32) -> i32 {
    let raised = value + 0.5;
    let truncated = raised as i32;
    truncated.saturating_sub((truncated as f32 > raised).into())
}
