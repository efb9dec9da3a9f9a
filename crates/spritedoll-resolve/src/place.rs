use crate::outfit::WornLayer;
use crate::{Outfit, Verdict};
use smallvec::SmallVec;
use spritedoll_model::def::{Cut, Frames, MissingFrames};
use spritedoll_model::internal::{
    Choice, Compiled, CompiledArt, Dyes, FaceKey, LayerExt, Moment, PackExt, PoseExt,
};
use spritedoll_model::{Clip, Layer, Layers, Name, Pose, UnknownName};
use std::time::Duration;

/// A layer's depth, slot and position in its item, which order it; and then its step.
type Rank = (i32, u16, u16, Option<u8>);

pub(crate) struct Placed {
    pub(crate) layer: Layer,
    pub(crate) depth: i32,
    pub(crate) fallback: Option<u16>,
    /// How many cells on it is with each frame of the clip, if nothing else about it changes.
    step: Option<u8>,
}

/// How one frame's layers give those of the clip's other frames. Layered sheets mostly move on by
/// one cell a frame, so a walking character is resolved only when it turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameRule {
    /// It holds for frames below this; 0 if there is no such rule.
    pub(crate) frames: u16,
    /// A bit for each layer that moves on. The others stay as they are.
    stepping: u32,
    /// The one layer, such as a hat on a track, that follows no rule.
    pub(crate) irregular: Option<IrregularLayer>,
}

impl FrameRule {
    /// How many cells a layer moves on with each frame.
    #[inline]
    pub(crate) fn step(self, layer: usize) -> i32 {
        (self.stepping >> layer & 1) as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct IrregularLayer {
    /// Its position among the layers.
    pub(crate) layer: u8,
    part: u8,
    depth: i32,
}

impl Outfit {
    /// Adds the layers of a pose to a list, back to front.
    pub fn layers(&self, pose: &Pose, layers: &mut Layers) {
        self.layers_and_rule(pose, layers);
    }

    pub(crate) fn layers_and_rule(&self, pose: &Pose, layers: &mut Layers) -> FrameRule {
        if pose.face_key() == FaceKey::REST {
            return self.add_parts(&self.parts, pose, layers);
        }
        self.add_with_face(pose, layers)
    }

    // Apart, so that a pose with no face does not make room on the stack for one.
    #[inline(never)]
    fn add_with_face(&self, pose: &Pose, layers: &mut Layers) -> FrameRule {
        let faced = self.with_face(pose);
        let rule = self.add_parts(faced.as_ref().map_or(&self.parts, |it| &it.1), pose, layers);
        // An irregular layer is placed again from the parts at rest, which may not hold it.
        if rule.irregular.is_some() { FrameRule::default() } else { rule }
    }

    fn add_parts(&self, parts: &[WornLayer], pose: &Pose, layers: &mut Layers) -> FrameRule {
        let start = layers.len();
        let frames = pose.clip(&self.pack).map_or(0, Clip::frame_count);
        let mut is_regular = pose.frame() < frames && parts.len() <= u32::BITS as usize;
        let mut order: SmallVec<[Rank; 64]> = SmallVec::new();
        let mut irregular = None;
        for (at, part) in parts.iter().enumerate() {
            let placed = match self.place(part, self.moment(part.slot, pose)) {
                Ok(placed) => placed,
                Err(verdict) => {
                    // Any other reason may not hold on the next frame.
                    is_regular &= matches!(verdict, Verdict::NoArt);
                    continue;
                }
            };
            is_regular &=
                placed.step.is_some() || irregular.replace((at as u8, placed.depth)).is_none();
            let key = (placed.depth, part.slot, part.layer, placed.step);
            layers.push(placed.layer);
            // Parts are in their usual order already, so few have to move.
            if order.last().is_some_and(|last| *last > key) {
                let at = order.partition_point(|other| *other < key);
                order.insert(at, key);
                layers[start + at..].rotate_right(1);
            } else {
                order.push(key);
            }
        }
        let stepping =
            order.iter().rev().fold(0, |bits, key| bits << 1 | u32::from(key.3 == Some(1)));
        let irregular = irregular.zip(order.iter().position(|key| key.3.is_none()));
        let irregular =
            irregular.map(|((part, depth), at)| IrregularLayer { layer: at as u8, part, depth });
        FrameRule { frames: if is_regular { frames } else { 0 }, stepping, irregular }
    }

    /// A rule's irregular layer in another pose, if it keeps its place in the order.
    pub(crate) fn place_irregular(&self, irregular: IrregularLayer, pose: &Pose) -> Option<Layer> {
        let placed =
            self.place(&self.parts[usize::from(irregular.part)], pose.indexes(None)).ok()?;
        (placed.depth == irregular.depth).then_some(placed.layer)
    }

    /// Replaces a list's layers by those that show after playing an action for `time`.
    pub fn sample(
        &self,
        action: impl Into<Name>,
        direction: impl Into<Name>,
        time: Duration,
        layers: &mut Layers,
    ) -> Result<(), UnknownName> {
        let pose = self.pack.pose_of(self.clip(action)?, direction)?.at_time(&self.pack, time);
        layers.clear();
        self.layers(&pose, layers);
        Ok(())
    }

    /// For an outfit of one item: its own icon; or else its layers, in the portrait's pose or the
    /// first that it has art for.
    pub(crate) fn icon_layers(&self, item: usize, layers: &mut Layers) {
        if let Some(cell) = self.pack.def().items[item].icon {
            let dyes =
                self.parts.iter().find(|part| part.layer == 0).map_or(Dyes::NONE, |part| part.dyes);
            return layers.extend(Layer::dyed(&self.pack, cell, [0, 0], &dyes));
        }
        let facing = self.pack.direction_toward([0.0, 1.0]);
        let others = self.pack.def().actions.iter().flat_map(|action| {
            let directions =
                [facing].into_iter().chain(self.pack.def().directions.iter().map(|d| &d.name));
            directions.filter_map(|direction| self.pack.pose(&action.name, direction).ok())
        });
        let before = layers.len();
        for pose in self.pack.portrait_pose().into_iter().chain(others) {
            self.layers(&pose, layers);
            if layers.len() > before {
                return;
            }
        }
    }

    #[inline]
    pub(crate) fn moment(&self, slot: u16, pose: &Pose) -> Moment {
        pose.indexes(Some(&self.pack.def().slots[usize::from(slot)].name))
    }

    #[inline]
    pub(crate) fn place(&self, part: &WornLayer, moment: Moment) -> Result<Placed, Verdict> {
        let compiled = self.pack.compiled();
        let definition = part.layer(compiled);
        let art = compiled.art(definition, &self.body, moment);
        let art = art.filter(|art| art.value.layer == part.layer).ok_or(Verdict::NoArt)?;
        let track = art.value.at.and_then(|at| compiled.track(at, &self.body, moment));
        let mark = track.as_ref().map(|it| it.value.mark(it.frame).ok_or(Verdict::NotInPose));
        let mark = mark.transpose()?;
        let cell = art.value.cell(compiled, art.frame, mark).ok_or(Verdict::NoFrame)?;
        let mut layer =
            Layer::dyed(&self.pack, cell, art.value.pivot, &part.dyes).ok_or(Verdict::NoFrame)?;
        let slot_depth = &compiled.slots[usize::from(part.slot)].depth;
        let keeps_depth = definition.depth.as_ref().unwrap_or(slot_depth).ignores_frames();
        let step = cells_a_frame(compiled, &art).filter(|_| keeps_depth);
        let (mut mirrored, mut directions) = (art.mirrored, art.directions);
        if let Some((track, mark)) = track.zip(mark) {
            // A part that serves every direction faces the way its pose does.
            if art.any_direction {
                (mirrored, directions) = (track.mirrored, track.directions);
            }
            let [x, y] = mark.position;
            let flip = [mark.flip[0] != mirrored, mark.flip[1]];
            layer = layer.flipped(flip).moved([if track.mirrored { -x } else { x }, y]);
        } else if mirrored {
            layer = layer.flipped([true, false]);
        }
        if part.lift != 0 {
            layer = layer.moved([0, -i32::from(part.lift)]);
        }
        let depth = match (&definition.depth, mark.and_then(|mark| mark.depth)) {
            (Some(depth), _) => depth.at(compiled, moment, directions),
            (None, Some(depth)) => depth,
            (None, None) => slot_depth.at(compiled, moment, directions),
        };
        layer = layer.with_opacity(definition.opacity).with_blend(definition.blend);
        layer = layer.with_ground(part.ground).with_depth(depth);
        layer = match definition.mask {
            Some((_, keep)) => layer.into_mask(part.mask_bit, keep),
            None => layer.with_masks(part.masked_by),
        };
        Ok(Placed { layer, depth, fallback: art.fallback, step })
    }
}

/// How many cells on each frame of a clip is from the last, if nothing else about the art changes.
fn cells_a_frame(compiled: &Compiled, art: &Choice<'_, CompiledArt>) -> Option<u8> {
    let is_grid = || matches!(compiled.sheets[art.value.sheet as usize].sheet.cut, Cut::Grid(_));
    match art.value.frames {
        _ if art.value.at.is_some() => None,
        Frames::Still(_) => Some(0),
        Frames::Run { count: 1, .. } if art.value.missing_frames != MissingFrames::Blank => Some(0),
        Frames::Run { count, .. } => (u32::from(art.run_end?) < count && is_grid()).then_some(1),
        _ => None,
    }
}
