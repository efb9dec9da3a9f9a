use crate::Outfit;
use crate::place::FrameRule;
use smallvec::SmallVec;
use spritedoll_model::internal::{FaceKey, LayerExt, PoseExt};
use spritedoll_model::{CharacterState, Layer, Layers, Pack, Pose};

/// A character's last answer, and what it was an answer to. Every change of state goes through
/// `&mut Character` and every pack has its own id, so it cannot go stale.
#[derive(Default)]
// What each frame reads comes first, to share cache lines.
#[repr(C)]
pub(crate) struct LayerCache {
    /// The pack that `outfit` is up to date for, or 0.
    pack: u64,
    pose: Option<Pose>,
    rule: FrameRule,
    /// Inline, so that a crowd in a `Vec` is read straight through.
    layers: SmallVec<[Layer; 9]>,
    outfit: Option<Outfit>,
    /// While art is streaming in: the last outfit that was shown whole.
    whole: Option<Box<Outfit>>,
}

impl LayerCache {
    pub(crate) fn outdate(&mut self) {
        self.pack = 0;
    }

    #[inline]
    pub(crate) fn outfit(&mut self, pack: &Pack, state: &CharacterState) -> &Outfit {
        if self.pack != pack.id() {
            self.pack = pack.id();
            let old = self.outfit.take();
            let old = old.filter(|old| old.pack.id() == pack.id() && pack.source().streams());
            match (old, self.pose.take()) {
                (Some(old), Some(_)) => self.whole = Some(old.into()),
                (Some(_), None) => {}
                (None, _) => {
                    self.whole = None;
                    self.layers.clear();
                }
            }
        }
        self.outfit.get_or_insert_with(|| {
            let outfit = Outfit::new(pack, state);
            self.layers.reserve_exact(outfit.parts.len().saturating_sub(self.layers.len()));
            outfit
        })
    }

    #[inline]
    pub(crate) fn layers(
        &mut self,
        pack: &Pack,
        state: &CharacterState,
        pose: &Pose,
        layers: &mut Layers,
    ) {
        let known = self.pose.as_ref().filter(|_| self.pack == pack.id());
        let frames_on = known.and_then(|known| pose.frames_since(known));
        let frames_on = frames_on.filter(|_| pose.frame() < self.rule.frames);
        if let Some(frames_on) = frames_on.filter(|_| self.rule.irregular.is_none()) {
            let stepped =
                |(at, layer): (usize, &Layer)| layer.stepped(frames_on * self.rule.step(at));
            return layers.extend(self.layers.iter().enumerate().map(stepped));
        }
        if known == Some(pose) || frames_on.and_then(|on| self.apply_rule(pack, pose, on)).is_some()
        {
            return layers.extend_from_slice(&self.layers);
        }
        self.resolve(pack, state, pose, layers);
    }

    /// Changes its answer to that for another frame, by a rule that has an irregular layer.
    fn apply_rule(&mut self, pack: &Pack, pose: &Pose, frames_on: i32) -> Option<()> {
        let irregular = self.rule.irregular?;
        let placed = self.outfit.as_ref()?.place_irregular(irregular, pose);
        let placed = placed.filter(|layer| pack.request(layer.sheet()))?;
        for (at, layer) in self.layers.iter_mut().enumerate() {
            *layer = layer.stepped(frames_on * self.rule.step(at));
        }
        (self.layers[usize::from(irregular.layer)], self.pose) = (placed, Some(pose.clone()));
        Some(())
    }

    /// Adds a pose's layers to a list and remembers them, or adds the last whole look if they have
    /// yet to arrive.
    fn resolve(&mut self, pack: &Pack, state: &CharacterState, pose: &Pose, layers: &mut Layers) {
        let start = layers.len();
        if let Some(rule) = add_if_arrived(self.outfit(pack, state), pose, layers) {
            (self.pose, self.rule, self.whole) = (Some(pose.clone()), rule, None);
        } else if pose.face_key() != FaceKey::REST {
            // The body plays on while the art of a blink or an expression is on its way.
            let resting = Some(pose.face_key().resting()).filter(|&it| it != pose.face_key());
            let plainer = pose.clone().with_face_key(resting.unwrap_or(FaceKey::REST));
            return self.layers(pack, state, &plainer, layers);
        } else {
            let shown_until_now = self.pose.take().and_then(|_| self.outfit.clone().map(Box::new));
            self.whole = shown_until_now.or(self.whole.take());
            if self.whole.as_ref().and_then(|whole| add_if_arrived(whole, pose, layers)).is_none() {
                return layers.extend_from_slice(&self.layers);
            }
        }
        self.layers.clear();
        self.layers.extend_from_slice(&layers[start..]);
    }
}

fn add_if_arrived(outfit: &Outfit, pose: &Pose, layers: &mut Layers) -> Option<FrameRule> {
    let start = layers.len();
    let rule = outfit.layers_and_rule(pose, layers);
    // Counted, so that every missing sheet is asked for at once.
    let waiting =
        layers[start..].iter().filter(|layer| !outfit.pack.request(layer.sheet())).count();
    if waiting > 0 {
        layers.truncate(start);
    }
    (waiting == 0).then_some(rule)
}
