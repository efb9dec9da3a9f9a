//! How an item of a painting meets the others. Its layers are flattened, so they blend with each
//! other as they did in the painting. Past that, multiply acts on whatever is worn. Any other mode
//! can only be blended once, with what is visible in the file, and that is reported.

use spritedoll_import::{Area, PaintedLayer, Portion};
use spritedoll_model::def::Blend;

use super::cels::Part;
use super::painted::Painted;
use crate::log::Log;

/// Why an item will not look as it does in the painting.
#[derive(Clone, Copy)]
enum Loss {
    Mode,
    PastGroup,
    SoftMultiply,
    SplitGroup,
    SplitClipping,
}

/// One item's layers, among all those of its painting.
pub(super) struct Meeting<'a> {
    painted: &'a Painted,
    all: &'a [PaintedLayer],
    /// Back to front.
    own: &'a [usize],
    /// Whether each is one of its own layers, or a group round one.
    is_own: Vec<bool>,
    /// The layers of other items that may be worn with it and overlap it, back to front.
    others: Vec<usize>,
    /// Those of them that are visible in the file.
    shown: Vec<usize>,
}

impl<'a> Meeting<'a> {
    /// `in_use` are the layers that are not excluded, each with whether it is visible.
    pub(super) fn new(
        painted: &'a Painted,
        own: &'a [usize],
        in_use: impl Iterator<Item = (usize, bool)>,
    ) -> Self {
        let all = &painted.file.layers[..];
        let mut is_own = vec![false; all.len()];
        own.iter().for_each(|&at| painted.mark(at, &mut is_own));
        let area = own.iter().fold(Area::default(), |area, &at| area.joined(all[at].area));
        let mut meeting = Self { painted, all, own, is_own, others: Vec::new(), shown: Vec::new() };
        let is_met = |&(at, is_visible): &(usize, bool)| {
            let is_choice = |group: usize| painted.groups[group].is_choice();
            let shared = meeting.groups_round(at).find(|&group| meeting.is_own[group]);
            let mut apart = meeting.groups_round(at).take_while(|&group| Some(group) != shared);
            !meeting.is_own[at]
                && !all[at].area.within(area).is_empty()
                && !shared.is_some_and(is_choice)
                && (is_visible || apart.any(is_choice))
        };
        let met = Vec::from_iter(in_use.filter(is_met));
        meeting.others = met.iter().map(|it| it.0).collect();
        meeting.shown = met.iter().filter(|it| it.1).map(|it| it.0).collect();
        meeting
    }

    /// The pictures to draw it as, back to front.
    pub(super) fn parts(&self, file: &String, log: &Log) -> Vec<Part> {
        let nodes = || (0..self.all.len()).filter(|&at| self.is_own[at]);
        let reaching = Vec::from_iter(nodes().filter(|&at| self.reaches_out(at)));
        let mut multiplying: Vec<usize> = Vec::new();
        for &at in &reaching {
            if self.can_multiply(at, &multiplying, &reaching) {
                multiplying.push(at);
            }
        }
        let is_fixed = |at: &usize| !multiplying.contains(at) && self.has_other_behind(*at);
        let fixed = Vec::from_iter(reaching.iter().copied().filter(is_fixed));
        let losses = (fixed.iter().map(|&at| (at, Loss::Mode)))
            .chain(multiplying.iter().filter_map(|&at| Some((at, self.loss_in_multiplying(at)?))))
            .chain(nodes().filter_map(|at| Some((at, self.loss_apart(at)?))));
        losses.for_each(|(at, loss)| self.report(at, loss, file, log));

        let multiplier = |layer| multiplying.iter().copied().find(|&at| self.holds(at, layer));
        let mut parts = Vec::new();
        for run in self.own.chunk_by(|&a, &b| multiplier(a) == multiplier(b)) {
            let behind = || {
                let all = self.shown.iter().chain(self.own).copied();
                Vec::from_iter(all.filter(|&it| it < run[0]))
            };
            let mut add = |blend, portion| parts.push(Part { portion, ..Part::new(run, blend) });
            match multiplier(run[0]) {
                Some(at) if self.is_soft(at) && self.loss_in_multiplying(at).is_none() => {
                    add(Blend::Multiply, Portion::Multiplied(behind()));
                    add(Blend::Normal, Portion::Remainder(behind()));
                }
                Some(_) => add(Blend::Multiply, Portion::Alone),
                None if fixed.iter().any(|&at| run.iter().any(|&it| self.holds(at, it))) => {
                    add(Blend::Normal, Portion::Blended(behind()));
                }
                None => add(Blend::Normal, Portion::Alone),
            }
        }
        parts
    }

    fn groups_round(&self, at: usize) -> impl Iterator<Item = usize> + use<'a> {
        let all = self.all;
        std::iter::successors(all[at].parent, move |&group| all[group].parent)
    }

    /// Whether a layer is this one, lies within it, or is clipped to it.
    fn holds(&self, at: usize, layer: usize) -> bool {
        let mut outward = [layer].into_iter().chain(self.groups_round(layer));
        outward.any(|it| it == at || self.all[it].clipped_to == Some(at))
    }

    fn holds_all(&self, at: usize) -> bool {
        self.own.iter().all(|&layer| self.holds(at, layer))
    }

    /// The group beyond which its blend mode does not act, if there is one.
    fn confine(&self, at: usize) -> Option<usize> {
        let is_apart = |it: &PaintedLayer| !it.passes_through || it.clipped_to.is_some();
        self.groups_round(at).find(|&group| is_apart(&self.all[group]))
    }

    fn has_other_behind(&self, at: usize) -> bool {
        let confine = self.confine(at);
        self.others.iter().any(|&other| Some(other) > confine && other < at)
    }

    /// Whether its blend mode acts on more than the item. Other files' items may be behind it too.
    fn reaches_out(&self, at: usize) -> bool {
        let layer = &self.all[at];
        layer.blend_mode() != "normal"
            && !layer.clipped_to.is_some_and(|base| self.is_own[base])
            && (self.has_other_behind(at) || self.confine(at).is_none() && self.holds_all(at))
    }

    /// Whether it can be drawn apart from the item's other layers, without changing how they look.
    fn can_multiply(&self, at: usize, before: &[usize], reaching: &[usize]) -> bool {
        let binds = |group: usize| {
            let is_base = |&it: &usize| self.painted.carriers[it] == Some(group);
            let mut within = self.own.iter().filter(|&&it| self.holds(group, it));
            (self.all[group].is_faded() || self.own.iter().any(is_base))
                && within.any(|&it| !self.holds(at, it))
        };
        let is_multiply = |it: usize| self.all[it].blend_mode() == "multiply";
        let mut behind = self.own.iter().take_while(|&&it| it < at);
        let is_lowest = behind.all(|&it| before.iter().any(|&other| self.holds(other, it)));
        is_multiply(at)
            && self.groups_round(at).all(|it| self.all[it].blend_mode() == "normal" && !binds(it))
            && (is_lowest || reaching.iter().all(|&it| it < at || is_multiply(it)))
    }

    /// Whether it multiplies partly transparent pixels, which a character's layers do otherwise.
    fn is_soft(&self, at: usize) -> bool {
        // Pixels that cannot be decoded are reported when they are drawn.
        let find = || self.painted.file.soft_multiplies().unwrap_or_default();
        self.all[at].visible
            && self.has_other_behind(at)
            && self.painted.soft_multiplies.get_or_init(find).contains(&at)
    }

    /// Soft edges are put right only if they are always the same ones.
    fn loss_in_multiplying(&self, at: usize) -> Option<Loss> {
        let mut behind = self.others.iter().copied().filter(|&other| other < at);
        if Some(behind.clone().next()?) < self.confine(at) {
            return Some(Loss::PastGroup);
        }
        let may_change = |it| self.groups_round(it).any(|it| self.painted.groups[it].is_choice());
        (behind.any(may_change) && self.is_soft(at)).then_some(Loss::SoftMultiply)
    }

    /// What is lost because a group, or a layer and those clipped to it, are several items.
    fn loss_apart(&self, at: usize) -> Option<Loss> {
        let layer = &self.all[at];
        if layer.visible && layer.clipped_to.is_some_and(|base| !self.is_own[base]) {
            return Some(Loss::SplitClipping);
        }
        let is_unevenly_blended = |&it: &usize| {
            self.painted.carriers[it] == Some(at)
                && !matches!(self.all[it].blend_mode(), "normal" | "multiply" | "screen")
        };
        let has_effect = || {
            layer.is_faded()
                || layer.blend_mode() != "normal"
                || self.own.iter().any(is_unevenly_blended)
        };
        let is_within = |&other: &usize| self.groups_round(other).any(|group| group == at);
        (layer.is_group && has_effect() && self.others.iter().any(is_within))
            .then_some(Loss::SplitGroup)
    }

    fn report(&self, at: usize, loss: Loss, file: &String, log: &Log) {
        const JOIN: &str =
            "clip it to what it changes, put both in a normal group, or merge it down";
        let (layer, mode) = (&self.all[at], self.all[at].blend_mode());
        let (code, what, remedy) = match loss {
            Loss::Mode => (
                "blend-mode",
                &*format!("has the blend mode \"{mode}\", which does not follow what else is worn"),
                JOIN,
            ),
            Loss::PastGroup => {
                ("blend-mode", "multiplies the items behind its group as well", JOIN)
            }
            Loss::SoftMultiply => {
                ("blend-mode", "multiplies the soft edges of other items too darkly", JOIN)
            }
            Loss::SplitGroup => (
                "not-honoured",
                "is several items, and is faded or blended for each alone, which shows where they overlap",
                "give its opacity, mask or mode to its layers, or make one item of it with a rule",
            ),
            Loss::SplitClipping => (
                "not-honoured",
                "is clipped to another item, whose soft edges it makes more solid",
                "make one item of both, or give it a mask instead",
            ),
        };
        let kind = if layer.is_group { "group" } else { "layer" };
        let message = format!("{kind} \"{}\" {what}", layer.name);
        if self.painted.reported.borrow_mut().insert(message.clone()) {
            log.warn(file, code, message, remedy);
        }
    }
}
