//! How a painting's layers fall into items. An artist paints one thing on several layers, so a
//! subgroup is one item, and a clipped layer goes with what it is clipped to.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use spritedoll_import::{PaintedLayer, Painting};
use spritedoll_manifest::composed;

use super::stack::{Layer, Stack};

pub(crate) struct Painted {
    pub file: Arc<Painting>,
    pub(super) groups: Vec<Group>,
    /// For each layer that shows only as a part of what it is clipped to, that layer or group.
    pub(super) carriers: Vec<Option<usize>>,
    pub(super) soft_multiplies: OnceCell<BTreeSet<usize>>,
    /// So that what concerns several items is said once.
    pub(super) reported: RefCell<HashSet<String>>,
}

/// What a group holds directly, leaving aside clipped layers and adjustments.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    members: usize,
    shown: usize,
    has_blending: bool,
    /// Whether any group within it is a choice.
    has_choice: bool,
}

impl Group {
    /// Whether its members are alternatives.
    pub(super) fn is_choice(self) -> bool {
        self.members > 1 && self.shown < 2
    }

    fn offers_choice(self) -> bool {
        self.is_choice() || self.has_choice
    }
}

impl Painted {
    pub(super) fn new(file: Painting) -> Self {
        let (layers, mut groups) = (&file.layers, vec![Group::default(); file.layers.len()]);
        for (at, layer) in layers.iter().enumerate().rev() {
            let Some(parent) = layer.parent else { continue };
            groups[parent].has_choice |= groups[at].offers_choice();
            if layer.clipped_to.is_none() && !layer.is_adjustment {
                groups[parent].members += 1;
                groups[parent].shown += usize::from(layer.visible);
                groups[parent].has_blending |= layer.visible && layer.blend_mode() != "normal";
            }
        }
        let mut carriers = Vec::with_capacity(layers.len());
        for (at, layer) in layers.iter().enumerate() {
            let own = layer.clipped_to.filter(|_| !groups[at].offers_choice());
            let carrier = own.or_else(|| carriers[layer.parent?]);
            carriers.push(carrier.filter(|_| layer.visible));
        }
        let (soft_multiplies, reported) = Default::default();
        Self { file: file.into(), groups, carriers, soft_multiplies, reported }
    }

    pub(super) fn stack(&self) -> Stack {
        let layers = &self.file.layers;
        let layer = |(at, it): (usize, &PaintedLayer)| Layer {
            name: composed(&it.name),
            parent: it.parent,
            is_drawn: !it.is_group && !it.is_adjustment,
            visible: it.visible && it.clipped_to.is_none_or(|base| layers[base].visible),
            is_inseparable: it.is_group && self.is_one_item(at),
            has_own_slot: it.clipped_to.is_some()
                || it.parent.is_some_and(|group| self.groups[group].shown > 1),
            ..Layer::default()
        };
        Stack::new(layers.iter().enumerate().map(layer).collect())
    }

    /// No choice is given up to make a group one item, unless the group is itself an alternative.
    fn is_one_item(&self, at: usize) -> bool {
        let (layer, group) = (&self.file.layers[at], self.groups[at]);
        let is_alternative = layer.parent.is_some_and(|it| self.groups[it].is_choice());
        if group.has_choice || group.is_choice() && !is_alternative {
            return false;
        }
        let has_effect = group.has_blending || layer.is_faded() || layer.blend_mode() != "normal";
        layer.parent.is_some() || layer.clipped_to.is_some() || group.shown > 1 && has_effect
    }

    /// Marks a layer and the groups round it.
    pub(super) fn mark(&self, layer: usize, marks: &mut [bool]) {
        let outward = std::iter::successors(Some(layer), |&at| self.file.layers[at].parent);
        outward.for_each(|at| marks[at] = true);
    }

    /// The layers that are drawn as a part of any of these, back to front.
    pub(super) fn carried_by(&self, layers: &[usize]) -> Vec<usize> {
        let (mut marks, mut carried) = (vec![false; self.carriers.len()], Vec::new());
        layers.iter().for_each(|&at| self.mark(at, &mut marks));
        for (at, layer) in self.file.layers.iter().enumerate() {
            let is_drawn = !layer.is_group && !layer.is_adjustment;
            if is_drawn && self.carriers[at].is_some_and(|carrier| marks[carrier]) {
                self.mark(at, &mut marks);
                carried.push(at);
            }
        }
        carried
    }
}
