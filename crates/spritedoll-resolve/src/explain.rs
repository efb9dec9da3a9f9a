use crate::outfit::{WornItem, WornLayer};
use crate::{Character, Misfit, Outfit};
use spritedoll_model::internal::{LayerExt, PackExt};
use spritedoll_model::{Dye, Layer, Name, Pack, Pose};
use std::fmt;

/// Why one layer of an item is drawn or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The item worn.
    pub item: Name,
    /// Its slot, if the pack knows the item.
    pub slot: Option<Name>,
    /// The layer's name, which is often empty.
    pub layer: Name,
    /// The item drawn in its place, and the item, clock or expression that asked for that.
    pub substitute: Option<(Name, Name)>,
    /// What became of it.
    pub verdict: Verdict,
    /// If moves fill this frame of it in: the frame that they take it from, in words.
    pub filled_from: Option<String>,
}

/// What became of a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is drawn, or used as a mask.
    #[non_exhaustive]
    Drawn {
        /// The layer.
        layer: Box<Layer>,
        /// The path of its image.
        image: String,
        /// Its depth in this pose.
        depth: i32,
        /// Each dyed channel and its dye.
        dyes: Vec<(Name, Dye)>,
        /// The action whose art stands in for this one's.
        fallback: Option<Name>,
        /// The items that mask it.
        masked_by: Vec<Name>,
    },
    /// Another item hides its slot.
    Hidden(Name),
    /// It has no art for this body, action and direction.
    NoArt,
    /// Its art ends before this frame, or lacks the part that the pose names.
    NoFrame,
    /// The pose does not place it on this frame.
    NotInPose,
    /// It is in the state but is not worn.
    Misfit(Box<Misfit>),
}

impl Character {
    /// Says why each layer is drawn or not: first those drawn, back to front, then the rest.
    pub fn explain(&self, pack: &Pack, pose: &Pose) -> Vec<Explanation> {
        let (mut outfit, compiled, def) = (self.outfit(pack), pack.compiled(), pack.def());
        if let Some((pieces, parts)) = outfit.with_face(pose) {
            (outfit.pieces, outfit.parts) = (pieces[..].into(), parts[..].into());
        }
        let about = |piece: &WornItem, layer: Name, verdict: Verdict| {
            let name = |item: u32| def.items[item as usize].name.clone();
            let other = piece.shown.filter(|&shown| shown != piece.item);
            let slot = compiled.items[piece.item as usize].slot;
            let by_face = outfit.face_rule(pose, slot).filter(|_| other == Some(piece.changed_by));
            let by = by_face.cloned().unwrap_or_else(|| name(piece.changed_by));
            let substitute = other.map(|shown| (name(shown), by));
            let slot = Some(def.slots[usize::from(slot)].name.clone());
            let filled_from = match &verdict {
                Verdict::Drawn { layer, .. } => def.filled_from(layer.cell()).map(str::to_owned),
                _ => None,
            };
            Explanation { item: name(piece.item), slot, layer, substitute, verdict, filled_from }
        };
        let mut all = Vec::new();
        for piece in &outfit.pieces {
            if piece.shown.is_none() {
                let by = def.items[piece.changed_by as usize].name.clone();
                all.push(about(piece, Name::default(), Verdict::Hidden(by)));
            }
            let slot = compiled.items[piece.item as usize].slot;
            let mut parts: Vec<_> = outfit.parts.iter().filter(|part| part.slot == slot).collect();
            parts.sort_unstable_by_key(|part| part.layer);
            let layer =
                |part: &WornLayer| &def.items[part.art as usize].layers[usize::from(part.layer)];
            all.extend(parts.chunk_by(|_, next| layer(next).alternative).map(|forms| {
                let mut verdicts =
                    forms.iter().map(|part| outfit.verdict(part, pose).unwrap_or_else(|why| why));
                let verdict = verdicts.find(|verdict| !matches!(verdict, Verdict::NoArt));
                about(piece, layer(forms[0]).name.clone(), verdict.unwrap_or(Verdict::NoArt))
            }));
        }
        let depth = |explanation: &Explanation| match explanation.verdict {
            Verdict::Drawn { depth, .. } => i64::from(depth),
            _ => i64::MAX,
        };
        all.sort_by_key(depth);
        all.extend(self.state().wear.iter().filter_map(|(name, _)| {
            let (slot, misfit) = match compiled.item_names.find(name) {
                Ok(item) => (Some(def.items[item].slot.clone()), outfit.why_not_worn(item)?),
                Err(unknown) => (None, unknown.into()),
            };
            let (item, layer, verdict) =
                (name.clone(), Name::default(), Verdict::Misfit(misfit.into()));
            Some(Explanation { item, slot, layer, substitute: None, verdict, filled_from: None })
        }));
        all
    }
}

impl Outfit {
    fn verdict(&self, part: &WornLayer, pose: &Pose) -> Result<Verdict, Verdict> {
        let (compiled, def) = (self.pack.compiled(), self.pack.def());
        let placed = self.place(part, self.moment(part.slot, pose))?;
        let channels = compiled.dye_channels(part.dyes.set).iter();
        let dyes = channels.enumerate().filter_map(|(at, it)| {
            let (channel, dye) = (usize::from(it.channel), it.dye(&part.dyes.entries, at)?);
            Some((def.channels[channel].name.clone(), self.pack.dye(channel, dye)))
        });
        let masks = self.parts.iter().filter(|part| part.layer(compiled).mask.is_some());
        let masks = masks.filter(|mask| placed.layer.masks() >> mask.mask_bit & 1 == 1);
        let image = self.pack.images_of(placed.layer.sheet()).take(1);
        let maskers = masks.filter_map(|mask| self.filler(mask.slot));
        Ok(Verdict::Drawn {
            image: image.map(|image| image.path.to_string()).collect(),
            layer: placed.layer.into(),
            depth: placed.depth,
            dyes: dyes.collect(),
            fallback: placed.fallback.map(|action| def.actions[usize::from(action)].name.clone()),
            masked_by: maskers.map(|item| def.items[item].name.clone()).collect(),
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.item)?;
        if !self.layer.is_empty() {
            write!(f, " ({})", self.layer)?;
        }
        if let Some((with, by)) = &self.substitute {
            write!(f, ", replaced by \"{with}\" under \"{by}\"")?;
        }
        write!(f, ": {}", self.verdict)?;
        self.filled_from.iter().try_for_each(|frame| write!(f, ", filled in from {frame}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawn { layer, image, depth, dyes, fallback, masked_by } => {
                let used = if layer.is_mask() { "a mask" } else { "drawn" };
                write!(f, "{used} at depth {depth}, cell {} of \"{image}\"", layer.cell().cell)?;
                if layer.flip()[0] {
                    f.write_str(", mirrored")?;
                }
                fallback
                    .iter()
                    .try_for_each(|action| write!(f, ", falling back to \"{action}\""))?;
                dyes.iter().try_for_each(|(channel, dye)| write!(f, ", {channel} = {dye}"))?;
                masked_by.iter().try_for_each(|item| write!(f, ", masked by \"{item}\""))
            }
            Self::Hidden(by) => write!(f, "not drawn: hidden by \"{by}\""),
            Self::NoArt => f.write_str("not drawn: no art for this body, action and direction"),
            Self::NoFrame => f.write_str("not drawn: its art has no cell for this frame"),
            Self::NotInPose => f.write_str("not drawn: the pose does not place it on this frame"),
            Self::Misfit(misfit) => write!(f, "not worn: {misfit}"),
        }
    }
}
