use std::time::Duration;

use spritedoll_model::{Clip, Kind, Layer, Layers, Name, Pack, Pose, Rect, SheetId, UnknownName};
use spritedoll_resolve::{Character, Explanation, Ride, Socket, Verdict};

use crate::error::Error;

/// A character of a pack, on foot or on a mount.
#[derive(Clone, Copy, Debug)]
pub struct Doll<'a> {
    /// The pack of both.
    pub pack: &'a Pack,
    /// The character.
    pub character: &'a Character,
    /// What it rides.
    pub mount: Option<&'a Character>,
}

/// A moment of a doll. What is left out is the pack's default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment<'a> {
    /// The action.
    pub action: Option<&'a str>,
    /// The direction.
    pub direction: Option<&'a str>,
    /// The frame, from 0. It has to be a whole number.
    pub frame: Option<f64>,
    /// How long the action has played, if there is no frame.
    pub time: Duration,
    /// The expression, with every clock at rest.
    pub expression: Option<&'a str>,
}

/// Why one layer of a doll is drawn or not.
#[derive(Clone, Debug)]
pub struct ExplainedLayer {
    /// The reason.
    pub why: Explanation,
    /// Whether the mount wears it.
    pub is_mounts: bool,
}

impl ExplainedLayer {
    /// The layer, unless it is undrawn or a mask.
    pub fn drawn(&self) -> Option<&Layer> {
        match &self.why.verdict {
            Verdict::Drawn { layer, .. } if !layer.is_mask() => Some(layer),
            _ => None,
        }
    }
}

impl<'a> Doll<'a> {
    /// A character on foot.
    pub fn new(pack: &'a Pack, character: &'a Character) -> Self {
        Self { pack, character, mount: None }
    }

    /// What plays when an action is asked for. A worn item may choose that, and a mount times any
    /// action in which it carries its rider.
    pub fn clip(&self, action: Option<&str>) -> Result<&'a Clip, UnknownName> {
        let action = action.or(self.pack.default_action().map(|name| name.as_str()));
        let action = action.ok_or_else(|| UnknownName::new(Kind::Action, "idle", []))?;
        self.timekeeper(action).clip(self.pack, action)
    }

    /// Whose clip an action plays. The empty name stands for the pack's default.
    pub(crate) fn timekeeper(&self, action: &str) -> &'a Character {
        let default = self.pack.default_action().filter(|_| action.is_empty());
        let action = default.map_or(action, |name| name.as_str());
        let mount = self.mount.filter(|mount| mount.outfit(self.pack).carries_in(action));
        mount.unwrap_or(self.character)
    }

    /// The pose of a moment.
    pub fn pose(&self, moment: Moment<'_>) -> Result<Pose, Error> {
        let (pack, clip) = (self.pack, self.clip(moment.action)?);
        let direction = moment.direction.unwrap_or(pack.direction_toward([0.0, 1.0]));
        let pose = pack.pose_of(clip, direction)?;
        let pose = pose.with_expression(pack, moment.expression.unwrap_or_default())?;
        let Some(frame) = moment.frame else { return Ok(pose.at_time(pack, moment.time)) };
        // A listing gives the first direction's count, which must do for every direction.
        let last = clip.frame_count().max(pose.clip(pack).unwrap_or(clip).frame_count()) - 1;
        match f64::from(frame as u16) == frame && frame as u16 <= last {
            true => Ok(pose.with_frame(frame as u16)),
            false => Err(Error::Frame { action: clip.name().clone(), last }),
        }
    }

    /// The layers of a pose, back to front, whether or not their art has arrived.
    pub fn layers(&self, pose: &Pose) -> Layers {
        let mut layers = Layers::new();
        self.character.layers_on(self.pack, self.mount, pose, &mut layers);
        layers
    }

    /// Where a socket or box is in a pose, from the origin. A rider's comes before its mount's.
    pub fn socket(&self, pose: &Pose, name: &Name) -> Option<Socket> {
        let Some((mount, ride)) = self.ride(pose) else {
            return self.character.socket(self.pack, pose, name);
        };
        let own = self.character.socket(self.pack, &ride.rider, name).map(|it| ride.seated(it));
        own.or_else(|| mount.socket(self.pack, &ride.mount, name))
    }

    fn ride(&self, pose: &Pose) -> Option<(&'a Character, Ride)> {
        let (mount, pack) = (self.mount?, self.pack);
        Some((mount, Ride::new(&mount.outfit(pack), pose, &self.character.outfit(pack))?))
    }

    /// Why each layer is drawn or not, the mount's first.
    pub fn explain(&self, pose: &Pose) -> Vec<ExplainedLayer> {
        let (pack, rider) = (self.pack, self.character);
        let of = |character: &Character, pose: &Pose, is_mounts| {
            let explained = character.explain(pack, pose).into_iter();
            explained.map(move |why| ExplainedLayer { why, is_mounts })
        };
        let Some((mount, ride)) = self.ride(pose) else {
            return of(rider, pose, false).collect();
        };
        // A rider has its mount's shadow.
        let is_carried = |it: &ExplainedLayer| it.drawn().is_none_or(|layer| !layer.is_ground());
        let carried = of(rider, &ride.rider, false).filter(is_carried);
        of(mount, &ride.mount, true).chain(carried).collect()
    }

    /// Each drawn layer of a pose, back to front, in a list with the masks that it needs.
    pub fn layers_apart(&self, pose: &Pose) -> Vec<(ExplainedLayer, Vec<Layer>)> {
        let (masks, shown): (Vec<Layer>, Vec<Layer>) =
            self.layers(pose).iter().partition(|it| it.is_mask());
        let mut reasons = self.explain(pose);
        let explained = shown.into_iter().filter_map(|layer| {
            // Seating moves a layer, but leaves its cell.
            let is_it =
                |it: &ExplainedLayer| it.drawn().is_some_and(|it| it.cell() == layer.cell());
            Some((reasons.remove(reasons.iter().position(is_it)?), [&[layer], &masks[..]].concat()))
        });
        explained.collect()
    }

    /// A rectangle round the origin that holds every untrimmed frame of an action.
    pub fn cell(&self, action: &str) -> Result<Rect, UnknownName> {
        let (pack, clip, mut cell) = (self.pack, self.clip(Some(action))?, Rect::default());
        for direction in pack.directions_of(clip) {
            let pose = pack.pose_of(clip, direction)?;
            for frame in 0..pose.clip(pack).unwrap_or(clip).frame_count() {
                cell = cell.union(self.layers(&pose.clone().with_frame(frame)).rect());
            }
        }
        Ok(cell)
    }

    /// The sheets that the character shows in some actions, or with none, in all.
    pub fn sheets(&self, actions: &[String]) -> Result<Vec<SheetId>, UnknownName> {
        let outfit = self.character.outfit(self.pack);
        let clips: Vec<_> = actions.iter().map(|it| outfit.clip(it)).collect::<Result<_, _>>()?;
        Ok(if clips.is_empty() { outfit.sheets() } else { outfit.sheets_in(clips) })
    }
}
