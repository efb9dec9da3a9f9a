//! Advancing a sprite and pulling from its entity.

use super::{Facing, Reach, Sprite};
use crate::clock::Sleep;
use crate::entity::Subject;
use crate::{Entity, Event, EventKind, Look, Pull};
use glam::Vec4;
use spritedoll_model::internal::{PackExt, PoseExt};
use spritedoll_model::{Clip, Frame, Name, Pack, Placement, Pose, Rect};
use spritedoll_resolve::Socket;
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
        if let (before, true) = self.tick(step) {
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
        let (Subject::Character(character), pack) = (look.subject, look.pack.unwrap_or(pack))
        else {
            return None;
        };
        let socket = character.socket(pack, &self.pose_of(pack, look.subject)?, name)?;
        Some(socket.moved(self.position.map(nearest_pixel)).moved([0, self.lift()]))
    }

    /// Asks its entity how it looks, and adds that to a frame under this id.
    #[inline]
    pub fn pull(&mut self, pack: &Pack, entity: &impl Entity, id: u64, frame: &mut Frame) {
        let look = entity.look(self.action(pack));
        if look.bounds.is_some() || look.pack.is_some() {
            self.measure(pack, &look);
        }
        let (pack, subject) = (look.pack.unwrap_or(pack), look.subject);
        let Some(pose) = self.pose_of(pack, subject).filter(|_| !self.stance.hidden) else {
            return;
        };
        let placement = Placement::at(self.position.map(nearest_pixel))
            .with_elevation(self.lift().saturating_neg())
            .with_sort_layer(self.stance.sort_layer)
            .with_effects(look.effects)
            .with_id(id);
        frame.push(pack, placement, |layers| {
            entity.layers(&Pull { subject, pack, pose: &pose }, layers)
        });
    }

    /// Moves it and its clock. Returns the clock's time before, and whether anything may have happened.
    #[inline]
    pub(crate) fn tick(&mut self, step: Step) -> (u64, bool) {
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
        let looping =
            self.clock.sleep.clip().and_then(|clip| Some(&pack.compiled().clips.get(clip)?.clip));
        let look = &entity.look(looping.map_or_else(|| self.action(pack), Clip::name));
        let was_calm = self.clock.sleep != Sleep::RESTLESS;
        if !was_calm || look.bounds.is_some() || look.pack.is_some() {
            self.measure(pack, look);
        }
        let is_as_before = look.pack.is_none() && !matches!(look.subject, Subject::Animation(_));
        if let Some(clip) = looping.filter(|_| is_as_before) {
            return self.clock.go_round(before, clip, events);
        }
        let pack = look.pack.unwrap_or(pack);
        self.clock.settle(before, pack, look.subject, events);
        match look.pack {
            None => self.clock.calm_down(pack, look.subject),
            Some(_) => self.clock.sleep = Sleep::CALM,
        }
        if was_calm {
            return;
        }
        if let Facing::Named(name) = &self.stance.facing
            && !self.stance.warned_of_facing
            && let Err(unknown) = pack.compiled().direction_names.find(name)
        {
            self.stance.warned_of_facing = true;
            events.push(self.clock.unknown(unknown));
        }
        let Some(overlay) = &mut self.stance.overlay else { return };
        // The second track only runs while the first is awake.
        self.clock.wake();
        let first = events.len();
        if let (before, true) = overlay.clock.tick(step.nanos) {
            overlay.clock.settle(before, pack, look.subject, events);
        }
        events[first..].iter_mut().for_each(|event| event.overlay = true);
        if let Some(end) =
            events[first..].iter().position(|event| event.kind == EventKind::Finished)
        {
            events.truncate(first + end + 1);
            self.stance.overlay = None;
        }
    }

    fn measure(&mut self, pack: &Pack, look: &Look<'_>) {
        let compiled = look.pack.unwrap_or(pack).compiled();
        // One pixel for an outline and one for rounding.
        let bounds = look
            .bounds
            .unwrap_or_else(|| compiled.character_bounds.union(compiled.animation_bounds))
            .grown(2);
        let all = bounds.union(bounds.moved([0, self.lift()]));
        self.reach = Reach(
            [all.x, all.y, all.right(), all.bottom()]
                .map(|edge| edge.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
        );
    }

    /// Reads its boxes, so that the wait for memory overlaps those of other sprites.
    #[inline]
    pub(crate) fn touch(&self) -> u64 {
        self.clock.touch() ^ self.stance.direction.0 ^ u64::from(self.stance.overlay.is_some())
    }

    /// Drops what was worked out for a pack.
    pub(crate) fn forget_pack(&mut self) {
        self.reach = Reach::default();
        self.clock.wake();
    }

    /// Whether it may draw within a world rectangle, given as left, top, right and bottom.
    #[inline]
    pub(crate) fn may_meet(&self, edges: [f32; 4]) -> bool {
        self.reaches(edges) | (self.reach == Reach::default())
    }

    /// The same, for a sprite that has been measured, as every sleeping one has.
    #[inline]
    pub(crate) fn reaches(&self, [left, top, right, bottom]: [f32; 4]) -> bool {
        let [x, y] = self.position;
        let edges = Vec4::new(x, y, x, y) + Vec4::from(self.reach.0.map(f32::from));
        let signs = Vec4::new(1.0, 1.0, -1.0, -1.0);
        (edges * signs).cmplt(Vec4::new(right, bottom, -left, -top)).all()
    }

    /// Pulls it if it is in view, which takes its entity to tell if it has not been measured.
    #[inline]
    pub(crate) fn pull_if_seen(
        &mut self,
        edges: [f32; 4],
        pack: &Pack,
        entity: &impl Entity,
        id: u64,
        frame: &mut Frame,
    ) {
        if self.reach == Reach::default() {
            self.measure(pack, &entity.look(self.action(pack)));
            if !self.may_meet(edges) {
                return;
            }
        }
        self.pull(pack, entity, id, frame);
    }

    /// How far down the screen its elevation moves it.
    #[inline]
    fn lift(&self) -> i32 {
        if self.stance.elevation == 0.0 { 0 } else { nearest_pixel(-self.stance.elevation) }
    }

    #[inline]
    fn action<'a>(&'a self, pack: &'a Pack) -> &'a Name {
        let action = self.clock.action();
        if action.is_empty() { pack.default_action().unwrap_or(action) } else { action }
    }

    pub(super) fn direction_index(&self, pack: &Pack) -> u16 {
        let compiled = pack.compiled();
        let toward =
            |vector| compiled.nearest_direction(0..compiled.directions.len() as u16, vector);
        match &self.stance.facing {
            Facing::Named(name) => compiled
                .direction_names
                .get(name)
                .map_or_else(|| toward([0.0, 1.0]), |at| at as u16),
            Facing::Toward(vector) => toward(*vector),
        }
    }

    #[inline]
    fn pose_of(&mut self, pack: &Pack, subject: Subject<'_>) -> Option<Pose> {
        let (clip, frame) = self.clock.show(pack, subject)?;
        if self.stance.direction.0 != pack.id() {
            self.stance.direction = (pack.id(), self.direction_index(pack));
        }
        let pose =
            Pose::from_indexes(clip, pack.compiled().facing(clip, self.stance.direction.1), frame);
        let Some(overlay) = &mut self.stance.overlay else { return Some(pose) };
        let (clip, frame) = overlay.clock.show(pack, subject)?;
        Some(pose.with_overlay(overlay.slots.clone(), &Pose::from_indexes(clip, 0, frame)))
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

pub(crate) fn edges(rect: Rect) -> [f32; 4] {
    [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32)
}

/// Rounds halves up, without the call to `floor` that baseline x86-64 would make.
#[inline]
fn nearest_pixel(value: f32) -> i32 {
    let raised = value + 0.5;
    let truncated = raised as i32;
    truncated.saturating_sub((truncated as f32 > raised).into())
}
