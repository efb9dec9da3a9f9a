use std::time::Duration;

use spritedoll_kernels::Image;
use spritedoll_model::def::Mode;
use spritedoll_model::{Clip, Effects, Figure, Layer, Layers, Name, Outline, Pack, Pose, Rect};
use spritedoll_render::Renderer;
use spritedoll_render::internal::image_with_ground;
use spritedoll_resolve::{Character, Outfit, Ride, Socket};

use crate::pixels::{blank, paste};
use crate::sheet::{BakedFrame, Sheet, Tag};
use crate::{BakeError, Result};

/// Bakes any number of characters from one pack, decoding each of its images only once.
#[derive(Debug)]
#[must_use]
pub struct Baker {
    pub(crate) pack: Pack,
    pub(crate) renderer: Renderer,
    pub(crate) actions: Vec<Name>,
    pub(crate) directions: Vec<Name>,
    pub(crate) effects: Effects,
    pub(crate) mount: Option<Character>,
    pub(crate) padding: u32,
    /// Empty for none.
    pub(crate) expression: Name,
    pub(crate) portrait_room: Option<[u32; 2]>,
}

/// What is to be baked: a row for each direction of each action.
pub(crate) struct Plan {
    pub rows: Vec<Row>,
    /// The union of the untrimmed cells drawn, from the character's origin.
    pub cell: Rect,
    pub effects: Effects,
}

impl Plan {
    pub(crate) fn sheet(&self, pages: Vec<Image>, frames: Vec<BakedFrame>) -> Sheet {
        let tags = self.rows.iter().map(|row| row.tag.clone()).collect();
        Sheet { pages, maps: Vec::new(), cell: self.cell, tags, frames }
    }

    /// Its rows and frames, with no pixels.
    pub(crate) fn timeline(&self) -> Sheet {
        let shots = self.rows.iter().flat_map(|row| &row.frames);
        self.sheet(Vec::new(), shots.map(|shot| shot.frame.clone()).collect())
    }
}

pub(crate) struct Row {
    /// Its action's position among those baked. Two actions may play one clip.
    pub action: usize,
    pub tag: Tag,
    pub frames: Vec<Shot>,
}

pub(crate) struct Shot {
    pub pose: Pose,
    pub layers: Layers,
    pub frame: BakedFrame,
}

impl Baker {
    /// Bakes every action, with no effects.
    pub fn new(pack: &Pack) -> Self {
        let (renderer, actions, directions, effects, mount) = Default::default();
        let (pack, padding, (expression, portrait_room)) = (pack.clone(), 1, Default::default());
        Self {
            pack,
            renderer,
            actions,
            directions,
            effects,
            mount,
            padding,
            expression,
            portrait_room,
        }
    }

    /// Bakes these actions, in this order; with none, all of them. Each keeps its name, and shows
    /// the clip that the character plays for it, which a worn item may choose.
    pub fn with_actions(self, actions: impl IntoIterator<Item: Into<Name>>) -> Self {
        Self { actions: actions.into_iter().map(Into::into).collect(), ..self }
    }

    /// Draws an outline, which makes each cell one pixel larger on every side.
    pub fn with_outline(self, outline: impl Into<Option<Outline>>) -> Self {
        Self { effects: self.effects.with_outline(outline), ..self }
    }

    /// Applies these effects, in place of any outline given before. What lies on the ground takes none.
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }

    /// Bakes only these directions, in the pack's order; with none, all of them.
    pub fn with_directions(self, directions: impl IntoIterator<Item: Into<Name>>) -> Self {
        Self { directions: directions.into_iter().map(Into::into).collect(), ..self }
    }

    /// Seats each character on a mount, as [`Character::layers_on`] does.
    pub fn with_mount(self, mount: impl Into<Option<Character>>) -> Self {
        Self { mount: mount.into(), ..self }
    }

    /// Gives each character one of the pack's expressions. Slots that follow a clock stay at rest.
    pub fn with_expression(self, expression: impl Into<Name>) -> Self {
        Self { expression: expression.into(), ..self }
    }

    /// Scales each portrait smoothly, to the largest size that fits within a width and a height.
    pub fn with_portrait_size(self, room: impl Into<Option<[u32; 2]>>) -> Self {
        Self { portrait_room: room.into(), ..self }
    }

    /// Widens the transparent margin round each frame of an atlas or an export, which is 1 pixel at
    /// least. An outline shader can draw only inside a frame.
    pub fn with_padding(self, pixels: u16) -> Self {
        Self { padding: pixels.max(1).into(), ..self }
    }

    /// A row for each direction that an action has and a column for each frame, with actions one
    /// under another. Its cell is the union of the untrimmed cells drawn or, if none is, of all
    /// that the pack's characters have.
    pub fn grid(&mut self, character: &Character) -> Result<Sheet> {
        self.grid_of(&self.plan(character)?)
    }

    pub(crate) fn plan(&self, character: &Character) -> Result<Plan> {
        let (pack, outfit) =
            (&self.pack, self.mount.as_ref().unwrap_or(character).outfit(&self.pack));
        let spelled = |name| pack.action(name).map_or(name, |action| &action.name);
        let actions: Vec<&Name> = match self.actions.is_empty() {
            true => pack.def().actions.iter().map(|action| &action.name).collect(),
            false => self.actions.iter().map(spelled).collect(),
        };
        let rider = character.outfit(pack);
        let clip_of = |action: &Name| match outfit.carries_in(action.as_str()) {
            true => outfit.clip(action),
            false => rider.clip(action),
        };
        let clips: Vec<&Clip> = actions.iter().map(|it| clip_of(it)).collect::<Result<_, _>>()?;
        self.plan_of(character, &Vec::from_iter(actions.into_iter().zip(clips)))
    }

    /// The actions of a plan as the pack has them, and then the `others`. No worn item has a say.
    pub(crate) fn plan_of_own_clips<'a>(
        &self,
        character: &Character,
        plan: &'a Plan,
        others: impl Iterator<Item = &'a Name>,
    ) -> Result<Plan> {
        let mut actions: Vec<(&Name, &Clip)> = Vec::new();
        for name in plan.rows.iter().map(|row| &row.tag.action).chain(others) {
            // An item may also play a name that is no action of the pack's.
            if let Ok(action) = self.pack.action(name)
                && actions.iter().all(|known| *known.0 != action.name)
            {
                actions.push((&action.name, self.pack.clip(name)?));
            }
        }
        self.plan_of(character, &actions)
    }

    /// Each action's name, with the clip to show for it.
    fn plan_of(&self, character: &Character, actions: &[(&Name, &Clip)]) -> Result<Plan> {
        let pack = &self.pack;
        let (outfit, mount) =
            (character.outfit(pack), self.mount.as_ref().map(|it| it.outfit(pack)));
        let poses = |clip| pack.directions_of(clip).flat_map(move |way| pack.pose_of(clip, way));
        let frames = |pose: Pose| pose.clip(pack).map_or(0, |clip| u64::from(clip.frame_count()));
        let count = actions.iter().flat_map(|it| poses(it.1)).map(frames).sum();
        if count > 1 << 20 {
            return Err(BakeError::TooManyFrames(count));
        }
        let mut plan = Plan { rows: Vec::new(), cell: Rect::default(), effects: self.effects };
        for (action, &(name, clip)) in actions.iter().enumerate() {
            self.directions.iter().try_for_each(|way| pack.pose_of(clip, way).map(drop))?;
            let is_asked =
                |way: &&Name| self.directions.is_empty() || self.directions.contains(way);
            for direction in pack.directions_of(clip).filter(is_asked) {
                let start =
                    pack.pose_of(clip, direction)?.with_expression(pack, &self.expression)?;
                let clip = start.clip(pack).unwrap_or(clip);
                let tag = self.tag(name, clip, direction)?;
                let mut durations = vec![Duration::ZERO; clip.frame_count().into()];
                clip.steps().for_each(|(frame, duration)| durations[usize::from(frame)] = duration);
                let mut frames = Vec::new();
                for (at, &duration) in (0..).zip(&durations) {
                    let (pose, mut layers) = (start.clone().with_frame(at), Layers::new());
                    character.layers_on(pack, self.mount.as_ref(), &pose, &mut layers);
                    plan.cell = plan.cell.union(layers.rect());
                    let name = format!("{} {at}", tag.name);
                    let sockets = sockets(&outfit, mount.as_ref(), &pose);
                    let frame = BakedFrame { name, duration, sockets, ..BakedFrame::default() };
                    frames.push(Shot { pose, layers, frame });
                }
                plan.rows.push(Row { action, tag, frames });
            }
        }
        match (plan.rows.is_empty(), pack.def().actions.is_empty()) {
            (true, true) => return Err(BakeError::NoActions),
            (true, false) => return Err(BakeError::NoDirections),
            (false, _) => {}
        }
        // Missing art never fails a bake: the frames are blank, at a size that suits the pack.
        if plan.cell.is_empty() {
            plan.cell = pack.character_bounds().union(Rect::new(0, -1, 1, 1));
        }
        plan.cell = plan.cell.grown(self.effects.outline().is_some().into());
        Ok(plan)
    }

    fn tag(&self, action: &Name, clip: &Clip, direction: &Name) -> Result<Tag> {
        let played = self.pack.action(clip.name())?;
        let mirror = self.pack.def().directions.iter().find(|it| it.name == *direction);
        let own = [direction]
            .into_iter()
            .chain(mirror.and_then(|it| it.mirror.as_ref()))
            .find_map(|way| played.by_direction.iter().find(|own| own.direction == *way));
        let playback = own.map_or(&played.playback, |own| &own.playback);
        let is_ping_pong = playback.mode == Mode::PingPong;
        let rounds = playback.repeat.unwrap_or(1);
        Ok(Tag {
            name: match self.pack.def().directions.len() {
                1 => action.to_string(),
                _ => format!("{action}_{direction}"),
            },
            direction: match (is_ping_pong, playback.reverse) {
                (false, false) => "forward",
                (false, true) => "reverse",
                (true, false) => "pingpong",
                (true, true) => "pingpong_reverse",
            },
            // Aseprite counts each way of a ping-pong as a repeat.
            repeat: clip.end().map(|_| match is_ping_pong {
                true => rounds.saturating_mul(2) - u32::from(playback.ends_halfway),
                false => rounds,
            }),
            frames: clip.frame_count().into(),
            action: action.clone(),
            facing: direction.clone(),
            clip: clip.clone(),
        })
    }

    /// One frame. What lies on the ground goes underneath, and takes no outline.
    pub(crate) fn picture(&mut self, layers: &[Layer], plan: &Plan) -> Result<Image> {
        let figure = Figure::new(&self.pack, layers, &plan.effects);
        Ok(image_with_ground(&mut self.renderer, &figure, Some(plan.cell))?.0)
    }

    pub(crate) fn grid_of(&mut self, plan: &Plan) -> Result<Sheet> {
        let Rect { width, height, .. } = plan.cell;
        let columns = plan.rows.iter().map(|row| row.frames.len()).max().unwrap_or(0) as u64;
        let mut image =
            blank(columns * u64::from(width), plan.rows.len() as u64 * u64::from(height))?;
        let (mut frames, trim) = (Vec::new(), Rect::new(0, 0, width, height));
        for (y, row) in (0..).zip(&plan.rows) {
            for (x, shot) in (0..).zip(&row.frames) {
                let position = [x * width, y * height];
                paste(&mut image, &self.picture(&shot.layers, plan)?, position);
                frames.push(BakedFrame { position, trim, ..shot.frame.clone() });
            }
        }
        self.with_maps(plan, plan.sheet(vec![image], frames), |_| ())
    }
}

/// A character's sockets where they are drawn, and those of its mount that it has no name for.
fn sockets(character: &Outfit, mount: Option<&Outfit>, pose: &Pose) -> Vec<(Name, Socket)> {
    let ride = mount.and_then(|mount| Some((mount, Ride::new(mount, pose, character)?)));
    let Some((mount, ride)) = ride else { return character.sockets(pose) };
    let mut all = character.sockets(&ride.rider);
    all.iter_mut().for_each(|(_, socket)| *socket = ride.seated(*socket));
    let mut of_mount = mount.sockets(&ride.mount);
    of_mount.retain(|(name, _)| all.iter().all(|own| own.0 != *name));
    [all, of_mount].concat()
}
